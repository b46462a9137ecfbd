//! Blockstates and models, baked into the pieces of a wardrobe.

mod baking;
mod blockstate;
mod element;
mod library;
mod pieces;
mod turns;

use voxrt_core::internal::Wardrobe;
use voxrt_core::internal::wardrobe::{BlockLooks, Case};

use self::blockstate::{Blockstate, Variant};
use self::pieces::Pieces;
pub use self::turns::TurnedTexture;
use crate::files::{File, Kind, Name, Stack};
use crate::limits::MAX_TERMS;
use crate::textures::Sprites;

/// All that a stack says of the shapes of blocks.
pub struct Looks {
    /// It has no textures yet. Its pieces have the indices of their sprites.
    pub wardrobe: Wardrobe,
    pub turned_textures: Vec<TurnedTexture>,
    pub model_count: usize,
}

impl Looks {
    pub fn read(stack: &mut Stack, sprites: &mut Sprites) -> Self {
        let mut pieces = Pieces::new(stack, sprites);
        let mut blocks = Vec::new();
        let mut terms_left = MAX_TERMS;
        for name in pieces.stack.names(Kind::Blockstate) {
            let Some(file) = pieces.stack.find(&name.file(Kind::Blockstate)) else { continue };
            let read = |value: &_| Blockstate::read(value, &mut terms_left);
            let Some(blockstate) = pieces.stack.parse(file, read) else { continue };
            let looks = looks_of(blockstate, file, &mut pieces);
            blocks.extend(looks.map(|looks| (name.shortened(""), looks)));
        }
        blocks.sort_by(|(one, _), (other, _)| one.cmp(other));

        // A block pack may name any model that is not an item's.
        let is_of_block =
            |name: &Name| !(name.is_of_the_game() && name.path().starts_with("item/"));
        let mut model_names = Vec::new();
        for name in pieces.stack.names(Kind::Model).into_iter().filter(is_of_block) {
            model_names.extend(pieces.if_whole(&name).map(|piece| (name.into(), piece)));
        }
        model_names.sort();
        let mut looks = pieces.into_looks();
        looks.wardrobe.blocks = blocks;
        looks.wardrobe.model_names = model_names;
        looks
    }
}

/// A block's looks, unless none of its models has any elements. The game then draws it in code, as
/// it does a chest, and it keeps its own shape.
fn looks_of(blockstate: Blockstate, file: File, pieces: &mut Pieces) -> Option<BlockLooks> {
    let is_multipart = blockstate.is_multipart;
    let mut has_elements = false;
    let mut cases = Vec::new();
    for (when, variants) in blockstate.cases {
        let mut weighted = Vec::new();
        for Variant { model, placement, weight } in &variants {
            if let Some(piece) = pieces.of_variant(model, *placement, file) {
                has_elements |= pieces.has_elements(model);
                weighted.push((*weight, piece));
            }
        }
        // The shader picks by the first seed of a cell, and the parts of a model by its second.
        if !is_multipart && let Some(piece) = pieces.as_one_turned_cube(&weighted) {
            weighted = vec![(1, piece)];
        }
        cases.push(Case { when, pieces: weighted });
    }
    has_elements.then_some(BlockLooks { is_multipart, cases })
}
