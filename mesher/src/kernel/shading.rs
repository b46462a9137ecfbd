//! Putting light and occlusion on the corners of quads.
//!
//! Each corner of a face touches four of the 3×3 cells in front of it. Its light is their average,
//! and its occlusion is how many of the outer three shade it.
//!
//! ```text
//!   15   15   14        the cells in front of a face, with one of stone (#)
//!      ┌────┐           top left:     (15 + 15 + 15 + 15) / 4, occlusion 0
//!   15 │ 15 │ 14        bottom right: (15 + 14 + 14 + 15) / 4, occlusion 1,
//!      └────┘                         as stone takes the middle cell's light
//!   14   14    #
//! ```

use voxrt_core::internal::Isa;
use voxrt_core::{Face, LocalPos};

use super::field::LightField;
use super::grid::{index, index_of, neighbour};
use super::octants::Octants;
use super::probes::SIDE_PROBES;
use super::side_corners::average_corners;
use crate::corners::{DAYLIGHT, LIGHT_BITS, block_light, sky_light};
use crate::{Lighting, MeshOptions, PackedQuad};

/// What fills up a group of four quads. It may be lit by any cell.
pub const FILLER: PackedQuad = PackedQuad::cell_part([0; 3], index([0; 3]));

/// Until a quad is shaded, the word of its corners holds the index of the cell that lights it.
#[derive(Clone, Copy)]
pub struct Shading<'a> {
    pub options: MeshOptions,
    pub field: &'a LightField,
    pub octants: &'a Octants,
}

impl Shading<'_> {
    /// Shades whole sides of cells, from quad `first` on. A quad that merged is constant along each axis on which it did,
    /// so any of its cells speaks for all.
    #[inline(always)]
    pub fn shade_sides<I: Isa>(&self, isa: I, face: Face, out: &mut Vec<PackedQuad>, first: usize) {
        if self.options.averages_corners() {
            // The last group of four is filled up for the while.
            let len = out.len();
            out.extend_from_slice(&[FILLER; 3]);
            self.average_corners(isa, face, out[first..].as_chunks_mut().0);
            out.truncate(len);
        }
        let quads = &mut out[first..];
        if self.options.lighting != Lighting::Smooth {
            self.replace_light_with_flat(face, quads);
        }
        if self.octants.has_partial {
            isa.outlined(
                #[inline(always)]
                || self.replace_occlusion_near_partial_blocks(isa, face, quads),
            );
        }
    }

    /// Gives quads the light at the corners of a whole side. Their other bits mean nothing.
    #[inline(always)]
    pub fn light_sides<I: Isa>(&self, isa: I, face: Face, quads: &mut [[PackedQuad; 4]]) {
        if self.options.lighting == Lighting::Smooth {
            return self.average_corners(isa, face, quads);
        }
        for quad in quads.as_flattened_mut() {
            quad.set_shading(self.flat(quad.corners_word() as usize));
        }
    }

    #[inline(always)]
    fn average_corners<I: Isa>(&self, isa: I, face: Face, quads: &mut [[PackedQuad; 4]]) {
        let field = self.field;
        specialised_for_axis!(isa, face, { average_corners(isa, field, face, quads) });
    }

    fn replace_light_with_flat(&self, face: Face, quads: &mut [PackedQuad]) {
        let kept = if self.options.ambient_occlusion { !LIGHT_BITS } else { 0 };
        for quad in quads {
            let front = neighbour(index_of(quad.local()), face);
            quad.set_shading((quad.corners_word() & kept) | self.flat(front));
        }
    }

    #[inline(always)]
    fn replace_occlusion_near_partial_blocks<I: Isa>(
        &self,
        isa: I,
        face: Face,
        quads: &mut [PackedQuad],
    ) {
        let normal = face.axis();
        let probes = &SIDE_PROBES[face as usize];
        for quad in quads {
            let cell = quad.local();
            if self.octants.near.get(cell) {
                let occlusion = probes.occlusion(isa, normal, &self.octants.grid, index_of(cell));
                quad.set_shading((quad.corners_word() & LIGHT_BITS) | occlusion);
            }
        }
    }

    /// The light at the corners of a side of a cell, from the cell in front, or if that is solid
    /// from the cell itself.
    #[inline(always)]
    pub fn light_outside(&self, cell: LocalPos, face: Face) -> u64 {
        let own = index_of(cell);
        let front = neighbour(own, face);
        let lit_from = if self.field.is_solid(front) { own } else { front };
        match self.options.lighting {
            Lighting::Smooth => self.field.corners(lit_from, face) & LIGHT_BITS,
            _ => self.flat(lit_from),
        }
    }

    /// Of a cell and the six beside it, the one with the most light.
    #[inline(never)]
    pub fn brightest_near(&self, index: usize) -> usize {
        let light = |&cell: &usize| {
            let value = self.field.get(cell);
            block_light(value) + sky_light(value)
        };
        let beside = Face::ALL.map(|face| neighbour(index, face));
        beside.into_iter().chain([index]).max_by_key(light).unwrap_or(index)
    }

    /// The light of one cell, at all four corners.
    #[inline(always)]
    pub fn flat(&self, index: usize) -> u64 {
        if self.options.lighting == Lighting::None { DAYLIGHT } else { self.field.flat(index) }
    }
}
