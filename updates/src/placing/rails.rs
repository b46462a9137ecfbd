//! Laying rails. Each has two *ends*, which its `shape` names. A new rail turns its ends to the rails
//! around it that have one to spare, and those then turn to meet it.

use voxrt_core::Face::{self, East, North, South, West};
use voxrt_core::internal::{FaceExt, Family, PropertiesExt};
use voxrt_core::{Axis, BlockId, BlockPos};

use crate::cells::Cells;
use crate::direction::BESIDE;

/// Where a rail could curve in more than one way, it takes the first of these.
const CURVES: [[Face; 2]; 4] = [[South, East], [South, West], [North, East], [North, West]];

/// A rail that may not have been written yet.
#[derive(Clone, Copy)]
struct Rail {
    cell: BlockPos,
    block: BlockId,
}

/// A rail that is placed by a player who looks `ahead`.
pub fn laid(cells: &Cells, cell: BlockPos, block: BlockId, ahead: Face) -> BlockId {
    let can_join = |side: Face| {
        rail_beside(cells, cell, side).is_some_and(|next| next.has_room(cells, side.opposite()))
    };
    let sides: Vec<Face> = BESIDE.into_iter().filter(|&side| can_join(side)).collect();
    let is_higher = |side: Face| is_rail(cells, cell.neighbour(side).neighbour(Face::Up));
    Rail { cell, block }.running_to(cells, &sides, ahead.axis(), &is_higher)
}

/// The rails that change to meet a new one.
pub fn turned_to_meet(cells: &Cells, cell: BlockPos, block: BlockId) -> Vec<(BlockPos, BlockId)> {
    let mut writes = Vec::new();
    for side in (Rail { cell, block }).ends(cells) {
        let back = side.opposite();
        let Some(next) = rail_beside(cells, cell, side).filter(|next| next.has_room(cells, back))
        else {
            continue;
        };
        let mut ends = next.joined_ends(cells);
        ends.push(back);
        let is_higher = |side: Face| {
            let higher = next.cell.neighbour(side).neighbour(Face::Up);
            higher == cell || is_rail(cells, higher)
        };
        writes.push((next.cell, next.running_to(cells, &ends, back.axis(), &is_higher)));
    }
    writes
}

fn is_rail(cells: &Cells, cell: BlockPos) -> bool {
    cells.rules(cells.block(cell)).family == Some(Family::Rail)
}

/// The rail on one side of a cell, which may be a step up or down.
fn rail_beside(cells: &Cells, cell: BlockPos, side: Face) -> Option<Rail> {
    let candidates = [0, 1, -1].map(|rise| cell.neighbour(side).offset([0, rise, 0]));
    let cell = candidates.into_iter().find(|&cell| is_rail(cells, cell))?;
    Some(Rail { cell, block: cells.block(cell) })
}

impl Rail {
    fn ends(self, cells: &Cells) -> Vec<Face> {
        let shape = cells.table.property(self.block, "shape").unwrap_or_default();
        let is_end = |side: &Face| {
            shape.contains(side.name())
                || (shape.starts_with("ascending") && shape.contains(side.opposite().name()))
        };
        BESIDE.into_iter().filter(is_end).collect()
    }

    /// Those of its ends that meet the end of another rail.
    fn joined_ends(self, cells: &Cells) -> Vec<Face> {
        let mut ends = self.ends(cells);
        ends.retain(|&side| {
            let next = rail_beside(cells, self.cell, side);
            next.is_some_and(|next| next.ends(cells).contains(&side.opposite()))
        });
        ends
    }

    /// Whether it has an end on a side already, or one to spare.
    fn has_room(self, cells: &Cells, side: Face) -> bool {
        self.ends(cells).contains(&side) || self.joined_ends(cells).len() < 2
    }

    /// The state that best joins some sides. With no reason to prefer an axis, it takes `usual`.
    fn running_to(
        self,
        cells: &Cells,
        sides: &[Face],
        usual: Axis,
        is_higher: &dyn Fn(Face) -> bool,
    ) -> BlockId {
        let table = cells.table;
        let with_shape = |first: &str, second: Face| {
            let shape = format!("{first}_{}", second.name());
            let exists = table.values(self.block, "shape").contains(&shape);
            exists.then(|| table.with_value(self.block, "shape", &shape))
        };
        let curve = CURVES.into_iter().find(|ends| ends.iter().all(|end| sides.contains(end)));
        if let Some(curved) = curve.and_then(|[first, second]| with_shape(first.name(), second)) {
            return curved;
        }
        let axis = match sides {
            [first, ..] if curve.is_none() => first.axis(),
            _ => usual,
        };
        // Of two higher rails, it climbs to the second of these.
        let [first, second] = if axis == Axis::Z { [North, South] } else { [East, West] };
        let slope = [second, first].into_iter().find(|&side| is_higher(side));
        let sloped = slope.and_then(|side| with_shape("ascending", side));
        sloped.or_else(|| with_shape(first.name(), second)).unwrap_or(self.block)
    }
}
