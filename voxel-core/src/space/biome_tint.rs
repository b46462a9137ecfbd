//! The tints that follow a biome.

use serde::{Deserialize, Serialize};

/// A tint whose colour depends on the biome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BiomeTint {
    /// Grass.
    Grass,
    /// Leaves.
    Foliage,
    /// Leaf litter.
    DryFoliage,
    /// Water.
    Water,
}

impl BiomeTint {
    /// The tint of a name.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "grass" => Some(Self::Grass),
            "foliage" => Some(Self::Foliage),
            "dry_foliage" => Some(Self::DryFoliage),
            "water" => Some(Self::Water),
            _ => None,
        }
    }

    /// Its colour in plains.
    pub const fn default_colour(self) -> [u8; 3] {
        [[0x91, 0xbd, 0x59], [0x77, 0xab, 0x2f], [0xa3, 0x75, 0x46], [0x3f, 0x76, 0xe4]]
            [self as usize]
    }
}
