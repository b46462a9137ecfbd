//! The loader's one kind of hash table, for keys of any type.
//!
//! Each `HashMap` with another type of key or value adds its own code to the WebAssembly module, and
//! the loader needs a dozen. So a key is kept as the bytes that it would feed to a hasher.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

/// From keys to positions in a list that is kept elsewhere. One index takes one type of key.
#[derive(Default)]
pub struct Index(HashMap<Vec<u8>, u32>);

impl Index {
    /// The index of a list, given the key of each item. Of equal items, the first counts.
    pub fn of<Key: Hash>(keys: impl Iterator<Item = Key>) -> Self {
        let mut index = Self::default();
        for (position, key) in keys.enumerate() {
            index.get_or_insert(bytes_of(&key), position);
        }
        index
    }

    pub fn get(&self, key: &(impl Hash + ?Sized)) -> Option<usize> {
        self.0.get(&bytes_of(key)).map(|&position| position as usize)
    }

    /// Adds a key at the next position, and says whether it was new.
    pub fn insert(&mut self, key: &(impl Hash + ?Sized)) -> bool {
        let next = self.0.len();
        self.get_or_insert(bytes_of(key), next) == next
    }

    /// The position in `list` of the item with this key, which is made and added if it is new.
    pub fn intern<T>(
        &mut self,
        list: &mut Vec<T>,
        key: &impl Hash,
        make: impl FnOnce() -> T,
    ) -> u32 {
        let position = self.get_or_insert(bytes_of(key), list.len());
        if position == list.len() {
            list.push(make());
        }
        position as u32
    }

    /// The same, for an item that is its own key.
    pub fn intern_value<T: Hash + Clone>(&mut self, list: &mut Vec<T>, item: &T) -> u32 {
        self.intern(list, item, || item.clone())
    }

    #[inline(never)]
    fn get_or_insert(&mut self, key: Vec<u8>, position: usize) -> usize {
        *self.0.entry(key).or_insert(position as u32) as usize
    }
}

/// `Hash` must feed a hasher different bytes for different values, so those identify the value.
fn bytes_of(key: &(impl Hash + ?Sized)) -> Vec<u8> {
    let mut recorder = Recorder(Vec::new());
    key.hash(&mut recorder);
    recorder.0
}

struct Recorder(Vec<u8>);

impl Hasher for Recorder {
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("only its bytes are read")
    }
}

/// Things by name, in the order in which they were defined.
pub(super) struct Named<T> {
    index: Index,
    items: Vec<(String, T)>,
}

impl<T> Named<T> {
    pub fn new() -> Self {
        Self { index: Index::default(), items: Vec::new() }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self.items[self.index.get(name)?].1)
    }

    /// Adds a thing unless its name is taken, and says whether it did.
    pub fn insert(&mut self, name: String, item: T) -> bool {
        let is_new = self.index.insert(name.as_str());
        if is_new {
            self.items.push((name, item));
        }
        is_new
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|(name, _)| name.as_str())
    }
}
