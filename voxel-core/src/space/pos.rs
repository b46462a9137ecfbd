//! Positions of blocks, of sections, and of cells within a section.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Face;

/// Space spans minus this to plus this on every axis, so the last cell starts one short of it.
pub const COORDINATE_LIMIT: i32 = 1 << 25;

/// A position lies outside the space that voxrt covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{what} ({}, {}, {}) is out of range: each coordinate must be from {} to {}", .position[0], .position[1], .position[2], -.limit, .limit - 1)]
pub struct OutOfRange {
    what: &'static str,
    limit: i32,
    /// The position as it was given.
    pub position: [i32; 3],
}

macro_rules! position {
    ($(#[$doc:meta])* $name:ident, $what:literal, $limit:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[repr(C)]
        pub struct $name {
            /// Grows to the east.
            pub x: i32,
            /// Grows upward.
            pub y: i32,
            /// Grows to the south.
            pub z: i32,
        }

        impl $name {
            /// The position with these coordinates.
            #[inline]
            pub const fn new(x: i32, y: i32, z: i32) -> Self {
                Self { x, y, z }
            }

            /// This position moved by `[x, y, z]`.
            #[inline]
            pub const fn offset(self, [x, y, z]: [i32; 3]) -> Self {
                Self::new(self.x.wrapping_add(x), self.y.wrapping_add(y), self.z.wrapping_add(z))
            }

            /// The position that shares the side `face` with this one.
            #[inline]
            pub const fn neighbour(self, face: Face) -> Self {
                self.offset(face.normal())
            }

            /// The coordinates as `[x, y, z]`.
            #[inline]
            pub const fn to_array(self) -> [i32; 3] {
                [self.x, self.y, self.z]
            }

            /// This position, if it lies within [`COORDINATE_LIMIT`].
            #[inline]
            pub fn checked(self) -> Result<Self, OutOfRange> {
                let position = self.to_array();
                if position.iter().all(|c| (-$limit..$limit).contains(c)) {
                    Ok(self)
                } else {
                    Err(OutOfRange { what: $what, limit: $limit, position })
                }
            }
        }

        impl std::hash::Hash for $name {
            /// Writes one word, which is all that a fast hasher then has to mix.
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let [x, y, z] = self.to_array().map(|c| c as u32 as u128);
                state.write_u128(x | z << 32 | y << 64);
            }
        }

        impl From<[i32; 3]> for $name {
            #[inline]
            fn from([x, y, z]: [i32; 3]) -> Self {
                Self { x, y, z }
            }
        }

        impl From<$name> for [i32; 3] {
            #[inline]
            fn from(position: $name) -> Self {
                position.to_array()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "({}, {}, {})", self.x, self.y, self.z)
            }
        }
    };
}

position!(
    /// A cell of the world. It spans `x..x + 1`, and likewise on the other axes.
    BlockPos, "block", COORDINATE_LIMIT
);
position!(
    /// A section of 16³ cells, counted in sections.
    SectionPos, "section", (COORDINATE_LIMIT >> 4)
);

impl BlockPos {
    /// The cell that holds a point.
    #[inline]
    pub fn containing(point: [f64; 3]) -> Self {
        point.map(|c| c.floor() as i32).into()
    }

    /// The section that holds this cell.
    #[inline]
    pub const fn section(self) -> SectionPos {
        SectionPos::new(self.x >> 4, self.y >> 4, self.z >> 4)
    }

    /// Where this cell lies within its section.
    #[inline]
    pub const fn local(self) -> LocalPos {
        LocalPos::new(self.x as usize, self.y as usize, self.z as usize)
    }
}

impl SectionPos {
    /// The cell at the section's least corner.
    #[inline]
    pub const fn origin(self) -> BlockPos {
        BlockPos::new(self.x << 4, self.y << 4, self.z << 4)
    }

    /// The column that holds this section.
    #[inline]
    pub const fn column(self) -> ColumnPos {
        ColumnPos::new(self.x, self.z)
    }

    /// One of the section's cells.
    #[inline]
    pub const fn block(self, local: LocalPos) -> BlockPos {
        self.origin().offset([local.x() as i32, local.y() as i32, local.z() as i32])
    }

    /// All of the section's cells.
    #[inline]
    pub const fn blocks(self) -> BlockBox {
        BlockBox { min: self.origin(), max: self.origin().offset([15; 3]) }
    }
}

/// A cell within a section. Its index is `x + 16z + 256y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalPos(u16);

impl LocalPos {
    /// The cell at these coordinates, each taken modulo 16.
    #[inline]
    pub const fn new(x: usize, y: usize, z: usize) -> Self {
        Self((x & 15 | (z & 15) << 4 | (y & 15) << 8) as u16)
    }

    /// The cell with this index, taken modulo 4,096.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self((index & 4095) as u16)
    }

    /// All 4,096 cells, in the order of their indices.
    pub fn all() -> impl ExactSizeIterator<Item = LocalPos> + Clone {
        (0..4096).map(Self)
    }

    /// The cell on one side of this one, and whether it lies in the next section.
    #[inline]
    #[doc(hidden)]
    pub const fn step(self, face: Face) -> (LocalPos, bool) {
        let shift = [0, 8, 4][face.axis() as usize];
        let old = self.0 >> shift & 15;
        let new = if face.is_positive() { old + 1 } else { old.wrapping_sub(1) };
        (Self(self.0 ^ (old ^ (new & 15)) << shift), new > 15)
    }

    /// `x + 16z + 256y`.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing; it lets the compiler drop bounds checks.
        self.0 as usize & 4095
    }

    /// 0 to 15.
    #[inline]
    pub const fn x(self) -> usize {
        self.index() & 15
    }

    /// 0 to 15.
    #[inline]
    pub const fn y(self) -> usize {
        self.index() >> 8
    }

    /// 0 to 15.
    #[inline]
    pub const fn z(self) -> usize {
        self.index() >> 4 & 15
    }
}

/// A box of cells that includes both of its corners, and so is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockBox {
    min: BlockPos,
    max: BlockPos,
}

impl BlockBox {
    /// The box between any two opposite corners.
    #[inline]
    pub fn new(a: impl Into<BlockPos>, b: impl Into<BlockPos>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self {
            min: BlockPos::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            max: BlockPos::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z)),
        }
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

    /// This box, if it lies within [`COORDINATE_LIMIT`].
    pub fn checked(self) -> Result<Self, OutOfRange> {
        self.min.checked().and(self.max.checked()).map(|_| self)
    }

    /// The number of cells along x, y and z.
    pub fn size(self) -> [u64; 3] {
        let (min, max) = (self.min.to_array(), self.max.to_array());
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
        let (min, max) = (Self::new(self.min, other.min).max, Self::new(self.max, other.max).min);
        (min.x <= max.x && min.y <= max.y && min.z <= max.z).then_some(Self { min, max })
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: BlockBox) -> BlockBox {
        Self { min: Self::new(self.min, other.min).min, max: Self::new(self.max, other.max).max }
    }

    /// This box with `margin` more cells on every side.
    #[inline]
    pub fn grown(self, margin: u16) -> BlockBox {
        let by = i32::from(margin);
        Self {
            min: self.min.to_array().map(|c| c.saturating_sub(by)).into(),
            max: self.max.to_array().map(|c| c.saturating_add(by)).into(),
        }
    }

    /// Every cell, with x changing fastest, then z, then y.
    pub fn cells(self) -> impl Iterator<Item = BlockPos> + Clone {
        span(self.min.to_array(), self.max.to_array()).map(BlockPos::from)
    }

    /// Every section that the box touches, with x changing fastest, then z, then y.
    pub fn sections(self) -> impl Iterator<Item = SectionPos> + Clone {
        span(self.min.section().to_array(), self.max.section().to_array()).map(SectionPos::from)
    }

    /// The number of sections that the box touches.
    pub fn section_count(self) -> u128 {
        Self::new(self.min.section().to_array(), self.max.section().to_array()).volume()
    }
}

#[inline]
fn span(min: [i32; 3], max: [i32; 3]) -> impl Iterator<Item = [i32; 3]> + Clone {
    // Nested `flat_map`s would do, but optimised they set off Valgrind in a host's program.
    let (mut next, mut is_done) = (min, false);
    std::iter::from_fn(move || {
        let at = Some(next).filter(|_| !is_done)?;
        let [x, y, z] = at;
        match () {
            () if x < max[0] => next[0] += 1,
            () if z < max[2] => next = [min[0], y, z + 1],
            () if y < max[1] => next = [min[0], y + 1, min[2]],
            () => is_done = true,
        }
        Some(at)
    })
}

/// A column of sections, counted in sections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[repr(C)]
pub struct ColumnPos {
    /// Grows to the east.
    pub x: i32,
    /// Grows to the south.
    pub z: i32,
}

impl ColumnPos {
    /// The column with these coordinates.
    #[inline]
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The column's section at this height.
    #[inline]
    pub const fn section(self, y: i32) -> SectionPos {
        SectionPos::new(self.x, y, self.z)
    }

    /// This column and the eight around it, with x changing fastest.
    #[inline]
    pub fn and_neighbours(self) -> [ColumnPos; 9] {
        std::array::from_fn(|at| {
            Self::new(
                self.x.wrapping_add(at as i32 % 3 - 1),
                self.z.wrapping_add(at as i32 / 3 - 1),
            )
        })
    }
}

impl std::hash::Hash for ColumnPos {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.x as u32) | u64::from(self.z as u32) << 32);
    }
}
