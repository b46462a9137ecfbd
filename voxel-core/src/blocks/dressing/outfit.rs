//! The model of a dressed state, in the form that it is put together in and sent to workers in.

use serde::{Deserialize, Serialize};

use super::PackFace;
use crate::Face;
use crate::blocks::expand::put_sides_in_order;
use crate::blocks::model::Choices;
use crate::blocks::{FaceMask, Layer, Model};

/// All that a [`Model`] of a resource pack follows from.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(in crate::blocks) struct Outfit {
    pub faces: Vec<PackFace>,
    pub choices: Choices,
    pub is_flat: bool,
    /// How the state shades its surroundings, which no resource pack changes.
    pub octants: u8,
    pub overhang: Vec<([i8; 3], u8)>,
    pub cover: [FaceMask; 6],
}

impl Outfit {
    /// An outfit that meshes as a model does.
    pub fn of(model: &Model) -> Self {
        Self {
            faces: model.quads.iter().map(PackFace::of_quad).collect(),
            choices: model.choices.clone(),
            is_flat: model.is_flat,
            octants: model.octants,
            overhang: model.overhang.clone(),
            cover: model.cover,
        }
    }

    /// Whether its numbers are such as dressing gives.
    pub fn is_valid(&self) -> bool {
        let count = self.faces.len();
        let is_near = |(offset, _): &([i8; 3], u8)| offset.iter().all(|at| (-1..=1).contains(at));
        // The alternatives follow one another, so a cell shows no quad twice.
        let alternatives = || self.choices.parts.iter().flatten();
        count <= Model::MAX_QUADS
            && self.faces.iter().all(|face| face.is_in_reach() && face.emission <= 15)
            && self.overhang.len() < 27
            && self.overhang.iter().all(is_near)
            && alternatives().count() <= Model::MAX_QUADS
            && alternatives().flat_map(|it| [it.first, it.end]).is_sorted()
            && alternatives().all(|it| it.weight > 0 && usize::from(it.end) <= count)
            && self.choices.parts.iter().all(|part| !part.is_empty())
    }

    /// What it covers of each side in every cell, with all its faces or only the opaque ones.
    pub fn find_cover(&mut self, only_opaque: bool) {
        let cover_of = |faces: &[PackFace], side: Face| {
            let counts = |face: &&PackFace| !only_opaque || face.layer.is_none_or(Layer::is_opaque);
            let covers = faces.iter().filter(counts).map(|face| face.cover(side));
            covers.fold(FaceMask::EMPTY, |all, cover| all.union(&cover))
        };
        self.cover = Face::ALL.map(|side| {
            if self.choices.is_empty() {
                return cover_of(&self.faces, side);
            }
            let mut cover = FaceMask::EMPTY;
            for alternatives in &self.choices.parts {
                let mut in_all = FaceMask::FULL;
                for alternative in alternatives {
                    let faces = &self.faces[alternative.first.into()..alternative.end.into()];
                    in_all = in_all.intersection(&cover_of(faces, side));
                }
                cover = cover.union(&in_all);
            }
            cover
        });
    }

    pub fn to_model(&self) -> Model {
        let mut quads: Vec<_> = self.faces.iter().map(|face| face.to_quad()).collect();
        if self.choices.is_empty() {
            put_sides_in_order(&mut quads);
        }
        Model {
            quads,
            choices: self.choices.clone(),
            is_flat: self.is_flat,
            cover: self.cover,
            octants: self.octants,
            overhang: self.overhang.clone(),
            baked: Default::default(),
        }
    }
}
