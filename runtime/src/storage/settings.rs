//! What a save says of its world as a whole.

use std::fmt;

use serde::{Deserialize, Serialize};
use voxrt_physics::{Body, PhysicsError};

use super::{Record, RecordKey, Stored, contradiction, describe_record, seal, unseal};
use crate::dimension::PartialDimension;

/// What the record `world` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SavedSettings {
    /// `None` in a save from format 1 that has no seed, as that format said no more.
    pub base: Option<BaseKind>,
    /// The lowest and the highest y, if the world has bounds.
    pub height: Option<(i32, i32)>,
    /// A save states only the settings that its format has a place for.
    pub dimension: PartialDimension,
    /// `None` leaves it to the base.
    pub spawn: Option<[f64; 3]>,
    /// The hash that jitters biomes. 0 leaves it to the base.
    pub biome_seed: u64,
}

/// The kind of a world's base, which is what lies wherever nothing is saved.
///
/// The order of the variants is the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BaseKind {
    Air,
    /// Whatever a host loads there by hand.
    ByHand,
    /// The terrain of a seed, in a version of the generator.
    Terrain {
        seed: u64,
        generator: u32,
    },
    /// What a function of the host's own gives.
    Function,
    /// A dimension of a Java world.
    Java(JavaIdentity),
}

/// What tells one dimension of a Java world from another, wherever its files are moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JavaIdentity {
    /// The world's seed, unless its regions lay in no world folder.
    pub seed: Option<u64>,
    /// A hash of the dimension's name.
    pub dimension: u32,
}

impl JavaIdentity {
    /// Whether they are the same, as far as both are known.
    pub fn check_against(self, saved: Self) -> Stored {
        match (saved.seed, self.seed) {
            (Some(saved), Some(given)) if saved != given => {
                Err(contradiction("Java seed", &saved.cast_signed(), &given.cast_signed()))
            }
            _ if saved.dimension != self.dimension => {
                Err(contradiction("base", &"one dimension of a Java world", &"another"))
            }
            _ => Ok(()),
        }
    }
}

/// The stored layout of the record. The order of the fields is the format.
#[derive(Serialize, Deserialize)]
struct Format2 {
    base: Option<BaseKind>,
    height: Option<(i32, i32)>,
    sky: bool,
    fast_lava: Option<bool>,
    spawn: Option<[f64; 3]>,
    biome_seed: u64,
}

/// The layout that release 0.1.0 wrote.
#[derive(Deserialize)]
struct Format1 {
    seed: Option<u64>,
    generator: u32,
    height: Option<(i32, i32)>,
    sky: bool,
    spawn: Option<[f64; 3]>,
}

impl SavedSettings {
    /// The settings among some records, if they are there.
    pub fn find(records: &[Record]) -> Stored<Option<Self>> {
        let key = RecordKey::World.to_string();
        let Some(Record { value, .. }) = records.iter().find(|record| record.key == key) else {
            return Ok(None);
        };
        let Format2 { base, height, sky, fast_lava, spawn, biome_seed } = match value.first() {
            Some(1) => unseal::<Format1>(value, &describe_record(&key))?.into(),
            _ => unseal(value, &describe_record(&key))?,
        };
        let dimension = PartialDimension { sky: Some(sky), fast_lava };
        Ok(Some(Self { base, height, dimension, spawn, biome_seed }))
    }

    /// Whether a body can stand at the spawn, which a damaged save may have put anywhere.
    pub fn check_spawn(&self) -> Result<(), PhysicsError> {
        if let Some(spawn) = self.spawn {
            Body::new(spawn)?;
        }
        Ok(())
    }

    pub fn to_record(self) -> Record {
        let Self { base, height, dimension, spawn, biome_seed } = self;
        let sky = dimension.or_default().sky;
        let fields =
            Format2 { base, height, sky, fast_lava: dimension.fast_lava, spawn, biome_seed };
        Record { key: RecordKey::World.to_string(), value: seal(&fields) }
    }
}

impl From<Format1> for Format2 {
    fn from(old: Format1) -> Self {
        let Format1 { seed, generator, height, sky, spawn } = old;
        let base = seed.map(|seed| BaseKind::Terrain { seed, generator });
        Self { base, height, sky, fast_lava: None, spawn, biome_seed: 0 }
    }
}

impl fmt::Display for BaseKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Air => f.write_str("air"),
            Self::ByHand => f.write_str("what a host loads by hand"),
            Self::Terrain { seed, .. } => write!(f, "seed {seed}"),
            Self::Function => f.write_str("a generator of the host's own"),
            Self::Java(_) => f.write_str("a Java world"),
        }
    }
}
