//! The colours and placeholders that a table has gained since its last pack.
//!
//! Meshes and jobs keep the table that they were made with, so a table that grows is often a copy.
//! Copies share all but the last few states, and adding one costs the same however many there are.
//!
//! ```text
//!   a mesh's table    [ chunk ][ chunk ]  last: a b
//!                         │        │
//!   the world's       [ chunk ][ chunk ]  last: a b c
//! ```

use std::hash::BuildHasher;
use std::sync::{Arc, PoisonError, RwLock};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::expand::LazyModel;
use super::parts::USUAL_SLOTS;
use super::table::{Block, Memo, Row, Surfaces};
use super::{ModelQuad, Surface, Traits};

const STATES_IN_A_CHUNK: usize = 64;

/// One state, with the values that a compiled state has in the table's lists.
#[derive(Clone)]
pub(super) struct AddedState {
    pub block: Block,
    /// For a colour, its `traits` and `surfaces` are those of a plain cube, and not these.
    pub row: Row,
    pub traits: Traits,
    pub surfaces: Surfaces,
    /// In place of its row's, if resource packs have given it one.
    pub model: Option<Arc<LazyModel>>,
    pub memo: Memo,
}

#[derive(Clone, Default)]
pub(super) struct AddedStates {
    /// Each is full.
    chunks: Arc<Vec<Arc<[AddedState]>>>,
    /// Those that do not fill a chunk yet.
    last: Arc<Vec<AddedState>>,
    /// `None` while there is no state.
    hints: Option<Arc<NameHints>>,
    name_bytes: usize,
    /// See [`Self::quads`].
    quads: usize,
}

/// Where a name may be found. A table shares this with its copies, and they all add to it, so each
/// checks what it finds here against its own states.
#[derive(Default)]
struct NameHints {
    hasher: RandomState,
    hints: RwLock<HashTable<Hint>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Hint {
    hash: u64,
    index: usize,
}

impl NameHints {
    /// Returns how many hints there then are.
    fn add(&self, name: &str, index: usize) -> usize {
        let hint = Hint { hash: self.hasher.hash_one(name), index };
        let mut hints = self.hints.write().unwrap_or_else(PoisonError::into_inner);
        if hints.find(hint.hash, |known| *known == hint).is_none() {
            hints.insert_unique(hint.hash, hint, |known| known.hash);
        }
        hints.len()
    }
}

impl AddedStates {
    #[inline]
    pub fn len(&self) -> usize {
        self.chunks.len() * STATES_IN_A_CHUNK + self.last.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&AddedState> {
        match self.chunks.get(index / STATES_IN_A_CHUNK) {
            Some(chunk) => chunk.get(index % STATES_IN_A_CHUNK),
            None => self.last.get(index - self.chunks.len() * STATES_IN_A_CHUNK),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &AddedState> {
        (0..).map_while(|index| self.get(index))
    }

    pub fn named(&self, name: &str) -> Option<&AddedState> {
        let NameHints { hasher, hints } = self.hints.as_deref()?;
        let hash = hasher.hash_one(name);
        let hints = hints.read().unwrap_or_else(PoisonError::into_inner);
        let is_right = |hint: &Hint| {
            hint.hash == hash && self.get(hint.index).is_some_and(|it| *it.block.name == *name)
        };
        self.get(hints.find(hash, is_right)?.index)
    }

    pub fn push(&mut self, state: AddedState) {
        let index = self.len();
        let hint_count = self.hints.get_or_insert_default().add(&state.block.name, index);
        self.name_bytes += state.block.name.len();
        self.quads += state.model.as_ref().map_or(0, |model| model.get().quads.len());
        let last = Arc::make_mut(&mut self.last);
        last.push(state);
        if last.len() == STATES_IN_A_CHUNK {
            Arc::make_mut(&mut self.chunks).push(std::mem::take(last).into());
        }
        // Copies that have gone their own way, or have been dropped, leave their hints behind.
        if hint_count > 2 * self.len() + STATES_IN_A_CHUNK {
            self.make_own_hints();
        }
    }

    /// Whether it has the states of another, at the same places.
    pub fn starts_with(&self, earlier: &Self) -> bool {
        for index in (0..earlier.len()).rev() {
            let [ours, theirs] = [self, earlier].map(|it| it.get(index).map(|it| &it.block.name));
            let (Some(ours), Some(theirs)) = (ours, theirs) else { return false };
            // A name is allocated when its state is added, so if they share it, they share all before.
            if Arc::ptr_eq(ours, theirs) {
                return true;
            }
            if ours != theirs {
                return false;
            }
        }
        true
    }

    /// The quads in the models that resource packs have given its states.
    pub fn quads(&self) -> usize {
        self.quads
    }

    /// About the bytes that it holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        /// A name's reference counts, a hint in a table that is half full, and a colour's surfaces.
        const OVERHEAD: usize =
            4 * size_of::<usize>() + 2 * size_of::<Hint>() + USUAL_SLOTS * size_of::<Surface>();
        self.len() * (size_of::<AddedState>() + OVERHEAD)
            + self.name_bytes
            + self.quads * size_of::<ModelQuad>()
    }

    fn make_own_hints(&mut self) {
        let own = NameHints::default();
        for (index, state) in self.iter().enumerate() {
            own.add(&state.block.name, index);
        }
        self.hints = Some(own.into());
    }
}
