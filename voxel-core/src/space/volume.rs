//! Boxes, balls and cylinders of cells.

use super::{Axis, BlockBox, BlockPos, COORDINATE_LIMIT};

/// A solid figure of cells. A round one has the cells whose middles are within its radius.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Volume {
    /// All cells of a box.
    Box(BlockBox),
    /// A ball.
    Ball {
        /// The cell at its middle.
        centre: BlockPos,
        /// In blocks. With 0 it is that cell alone.
        radius: f64,
    },
    /// A cylinder.
    Cylinder {
        /// The cell at the middle of its first layer.
        base: BlockPos,
        /// In blocks.
        radius: f64,
        /// Its layers, which follow each other toward greater coordinates.
        length: u32,
        /// The axis that it runs along.
        axis: Axis,
    },
}

impl Volume {
    /// A ball around a cell.
    pub fn ball(centre: impl Into<BlockPos>, radius: f64) -> Self {
        Self::Ball { centre: centre.into(), radius }
    }

    /// A cylinder that stands on a cell.
    pub fn cylinder(base: impl Into<BlockPos>, radius: f64, height: u32) -> Self {
        Self::Cylinder { base: base.into(), radius, length: height, axis: Axis::Y }
    }

    /// The smallest box that holds it. It is `None` if it has no cell, as with a negative radius.
    pub fn bounds(&self) -> Option<BlockBox> {
        // Whatever reaches this far is out of range, wherever it starts.
        const FAR: i32 = 2 * COORDINATE_LIMIT;
        let around = |middle: BlockPos, radius: f64| {
            let reach = (radius as i32).min(FAR);
            let corner = |step: i32| middle.to_array().map(|at| at.saturating_add(step));
            (radius >= 0.0).then(|| [corner(-reach), corner(reach)])
        };
        let [min, max] = match *self {
            Self::Box(area) => return Some(area),
            Self::Ball { centre, radius } => around(centre, radius)?,
            Self::Cylinder { base, radius, length, axis } => {
                let [mut min, mut max] = around(base, radius)?;
                let first = base.to_array()[axis as usize];
                min[axis as usize] = first;
                max[axis as usize] = first.saturating_add_unsigned(length.checked_sub(1)?);
                [min, max]
            }
        };
        Some(BlockBox::new(min, max))
    }

    /// Whether a cell is in it.
    pub fn contains(&self, cell: BlockPos) -> bool {
        self.bounds().is_some_and(|bounds| bounds.contains(cell)) && self.is_within_radius(cell)
    }

    /// The same, for a cell that is known to be within its bounds.
    #[inline]
    pub(crate) fn is_within_radius(&self, cell: BlockPos) -> bool {
        let (middle, radius, long_axis) = match *self {
            Self::Box(_) => return true,
            Self::Ball { centre, radius } => (centre, radius, None),
            Self::Cylinder { base, radius, axis, .. } => (base, radius, Some(axis as usize)),
        };
        let offset =
            |axis: usize| f64::from(cell.to_array()[axis]) - f64::from(middle.to_array()[axis]);
        let across = (0..3).filter(|&axis| Some(axis) != long_axis).map(offset);
        across.map(|offset| offset * offset).sum::<f64>() <= radius * radius
    }

    /// Whether it has any cell of a box that lies within its bounds.
    pub(crate) fn meets(&self, area: BlockBox) -> bool {
        let middle = match *self {
            Self::Box(_) => return true,
            Self::Ball { centre: middle, .. } | Self::Cylinder { base: middle, .. } => {
                middle.to_array()
            }
        };
        let [min, max] = [area.min(), area.max()].map(BlockPos::to_array);
        self.is_within_radius(
            std::array::from_fn(|axis| middle[axis].clamp(min[axis], max[axis])).into(),
        )
    }

    /// Whether it has every cell of such a box. It is convex, so the corners decide.
    pub(crate) fn covers(&self, area: BlockBox) -> bool {
        let ends = [area.min(), area.max()];
        let corner =
            |bits: usize| BlockPos::new(ends[bits & 1].x, ends[bits >> 1 & 1].y, ends[bits >> 2].z);
        (0..8).map(corner).all(|cell| self.is_within_radius(cell))
    }
}

impl From<BlockBox> for Volume {
    fn from(area: BlockBox) -> Self {
        Self::Box(area)
    }
}
