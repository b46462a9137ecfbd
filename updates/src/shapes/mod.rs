//! The properties that follow from a block's neighbours.
//!
//! A placed block has all of them worked out. A reshaped one redoes only the part that the written
//! neighbour can have changed.

pub mod chests;
pub mod coatings;
mod joints;
mod stairs;

use voxrt_core::internal::{BlockTableExt, Family, PropertiesExt};
use voxrt_core::{BlockId, BlockPos, BlockTable, Face, SectionMap};

use crate::cells::Cells;
use crate::direction::{BESIDE, CommonProperties, Turning};

/// The values of `distance`. Leaves with the last are too far from any log.
const DISTANCES: [&str; 7] = ["1", "2", "3", "4", "5", "6", "7"];

/// A kind of block that has properties which [`shaped`] works out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeFamily {
    /// Fences.
    Fence,
    /// Fence gates.
    Gate,
    /// Walls.
    Wall,
    /// Panes and bars.
    Pane,
    /// Stairs.
    Stairs,
    /// Ground that is white under snow.
    Snowy,
    /// Leaves.
    Leaves,
}

impl ShapeFamily {
    /// The family of a state, if it is in one.
    pub fn of(table: &BlockTable, block: BlockId) -> Option<Self> {
        match table.update_rules(block).family? {
            Family::Fence => Some(Self::Fence),
            Family::Gate => Some(Self::Gate),
            Family::Wall => Some(Self::Wall),
            Family::Pane => Some(Self::Pane),
            Family::Stairs => Some(Self::Stairs),
            Family::Snowy => Some(Self::Snowy),
            Family::Leaves => Some(Self::Leaves),
            _ => None,
        }
    }
}

/// The state that a block would have in a cell, with every property of its [`ShapeFamily`] worked out
/// from the neighbours. It is `None` if one that matters is unknown.
pub fn shaped(map: &SectionMap, cell: BlockPos, block: BlockId) -> Option<BlockId> {
    let cells = Cells::new(map, &());
    cells.known(fully_shaped(&cells, cell.checked().ok()?, block)).ok()
}

pub fn fully_shaped(cells: &Cells, cell: BlockPos, block: BlockId) -> BlockId {
    let with_joint = |block, side| joints::with_joint(cells, cell, block, side);
    match cells.rules(block).family {
        Some(Family::Fence | Family::Pane) => BESIDE.into_iter().fold(block, with_joint),
        Some(Family::Wall) => {
            joints::with_heights(cells, cell, BESIDE.into_iter().fold(block, with_joint))
        }
        Some(Family::Gate) => joints::with_in_wall(cells, cell, block),
        Some(Family::Stairs) => stairs::with_shape(cells, cell, block),
        Some(Family::Snowy) => with_snowy(cells, cell, block),
        Some(Family::Leaves) => with_distance(cells, cell, block),
        _ => block,
    }
}

/// A block's state once its neighbour on one side has been written, or `None` if nothing is left of it.
pub fn reshaped(cells: &Cells, cell: BlockPos, block: BlockId, side: Face) -> Option<BlockId> {
    let Some(family) = cells.rules(block).family else { return Some(block) };
    Some(match family {
        Family::Fence | Family::Pane if side.is_level() => {
            joints::with_joint(cells, cell, block, side)
        }
        Family::Wall if side.is_level() => {
            joints::with_heights(cells, cell, joints::with_joint(cells, cell, block, side))
        }
        Family::Wall if side == Face::Up => joints::with_heights(cells, cell, block),
        Family::Gate if joints::is_end_of_gate(cells.table, block, side) => {
            joints::with_in_wall(cells, cell, block)
        }
        Family::Stairs if side.is_level() => stairs::with_shape(cells, cell, block),
        Family::Snowy if side == Face::Up => with_snowy(cells, cell, block),
        Family::Chest if side.is_level() => chests::reshaped(cells, cell, block, side),
        Family::Coating | Family::Vine => coatings::reshaped(cells, cell, block, side)?,
        _ => block,
    })
}

fn with_snowy(cells: &Cells, cell: BlockPos, block: BlockId) -> BlockId {
    let above = cells.block(cell.neighbour(Face::Up));
    cells.table.with_flag(block, "snowy", cells.rules(above).snow_cover)
}

/// Leaves with a `distance` of one more than the least around them, where a log has 0.
pub fn with_distance(cells: &Cells, cell: BlockPos, block: BlockId) -> BlockId {
    let distance_of = |side: Face| {
        let next = cells.block(cell.neighbour(side));
        let rules = cells.rules(next);
        match rules.family {
            _ if rules.feeds_leaves => Some(0),
            Some(Family::Leaves) => cells.table.property(next, "distance")?.parse().ok(),
            _ => None,
        }
    };
    let furthest = DISTANCES.len() - 1;
    let least = Face::ALL.into_iter().filter_map(distance_of).fold(furthest, usize::min);
    cells.table.with_value(block, "distance", DISTANCES[least])
}
