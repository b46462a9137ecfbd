//! What a save says of its world as a whole.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use voxrt_core::{BlockTable, SectionMap};
use voxrt_physics::Body;
use voxrt_worldgen::Terrain;

use super::{Key, Record, Storage, StorageError, open, seal};
use crate::{World, WorldBuilder};

/// The settings of a saved world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldInfo {
    /// The seed of the terrain that lies wherever nothing is saved. Without one, that is air.
    pub seed: Option<u64>,
    /// The version of the generator that the seed is for.
    pub generator: u32,
    /// The lowest and the highest y that may hold a block, if the world has bounds.
    pub height: Option<RangeInclusive<i32>>,
    /// Whether the world has a sky.
    pub sky: bool,
    /// Where new players stand. `None` leaves that to the terrain.
    pub spawn: Option<[f64; 3]>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    seed: Option<u64>,
    generator: u32,
    height: Option<(i32, i32)>,
    sky: bool,
    spawn: Option<[f64; 3]>,
}

impl WorldInfo {
    /// A world of air, with a sky and no bounds.
    pub fn empty() -> Self {
        Self { seed: None, generator: Terrain::VERSION, height: None, sky: true, spawn: None }
    }

    /// The terrain of a seed, from y = −64 to 319.
    pub fn generated(seed: u64) -> Self {
        Self { seed: Some(seed), height: Some(-64..=319), ..Self::empty() }
    }

    /// The settings that a storage holds, if it holds any.
    pub fn read(storage: &mut dyn Storage) -> Result<Option<Self>, StorageError> {
        let key = Key::World.to_string();
        let records = storage.read(&key)?;
        let Some(record) = records.iter().find(|record| record.key == key) else { return Ok(None) };
        let Saved { seed, generator, height, sky, spawn } = open(&record.value, "record `world`")?;
        Ok(Some(Self { seed, generator, height: height.map(|(low, high)| low..=high), sky, spawn }))
    }

    /// Puts these settings in a storage, in place of any that it had.
    pub fn write(&self, storage: &mut dyn Storage) -> Result<(), StorageError> {
        // Settings that no world can have must not reach the save, where they would stay.
        let bad = |why: &dyn Display| StorageError::BadSettings(why.to_string());
        if let Some(height) = self.height.clone() {
            SectionMap::new(BlockTable::new()).with_height(height).map_err(|why| bad(&why))?;
        }
        Body::new(self.spawn.unwrap_or_default()).map_err(|why| bad(&why))?;
        storage.write(&[self.to_record()])
    }

    /// Starts on a world of this height and sky.
    pub fn builder(&self) -> WorldBuilder {
        let builder = World::builder().sky(self.sky);
        self.height.iter().cloned().fold(builder, WorldBuilder::height)
    }

    pub(crate) fn to_record(&self) -> Record {
        let Self { seed, generator, sky, spawn, .. } = *self;
        let height = self.height.clone().map(RangeInclusive::into_inner);
        let value = seal(&Saved { seed, generator, height, sky, spawn });
        Record { key: Key::World.to_string(), value }
    }
}
