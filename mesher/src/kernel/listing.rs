//! Turning the set bits of a mask into a list of cells.
//!
//! How many bits a word has cannot be predicted, so nothing here branches on one bit. Cells are
//! written in whole groups, and the next group overwrites what was too many:
//!
//! ```text
//!   a word with bits 1, 5 and 9      writes   1  5  9  ?
//!   the next, with bit 2 (cell 66)   writes            66  ?  ?  ?
//! ```

use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::SECTION_VOLUME;
use voxrt_core::internal::{Isa, Mask};

/// The indices of cells, in rising order. Whole groups are written without a test, so there is room
/// past the end, and what lies there is any cell at all.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct CellList {
    cells: [u16; SECTION_VOLUME + 64],
    len: usize,
    /// The pieces of a mask that are not empty: words of 64 cells, or with AVX-512 rows of 16.
    pieces: [u64; MAX_PIECES / 4],
    /// The index of each piece's first cell.
    first_cells: [u16; MAX_PIECES],
}

/// A section's rows, and room to write one vector past the last.
const MAX_PIECES: usize = 256 + 32;

impl CellList {
    /// The cells.
    #[inline(always)]
    pub fn cells(&self) -> &[u16] {
        &self.cells[..self.len]
    }

    /// The cells in groups, of which the last may be filled up.
    #[inline(always)]
    pub fn in_groups<const N: usize>(&self) -> &[[u16; N]] {
        &self.cells.as_chunks().0[..self.len.div_ceil(N)]
    }

    /// Lists the cells of a mask that is empty outside `layers`.
    #[inline(always)]
    pub fn fill<I: Isa>(&mut self, isa: I, mask: &Mask, layers: &Range<usize>) {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(simd) = isa.avx512() {
            return self.fill_by_compressing(simd, mask);
        }
        _ = isa;
        let words = self.collect_words(mask, layers);
        self.list_words(words);
    }

    /// Keeps the words that are not empty, and returns their number.
    #[inline(always)]
    fn collect_words(&mut self, mask: &Mask, layers: &Range<usize>) -> usize {
        // Each `%` here and below changes no value that is used, and saves a bounds check.
        let mut count = 0;
        for y in layers.clone().map(|y| y % 16) {
            for (quarter, word) in mask[y].words().into_iter().enumerate() {
                // An empty word is written too, and then written over.
                self.pieces[count % 64] = word;
                self.first_cells[count % 64] = (y * 256 + quarter * 64) as u16;
                count += usize::from(word != 0);
            }
        }
        count
    }

    #[inline(always)]
    fn list_words(&mut self, words: usize) {
        const GROUP: usize = 4;
        let mut len = 0;
        for (&word, &first_cell) in self.pieces.iter().zip(&self.first_cells).take(words) {
            let mut left = word;
            let mut written = len;
            len += word.count_ones() as usize;
            while written < len {
                for cell in &mut self.cells[written % SECTION_VOLUME..][..GROUP] {
                    *cell = first_cell + left.trailing_zeros() as u16;
                    // This clears the lowest bit that is set.
                    left &= left.wrapping_sub(1);
                }
                written += GROUP;
            }
        }
        self.len = len;
    }
}

/// The same with AVX-512, whose `compress` moves the chosen lanes of a vector to its front.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
impl CellList {
    #[inline(always)]
    fn fill_by_compressing<S: fearless_simd::Simd>(&mut self, simd: S, mask: &Mask) {
        let rows = self.collect_rows(simd, mask);
        self.list_rows(simd, rows);
    }

    /// Keeps the rows that are not empty, and returns their number.
    #[inline(always)]
    fn collect_rows<S: fearless_simd::Simd>(&mut self, simd: S, mask: &Mask) -> usize {
        use fearless_simd::prelude::*;
        use fearless_simd::u16x32;

        let kept: &mut [u16; MAX_PIECES] = bytemuck::cast_mut(&mut self.pieces);
        let mut first_cells = u16x32::from_fn(simd, |row| 16 * row as u16);
        let mut count = 0;
        for two_layers in bytemuck::cast_ref::<_, [[u16; 32]; 8]>(mask) {
            let rows = u16x32::load_array_ref(simd, two_layers);
            let used = rows.simd_ne(0);
            kept[count % 256..][..32].copy_from_slice(&rows.compress(used).to_array());
            self.first_cells[count % 256..][..32]
                .copy_from_slice(&first_cells.compress(used).to_array());
            count += used.to_bitmask().count_ones() as usize;
            first_cells += 2 * 256;
        }
        // Rows are listed four at a time, so the last four are filled up with empty ones.
        kept[count..][..4].fill(0);
        count
    }

    /// Lists the cells of four rows at a time. A vector has a byte for each of their 64 bits, so
    /// the low and the high bytes of the cells are compressed apart, and then zipped.
    #[inline(always)]
    fn list_rows<S: fearless_simd::Simd>(&mut self, simd: S, rows: usize) {
        use fearless_simd::prelude::*;
        use fearless_simd::{mask8x64, u8x64, u16x32, u64x8};

        let x_of_bit = u8x64::from_fn(simd, |bit| bit as u8 % 16);
        // For each bit, where the two bytes of its row's first cell lie among those of four rows.
        let low_byte_of_row = u8x64::from_fn(simd, |bit| bit as u8 / 16 * 2);
        let high_byte_of_row = u8x64::from_fn(simd, |bit| bit as u8 / 16 * 2 + 1);
        let fours = self.pieces.iter().zip(self.first_cells.as_chunks::<4>().0);
        let mut len = 0;
        for (&bits, first_cells) in fours.take(rows.div_ceil(4)) {
            let first_cells =
                u64x8::splat(simd, bytemuck::cast(*first_cells)).bitcast::<u8x64<S>>();
            let set = mask8x64::from_bitmask(simd, bits);
            let low =
                (first_cells.swizzle_dyn_within_blocks(low_byte_of_row) | x_of_bit).compress(set);
            let high = first_cells.swizzle_dyn_within_blocks(high_byte_of_row).compress(set);
            let out = &mut self.cells[len % SECTION_VOLUME..][..64];
            out[..32].copy_from_slice(&low.zip_low(high).bitcast::<u16x32<S>>().to_array());
            if bits.count_ones() > 32 {
                out[32..].copy_from_slice(&low.zip_high(high).bitcast::<u16x32<S>>().to_array());
            }
            len += bits.count_ones() as usize;
        }
        self.len = len;
    }
}
