//! The light rules as a flood fill over a flat array, with nothing clever in it.

use voxrt_core::internal::{BlockTableExt, FaceMask};
use voxrt_core::*;

pub struct Flat<'a> {
    pub table: &'a BlockTable,
    pub area: BlockBox,
    pub blocks: Vec<BlockId>,
}

impl<'a> Flat<'a> {
    pub fn of(map: &'a SectionMap, area: BlockBox) -> Self {
        let mut reader = map.reader();
        Self {
            table: map.table(),
            area,
            blocks: area.cells().map(|pos| reader.block(pos)).collect(),
        }
    }

    pub fn index(&self, pos: BlockPos) -> usize {
        let ([width, _, depth], min) = (self.area.size().map(|n| n as i32), self.area.min());
        (((pos.y - min.y) * depth + pos.z - min.z) * width + pos.x - min.x) as usize
    }

    /// Spreads light from sources, given as a level for each cell.
    pub fn spread(&self, mut levels: Vec<u8>) -> Vec<u8> {
        let mut by_level = vec![Vec::new(); 16];
        self.area.cells().zip(&levels).for_each(|(pos, &level)| by_level[level as usize].push(pos));
        for level in (2..16).rev() {
            for pos in std::mem::take(&mut by_level[level as usize]) {
                let from = self.blocks[self.index(pos)];
                for face in Face::ALL.into_iter().filter(|&f| self.area.contains(pos.neighbour(f)))
                {
                    let at = self.index(pos.neighbour(face));
                    if levels[at] + 1 >= level || self.blocks[at] == BlockId::UNKNOWN {
                        continue;
                    }
                    let new =
                        level.saturating_sub(self.table.traits(self.blocks[at]).opacity.max(1));
                    if new > levels[at] && !is_closed(self.table, from, face, self.blocks[at]) {
                        levels[at] = new;
                        by_level[new as usize].push(pos.neighbour(face));
                    }
                }
            }
        }
        levels
    }
}

/// Whether the shapes of two blocks stop light that leaves the first through `face`.
pub fn is_closed(table: &BlockTable, from: BlockId, face: Face, to: BlockId) -> bool {
    let leaving = table.light_shape(from)[face as usize];
    leaving.union(&table.light_shape(to)[face.opposite() as usize]) == FaceMask::FULL
}
