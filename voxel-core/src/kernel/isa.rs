//! The few vector operations that kernels are written in.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Work that is compiled once for each instruction set.
///
/// `run`, and all that it calls with vectors, must be `#[inline(always)]`: only then is it built
/// with the wider instructions. [`Isa::outlined`] starts a new function that has them too.
pub trait Kernel {
    /// What it returns.
    type Output;
    /// Does the work.
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// An instruction set. Holding a value proves that the processor has it.
pub trait Isa: Copy {
    /// A plane of 16 by 16 bits in registers.
    type Rows: Rows;

    /// Runs `work` in a function of its own, to keep code small where it is used often.
    fn outlined<R>(self, work: impl FnOnce() -> R) -> R;
    /// Reads 16 rows.
    fn load(self, rows: &[u16; 16]) -> Self::Rows;
    /// Repeats one row 16 times.
    fn splat(self, row: u16) -> Self::Rows;
    /// Adds four numbers to four others, in one vector.
    fn add_four(self, left: [u32; 4], right: [u32; 4]) -> [u32; 4];
    /// One bit for each of 64 pairs of bytes, set where they are equal.
    fn equal_bytes(self, left: &[u8; 64], right: &[u8; 64]) -> u64;
    /// The proof of AVX2, for a step that has a form of its own for it.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    fn avx2(self) -> Option<fearless_simd::Avx2> {
        None
    }
    /// One bit for each of 64 indices below 16: the top bit of its entry in the table.
    fn select_bytes(self, indices: &[u8; 64], table: &[u8; 16]) -> u64;
    /// One bit for each of 16 indices below 16: whether its entry in the table has its one of `bits`.
    fn test_bytes(self, indices: &[u8; 16], bits: &[u8; 16], table: &[u8; 16]) -> u16;
    /// One bit for each of 64 indices below 128, from a table of bits: bit `index / 16` of entry `index % 16`.
    fn select_bits(self, indices: &[u8; 64], table: &[u8; 16]) -> u64;
}

/// 16 rows of 16 bits.
pub trait Rows:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The rows as numbers.
    fn rows(self) -> [u16; 16];
    /// Shifts each row toward its high bits.
    fn shift_left(self, bits: u32) -> Self;
    /// Shifts each row toward its low bits.
    fn shift_right(self, bits: u32) -> Self;
    /// Adds row to row, wrapping.
    fn wrapping_add(self, other: Self) -> Self;
    /// Multiplies row by row, wrapping.
    fn wrapping_mul(self, other: Self) -> Self;
    /// Within each group of four rows, row i takes row `from[i]`.
    fn permute(self, from: [u8; 4]) -> Self;
    /// Each row takes the one before it, and the first takes the last of `before`.
    fn previous_rows(self, before: Self) -> Self;
    /// Each row takes the one after it, and the last takes the first of `after`.
    fn next_rows(self, after: Self) -> Self;
    /// Whether any bit is set.
    fn any(self) -> bool;
    /// One bit for each row, row 0 lowest, set where the row is zero.
    fn empty_rows(self) -> u16;
    /// One bit for each word of four rows, set where the word is not zero.
    fn used_words(self) -> u8;
}
