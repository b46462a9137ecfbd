//! Two chests that make one large one.

use voxrt_core::internal::PropertiesExt;
use voxrt_core::{BlockId, BlockPos, BlockTable, Face};

use crate::cells::Cells;
use crate::direction::{CommonProperties, Turning};

/// The side on which a chest's partner is, unless it is single.
fn partner_side(table: &BlockTable, chest: BlockId) -> Option<Face> {
    match table.property(chest, "type")? {
        "left" => Some(table.facing(chest)?.clockwise()),
        "right" => Some(table.facing(chest)?.anticlockwise()),
        _ => None,
    }
}

/// A chest whose partner is on a side at right angles to where it faces.
pub fn paired(table: &BlockTable, chest: BlockId, side: Face) -> BlockId {
    let is_left = table.facing(chest).map(Face::clockwise) == Some(side);
    table.with_value(chest, "type", if is_left { "left" } else { "right" })
}

/// Where a single chest of the same block faces, if there is one on this side.
pub fn single_at(cells: &Cells, cell: BlockPos, chest: BlockId, side: Face) -> Option<Face> {
    let table = cells.table;
    let next = cells.block(cell.neighbour(side));
    let is_single = table.is_same_block(next, chest) && partner_side(table, next).is_none();
    table.facing(next).filter(|_| is_single)
}

pub fn reshaped(cells: &Cells, cell: BlockPos, chest: BlockId, side: Face) -> BlockId {
    let table = cells.table;
    let next = cells.block(cell.neighbour(side));
    let is_alike = table.is_same_block(next, chest);
    let is_wanted_as_partner = is_alike
        && table.facing(next) == table.facing(chest)
        && partner_side(table, next) == Some(side.opposite());
    match partner_side(table, chest) {
        None if is_wanted_as_partner => paired(table, chest, side),
        Some(partner) if partner == side && !is_alike => table.with_value(chest, "type", "single"),
        _ => chest,
    }
}
