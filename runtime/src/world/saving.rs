//! Writing a whole world to a storage that is not its source.

use std::collections::BTreeMap;

use twox_hash::XxHash64;
use voxrt_core::kernel::{MaskedSection, sorted_by, sorted_sections};
use voxrt_lighting::LightEngine;

use super::World;
use crate::error::Result;
use crate::source::requests::OPENING_PREFIXES;
use crate::storage::{
    Key, Record, Storage, StorageError, Writer, read_records, seal, seal_section, seal_sky,
};

/// The records of a save, by key.
type Values = BTreeMap<String, Vec<u8>>;

/// A run of sections in the record `generated`: its x and z, and its y from the lowest up to the
/// one above the highest.
pub type GeneratedRun = (i32, i32, i32, i32);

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
    /// or not, and what the host has loaded. Terrain is saved as its seed. For a world from
    /// [`Self::open`] this makes an exact copy of its save, as a backup.
    ///
    /// # Errors
    /// If the storage fails, or holds a save that this world has neither loaded nor written.
    pub fn save(&mut self, storage: &mut dyn Storage) -> Result {
        // If the world's own storage fails, the copy still gets the edits.
        _ = self.flush();
        let keeper = self.source.as_mut().and_then(|source| source.keeper.as_mut());
        let own = keeper.map(|keeper| keeper.records()).transpose()?.unwrap_or_default();
        let SavePlan { puts, deletes } =
            self.plan_save(own, read_records(storage, "", &|_| true)?)?;
        if !puts.is_empty() {
            storage.commit(&puts, &deletes)?;
        }
        Ok(())
    }

    /// Takes note of a save that has been loaded, so that the world may write over it.
    pub(super) fn note_loaded_save(&mut self, records: &[Record]) {
        let records = records.iter().filter(|record| !is_writer(record));
        let digest = digest(records.map(|record| (&record.key, &record.value)));
        self.ledger.known_saves.insert(digest);
    }

    /// Whether a record that the world has nothing for may be of something that it has unloaded.
    fn may_have_unloaded(&self, key: &str) -> bool {
        self.source.is_none()
            && match Key::parse(key) {
                Some(Key::Section(pos)) => !self.ledger.emptied().contains(pos),
                Some(Key::Sky(column)) => self.shade.loaded_in(column) == 0,
                _ => false,
            }
    }

    /// All that a save of the world holds, given what its own storage does.
    fn values(&mut self, own: Vec<Record>) -> Values {
        let mut values = values_of(own);
        // The world has read these, and its own are the later.
        values.retain(|key, _| !OPENING_PREFIXES.iter().any(|prefix| key.starts_with(prefix)));
        match self.source.as_ref().map(|source| source.commits.unsaved_sections()) {
            Some(unsaved) => unsaved.sections().for_each(|pos| {
                let key = Key::Section(pos).to_string();
                match self.value_of(pos) {
                    Some(value) => values.insert(key, value),
                    None => values.remove(&key),
                };
            }),
            None => {
                self.add_sections(&mut values);
                self.add_shade(&mut values);
            }
        }
        values.extend(self.notes.clone());
        values.insert(Key::World.to_string(), self.saved_settings().to_record().value);
        values
    }

    fn add_sections(&mut self, values: &mut Values) {
        let generated = self.ledger.generated();
        if !generated.is_empty() {
            let runs = generated.sorted_runs().into_iter();
            let runs = runs.map(|(column, run)| (column.x, column.z, run.start, run.end));
            values.insert(Key::Generated.to_string(), seal(&runs.collect::<Vec<GeneratedRun>>()));
        }
        let loaded = self.map.positions().filter(|&pos| !generated.contains(pos));
        for pos in sorted_sections(loaded.chain(self.kept.sections().map(|(pos, _)| pos)).collect())
        {
            let section = self.kept.get(pos).unwrap_or_else(|| self.map.masked(pos));
            values.insert(Key::Section(pos).to_string(), seal_section(section, self.map.table()));
            self.ledger.note_saved(pos);
        }
    }

    fn add_shade(&mut self, values: &mut Values) {
        let columns = self.light.iter().flat_map(LightEngine::columns_with_unloaded_shade);
        for column in sorted_by(columns, |column| [column.x, column.z, 0]) {
            values.insert(Key::Sky(column).to_string(), seal_sky(&self.sky_heights(column)));
        }
    }
}

/// Saving to a storage that the host writes itself.
#[easy_ext::ext(SavingExt)]
pub impl World {
    /// What [`Self::save`] commits, given all that the world's own storage holds, if it has one, and
    /// all that the other does. There are no puts if nothing differs.
    fn plan_save(&mut self, own: Vec<Record>, other: Vec<Record>) -> Result<SavePlan> {
        let mut writer = Writer::new(&other);
        let (ours, mut theirs) = (self.values(own), values_of(other));
        let loses_nothing = theirs.iter().all(|(key, value)| ours.get(key) == Some(value));
        if !loses_nothing && !self.ledger.known_saves.contains(&digest(&theirs)) {
            let why = "the storage holds a save that this world has neither loaded nor written; \
                       load it first, or save to a new one";
            return Err(StorageError::Refused(why.into()).into());
        }
        let mut plan = SavePlan::default();
        theirs.retain(|key, _| {
            let stays = ours.contains_key(key) || self.may_have_unloaded(key);
            plan.deletes.extend((!stays).then(|| key.clone()));
            stays
        });
        for (key, value) in ours {
            if theirs.get(&key) != Some(&value) {
                plan.puts.push(Record { key: key.clone(), value: value.clone() });
                theirs.insert(key, value);
            }
        }
        if !plan.puts.is_empty() || !plan.deletes.is_empty() {
            plan.puts.push(writer.next_record());
        }
        self.ledger.known_saves.insert(digest(&theirs));
        Ok(plan)
    }

    /// The records of [`Self::save`], for a host that stores each over any earlier one with its key.
    /// A section that an earlier call gave, and that has been emptied since, is given as air.
    fn save_records(&mut self, own: Vec<Record>) -> Vec<Record> {
        let mut values = self.values(own);
        for pos in self.ledger.emptied().sections() {
            let air = seal_section(&MaskedSection::AIR, self.blocks());
            values.insert(Key::Section(pos).to_string(), air);
        }
        self.ledger.known_saves.insert(digest(&values));
        values.into_iter().map(|(key, value)| Record { key, value }).collect()
    }
}

/// Who has written a storage last is no part of the world in it.
fn is_writer(record: &Record) -> bool {
    Key::parse(&record.key) == Some(Key::Writer)
}

fn values_of(records: Vec<Record>) -> Values {
    let mut values = Values::new();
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
