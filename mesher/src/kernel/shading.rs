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
use voxrt_core::{Face, LocalPos, ModelQuad};

use super::field::LightField;
use super::grid::{index_of, neighbour};
use super::merge::Merger;
use super::octants::{Octants, side_corners};
use crate::corners::{
    DAYLIGHT, LIGHT_BITS, SKY_SHIFT, block_light, each_corner, from_corners, sky_light, to_corners,
};
use crate::{Lighting, MeshOptions};

#[derive(Clone, Copy)]
pub struct Shading<'a> {
    pub options: MeshOptions,
    pub field: &'a LightField,
    pub octants: &'a Octants,
}

impl Shading<'_> {
    /// Shades the quads of a merger. One that merged is constant along each axis on which it did,
    /// so any of its cells speaks for all.
    #[inline(always)]
    pub fn shade_merged<I: Isa>(&self, isa: I, face: Face, merger: &mut Merger) {
        let Merger { cells, corners, shading_scratch, .. } = merger;
        let count = cells.cells().len();
        if self.options.averages_corners() {
            let out = &mut corners[..count.next_multiple_of(4)];
            specialised_for_face!(isa, face, {
                self.field.corners_of_all(isa, cells.in_groups(), face, shading_scratch, out);
            });
        } else {
            corners[..count].fill(DAYLIGHT);
        }
        if self.options.is_shaded() && self.options.lighting != Lighting::Smooth {
            self.replace_light_with_flat(face, cells.cells(), corners);
        }
        if !self.octants.is_empty() {
            self.replace_occlusion_near_partial_blocks(face, cells.cells(), corners);
        }
    }

    fn replace_light_with_flat(&self, face: Face, cells: &[u16], corners: &mut [u64]) {
        for (&cell, corners) in cells.iter().zip(corners) {
            let front = neighbour(index_of(LocalPos::from_index(cell.into())), face);
            *corners = (*corners & !LIGHT_BITS) | self.flat(front);
        }
    }

    fn replace_occlusion_near_partial_blocks(
        &self,
        face: Face,
        cells: &[u16],
        corners: &mut [u64],
    ) {
        let points = side_corners(face);
        for (&cell, corners) in cells.iter().zip(corners) {
            let cell = LocalPos::from_index(cell.into());
            if self.octants.near.get(cell) {
                *corners = (*corners & LIGHT_BITS)
                    | self.octants.occlusion(self.field, cell, face, &points);
            }
        }
    }

    /// The light at the corners of a side of a cell, from the cell in front, or if that is solid
    /// from the cell itself.
    #[inline(always)]
    pub fn light_outside(&self, cell: LocalPos, face: Face) -> u64 {
        self.light_around(self.open_cell_in_front(cell, face), face)
    }

    /// The corners of a quad of a model. `is_dark` says that no light enters the model's own cell.
    #[inline(always)]
    pub fn model_quad(&self, cell: LocalPos, quad: &ModelQuad, is_dark: bool) -> u64 {
        let Some(face) = quad.facing else { return self.flat(index_of(cell)) };
        let depth = quad.corners[0][face.axis() as usize];
        let is_on_border = if face.is_positive() { depth >= 1.0 } else { depth <= 0.0 };
        let lit_from = if is_on_border || is_dark {
            self.open_cell_in_front(cell, face)
        } else {
            index_of(cell)
        };
        let mut corners = self.light_around(lit_from, face);
        let is_even = corners == each_corner(to_corners(corners)[0]);
        if !is_even {
            corners = interpolate(corners, face, &quad.corners);
        }
        if self.options.ambient_occlusion {
            corners |= self.octants.occlusion(self.field, cell, face, &quad.corners);
        }
        corners
    }

    #[inline(always)]
    fn open_cell_in_front(&self, cell: LocalPos, face: Face) -> usize {
        let own = index_of(cell);
        let front = neighbour(own, face);
        if self.field.is_solid(front) { own } else { front }
    }

    #[inline(always)]
    fn light_around(&self, index: usize, face: Face) -> u64 {
        match self.options.lighting {
            Lighting::Smooth => self.field.corners(index, face) & LIGHT_BITS,
            _ => self.flat(index),
        }
    }

    #[inline(always)]
    fn flat(&self, index: usize) -> u64 {
        if self.options.lighting == Lighting::None { DAYLIGHT } else { self.field.flat(index) }
    }
}

/// The light at four points of a side, blended from the light at its corners.
#[inline]
fn interpolate(side: u64, face: Face, points: &[[f32; 3]; 4]) -> u64 {
    /// Weights count sixteenths along each of the two edges, so they add up to this.
    const TOTAL_WEIGHT: u32 = 16 * 16;
    // Each level gets half of a word, where it has room to be weighted. Both are blended at once.
    let halves = |block: u32, sky: u32| block | (sky << 16);
    let corners =
        to_corners(side).map(|corner| halves(block_light(corner).into(), sky_light(corner).into()));
    let blend = |from: u32, to: u32, sixteenths: u32| from * (16 - sixteenths) + to * sixteenths;
    from_corners(points.map(|point| {
        let [along_first, along_last] =
            face.edges().map(|axis| ((point[axis as usize] * 16.0) as u32).min(16));
        let near = blend(corners[0], corners[1], along_first);
        let far = blend(corners[3], corners[2], along_first);
        let rounded = blend(near, far, along_last) + halves(TOTAL_WEIGHT / 2, TOTAL_WEIGHT / 2);
        let block = rounded as u16 / TOTAL_WEIGHT as u16;
        let sky = (rounded >> 16) as u16 / TOTAL_WEIGHT as u16;
        block | (sky << SKY_SHIFT)
    }))
}
