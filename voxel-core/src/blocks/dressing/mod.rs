//! *Dressing* a table: giving its states the models and textures of resource packs.
//!
//! The crate `voxrt-resources` reads the packs into a [`Wardrobe`], which knows of no table. Dressing
//! picks each state's pieces from that, and leaves all that light and movement read as it was.
//!
//! ```text
//!   blockstate   case ──► piece ──► shape      the faces, which all stairs share
//!                 ▲         └─────► slots      the textures, which become the state's surfaces
//!   a state ──────┘ by its properties
//! ```
//!
//! A dressed table keeps the undressed one, since block packs are loaded into that.

mod face;
mod fitting;
mod outfit;
mod tile;
mod wardrobe;

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

pub use self::face::PackFace;
use self::fitting::{Selection, Undressed};
pub(super) use self::outfit::Outfit;
pub use self::tile::{TextureTurn, Tile, TileExt};
pub use self::wardrobe::{
    BlockLooks, Case, Condition, FormerTexture, PackShape, PackTexture, Piece, PieceSlot, Wardrobe,
};
use super::added::AddedState;
use super::expand::LazyModel;
use super::names::state_count;
use super::pack::{Index, fill_placeholders};
use super::table::{Block, Compiled, Origin, Row};
use super::{BlockId, BlockTable, ModelQuad};

/// The most quads in the models that dressing adds to a table, together.
const MAX_NEW_QUADS: usize = 1 << 20;

/// The pixels of a wardrobe, which a table only keeps.
pub trait Pixels: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The texture in a tile, as a PNG file.
    fn to_png(&self, tile: Tile) -> Option<Vec<u8>>;
}

/// What a dressed table has beyond its rows.
pub(super) struct Dress {
    /// The same states as their block packs have them.
    undressed: Arc<Compiled>,
    wardrobe: Arc<Wardrobe>,
    pixels: Arc<dyn Pixels>,
    /// The table's index of the wardrobe's first texture. The others follow it.
    first_texture: u32,
    /// For each of the table's textures, its index in the wardrobe.
    pack_textures: Vec<Option<u32>>,
    /// Likewise.
    tiles: Vec<Tile>,
}

/// A block whose looks a table could not take from a wardrobe.
#[derive(Debug, PartialEq)]
pub struct Misfit {
    /// Its name.
    pub block: String,
    /// The model that its block pack names and the wardrobe lacks. Without one, its looks have too
    /// many faces or textures.
    pub missing_model: Option<String>,
}

impl Dress {
    fn pack_texture(&self, texture: u32) -> Option<&PackTexture> {
        let index = (*self.pack_textures.get(texture as usize)?)?;
        Some(&self.wardrobe.textures[index as usize])
    }
}

impl BlockTable {
    /// For each texture index, where the loaded resources have its pixels. It is empty if the table
    /// has no resources.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        self.compiled.dress.as_ref().map_or(&[], |dress| &dress.tiles)
    }

    /// Loads a block pack into the undressed table, and dresses that again. Every texture keeps its
    /// index, so that the meshes which a host has stay right.
    pub(super) fn change_under_dress<T, E>(
        &mut self,
        dress: &Dress,
        change: impl FnOnce(&mut BlockTable) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut table = self.undressed();
        table.compiled_mut().textures.clone_from(&self.compiled.textures);
        let outcome = change(&mut table)?;
        let (wardrobe, pixels) = (dress.wardrobe.clone(), dress.pixels.clone());
        *self = table.put_on(wardrobe, pixels, Some(dress.first_texture)).0;
        Ok(outcome)
    }

    /// Dresses a table that is undressed and all compiled. `first_texture` says where it has the
    /// wardrobe's textures, if it has them already.
    fn put_on(
        &self,
        wardrobe: Arc<Wardrobe>,
        pixels: Arc<dyn Pixels>,
        first_texture: Option<u32>,
    ) -> (BlockTable, Vec<Misfit>) {
        let mut compiled = Compiled::clone(&self.compiled);
        let first_texture = first_texture.unwrap_or_else(|| {
            compiled.textures.extend(wardrobe.textures.iter().map(|texture| texture.name.clone()));
            self.compiled.textures.len() as u32
        });
        let pack_texture = |(index, name): (u32, &String)| {
            let own = index.wrapping_sub(first_texture);
            let is_own = (own as usize) < wardrobe.textures.len();
            if is_own { Some(own) } else { wardrobe.texture_named(name) }
        };
        let pack_textures: Vec<_> = (0..).zip(&compiled.textures).map(pack_texture).collect();
        let tile = |index: &Option<u32>| index.map(|index| wardrobe.textures[index as usize].tile);
        let tiles = pack_textures.iter().map(|index| tile(index).unwrap_or(Tile::NONE)).collect();
        let undressed = self.compiled.clone();
        let dress = Dress { undressed, wardrobe, pixels, first_texture, pack_textures, tiles };

        let names = self.compiled.by_name.iter().map(|(name, &block)| (block, &**name));
        let is_useful_alias = |&(block, name): &(u32, &str)| {
            *self.compiled.blocks[block as usize].name != *name
                && dress.wardrobe.looks_of(name).is_some()
        };
        let mut dresser = Dresser {
            aliases: names.filter(is_useful_alias).collect(),
            table: self,
            dress: &dress,
            traits: Index::of(compiled.traits.iter()),
            compiled: &mut compiled,
            models: Index::default(),
            surfaces: Index::default(),
            new_quads: 0,
            misfits: Vec::new(),
        };
        for (index, block) in (0..).zip(&self.compiled.blocks) {
            dresser.dress_block(index, block);
        }
        let Dresser { misfits, new_quads, .. } = dresser;
        fill_placeholders(&mut compiled);
        compiled.count_bytes();
        compiled.own_bytes += new_quads * size_of::<ModelQuad>();
        compiled.own_bytes += dress.wardrobe.texture_bytes as usize;
        compiled.dress = Some(dress.into());
        (compiled.into_table(), misfits)
    }

    /// Gives a new placeholder the looks that the table's resources have for its block.
    pub(super) fn dress_placeholder(&self, state: &mut AddedState, properties: &[(&str, &str)]) {
        let Some(dress) = &self.compiled.dress else { return };
        if self.added.quads() > MAX_NEW_QUADS {
            return;
        }
        let block = state.block.name.split('[').next().unwrap_or_default();
        let undressed = Undressed {
            block,
            traits: &state.traits,
            model: self.compiled.models[state.row.model as usize].get(),
            surfaces: &state.surfaces,
            is_unknown: true,
        };
        let wardrobe = &*dress.wardrobe;
        let selection = wardrobe.looks_of(block).and_then(|looks| select(looks, properties));
        let Some(selection) = selection.filter(|it| it.is_within_limits(wardrobe, undressed))
        else {
            return;
        };
        let model = selection.model(wardrobe, undressed);
        let traits = undressed.traits_with(&model);
        state.surfaces = dress.surfaces(undressed, &self.compiled.textures, Some(&selection));
        state.traits = traits;
        state.model = Some(LazyModel::of_resources(model).into());
    }
}

/// Putting on and taking off the looks of resource packs.
#[easy_ext::ext(DressingExt)]
pub impl BlockTable {
    /// The same states in a wardrobe's looks, in place of any that they had.
    fn dressed(
        &self,
        wardrobe: Arc<Wardrobe>,
        pixels: Arc<dyn Pixels>,
    ) -> (BlockTable, Vec<Misfit>) {
        self.undressed().put_on(wardrobe, pixels, None)
    }

    /// The same states as their block packs have them.
    fn undressed(&self) -> BlockTable {
        let mut table = self.clone();
        if let Some(dress) = &self.compiled.dress {
            table = BlockTable { compiled: dress.undressed.clone(), added: Default::default() };
            for state in self.added.iter() {
                let id = table.resolve_saved(&state.block.name);
                debug_assert_eq!(id, Ok(BlockId(state.block.first)));
            }
        }
        let mut compiled = table.compile_all();
        compiled.revision = self.compiled.revision + self.added.len() + 1;
        compiled.into_table()
    }

    /// The same states in the looks that another table has from resource packs.
    fn dressed_like(&self, other: &BlockTable) -> Option<BlockTable> {
        let dress = other.compiled.dress.as_ref()?;
        Some(self.dressed(dress.wardrobe.clone(), dress.pixels.clone()).0)
    }

    /// The looks that it has from resource packs, if any.
    fn wardrobe(&self) -> Option<&Wardrobe> {
        Some(&self.compiled.dress.as_ref()?.wardrobe)
    }

    /// What it was dressed with, if it is.
    fn pixels(&self) -> Option<&Arc<dyn Pixels>> {
        Some(&self.compiled.dress.as_ref()?.pixels)
    }
}

fn select<'a>(looks: &'a BlockLooks, properties: &[(&str, &str)]) -> Option<Selection<'a>> {
    Some(Selection::of_cases(&looks.cases_of(properties)?, looks.is_multipart))
}

/// Writes the dressed rows of a table.
struct Dresser<'a> {
    /// Undressed.
    table: &'a BlockTable,
    dress: &'a Dress,
    /// The other names of blocks that the wardrobe has looks for, each with the index of its block.
    aliases: Vec<(u32, &'a str)>,
    compiled: &'a mut Compiled,
    traits: Index,
    models: Index,
    surfaces: Index,
    new_quads: usize,
    misfits: Vec<Misfit>,
}

impl<'a> Dresser<'a> {
    fn dress_block(&mut self, index: u32, block: &Block) {
        let table = self.table;
        let first = BlockId(block.first);
        if first == BlockId::AIR || block.origin == Origin::Colour {
            return;
        }
        let name = table.block_name(first);
        let looks = self.looks_of(index, name);
        // States with the same row and the same pieces come out alike, and so are worked out once.
        let mut recipes = Index::default();
        let mut rows = Vec::new();
        for id in (block.first..).take(state_count(&block.properties)).map(BlockId) {
            let row = *table.row(id);
            let named_piece = self.named_piece(name, row);
            let selection = match &named_piece {
                Some(piece) => {
                    let turn = table.compiled.resource_models[row.resource_model as usize].1;
                    Some(Selection { parts: vec![piece], is_multipart: false, turn })
                }
                None => looks.and_then(|looks| select(looks, &table.properties(id))),
            };
            let state = Undressed {
                block: name,
                traits: table.traits(id),
                model: table.model(id),
                surfaces: table.surfaces(id),
                is_unknown: block.origin == Origin::Placeholder,
            };
            let recipe = (&selection, row.traits, row.model, row.surfaces);
            let known = recipes
                .intern(&mut rows, &recipe, || self.dressed_row(state, row, selection.as_ref()));
            let Row { traits, model, surfaces, .. } = rows[known as usize];
            self.compiled.rows[id.0 as usize] = Row { traits, model, surfaces, ..row };
        }
    }

    /// The looks of a block under its name, or else under one that it had in an older version.
    fn looks_of(&self, index: u32, name: &str) -> Option<&'a BlockLooks> {
        let wardrobe = &*self.dress.wardrobe;
        let aliases = self.aliases.iter().filter(|&&(block, _)| block == index);
        let by_alias = || wardrobe.looks_of(aliases.map(|&(_, alias)| alias).min()?);
        wardrobe.looks_of(name).or_else(by_alias)
    }

    /// The piece for the model that a state's block pack names, as the one choice of a part.
    fn named_piece(&mut self, block: &str, row: Row) -> Option<[(u16, u32); 1]> {
        if row.resource_model == 0 {
            return None;
        }
        let (name, _) = &self.table.compiled.resource_models[row.resource_model as usize];
        let piece = self.dress.wardrobe.model_named(name);
        if piece.is_none() {
            self.add_misfit(block, Some(name));
        }
        Some([(1, piece?)])
    }

    fn add_misfit(&mut self, block: &str, missing_model: Option<&String>) {
        let misfit = Misfit { block: block.into(), missing_model: missing_model.cloned() };
        if self.misfits.last() != Some(&misfit) {
            self.misfits.push(misfit);
        }
    }

    fn dressed_row(
        &mut self,
        state: Undressed,
        row: Row,
        mut selection: Option<&Selection>,
    ) -> Row {
        let dress = self.dress;
        let wardrobe = &*dress.wardrobe;
        let is_full = self.new_quads > MAX_NEW_QUADS;
        if selection.take_if(|it| is_full || !it.is_within_limits(wardrobe, state)).is_some() {
            self.add_misfit(state.block, None);
        }
        let compiled = &mut *self.compiled;
        let surfaces = dress.surfaces(state, &compiled.textures, selection);
        let mut model = row.model;
        let traits = match selection {
            Some(selection) => {
                let geometry = (selection.geometry(wardrobe), state.geometry(), row.model);
                let make = || {
                    let model = selection.model(wardrobe, state);
                    self.new_quads += model.quads.len();
                    LazyModel::of_resources(model).into()
                };
                model = self.models.intern(&mut compiled.models, &geometry, make);
                state.traits_with(compiled.models[model as usize].get())
            }
            None => state.traits_with_textures(dress, &surfaces),
        };
        Row {
            traits: self.traits.intern_value(&mut compiled.traits, &traits),
            model,
            surfaces: self.surfaces.intern_value(&mut compiled.surfaces, &surfaces),
            ..row
        }
    }
}
