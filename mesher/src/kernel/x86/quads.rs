//! Writing merged faces as quads with AVX-512, where nothing branches on a word or a cell.

use bytemuck::Zeroable;
use fearless_simd::Avx512;
use voxrt_core::SECTION_VOLUME;
use voxrt_core::internal::{Isa, Rows};

use super::geometry::find_geometry;
use super::listing::CellList;
use crate::corners::DAYLIGHT;
use crate::kernel::cell_blocks::CellBlocks;
use crate::kernel::facing::Facing;
use crate::kernel::grid::{STRIDE_X, STRIDE_Y, index};
use crate::kernel::merge::MergedFaces;
use crate::{MeshOptions, PackedQuad};

/// The parts of each quad of one direction, in arrays that vectors fill.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct QuadList {
    geometry: [u32; SECTION_VOLUME],
    grid_offsets: [u16; SECTION_VOLUME],
    last_cells: CellList,
}

impl QuadList {
    /// Does what [`MergedFaces::emit`] does, if the layers that were not merged have no ends.
    #[inline(always)]
    pub fn emit<I: Isa>(
        &mut self,
        (isa, simd): (I, Avx512),
        facing: Facing,
        merged: &MergedFaces,
        blocks: &CellBlocks,
        options: MeshOptions,
        out: &mut Vec<PackedQuad>,
    ) {
        if merged.words_with_ends == 0 {
            return;
        }
        let cells = &mut self.last_cells;
        cells.fill(simd, &merged.ends);
        let geometry = self.geometry.as_chunks_mut().0;
        find_geometry(simd, facing, &merged.continues, &merged.stacks, cells.in_groups(), geometry);
        let count = cells.cells().len();
        let is_shaded = options.is_shaded();
        if is_shaded {
            let first_front = isa.splat(facing.in_front_of(index([0; 3])) as u16);
            let offsets = self.grid_offsets.as_chunks_mut().0;
            for (offsets, cells) in offsets.iter_mut().zip(cells.in_groups()) {
                *offsets = grid_offsets(isa, isa.load(cells)).wrapping_add(first_front).rows();
            }
        }
        out.reserve(count);
        let room = &mut out.spare_capacity_mut()[..count];
        let cells = cells.cells();
        let geometry = &self.geometry[..count];
        let offsets = &self.grid_offsets[..count];
        for number in 0..count {
            let block = blocks.block_part(usize::from(cells[number]) % SECTION_VOLUME);
            let corners = if is_shaded { offsets[number].into() } else { DAYLIGHT };
            room[number].write(block.into_cube_side(facing.face, geometry[number], corners));
        }
        // SAFETY: so many more quads have just been written.
        unsafe { out.set_len(out.len() + count) };
    }
}

/// For 16 cells, each given as `x + 16z + 256y`, the distance in the grid from the cell at 0, 0, 0.
#[inline(always)]
fn grid_offsets<I: Isa>(isa: I, cells: I::Rows) -> I::Rows {
    let coordinate = isa.splat(15);
    let x = cells & coordinate;
    let z = cells.shift_right(4) & coordinate;
    let y = cells.shift_right(8) & coordinate;
    x.wrapping_mul(isa.splat(STRIDE_X as u16))
        .wrapping_add(y.wrapping_mul(isa.splat(STRIDE_Y as u16)))
        .wrapping_add(z)
}
