//! A block as one voxel, for a format that has only colours.

use serde::{Deserialize, Serialize};
use voxrt_core::{BlockId, BlockTable, Layer};

/// The colour of a block's top, and what it is made of.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Look {
    /// In sRGB, with alpha.
    pub colour: [u8; 4],
    pub emission: u8,
    pub is_glass: bool,
    pub is_air: bool,
}

impl Look {
    pub fn of(table: &BlockTable, block: BlockId) -> Self {
        let traits = table.traits(block);
        let colour = table.surfaces(block).first().map_or([0; 4], |top| top.colour);
        // Plain glass is a cutout, but its colour has alpha.
        let is_clear = !traits.is_opaque_cube && colour[3] < u8::MAX;
        let is_glass = is_clear || traits.layer == Layer::Translucent;
        Self { colour, emission: traits.emission, is_glass, is_air: traits.is_air }
    }

    /// How unlike another it is. One of another material is further than any of the same.
    pub fn distance(self, other: Self) -> (bool, u32) {
        /// How much a difference in red, green, blue and alpha shows.
        const WEIGHTS: [u32; 4] = [2, 4, 3, 1];
        let material = |look: Self| (look.is_glass, look.emission > 0);
        let part =
            |at: usize| WEIGHTS[at] * u32::from(self.colour[at].abs_diff(other.colour[at])).pow(2);
        (material(self) != material(other), (0..WEIGHTS.len()).map(part).sum())
    }
}
