//! Patches the NBT of one chunk.

use std::collections::BTreeMap;

use foldhash::HashSet;
use voxrt_core::{BlockPos, CellData, Section};

use super::super::lit_tile::{LitTile, SectionLight};
use super::super::world::JavaChunk;
use super::heightmaps::{self, Heights};
use super::light::{LightChange, NewArrays};
use super::states::{Spelling, write_biomes};
use crate::block_entity::BlockEntity;
use crate::entity_ids::entity_id;
use crate::nbt::{self, Compound, List, NbtError, Tag};

/// What Starlight notes of a section whose array is stored.
const STARLIGHT_STORED: i32 = 2;

/// What is to change in a chunk.
pub(crate) struct ChunkPatch<'a> {
    /// As it was read.
    pub(super) chunk: &'a JavaChunk,
    /// It has the new blocks.
    pub(super) tile: &'a LitTile,
    pub(super) edits: Option<&'a ChunkEdits>,
    pub(super) light: Option<LightChange<'a>>,
}

/// How a world's edits differ from a chunk.
#[derive(Default)]
pub(super) struct ChunkEdits {
    /// The sections whose blocks or biomes differ, by their y.
    pub sections: BTreeMap<i32, Section>,
    /// The cells whose block entity goes or is replaced, and the new entities.
    pub removed_entities: HashSet<BlockPos>,
    pub added_entities: Vec<(BlockPos, CellData)>,
}

/// What is to change in one of its sections.
#[derive(Default)]
struct SectionPatch<'a> {
    blocks: Option<&'a Section>,
    light: NewArrays,
}

impl<'a> ChunkPatch<'a> {
    /// A patch that only changes light, given for each of the tile's layers.
    pub(in crate::java) fn of_light(
        chunk: &'a JavaChunk,
        tile: &'a LitTile,
        stored: &'a [SectionLight],
        wanted: &'a [SectionLight],
    ) -> Self {
        let has_sky = tile.world.dimension().sky;
        let light = LightChange { layers: tile.layers.clone(), has_sky, stored, wanted };
        Self { chunk, tile, edits: None, light: Some(light) }
    }

    /// The NBT of the chunk with the changes.
    pub(super) fn apply(&self, nbt: &[u8]) -> Result<Vec<u8>, NbtError> {
        let old = Tag::root(nbt)?;
        let [sections, entities] = old.fields(["sections", "block_entities"]);
        let sections = Vec::from_iter(sections.into_iter().flat_map(Tag::items));
        let entity_edits = self.edits.filter(|edits| edits.changes_entities());
        let becomes_lit = self.light.is_some() && !self.chunk.is_lit;
        Ok(nbt::write("", |root| {
            for (name, value) in old.entries() {
                match (name, self.edits) {
                    (b"sections", _) => {
                        root.list("sections", |list| self.write_sections(old, &sections, list));
                    }
                    (b"Heightmaps", Some(edits)) => {
                        let heights = self.heights(edits, old, &sections);
                        root.compound("Heightmaps", |maps| heights.write(value, maps));
                    }
                    (b"block_entities", _) if entity_edits.is_some() => {}
                    (b"isLightOn", _) if becomes_lit => {}
                    _ => root.copy(name, value),
                }
            }
            if let Some(edits) = entity_edits {
                root.list("block_entities", |list| self.write_entities(edits, entities, list));
            }
            if becomes_lit {
                root.byte("isLightOn", 1);
            }
        }))
    }

    fn write_sections(&self, root: Tag<'_>, stored: &[Tag<'_>], list: &mut List<'_>) {
        let mut patches = BTreeMap::<i32, SectionPatch>::new();
        for (&y, section) in self.edits.iter().flat_map(|edits| &edits.sections) {
            patches.entry(y).or_default().blocks = Some(section);
        }
        let section_at = |y| stored.iter().copied().find(|&section| y_of(section) == Some(y));
        for (y, arrays) in self.light.iter().flat_map(|light| light.new_arrays(section_at)) {
            // A section's Y is one byte, which the light above the highest can pass.
            if i8::try_from(y).is_ok() {
                patches.entry(y).or_default().light = arrays;
            }
        }
        let spelling = Spelling {
            table: self.tile.world.blocks(),
            data_version: self.chunk.data_version,
            has_new_keys: has_new_keys(stored),
        };
        let is_of_starlight = root.field("starlight.light_version").is_some();

        let mut all = Vec::from_iter(stored.iter().map(|&section| (y_of(section), Some(section))));
        let added = patches.keys().filter(|&&y| section_at(y).is_none());
        all.extend(added.map(|&y| (Some(y), None)));
        all.sort_by_key(|(y, _)| *y);
        for (y, stored) in all {
            match (y.and_then(|y| patches.get_key_value(&y)), stored) {
                (Some((&y, patch)), _) => list.compound(|section| {
                    let before = self.chunk.section(y).cloned().unwrap_or_default();
                    let mut written = patch.write_blocks(stored, &before, spelling, section);
                    written.extend(patch.write_light(is_of_starlight, section));
                    match stored {
                        Some(stored) => section.copy_except(stored, &written),
                        None => section.byte("Y", y as i8),
                    }
                }),
                (None, stored) => stored.into_iter().for_each(|stored| list.copy(stored)),
            }
        }
    }

    fn heights(&self, edits: &ChunkEdits, root: Tag<'_>, sections: &[Tag<'_>]) -> Heights<'_> {
        let mut is_changed = [false; heightmaps::CELLS];
        for (&y, after) in &edits.sections {
            let before = self.chunk.section(y).cloned().unwrap_or_default().to_ids();
            for (cell, (before, after)) in before.into_iter().zip(after.to_ids()).enumerate() {
                is_changed[cell % heightmaps::CELLS] |= before != after;
            }
        }
        // The tile has a layer of light below and above its blocks.
        let layers = self.tile.layers.start + 1..self.tile.layers.end - 1;
        let with_blocks = sections.iter().filter(|section| section.field("block_states").is_some());
        let lowest_stored = with_blocks.filter_map(|&section| y_of(section)).min();
        let lowest = root.field("yPos").and_then(Tag::int).or(lowest_stored);
        let lowest = lowest.unwrap_or(layers.start).clamp(layers.start, layers.end - 1);
        let range = lowest * 16..layers.end * 16;
        Heights { map: self.tile.world.map(), column: self.chunk.column(), range, is_changed }
    }

    fn write_entities(&self, edits: &ChunkEdits, stored: Option<Tag<'_>>, list: &mut List<'_>) {
        let corner = self.chunk.column().section(0).origin();
        // In a region that was moved, entities still say where they were.
        let cell_of = |entity: Tag<'_>| {
            let [x, y, z] = entity.fields(["x", "y", "z"]).map(|tag| tag.and_then(Tag::int));
            Some(corner.offset([x?.rem_euclid(16), y?, z?.rem_euclid(16)]))
        };
        let compounds = stored.into_iter().flat_map(Tag::items);
        for entity in compounds.filter(|entity| entity.compound_bytes().is_some()) {
            if cell_of(entity).is_none_or(|cell| !edits.removed_entities.contains(&cell)) {
                list.copy(entity);
            }
        }
        for (cell, data) in &edits.added_entities {
            let Some(entity) = BlockEntity::of(data) else { continue };
            list.compound(|tags| {
                let block = self.tile.world.blocks().block_name(self.tile.world.get_block(*cell));
                match entity.id {
                    Some(id) => tags.copy(b"id", id),
                    None => tags.text("id", &entity_id(block)),
                }
                tags.int("x", cell.x);
                tags.int("y", cell.y);
                tags.int("z", cell.z);
                entity.write_tags(tags);
            });
        }
    }
}

impl ChunkEdits {
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty() && !self.changes_entities()
    }

    fn changes_entities(&self) -> bool {
        !self.removed_entities.is_empty() || !self.added_entities.is_empty()
    }
}

/// Each method gives the names of the tags that it has written.
impl SectionPatch<'_> {
    fn write_blocks(
        &self,
        stored: Option<Tag<'_>>,
        before: &Section,
        spelling: Spelling<'_>,
        section: &mut Compound<'_>,
    ) -> Vec<&'static str> {
        let mut written = Vec::new();
        let Some(after) = self.blocks else { return written };
        if after.to_ids() != before.to_ids() {
            let stored = stored.and_then(|stored| stored.field("block_states"));
            section.compound("block_states", |tag| {
                spelling.write_blocks(stored, [before, after], tag)
            });
            written.push("block_states");
        }
        if let Some(biomes) = after.biomes().filter(|&biomes| Some(biomes) != before.biomes()) {
            section.compound("biomes", |tag| write_biomes(biomes, tag));
            written.push("biomes");
        }
        written
    }

    fn write_light(&self, is_of_starlight: bool, section: &mut Compound<'_>) -> Vec<&'static str> {
        let mut written = Vec::new();
        for (array, name, starlight_state) in [
            (&self.light.sky, "SkyLight", "starlight.skylight_state"),
            (&self.light.block, "BlockLight", "starlight.blocklight_state"),
        ] {
            let Some(array) = array else { continue };
            section.byte_array(name, &**array);
            written.push(name);
            if is_of_starlight {
                section.int(starlight_state, STARLIGHT_STORED);
                written.push(starlight_state);
            }
        }
        written
    }
}

fn y_of(section: Tag<'_>) -> Option<i32> {
    section.field("Y")?.int()
}

/// Whether a chunk's palettes are spelt as from 26.3 on.
fn has_new_keys(sections: &[Tag<'_>]) -> bool {
    let first_entry = |section: &Tag<'_>| {
        let entry = section.field("block_states")?.field("palette")?.items().next()?;
        Some(entry.field("Name").is_none())
    };
    sections.iter().find_map(first_entry).unwrap_or(false)
}
