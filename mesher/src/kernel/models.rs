//! Blocks that are not cubes, such as stairs, fences and plants.
//!
//! Each cell is visited once, to find which of its quads show and what shades them. Those quads wait
//! in a [`Batch`] for their facing, since light is quicker to find for many
//! that look one way.

use std::ops::Range;

use voxrt_core::internal::{Choices, Class, Isa, Plane, Rows};
use voxrt_core::{BlockId, BlockPos, Face, LocalPos};

use super::baked::BakedQuad;
use super::batch::{Batch, Unshaded};
use super::cell_blocks::block_in;
use super::class_masks::ClassMasks;
use super::grid::index_of;
use super::looks::{Look, Looks};
use super::pass::MeshPass;
use super::steps::STEPS;
use super::words::{WORD, WORDS_IN_LAYER, take_lowest_bit};
use crate::PackedQuad;
use crate::packed::group_of;

/// By [`Face`], the cells of one word of a mask whose neighbour on that side is solid, and those
/// whose neighbour may cover a part of them.
struct Beside {
    solid: [u64; 6],
    covering: [u64; 6],
}

/// One cell that has a model.
#[derive(Clone, Copy)]
struct ModelCell<'a> {
    local: LocalPos,
    /// Its bit in its word of a mask.
    bit: u64,
    /// Its index in the grid.
    index: usize,
    look: Look<'a>,
    /// What its quads have in common.
    part: PackedQuad,
}

impl<'a> MeshPass<'a> {
    #[inline(always)]
    pub fn models<I: Isa>(&mut self, isa: I, looks: &mut Looks<'a>) {
        let around = self.around;
        let solid_masks = ClassMasks::new(around, Class::SOLID);
        let cover_masks = ClassMasks::new(around, Class::COVERS);
        let mut batches = [Batch::EMPTY; 6];
        let mut picked = std::mem::take(self.picked);
        for y in self.layers.clone() {
            let cells: Plane = self.models[y];
            if !isa.load(&cells).any() {
                continue;
            }
            let solid = solid_masks.beside(isa, y);
            let covering = cover_masks.beside(isa, y);
            for word in 0..WORDS_IN_LAYER {
                let mut bits = cells.words()[word];
                if bits == 0 {
                    continue;
                }
                let mut beside = Beside { solid: [0; _], covering: [0; _] };
                for side in 0..6 {
                    beside.solid[side] = word_of(&solid[side], word);
                    beside.covering[side] = word_of(&covering[side], word);
                }
                while bits != 0 {
                    let bit = take_lowest_bit(&mut bits);
                    let local = LocalPos::from_index((y * WORDS_IN_LAYER + word) * WORD + bit);
                    let block = self.blocks.block(around.own(), local);
                    let place = [local.x() as u32, y as u32, local.z() as u32];
                    let part =
                        PackedQuad::cell_part(place, 0).plus(isa, PackedQuad::block_part(block));
                    let cell = ModelCell {
                        local,
                        bit: 1 << bit,
                        index: index_of(local),
                        look: *looks.get(block),
                        part,
                    };
                    let model = cell.look.model;
                    let all = [0..model.quads.len(); 1];
                    let mut runs = &all[..];
                    if let Some(choices) = &model.choices {
                        pick(choices, around.pos.block(local), &mut picked);
                        runs = &picked;
                    }
                    for run in runs {
                        for quad in &model.quads[run.clone()] {
                            if !self.is_culled(isa, &cell, quad, &beside, looks) {
                                self.add_model_quad(isa, &cell, quad, &beside, &mut batches);
                            }
                        }
                    }
                }
            }
        }
        *self.picked = picked;
        for face in Face::ALL {
            let batch = &mut batches[face as usize];
            if !batch.is_empty() {
                batch.finish(
                    isa,
                    face,
                    &mut self.batches[face as usize],
                    &self.shading,
                    self.groups,
                );
            }
        }
    }

    /// Whether a quad lies in a side of its cell, and the neighbour there hides it.
    #[inline(always)]
    fn is_culled<I: Isa>(
        &self,
        isa: I,
        cell: &ModelCell,
        quad: &BakedQuad,
        beside: &Beside,
        looks: &mut Looks,
    ) -> bool {
        let Some(face) = quad.culled_by else { return false };
        if beside.solid[face as usize] & cell.bit != 0 {
            return true;
        }
        if beside.covering[face as usize] & cell.bit == 0 {
            return false;
        }
        let block = self.block_beside(cell.local, face);
        // Blocks come in runs, such as the stairs of a roof.
        if block == cell.look.block {
            return quad.is_covered_by_twin && cell.look.hides_its_twin;
        }
        let neighbour = looks.get(block);
        let cover = isa.load(&neighbour.model.covers[face as usize].0);
        neighbour.hides(|| cell.look.cull_group) && !(isa.load(&quad.footprint.0) & !cover).any()
    }

    #[inline(always)]
    fn add_model_quad<I: Isa>(
        &mut self,
        isa: I,
        cell: &ModelCell,
        baked: &'a BakedQuad,
        beside: &Beside,
        batches: &mut [Batch<'a>; 6],
    ) {
        let mut quad = cell.part.plus(isa, baked.part);
        let layer = baked.layer.unwrap_or(cell.look.layer);
        let Some(face) = baked.facing else {
            let lit_from = if cell.look.is_dark {
                self.shading.brightest_near(cell.index)
            } else {
                cell.index
            };
            quad.set_shading(self.shading.flat(lit_from));
            return self.groups[group_of(layer, None)].push(quad);
        };
        let is_open = beside.solid[face as usize] & cell.bit == 0;
        let is_lit_from_front = (baked.is_on_border | cell.look.is_dark) & is_open;
        let to_light = if is_lit_from_front { STEPS[face as usize].in_grid } else { 0 };
        let lit_from = cell.index.wrapping_add(to_light);
        let group = group_of(layer, Some(face));
        if cell.look.model.is_flat {
            quad.set_shading(self.shading.flat(lit_from));
            return self.groups[group].push(quad);
        }
        let batch = &mut batches[face as usize];
        let unshaded = Unshaded { quad, baked, cell: cell.index, lit_from, group };
        batch.push(&mut self.batches[face as usize], unshaded);
        if batch.is_full() {
            batch.finish(isa, face, &mut self.batches[face as usize], &self.shading, self.groups);
        }
    }

    /// The block on one side of a cell.
    #[inline(always)]
    pub fn block_beside(&self, cell: LocalPos, face: Face) -> BlockId {
        let (next, leaves_section) = STEPS[face as usize].from(cell);
        if leaves_section {
            block_in(self.around.side(face), next)
        } else {
            self.blocks.block(self.around.own(), next)
        }
    }
}

/// Replaces `out` with the runs of quads that a cell shows.
#[inline(never)]
fn pick(choices: &Choices, cell: BlockPos, out: &mut Vec<Range<usize>>) {
    out.clear();
    out.extend(choices.at(cell));
}

#[inline(always)]
fn word_of(plane: &Plane, word: usize) -> u64 {
    bytemuck::cast_ref::<_, [u64; WORDS_IN_LAYER]>(plane)[word]
}
