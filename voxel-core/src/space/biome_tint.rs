//! The kinds of colour that a biome gives to blocks.

use serde::{Deserialize, Serialize};

/// One of the four colours that every biome has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BiomeTint {
    /// That of grass blocks, ferns and sugar cane.
    Grass,
    /// That of vines and most leaves.
    Foliage,
    /// That of leaf litter.
    DryFoliage,
    /// That of water.
    Water,
}

impl BiomeTint {
    /// The tint called `grass`, `foliage`, `dry_foliage` or `water`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "grass" => Some(Self::Grass),
            "foliage" => Some(Self::Foliage),
            "dry_foliage" => Some(Self::DryFoliage),
            "water" => Some(Self::Water),
            _ => None,
        }
    }

    /// Its colour in plains, as sRGB.
    pub const fn default_colour(self) -> [u8; 3] {
        match self {
            Self::Grass => [0x91, 0xbd, 0x59],
            Self::Foliage => [0x77, 0xab, 0x2f],
            Self::DryFoliage => [0xa3, 0x75, 0x46],
            Self::Water => [0x3f, 0x76, 0xe4],
        }
    }
}
