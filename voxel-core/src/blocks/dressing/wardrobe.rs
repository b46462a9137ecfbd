//! What a stack of resource packs says of blocks, in a form that fits any table and has no pixels.

use serde::{Deserialize, Serialize};

use super::{PackFace, Tile};
use crate::blocks::Layer;

/// The looks that resource packs have for blocks. Its form holds only within one release.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Wardrobe {
    /// One may be listed again, with a tile that is turned by position.
    pub textures: Vec<PackTexture>,
    /// Each name, such as `minecraft:block/stone`, with an index into `textures`. They are sorted.
    pub texture_names: Vec<(String, u32)>,
    /// The textures that the packs have under a name which the built-in blocks once wore.
    pub former_textures: Vec<FormerTexture>,
    /// Geometry, which pieces with other textures share.
    pub shapes: Vec<PackShape>,
    /// Each model of the packs, in each turn that a block has it in.
    pub pieces: Vec<Piece>,
    /// Each model's name, with the index of its piece. They are sorted.
    pub model_names: Vec<(String, u32)>,
    /// The looks of each block, by its name without `minecraft:`. They are sorted.
    pub blocks: Vec<(String, BlockLooks)>,
    /// By [`BiomeTint`](crate::space::BiomeTint), its colour in plains.
    pub tint_colours: [[u8; 3]; 4],
    /// The colours of the biomes under the packs' colormaps.
    #[cfg(builtin_pack)]
    pub palette: std::sync::Arc<crate::biomes::BiomePalette>,
    /// The bytes that its textures take, wherever they are kept.
    pub texture_bytes: u64,
}

/// A texture of the packs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackTexture {
    /// What a table lists it as.
    pub name: String,
    /// Where its pixels lie.
    pub tile: Tile,
    /// Its average, in sRGB with alpha.
    pub colour: [u8; 4],
    /// The layer that can draw all of it.
    pub layer: Layer,
}

/// A texture that one block wears in place of another.
#[derive(Debug, Serialize, Deserialize)]
pub struct FormerTexture {
    /// The name of the block.
    pub block: String,
    /// The name of the texture that it replaces.
    pub replaces: String,
    /// An index into the wardrobe's textures.
    pub texture: u32,
}

/// The faces of a model.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackShape {
    /// The `surface` of each is an index into the slots of a [`Piece`].
    pub faces: Vec<PackFace>,
    /// Whether the model does without ambient occlusion.
    pub is_flat: bool,
}

/// A shape with its textures.
#[derive(Debug, Serialize, Deserialize)]
pub struct Piece {
    /// An index into the wardrobe's shapes.
    pub shape: u32,
    /// What its faces wear.
    pub slots: Vec<PieceSlot>,
}

/// What some faces of a piece wear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PieceSlot {
    /// An index into the wardrobe's textures, unless the packs lack it.
    pub texture: Option<u32>,
    /// Which of its block's tints it takes.
    pub tint_index: Option<u8>,
}

/// What a pack's blockstate file says of one block.
#[derive(Debug, Serialize, Deserialize)]
pub struct BlockLooks {
    /// Whether a state shows every case that fits it, and not just the first.
    pub is_multipart: bool,
    /// In the order of the file.
    pub cases: Vec<Case>,
}

/// What the states that meet a condition show.
#[derive(Debug, Serialize, Deserialize)]
pub struct Case {
    /// Which states those are.
    pub when: Condition,
    /// The weight of each piece that a cell may pick, and its index. There are none if a model
    /// could not be loaded.
    pub pieces: Vec<(u16, u32)>,
}

/// A test of a state's properties.
#[derive(Debug, Serialize, Deserialize)]
pub enum Condition {
    /// All of these hold.
    All(Vec<Condition>),
    /// One of them does.
    Any(Vec<Condition>),
    /// A property has a value, or with `is_negated` has another.
    #[allow(missing_docs)]
    Is { property: String, value: String, is_negated: bool },
}

impl Condition {
    /// `if_absent` is the answer for a property that the state lacks.
    fn holds(&self, properties: &[(&str, &str)], if_absent: bool) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.holds(properties, if_absent)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(properties, if_absent)),
            Self::Is { property, value, is_negated } => {
                let found = properties.iter().find(|(name, _)| name == property);
                found.map_or(if_absent, |(_, own)| (own == value) != *is_negated)
            }
        }
    }
}

impl BlockLooks {
    /// The cases that a state shows, or `None` if it must keep its own looks.
    pub(super) fn cases_of(&self, properties: &[(&str, &str)]) -> Option<Vec<&Case>> {
        // A file of another version may test a property that the block lacks. A variant then fits
        // by its other properties, and a part is left out.
        let mut fitting =
            self.cases.iter().filter(|case| case.when.holds(properties, !self.is_multipart));
        let cases = if self.is_multipart { fitting.collect() } else { vec![fitting.next()?] };
        cases.iter().all(|case| !case.pieces.is_empty()).then_some(cases)
    }
}

impl Wardrobe {
    pub(super) fn looks_of(&self, block: &str) -> Option<&BlockLooks> {
        let found = self.blocks.binary_search_by(|(name, _)| name.as_str().cmp(block));
        Some(&self.blocks[found.ok()?].1)
    }

    /// The index of the texture that a block pack calls so.
    pub(super) fn texture_named(&self, name: &str) -> Option<u32> {
        find_resource(&self.texture_names, name)
    }

    /// The index of the piece for the model that a block pack calls so.
    pub(super) fn model_named(&self, name: &str) -> Option<u32> {
        find_resource(&self.model_names, name)
    }
}

/// Looks a name up, which may leave out `minecraft:` and the folder `block/`.
fn find_resource(sorted: &[(String, u32)], name: &str) -> Option<u32> {
    let name = name.to_ascii_lowercase();
    let (namespace, path) = name.split_once(':').unwrap_or(("minecraft", &name));
    [":block/", ":"].into_iter().find_map(|folder| {
        let whole = [namespace, folder, path].concat();
        Some(sorted[sorted.binary_search_by(|(known, _)| known.cmp(&whole)).ok()?].1)
    })
}
