//! A set of the 4×4×4 cells around a body, in one word.

use std::ops::{BitAnd, BitOrAssign};

/// The cells along each side.
pub(super) const SIDE: i32 = 4;
/// The bits from one cell to the next along each axis. So the bits are in the order in which the game
/// gathers solids: by z, y and x.
const STRIDES: [i32; 3] = [1, SIDE, SIDE * SIDE];
/// For each axis, the cells whose coordinate on it is 0.
const FIRST_SLICES: [u64; 3] = [0x1111_1111_1111_1111, 0x000F_000F_000F_000F, 0xFFFF];

/// For each axis, the slices from one coordinate to another, both included.
static SPANS: [[[u64; SIDE as usize]; SIDE as usize]; 3] = [spans(0), spans(1), spans(2)];

const fn spans(axis: usize) -> [[u64; SIDE as usize]; SIDE as usize] {
    let mut spans = [[0; SIDE as usize]; SIDE as usize];
    let mut first = 0;
    while first < SIDE {
        let mut cells = 0;
        let mut last = first;
        while last < SIDE {
            cells |= FIRST_SLICES[axis] << (last * STRIDES[axis]);
            spans[first as usize][last as usize] = cells;
            last += 1;
        }
        first += 1;
    }
    spans
}

/// Its cells are counted from a corner that its owner knows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CellSet(u64);

impl CellSet {
    pub const EMPTY: CellSet = CellSet(0);

    /// The cells between a least and a greatest corner.
    #[inline(always)]
    pub fn between(min: [i32; 3], max: [i32; 3]) -> Self {
        // The remainder stands in for a bounds check.
        let index = |coordinate: i32| coordinate as usize % SIDE as usize;
        let span = |axis: usize| SPANS[axis][index(min[axis])][index(max[axis])];
        Self(span(0) & span(1) & span(2))
    }

    /// A row along x that starts at a cell, and has a bit for each of its cells.
    #[inline(always)]
    pub fn row([x, y, z]: [i32; 3], cells: u8) -> Self {
        Self(u64::from(cells) << (x + y * STRIDES[1] + z * STRIDES[2]))
    }

    /// The cells at one y.
    #[inline(always)]
    pub fn layer(y: i32) -> Self {
        Self(FIRST_SLICES[1] << (y * STRIDES[1]))
    }

    /// Each cell moved up by one. The top layer must be empty.
    #[inline(always)]
    pub fn raised(self) -> Self {
        Self(self.0 << STRIDES[1])
    }

    /// Those of its cells whose four neighbours along x and z it has too.
    #[inline(always)]
    pub fn without_rim(self) -> Self {
        let flanked = |axis: usize| {
            let off_the_ends = SPANS[axis][1][SIDE as usize - 2];
            (self.0 << STRIDES[axis]) & (self.0 >> STRIDES[axis]) & off_the_ends
        };
        Self(self.0 & flanked(0) & flanked(2))
    }

    /// The layers up to the highest that has a cell.
    #[inline(always)]
    pub fn height(self) -> i32 {
        let two_slices = self.0 | self.0 >> (2 * STRIDES[2]);
        let one_slice = (two_slices | two_slices >> STRIDES[2]) as u16;
        (u16::BITS - one_slice.leading_zeros()).div_ceil(SIDE as u32) as i32
    }

    /// Whether it has a cell, which may lie anywhere.
    #[inline(always)]
    pub fn contains(self, [x, y, z]: [i32; 3]) -> bool {
        let is_in_range = (x | y | z).cast_unsigned() < SIDE.cast_unsigned();
        is_in_range && self & Self::row([x, y, z], 1) != Self::EMPTY
    }

    /// Takes out the first cell, and gives it.
    #[inline(always)]
    pub fn take_first(&mut self) -> Option<[i32; 3]> {
        if self.0 == 0 {
            return None;
        }
        let bit = self.0.trailing_zeros();
        // Subtracting 1 and masking clears the lowest bit that is set.
        self.0 &= self.0 - 1;
        let coordinate = |axis: usize| (bit / STRIDES[axis] as u32 % SIDE as u32) as i32;
        Some([coordinate(0), coordinate(1), coordinate(2)])
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOrAssign for CellSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
