//! The feed of changes: what a world has become, for anyone who keeps something in step with it.
//!
//! The world appends to one log, and each [`Feed`] is a cursor into it. An entry is dropped once
//! every cursor has passed it. When the log is full, what a cursor has yet to read is merged into
//! a backlog of its own, which holds one entry for each section however often that has changed.

mod backlog;
mod log;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use voxrt_core::{BlockId, BlockPos, SectionPos};

use self::log::Log;

/// One entry of a world's feed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What has changed.
    pub kind: ChangeKind,
    /// Why.
    pub cause: Cause,
}

/// What a [`Change`] is of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// One cell has changed.
    Block {
        /// The cell.
        position: BlockPos,
        /// The block that was there.
        before: BlockId,
        /// The block that took its place.
        after: BlockId,
    },
    /// The data on a cell has been set, removed, or dropped with its block.
    Data(BlockPos),
    /// The biomes of a section have changed: read them again.
    Biomes(SectionPos),
    /// Many cells of a section may have changed, and their data and biomes: read it again.
    Section(SectionPos),
    /// A section has come, also if an edit has made it: read it.
    Loaded(SectionPos),
    /// A section has gone. Its cells are now air or unknown, as the world was built.
    Unloaded(SectionPos),
    /// These states were added to the block table, or redefined.
    Table(Vec<BlockId>),
}

/// Why a world has changed. Where entries are merged, the first in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cause {
    /// Someone wrote, pasted or imported blocks or biomes. Only such changes are saved.
    Edit,
    /// The world's source, or a host that streams by hand, loaded or unloaded a section.
    Source,
    /// A pack was loaded. A section changes so if it holds a block that the pack has redefined.
    Pack,
}

impl Change {
    /// The section that has changed, unless the table has.
    pub fn section(&self) -> Option<SectionPos> {
        use ChangeKind::*;
        match self.kind {
            Block { position, .. } | Data(position) => Some(position.section()),
            Biomes(pos) | Section(pos) | Loaded(pos) | Unloaded(pos) => Some(pos),
            Table(_) => None,
        }
    }
}

/// A reader of a world's changes, from [`World::watch`](crate::World::watch). Dropping it ends it.
pub struct Feed {
    log: Arc<Mutex<Log>>,
    reader: u64,
}

impl Feed {
    /// The changes since the last call, in order. Applying them all to a copy of the world makes it
    /// equal to the world again, and each section that they say to read is loaded now.
    pub fn take(&mut self) -> Vec<Change> {
        lock(&self.log).take(self.reader)
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        lock(&self.log).remove_reader(self.reader);
    }
}

impl fmt::Debug for Feed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feed").finish_non_exhaustive()
    }
}

/// The world's end of its feed.
#[derive(Default)]
pub struct Publisher(Arc<Mutex<Log>>);

impl Publisher {
    pub fn add_reader(&self) -> Feed {
        Feed { log: self.0.clone(), reader: lock(&self.0).add_reader() }
    }

    #[inline]
    pub fn has_readers(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    #[inline]
    pub fn push(&self, change: Change) {
        if self.has_readers() {
            lock(&self.0).push(change);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        lock(&self.0).memory_bytes()
    }
}

fn lock(log: &Mutex<Log>) -> MutexGuard<'_, Log> {
    log.lock().unwrap_or_else(PoisonError::into_inner)
}
