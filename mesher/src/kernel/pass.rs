//! Making a section's quads, in the order of their groups, with the light of one field.

use std::ops::Range;

use voxrt_core::internal::{Class, Isa, Mask};
use voxrt_core::{Face, FluidKind};

use super::DRAWN_BESIDES_SOLID;
use super::cell_blocks::CellBlocks;
use super::merge::{MergeRules, Merger};
use super::neighbourhood::Neighbourhood;
use super::shading::Shading;
use crate::packed::GROUPS;
use crate::{PackedMesh, PackedQuad};

pub struct MeshPass<'a> {
    pub around: &'a Neighbourhood<'a>,
    /// The layers that may have quads.
    pub layers: Range<usize>,
    pub blocks: &'a CellBlocks,
    pub rules: MergeRules<'a>,
    pub shading: Shading<'a>,
    pub merger: &'a mut Merger,
    /// All quads but those of solid cubes, which go straight to the mesh. Empty between passes.
    pub groups: &'a mut [Vec<PackedQuad>; GROUPS],
}

impl MeshPass<'_> {
    /// `faces` has the sides of solid cubes that touch no other, by [`Face`].
    #[inline(always)]
    pub fn run<I: Isa>(&mut self, isa: I, faces: &mut [Mask; 6], out: &mut PackedMesh) {
        let own = self.around.own();
        if own.classes().meets(DRAWN_BESIDES_SOLID) {
            isa.outlined(
                #[inline(always)]
                || self.all_but_solid_cubes(isa),
            );
        }
        out.clear();
        for group in 0..GROUPS {
            // Solid cubes are opaque, and the first six groups are the opaque layer's faces.
            if let Some(&face) = Face::ALL.get(group)
                && own.has(Class::SOLID)
            {
                self.solid_cubes(isa, face, &mut faces[face as usize], &mut out.quads);
            }
            if !self.groups[group].is_empty() {
                out.quads.append(&mut self.groups[group]);
            }
            out.ends[group] = out.quads.len() as u32;
        }
    }

    #[inline(always)]
    fn all_but_solid_cubes<I: Isa>(&mut self, isa: I) {
        let own = self.around.own();
        if own.has(Class::CLEAR_CUBE) {
            self.clear_cubes(isa);
        }
        if own.has(Class::MODEL) {
            self.models();
        }
        for kind in [FluidKind::Water, FluidKind::Lava] {
            self.fluid(isa, kind);
        }
    }

    #[inline(always)]
    fn solid_cubes<I: Isa>(
        &mut self,
        isa: I,
        face: Face,
        faces: &mut Mask,
        out: &mut Vec<PackedQuad>,
    ) {
        self.cull_covered(isa, face, faces);
        self.merge_and_shade(isa, face, faces, self.rules);
        let first = out.len();
        out.extend(self.merger.quads(face, self.blocks));
        if self.blocks.has_wide_indices {
            for quad in &mut out[first..] {
                *quad = quad.with_block(self.around.own().get(quad.local()));
            }
        }
    }

    /// Merges and shades whole sides of cells, whose quads the merger then holds.
    #[inline(always)]
    pub fn merge_and_shade<I: Isa>(&mut self, isa: I, face: Face, faces: &Mask, rules: MergeRules) {
        self.merger.merge(isa, face, faces, &self.layers, &rules);
        self.shading.shade_merged(isa, face, self.merger);
    }
}
