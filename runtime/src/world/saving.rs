//! Writing a whole world to a storage that is not its source.

use twox_hash::XxHash64;
use voxrt_core::internal::{SectionMapExt, sorted_by, sorted_sections};
use voxrt_lighting::internal::UnloadedShadeExt;

use super::World;
use crate::error::Result;
use crate::source::requests::OPENING_PREFIXES;
use crate::storage::{
    Record, RecordKey, RecordMap, Storage, StorageError, Writer, read_all_records, seal, seal_sky,
    sorted_keys,
};

/// A run of sections in the record `generated`. The order of the fields is the format.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct GeneratedRun {
    pub x: i32,
    pub z: i32,
    /// The y of its lowest section.
    pub lowest: i32,
    /// The y above its highest section.
    pub end: i32,
}

/// The commit that makes a storage hold a world.
#[derive(Debug, Default)]
pub struct SavePlan {
    /// The records to store.
    pub puts: Vec<Record>,
    /// The keys to remove.
    pub deletes: Vec<String>,
}

impl World {
    /// Writes the world to a storage, all or none: its settings, its edits whether they are loaded
    /// or not, its bodies, and what the host has loaded. Terrain is saved as its seed. For a world from
    /// [`Self::open`] this makes an exact copy of its save, as a backup.
    ///
    /// # Errors
    /// If the storage fails, or holds a save that this world has neither loaded nor written.
    pub fn save(&mut self, storage: &mut dyn Storage) -> Result {
        // If the world's own storage fails, the copy still gets the edits.
        _ = self.flush();
        let own = match &mut self.source {
            Some(source) => source.stored_records()?,
            None => Vec::new(),
        };
        let SavePlan { puts, deletes } = self.plan_save(own, read_all_records(storage)?)?;
        if !puts.is_empty() {
            storage.commit(&puts, &deletes)?;
        }
        Ok(())
    }

    /// Takes note of a save that has been loaded, so that the world may write over it. Says
    /// whether the world had loaded or written it before.
    pub(super) fn note_loaded_save(&mut self, records: &[Record]) -> bool {
        let records = records.iter().filter(|record| !is_writer(record));
        let digest = digest(records.map(|record| (&record.key, &record.value)));
        !self.provenance.known_saves.insert(digest)
    }

    /// Whether the system has room for the records of a save, and for the commit that copies them.
    fn check_room_to_save(&self, own: &[Record]) -> Result {
        let stored: usize = own.iter().map(|record| size_of::<Record>() + record.value.len()).sum();
        let unstored = if self.has_source() {
            0
        } else {
            self.map.memory_bytes() + self.data.memory_bytes() + self.unloaded_edits.memory_bytes()
        };
        self.check_system_room(stored.saturating_add(unstored))
    }

    /// Whether a record that the world has nothing for may be of something that it has unloaded.
    fn may_have_unloaded(&self, key: &str) -> bool {
        if self.has_source() {
            return false;
        }
        match RecordKey::parse(key) {
            Some(RecordKey::Section(pos)) => !self.provenance.emptied().contains(pos),
            Some(RecordKey::Sky(column)) => self.shade.loaded_in(column) == 0,
            _ => false,
        }
    }

    /// All that a save of the world holds, given what its own storage does.
    fn whole_save(&mut self, own: Vec<Record>) -> RecordMap {
        let mut values = without_writer(own);
        let had_bodies = values.contains_key(&RecordKey::LastBody.to_string());
        // The world has read these, and its own are the later.
        values.retain(|key, _| !OPENING_PREFIXES.iter().any(|prefix| key.starts_with(prefix)));
        if let Some(source) = &self.source {
            for pos in source.commits.unsaved_sections() {
                let key = RecordKey::Section(pos).to_string();
                match self.section_record(pos) {
                    Some(value) => values.insert(key, value),
                    None => values.remove(&key),
                };
            }
        } else {
            self.add_sections(&mut values);
            self.add_shade(&mut values);
        }
        self.add_bodies(&mut values, had_bodies);
        for (key, value) in &self.notes {
            values.insert(key.clone(), value.clone());
        }
        for record in [self.saved_settings().to_record()].into_iter().chain(self.clock_record()) {
            values.insert(record.key, record.value);
        }
        values
    }

    fn add_sections(&mut self, values: &mut RecordMap) {
        let generated = self.provenance.generated();
        if !generated.is_empty() {
            let runs = generated.sorted_runs().into_iter();
            let runs = runs.map(|(column, run)| GeneratedRun {
                x: column.x,
                z: column.z,
                lowest: run.start,
                end: run.end,
            });
            values.insert(
                RecordKey::Generated.to_string(),
                seal(&runs.collect::<Vec<GeneratedRun>>()),
            );
        }
        let loaded = self.map.positions().filter(|&pos| !generated.contains(pos));
        let unloaded = self.unloaded_edits.sections().map(|(pos, _)| pos);
        for pos in sorted_sections(loaded.chain(unloaded).collect()) {
            values.insert(RecordKey::Section(pos).to_string(), self.sealed_section(pos));
            self.provenance.note_saved(pos);
        }
        for pos in self.absent_sections_with_extras() {
            values.insert(RecordKey::Section(pos).to_string(), self.sealed_section(pos));
            self.provenance.note_saved_as_air(pos);
        }
    }

    fn add_shade(&mut self, values: &mut RecordMap) {
        let Some(light) = &self.light else { return };
        let columns = light.columns_with_unloaded_shade();
        for column in sorted_by(columns, |column| [column.x, column.z, 0]) {
            values.insert(RecordKey::Sky(column).to_string(), seal_sky(&self.sky_heights(column)));
        }
    }
}

/// Saving to a storage that the host writes itself.
#[easy_ext::ext(SavingExt)]
pub impl World {
    /// What [`World::save`] commits, given all that the world's own storage holds, if it has one, and
    /// all that the other does. There are no puts if nothing differs.
    fn plan_save(&mut self, own: Vec<Record>, other: Vec<Record>) -> Result<SavePlan> {
        self.check_room_to_save(&own)?;
        let mut writer = Writer::new(&other);
        let ours = self.whole_save(own);
        let mut theirs = without_writer(other);
        let loses_nothing = theirs.iter().all(|(key, value)| ours.get(key) == Some(value));
        if !loses_nothing && !self.provenance.known_saves.contains(&digest(&theirs)) {
            let why = "the storage holds a save that this world has neither loaded nor written; \
                       load it first, or save to a new one";
            return Err(StorageError::Refused(why.into()).into());
        }
        let mut plan = SavePlan::default();
        for key in sorted_keys(&theirs) {
            if !ours.contains_key(key) && !self.may_have_unloaded(key) {
                plan.deletes.push(key.clone());
            }
        }
        for key in sorted_keys(&ours) {
            if theirs.get(key) != ours.get(key) {
                plan.puts.push(Record { key: key.clone(), value: ours[key].clone() });
            }
        }
        // What the storage will hold is a save that this world has written.
        for key in &plan.deletes {
            theirs.remove(key);
        }
        for (key, value) in ours {
            theirs.insert(key, value);
        }
        if !plan.puts.is_empty() || !plan.deletes.is_empty() {
            plan.puts.push(writer.next_record());
        }
        self.provenance.known_saves.insert(digest(&theirs));
        Ok(plan)
    }

    /// The records of [`World::save`], for a host that stores each over any earlier one with its key.
    /// A section that an earlier call gave, and that has been emptied since, is given as air.
    /// Likewise a body that has gone, or is in another column, is given as none.
    fn save_records(&mut self, own: Vec<Record>) -> Vec<Record> {
        let mut values = self.whole_save(own);
        for pos in self.provenance.emptied().sections() {
            values.insert(RecordKey::Section(pos).to_string(), self.sealed_section(pos));
        }
        self.add_gone_bodies(&mut values);
        self.provenance.known_saves.insert(digest(&values));
        let keys = Vec::from_iter(sorted_keys(&values).into_iter().cloned());
        let entries = keys.iter().filter_map(|key| values.remove_entry(key));
        entries.map(|(key, value)| Record { key, value }).collect()
    }
}

/// Who has written a storage last is no part of the world in it.
fn is_writer(record: &Record) -> bool {
    RecordKey::parse(&record.key) == Some(RecordKey::Writer)
}

fn without_writer(records: Vec<Record>) -> RecordMap {
    let mut values = RecordMap::default();
    for record in records.into_iter().filter(|record| !is_writer(record)) {
        values.insert(record.key, record.value);
    }
    values
}

/// A hash of records that does not depend on their order.
fn digest<'a>(records: impl IntoIterator<Item = (&'a String, &'a Vec<u8>)>) -> u64 {
    let hash = |(key, value): (&String, &Vec<u8>)| {
        XxHash64::oneshot(XxHash64::oneshot(0, key.as_bytes()), value)
    };
    records.into_iter().map(hash).fold(0, u64::wrapping_add)
}
