//! Turning the set bits of a mask into a list of cells, with AVX-512's `compress`, which moves the
//! chosen lanes of a vector to its front. Whole vectors are written, and the next overwrites what
//! was too many:
//!
//! ```text
//!   a row with bits 1, 5 and 9       writes   1  5  9  ?  ?  …
//!   the next, with bit 2 (cell 18)   writes            18  ?  ?  …
//! ```

use bytemuck::Zeroable;
use voxrt_core::SECTION_VOLUME;
use voxrt_core::internal::Mask;

/// The indices of cells, in rising order. Whole groups are written without a test, so there is room
/// past the end, and what lies there is any cell at all.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct CellList {
    cells: [u16; SECTION_VOLUME + 64],
    len: usize,
    /// The rows of a mask that are not empty, four to a word.
    rows: [u64; MAX_ROWS / 4],
    /// The index of each such row's first cell.
    first_cells: [u16; MAX_ROWS],
}

/// A section's rows, and room to write one vector past the last.
const MAX_ROWS: usize = 256 + 32;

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

    /// Lists the cells of a mask.
    #[inline(always)]
    pub fn fill<S: fearless_simd::Simd>(&mut self, simd: S, mask: &Mask) {
        let rows = self.collect_rows(simd, mask);
        self.list_rows(simd, rows);
    }

    /// Keeps the rows that are not empty, and returns their number.
    #[inline(always)]
    fn collect_rows<S: fearless_simd::Simd>(&mut self, simd: S, mask: &Mask) -> usize {
        use fearless_simd::prelude::*;
        use fearless_simd::u16x32;

        let kept: &mut [u16; MAX_ROWS] = bytemuck::cast_mut(&mut self.rows);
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
        let fours = self.rows.iter().zip(self.first_cells.as_chunks::<4>().0);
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
