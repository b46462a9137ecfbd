//! Blocks that are neither solid nor fluid: cubes that can be seen through, and models.

use voxrt_core::internal::{Class, FaceMask, Isa, Mask, ModelQuadExt, Plane};
use voxrt_core::{BlockId, Face, LocalPos, ModelQuad};

use super::pass::MeshPass;
use crate::PackedQuad;
use crate::packed::group_of;

/// Remembers the last answer to a question, since blocks come in runs.
struct LastAnswer<Question, Answer> {
    question: Question,
    answer: Answer,
}

impl<Question: PartialEq, Answer: Copy> LastAnswer<Question, Answer> {
    #[inline(always)]
    fn get(&mut self, question: Question, work_out: impl FnOnce() -> Answer) -> Answer {
        if self.question != question {
            *self = Self { question, answer: work_out() };
        }
        self.answer
    }
}

impl MeshPass<'_> {
    /// Takes out of a cube's faces those that a neighbour covers without being solid.
    #[inline(always)]
    pub fn cull_covered<I: Isa>(&self, isa: I, face: Face, faces: &mut Mask) {
        let around = self.around;
        if !(around.own().classes() | around.side(face).classes()).has(Class::COVERS) {
            return;
        }
        // One pair of blocks tends to repeat, such as snow on grass or glass on glass.
        let mut last_pair = LastAnswer { question: [BlockId::UNKNOWN; 2], answer: false };
        for y in self.layers.clone() {
            let may_be_covered = isa.load(&faces[y]) & around.beside(isa, Class::COVERS, face, y);
            for cell in Plane::of(may_be_covered).cells_in_layer(y) {
                let (section, next) = around.step(cell, face);
                let neighbour = section.get(next);
                let block = around.own().get(cell);
                let is_hidden = last_pair.get([neighbour, block], || {
                    around.hides(neighbour, block, face, &FaceMask::FULL)
                });
                faces.set(cell, !is_hidden);
            }
        }
    }

    #[inline(always)]
    pub fn clear_cubes<I: Isa>(&mut self, isa: I) {
        let around = self.around;
        let cubes = around.own().mask(Class::CLEAR_CUBE);
        let mut faces = Mask::EMPTY;
        for face in Face::ALL {
            for y in self.layers.clone() {
                faces[y] =
                    Plane::of(isa.load(&cubes[y]) & !around.beside(isa, Class::SOLID, face, y));
            }
            self.cull_covered(isa, face, &mut faces);
            self.merge_and_shade(isa, face, &faces, self.rules);
            let mut last_block = LastAnswer { question: BlockId::UNKNOWN, answer: 0 };
            for mut quad in self.merger.quads(face, self.blocks) {
                if self.blocks.has_wide_indices {
                    quad = quad.with_block(around.own().get(quad.local()));
                }
                let block = quad.block();
                let group = last_block
                    .get(block, || group_of(around.table.traits(block).layer, Some(face)));
                self.groups[group].push(quad);
            }
        }
    }

    #[inline(always)]
    pub fn models(&mut self) {
        let around = self.around;
        for y in self.layers.clone() {
            for cell in around.models[y].cells_in_layer(y) {
                let block = around.own().get(cell);
                let traits = around.table.traits(block);
                let is_dark = traits.opacity >= 15;
                for (number, quad) in around.table.model(block).quads.iter().enumerate() {
                    if self.is_culled(cell, block, quad) {
                        continue;
                    }
                    let corners = self.shading.model_quad(cell, quad, is_dark);
                    let packed = PackedQuad::in_cell(cell, quad.facing, block, number, corners);
                    self.groups[group_of(traits.layer, quad.facing)].push(packed);
                }
            }
        }
    }

    /// Whether a quad lies on a side of its cell, and the neighbour there hides it.
    #[inline(always)]
    fn is_culled(&self, cell: LocalPos, block: BlockId, quad: &ModelQuad) -> bool {
        let Some(face) = quad.cull else { return false };
        let (section, next) = self.around.step(cell, face);
        if section.mask(Class::SOLID).get(next) {
            return true;
        }
        section.mask(Class::COVERS).get(next)
            && self.around.hides(section.get(next), block, face, quad.footprint())
    }
}
