//! Making the pieces of a wardrobe: a model in one placement, with its textures.

use foldhash::HashMap;
use voxrt_core::Layer;
use voxrt_core::internal::Wardrobe;
use voxrt_core::internal::wardrobe::{PackFace, PackShape, Piece, PieceSlot};

use super::Looks;
use super::baking::bake;
use super::blockstate::Placement;
use super::library::{Chain, Library, NoModel};
use super::turns::{TurnedTexture, turns_of_faces};
use crate::files::{Fault, File, Name, Stack};
use crate::limits::MAX_FACES;
use crate::textures::{NoSprite, Sprites};

/// The textures that one model may wear.
const MAX_SLOTS: usize = 240;

/// What the faces with one texture variable wear.
#[derive(Clone, Copy)]
struct Wear {
    sprite: Option<u32>,
    is_translucent: bool,
}

pub struct Pieces<'s, 'a> {
    pub stack: &'s mut Stack<'a>,
    sprites: &'s mut Sprites,
    library: Library,
    wardrobe: Wardrobe,
    /// `None` for a model that is broken.
    known_pieces: HashMap<(Name, Placement), Option<u32>>,
    /// By their bytes.
    known_shapes: HashMap<Vec<u8>, u32>,
    turned_textures: Vec<TurnedTexture>,
    faces_left: usize,
}

impl<'s, 'a> Pieces<'s, 'a> {
    pub fn new(stack: &'s mut Stack<'a>, sprites: &'s mut Sprites) -> Self {
        Self {
            stack,
            sprites,
            library: Library::default(),
            wardrobe: Wardrobe::default(),
            known_pieces: HashMap::default(),
            known_shapes: HashMap::default(),
            turned_textures: Vec::new(),
            faces_left: MAX_FACES,
        }
    }

    pub fn into_looks(self) -> Looks {
        let Self { wardrobe, turned_textures, .. } = self;
        Looks { wardrobe, turned_textures, model_count: self.library.len() }
    }

    /// The piece for a model that a blockstate file names, or `None` once it has been reported why
    /// there is none.
    pub fn of_variant(&mut self, name: &Name, placement: Placement, named_in: File) -> Option<u32> {
        let key = (name.clone(), placement);
        if let Some(&known) = self.known_pieces.get(&key) {
            return known;
        }
        let piece = match self.library.chain(self.stack, name) {
            Ok(chain) => {
                let piece = self.add_model(&chain, placement);
                self.stack.or_report(chain.file(), piece)
            }
            Err(NoModel::Broken) => None,
            Err(NoModel::Missing) => {
                self.stack.report(named_in, missing("the model", name));
                return None;
            }
        };
        self.known_pieces.insert(key, piece);
        piece
    }

    /// The piece for a model as it stands, unless it is only a template for others. What the game's
    /// own models lack is not reported, since the stack may not need them.
    pub fn if_whole(&mut self, name: &Name) -> Option<u32> {
        let chain = self.library.chain(self.stack, name).ok()?;
        let elements = chain.elements();
        let mut faces = elements.into_iter().flatten().flat_map(|element| &element.faces);
        let is_worn = |texture: &str| match chain.texture(texture) {
            Ok(worn) => !name.is_of_the_game() || self.sprites.exists(self.stack, &worn.name),
            Err(_) => false,
        };
        let is_whole = if name.is_of_the_game() {
            elements.is_some() && faces.all(|face| is_worn(&face.texture))
        } else {
            // Blockbench writes `#missing` on the faces that have no texture.
            faces.any(|face| is_worn(&face.texture))
                || (elements.is_none()
                    && chain.missing_parent.is_some()
                    && !name.path().starts_with("item/"))
        };
        is_whole.then(|| self.of_variant(name, Placement::default(), chain.file()))?
    }

    pub fn has_elements(&mut self, name: &Name) -> bool {
        self.library.chain(self.stack, name).is_ok_and(|chain| chain.elements().is_some())
    }

    /// One piece for several that differ only in how a cube's textures are turned, so that its sides
    /// can merge. A shader then turns them by position.
    pub fn as_one_turned_cube(&mut self, weighted: &[(u16, u32)]) -> Option<u32> {
        let turns = turns_of_faces(&self.wardrobe, weighted)?;
        let first = &self.wardrobe.pieces[weighted[0].1 as usize];
        let shape = &self.wardrobe.shapes[first.shape as usize];
        // Each face is turned in its own way, and so gets a slot of its own.
        let slots = shape.faces.iter().map(|face| first.slots[usize::from(face.surface)]).collect();
        let faces = (0..).zip(&shape.faces).map(|(surface, face)| PackFace { surface, ..*face });
        let piece = self.add_piece(PackShape { faces: faces.collect(), ..*shape }, slots);
        for (slot, turns) in turns.into_iter().enumerate() {
            let turned = turns.map(|turns| TurnedTexture { piece: piece as usize, slot, turns });
            self.turned_textures.extend(turned);
        }
        Some(piece)
    }

    fn add_model(&mut self, chain: &Chain, placement: Placement) -> Result<u32, Fault> {
        let elements = match (chain.elements(), &chain.missing_parent) {
            (None, Some(parent)) => return Err(missing("its parent", parent)),
            (elements, _) => elements.unwrap_or_default(),
        };
        let count: usize = elements.iter().map(|element| element.faces.len()).sum();
        let left = self.faces_left.checked_sub(count);
        self.faces_left = left.ok_or_else(|| format!("the packs have over {MAX_FACES} faces"))?;

        let mut faces = Vec::new();
        // Each slot with its texture variable, so that the shape is the same whatever that is set to.
        let mut slots: Vec<(&str, PieceSlot, Wear)> = Vec::new();
        for element in elements {
            for face in &element.faces {
                let Some(baked) = bake(element, face, placement) else { continue };
                if !baked.is_in_reach() {
                    return Err("a rotation takes an element more than four blocks away".into());
                }
                let tint_index = face.tint_index;
                let is_same = |(variable, slot, _): &(&str, PieceSlot, Wear)| {
                    *variable == face.texture && slot.tint_index == tint_index
                };
                let surface = slots.iter().position(is_same).unwrap_or_else(|| {
                    let wear = self.wear(chain, &face.texture);
                    slots.push((
                        &face.texture,
                        PieceSlot { texture: wear.sprite, tint_index },
                        wear,
                    ));
                    slots.len() - 1
                });
                if surface >= MAX_SLOTS {
                    return Err(format!("it wears more than {MAX_SLOTS} textures"));
                }
                let Wear { sprite, is_translucent } = slots[surface].2;
                let layer = sprite.map(|sprite| match is_translucent {
                    true => Layer::Translucent,
                    false => self.sprites.layer_within(sprite, &baked.uvs),
                });
                faces.push(PackFace { surface: surface as u8, layer, ..baked });
            }
        }
        let shape = PackShape { faces, is_flat: !chain.has_occlusion() };
        Ok(self.add_piece(shape, slots.into_iter().map(|(_, slot, _)| slot).collect()))
    }

    /// What a variable leads to. With no sprite, its faces are drawn in their block's colour.
    fn wear(&mut self, chain: &Chain, variable: &str) -> Wear {
        let Some(worn) = self.stack.or_report(chain.file(), chain.texture(variable)) else {
            return Wear { sprite: None, is_translucent: false };
        };
        let sprite = self.sprites.wear(self.stack, &worn.name);
        // The game draws its own chequered texture of that name in code.
        if sprite == Err(NoSprite::Missing) && worn.name.path() != "missingno" {
            self.stack.report(worn.named_in, missing("the texture", &worn.name));
        }
        Wear { sprite: sprite.ok(), is_translucent: worn.is_translucent }
    }

    fn add_piece(&mut self, shape: PackShape, slots: Vec<PieceSlot>) -> u32 {
        let Wardrobe { shapes, pieces, .. } = &mut self.wardrobe;
        let bytes = postcard::to_allocvec(&shape).expect("plain data can be encoded");
        let shape = *self.known_shapes.entry(bytes).or_insert_with(|| {
            shapes.push(shape);
            shapes.len() as u32 - 1
        });
        pieces.push(Piece { shape, slots });
        pieces.len() as u32 - 1
    }
}

fn missing(what: &str, name: &Name) -> Fault {
    let advice = if name.is_of_the_game() { "; is the game's jar below this pack?" } else { "" };
    format!("{what} `{name}` is in no pack{advice}")
}
