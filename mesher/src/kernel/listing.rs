//! Turning the set bits of a mask into a list of cells.

use std::ops::Range;

use voxrt_core::SECTION_VOLUME;
use voxrt_core::kernel::{Isa, Mask};

/// The indices of cells, in rising order. Whole groups are written without a test, so there is room
/// past the end, and what lies there is any cell at all.
#[repr(C, align(64))]
pub struct CellList {
    cells: [u16; SECTION_VOLUME + 64],
    len: usize,
    /// The parts of a mask that are not empty, and the index of each one's first cell.
    parts: [u64; 72],
    firsts: [u16; 288],
}

impl Default for CellList {
    fn default() -> Self {
        Self { cells: [0; _], len: 0, parts: [0; _], firsts: [0; _] }
    }
}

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
            return self.compress(simd, mask);
        }
        _ = isa;
        self.count_zeros(mask, layers);
    }

    #[inline(always)]
    fn count_zeros(&mut self, mask: &Mask, layers: &Range<usize>) {
        let mut words = 0;
        for y in layers.clone().map(|y| y & 15) {
            for (at, word) in mask[y].words().into_iter().enumerate() {
                // An empty word is written too, and then written over.
                self.parts[words % 64] = word;
                self.firsts[words % 64] = (y * 256 + at * 64) as u16;
                words += usize::from(word != 0);
            }
        }
        let mut len = 0;
        for (&(mut word), &first) in self.parts.iter().zip(&self.firsts).take(words) {
            let mut at = len;
            len += word.count_ones() as usize;
            while at < len {
                for cell in &mut self.cells[at % SECTION_VOLUME..][..4] {
                    *cell = first + word.trailing_zeros() as u16;
                    word &= word.wrapping_sub(1);
                }
                at += 4;
            }
        }
        self.len = len;
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
impl CellList {
    /// The same, by compressing twice: the rows that are not empty, and then the positions of the
    /// bits in four such rows at a time.
    #[inline(always)]
    fn compress<S: fearless_simd::Simd>(&mut self, simd: S, mask: &Mask) {
        use fearless_simd::prelude::*;
        use fearless_simd::{mask8x64, u8x64, u16x32};

        let rows: &mut [u16; 288] = bytemuck::cast_mut(&mut self.parts);
        let (mut firsts, mut count) = (u16x32::from_fn(simd, |row| 16 * row as u16), 0);
        for pair in bytemuck::cast_ref::<_, [[u16; 32]; 8]>(mask) {
            let pair = u16x32::load_array_ref(simd, pair);
            let used = pair.simd_ne(0);
            rows[count % 256..][..32].copy_from_slice(&pair.compress(used).to_array());
            self.firsts[count % 256..][..32].copy_from_slice(&firsts.compress(used).to_array());
            count += used.to_bitmask().count_ones() as usize;
            firsts += 512;
        }
        rows[count..][..4].fill(0);
        // For each of 64 bits, the two bytes of its cell: its row's first cell, plus its x.
        let xs = u8x64::from_fn(simd, |bit| bit as u8 & 15);
        let mut len = 0;
        for (&bits, firsts) in
            self.parts.iter().zip(self.firsts.as_chunks::<4>().0).take(count.div_ceil(4))
        {
            let firsts =
                fearless_simd::u64x8::splat(simd, bytemuck::cast(*firsts)).bitcast::<u8x64<S>>();
            let byte = |which| {
                firsts.swizzle_dyn_within_blocks(u8x64::from_fn(simd, |bit| {
                    bit as u8 / 16 * 2 + which
                }))
            };
            let set = mask8x64::from_bitmask(simd, bits);
            let (low, high) = ((byte(0) | xs).compress(set), byte(1).compress(set));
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
