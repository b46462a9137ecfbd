//! Blocks that are not cubes, such as stairs, fences and plants.
//!
//! Each cell is visited once, to find what its neighbours cover, and so which quads show. Those
//! wait in a [`Batch`] for their facing, since light is quicker to find for many that look one way.

use voxrt_core::internal::{Class, FaceMask, Isa, Rows, set_bits};
use voxrt_core::{BlockId, BlockTable, Face, Layer, LocalPos};

use super::baked::{BakedModel, BakedQuad};
use super::class_masks::ClassMasks;
use super::grid::{index_of, neighbour};
use super::last_answer::LastAnswer;
use super::pass::MeshPass;
use super::words::sides_of;
use crate::PackedQuad;
use crate::packed::{FACINGS, group_of};

/// What is needed of a block to draw it.
#[derive(Clone, Copy)]
struct Look<'a> {
    model: &'a BakedModel,
    layer: Layer,
    /// Whether no light enters its own cell.
    is_dark: bool,
}

impl<'a> Look<'a> {
    #[inline(always)]
    fn of(table: &'a BlockTable, block: BlockId) -> Self {
        let traits = table.traits(block);
        Self {
            model: BakedModel::of(table.model(block)),
            layer: traits.layer,
            is_dark: traits.opacity >= 15,
        }
    }
}

/// Quads that look one way, and have no corners yet.
struct Batch<'a> {
    /// The word of each one's corners has the index of the cell that lights it.
    quads: [PackedQuad; BATCH],
    details: [Option<Detail<'a>>; BATCH],
    len: usize,
}

const BATCH: usize = 32;

#[derive(Clone, Copy)]
struct Detail<'a> {
    baked: &'a BakedQuad,
    /// The index in the grid of the quad's own cell.
    own: u16,
    layer: Layer,
}

impl<'a> MeshPass<'a> {
    #[inline(always)]
    pub fn models<I: Isa>(&mut self, isa: I) {
        let around = self.around;
        let own = around.own();
        let solid_masks = ClassMasks::new(around, Class::SOLID);
        let cover_masks = ClassMasks::new(around, Class::COVERS);
        let mut batches =
            [const { Batch { quads: [PackedQuad::ZERO; _], details: [None; _], len: 0 } }; 6];
        let mut last_look = LastAnswer::new(BlockId::AIR, Look::of(around.table, BlockId::AIR));
        let mut last_covers = [const { LastAnswer::new([BlockId::AIR; 2], &FaceMask::EMPTY) }; 6];
        for y in self.layers.clone() {
            if !isa.load(&self.models[y]).any() {
                continue;
            }
            let solid = solid_masks.beside(isa, y);
            let covering = cover_masks.beside(isa, y);
            for cell in self.models[y].cells_in_layer(y) {
                let block = own.get(cell);
                let look = last_look.get(
                    block,
                    #[inline(always)]
                    || Look::of(around.table, block),
                );
                let solid_sides = sides_of(&solid, cell);
                // What is hidden of each side, and in the last place of a quad that lies in none.
                let mut covers = [&FaceMask::EMPTY; FACINGS + 1];
                for side in set_bits(solid_sides & look.model.culled_sides) {
                    covers[side % 8] = &FaceMask::FULL;
                }
                for side in set_bits(sides_of(&covering, cell) & look.model.culled_sides) {
                    let face = Face::ALL[side];
                    let (section, next) = around.step(cell, face);
                    let other = section.get(next);
                    covers[side] = last_covers[side].get(
                        [other, block],
                        #[inline(always)]
                        || around.cover(other, block, face),
                    );
                }

                let own = index_of(cell);
                let in_cell =
                    PackedQuad::cell_part(cell_of(cell), 0).plus(PackedQuad::block_part(block));
                for baked in &look.model.quads {
                    let cover = covers[usize::from(baked.culled_by) % 8];
                    if !(isa.load(&baked.footprint.0) & !isa.load(&cover.0)).any() {
                        continue;
                    }
                    let mut quad = in_cell.plus(baked.part);
                    let facing = usize::from(baked.facing);
                    let Some(batch) = batches.get_mut(facing) else {
                        quad.set_shading(self.shading.flat(own));
                        self.groups[group_of(look.layer, None)].push(quad);
                        continue;
                    };
                    let is_open = (solid_sides >> facing) & 1 == 0;
                    let is_lit_from_front = (baked.is_on_border | look.is_dark) & is_open;
                    let front = own.wrapping_add(FRONT_OFFSETS[facing]);
                    quad.set_shading(if is_lit_from_front { front } else { own } as u64);
                    batch.quads[batch.len % BATCH] = quad;
                    batch.details[batch.len % BATCH] =
                        Some(Detail { baked, own: own as u16, layer: look.layer });
                    batch.len += 1;
                    if batch.len == BATCH {
                        self.finish_batch(isa, Face::ALL[facing], batch);
                    }
                }
            }
        }
        for (face, batch) in Face::ALL.into_iter().zip(&mut batches) {
            if batch.len > 0 {
                self.finish_batch(isa, face, batch);
            }
        }
    }

    /// Gives the quads of a batch their corners, and moves them to their groups.
    #[inline(always)]
    fn finish_batch<I: Isa>(&mut self, isa: I, face: Face, batch: &mut Batch) {
        isa.outlined(
            #[inline(always)]
            || {
                let quads = &mut batch.quads[..std::mem::take(&mut batch.len)];
                self.shading.light_sides(isa, face, quads);
                let has_occlusion = self.shading.options.ambient_occlusion;
                let grid = &self.shading.octants.grid;
                for (quad, detail) in quads.iter().zip(&batch.details) {
                    let Detail { baked, own, layer } = detail.expect("one for each quad");
                    let mut corners = baked.blend.light(quad.corners_word());
                    if has_occlusion {
                        corners |= baked.probes.occlusion(grid, own.into());
                    }
                    let mut quad = *quad;
                    quad.set_shading(corners);
                    self.groups[group_of(layer, Some(face))].push(quad);
                }
            },
        );
    }
}

/// By [`Face`], what the cell in front adds to an index, wrapping.
const FRONT_OFFSETS: [usize; 6] = {
    let mut offsets = [0; 6];
    let mut side = 0;
    while side < 6 {
        offsets[side] = neighbour(0, Face::ALL[side]);
        side += 1;
    }
    offsets
};

#[inline(always)]
fn cell_of(cell: LocalPos) -> [u32; 3] {
    [cell.x() as u32, cell.y() as u32, cell.z() as u32]
}
