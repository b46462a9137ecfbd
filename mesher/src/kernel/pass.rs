//! Making a section's quads, in the order of their groups, with the light of one field.

use std::ops::Range;

use voxrt_core::internal::{Class, Isa, Mask, MaskedSection};
use voxrt_core::{Face, FluidKind};

use super::DRAWN_BESIDES_SOLID;
use super::batch::BatchArrays;
use super::cell_blocks::CellBlocks;
use super::facing::Facing;
use super::fluid_surface::{CellLifts, class_of};
use super::looks::Looks;
use super::merge::MergedFaces;
use super::neighbourhood::Neighbourhood;
use super::rules::MergeRules;
use super::shading::Shading;
use crate::packed::{GROUPS, group_of};
use crate::{PackedMesh, PackedQuad};

pub struct MeshPass<'a> {
    pub around: &'a Neighbourhood<'a>,
    /// The layers that may have quads.
    pub layers: Range<usize>,
    pub blocks: &'a CellBlocks,
    pub rules: MergeRules<'a>,
    pub shading: Shading<'a>,
    pub merged: &'a mut MergedFaces,
    /// Room for what [`MergeRules::may_join`] gives.
    pub may_join: &'a mut [Mask; 2],
    /// The cells that have [`Class::MODEL`].
    pub models: &'a Mask,
    /// By [`Face`].
    pub batches: &'a mut [BatchArrays; 6],
    /// All quads but those of solid cubes, which go straight to the mesh. Empty between passes.
    pub groups: &'a mut [Vec<PackedQuad>; GROUPS],
    /// Room for quads on their way to a group.
    pub unsorted: &'a mut Vec<PackedQuad>,
    /// Room for the runs of quads that a cell has picked from its model.
    pub picked: &'a mut Vec<Range<usize>>,
    /// The cells of fluid whose corners lie between the heights that a quad can have, in order.
    pub lifts: &'a mut Vec<CellLifts>,
}

impl<'a> MeshPass<'a> {
    /// `faces` has the sides of solid cubes that touch no other, by [`Face`].
    #[inline(always)]
    pub fn run<I: Isa>(&mut self, isa: I, faces: &mut [Mask; 6], out: &mut PackedMesh) {
        let own = self.around.own();
        let table = self.around.table;
        let has_more_than_solid =
            own.classes().meets(DRAWN_BESIDES_SOLID) || own.has(Class::HAS_OVERLAYS);
        // Most sections have nothing but solid cubes, and need no looks.
        let mut all_looks;
        let mut looks = None;
        if has_more_than_solid || self.around.classes.has(Class::COVERS) {
            all_looks = Looks::new(table);
            looks = Some(&mut all_looks);
        }
        if let Some(looks) = &mut looks
            && has_more_than_solid
        {
            isa.outlined(
                #[inline(always)]
                || self.all_but_solid_cubes(isa, looks),
            );
        }
        out.clear();
        let layers = self.layers.clone();
        let rules = self.rules;
        // Solid cubes are opaque, and the first six groups are the opaque layer's faces.
        for face in Face::ALL {
            if own.has(Class::SOLID) {
                let faces = &mut faces[face as usize];
                if let Some(looks) = &mut looks {
                    self.cull_covered(isa, face, faces, &layers, looks);
                }
                let first = out.quads.len();
                self.cube_sides(isa, face, faces, &layers, &rules, &mut out.quads);
                if let Some(looks) = &mut looks
                    && own.has(Class::HAS_OVERLAYS)
                {
                    self.add_overlays(face, &out.quads[first..], looks);
                }
            }
            self.close_group(face as usize, out);
        }
        if has_more_than_solid {
            for group in Face::ALL.len()..GROUPS {
                self.close_group(group, out);
            }
        } else {
            out.ends[Face::ALL.len()..].fill(out.quads.len() as u32);
        }
    }

    /// Repeats the sides of cubes for their overlays. An overlay so has the very corners of its
    /// side, and a GPU finds the two equally deep.
    #[inline(never)]
    fn add_overlays(&mut self, face: Face, sides: &[PackedQuad], looks: &mut Looks) {
        for side in sides {
            let look = looks.get(side.block());
            for (number, overlay) in look.model.quads.iter().enumerate().skip(Face::ALL.len()) {
                if overlay.facing == Some(face) {
                    let group = group_of(overlay.layer.unwrap_or(look.layer), Some(face));
                    self.groups[group].push(side.with_model_quad(number));
                }
            }
        }
    }

    /// Moves what waits for a group to the mesh, where the group then ends.
    #[inline]
    fn close_group(&mut self, group: usize, out: &mut PackedMesh) {
        if !self.groups[group].is_empty() {
            out.quads.append(&mut self.groups[group]);
        }
        out.ends[group] = out.quads.len() as u32;
    }

    #[inline(always)]
    fn all_but_solid_cubes<I: Isa>(&mut self, isa: I, looks: &mut Looks<'a>) {
        let own = self.around.own();
        if own.has(Class::CLEAR_CUBE) {
            self.clear_cubes(isa, looks);
        }
        if own.has(Class::MODEL) {
            isa.outlined(
                #[inline(always)]
                || self.models(isa, looks),
            );
        }
        for kind in [FluidKind::Water, FluidKind::Lava] {
            if own.has(class_of(kind)) {
                isa.outlined(
                    #[inline(always)]
                    || self.fluid(isa, kind),
                );
            }
        }
    }

    /// Merges and shades whole sides of cells, which all lie in `layers`, and appends their quads.
    #[inline(always)]
    pub fn cube_sides<I: Isa>(
        &mut self,
        isa: I,
        face: Face,
        faces: &Mask,
        layers: &Range<usize>,
        rules: &MergeRules,
        out: &mut Vec<PackedQuad>,
    ) {
        let first = out.len();
        specialised_for_axis!(isa, face, {
            self.merge_and_emit(isa, face, faces, layers, rules, out);
        });
        if self.shading.options.is_shaded() {
            self.shading.shade_sides(isa, face, out, first);
        }
        if self.blocks.has_wide_indices {
            look_up_blocks(self.around.own(), &mut out[first..]);
        }
    }

    #[inline(always)]
    fn merge_and_emit<I: Isa>(
        &mut self,
        isa: I,
        facing: Facing,
        faces: &Mask,
        layers: &Range<usize>,
        rules: &MergeRules,
        out: &mut Vec<PackedQuad>,
    ) {
        let options = self.shading.options;
        let may_join = rules.may_join(isa, facing, layers, self.may_join);
        self.merged.merge(isa, facing, faces, layers, may_join);
        self.merged.emit(isa, facing, self.blocks, options, out);
    }
}

/// Gives quads their blocks, in a section whose palette is too large for [`CellBlocks`].
#[cold]
fn look_up_blocks(section: &MaskedSection, quads: &mut [PackedQuad]) {
    for quad in quads {
        *quad = quad.with_block(section.get(quad.local()));
    }
}
