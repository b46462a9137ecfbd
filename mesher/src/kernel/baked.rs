//! All that meshing a model needs and that does not depend on where it stands, worked out once.

use voxrt_core::internal::{Choices, FaceMask, ModelExt, ModelQuadExt};
use voxrt_core::{Face, Layer, Model, ModelQuad};

use super::probes::Probes;
use crate::PackedQuad;

pub struct BakedModel {
    pub quads: Box<[BakedQuad]>,
    /// By [`Face`], what it covers of that side of a neighbour, if it stands on that side.
    pub covers: [FaceMask; 6],
    /// The same as a bit for each side that it covers wholly.
    pub covers_wholly: u8,
    /// Which quads a cell shows, unless it shows all.
    pub choices: Option<Choices>,
    /// See [`ModelExt::is_flat`].
    pub is_flat: bool,
}

#[repr(C, align(32))]
pub struct BakedQuad {
    /// What the neighbour at `culled_by` must cover to hide it.
    pub footprint: FaceMask,
    /// Its facing and its number in the model.
    pub part: PackedQuad,
    /// For each of its two edges, how many sixteenths of a block along that each corner lies. This
    /// and `probes` mean nothing for a quad at an angle.
    pub sixteenths: [[u16; 4]; 2],
    pub probes: Probes,
    pub facing: Option<Face>,
    pub culled_by: Option<Face>,
    /// Its layer, if that is not its state's.
    pub layer: Option<Layer>,
    /// Whether it lies in or beyond the side that it looks toward.
    pub is_on_border: bool,
    /// Whether the same model at `culled_by` covers it.
    pub is_covered_by_twin: bool,
}

impl BakedModel {
    #[inline(always)]
    pub fn of(model: &Model) -> &Self {
        model.baked(Self::new)
    }

    #[cold]
    fn new(model: &Model) -> Self {
        let mut covers = [FaceMask::EMPTY; 6];
        let mut covers_wholly = 0;
        for face in Face::ALL {
            let cover = model.cover()[face.opposite() as usize];
            covers[face as usize] = cover;
            covers_wholly |= u8::from(cover == FaceMask::FULL) << face as u8;
        }
        let quads = model
            .quads
            .iter()
            .enumerate()
            .map(|(number, quad)| BakedQuad::new(quad, number, &covers))
            .collect();
        let choices = Some(model.choices().clone()).filter(|choices| !choices.is_empty());
        Self { quads, covers, covers_wholly, choices, is_flat: model.is_flat() }
    }
}

impl BakedQuad {
    fn new(quad: &ModelQuad, number: usize, covers: &[FaceMask; 6]) -> Self {
        let face = quad.facing.unwrap_or(Face::Up);
        let depth = quad.corners[0][face.axis() as usize];
        let mut sixteenths = [[0; 4]; 2];
        for (along_edge, axis) in sixteenths.iter_mut().zip(face.edges()) {
            for (along, corner) in along_edge.iter_mut().zip(&quad.corners) {
                *along = ((corner[axis as usize] * 16.0) as u16).min(16);
            }
        }
        Self {
            footprint: *quad.footprint(),
            part: PackedQuad::model_part(quad.facing, number),
            sixteenths,
            probes: Probes::new(face, &quad.corners),
            facing: quad.facing,
            culled_by: quad.cull,
            layer: quad.layer,
            is_covered_by_twin: quad
                .cull
                .is_some_and(|side| covers[side as usize].covers(quad.footprint())),
            is_on_border: if face.is_positive() { depth >= 1.0 } else { depth <= 0.0 },
        }
    }
}
