//! Positions of blocks, of sections, and of cells within a section.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{BlockBox, Face};

/// Space spans minus this to plus this on every axis, so the last cell starts one short of it.
pub const COORDINATE_LIMIT: i32 = 1 << 25;

/// A section's side is 2 to the power of this. Shifting by it divides and rounds down.
const SIDE_BITS: u32 = 4;
const SIDE: usize = 1 << SIDE_BITS;
const VOLUME: usize = SIDE * SIDE * SIDE;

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
                if position.iter().all(|coordinate| (-$limit..$limit).contains(coordinate)) {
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
                let [x, y, z] = self.to_array().map(|coordinate| coordinate as u32 as u128);
                state.write_u128(x | (z << 32) | (y << 64));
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
    SectionPos, "section", (COORDINATE_LIMIT >> SIDE_BITS)
);

impl BlockPos {
    /// The cell that holds a point.
    #[inline]
    pub fn containing(point: [f64; 3]) -> Self {
        point.map(|coordinate| coordinate.floor() as i32).into()
    }

    /// The section that holds this cell.
    #[inline]
    pub const fn section(self) -> SectionPos {
        SectionPos::new(self.x >> SIDE_BITS, self.y >> SIDE_BITS, self.z >> SIDE_BITS)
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
        BlockPos::new(self.x << SIDE_BITS, self.y << SIDE_BITS, self.z << SIDE_BITS)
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
        BlockBox::from_ordered(self.origin(), self.origin().offset([15; 3]))
    }
}

/// A cell within a section. Its index is `x + 16z + 256y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalPos(u16);

impl LocalPos {
    /// The cell at these coordinates, each taken modulo 16.
    #[inline]
    pub const fn new(x: usize, y: usize, z: usize) -> Self {
        Self(((x % SIDE) | ((z % SIDE) * SIDE) | ((y % SIDE) * SIDE * SIDE)) as u16)
    }

    /// The cell with this index, taken modulo 4,096.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self((index % VOLUME) as u16)
    }

    /// All 4,096 cells, in the order of their indices.
    pub fn all() -> impl ExactSizeIterator<Item = LocalPos> + Clone {
        (0..VOLUME as u16).map(Self)
    }

    /// `x + 16z + 256y`.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing; it lets the compiler drop bounds checks.
        self.0 as usize % VOLUME
    }

    /// 0 to 15.
    #[inline]
    pub const fn x(self) -> usize {
        self.index() % SIDE
    }

    /// 0 to 15.
    #[inline]
    pub const fn y(self) -> usize {
        self.index() / (SIDE * SIDE)
    }

    /// 0 to 15.
    #[inline]
    pub const fn z(self) -> usize {
        self.index() / SIDE % SIDE
    }
}

/// Walking from cell to cell across sections.
#[easy_ext::ext(LocalPosExt)]
pub impl LocalPos {
    /// The cell on one side of this one, and whether it lies in the next section.
    #[inline]
    fn step(self, face: Face) -> (LocalPos, bool) {
        const LAST: u16 = SIDE as u16 - 1;
        // Where x, y and z lie in the index.
        let shift = [0, 2 * SIDE_BITS, SIDE_BITS][face.axis() as usize];
        let old = (self.0 >> shift) & LAST;
        let new = if face.is_positive() { old + 1 } else { old.wrapping_sub(1) };
        let changed_bits = (old ^ (new & LAST)) << shift;
        (Self(self.0 ^ changed_bits), new > LAST)
    }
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
        std::array::from_fn(|index| {
            let east = index as i32 % 3 - 1;
            let south = index as i32 / 3 - 1;
            Self::new(self.x.wrapping_add(east), self.z.wrapping_add(south))
        })
    }
}

impl std::hash::Hash for ColumnPos {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.x as u32) | u64::from(self.z as u32) << 32);
    }
}
