//! Blocks that are neither solid nor fluid: cubes that can be seen through, and models.

use voxrt_core::kernel::{Class, Isa, Mask, Plane};
use voxrt_core::{BlockId, Face, FaceMask, LocalPos};

use super::{Pass, group};
use crate::PackedQuad;
use crate::quad::ANGLED;

impl Pass<'_, '_> {
    /// Takes out of a cube's faces those that a neighbour covers without being solid.
    #[inline(always)]
    pub(super) fn cull_covered<I: Isa>(&self, isa: I, face: Face, faces: &mut Mask) {
        let around = self.around;
        if !(around.own().classes() | around.side(face).classes()).has(Class::COVERS) {
            return;
        }
        // Neighbours come in runs of one pair of blocks, such as snow on grass or glass on glass.
        let mut last = ((BlockId::UNKNOWN, BlockId::UNKNOWN), false);
        for y in self.layers.clone() {
            let doubtful = isa.load(&faces[y]) & around.beside(isa, Class::COVERS, face, y);
            for at in Plane::of(doubtful).cells() {
                let cell = LocalPos::from_index(y * 256 + at);
                let (section, next) = around.step(cell, face);
                let pair = (section.get(next), around.own().get(cell));
                if last.0 != pair {
                    last = (pair, around.hides(pair.0, pair.1, face, &FaceMask::FULL));
                }
                faces.set(cell, !last.1);
            }
        }
    }

    #[inline(always)]
    pub(super) fn clear_cubes<I: Isa>(&mut self, isa: I) {
        let around = self.around;
        let (cubes, mut faces) = (around.own().mask(Class::CLEAR_CUBE), Mask::EMPTY);
        for face in Face::ALL {
            for y in self.layers.clone() {
                faces[y] =
                    Plane::of(isa.load(&cubes[y]) & !around.beside(isa, Class::SOLID, face, y));
            }
            self.cull_covered(isa, face, &mut faces);
            self.cubes(isa, face, &faces);
            // Nearly always they are all of one layer, as leaves or glass are.
            let mut last = (BlockId::UNKNOWN, 0);
            for mut quad in self.merger.quads(face, self.blocks) {
                if self.blocks.is_wide {
                    quad = quad.with_block(around.own().get(quad.local()));
                }
                if last.0 != quad.block() {
                    last = (
                        quad.block(),
                        group(around.table.traits(quad.block()).layer, face as usize),
                    );
                }
                self.groups[last.1].push(quad);
            }
        }
    }

    #[inline(always)]
    pub(super) fn models(&mut self) {
        let (around, table) = (self.around, self.around.table);
        let cells = &around.models;
        for y in self.layers.clone() {
            for cell in cells[y].cells().map(|at| LocalPos::from_index(y * 256 + at)) {
                let block = around.own().get(cell);
                let traits = table.traits(block);
                for (number, quad) in table.model(block).quads.iter().enumerate() {
                    if let Some(face) = quad.cull {
                        let (section, next) = around.step(cell, face);
                        if section.mask(Class::SOLID).get(next)
                            || section.mask(Class::COVERS).get(next)
                                && around.hides(section.get(next), block, face, &quad.footprint)
                        {
                            continue;
                        }
                    }
                    let facing = quad.facing.map_or(ANGLED, |face| face as usize);
                    let mut packed = PackedQuad::in_cell(cell, facing, block, number);
                    packed.corners = self.shading.model_quad(cell, quad, traits.opacity >= 15);
                    self.groups[group(traits.layer, facing)].push(packed);
                }
            }
        }
    }
}
