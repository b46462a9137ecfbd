//! Which block each cell of a section holds, in the forms that merging needs.

use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::internal::{
    Isa, Mask, MaskedSection, SectionExt, unpack_high_bytes, unpack_low_bytes,
};
use voxrt_core::{BlockId, LocalPos, SECTION_VOLUME};

use super::words::{WORD, WORDS, WORDS_IN_LAYER};
use crate::PackedQuad;

/// The cells in a layer.
const LAYER: usize = 256;
/// The distance between the indices of neighbouring cells along x, y and z.
const CELL_STRIDES: [usize; 3] = [1, LAYER, 16];

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct CellBlocks {
    /// One byte of each cell's palette index, after room for a layer below the first.
    indices: [u8; LAYER + SECTION_VOLUME],
    /// The [`PackedQuad::block_part`] of each block.
    palette: [PackedQuad; 256],
    /// For each axis, the cells that hold the same block as the one before them.
    pub same_as_before: [Mask; 3],
    /// Whether indices take more than a byte, so that [`Self::block_part`] is of no use.
    pub has_wide_indices: bool,
}

impl CellBlocks {
    /// Reads a section. What it says of cells outside `layers` means nothing.
    #[inline(always)]
    pub fn read<I: Isa>(&mut self, isa: I, section: &MaskedSection, layers: &Range<usize>) {
        self.has_wide_indices = false;
        let Some(mixed) = section.as_mixed() else {
            self.palette[0] = PackedQuad::block_part(section.as_uniform().unwrap_or_default());
            self.cells_mut().fill(0);
            self.same_as_before = [Mask::FULL; 3];
            return;
        };
        for (part, &block) in self.palette.iter_mut().zip(mixed.palette()) {
            *part = PackedQuad::block_part(block);
        }
        self.has_wide_indices = unpack_high_bytes(mixed, self.cells_mut());
        let mut same_high_bytes = None;
        if self.has_wide_indices {
            self.compare_bytes(isa, layers);
            same_high_bytes = Some(self.same_as_before);
        }
        unpack_low_bytes(mixed, self.cells_mut());
        self.compare_bytes(isa, layers);
        if let Some(same_high_bytes) = &same_high_bytes {
            self.keep_only(same_high_bytes);
        }
    }

    #[cold]
    fn keep_only(&mut self, masks: &[Mask; 3]) {
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.same_as_before);
        for (word, kept) in words.iter_mut().zip(bytemuck::cast_slice::<_, u64>(masks)) {
            *word &= kept;
        }
    }

    /// The block in the cell `x + 16z + 256y`.
    #[inline(always)]
    pub fn block_part(&self, cell: usize) -> PackedQuad {
        self.palette[usize::from(self.indices[LAYER + cell])]
    }

    /// The block in a cell of `section`, which is the one that was read.
    #[inline(always)]
    pub fn block(&self, section: &MaskedSection, cell: LocalPos) -> BlockId {
        if self.has_wide_indices {
            return block_in(section, cell);
        }
        self.block_part(cell.index() % SECTION_VOLUME).block()
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [u8; SECTION_VOLUME] {
        self.indices[LAYER..].as_mut_array().expect("a section's cells")
    }

    /// Finds the cells whose byte equals that of the cell before.
    #[inline(always)]
    fn compare_bytes<I: Isa>(&mut self, isa: I, layers: &Range<usize>) {
        isa.outlined(
            #[inline(always)]
            || {
                let same: &mut [[u64; WORDS]; 3] = bytemuck::cast_mut(&mut self.same_as_before);
                for y in layers.start..layers.end.min(16) {
                    for word in 0..WORDS_IN_LAYER {
                        let start = LAYER + LAYER * y + WORD * word;
                        let here = *self.indices[start..].first_chunk().expect("64 cells");
                        for axis in 0..3 {
                            let stride = CELL_STRIDES[axis];
                            let before =
                                self.indices[start - stride..].first_chunk().expect("64 cells");
                            same[axis][y * WORDS_IN_LAYER + word] = isa.equal_bytes(&here, before);
                        }
                    }
                }
            },
        );
    }
}

/// The block in a cell, for where that is seldom asked.
#[inline(never)]
pub fn block_in(section: &MaskedSection, cell: LocalPos) -> BlockId {
    section.get(cell)
}
