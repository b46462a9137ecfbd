//! The cells that a ray passes through, in order (Amanatides and Woo, 1987).
//!
//! From each cell, the ray goes on through whichever side it reaches first. The distance to a side is
//! always worked out from the origin. So no error builds up on a long ray, and a leap over many cells
//! ends exactly where single steps would.

use std::hint::select_unpredictable;

use glam::DVec3;
use voxrt_core::{BlockBox, BlockPos};

use crate::aabb::{X, Y, Z, cell_at, floor};

/// A point on a ray that is farther than this from the sides of a cell is in that cell, whatever the
/// rounding. That comes to less than 10⁻⁷ even at the edge of space.
const ROUNDING_MARGIN: f64 = 1e-5;

/// A ray's place among the cells.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub axes: [Progress; 3],
    /// The axis along which it came into its cell, unless it began there.
    entered_along: Option<usize>,
}

/// How far a ray has come along one axis.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    origin: f64,
    pub rate: f64,
    /// What a step adds to the coordinate: 1 or −1.
    pub step: i32,
    /// The coordinate of its cell.
    coordinate: i32,
    /// The distance at which it leaves that coordinate.
    pub exit: f64,
}

impl Progress {
    #[inline]
    fn new(origin: f64, rate: f64, coordinate: i32) -> Self {
        let step = if rate > 0.0 { 1 } else { -1 };
        let mut progress = Self { origin, rate, step, coordinate, exit: 0.0 };
        progress.move_to(coordinate);
        progress
    }

    /// How far the ray goes before it leaves the cells that have this coordinate.
    #[inline]
    fn exit_from(&self, coordinate: i32) -> f64 {
        if self.rate == 0.0 {
            return f64::INFINITY;
        }
        let side = coordinate + i32::from(self.step > 0);
        (f64::from(side) - self.origin) / self.rate
    }

    #[inline]
    fn move_to(&mut self, coordinate: i32) {
        self.coordinate = coordinate;
        self.exit = self.exit_from(coordinate);
    }

    #[inline]
    fn advance(&mut self) {
        self.move_to(self.coordinate + self.step);
    }

    /// Takes every step that comes before a distance, and none that comes at it.
    #[inline]
    fn leap_to(&mut self, distance: f64) {
        // This may fall one step short, and is never too far.
        let estimate = self.origin + self.rate * distance - ROUNDING_MARGIN * f64::from(self.step);
        let steps = (floor(estimate) - self.coordinate) * self.step;
        self.move_to(self.coordinate + steps.max(0) * self.step);
        while self.exit < distance {
            self.advance();
        }
    }
}

impl Path {
    #[inline]
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        let cell = cell_at(origin);
        let axes = [
            Progress::new(origin.x, direction.x, cell.x),
            Progress::new(origin.y, direction.y, cell.y),
            Progress::new(origin.z, direction.z, cell.z),
        ];
        Self { axes, entered_along: None }
    }

    #[inline]
    pub fn cell(&self) -> BlockPos {
        let [x, y, z] = &self.axes;
        BlockPos::new(x.coordinate, y.coordinate, z.coordinate)
    }

    /// The cells that have just come within one cell of the ray: 3×3 of them, or at its start all 27.
    #[inline]
    pub fn new_neighbours(&self) -> BlockBox {
        let mut min = self.cell().offset([-1; 3]).to_array();
        let mut max = self.cell().offset([1; 3]).to_array();
        if let Some(axis) = self.entered_along {
            let ahead = self.axes[axis].coordinate + self.axes[axis].step;
            min[axis] = ahead;
            max[axis] = ahead;
        }
        BlockBox::new(min, max)
    }

    #[inline]
    fn exit_axis(&self) -> usize {
        let [x, y, z] = &self.axes;
        axis_of_least([x.exit, y.exit, z.exit])
    }

    /// Goes on to the next cell, unless that begins beyond `limit`.
    #[inline]
    pub fn step(&mut self, limit: f64) -> bool {
        let axis = self.exit_axis();
        if self.axes[axis].exit > limit {
            return false;
        }
        self.axes[axis].advance();
        self.entered_along = Some(axis);
        true
    }

    /// Takes every step that comes before a distance. Only [`Self::step`] may follow.
    #[inline]
    pub fn leap_to(&mut self, distance: f64) {
        for axis in &mut self.axes {
            axis.leap_to(distance);
        }
    }

    /// Goes to a cell that lies ahead on the ray. Only [`Self::step`] may follow.
    #[inline]
    pub fn leap_into(&mut self, cell: BlockPos) {
        for (axis, coordinate) in self.axes.iter_mut().zip(cell.to_array()) {
            axis.move_to(coordinate);
        }
    }
}

/// Ties go to y, and then to x.
#[inline]
pub(super) fn axis_of_least([x, y, z]: [f64; 3]) -> usize {
    let least_across = select_unpredictable(z < x, Z, X);
    select_unpredictable((y <= x) & (y <= z), Y, least_across)
}
