//! A section's *extras* on their way to a save and back: its cell data, and what is under way in it.

use voxrt_core::SectionPos;
use voxrt_core::internal::{MaskedSection, SectionMapExt, sorted_sections};
use voxrt_updates::internal::PendingExt;

use super::World;
use crate::storage::{COUNTER_LIMIT, Extras, Record, RecordKey, StorageError, Stored};
use crate::storage::{describe_record, seal, seal_section, unseal};
use crate::{Cause, Change, ChangeKind};

impl World {
    pub(super) fn extras_of(&self, pos: SectionPos) -> Extras {
        let pending = self.updates.pending_in(pos);
        Extras {
            data: self.data.cells_in(pos).map(|(cell, data)| (cell, data.clone())).collect(),
            time: if pending.is_empty() { 0 } else { self.updates.time() },
            pending,
        }
    }

    /// A section's blocks, also if it was unloaded with edits that only the world has.
    pub(super) fn kept_blocks(&self, pos: SectionPos) -> &MaskedSection {
        self.unloaded_edits.get(pos).map_or_else(|| self.map.masked(pos), |kept| &kept.blocks)
    }

    /// All that is saved of a section, as the value of its record.
    pub(super) fn sealed_section(&self, pos: SectionPos) -> Vec<u8> {
        seal_section(
            self.kept_blocks(pos),
            self.kept_biomes(pos),
            &self.extras_of(pos),
            self.blocks(),
        )
    }

    /// The sections that have extras although they are only air, and so are not stored.
    pub(super) fn absent_sections_with_extras(&self) -> Vec<SectionPos> {
        let mut sections = self.updates.pending_sections();
        sections.extend(self.data.positions());
        sections.retain(|&pos| {
            let is_in_world = self.map.height().contains(&pos.origin().y);
            is_in_world && !self.map.contains(pos) && self.unloaded_edits.get(pos).is_none()
        });
        sorted_sections(sections)
    }

    /// Gives a section that has just been loaded the extras of its record, in place of any that it had.
    ///
    /// `clock` is the latest time that the save knows of. What was still to wait then waits from now.
    pub(super) fn restore_extras(&mut self, pos: SectionPos, mut extras: Extras, clock: i64) {
        self.forget_extras(pos);
        for (cell, data) in extras.data {
            self.data.insert(cell, self.map.block(cell), data);
        }
        let shift = self.updates.time() - clock.max(extras.time);
        for booking in &mut extras.pending.bookings {
            booking.due += shift;
        }
        self.updates.restore(extras.pending);
    }

    pub(super) fn forget_extras(&mut self, pos: SectionPos) {
        self.data.forget(pos);
        self.updates.forget(pos);
    }

    /// Has the sections saved again whose bookings or falling blocks have changed.
    pub(super) fn note_pending_changes(&mut self) {
        for pos in self.updates.take_touched() {
            if self.map.contains(pos) {
                self.note_for_saving(
                    pos,
                    &Change { kind: ChangeKind::Section(pos), cause: Cause::Edit },
                );
            }
        }
    }

    /// The record of the world's time, unless it has never ticked.
    pub(super) fn clock_record(&self) -> Option<Record> {
        let time = self.updates.time();
        (time > 0).then(|| Record { key: RecordKey::Clock.to_string(), value: seal(&time) })
    }
}

/// A counter among the records of a save, such as the world's time. It is 0 if there is none.
pub fn saved_counter(records: &[Record], key: RecordKey) -> Stored<i64> {
    let key = key.to_string();
    let Some(record) = records.iter().find(|record| record.key == key) else { return Ok(0) };
    match unseal(&record.value, &describe_record(&key))? {
        count @ 0..COUNTER_LIMIT => Ok(count),
        _ => Err(StorageError::Damaged(describe_record(&key))),
    }
}
