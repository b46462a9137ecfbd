//! Boxes of cells.

use crate::{BlockPos, OutOfRange, SectionPos};

/// A box of cells that includes both of its corners, and so is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockBox {
    min: BlockPos,
    max: BlockPos,
}

impl BlockBox {
    /// The box between any two opposite corners.
    #[inline]
    pub fn new(from: impl Into<BlockPos>, to: impl Into<BlockPos>) -> Self {
        let from = from.into();
        let to = to.into();
        Self { min: least(from, to), max: greatest(from, to) }
    }

    /// The box from its least corner to its greatest.
    #[inline]
    pub(super) const fn from_ordered(min: BlockPos, max: BlockPos) -> Self {
        Self { min, max }
    }

    /// The least corner.
    #[inline]
    pub const fn min(self) -> BlockPos {
        self.min
    }

    /// The greatest corner.
    #[inline]
    pub const fn max(self) -> BlockPos {
        self.max
    }

    /// This box, if it lies within [`COORDINATE_LIMIT`](crate::COORDINATE_LIMIT).
    pub fn checked(self) -> Result<Self, OutOfRange> {
        self.min.checked()?;
        self.max.checked()?;
        Ok(self)
    }

    /// The number of cells along x, y and z.
    pub fn size(self) -> [u64; 3] {
        let min = self.min.to_array();
        let max = self.max.to_array();
        std::array::from_fn(|axis| u64::from(max[axis].abs_diff(min[axis])) + 1)
    }

    /// The number of cells.
    pub fn volume(self) -> u128 {
        self.size().into_iter().map(u128::from).product()
    }

    /// Whether `cell` is one of the box's cells.
    #[inline]
    pub fn contains(self, cell: BlockPos) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x)
            && (self.min.y..=self.max.y).contains(&cell.y)
            && (self.min.z..=self.max.z).contains(&cell.z)
    }

    /// The cells that are in both boxes, if there are any.
    #[inline]
    pub fn intersection(self, other: BlockBox) -> Option<BlockBox> {
        let min = greatest(self.min, other.min);
        let max = least(self.max, other.max);
        (min.x <= max.x && min.y <= max.y && min.z <= max.z).then_some(Self { min, max })
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: BlockBox) -> BlockBox {
        Self { min: least(self.min, other.min), max: greatest(self.max, other.max) }
    }

    /// This box with `margin` more cells on every side.
    #[inline]
    pub fn grown(self, margin: u16) -> BlockBox {
        let by = i32::from(margin);
        Self {
            min: self.min.to_array().map(|coordinate| coordinate.saturating_sub(by)).into(),
            max: self.max.to_array().map(|coordinate| coordinate.saturating_add(by)).into(),
        }
    }

    /// Every cell, with x changing fastest, then z, then y.
    pub fn cells(self) -> impl Iterator<Item = BlockPos> + Clone {
        all_between(self.min.to_array(), self.max.to_array()).map(BlockPos::from)
    }

    /// Every section that the box touches, with x changing fastest, then z, then y.
    pub fn sections(self) -> impl Iterator<Item = SectionPos> + Clone {
        all_between(self.min.section().to_array(), self.max.section().to_array())
            .map(SectionPos::from)
    }

    /// The number of sections that the box touches.
    pub fn section_count(self) -> u128 {
        Self::new(self.min.section().to_array(), self.max.section().to_array()).volume()
    }
}

#[inline(always)]
fn least(one: BlockPos, other: BlockPos) -> BlockPos {
    BlockPos::new(one.x.min(other.x), one.y.min(other.y), one.z.min(other.z))
}

#[inline(always)]
fn greatest(one: BlockPos, other: BlockPos) -> BlockPos {
    BlockPos::new(one.x.max(other.x), one.y.max(other.y), one.z.max(other.z))
}

#[inline]
fn all_between(min: [i32; 3], max: [i32; 3]) -> impl Iterator<Item = [i32; 3]> + Clone {
    // Nested `flat_map`s would do, but optimised they set off Valgrind in a host's program.
    let mut next = min;
    let mut is_done = false;
    std::iter::from_fn(move || {
        if is_done {
            return None;
        }
        let [x, y, z] = next;
        if x < max[0] {
            next[0] += 1;
        } else if z < max[2] {
            next = [min[0], y, z + 1];
        } else if y < max[1] {
            next = [min[0], y + 1, min[2]];
        } else {
            is_done = true;
        }
        Some([x, y, z])
    })
}
