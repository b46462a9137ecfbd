//! What a save says of its world as a whole.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Key, Record, Stored, described, open, seal};

/// The fields of the record `world`. Their order is the format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedSettings {
    /// `None` in a save from format 1 that has no seed, as that format said no more.
    pub ground: Option<Ground>,
    /// The lowest and the highest y, if the world has bounds.
    pub height: Option<(i32, i32)>,
    pub sky: bool,
    /// `None` in a save of format 1.
    pub fast_lava: Option<bool>,
    /// `None` leaves it to the ground.
    pub spawn: Option<[f64; 3]>,
}

/// What lies wherever nothing is saved. The order of the variants is the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ground {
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
}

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
        let key = Key::World.to_string();
        let Some(Record { value, .. }) = records.iter().find(|record| record.key == key) else {
            return Ok(None);
        };
        if value.first() != Some(&1) {
            return open(value, &described(&key)).map(Some);
        }
        let Format1 { seed, generator, height, sky, spawn } = open(value, &described(&key))?;
        let ground = seed.map(|seed| Ground::Terrain { seed, generator });
        Ok(Some(Self { ground, height, sky, fast_lava: None, spawn }))
    }

    pub fn to_record(self) -> Record {
        Record { key: Key::World.to_string(), value: seal(&self) }
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Air => f.write_str("air"),
            Self::ByHand => f.write_str("what a host loads by hand"),
            Self::Terrain { seed, .. } => write!(f, "seed {seed}"),
            Self::Function => f.write_str("a generator of the host's own"),
        }
    }
}
