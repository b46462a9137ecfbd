//! A model in the game's terms, which its three formats share: a palette of states, block entities,
//! and a data version.
//!
//! The game upgrades all of a file by that one version. We upgrade blocks but not block entities, so a
//! file has today's blocks, which an upgrade leaves alone, under the version of its oldest entity.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use voxrt_core::{BlockId, BlockPos, BlockTable};

use super::plain_blocks::PlainBlocks;
use super::{ExportError, Loss, Losses, Model, ModelFormat};
use crate::block_entity::BlockEntity;
use crate::entity_ids::entity_id;
use crate::nbt::{Compound, Tag};
use crate::schematics::MAX_BLOCK_ENTITIES;
use crate::versions::{NEWEST, V26_1, V26_2};

/// That of 1.16. An upgrade from before would change some of today's states, such as `stone_slab`.
const OLDEST_VERSION: i32 = 2566;
/// The built-in table has the states of 26.2 first, and then those that came later.
const STATES_OF_26_2: u32 = 32_366;
/// Each block that 26.2 added has one of these words in its name.
const NEW_IN_26_2: [&str; 2] = ["sulfur", "cinnabar"];

pub(super) struct GameModel<'a> {
    pub model: &'a Model,
    pub data_version: i32,
    /// States without `minecraft:`. Air is first, as Litematica needs, and then the commonest.
    pub palette: Vec<&'a str>,
    /// In the order of their cells: along x, then z, then y.
    pub block_entities: Vec<PlacedEntity<'a>>,
    /// For each of the model's ids, its index in the palette.
    indices: Vec<u32>,
}

pub(super) struct PlacedEntity<'a> {
    /// From the least corner.
    pub offset: [i32; 3],
    pub entity: BlockEntity<'a>,
    /// The state in its cell.
    state: &'a str,
}

impl<'a> GameModel<'a> {
    /// `game` is the built-in table.
    pub fn new(
        model: &'a Model,
        game: &'a BlockTable,
        losses: &mut Losses,
    ) -> Result<Self, ExportError> {
        let plain_blocks = PlainBlocks::new(game);
        let states = model.blocks.iter().map(|block| match block.is_colour() {
            true => plain_blocks.nearest(block.look),
            false => &block.name,
        });
        let states = Vec::from_iter(states);
        let colours = model.used_blocks().filter(|(_, block)| block.is_colour());
        losses.add(Loss::ColoursAsBlocks, colours.map(|(_, block)| block.cells).sum());
        let (palette, indices) = palette_of(model, &states);

        let block_entities = placed_entities(model, losses);
        model.format.check_count("block entities", block_entities.len(), MAX_BLOCK_ENTITIES)?;
        let versions = || block_entities.iter().map(|placed| placed.entity.data_version);
        let data_version = match versions().min() {
            Some(oldest) => oldest.max(OLDEST_VERSION),
            None => version_for_blocks(model.format, &palette, game),
        };
        let others = versions().filter(|&version| version != data_version).count();
        losses.add(Loss::EntityVersions(data_version), others as u64);
        Ok(Self { model, data_version, palette, block_entities, indices })
    }

    /// Visits every cell with its index in the palette: along x, then z, then y.
    pub fn for_each_index(&self, mut visit: impl FnMut(BlockPos, u32)) {
        self.model.for_each_cell(self.model.bounds, |cell, section| {
            let BlockId(id) = section.map_or(BlockId::AIR, |section| section.get(cell.local()));
            visit(cell, self.indices[id as usize]);
        });
    }

    /// About the bytes that its palette and its block entities take in a file.
    pub fn bytes_besides_cells(&self) -> usize {
        /// For the tags around a state's words, or around an entity's own.
        const FRAME_BYTES: usize = 128;
        let states = self.palette.iter().map(|state| state.len() + FRAME_BYTES);
        states.sum::<usize>() + self.model.data_bytes() + self.block_entities.len() * FRAME_BYTES
    }
}

/// The data version of a file that has no block entity.
fn version_for_blocks(format: ModelFormat, palette: &[&str], game: &BlockTable) -> i32 {
    let is_of_26_3 = |state: &&str| game.id(state).is_ok_and(|id| id.0 >= STATES_OF_26_2);
    let is_of_26_2 = |state: &&str| NEW_IN_26_2.iter().any(|word| state.contains(word));
    if palette.iter().any(is_of_26_3) {
        NEWEST
    } else if format == ModelFormat::Schem && !palette.iter().any(is_of_26_2) {
        // prismarine-schematic fails on any later one, for want of its blocks.
        V26_1
    } else {
        V26_2
    }
}

/// The palette for the state of each of a model's ids, and the index of each id in it.
fn palette_of<'a>(model: &Model, states: &[&'a str]) -> (Vec<&'a str>, Vec<u32>) {
    let mut cells = BTreeMap::from([("air", u64::MAX)]);
    for (state, block) in states.iter().zip(&model.blocks).filter(|(_, block)| block.cells > 0) {
        *cells.entry(state).or_default() += block.cells;
    }
    let mut palette = Vec::from_iter(cells.keys().copied());
    palette.sort_by_key(|state| Reverse(cells[state]));
    let index_of = BTreeMap::from_iter(palette.iter().copied().zip(0..));
    let indices = states.iter().map(|state| index_of.get(state).copied().unwrap_or(0)).collect();
    (palette, indices)
}

fn placed_entities<'a>(model: &'a Model, losses: &mut Losses) -> Vec<PlacedEntity<'a>> {
    let mut placed = Vec::new();
    let mut with_no_block = 0;
    for (cell, entity) in model.block_entities() {
        let block = model.block(cell);
        if block.is_empty || block.is_colour() {
            with_no_block += 1;
        } else {
            placed.push(PlacedEntity { offset: model.offset_of(cell), entity, state: &block.name });
        }
    }
    losses.add(Loss::EntitiesWithNoBlock, with_no_block);
    placed.sort_unstable_by_key(|PlacedEntity { offset: [x, y, z], .. }| [*y, *z, *x]);
    placed
}

impl PlacedEntity<'_> {
    /// Writes its id under a name. If it has none that the game of today knows, its block tells.
    pub fn write_id(&self, name: &str, into: &mut Compound<'_>) {
        let (block, _) = parts_of(self.state);
        let is_valid = |id: &Tag| {
            let is_plain = |id: &str| !id.is_empty() && !id.contains(char::is_uppercase);
            block.contains(':') || id.text().is_some_and(|id| is_plain(&id))
        };
        match self.entity.id.filter(is_valid) {
            Some(id) => into.copy(name.as_bytes(), id),
            None => into.text(name, &entity_id(block)),
        }
    }
}

/// A block, a state or a biome as the game names it, which is always with a namespace.
pub(crate) fn with_namespace(name: &str) -> String {
    if parts_of(name).0.contains(':') { name.into() } else { format!("minecraft:{name}") }
}

/// Writes a state as an entry of a palette, under the keys for its block and for its properties.
pub(super) fn write_state(state: &str, keys: [&str; 2], into: &mut Compound<'_>) {
    let (block, list) = parts_of(state);
    into.text(keys[0], &with_namespace(block));
    if !list.is_empty() {
        into.compound(keys[1], |properties| {
            let pairs = list.split(',').filter_map(|pair| pair.split_once('='));
            pairs.for_each(|(key, value)| properties.text(key, value));
        });
    }
}

/// A state's block, and its list of properties.
fn parts_of(state: &str) -> (&str, &str) {
    state.trim_end_matches(']').split_once('[').unwrap_or((state, ""))
}
