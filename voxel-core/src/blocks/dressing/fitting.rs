//! Putting a wardrobe's looks on one state.

use super::outfit::Outfit;
use super::wardrobe::{Case, PieceSlot, Wardrobe};
use super::{Dress, PackFace};
use crate::blocks::model::Alternative;
use crate::blocks::parts::{DETAIL, SIDE, Turn};
use crate::blocks::table::Surfaces;
use crate::blocks::{FaceMask, Layer, Model, Surface, Traits};

/// A state as its block pack has it.
#[derive(Clone, Copy)]
pub(super) struct Undressed<'a> {
    pub block: &'a str,
    pub traits: &'a Traits,
    pub model: &'a Model,
    pub surfaces: &'a [Surface],
    /// Whether no block pack has defined it, so that its traits are only a guess.
    pub is_unknown: bool,
}

/// The pieces that a state shows.
#[derive(Hash)]
pub(super) struct Selection<'a> {
    /// For each part, the weight and the index of each piece that a cell may pick.
    pub parts: Vec<&'a [(u16, u32)]>,
    pub is_multipart: bool,
    /// How the state turns them.
    pub turn: Turn,
}

impl<'a> Selection<'a> {
    pub fn of_cases(cases: &[&'a Case], is_multipart: bool) -> Self {
        let parts = cases.iter().map(|case| &*case.pieces).collect();
        Self { parts, is_multipart, turn: Turn::NONE }
    }

    /// The index of each of its pieces.
    fn pieces(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().copied().flatten().map(|&(_, piece)| piece as usize)
    }

    /// Whether a quad's numbers can tell its faces apart, and its surfaces.
    pub fn is_within_limits(&self, wardrobe: &Wardrobe, state: Undressed) -> bool {
        let mut faces = if state.traits.fitting.keeps_detail { state.model.quads.len() } else { 0 };
        let mut surfaces = state.surfaces.len();
        for piece in self.pieces().map(|index| &wardrobe.pieces[index]) {
            faces += wardrobe.shapes[piece.shape as usize].faces.len().max(1);
            surfaces += piece.slots.len();
        }
        faces < Model::MAX_QUADS && surfaces <= usize::from(u8::MAX)
    }

    /// All that [`Self::model`] reads of the pieces. States that differ only in their textures,
    /// such as all stairs, have the same.
    pub fn geometry(&self, wardrobe: &Wardrobe) -> impl std::hash::Hash + use<> {
        let mut shapes = Vec::new();
        for &part in &self.parts {
            shapes.push(part.len() as u32);
            for &(weight, piece) in part {
                shapes.extend([weight.into(), wardrobe.pieces[piece as usize].shape]);
            }
        }
        (shapes, self.is_multipart, self.turn)
    }

    /// The model, whose quads wear the surfaces that [`Dress::surfaces`] lists.
    pub fn model(&self, wardrobe: &Wardrobe, state: Undressed) -> Model {
        let mut outfit = Outfit::default();
        let mut first_surface = state.surfaces.len() as u8;
        for &part in &self.parts {
            let mut alternatives = Vec::new();
            for &(weight, piece) in part {
                let piece = &wardrobe.pieces[piece as usize];
                let faces = wardrobe.shapes[piece.shape as usize].faces.iter().map(|face| {
                    PackFace { surface: first_surface + face.surface, ..face.turned_as(self.turn) }
                });
                alternatives.push(add_faces(&mut outfit, weight, &mut { faces }));
                first_surface += piece.slots.len() as u8;
            }
            outfit.choices.parts.push(alternatives);
        }
        if state.traits.fitting.keeps_detail {
            let details = state.model.quads.iter().filter(|quad| quad.surface == DETAIL);
            let always = add_faces(&mut outfit, 1, &mut details.map(PackFace::of_quad));
            outfit.choices.parts.push(vec![always]);
        }
        if outfit.choices.parts.iter().all(|alternatives| alternatives.len() == 1) {
            outfit.choices.parts.clear();
        } else {
            outfit.choices.reseeds = self.is_multipart;
            outfit.choices.is_upper_half = state.traits.is_upper_half;
        }
        // The game goes by the first part alone.
        let first_shape = self.pieces().next().map(|piece| wardrobe.pieces[piece].shape as usize);
        outfit.is_flat = state.traits.emission > 0
            || first_shape.is_some_and(|shape| wardrobe.shapes[shape].is_flat);
        if state.traits.fitting.offset.is_none() {
            outfit.find_cover(state.traits.layer.is_opaque());
        }
        if !state.is_unknown || outfit.cover == [FaceMask::FULL; 6] {
            outfit.octants = state.model.octants;
            outfit.overhang.clone_from(&state.model.overhang);
        }
        outfit.to_model()
    }
}

fn add_faces(
    outfit: &mut Outfit,
    weight: u16,
    faces: &mut dyn Iterator<Item = PackFace>,
) -> Alternative {
    let first = outfit.faces.len() as u16;
    outfit.faces.extend(faces);
    Alternative { weight, first, end: outfit.faces.len() as u16 }
}

impl Undressed<'_> {
    /// What [`Selection::model`] reads of the state, besides its own model.
    pub fn geometry(self) -> impl std::hash::Hash + use<> {
        let Traits { fitting, is_upper_half, emission, layer, .. } = *self.traits;
        (fitting, is_upper_half, emission > 0, layer, self.surfaces.len(), self.is_unknown)
    }

    /// Its traits under a model of the packs. All that light and movement read stays as it is.
    pub fn traits_with(self, model: &Model) -> Traits {
        let mut traits = Traits { model_offset: self.traits.fitting.offset, ..*self.traits };
        // A guess of any other shape is as good for the packs' model as a built-in block's traits are.
        if self.is_unknown && self.traits.is_opaque_cube {
            traits.is_opaque_cube = model.cover == [FaceMask::FULL; 6];
            traits.borrows_light = !traits.is_opaque_cube;
        }
        let layers = || model.quads.iter().map(|quad| quad.layer.unwrap_or(self.traits.layer));
        // Only a state in the opaque layer hides the faces of any neighbour, so none moves into it.
        let stays_opaque =
            traits.is_opaque_cube || (traits.layer.is_opaque() && layers().any(Layer::is_opaque));
        if !stays_opaque {
            traits.layer = layers().fold(Layer::Cutout, Layer::max);
        }
        traits.with_model(model)
    }

    /// Its traits if only its textures are the packs'.
    pub fn traits_with_textures(self, dress: &Dress, surfaces: &[Surface]) -> Traits {
        let mut traits = *self.traits;
        if traits.is_opaque_cube {
            return traits;
        }
        // A fluid has no quads, and wears its first surface.
        let worn = self.model.quads.iter().map(|quad| usize::from(quad.surface));
        for surface in worn.chain(traits.fluid.filter(|_| !traits.has_quads).map(|_| 0)) {
            if let Some(texture) = dress.pack_texture(surfaces[surface].texture) {
                traits.layer = traits.layer.max(texture.layer);
            }
        }
        traits
    }
}

impl Dress {
    /// A state's own surfaces with the packs' textures, and then those of each piece that it shows.
    pub(super) fn surfaces(
        &self,
        state: Undressed,
        names: &[String],
        selection: Option<&Selection>,
    ) -> Surfaces {
        let wardrobe = &self.wardrobe;
        let mut surfaces = Vec::new();
        for &own in state.surfaces {
            let name = &names[own.texture as usize];
            let mut former = wardrobe.former_textures.iter();
            let former =
                former.find(|former| former.block == state.block && former.replaces == *name);
            let texture = former.map_or(own.texture, |former| self.first_texture + former.texture);
            surfaces.push(self.with_pack_colours(Surface { texture, ..own }));
        }
        let side = state.surfaces[usize::from(SIDE)];
        let untinted = Surface { colour: side.colour, ..Surface::default() };
        let tinted = state.surfaces.iter().find(|own| own.tint != 0).unwrap_or(&untinted);
        for piece in selection.into_iter().flat_map(Selection::pieces) {
            for &PieceSlot { texture, tint_index } in &wardrobe.pieces[piece].slots {
                let is_tinted = tint_index == Some(state.traits.fitting.tint_index);
                let like = if is_tinted { *tinted } else { untinted };
                let texture = texture.map_or(0, |texture| self.first_texture + texture);
                surfaces.push(self.with_pack_colours(Surface { texture, ..like }));
            }
        }
        surfaces.into()
    }

    /// A surface with the average of its texture and the packs' own tint, if they have the texture.
    fn with_pack_colours(&self, mut surface: Surface) -> Surface {
        let Some(texture) = self.pack_texture(surface.texture) else { return surface };
        if let Some(tint) = surface.biome_tint {
            surface.tint_colour = self.wardrobe.tint_colours[tint as usize];
        }
        surface.colour = texture.colour;
        for (channel, tint) in surface.colour.iter_mut().zip(surface.tint_colour) {
            *channel = (u16::from(*channel) * u16::from(tint) / 255) as u8;
        }
        surface
    }
}
