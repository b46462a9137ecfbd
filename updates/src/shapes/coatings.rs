//! Vines and lichen, which have a flag for each side of their cell that they cover.

use voxrt_core::internal::{FaceExt, FaceMask, Family};
use voxrt_core::{BlockId, BlockPos, Face};

use crate::cells::Cells;
use crate::direction::{CommonProperties, Turning};

/// Whether a block could cover one side of a cell.
pub fn can_cover(cells: &Cells, cell: BlockPos, block: BlockId, side: Face) -> bool {
    let table = cells.table;
    let behind = cells.state(cell.neighbour(side));
    let hangs_from_above = || {
        let above = cells.block(cell.neighbour(Face::Up));
        table.is_same_block(above, block) && table.flag(above, side.name())
    };
    // Leaves hold a vine, although they hold no torch.
    behind.face(table, side.opposite()) == FaceMask::FULL
        || behind.has_full_face(table, side.opposite())
        || cells.has_ground(cell, side)
        || (cells.rules(block).family == Some(Family::Vine)
            && side.is_level()
            && hangs_from_above())
}

/// A block without the sides that a write has left with no hold, or `None` if that was its last.
pub fn reshaped(cells: &Cells, cell: BlockPos, block: BlockId, written: Face) -> Option<BlockId> {
    let table = cells.table;
    let mut rest = block;
    for side in Face::ALL {
        let is_concerned = side == written || written == Face::Up;
        if is_concerned && table.flag(block, side.name()) && !can_cover(cells, cell, block, side) {
            rest = table.with_flag(rest, side.name(), false);
        }
    }
    let covers_any = Face::ALL.into_iter().any(|side| table.flag(rest, side.name()));
    (covers_any || rest == block).then_some(rest)
}
