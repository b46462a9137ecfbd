//! The corners of stairs.

use voxrt_core::internal::{Family, PropertiesExt};
use voxrt_core::{BlockId, BlockPos, Face};

use crate::cells::Cells;
use crate::direction::{CommonProperties, Turning};

pub fn with_shape(cells: &Cells, cell: BlockPos, stairs: BlockId) -> BlockId {
    let table = cells.table;
    let Some(facing) = table.facing(stairs) else { return stairs };
    // Only stairs in the same half of their cell count.
    let facing_at = |side: Face| {
        let next = cells.block(cell.neighbour(side));
        let counts = cells.rules(next).family == Some(Family::Stairs)
            && table.property(next, "half") == table.property(stairs, "half");
        table.facing(next).filter(|_| counts)
    };
    let crosswise_at = |side: Face| facing_at(side).filter(|other| other.axis() != facing.axis());
    // A straight run of stairs goes before a corner.
    let runs_on = |side: Face| facing_at(side) == Some(facing);
    let shape = if let Some(other) = crosswise_at(facing)
        && !runs_on(other.opposite())
    {
        if other == facing.clockwise() { "outer_right" } else { "outer_left" }
    } else if let Some(other) = crosswise_at(facing.opposite())
        && !runs_on(other)
    {
        if other == facing.clockwise() { "inner_right" } else { "inner_left" }
    } else {
        "straight"
    };
    table.with_value(stairs, "shape", shape)
}
