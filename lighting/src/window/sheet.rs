//! One bit for each cell of a window's layer, as four planes.
//!
//! ```text
//!            west strip   east strip
//!   north        0            2          A strip's two planes follow each other, so its 32 rows
//!   south        1            3          can be read from any row on.
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};
use voxrt_core::internal::{Isa, Plane, Rows};

/// The cells along each side of a sheet.
pub const SIDE: usize = 32;

/// A sheet in memory.
pub type StoredSheet = [Plane; 4];

pub const EMPTY: StoredSheet = [Plane::EMPTY; 4];

/// The cells that are at least so far from the edge of a sheet.
pub const fn inset(margin: usize) -> StoredSheet {
    let mut sheet = EMPTY;
    let mut z = margin;
    while z < SIDE - margin {
        sheet[z / 16].0[z % 16] = u16::MAX << margin;
        sheet[2 + z / 16].0[z % 16] = u16::MAX >> margin;
        z += 1;
    }
    sheet
}

/// The x and z of each cell that is set.
pub fn cells(sheet: StoredSheet) -> impl Iterator<Item = [usize; 2]> {
    sheet.into_iter().enumerate().flat_map(|(number, plane)| {
        plane.cells().map(move |cell| [number / 2 * 16 + cell % 16, number % 2 * 16 + cell / 16])
    })
}

pub fn set_cell(sheet: &mut StoredSheet, [x, z]: [usize; 2]) {
    sheet[x / 16 * 2 + z / 16].set(x % 16 + z % 16 * 16, true);
}

/// A sheet that is made from the planes of sections. Those are written whole, wherever they start,
/// so there is a spare plane before and after each strip.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct PaddedSheet([Plane; 7]);

impl PaddedSheet {
    /// Writes 16 rows of a strip, from a row that is counted from −16.
    #[inline(always)]
    pub fn store_rows(&mut self, strip: usize, first_row: usize, rows: impl Rows) {
        let all: &mut [u16; 7 * 16] = bytemuck::cast_mut(self);
        all[strip * 48 + first_row..][..16].copy_from_slice(&rows.rows());
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        for plane in [1, 2, 4, 5] {
            self.0[plane] = Plane::EMPTY;
        }
    }

    #[inline(always)]
    pub fn load<I: Isa>(&self, isa: I) -> Sheet<I::Rows> {
        let [_, first, second, _, third, fourth, _] = &self.0;
        Sheet([isa.load(first), isa.load(second), isa.load(third), isa.load(fourth)])
    }
}

/// A sheet in registers.
#[derive(Clone, Copy)]
pub struct Sheet<R>(pub [R; 4]);

impl<R: Rows> Sheet<R> {
    #[inline(always)]
    pub fn empty<I: Isa<Rows = R>>(isa: I) -> Self {
        Self([isa.splat(0); 4])
    }

    #[inline(always)]
    pub fn load<I: Isa<Rows = R>>(isa: I, [first, second, third, fourth]: &StoredSheet) -> Self {
        Self([isa.load(first), isa.load(second), isa.load(third), isa.load(fourth)])
    }

    #[inline(always)]
    pub fn stored(self) -> StoredSheet {
        let [first, second, third, fourth] = self.0;
        [Plane::of(first), Plane::of(second), Plane::of(third), Plane::of(fourth)]
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let [first, second, third, fourth] = self.0;
        (first | second | third | fourth).any()
    }

    // In all four moves, what comes in at the edge is meaningless. The cells there never change.

    #[inline(always)]
    pub fn moved_east(self) -> Self {
        let [north_west, south_west, north_east, south_east] = self.0;
        Self([
            north_west.shift_left(1),
            south_west.shift_left(1),
            north_east.shift_left(1) | north_west.shift_right(15),
            south_east.shift_left(1) | south_west.shift_right(15),
        ])
    }

    #[inline(always)]
    pub fn moved_west(self) -> Self {
        let [north_west, south_west, north_east, south_east] = self.0;
        Self([
            north_west.shift_right(1) | north_east.shift_left(15),
            south_west.shift_right(1) | south_east.shift_left(15),
            north_east.shift_right(1),
            south_east.shift_right(1),
        ])
    }

    #[inline(always)]
    pub fn moved_south(self) -> Self {
        let [north_west, south_west, north_east, south_east] = self.0;
        Self([
            north_west.previous_rows(south_west),
            south_west.previous_rows(north_west),
            north_east.previous_rows(south_east),
            south_east.previous_rows(north_east),
        ])
    }

    #[inline(always)]
    pub fn moved_north(self) -> Self {
        let [north_west, south_west, north_east, south_east] = self.0;
        Self([
            north_west.next_rows(south_west),
            south_west.next_rows(north_west),
            north_east.next_rows(south_east),
            south_east.next_rows(north_east),
        ])
    }
}

macro_rules! plane_by_plane {
    ($($trait:ident $method:ident),*) => {$(
        impl<R: Rows> $trait for Sheet<R> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for plane in 0..4 {
                    self.0[plane] = self.0[plane].$method(other.0[plane]);
                }
                self
            }
        }
    )*};
}
plane_by_plane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<R: Rows> Not for Sheet<R> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        let [first, second, third, fourth] = self.0;
        Self([!first, !second, !third, !fourth])
    }
}
