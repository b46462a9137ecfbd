//! All that meshing a model needs and that does not depend on where it stands, worked out once.

use voxrt_core::internal::{FaceMask, ModelExt, ModelQuadExt};
use voxrt_core::{Face, Model, ModelQuad};

use super::probes::Probes;
use crate::PackedQuad;
use crate::corners::{LEVEL_MASK, SKY_SHIFT, block_light, each_corner, sky_light};
use crate::quad::facing_number;

pub struct BakedModel {
    pub quads: Box<[BakedQuad]>,
    /// A bit for each [`Face`] whose neighbour can hide a quad.
    pub culled_sides: u16,
}

#[repr(C, align(32))]
pub struct BakedQuad {
    /// What the neighbour at `culled_by` must cover to hide it.
    pub footprint: FaceMask,
    /// Its facing and its number in the model.
    pub part: PackedQuad,
    /// The [`facing_number`] of that neighbour's side.
    pub culled_by: u8,
    /// Its own [`facing_number`].
    pub facing: u8,
    /// Whether it lies in or beyond the side that it looks toward.
    pub is_on_border: bool,
    /// These two mean nothing for a quad at an angle.
    pub blend: Blend,
    pub probes: Probes,
}

impl BakedModel {
    #[inline(always)]
    pub fn of(model: &Model) -> &Self {
        model.baked(Self::new)
    }

    #[cold]
    fn new(model: &Model) -> Self {
        let sides = model.quads.iter().filter_map(|quad| quad.cull);
        Self {
            quads: model.quads.iter().enumerate().map(BakedQuad::new).collect(),
            culled_sides: sides.fold(0, |all, side| all | (1 << side as u16)),
        }
    }
}

impl BakedQuad {
    fn new((number, quad): (usize, &ModelQuad)) -> Self {
        let face = quad.facing.unwrap_or(Face::Up);
        let depth = quad.corners[0][face.axis() as usize];
        Self {
            // Where there is no neighbour to ask, nothing is covered, and this is then not hidden.
            footprint: if quad.cull.is_some() { *quad.footprint() } else { FaceMask::FULL },
            part: PackedQuad::model_part(quad.facing, number),
            culled_by: facing_number(quad.cull) as u8,
            facing: facing_number(quad.facing) as u8,
            is_on_border: if face.is_positive() { depth >= 1.0 } else { depth <= 0.0 },
            blend: Blend::new(face, &quad.corners),
            probes: Probes::new(face, &quad.corners),
        }
    }
}

/// How the light at a quad's corners is blended from that at the corners of a whole side: for each
/// of the side's corners, its weight at each of the quad's.
pub struct Blend([[u16; 4]; 4]);

impl Blend {
    /// Weights count sixteenths along each of the two edges, so they add up to this.
    const TOTAL_WEIGHT: u16 = 16 * 16;

    fn new(face: Face, points: &[[f32; 3]; 4]) -> Self {
        let mut weights = [[0; 4]; 4];
        for (number, point) in points.iter().enumerate() {
            let [first, last] =
                face.edges().map(|axis| ((point[axis as usize] * 16.0) as u16).min(16));
            weights[0][number] = (16 - first) * (16 - last);
            weights[1][number] = first * (16 - last);
            weights[2][number] = first * last;
            weights[3][number] = (16 - first) * last;
        }
        Self(weights)
    }

    /// The light at the quad's corners. One product weights a level for all four.
    #[inline(always)]
    pub fn light(&self, side: u64) -> u64 {
        let mut block = each_corner(Self::TOTAL_WEIGHT / 2);
        let mut sky = block;
        for number in 0..4 {
            let corner = (side >> (16 * number)) as u16;
            let weights: u64 = bytemuck::cast(self.0[number]);
            block += u64::from(block_light(corner)) * weights;
            sky += u64::from(sky_light(corner)) * weights;
        }
        let level = |sums: u64| (sums >> Self::TOTAL_WEIGHT.ilog2()) & each_corner(LEVEL_MASK);
        level(block) | (level(sky) << SKY_SHIFT)
    }
}
