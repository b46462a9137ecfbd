//! Boxes that lie along the axes, and the cells that they cover.

use glam::DVec3;
use voxrt_core::{BlockBox, BlockPos, Offset, ShapeBox};

/// The slack of every contact, which keeps rounding from opening a gap or closing one.
pub(crate) const CONTACT: f64 = 1e-7;
/// The game's usual "too small to matter", which is a `float`.
pub(crate) const EPSILON: f64 = 1e-5_f32 as f64;

pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const Z: usize = 2;

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    /// Overlaps nothing, and holds nothing.
    pub const EMPTY: Aabb = Aabb { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// Holds everything.
    pub const EVERYWHERE: Aabb = Aabb { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };

    /// A body stands on what is no farther than this under its feet.
    pub const SOLE_DEPTH: f64 = 1e-3;

    #[inline(always)]
    pub fn between(min: [f64; 3], max: [f64; 3]) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub fn around(points: &[DVec3]) -> Self {
        points.iter().fold(Self::EMPTY, |all, &point| all.union(&Self::of_point(point)))
    }

    /// The least corner and the greatest.
    pub fn corners(&self) -> ([f64; 3], [f64; 3]) {
        (self.min.into(), self.max.into())
    }

    /// All eight corners. Bits 0, 1 and 2 of the index choose the greater x, y and z.
    pub fn vertices(&self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            let is_greater = [1, 2, 4].map(|bit| index & bit != 0);
            DVec3::select(is_greater.into(), self.max, self.min)
        })
    }

    pub fn middle(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// A thin box around the bottom of a body's, which a wall beside it does not overlap.
    pub fn soles(&self) -> Self {
        let Self { min, max } = self.shrunk(1e-5);
        Self { min: min.with_y(self.min.y - Self::SOLE_DEPTH), max: max.with_y(min.y) }
    }

    /// A box of a block's shape, in the cell whose least corner is `origin`.
    #[inline(always)]
    pub fn placed(shape: &ShapeBox, origin: DVec3) -> Self {
        Self { min: DVec3::from(shape.min) + origin, max: DVec3::from(shape.max) + origin }
    }

    /// A box of a block's shape in a cell, moved by the block's offset if it has one.
    #[inline(always)]
    pub fn in_cell(shape: &ShapeBox, cell: BlockPos, offset: Option<Offset>) -> Self {
        match offset {
            None => Self::placed(shape, corner(cell)),
            Some(offset) => Self::offset_in_cell(shape, cell, offset),
        }
    }

    /// The offset is added before the cell's corner, as in the game.
    #[cold]
    #[inline(never)]
    fn offset_in_cell(shape: &ShapeBox, cell: BlockPos, offset: Offset) -> Self {
        Self::placed(shape, offset.at(cell).into()).shifted(corner(cell))
    }

    #[inline(always)]
    pub fn of_cells(cells: BlockBox) -> Self {
        Self { min: corner(cells.min()), max: corner(cells.max()) + 1.0 }
    }

    #[inline(always)]
    pub fn of_cell(cell: BlockPos) -> Self {
        Self { min: corner(cell), max: corner(cell) + 1.0 }
    }

    #[inline(always)]
    pub fn of_point(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    /// Boxes that only touch do not overlap.
    #[inline(always)]
    pub fn overlaps(&self, other: &Aabb) -> bool {
        let on = |axis: usize| self.min[axis] < other.max[axis] && self.max[axis] > other.min[axis];
        on(Y) && on(X) && on(Z)
    }

    #[inline(always)]
    pub fn touches(&self, other: &Aabb) -> bool {
        let on =
            |axis: usize| self.min[axis] <= other.max[axis] && self.max[axis] >= other.min[axis];
        on(Y) && on(X) && on(Z)
    }

    /// The answer is nearly always yes, so `&` spares the branches of `&&`.
    #[inline(always)]
    pub fn contains(&self, other: &Aabb) -> bool {
        let on =
            |axis: usize| (self.min[axis] <= other.min[axis]) & (self.max[axis] >= other.max[axis]);
        on(X) & on(Y) & on(Z)
    }

    #[inline(always)]
    pub fn union(&self, other: &Aabb) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn intersection(&self, other: &Aabb) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub fn shifted(&self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline(always)]
    pub fn shrunk(&self, by: f64) -> Self {
        Self { min: self.min + by, max: self.max - by }
    }

    #[inline(always)]
    pub fn grown(&self, by: f64) -> Self {
        self.shrunk(-by)
    }

    /// All that the box covers on a move of `by`, whatever the order of the axes.
    #[inline(always)]
    pub fn stretched(&self, by: DVec3) -> Self {
        Self { min: self.min + by.min(DVec3::ZERO), max: self.max + by.max(DVec3::ZERO) }
    }

    /// The cells that the box overlaps.
    #[inline(always)]
    pub fn cells(&self) -> BlockBox {
        let [min, max] = self.corner_cells();
        BlockBox::new(min, max)
    }

    /// The least and the greatest of those cells, for a box that has a volume.
    #[inline(always)]
    pub fn corner_cells(&self) -> [BlockPos; 2] {
        // The last cell is ceil(max) − 1, and ceil(max) is −floor(−max).
        let negated = cell_at(-self.max);
        [cell_at(self.min), BlockPos::new(-1 - negated.x, -1 - negated.y, -1 - negated.z)]
    }

    /// The same, and the cells that begin where the box ends.
    #[inline(always)]
    pub fn cells_including_max(&self) -> BlockBox {
        BlockBox::new(cell_at(self.min), cell_at(self.max))
    }
}

/// Adding 1.5 × 2⁵² rounds to a whole number, and leaves it in the lowest bits.
const SHIFT: f64 = 6_755_399_441_055_744.0;

/// The nearest whole number, and how far above it the value lies. Baseline x86-64 has no instruction
/// for it, and this beats the library call.
#[inline(always)]
pub(crate) fn round(value: f64) -> (i32, f64) {
    let shifted = value + SHIFT;
    (shifted.to_bits() as i32, value - (shifted - SHIFT))
}

/// Rounds down, in the same way.
#[inline(always)]
pub(crate) fn floor(value: f64) -> i32 {
    let shifted = value + SHIFT;
    let was_rounded_up = shifted - SHIFT > value;
    (shifted.to_bits() as i32).wrapping_sub(was_rounded_up.into())
}

#[inline(always)]
pub(crate) fn cell_at(point: DVec3) -> BlockPos {
    BlockPos::new(floor(point.x), floor(point.y), floor(point.z))
}

/// A cell's least corner.
#[inline(always)]
pub(crate) fn corner(cell: BlockPos) -> DVec3 {
    DVec3::new(cell.x.into(), cell.y.into(), cell.z.into())
}

/// A move along one axis.
#[inline(always)]
pub(crate) fn along(axis: usize, length: f64) -> DVec3 {
    let mut vector = DVec3::ZERO;
    vector[axis] = length;
    vector
}

/// The square of a vector's length as seen from above.
#[inline(always)]
pub(crate) fn horizontal_squared(vector: DVec3) -> f64 {
    vector.x * vector.x + vector.z * vector.z
}

/// The order in which a move takes the axes: up or down, then the longer of the other two.
#[inline(always)]
pub(crate) fn axis_order(motion: DVec3) -> [usize; 3] {
    if motion.x.abs() < motion.z.abs() { [Y, Z, X] } else { [Y, X, Z] }
}

/// Every cell of a box, with z changing fastest and x slowest.
pub(crate) fn cells_in_xyz_order(cells: BlockBox) -> impl Iterator<Item = BlockPos> {
    let min = cells.min();
    let max = cells.max();
    (min.x..max.x + 1).flat_map(move |x| {
        (min.y..max.y + 1).flat_map(move |y| (min.z..max.z + 1).map(move |z| [x, y, z].into()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_floor_equals_the_librarys() {
        for value in [0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -1.0, -1e-300, 0.999_999_999, -33_554_432.25]
        {
            assert_eq!(f64::from(floor(value)), value.floor());
        }
    }
}
