//! The biome cells that the colours of one section depend on: its own, and one more on each side.

use super::cells::BiomeSet;
use super::table::PLAINS;
use super::{BiomeHandle, Biomes};
use crate::{SectionMap, SectionPos};

/// The biome cells along a side of a [`Grid`].
pub const GRID: usize = 6;

/// The ids of built-in biomes, by y, z and x.
pub type Grid = [[[u8; GRID]; GRID]; GRID];

/// The biomes of a section and of the 26 around it.
pub struct Surroundings<'a> {
    /// By y, z and x. If the middle one has none, none has.
    sections: [[[Option<&'a Biomes>; 3]; 3]; 3],
    /// All that any of them has.
    pub present: BiomeSet,
}

impl<'a> Surroundings<'a> {
    pub fn of(map: &'a SectionMap, section: SectionPos) -> Self {
        let mut sections = [[[None; 3]; 3]; 3];
        if map.biome_handle(section) == BiomeHandle::NONE {
            return Self { sections, present: BiomeSet::of(&[PLAINS]) };
        }
        let mut present = BiomeSet::default();
        for (layer, y) in sections.iter_mut().zip(-1..) {
            for (row, z) in layer.iter_mut().zip(-1..) {
                for (biomes, x) in row.iter_mut().zip(-1..) {
                    *biomes = map.biome_store().get(map.biome_handle(section.offset([x, y, z])));
                    present = present.union(biomes.map_or_else(BiomeSet::default, Biomes::looks));
                }
            }
        }
        Self { sections, present }
    }

    /// Where a section above or below has no biomes, the nearest cell at the middle section's height
    /// stands in, as it does in the game at the ends of a world. Failing that, the middle section's does.
    pub fn grid(&self) -> Grid {
        /// For each place along the grid: its section, its cell there, and the middle's nearest cell.
        const SECTION: [usize; GRID] = [0, 1, 1, 1, 1, 2];
        const CELL: [usize; GRID] = [3, 0, 1, 2, 3, 0];
        const NEAREST: [usize; GRID] = [0, 0, 1, 2, 3, 3];
        let sections = &self.sections;
        let mut grid = [[[PLAINS; GRID]; GRID]; GRID];
        for (y, layer) in grid.iter_mut().enumerate() {
            for (z, row) in layer.iter_mut().enumerate() {
                for (x, id) in row.iter_mut().enumerate() {
                    if let Some(biomes) = sections[SECTION[y]][SECTION[z]][SECTION[x]] {
                        *id = biomes.look(CELL[x], CELL[y], CELL[z]);
                    } else if let Some(level) = sections[1][SECTION[z]][SECTION[x]] {
                        *id = level.look(CELL[x], NEAREST[y], CELL[z]);
                    } else if let Some(middle) = sections[1][1][1] {
                        *id = middle.look(NEAREST[x], NEAREST[y], NEAREST[z]);
                    }
                }
            }
        }
        grid
    }
}
