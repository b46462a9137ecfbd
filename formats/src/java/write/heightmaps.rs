//! A chunk's *heightmaps*, which say for each x and z how high its blocks of some kind reach.

use std::ops::Range;

use voxrt_core::internal::{BlockTableExt, Family};
use voxrt_core::{BlockId, BlockTable, ColumnPos, SectionMap};

use super::packing::{bits_for, longs_for, pack, unpack};
use crate::nbt::{Compound, Tag};

pub(super) const CELLS: usize = 256;

/// Whether a map counts a block.
type Test = fn(&BlockTable, BlockId) -> bool;

/// The maps that a finished chunk has.
const MAPS: [(&str, Test); 4] = [
    ("WORLD_SURFACE", |table, block| !table.traits(block).is_air),
    ("OCEAN_FLOOR", blocks_motion),
    ("MOTION_BLOCKING", blocks_motion_or_is_fluid),
    ("MOTION_BLOCKING_NO_LEAVES", |table, block| {
        let is_leaves = table.update_rules(block).family == Some(Family::Leaves);
        blocks_motion_or_is_fluid(table, block) && !is_leaves
    }),
];

fn blocks_motion(table: &BlockTable, block: BlockId) -> bool {
    table.behaviour(block).solid
}

fn blocks_motion_or_is_fluid(table: &BlockTable, block: BlockId) -> bool {
    blocks_motion(table, block) || table.traits(block).fluid.is_some()
}

/// The blocks that the maps are of.
pub(super) struct Heights<'a> {
    pub map: &'a SectionMap,
    pub column: ColumnPos,
    /// The y of the chunk's cells.
    pub range: Range<i32>,
    /// For each x and z, with x running fastest, whether a block has changed there.
    pub is_changed: [bool; CELLS],
}

impl Heights<'_> {
    /// Writes the entries of `Heightmaps`. One that has the wrong size is left out, and the game then
    /// makes it anew.
    pub fn write(&self, old: Tag<'_>, maps: &mut Compound<'_>) {
        for (name, value) in old.entries() {
            match MAPS.iter().find(|(known, _)| known.as_bytes() == name) {
                Some((name, test)) => {
                    if let Some(longs) = value.longs().and_then(|old| self.updated(old, *test)) {
                        maps.long_array(name, &longs);
                    }
                }
                None => maps.copy(name, value),
            }
        }
    }

    fn updated(&self, old: &[[u8; 8]], test: Test) -> Option<Vec<u64>> {
        let least_bits = bits_for(self.range.len() + 1);
        let bits = (least_bits..=u16::BITS).find(|&bits| longs_for(CELLS, bits) == old.len())?;
        let mut heights = unpack(old, bits);
        for cell in (0..CELLS).filter(|&cell| self.is_changed[cell]) {
            heights[cell] = self.height_at(cell, test);
        }
        Some(pack(&heights[..CELLS], bits))
    }

    /// How many cells lie below the top of the highest block that counts.
    fn height_at(&self, cell: usize, test: Test) -> u16 {
        let floor = self.column.section(0).origin().offset([cell as i32 % 16, 0, cell as i32 / 16]);
        let counts = |&y: &i32| test(self.map.table(), self.map.block(floor.offset([0, y, 0])));
        self.range.clone().rev().find(counts).map_or(0, |y| (y + 1 - self.range.start) as u16)
    }
}
