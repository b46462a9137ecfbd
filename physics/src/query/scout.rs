//! Finds how far a ray goes through empty cells, far quicker than its [`Path`] could.
//!
//! A *scout* takes the same steps as the path, but keeps its distances as whole numbers, which it adds
//! up with no division and no branch. It crosses a section of air in one step. Its distances are not
//! exact, so it stops wherever two sides come too close together to tell which is first. The path then
//! leaps to where the scout stopped, and decides.

use std::hint::select_unpredictable;

use voxrt_core::internal::SectionMapExt;
use voxrt_core::{BlockBox, BlockId, BlockPos, LocalPos, SectionMap, SectionPos};

use super::path::Path;
use crate::MAX_REACH;
use crate::aabb::{X, Y, Z};

/// A distance along a ray, in fixed point.
type Fixed = i64;

const ONE_BLOCK: f64 = (1_u64 << 36) as f64;
/// 2⁻¹⁶ of a block, which is many times the error that builds up over the longest ray.
const TOLERANCE: Fixed = 1 << 20;
/// Greater distances are cut to this, so that no sum overflows.
const OUT_OF_REACH: f64 = 4.0 * MAX_REACH;
/// The lowest bits of a distance to a side hold that side's axis, so that no two are equal.
const AXIS_BITS: Fixed = 0b11;
const SECTION_SIDE: i32 = 16;
/// What a step along each axis adds to the index of a cell in its section.
const INDEX_STRIDES: [i32; 3] = [1, SECTION_SIDE * SECTION_SIDE, SECTION_SIDE];

#[inline]
fn to_fixed(distance: f64) -> Fixed {
    let distance = if distance < OUT_OF_REACH { distance } else { OUT_OF_REACH };
    (distance * ONE_BLOCK) as Fixed & !AXIS_BITS
}

/// A distance that is surely less than this one.
#[inline]
fn short_of(distance: Fixed) -> f64 {
    (distance - TOLERANCE) as f64 / ONE_BLOCK
}

/// A ray's place in a grid, of cells or of sections.
#[derive(Clone, Copy)]
pub(super) struct Scout {
    at: [i32; 3],
    steps: [i32; 3],
    /// The distance to the next side across each axis, and from each such side to the one after it.
    exits: [Fixed; 3],
    intervals: [Fixed; 3],
}

/// Where a scout has stopped.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    distance: Fixed,
    pub cause: StopCause,
}

#[derive(Clone, Copy)]
pub(super) enum StopCause {
    /// It has entered a cell that is not empty.
    Block(BlockPos, BlockId),
    /// The path must go on from just short of here.
    Unsure,
    OutOfReach,
}

impl Stop {
    /// A distance up to which all is empty.
    #[inline]
    pub fn clear_distance(&self) -> f64 {
        short_of(self.distance)
    }
}

impl Scout {
    /// A scout in the cell of a path.
    #[inline]
    pub fn new(path: &Path) -> Self {
        let mut scout =
            Self { at: path.cell().to_array(), steps: [0; 3], exits: [0; 3], intervals: [0; 3] };
        for (axis, progress) in path.axes.iter().enumerate() {
            scout.steps[axis] = progress.step;
            scout.exits[axis] = to_fixed(progress.exit) | axis as Fixed;
            scout.intervals[axis] = to_fixed(1.0 / progress.rate.abs());
        }
        scout
    }

    #[inline]
    fn next_exit(&self) -> Fixed {
        let [x, y, z] = self.exits;
        x.min(y).min(z)
    }

    /// Steps through the side at this distance.
    #[inline]
    fn cross(&mut self, exit: Fixed) {
        let crossed = self.pass_side(exit);
        for axis in 0..3 {
            self.at[axis] += select_unpredictable(axis == crossed, self.steps[axis], 0);
        }
    }

    /// The same, but it leaves the place to the caller, and gives the side's axis.
    #[inline]
    fn pass_side(&mut self, exit: Fixed) -> usize {
        for axis in 0..3 {
            let following = self.exits[axis] + self.intervals[axis];
            let is_crossed = self.exits[axis] == exit;
            self.exits[axis] = select_unpredictable(is_crossed, following, self.exits[axis]);
        }
        (exit & AXIS_BITS).min(Z as Fixed) as usize
    }

    /// The same place, in the grid of sections.
    #[inline]
    fn among_sections(mut self) -> Self {
        for axis in 0..3 {
            let local = self.at[axis].rem_euclid(SECTION_SIDE);
            let is_forward = self.steps[axis] > 0;
            let cells_ahead = select_unpredictable(is_forward, SECTION_SIDE - 1 - local, local);
            self.exits[axis] += Fixed::from(cells_ahead) * self.intervals[axis];
            self.intervals[axis] *= Fixed::from(SECTION_SIDE);
        }
        self.at = BlockPos::from(self.at).section().to_array();
        self
    }

    /// Goes on for as long as each cell `is_empty`, up to a distance.
    #[inline]
    pub fn pass_empty(
        mut self,
        map: &SectionMap,
        is_empty: impl Fn(BlockId) -> bool,
        limit: f64,
    ) -> Stop {
        let limit = to_fixed(limit) + TOLERANCE;
        let mut entry = -2 * TOLERANCE;
        loop {
            let pos = BlockPos::from(self.at).section();
            let section = map.masked(pos);
            let end = self.among_sections().next_exit().min(limit);
            // Within a section, one number holds the place on all three axes.
            let index_steps = [X, Y, Z].map(|axis| self.steps[axis] * INDEX_STRIDES[axis]);
            let mut index = BlockPos::from(self.at).local().index() as i32;
            loop {
                let cell = LocalPos::from_index(index as usize);
                let exit = self.next_exit();
                if exit - entry < TOLERANCE {
                    return Stop { distance: entry, cause: StopCause::Unsure };
                }
                let block = section.get(cell);
                if !is_empty(block) {
                    return Stop {
                        distance: entry,
                        cause: StopCause::Block(pos.block(cell), block),
                    };
                }
                if section.as_mixed().is_none() {
                    return self.among_sections().pass_empty_sections(map, is_empty, limit);
                }
                entry = exit;
                if exit >= end {
                    self.at = pos.block(cell).to_array();
                    break;
                }
                index += index_steps[self.pass_side(exit)];
            }
            if entry > limit {
                return Stop { distance: limit, cause: StopCause::OutOfReach };
            }
            self.cross(entry);
        }
    }

    #[inline]
    fn pass_empty_sections(
        mut self,
        map: &SectionMap,
        is_empty: impl Fn(BlockId) -> bool,
        limit: Fixed,
    ) -> Stop {
        loop {
            let entry = self.next_exit();
            if entry > limit {
                return Stop { distance: limit, cause: StopCause::OutOfReach };
            }
            self.cross(entry);
            let is_sure = self.next_exit() - entry >= TOLERANCE;
            if !is_sure || !map.masked(self.at.into()).as_uniform().is_some_and(&is_empty) {
                return Stop { distance: entry, cause: StopCause::Unsure };
            }
        }
    }

    /// An earlier stop, if on its way to this one the ray comes within a cell of a section that
    /// `matters`. Those around the scout's own cell are not asked about.
    ///
    /// It follows the foremost corner of the 3×3×3 cells around the ray. Where that enters a section,
    /// the cells up to two behind it on the other axes may enter one too.
    #[inline]
    pub fn stop_near(mut self, stop: Stop, matters: impl Fn(SectionPos) -> bool) -> Option<Stop> {
        const CELLS_BEHIND: Fixed = 2;
        let straddling_span =
            self.intervals.map(|interval| (Fixed::from(SECTION_SIDE) - CELLS_BEHIND) * interval);
        self.at = BlockPos::from(self.at).offset(self.steps).to_array();
        let mut front = self.among_sections();
        loop {
            let entry = front.next_exit();
            if entry > stop.distance + TOLERANCE {
                return None;
            }
            let mut back = [0; 3];
            for axis in 0..3 {
                let straddles = front.exits[axis] - entry > straddling_span[axis] - TOLERANCE;
                back[axis] = select_unpredictable(straddles, -front.steps[axis], 0);
            }
            front.cross(entry);
            let pos = SectionPos::from(front.at);
            let is_near = if back == [0; 3] {
                matters(pos)
            } else {
                any_section(pos, pos.offset(back), &matters)
            };
            if is_near {
                let distance = entry.min(stop.distance);
                return Some(Stop { distance, cause: StopCause::Unsure });
            }
        }
    }
}

/// Whether a test holds for any section between two opposite corners.
#[inline(never)]
pub(super) fn any_section(
    from: SectionPos,
    to: SectionPos,
    test: &impl Fn(SectionPos) -> bool,
) -> bool {
    BlockBox::new(from.to_array(), to.to_array()).cells().any(|at| test(at.to_array().into()))
}
