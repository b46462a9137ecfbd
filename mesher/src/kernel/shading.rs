//! Putting light and occlusion on the corners of quads.

use voxrt_core::kernel::Isa;
use voxrt_core::{Face, LocalPos, ModelQuad};

use super::field::{Field, STRIDES, index, step};
use super::merge::Merger;
use super::octants::{Octants, side_corners};
use crate::quad::{DAYLIGHT, EACH_CORNER, LIGHT_BITS, SKY_SHIFT};
use crate::{Lighting, MeshOptions};

#[derive(Clone, Copy)]
pub struct Shading<'a> {
    pub options: MeshOptions,
    pub field: &'a Field,
    pub octants: &'a Octants,
}

#[inline(always)]
fn index_of(cell: LocalPos) -> usize {
    index([cell.x() as i32, cell.y() as i32, cell.z() as i32])
}

#[inline(always)]
fn edge_strides(face: Face) -> [usize; 2] {
    let [a, b] = face.edges();
    [STRIDES[a as usize], STRIDES[b as usize]]
}

impl Shading<'_> {
    /// Shades the quads of a merger. One that merged is constant along each axis on which it did,
    /// so any of its cells speaks for all.
    #[inline(always)]
    pub fn sides<I: Isa>(&self, isa: I, face: Face, merger: &mut Merger) {
        let Merger { cells, corners, starts, .. } = merger;
        let count = cells.cells().len();
        if self.options.ambient_occlusion || self.options.lighting == Lighting::Smooth {
            let out = &mut corners[..count.next_multiple_of(4)];
            macro_rules! for_each_face {
                ($($face:ident)*) => {
                    match face {$(
                        Face::$face => isa.outlined(#[inline(always)] || {
                            self.field.corners_of_all(isa, (cells.in_groups(), Face::$face), starts, out);
                        }),
                    )*}
                };
            }
            for_each_face!(Down Up North South West East);
        } else {
            corners[..count].fill(DAYLIGHT);
        }
        let cells = cells.cells().iter().map(|&cell| LocalPos::from_index(cell.into()));
        if self.options.lighting != Lighting::Smooth && self.options != MeshOptions::GEOMETRY {
            for (cell, bits) in cells.clone().zip(&mut *corners) {
                *bits = *bits & !LIGHT_BITS | self.flat(index_of(cell).wrapping_add(step(face)));
            }
        }
        if !self.octants.is_empty() {
            let points = side_corners(face);
            for (cell, bits) in cells.zip(corners).filter(|(cell, _)| self.octants.near.get(*cell))
            {
                *bits =
                    *bits & LIGHT_BITS | self.octants.occlusion(self.field, cell, face, &points);
            }
        }
    }

    /// The light at the corners of a side of a cell: from the cell in front if `outward` and that
    /// is not solid, and otherwise from the cell itself.
    #[inline(always)]
    pub fn side_light(&self, cell: LocalPos, face: Face, outward: bool) -> u64 {
        let own = index_of(cell);
        let ahead = own.wrapping_add(step(face));
        let front = if outward && !self.field.is_solid(ahead) { ahead } else { own };
        match self.options.lighting {
            Lighting::Smooth => self.field.corners(front, edge_strides(face)) & LIGHT_BITS,
            _ => self.flat(front),
        }
    }

    /// The corners of a quad of a model. `is_dark` says that no light enters the model's own cell.
    #[inline(always)]
    pub fn model_quad(&self, cell: LocalPos, quad: &ModelQuad, is_dark: bool) -> u64 {
        let Some(face) = quad.facing else { return self.flat(index_of(cell)) };
        let depth = quad.corners[0][face.axis() as usize];
        let on_border = if face.is_positive() { depth >= 1.0 } else { depth <= 0.0 };
        let mut corners = self.side_light(cell, face, on_border || is_dark);
        if corners != (corners & 0xFFFF) * EACH_CORNER {
            corners = interpolate(corners, face, &quad.corners);
        }
        match self.options.ambient_occlusion {
            true => corners | self.octants.occlusion(self.field, cell, face, &quad.corners),
            false => corners,
        }
    }

    #[inline(always)]
    fn flat(&self, at: usize) -> u64 {
        if self.options.lighting == Lighting::None { DAYLIGHT } else { self.field.flat(at) }
    }
}

/// The light at four points of a side, from the light at its corners.
#[inline]
fn interpolate(side: u64, face: Face, points: &[[f32; 3]; 4]) -> u64 {
    // Moving sky light up by ten bits gives both levels room to be weighted by 256.
    let [c0, c1, c2, c3] = bytemuck::cast::<u64, [u16; 4]>(side)
        .map(|c| u32::from(c & 63) | u32::from(c >> SKY_SHIFT) << 16);
    let lights = points.map(|point| {
        let [a, b] = face.edges().map(|axis| ((point[axis as usize] * 16.0) as u32).min(16));
        let sum = (c0 * (16 - a) + c1 * a) * (16 - b) + (c3 * (16 - a) + c2 * a) * b + 0x0080_0080;
        (sum >> 8 & 63 | sum >> 24 << SKY_SHIFT) as u16
    });
    bytemuck::cast(lights)
}
