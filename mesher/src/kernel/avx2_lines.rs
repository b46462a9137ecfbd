//! Reading the lines in front of four sides with AVX2, for [`side_corners`](crate::kernel::side_corners).
//!
//! A vector has two halves, and a shuffle stays within each. So the lines of two sides are loaded
//! into the halves of one vector, those of the other two into a second, and one shuffle joins them.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::Avx2;
use voxrt_core::internal::Isa;

use crate::kernel::side_corners::{
    END_CELL, LineLayout, MIDDLE_CELL, Square, TouchedCells, touched_line,
};

/// What it takes to read the lines in front of sides that all look one way.
pub struct LineReader {
    simd: Avx2,
    layout: LineLayout,
    /// The shuffles that give each corner the end of a line that it touches, and the line's middle.
    to_ends: __m256i,
    to_middle: __m256i,
}

impl LineReader {
    #[inline(always)]
    pub fn new<I: Isa>(isa: I, layout: LineLayout) -> Option<Self> {
        let simd = isa.avx2()?;
        // A shuffle that the compiler knows, it splits into two instructions.
        let [to_ends, to_middle] = *std::hint::black_box(&SHUFFLES);
        Some(Self { simd, layout, to_ends: cast(to_ends), to_middle: cast(to_middle) })
    }

    /// Gives what [`LineLayout::touched_cells`] does.
    #[inline(always)]
    pub fn touched_cells<I: Isa>(&self, isa: I, squares: [&Square; 4]) -> TouchedCells<I::Rows> {
        let before = self.read_line(squares, 0);
        let middle = self.read_line(squares, 1);
        let after = self.read_line(squares, 2);
        let across =
            [self.shuffle(isa, before, self.to_middle), self.shuffle(isa, after, self.to_middle)];
        let diagonal =
            [self.shuffle(isa, before, self.to_ends), self.shuffle(isa, after, self.to_ends)];
        TouchedCells {
            front: self.shuffle(isa, middle, self.to_middle),
            in_line: self.shuffle(isa, middle, self.to_ends),
            across: touched_line(isa, across[0], across[1]),
            diagonal: touched_line(isa, diagonal[0], diagonal[1]),
        }
    }

    #[inline(always)]
    fn shuffle<I: Isa>(&self, isa: I, line: __m256i, shuffle: __m256i) -> I::Rows {
        let _: Avx2 = self.simd;
        // SAFETY: `simd` proves that the processor has AVX2.
        isa.load(&cast(unsafe { _mm256_shuffle_epi8(line, shuffle) }))
    }

    /// One line of each square, with any fourth cell.
    #[inline(always)]
    fn read_line(&self, squares: [&Square; 4], line: usize) -> __m256i {
        let [first, second, third, fourth] = squares;
        let start = line * self.layout.between;
        // SAFETY: `simd` proves that the processor has AVX2.
        unsafe {
            if self.layout.within == 1 {
                let even = _mm256_set_m128i(eight_cells(third, start), eight_cells(first, start));
                let odd = _mm256_set_m128i(eight_cells(fourth, start), eight_cells(second, start));
                _mm256_unpacklo_epi64(even, odd)
            } else {
                _mm256_set_m128i(
                    self.scattered_lines(third, fourth, start),
                    self.scattered_lines(first, second, start),
                )
            }
        }
    }

    /// One line of each of two squares, cell by cell.
    #[inline(always)]
    fn scattered_lines(&self, low: &Square, high: &Square, start: usize) -> __m128i {
        let step = self.layout.within;
        let mut cells = eight_cells(low, start);
        // SAFETY: `simd` proves that the processor has AVX2.
        unsafe {
            cells = _mm_insert_epi16::<1>(cells, low[start + step].into());
            cells = _mm_insert_epi16::<2>(cells, low[start + 2 * step].into());
            cells = _mm_insert_epi16::<4>(cells, high[start].into());
            cells = _mm_insert_epi16::<5>(cells, high[start + step].into());
            _mm_insert_epi16::<6>(cells, high[start + 2 * step].into())
        }
    }
}

#[inline(always)]
fn eight_cells(square: &Square, start: usize) -> __m128i {
    cast::<[u16; 8], _>(*square[start..].first_chunk().expect("room after each line"))
}

static SHUFFLES: [[u8; 32]; 2] = [shuffle_of(END_CELL), shuffle_of(MIDDLE_CELL)];

/// The shuffle of bytes by which cell i of each line takes its cell `from[i]`.
const fn shuffle_of(from: [u8; 4]) -> [u8; 32] {
    let mut bytes = [0; 32];
    let mut cell = 0;
    while cell < 16 {
        // Each half of the vector has two lines, and counts its own bytes.
        let source = cell as u8 / 4 % 2 * 4 + from[cell % 4];
        bytes[2 * cell] = 2 * source;
        bytes[2 * cell + 1] = 2 * source + 1;
        cell += 1;
    }
    bytes
}
