//! How the 18³ cells of a section and its border are laid out in the kernel's arrays.
//!
//! A *row* is the cells along x at one y and z. Rows are numbered `18y + z`, so that the rows next
//! to 16 consecutive ones, along z or along y, are 16 consecutive ones again: one vector load. An
//! array with a value for each cell has all rows for x = −1, then all for x = 0, and so on.

use std::ops::Range;

use voxrt_core::internal::{Isa, Rows};
use voxrt_core::{Face, LocalPos};

/// The cells along each axis, from −1 to 16.
const SIDE: usize = 18;
/// The rows, in whole vectors of 16.
pub const ROWS: usize = (SIDE * SIDE).next_multiple_of(16);
/// Room before the first row, so that any row can be compared with the one a layer below it.
pub const BEFORE: usize = 32;
/// The distance between neighbouring cells along each axis.
pub const STRIDE_X: usize = ROWS;
pub const STRIDE_Y: usize = SIDE;
pub const STRIDE_Z: usize = 1;
pub const STRIDES: [usize; 3] = [STRIDE_X, STRIDE_Y, STRIDE_Z];
/// More than any cell's index. It is a power of two, so `% CELLS` is a cheap bounds check.
pub const CELLS: usize = (BEFORE + SIDE * ROWS).next_power_of_two();

/// The row that holds a cell, whose y and z count from −1.
#[inline(always)]
pub const fn row(y: i32, z: i32) -> usize {
    ((y + 1) * SIDE as i32 + z + 1) as usize
}

/// The index of the cell in a row at an x from −1 to 16.
#[inline(always)]
pub const fn in_row(row: usize, x: i32) -> usize {
    BEFORE + (x + 1) as usize * STRIDE_X + row
}

/// The index of a cell whose coordinates are from −1 to 16.
#[inline(always)]
pub const fn index([x, y, z]: [i32; 3]) -> usize {
    in_row(row(y, z), x)
}

/// The coordinates of one of the section's own cells.
#[inline(always)]
pub fn coordinates(cell: LocalPos) -> [i32; 3] {
    [cell.x() as i32, cell.y() as i32, cell.z() as i32]
}

/// The index of one of the section's own cells.
#[inline(always)]
pub fn index_of(cell: LocalPos) -> usize {
    index(coordinates(cell))
}

/// The index of the cell on one side of another.
#[inline(always)]
pub const fn neighbour(index: usize, face: Face) -> usize {
    let stride = STRIDES[face.axis() as usize];
    if face.is_positive() { index.wrapping_add(stride) } else { index.wrapping_sub(stride) }
}

/// Reads 16 values from anywhere in an array.
#[inline(always)]
pub fn load_at<I: Isa>(isa: I, array: &[u16], start: usize) -> I::Rows {
    isa.load(array[start..start + 16].as_array().expect("16 values"))
}

#[inline(always)]
pub fn store_at(array: &mut [u16], start: usize, values: impl Rows) {
    array[start..start + 16].copy_from_slice(&values.rows());
}

/// The first row of each vector that has rows of `layers`, or of the layer below or above them.
#[inline(always)]
pub fn row_vectors(layers: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    let rows = layers.start * SIDE..(layers.end + 2) * SIDE;
    (rows.start / 16..rows.end.div_ceil(16).min(ROWS / 16)).map(|vector| vector * 16)
}
