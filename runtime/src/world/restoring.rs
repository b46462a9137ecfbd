//! Reading a whole save into a world that has no source.

use std::sync::Arc;

use voxrt_core::internal::MapSettingsExt;
use voxrt_core::{Absent, ColumnPos, MAX_SECTIONS_PER_CALL, Section, SectionMap, SectionPos};

use voxrt_worldgen::Terrain;

use super::World;
use super::body_saving::loaded_body_bytes;
use super::extras::saved_counter;
use super::loading::{generate_each, loaded_bytes};
use super::saving::GeneratedRun;
use crate::allocation::{GrowthCheck, check_allocatable_items};

use super::shade::check_sky_heights;
use crate::error::Result;
use crate::storage::body::read_bodies;
use crate::storage::{
    BaseKind, Extras, Record, RecordKey, SavedSection, SavedSettings, SectionReader, Storage,
    StorageError, contradiction, describe_record, read_all_records, unseal, unseal_sky,
};
use crate::{Cause, WorldError};

/// What the records of a save hold, apart from its settings and notes.
#[derive(Default)]
struct Contents {
    sections: Vec<(SectionPos, Section)>,
    /// The extras of each of those, in the same order.
    extras: Vec<Extras>,
    /// The time of the world that was saved.
    clock: i64,
    /// The sections of unedited terrain that were loaded.
    generated: Vec<SectionPos>,
    skies: Vec<(ColumnPos, [i32; 256])>,
}

/// The settings that a world takes from a save, once all of it has been checked.
struct Adopted {
    settings: SavedSettings,
    map: Option<SectionMap>,
    terrain: Option<Arc<Terrain>>,
}

impl World {
    /// Loads all that a storage holds, all or none, and takes on its settings.
    ///
    /// If the save has a seed, what it lacks is unknown. Unless the world was built so, an edit
    /// there generates the section first. To stream a save, use [`Self::open`].
    ///
    /// # Errors
    /// If a record is damaged, or the save's settings contradict what the world was built with.
    pub fn load(&mut self, storage: &mut dyn Storage) -> Result {
        self.load_records(read_all_records(storage)?)
    }

    fn restore(&mut self, settings: Option<SavedSettings>, mut contents: Contents) -> Result {
        let adopted = settings.map(|saved| self.check_settings(saved, &contents)).transpose()?;
        let map = adopted.as_ref().and_then(|adopted| adopted.map.as_ref()).unwrap_or(&self.map);
        let terrain = adopted.as_ref().and_then(|adopted| adopted.terrain.as_deref());
        self.check_room_if_needed(contents.extras.iter().map(Extras::data_bytes).sum())?;
        let saved_count = contents.sections.len();
        // What the world has there already may be an edit.
        contents
            .generated
            .retain(|&pos| !self.map.contains(pos) && self.unloaded_edits.get(pos).is_none());
        let generated =
            terrain.into_iter().flat_map(|terrain| generate_each(terrain, &contents.generated));
        let mut sections =
            self.checked_sections(map, contents.sections.into_iter().chain(generated))?;

        if let Some(Adopted { settings, map, terrain }) = adopted {
            self.adopt_settings(settings, map);
            self.terrain = terrain;
        }
        let generated = sections.split_off(saved_count);
        for ((pos, section), extras) in sections.into_iter().zip(contents.extras) {
            self.insert(pos, section, Cause::Edit)?;
            self.restore_extras(pos, extras, contents.clock);
            self.provenance.note_saved(pos);
        }
        for (pos, section) in generated {
            if !self.map.contains(pos) {
                self.insert(pos, section, Cause::Source)?;
                self.provenance.note_generated(pos);
            }
        }
        contents.skies.iter().try_for_each(|(column, sky)| self.set_sky_heights(*column, sky))
    }

    fn check_settings(&self, saved: SavedSettings, contents: &Contents) -> Result<Adopted> {
        use BaseKind::*;
        // A seed or a generator in the save wins, and otherwise a base that the world has already.
        let base = match (saved.base, self.settings.base) {
            (Some(saved @ Terrain { .. }), Some(own @ Terrain { .. })) if saved != own => {
                return Err(contradiction("base", &saved, &own).into());
            }
            (Some(Terrain { .. } | Function | Java(_)), _) | (_, Some(Air) | None) => saved.base,
            (_, own) => own,
        };
        let absent = match base {
            Some(Air) | None => self.map.absent(),
            _ => Absent::Unknown,
        };
        self.settings.chosen.check(&saved, absent)?;
        saved.check_spawn()?;
        let settings = SavedSettings {
            base,
            dimension: saved.dimension.or(self.settings.chosen.dimension),
            spawn: saved.spawn.or(self.settings.spawn),
            ..saved
        };
        let terrain = match base {
            // A table that lacks the terrain's blocks can still hold what was saved.
            Some(Terrain { seed, generator }) if contents.generated.is_empty() => {
                self.terrain_of(seed, generator).ok()
            }
            Some(Terrain { seed, generator }) => Some(self.terrain_of(seed, generator)?),
            _ => None,
        };
        Ok(Adopted { settings, map: self.reshaped_map(absent, saved.height)?, terrain })
    }
}

/// Loading a save that the host has read.
#[easy_ext::ext(RestoringExt)]
pub impl World {
    /// Like [`World::load`], for all the records of a save.
    fn load_records(&mut self, records: Vec<Record>) -> Result {
        if self.source.is_some() {
            return Err(WorldError::HasSource);
        }
        let settings = SavedSettings::find(&records)?;
        let mut reader = SectionReader::new(self.blocks());
        let contents = Contents::read(&records, &mut reader)?;
        let grown = reader.into_grown_table();
        let bodies = read_bodies(&mut records.iter().map(|record| (&record.key, &record.value)))?;
        let last_body = saved_counter(&records, RecordKey::LastBody)? as u64;
        self.check_room_if_needed(loaded_body_bytes(&bodies))?;
        self.with_any_grown_blocks(grown, |world| world.restore(settings, contents))?;
        let is_own_save = self.note_loaded_save(&records);
        self.restore_bodies(bodies, last_body, is_own_save)?;
        self.note_body_keys(&mut records.iter().map(|record| &record.key));
        self.keep_notes(records);
        Ok(())
    }
}

impl Contents {
    fn read(records: &[Record], reader: &mut SectionReader<'_>) -> Result<Self> {
        let mut contents =
            Self { clock: saved_counter(records, RecordKey::Clock)?, ..Self::default() };
        let mut bytes = 0;
        let mut growth = GrowthCheck::default();
        for record in records {
            match RecordKey::parse(&record.key) {
                Some(RecordKey::Section(pos)) => {
                    let what = describe_record(&record.key);
                    let SavedSection { blocks, extras } = reader.read(pos, &record.value, &what)?;
                    bytes += loaded_bytes(&blocks) + size_of::<Extras>() + extras.data_bytes();
                    growth.check(bytes)?;
                    contents.sections.push((pos, blocks));
                    contents.extras.push(extras);
                }
                Some(RecordKey::Sky(column)) => {
                    let heights = unseal_sky(record)?;
                    check_sky_heights(column, &heights)?;
                    contents.skies.push((column, heights));
                }
                Some(RecordKey::Generated) => contents.generated = generated_sections(record)?,
                _ => {}
            }
        }
        Ok(contents)
    }
}

fn generated_sections(record: &Record) -> Result<Vec<SectionPos>> {
    let what = describe_record(&record.key);
    let runs: Vec<GeneratedRun> = unseal(&record.value, &what)?;
    let count: u128 = runs.iter().map(|run| (run.lowest..run.end).len() as u128).sum();
    if count > MAX_SECTIONS_PER_CALL {
        return Err(StorageError::Damaged(what).into());
    }
    check_allocatable_items(count as usize, 2 * size_of::<SectionPos>())?;
    let sections =
        |run: GeneratedRun| (run.lowest..run.end).map(move |y| SectionPos::new(run.x, y, run.z));
    Ok(runs.into_iter().flat_map(sections).collect())
}
