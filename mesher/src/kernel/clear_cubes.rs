//! The sides of cubes that a shape hides, and cubes that can be seen through.

use std::ops::Range;

use voxrt_core::internal::{Class, Isa, Mask, Plane, TraitsExt, beside};
use voxrt_core::{Face, Layer, LocalPos};

use super::looks::Looks;
use super::pass::MeshPass;
use super::words::{WORD, WORDS, span_of, take_lowest_bit, used_words, words_of};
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
        looks: &mut Looks,
    ) {
        let own = self.around.own();
        let side = self.around.side(face);
        if !(own.classes() | side.classes()).has(Class::COVERS) {
            return;
        }
        isa.outlined(
            #[inline(always)]
            || {
                let own_covers = own.mask(Class::COVERS);
                let side_covers = side.mask(Class::COVERS);
                let mut may_be_covered = Mask::EMPTY;
                let mut words = 0;
                for y in layers.start..layers.end.min(16) {
                    let cells = isa.load(&faces[y]) & beside(isa, face, y, own_covers, side_covers);
                    may_be_covered[y] = Plane::of(cells);
                    words |= used_words(cells, y);
                }
                while words != 0 {
                    let word = take_lowest_bit(&mut words);
                    let hidden =
                        self.hidden_in_word(face, word, words_of(&may_be_covered)[word], looks);
                    bytemuck::cast_mut::<_, [u64; WORDS]>(faces)[word] &= !hidden;
                }
            },
        );
    }

    /// Those of some cells in one word of a mask whose neighbour hides all of one side.
    #[inline(always)]
    fn hidden_in_word(&self, face: Face, word: usize, mut cells: u64, looks: &mut Looks) -> u64 {
        let mut hidden = 0;
        while cells != 0 {
            let bit = take_lowest_bit(&mut cells);
            let cell = LocalPos::from_index(word * WORD + bit);
            let neighbour = *looks.get(self.block_beside(cell, face));
            let is_hidden = (neighbour.model.covers_wholly >> face as u8) & 1 == 1
                && neighbour.hides(
                    #[inline(always)]
                    || looks.get(self.blocks.block(self.around.own(), cell)).cull_group,
                );
            hidden |= u64::from(is_hidden) << bit;
        }
        hidden
    }

    #[inline(always)]
    pub fn clear_cubes<I: Isa>(&mut self, isa: I, looks: &mut Looks) {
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
            self.cull_covered(isa, face, &mut faces, &layers, looks);
            let mut quads = std::mem::take(self.unsorted);
            self.cube_sides(isa, face, &faces, &layers, &rules, &mut quads);
            if let Some(layer) = only_layer {
                self.groups[group_of(layer, Some(face))].append(&mut quads);
            }
            for quad in quads.drain(..) {
                let layer = looks.get(quad.block()).layer;
                self.groups[group_of(layer, Some(face))].push(quad);
            }
            *self.unsorted = quads;
        }
    }

    /// The layer of the section's clear cubes, if all have the same.
    fn only_layer_of_clear_cubes(&self) -> Option<Layer> {
        let traits = self.around.own().counts().map(|(block, _)| self.around.table.traits(block));
        let mut clear = traits.filter(|traits| traits.merges() && !traits.is_opaque_cube);
        let first = clear.next()?.layer;
        clear.all(|traits| traits.layer == first).then_some(first)
    }
}
