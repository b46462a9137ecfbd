//! What a reader that has fallen behind has missed, with one entry for each section.

use foldhash::{HashMap, HashSet};
use voxrt_core::internal::{shrink_if_sparse, sorted_by, table_bytes};
use voxrt_core::{BlockId, SectionPos};

use super::{Cause, Change, ChangeKind};

#[derive(Default)]
pub struct Backlog {
    sections: HashMap<SectionPos, Missed>,
    /// The states that were added or redefined.
    blocks: HashSet<BlockId>,
    blocks_cause: Option<Cause>,
}

/// The net change of one section.
struct Missed {
    reader_has_it: bool,
    world_has_it: bool,
    cause: Cause,
}

impl Backlog {
    pub fn merge(&mut self, changes: &[Change]) {
        for change in changes {
            if let Some(pos) = change.section() {
                self.merge_section(pos, change);
            } else if let ChangeKind::Table(blocks) = &change.kind {
                self.blocks.extend(blocks);
                let earlier_cause = self.blocks_cause.unwrap_or(change.cause);
                self.blocks_cause = Some(earlier_cause.min(change.cause));
            }
        }
        shrink_if_sparse(&mut self.sections);
    }

    /// The table's change comes first, as the sections may hold its new blocks.
    pub fn into_changes(self) -> Vec<Change> {
        let blocks = sorted_by(self.blocks, |block| [block.0 as i32, 0, 0]);
        let table =
            self.blocks_cause.map(|cause| Change { kind: ChangeKind::Table(blocks), cause });
        let sections = sorted_by(self.sections, |(pos, _)| [pos.x, pos.z, pos.y]);
        let sections = sections.into_iter().map(|(pos, missed)| {
            let kind = match (missed.reader_has_it, missed.world_has_it) {
                (true, true) => ChangeKind::Section(pos),
                (true, false) => ChangeKind::Unloaded(pos),
                (false, _) => ChangeKind::Loaded(pos),
            };
            Change { kind, cause: missed.cause }
        });
        table.into_iter().chain(sections).collect()
    }

    pub fn memory_bytes(&self) -> usize {
        table_bytes::<(SectionPos, Missed)>(self.sections.capacity())
            + table_bytes::<BlockId>(self.blocks.capacity())
    }

    fn merge_section(&mut self, pos: SectionPos, change: &Change) {
        let missed = self.sections.entry(pos).or_insert(Missed {
            reader_has_it: !matches!(change.kind, ChangeKind::Loaded(_)),
            world_has_it: true,
            cause: change.cause,
        });
        missed.world_has_it = !matches!(change.kind, ChangeKind::Unloaded(_));
        missed.cause = missed.cause.min(change.cause);
        if !missed.reader_has_it && !missed.world_has_it {
            self.sections.remove(&pos);
        }
    }
}
