//! Fences, panes, walls and gates: which of their sides join a neighbour.

use voxrt_core::internal::{FaceExt, FaceMask, Family, PropertiesExt};
use voxrt_core::{BlockId, BlockPos, BlockTable, Face};

use crate::cells::Cells;
use crate::direction::{BESIDE, CommonProperties, Turning};
use crate::state::{CENTRE, patch};

/// For each side of a wall, in the order of [`BESIDE`], what the block above must cover to make it tall.
const STRIPS: [FaceMask; 4] =
    [patch([7, 0], [9, 9]), patch([7, 7], [9, 16]), patch([0, 7], [9, 9]), patch([7, 7], [16, 9])];

/// Whether a side of a gate is one of the two at right angles to where it faces.
pub fn is_end_of_gate(table: &BlockTable, gate: BlockId, side: Face) -> bool {
    side.is_level() && table.facing(gate).is_some_and(|facing| facing.axis() != side.axis())
}

fn joins(cells: &Cells, cell: BlockPos, block: BlockId, side: Face) -> bool {
    use Family::{Fence, Gate, Pane, Wall};
    let next = cells.state(cell.neighbour(side));
    let (ours, theirs) = (cells.rules(block), cells.rules(next.id));
    let is_kin = match (ours.family, theirs.family) {
        (Some(Fence), Some(Fence)) => ours.fence_group == theirs.fence_group,
        (Some(Fence | Wall), Some(Gate)) => is_end_of_gate(cells.table, next.id, side),
        (Some(Pane | Wall), Some(Pane | Wall)) => true,
        _ => false,
    };
    is_kin || (!theirs.unjoinable && next.has_full_face(cells.table, side.opposite()))
}

/// A block with one side joined or not. A wall then needs [`with_heights`].
pub fn with_joint(cells: &Cells, cell: BlockPos, block: BlockId, side: Face) -> BlockId {
    let is_joined = joins(cells, cell, block, side);
    if cells.rules(block).family == Some(Family::Wall) {
        cells.table.with_value(block, side.name(), if is_joined { "low" } else { "none" })
    } else {
        cells.table.with_flag(block, side.name(), is_joined)
    }
}

/// A wall whose joined sides and post fit the block above.
pub fn with_heights(cells: &Cells, cell: BlockPos, mut wall: BlockId) -> BlockId {
    let table = cells.table;
    let above = cells.state(cell.neighbour(Face::Up));
    let roof = above.face(table, Face::Down);
    let mut is_joined = [false; 4];
    let mut is_tall = [false; 4];
    for (index, side) in BESIDE.into_iter().enumerate() {
        is_joined[index] = table.property(wall, side.name()) != Some("none");
        if is_joined[index] {
            is_tall[index] = roof.covers(&STRIPS[index]);
            wall = table.with_value(wall, side.name(), if is_tall[index] { "tall" } else { "low" });
        }
    }
    let rules_above = cells.rules(above.id);
    let is_under_post = rules_above.family == Some(Family::Wall) && table.flag(above.id, "up");
    let [north, south, west, east] = is_joined;
    let is_end_or_corner = is_joined == [false; 4] || north != south || west != east;
    let runs_tall = matches!(is_tall, [true, true, _, _] | [_, _, true, true]);
    let bears_something = rules_above.raises_post || roof.covers(&CENTRE);
    table.with_flag(
        wall,
        "up",
        is_under_post || is_end_or_corner || (!runs_tall && bears_something),
    )
}

pub fn with_in_wall(cells: &Cells, cell: BlockPos, gate: BlockId) -> BlockId {
    let is_wall_at_end = |side: Face| {
        is_end_of_gate(cells.table, gate, side)
            && cells.rules(cells.block(cell.neighbour(side))).family == Some(Family::Wall)
    };
    cells.table.with_flag(gate, "in_wall", BESIDE.into_iter().any(is_wall_at_end))
}
