//! Four bit planes as one number of four bits, a *nibble*, for each cell.

use voxrt_core::internal::{Isa, Rows};

/// For 16 rows of 16 cells. Vector `x % 4` has the cell's number in nibble `x / 4` of its row.
#[derive(Clone, Copy)]
pub struct Nibbles<R>([R; 4]);

impl<R: Rows> Nibbles<R> {
    #[inline(always)]
    pub fn zero<I: Isa<Rows = R>>(isa: I) -> Self {
        Self([isa.splat(0); 4])
    }

    /// From the four binary digits, lowest first. It transposes each square of 4×4 bits.
    #[inline(always)]
    pub fn of<I: Isa<Rows = R>>(isa: I, [ones, twos, fours, eights]: [R; 4]) -> Self {
        const EVEN_BITS: u16 = 0x5555;
        const EVEN_PAIRS: u16 = 0x3333;
        let [even_low, odd_low] = exchange(ones, twos, 1, isa.splat(EVEN_BITS));
        let [even_high, odd_high] = exchange(fours, eights, 1, isa.splat(EVEN_BITS));
        let [first, third] = exchange(even_low, even_high, 2, isa.splat(EVEN_PAIRS));
        let [second, fourth] = exchange(odd_low, odd_high, 2, isa.splat(EVEN_PAIRS));
        Self([first, second, third, fourth])
    }

    /// The number at x = `vector + 4 × nibble` of each row, shifted left by `shift`.
    #[inline(always)]
    pub fn at<I: Isa<Rows = R>>(&self, isa: I, vector: usize, nibble: usize, shift: u32) -> R {
        let rows = self.0[vector];
        let from = 4 * nibble as u32;
        let moved = if shift > from {
            rows.shift_left(shift - from)
        } else {
            rows.shift_right(from - shift)
        };
        moved & isa.splat(0xF << shift)
    }
}

/// Exchanges the bits of `high` that `mask` has with those of `low` that lie `step` above them
/// (Warren, Hacker's Delight, section 7-3).
#[inline(always)]
fn exchange<R: Rows>(low: R, high: R, step: u32, mask: R) -> [R; 2] {
    let differ = (low.shift_right(step) ^ high) & mask;
    [low ^ differ.shift_left(step), high ^ differ]
}
