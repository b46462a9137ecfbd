//! A hash table that never stalls to grow.
//!
//! A plain table moves all of its entries at once when it doubles, and with a million that takes
//! several frames. This one is a plain table while it is small. Beyond that it is cut into *shards*
//! by some bits of the hash, and a shard that fills up is split in two by one more bit. That is the
//! *extendible hashing* of Fagin, Nievergelt, Pippenger and Strong (1979).
//!
//! ```text
//!   bits of the hash    00    01    10    11
//!   directory            │     │     │     │
//!   shards               A     B     C     B      B is told apart by one bit, A and C by two
//! ```

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::EditError;
use crate::storage::{table_bytes, try_allocating};

/// The most entries in a shard: all that 8,192 slots hold. Moving them takes about 0.1 ms.
const SHARD_LEN: usize = 7168;
/// With this few entries left, the shards are joined into one table again.
const JOINED_LEN: usize = SHARD_LEN / 8;
/// A table with no more room than this is not worth shrinking.
const SMALL_CAPACITY: usize = 64;
/// A shard's own table uses the lowest and the highest bits of a hash, and the directory these.
const FIRST_DIRECTORY_BIT: u32 = 32;
/// Entries whose hashes agree in this many bits stay together, so that the directory is bounded.
const MAX_DEPTH: u32 = 20;

/// An entry that holds its own key.
pub trait Keyed {
    /// What it is found by.
    type Key: Copy + Eq + Hash;

    /// Its key, which must not change while it is in a table.
    fn key(&self) -> Self::Key;
}

impl<Key: Copy + Eq + Hash, Value> Keyed for (Key, Value) {
    type Key = Key;

    #[inline(always)]
    fn key(&self) -> Key {
        self.0
    }
}

/// Entries by their keys.
#[derive(Clone, Debug)]
pub struct ShardedTable<Entry> {
    /// Every entry, while there are no shards.
    whole: HashTable<Entry>,
    shards: Vec<HashTable<Entry>>,
    directory: Directory,
    len: usize,
    /// What all the tables have allocated.
    table_bytes: usize,
    hasher: RandomState,
    /// Where [`Self::find_mut_again`] last found an entry. It may have moved since.
    last_found: Bucket,
}

/// A place in a table.
#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    /// It means nothing while there are no shards.
    shard: usize,
    index: usize,
}

/// Which shard has each hash.
#[derive(Clone, Debug, Default)]
struct Directory {
    /// The number of a shard for each value of the directory's bits. Its length is a power of two.
    slots: Vec<u32>,
    /// How many of those bits all entries of each shard share.
    depths: Vec<u32>,
}

impl Directory {
    #[inline(always)]
    fn slot_of(&self, hash: u64) -> usize {
        (hash >> FIRST_DIRECTORY_BIT) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    fn shard_of(&self, hash: u64) -> usize {
        self.slots[self.slot_of(hash)] as usize
    }

    /// Gives half the hashes of a hash's shard to a new last shard, unless it is too deep for that.
    fn split(&mut self, hash: u64) -> bool {
        if self.slots.is_empty() {
            *self = Self { slots: vec![0], depths: vec![0] };
        }
        let shard = self.shard_of(hash);
        let depth = self.depths[shard];
        if depth == MAX_DEPTH {
            return false;
        }
        let new_bit = 1 << depth;
        if self.slots.len() == new_bit {
            self.slots.extend_from_within(..);
        }
        let shared_bits = self.slot_of(hash) % new_bit;
        for slot in (shared_bits + new_bit..self.slots.len()).step_by(2 * new_bit) {
            self.slots[slot] = self.depths.len() as u32;
        }
        self.depths[shard] += 1;
        self.depths.push(depth + 1);
        true
    }
}

impl<Entry> Default for ShardedTable<Entry> {
    fn default() -> Self {
        Self {
            whole: HashTable::new(),
            shards: Vec::new(),
            directory: Directory::default(),
            len: 0,
            table_bytes: 0,
            hasher: RandomState::default(),
            last_found: Bucket::default(),
        }
    }
}

impl<Entry: Keyed> ShardedTable<Entry> {
    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no entry.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Its entries, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.whole.iter().chain(self.shards.iter().flatten())
    }

    /// The entry with a key.
    #[inline(always)]
    pub fn find(&self, key: Entry::Key) -> Option<&Entry> {
        let hash = self.hasher.hash_one(key);
        self.table(hash).find(hash, |entry| entry.key() == key)
    }

    /// The same, to change.
    #[inline(always)]
    pub fn find_mut(&mut self, key: Entry::Key) -> Option<&mut Entry> {
        let hash = self.hasher.hash_one(key);
        self.table_mut(hash).find_mut(hash, |entry| entry.key() == key)
    }

    /// Does what [`Self::find_mut`] does, with no hashing if the key is the same as last time.
    #[inline(always)]
    pub fn find_mut_again(&mut self, key: Entry::Key) -> Option<&mut Entry> {
        let Bucket { shard, index } = self.last_found;
        let last = self.shards.get(shard).unwrap_or(&self.whole).get_bucket(index);
        if last.is_none_or(|entry| entry.key() != key) {
            self.last_found = self.find_bucket(key)?;
        }
        let Bucket { shard, index } = self.last_found;
        self.shards.get_mut(shard).unwrap_or(&mut self.whole).get_bucket_mut(index)
    }

    fn find_bucket(&self, key: Entry::Key) -> Option<Bucket> {
        let hash = self.hasher.hash_one(key);
        let shard = if self.shards.is_empty() { 0 } else { self.directory.shard_of(hash) };
        let index = self.table(hash).find_bucket_index(hash, |entry| entry.key() == key)?;
        Some(Bucket { shard, index })
    }

    /// The entry with a key, which `make` gives if there is none.
    #[inline]
    pub fn find_or_add(&mut self, key: Entry::Key, make: impl FnOnce() -> Entry) -> &mut Entry {
        let hash = self.hasher.hash_one(key);
        match self.table(hash).find_bucket_index(hash, |entry| entry.key() == key) {
            Some(index) => self.table_mut(hash).get_bucket_mut(index).expect("it has been found"),
            None => self.add(make()),
        }
    }

    /// Adds an entry whose key no other has.
    pub fn add(&mut self, entry: Entry) -> &mut Entry {
        let hash = self.hasher.hash_one(entry.key());
        let table = self.table(hash);
        if table.len() == table.capacity() {
            self.make_room(hash);
        }
        self.len += 1;
        self.place(entry)
    }

    /// Takes out the entry with a key. Memory returns as a table empties.
    pub fn take(&mut self, key: Entry::Key) -> Option<Entry> {
        let hash = self.hasher.hash_one(key);
        let table = self.table_mut(hash);
        let (entry, _) = table.find_entry(hash, |entry| entry.key() == key).ok()?.remove();
        let is_sparse = table.capacity() > SMALL_CAPACITY && table.len() < table.capacity() / 8;
        let len = table.len();
        self.len -= 1;
        if !self.shards.is_empty() && self.len <= JOINED_LEN {
            self.join_shards();
        } else if is_sparse {
            self.resize(hash, 2 * len);
        }
        Some(entry)
    }

    /// Whether the system has the memory to add so many entries. A few are taken on trust.
    pub fn check_room_for(&self, entries: usize) -> Result<(), EditError> {
        const FEW: usize = 8;
        if entries <= FEW {
            return Ok(());
        }
        // No table more than doubles for one entry, and together they stay about two fifths full.
        let moved = entries.saturating_mul(SHARD_LEN).min(self.len);
        let room = entries.saturating_add(moved).saturating_mul(5) / 2;
        try_allocating(table_bytes::<Entry>(room))
    }

    /// The bytes that it holds on the heap, apart from what its entries point to.
    pub fn memory_bytes(&self) -> usize {
        let numbers = self.directory.slots.capacity() + self.directory.depths.capacity();
        self.table_bytes
            + self.shards.capacity() * size_of::<HashTable<Entry>>()
            + numbers * size_of::<u32>()
    }

    #[inline(always)]
    fn table(&self, hash: u64) -> &HashTable<Entry> {
        if self.shards.is_empty() {
            &self.whole
        } else {
            &self.shards[self.directory.shard_of(hash)]
        }
    }

    #[inline(always)]
    fn table_mut(&mut self, hash: u64) -> &mut HashTable<Entry> {
        if self.shards.is_empty() {
            &mut self.whole
        } else {
            &mut self.shards[self.directory.shard_of(hash)]
        }
    }

    /// Puts an entry in its table, which has room for it.
    fn place(&mut self, entry: Entry) -> &mut Entry {
        let hasher = self.hasher.clone();
        let hash_of = |entry: &Entry| hasher.hash_one(entry.key());
        let hash = hash_of(&entry);
        self.table_mut(hash).insert_unique(hash, entry, hash_of).into_mut()
    }

    /// Splits or enlarges the table of a hash, which has no free slot.
    #[cold]
    fn make_room(&mut self, hash: u64) {
        let len = self.table(hash).len();
        if len < SHARD_LEN * 3 / 4 {
            // Removals leave marks that use up slots, so a full table need not be a crowded one.
            return self.resize(hash, (len + len / 2 + 1).min(SHARD_LEN));
        }
        let old_shard = if self.shards.is_empty() { 0 } else { self.directory.shard_of(hash) };
        if !self.directory.split(hash) {
            return self.resize(hash, 2 * len);
        }
        if self.shards.is_empty() {
            self.shards.push(std::mem::take(&mut self.whole));
        }
        let given = self.new_table(SHARD_LEN);
        self.shards.push(given);
        let kept = self.new_table(SHARD_LEN);
        let old = std::mem::replace(&mut self.shards[old_shard], kept);
        self.place_all(old);
    }

    /// Moves the entries in the table of a hash to one with room for so many.
    #[cold]
    fn resize(&mut self, hash: u64, capacity: usize) {
        let new = self.new_table(capacity);
        let old = std::mem::replace(self.table_mut(hash), new);
        self.place_all(old);
    }

    #[cold]
    fn join_shards(&mut self) {
        self.whole = self.new_table(2 * self.len);
        self.directory = Directory::default();
        for shard in std::mem::take(&mut self.shards) {
            self.place_all(shard);
        }
    }

    fn new_table(&mut self, capacity: usize) -> HashTable<Entry> {
        let table = HashTable::with_capacity(capacity);
        self.table_bytes += table.allocation_size();
        table
    }

    fn place_all(&mut self, old: HashTable<Entry>) {
        self.table_bytes -= old.allocation_size();
        for entry in old {
            self.place(entry);
        }
    }
}

/// Values by their keys.
pub type ShardedMap<Key, Value> = ShardedTable<(Key, Value)>;

impl<Key: Copy + Eq + Hash, Value> ShardedMap<Key, Value> {
    /// Whether a key has a value.
    #[inline(always)]
    pub fn contains(&self, key: Key) -> bool {
        self.find(key).is_some()
    }

    /// The value of a key.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.find(key).map(|(_, value)| value)
    }

    /// The same, to change.
    #[inline(always)]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut Value> {
        self.find_mut(key).map(|(_, value)| value)
    }

    /// The value of a key, which is added with the default if it has none.
    #[inline]
    pub fn get_or_default(&mut self, key: Key) -> &mut Value
    where
        Value: Default,
    {
        &mut self.find_or_add(key, || (key, Value::default())).1
    }

    /// Sets the value of a key, and returns the one before.
    pub fn insert(&mut self, key: Key, value: Value) -> Option<Value> {
        if let Some(old) = self.get_mut(key) {
            return Some(std::mem::replace(old, value));
        }
        self.add((key, value));
        None
    }

    /// Takes out the value of a key.
    pub fn remove(&mut self, key: Key) -> Option<Value> {
        self.take(key).map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn it_agrees_with_a_plain_map_as_it_grows_and_shrinks() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sharded = ShardedMap::default();
        let mut plain = HashMap::new();
        let mut last_key = 0;
        for share_of_inserts in [0.9, 0.5, 0.0, 0.7] {
            for step in 0..300_000 {
                let key = random.u32(0..50_000);
                for key in [last_key, key, key] {
                    let found = sharded.find_mut_again(key).map(|(_, value)| value);
                    assert_eq!(found, plain.get_mut(&key));
                }
                last_key = key;
                if random.f64() < share_of_inserts {
                    assert_eq!(sharded.insert(key, step), plain.insert(key, step));
                } else {
                    assert_eq!(sharded.remove(key), plain.remove(&key));
                }
            }
            assert_eq!(sharded.len(), plain.len());
            assert_eq!(sharded.iter().copied().collect::<HashMap<_, _>>(), plain);
            assert_eq!(sharded.shards.is_empty(), plain.len() <= JOINED_LEN);
            assert!(sharded.shards.iter().all(|shard| shard.capacity() <= SHARD_LEN));
            let tables = sharded.shards.iter().chain([&sharded.whole]);
            assert_eq!(sharded.table_bytes, tables.map(HashTable::allocation_size).sum::<usize>());
        }
    }
}
