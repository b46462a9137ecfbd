//! Placing against a host's ground, which may cross a cell at any height and any slant.
//!
//! The rules see that ground only as a wall between two cells. On a slope, the wall of the column
//! that is clicked may be a cell higher or lower than the point of the click:
//!
//! ```text
//! +-------+       The click at x is in the upper cell. But the ground passes under the middle of
//! |      x|       the lower one, so a block rests on it there.
//! +-----/-+
//! |    /  |
//! +---/---+
//! ```

use voxrt_core::{BlockPos, SectionMap};

use super::{Click, is_replaceable};
use crate::Obstacles;
use crate::cells::Cells;

/// A click is on ground that is no farther than this from its point.
const NEARNESS: f64 = 1.0 / 4096.0;
/// Where a cell may rest on the ground, in steps out of the clicked side, the likeliest first.
const STEPS_OUT: [i32; 4] = [1, 0, 2, -1];

/// The cell that a click on the host's ground places in. It is `None` if no such ground is at the
/// click's point, or that point is not in the click's cell.
pub fn cell_on_ground(
    map: &SectionMap,
    obstacles: &dyn Obstacles,
    click: &Click,
) -> Option<BlockPos> {
    resting_cell(&Cells::new(map, obstacles), click)
}

/// The same, for a rule that has its reader.
pub(super) fn resting_cell(cells: &Cells, click: &Click) -> Option<BlockPos> {
    if !is_on_ground(cells.obstacles, click) {
        return None;
    }
    let outward = click.face.normal();
    for steps in STEPS_OUT {
        let cell = click.cell.offset(outward.map(|step| step * steps));
        if cells.has_ground(cell, click.face.opposite()) {
            // The ground shows over a block that is sunk in it, and the next goes on top of that.
            let is_sunk = steps < 0 && !is_replaceable(cells.table, cells.block(cell));
            return Some(if is_sunk { click.cell } else { cell });
        }
    }
    // Ground that misses the middle of the column, as the edge of a ledge may, holds nothing.
    Some(BlockPos::containing(out_from(click, 0.5)))
}

fn is_on_ground(obstacles: &dyn Obstacles, click: &Click) -> bool {
    let corner = click.cell.to_array().map(f64::from);
    let is_in_cell =
        |axis: usize| (-NEARNESS..=1.0 + NEARNESS).contains(&(click.point[axis] - corner[axis]));
    obstacles.has_ground()
        && (0..3).all(is_in_cell)
        && obstacles.has_ground_between(out_from(click, NEARNESS), out_from(click, -NEARNESS))
}

/// The point at a distance from that of a click, straight out of the clicked side.
fn out_from(click: &Click, distance: f64) -> [f64; 3] {
    let outward = click.face.normal();
    std::array::from_fn(|axis| click.point[axis] + f64::from(outward[axis]) * distance)
}
