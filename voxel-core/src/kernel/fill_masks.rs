//! Working out masks from a section's palette and indices.

use super::{Isa, Kernel, Mask, unpack_low_bytes};
use crate::internal::{SectionExt, SimdExt};
use crate::{SECTION_VOLUME, Section, Simd};

/// The cells of a mixed section whose palette slot passes a test.
pub fn cells_whose_slot(simd: Simd, section: &Section, test: impl Fn(usize) -> bool) -> Mask {
    let mut masks = [Mask::EMPTY];
    simd.run(FillMasks { section, test: &|slot, _| test(slot), masks: &mut masks });
    masks[0]
}

/// Fills each mask with the cells whose palette slot passes that mask's test.
pub struct FillMasks<'a> {
    pub section: &'a Section,
    /// Takes a slot of the palette and the index of a mask.
    pub test: &'a dyn Fn(usize, usize) -> bool,
    pub masks: &'a mut [Mask],
}

impl Kernel for FillMasks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        /// What the table of `select_bytes` holds for a slot that passes.
        const PASSES: u8 = 0x80;
        /// The most slots that `select_bits` can look up.
        const SLOTS_IN_BITS: usize = 128;
        let slot_count = self.section.palette().len();
        if self.masks.is_empty() {
            return;
        }
        let mut unpacked;
        let stored: &[u8] = bytemuck::cast_slice(self.section.words());
        let indices = match stored.as_array() {
            // Indices of eight bits are bytes already.
            Some(bytes) => bytes,
            None => {
                unpacked = [0; SECTION_VOLUME];
                unpack_low_bytes(self.section, &mut unpacked);
                &unpacked
            }
        };
        // Each word of a mask is a run of 64 cells.
        let runs = indices.as_chunks::<64>().0;
        for (number, mask) in self.masks.iter_mut().enumerate() {
            let passes = |slot: usize| (self.test)(slot, number);
            let mask_words: &mut [u64; 64] = bytemuck::cast_mut(mask);
            // A table of 16 bytes fits a register, where one shuffle looks up many cells.
            let mut table = [0; 16];
            if slot_count <= table.len() {
                for (slot, entry) in table[..slot_count].iter_mut().enumerate() {
                    *entry = if passes(slot) { PASSES } else { 0 };
                }
                for (bits, run) in mask_words.iter_mut().zip(runs) {
                    *bits = isa.select_bytes(run, &table);
                }
            } else if slot_count <= SLOTS_IN_BITS {
                for slot in 0..slot_count {
                    table[slot % 16] |= u8::from(passes(slot)) << (slot / 16);
                }
                for (bits, run) in mask_words.iter_mut().zip(runs) {
                    *bits = isa.select_bits(run, &table);
                }
            } else {
                fill_cell_by_cell(isa, self.section, indices, passes, mask_words);
            }
        }
    }
}

/// Fills a mask for a palette of any size. `low_bytes` has the low byte of each cell's slot.
#[inline(always)]
fn fill_cell_by_cell<I: Isa>(
    isa: I,
    section: &Section,
    low_bytes: &[u8; SECTION_VOLUME],
    passes: impl Fn(usize) -> bool,
    mask_words: &mut [u64; 64],
) {
    let mut table = [0; SECTION_VOLUME];
    for (slot, entry) in table[..section.palette().len()].iter_mut().enumerate() {
        *entry = u8::from(passes(slot));
    }
    let width = section.index_width();
    let words = section.words();
    for (run, bits) in mask_words.iter_mut().enumerate() {
        let look_up = |cell: usize| match width {
            8 => table[usize::from(low_bytes[run * 64 + cell])],
            _ => table[usize::from(words[run * 64 + cell])],
        };
        *bits = isa.equal_bytes(&std::array::from_fn(look_up), &[1; 64]);
    }
}
