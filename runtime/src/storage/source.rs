//! Where a world that streams gets its sections from, and puts its edits.

use std::fmt;
use std::ops::Range;

use voxrt_core::{BlockTable, ColumnPos, Section};
use voxrt_worldgen::Terrain;

use super::{Key, MemoryStorage, Record, Storage, StorageError, WorldInfo};

/// Some sections of a column that a world lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// The column.
    pub column: ColumnPos,
    /// The y of each section, counted in sections.
    pub layers: Range<i32>,
}

/// The answer to a [`Wanted`], from a [`Source`] or from a host's own generator.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Supply {
    /// What was asked for.
    pub wanted: Wanted,
    /// The sections, from the lowest up. Those that it lacks are air.
    pub sections: Vec<Section>,
    /// Where the sky ends in the column, which matters unless all of it was asked for.
    pub sky_heights: Option<Box<[i32; 256]>>,
    /// What has been saved of the column, which takes the place of the rest.
    pub saved: Vec<Record>,
}

impl Supply {
    /// These sections, from the lowest up, with nothing saved.
    pub fn new(wanted: Wanted, sections: Vec<Section>) -> Self {
        Self { wanted, sections, sky_heights: None, saved: Vec::new() }
    }
}

/// A save over generated terrain. It is slow next to a tick, so a server gives it a thread.
pub struct Source {
    info: WorldInfo,
    terrain: Option<Terrain>,
    storage: Box<dyn Storage>,
    /// What has been kept and not yet written.
    unsaved: MemoryStorage,
}

impl Source {
    /// Opens the world in a storage, or if there is none yet, starts one with the settings `new`.
    /// Terrain is made of the ids of `blocks`.
    pub fn open(
        mut storage: impl Storage + 'static,
        new: WorldInfo,
        blocks: &BlockTable,
    ) -> Result<Self, StorageError> {
        let saved = WorldInfo::read(&mut storage)?;
        let is_new = saved.is_none();
        let mut info = saved.unwrap_or(new);
        let terrain = info.seed.map(|seed| Terrain::with_version(seed, info.generator, blocks));
        let terrain = terrain.transpose().map_err(|e| StorageError::Terrain(e.to_string()))?;
        info.spawn = info.spawn.or_else(|| terrain.as_ref().map(Terrain::spawn));
        if is_new {
            info.write(&mut storage)?;
        }
        Ok(Self { info, terrain, storage: Box::new(storage), unsaved: MemoryStorage::new() })
    }

    /// The world's settings.
    pub fn info(&self) -> &WorldInfo {
        &self.info
    }

    /// Generates and reads the sections that a world wants.
    pub fn load(&mut self, wanted: Wanted) -> Result<Supply, StorageError> {
        let saved = self.read(&Key::column(wanted.column))?;
        let mut supply = Supply { saved, ..Supply::new(wanted.clone(), Vec::new()) };
        if let Some(terrain) = &self.terrain {
            let (column, Range { start, end }) = (terrain.column(wanted.column), wanted.layers);
            let end = end.min(start.saturating_add(Wanted::MAX_LAYERS));
            let filled = start..end.min(column.top_section().saturating_add(1));
            supply.sections = filled.map(|y| column.section(y)).collect();
            let is_whole =
                |y: &std::ops::RangeInclusive<i32>| start <= y.start() >> 4 && end > y.end() >> 4;
            if self.info.sky && !self.info.height.as_ref().is_some_and(is_whole) {
                supply.sky_heights = Some(column.sky_heights().into());
            }
        }
        Ok(supply)
    }

    /// The records of every player who has been in the world.
    pub fn players(&mut self) -> Result<Vec<Record>, StorageError> {
        self.read(Key::PLAYERS)
    }

    /// Takes in changes. Loads see them at once, and [`Self::flush`] writes them.
    pub fn keep(&mut self, records: impl IntoIterator<Item = Record>) {
        self.unsaved.extend(records);
    }

    /// Writes what has been kept, all or nothing. What could not be written stays for the next try.
    pub fn flush(&mut self) -> Result<(), StorageError> {
        if self.unsaved() > 0 {
            self.storage.write(&self.unsaved.records(""))?;
            self.unsaved = MemoryStorage::new();
        }
        Ok(())
    }

    /// How many records have been kept and not written.
    pub fn unsaved(&self) -> usize {
        self.unsaved.0.len()
    }

    fn read(&mut self, prefix: &str) -> Result<Vec<Record>, StorageError> {
        let mut records = self.storage.read(prefix)?;
        records.retain(|record| !self.unsaved.0.contains_key(&record.key));
        records.extend(self.unsaved.records(prefix));
        Ok(records)
    }
}

impl Wanted {
    /// The most sections that are wanted of a column at once.
    pub const MAX_LAYERS: i32 = 256;
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("info", &self.info).finish_non_exhaustive()
    }
}
