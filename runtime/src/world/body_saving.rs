//! Bodies on their way to a save and back.
//!
//! Each has a record of its own, under its column. Adding one, removing one and changing its info are
//! edits. Where bodies have moved is written in *rounds* some seconds apart, when their column is
//! unloaded, and by a flush.

use std::time::Duration;

use voxrt_core::ColumnPos;
use voxrt_physics::BodyId;
use web_time::Instant;

use super::World;
use crate::error::Result;
use crate::source::{Pace, apply_newer_records};
use crate::storage::body::{SavedBody, last_body_record, read_bodies, seal_body, seal_no_body};
use crate::storage::{Record, RecordKey, RecordMap, Stored};
use crate::{BodyInfo, NewBody};

/// The time from one round to the next, and the same in a server's ticks.
const ROUND_INTERVAL: Duration = Duration::from_secs(5);
const ROUND_TICKS: u32 = 100;
/// The bodies that one frame and one tick write, at about a microsecond each.
const BODIES_IN_A_FRAME: usize = 256;
const BODIES_IN_A_TICK: usize = 1024;

impl World {
    /// Has the source commit a body as it is now, or forget it if it is temporary.
    pub(super) fn save_body(&mut self, slot: usize) {
        if !self.has_source() {
            return;
        }
        let id = self.bodies.id_at(slot);
        let column = (!self.bodies.info_at(slot).temporary).then(|| self.bodies.column_at(slot));
        let earlier = std::mem::replace(self.bodies.saved_in(slot), column);
        if let Some(earlier) = earlier.filter(|&earlier| Some(earlier) != column) {
            self.write_body_record(earlier, id, None);
        }
        if let Some(column) = column {
            self.write_body_record(column, id, Some(self.sealed_body(slot)));
        }
    }

    pub(super) fn write_body_record(
        &mut self,
        column: ColumnPos,
        id: BodyId,
        value: Option<Vec<u8>>,
    ) {
        if let Some(source) = self.source.as_mut().filter(|source| !source.is_inherited()) {
            source.begin_edit().mark_other();
            source.bodies.write(column, RecordKey::Body(column, id).to_string(), value);
        }
    }

    /// Saves up to so many of the bodies that have moved.
    pub(super) fn save_moved_bodies(&mut self, most: usize) {
        for slot in self.bodies.take_unsaved(most) {
            self.save_body(slot);
        }
    }

    /// Begins a round if one is due, and does as much of it as a pace allows.
    pub(super) fn save_moved_bodies_if_due(&mut self, pace: Pace) {
        let unsaved = self.bodies.unsaved_count();
        let Some(source) = self.source.as_mut().filter(|_| unsaved > 0) else { return };
        let records = &mut source.bodies;
        let is_due = if let Pace::Tick { .. } = pace {
            records.ticks_since_round += 1;
            records.ticks_since_round >= ROUND_TICKS
        } else {
            records.last_round.get_or_insert_with(Instant::now).elapsed() >= ROUND_INTERVAL
        };
        if is_due {
            records.ticks_since_round = 0;
            records.last_round = None;
            records.left_in_round = unsaved;
        }
        let most = records.left_in_round.min(match pace {
            Pace::Frame(_) => BODIES_IN_A_FRAME,
            Pace::Tick { .. } => BODIES_IN_A_TICK,
            Pace::Whole { .. } => usize::MAX,
        });
        records.left_in_round -= most;
        self.save_moved_bodies(most);
    }

    /// Lets go of the bodies of a column that has nothing loaded any more, but for temporary ones.
    pub(super) fn unload_bodies(&mut self, column: ColumnPos) {
        for id in self.bodies.ids_in_column(column) {
            if let Ok(slot) = self.bodies.slot_of(id)
                && !self.bodies.info_at(slot).temporary
            {
                if self.bodies.is_unsaved(slot) {
                    self.save_body(slot);
                }
                _ = self.bodies.remove(id);
            }
        }
    }

    /// The bodies of a column that the world lacks, given the answer to a load and the records of bodies
    /// that were committed while that was out.
    pub(super) fn missing_bodies(
        &self,
        column: ColumnPos,
        records: &[Record],
        committed_since: &RecordMap,
    ) -> Stored<Vec<SavedBody>> {
        let mut stored = RecordMap::default();
        for Record { key, value } in records.iter().filter(|record| is_body_key(&record.key)) {
            stored.insert(key.clone(), value.clone());
        }
        apply_newer_records(committed_since, &mut stored);
        if let Some(source) = &self.source {
            source.bodies.apply_to(&mut stored, Some(column));
        }
        let mut bodies = read_bodies(&mut stored.iter())?;
        bodies.retain(|saved| self.bodies.slot_of(saved.id).is_err());
        Ok(bodies)
    }

    pub(super) fn load_bodies(&mut self, bodies: Vec<SavedBody>) {
        for SavedBody { id, column, contents } in bodies {
            self.bodies.insert(id, contents, Some(column));
        }
    }

    /// Adds the bodies of a whole save, whose last id is given, to a world with no source.
    ///
    /// If the world has loaded or written that save before, they are its own, and are put back as they
    /// were. Otherwise one whose id the world has already used gets a new one.
    pub(super) fn restore_bodies(
        &mut self,
        bodies: Vec<SavedBody>,
        last_id: u64,
        is_own_save: bool,
    ) -> Result {
        let last_used = self.bodies.last_id;
        let greatest = bodies.last().map_or(0, |saved| saved.id.0);
        self.bodies.last_id = last_used.max(last_id).max(greatest);
        for SavedBody { mut id, column, contents } in bodies {
            let is_namesake_saved = match self.bodies.slot_of(id) {
                Ok(slot) => Some(self.bodies.saved_in(slot).is_some()),
                Err(_) => None,
            };
            match is_namesake_saved {
                Some(true) if is_own_save => _ = self.bodies.remove(id)?,
                None if is_own_save || id.0 > last_used => {}
                _ => id = BodyId(self.bodies.last_id + 1),
            }
            self.bodies.insert(id, contents, Some(column));
        }
        Ok(())
    }

    /// Adds the bodies to a whole save, which has what the world's own storage holds.
    pub(super) fn add_bodies(&mut self, values: &mut RecordMap, had_any: bool) {
        self.save_moved_bodies(usize::MAX);
        match &self.source {
            Some(source) => source.bodies.apply_to(values, None),
            None => {
                for slot in 0..self.bodies.len() {
                    if !self.bodies.info_at(slot).temporary {
                        let column = self.bodies.column_at(slot);
                        let key = RecordKey::Body(column, self.bodies.id_at(slot));
                        values.insert(key.to_string(), self.sealed_body(slot));
                        *self.bodies.saved_in(slot) = Some(column);
                    }
                }
            }
        }
        if had_any || values.keys().any(|key| is_body_key(key)) {
            let Record { key, value } = last_body_record(self.bodies.last_id);
            values.insert(key, value);
        }
    }

    /// Adds that a body has gone under each key that the host may have and a whole save lacks.
    pub(super) fn add_gone_bodies(&mut self, values: &mut RecordMap) {
        self.note_body_keys(&mut values.keys());
        for key in self.provenance.body_keys.keys() {
            values.entry(key.clone()).or_insert_with(seal_no_body);
        }
    }

    /// Takes note of the keys of bodies among some that the host has.
    pub(super) fn note_body_keys(&mut self, keys: &mut dyn Iterator<Item = &String>) {
        for key in keys.filter(|key| is_body_key(key)) {
            self.provenance.body_keys.insert(key.clone(), Vec::new());
        }
    }

    fn sealed_body(&self, slot: usize) -> Vec<u8> {
        seal_body(self.bodies.at(slot), self.bodies.info_at(slot))
    }
}

/// About what some bodies would cost if they were loaded.
pub(super) fn loaded_body_bytes(bodies: &[SavedBody]) -> usize {
    let of_one = |info: &BodyInfo| 2 * size_of::<NewBody>() + info.heap_bytes();
    bodies.iter().map(|saved| of_one(&saved.contents.info)).sum()
}

fn is_body_key(key: &str) -> bool {
    matches!(RecordKey::parse(key), Some(RecordKey::Body(..)))
}
