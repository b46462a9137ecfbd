//! A record of which cells have been edited, for a server to send on and to save.

use std::collections::BTreeMap;

use voxrt_core::{BlockPos, LocalPos, SectionPos};

use super::World;

/// Past this many edits, a whole section is less to send.
const MOST_CELLS: usize = 128;

/// For each section that has changed, the cells that have, or `None` if any of them may have.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Journal(pub BTreeMap<SectionPos, Option<Vec<LocalPos>>>);

impl Journal {
    pub(super) fn note_cell(&mut self, pos: BlockPos) {
        let entry = self.0.entry(pos.section()).or_insert(Some(Vec::new()));
        match entry {
            Some(cells) if cells.len() < MOST_CELLS => cells.push(pos.local()),
            _ => *entry = None,
        }
    }
}

impl World {
    /// What has been edited since the last call. Nothing is recorded before the first.
    #[doc(hidden)]
    pub fn take_journal(&mut self) -> Journal {
        self.journal.replace(Journal::default()).unwrap_or_default()
    }

    pub(super) fn note_in_journal(&mut self, pos: SectionPos) {
        if let Some(journal) = &mut self.journal {
            journal.0.insert(pos, None);
        }
    }
}
