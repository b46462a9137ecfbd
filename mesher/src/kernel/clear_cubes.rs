//! The sides of cubes that a shape hides, and cubes that can be seen through.

use std::ops::Range;

use voxrt_core::internal::{Class, FaceMask, Isa, LocalPosExt, Mask, Plane, Rows, beside};
use voxrt_core::{BlockId, Face, Layer};

use super::last_answer::LastAnswer;
use super::pass::MeshPass;
use super::words::span_of;
use crate::packed::group_of;

impl MeshPass<'_> {
    /// Takes out of a cube's faces those that a neighbour covers without being solid.
    #[inline(always)]
    pub fn cull_covered<I: Isa>(
        &self,
        isa: I,
        face: Face,
        faces: &mut Mask,
        layers: &Range<usize>,
    ) {
        let around = self.around;
        let own = around.own();
        let side = around.side(face);
        if !(own.classes() | side.classes()).has(Class::COVERS) {
            return;
        }
        isa.outlined(
            #[inline(always)]
            || {
                let own_covers = own.mask(Class::COVERS);
                let side_covers = side.mask(Class::COVERS);
                // One pair of blocks tends to repeat, such as snow on grass or glass on glass.
                let mut last_pair = LastAnswer::new([BlockId::UNKNOWN; 2], false);
                for y in layers.clone() {
                    let may_be_covered =
                        isa.load(&faces[y]) & beside(isa, face, y, own_covers, side_covers);
                    if !may_be_covered.any() {
                        continue;
                    }
                    for cell in Plane::of(may_be_covered).cells_in_layer(y) {
                        let (next, leaves_section) = cell.step(face);
                        let neighbour = if leaves_section { side.get(next) } else { own.get(next) };
                        let block = own.get(cell);
                        let is_hidden = last_pair.get([neighbour, block], || {
                            around.cover(neighbour, block, face) == &FaceMask::FULL
                        });
                        faces[y].0[cell.z()] ^= u16::from(is_hidden) << cell.x();
                    }
                }
            },
        );
    }

    #[inline(always)]
    pub fn clear_cubes<I: Isa>(&mut self, isa: I) {
        let around = self.around;
        let cubes = around.own().mask(Class::CLEAR_CUBE);
        let layers = span_of(cubes.layers(isa));
        let only_layer = self.only_layer_of_clear_cubes();
        let rules = self.rules;
        let solid = around.own().mask(Class::SOLID);
        let mut faces = Mask::EMPTY;
        for face in Face::ALL {
            let solid_beside = around.side(face).mask(Class::SOLID);
            for y in layers.clone() {
                faces[y] =
                    Plane::of(isa.load(&cubes[y]) & !beside(isa, face, y, solid, solid_beside));
            }
            self.cull_covered(isa, face, &mut faces, &layers);
            let mut quads = std::mem::take(self.unsorted);
            self.cube_sides(isa, face, &faces, &layers, &rules, &mut quads);
            if let Some(layer) = only_layer {
                self.groups[group_of(layer, Some(face))].append(&mut quads);
            }
            for quad in quads.drain(..) {
                let layer = around.table.traits(quad.block()).layer;
                self.groups[group_of(layer, Some(face))].push(quad);
            }
            *self.unsorted = quads;
        }
    }

    /// The layer of the section's clear cubes, if all have the same.
    fn only_layer_of_clear_cubes(&self) -> Option<Layer> {
        let traits = self.around.own().counts().map(|(block, _)| self.around.table.traits(block));
        let mut clear = traits.filter(|traits| traits.is_cube && !traits.is_opaque_cube);
        let first = clear.next()?.layer;
        clear.all(|traits| traits.layer == first).then_some(first)
    }
}
