//! One bit for each cell of a layer, or of a section.
//!
//! A layer of 16×16 cells is a *plane* of 256 bits, which fits one AVX2 register, and a section is a
//! *mask* of 16 planes. A question about every cell's neighbour is then a shift, and a question about
//! every cell is one logical operation. For the faces that look east, in one row:
//!
//! ```text
//! x                          0 1 2 3 4 5 6 7 …
//! solid                      1 1 0 0 1 1 1 0
//! beside(East) of solid      1 0 0 1 1 1 0 …     the last bit comes from the next section
//! solid and not that         0 1 0 0 0 0 1 …     the cells whose east face shows
//! ```

use std::ops::{BitAnd, BitOr, Deref, DerefMut, Not};

use bytemuck::{Pod, Zeroable};

use super::{Isa, Rows};
use crate::{Face, LocalPos};

/// One bit for each cell of a layer: bit x of row z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Plane(pub [u16; 16]);

/// The row of the cell `x + 16z`. A section's index of the cell will do too.
#[inline(always)]
const fn row_of(cell: usize) -> usize {
    cell / 16 % 16
}

/// Its bit within that row.
#[inline(always)]
const fn column_of(cell: usize) -> usize {
    cell % 16
}

impl Plane {
    /// No cell.
    pub const EMPTY: Plane = Plane([0; 16]);
    /// Every cell.
    pub const FULL: Plane = Plane([u16::MAX; 16]);

    /// The cell `x + 16z` alone.
    #[inline]
    pub fn single(cell: usize) -> Plane {
        Plane(std::array::from_fn(|z| u16::from(z == row_of(cell)) << column_of(cell)))
    }

    /// Stores a plane that is in registers.
    #[inline(always)]
    pub fn of(rows: impl Rows) -> Plane {
        Plane(rows.rows())
    }

    /// Whether the cell `x + 16z` is set.
    #[inline(always)]
    pub fn get(&self, cell: usize) -> bool {
        (self.0[row_of(cell)] >> column_of(cell)) & 1 == 1
    }

    /// Sets or clears the cell `x + 16z`.
    #[inline(always)]
    pub fn set(&mut self, cell: usize, on: bool) {
        let row = &mut self.0[row_of(cell)];
        let others = *row & !(1 << column_of(cell));
        *row = others | (u16::from(on) << column_of(cell));
    }

    /// Whether no cell is set.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words().into_iter().fold(0, u64::bitor) == 0
    }

    /// Four rows to a word.
    #[inline(always)]
    pub fn words(&self) -> [u64; 4] {
        bytemuck::cast(*self)
    }

    /// `x + 16z` for each cell that is set, in rising order.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = usize> {
        let mut words = self.words();
        let mut word = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while *words.get(word)? == 0 {
                    word += 1;
                }
                let bit = words[word].trailing_zeros() as usize;
                // Subtracting 1 and masking clears the lowest bit that is set.
                words[word] &= words[word] - 1;
                Some(word * 64 + bit)
            },
        )
    }

    /// The same as cells of a section, where the plane stands for layer `y`.
    #[inline(always)]
    pub fn cells_in_layer(self, y: usize) -> impl Iterator<Item = LocalPos> {
        self.cells().map(move |cell| LocalPos::from_index(y * 256 + cell))
    }
}

impl Deref for Plane {
    type Target = [u16; 16];
    #[inline(always)]
    fn deref(&self) -> &[u16; 16] {
        &self.0
    }
}

impl BitAnd for Plane {
    type Output = Plane;
    #[inline(always)]
    fn bitand(mut self, other: Plane) -> Plane {
        self.0.iter_mut().zip(other.0).for_each(|(row, other)| *row &= other);
        self
    }
}

impl BitOr for Plane {
    type Output = Plane;
    #[inline(always)]
    fn bitor(mut self, other: Plane) -> Plane {
        self.0.iter_mut().zip(other.0).for_each(|(row, other)| *row |= other);
        self
    }
}

impl Not for Plane {
    type Output = Plane;
    #[inline(always)]
    fn not(mut self) -> Plane {
        self.0.iter_mut().for_each(|row| *row = !*row);
        self
    }
}

/// One bit for each cell of a section: a plane for each y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Mask(pub [Plane; 16]);

impl Mask {
    /// No cell.
    pub const EMPTY: Mask = Mask([Plane::EMPTY; 16]);
    /// Every cell.
    pub const FULL: Mask = Mask([Plane::FULL; 16]);

    /// A shared mask of every cell, or of none.
    #[inline(always)]
    pub fn constant(on: bool) -> &'static Mask {
        static MASKS: [Mask; 2] = [Mask::EMPTY, Mask::FULL];
        &MASKS[usize::from(on)]
    }

    /// Whether a cell is set.
    #[inline(always)]
    pub fn get(&self, cell: LocalPos) -> bool {
        self.0[cell.y()].get(cell.index())
    }

    /// Sets or clears a cell.
    #[inline(always)]
    pub fn set(&mut self, cell: LocalPos, on: bool) {
        self.0[cell.y()].set(cell.index(), on);
    }

    /// One bit for each y whose plane is not empty.
    #[inline(always)]
    pub fn layers<I: Isa>(&self, isa: I) -> u16 {
        let mut layers = 0;
        for (y, plane) in self.0.iter().enumerate() {
            layers |= u16::from(isa.load(plane).any()) << y;
        }
        layers
    }

    /// Each cell that is set, in rising order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = LocalPos> + '_ {
        let planes = self.0.iter().enumerate().filter(|(_, plane)| !plane.is_empty());
        planes.flat_map(|(y, plane)| plane.cells_in_layer(y))
    }
}

impl Deref for Mask {
    type Target = [Plane; 16];
    #[inline(always)]
    fn deref(&self) -> &[Plane; 16] {
        &self.0
    }
}

impl DerefMut for Mask {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Plane; 16] {
        &mut self.0
    }
}

/// For each cell of layer `y`, the bit of the cell on its side `face`. That comes from `own`, or
/// at the border from `other`, the mask of the section on that side.
#[inline(always)]
pub fn beside<I: Isa>(isa: I, face: Face, y: usize, own: &Mask, other: &Mask) -> I::Rows {
    let y = y % 16;
    match face {
        Face::Down => isa.load(if y == 0 { &other[15] } else { &own[y - 1] }),
        Face::Up => isa.load(if y == 15 { &other[0] } else { &own[y + 1] }),
        _ => sideways(face, isa.load(&own[y]), isa.load(&other[y])),
    }
}

/// What [`beside`] does for the four sides that lie within a layer.
#[inline(always)]
pub fn sideways<R: Rows>(face: Face, own: R, other: R) -> R {
    match face {
        Face::North => own.previous_rows(other),
        Face::South => own.next_rows(other),
        Face::West => own.shift_left(1) | other.shift_right(15),
        Face::East => own.shift_right(1) | other.shift_left(15),
        Face::Down | Face::Up => other,
    }
}

/// The positions of the bits that are set, in rising order.
#[inline(always)]
pub fn set_bits(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            // The remainder changes nothing; it lets the compiler drop a caller's bounds checks.
            let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize % 16);
            bits &= bits.wrapping_sub(1);
            lowest
        },
    )
}
