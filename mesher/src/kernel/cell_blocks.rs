//! Which block each cell of a section holds, in the forms that merging needs.

use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::internal::{
    Isa, Mask, MaskedSection, Plane, SectionExt, unpack_high_bytes, unpack_low_bytes,
};
use voxrt_core::{BlockId, SECTION_VOLUME};

/// The cells in a layer.
const LAYER: usize = 256;
/// The distance between the indices of neighbouring cells along x, y and z.
const CELL_STRIDES: [usize; 3] = [1, LAYER, 16];

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct CellBlocks {
    /// One byte of each cell's palette index, after room for a layer below the first.
    indices: [u8; LAYER + SECTION_VOLUME],
    palette: [BlockId; 256],
    /// For each axis, the cells that hold the same block as the one before them.
    pub same_as_before: [Mask; 3],
    /// Whether indices take more than a byte, so that [`Self::block`] is of no use.
    pub has_wide_indices: bool,
}

impl CellBlocks {
    /// Reads a section. What it says of cells outside `layers` means nothing.
    #[inline(always)]
    pub fn read<I: Isa>(&mut self, isa: I, section: &MaskedSection, layers: &Range<usize>) {
        self.has_wide_indices = false;
        let Some(mixed) = section.as_mixed() else {
            self.palette.fill(section.as_uniform().unwrap_or_default());
            self.same_as_before = [Mask::FULL; 3];
            return;
        };
        let count = mixed.palette().len().min(self.palette.len());
        self.palette[..count].copy_from_slice(&mixed.palette()[..count]);
        if unpack_high_bytes(mixed, self.cells_mut()) {
            self.compare_bytes(isa, layers);
            self.has_wide_indices = true;
        }
        unpack_low_bytes(mixed, self.cells_mut());
        self.compare_bytes(isa, layers);
    }

    /// The block in the cell `x + 16z + 256y`.
    #[inline(always)]
    pub fn block(&self, cell: u16) -> BlockId {
        self.palette[usize::from(self.indices[LAYER + usize::from(cell) % SECTION_VOLUME])]
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [u8; SECTION_VOLUME] {
        self.indices[LAYER..].as_mut_array().expect("a section's cells")
    }

    /// Finds the cells whose byte equals that of the cell before. If the high bytes have been
    /// compared already, they must be equal too.
    #[inline(always)]
    fn compare_bytes<I: Isa>(&mut self, isa: I, layers: &Range<usize>) {
        isa.outlined(
            #[inline(always)]
            || {
                for (same, stride) in self.same_as_before.iter_mut().zip(CELL_STRIDES) {
                    for y in layers.clone().map(|y| y % 16) {
                        let start = LAYER + LAYER * y;
                        let here = self.indices[start..][..LAYER].as_chunks().0;
                        let before = self.indices[start - stride..][..LAYER].as_chunks().0;
                        let same_high_byte: Plane = same[y];
                        let words: &mut [u64; 4] = bytemuck::cast_mut(&mut same[y]);
                        for word in 0..4 {
                            words[word] = isa.equal_bytes(&here[word], &before[word]);
                        }
                        if self.has_wide_indices {
                            same[y] = same[y] & same_high_byte;
                        }
                    }
                }
            },
        );
    }
}
