//! Decodes one chunk's NBT against a table that it only reads, so that many can run at once.

use std::sync::Arc;

use voxrt_core::internal::{BiomesExt, SectionExt};
use voxrt_core::{Biomes, BlockTable, ColumnPos, LocalPos, Section, SectionPos};

use super::biomes::{BiomeReader, NumericBiomes};
use super::light::{ChunkLight, Nibbles};
use super::palettes::{KnownStates, Palettes, SavedState};
use super::region::{Place, UnpackError};
use super::tags::{ChunkTags, SectionTags};
use super::world::JavaChunk;
use super::{entities, ticks};
use crate::JavaOptions;
use crate::inflate::Zlib;
use crate::nbt::Tag;
use crate::versions::{FLATTENING, LIGHT_ENGINE};

/// What a thread keeps from one chunk to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pub zlib: Zlib,
    pub nbt: Vec<u8>,
    known: KnownStates,
}

/// A chunk with only the sections that were stored. One from before 1.18, which stored none of air, has
/// all of its height.
pub(super) struct Decoded {
    pub chunk: JavaChunk,
    /// In the order of their provisional ids.
    pub unknown: Vec<Arc<SavedState>>,
    /// Whether any of its sections has sky light of its own.
    pub stores_sky: bool,
}

/// Why a slot gives no chunk.
pub(super) enum LeftOut {
    Unfinished,
    NotTerrain,
    Damaged(String),
    OutOfMemory,
}

impl From<String> for LeftOut {
    fn from(cause: String) -> Self {
        Self::Damaged(cause)
    }
}

impl From<&str> for LeftOut {
    fn from(cause: &str) -> Self {
        Self::Damaged(cause.into())
    }
}

impl From<UnpackError> for LeftOut {
    fn from(error: UnpackError) -> Self {
        match error {
            UnpackError::Damaged(cause) => Self::Damaged(cause),
            UnpackError::OutOfMemory => Self::OutOfMemory,
        }
    }
}

/// Decodes the NBT in `scratch`, which must always be given the same table.
pub(super) fn decode(
    scratch: &mut Scratch,
    place: Place,
    table: &BlockTable,
    options: &JavaOptions,
) -> Result<Decoded, LeftOut> {
    let tags = ChunkTags::read(&scratch.nbt).map_err(|error| error.to_string())?;
    tags.check_is_whole()?;
    let [x, z] = tags.position(place)?;

    let column = ColumnPos::new(x, z);
    let data_version = tags.version();
    let stored = match &tags.sections {
        Some(stored) => &stored[..],
        None if tags.has_level => &[],
        None => return Err("it has no sections".into()),
    };

    let mut palettes = Palettes::new(table, &mut scratch.known, data_version);
    let mut biome_reader = BiomeReader::default();
    let mut light = options.stored_light.then(ChunkLight::default);
    let mut sections = Vec::with_capacity(stored.len());
    let mut seen_layers = [false; 256];
    for section in stored {
        let y = section.y.and_then(Tag::int).and_then(|y| i8::try_from(y).ok());
        let y = y.ok_or("a section has no Y from -128 to 127")?;
        if std::mem::replace(&mut seen_layers[usize::from(y.cast_unsigned())], true) {
            return Err(format!("it has two sections at Y {y}").into());
        }
        let y = i32::from(y);
        let blocks = blocks_of(section, &tags, &mut palettes);
        let blocks = blocks.map_err(|cause| format!("at section Y {y}, {cause}"))?;
        if let Some(light) = &mut light {
            let dims = |(block, _)| table.traits(block).opacity > 0;
            let dims_light = blocks.as_ref().is_some_and(|blocks| blocks.counts().any(dims));
            add_light(light, y, section, dims_light)?;
        }
        if let Some(blocks) = blocks {
            let biomes = section.biomes.and_then(|tag| biome_reader.read(tag, data_version));
            sections.push((column.section(y), blocks.with_biomes(biomes)));
        }
    }
    if tags.has_level && stored.iter().all(|section| section.biomes.is_none()) {
        complete_old_column(column, tags.biomes, &mut sections);
    }
    // Until 1.14 the Nether and the End stored arrays of zeros for their sky light.
    let zeros_mean_no_sky = data_version < LIGHT_ENGINE && is_nether_or_end(&sections);
    let read_entities = |list| entities::read(list, data_version, table, &mut sections);
    let block_entities = tags.block_entities.map(read_entities).unwrap_or_default();
    Ok(Decoded {
        chunk: JavaChunk {
            x,
            z,
            sections,
            block_entities,
            data_version,
            is_lit: tags.is_lit(),
            stored_ticks: if options.stored_ticks { ticks::read(&tags, column) } else { vec![] },
            light,
        },
        unknown: palettes.into_unknown(),
        stores_sky: stored.iter().any(|section| stores_sky(section, zeros_mean_no_sky)),
    })
}

/// `None` for a section that has only light.
#[inline]
fn blocks_of(
    section: &SectionTags,
    chunk: &ChunkTags,
    palettes: &mut Palettes,
) -> Result<Option<Section>, String> {
    if section.has_states {
        let entries = section.palette.clone().map(|range| &chunk.palette_entries[range]);
        return palettes.section(entries, section.data).map(Some);
    }
    if section.data.is_some() {
        return Err("there is no palette".into());
    }
    section.numeric.arrays()?.map(|arrays| palettes.numeric_section(arrays)).transpose()
}

/// Gives a chunk from before 1.18 the sections of air that it left out, and all of them their biomes.
fn complete_old_column(
    column: ColumnPos,
    biomes: Option<Tag<'_>>,
    sections: &mut Vec<(SectionPos, Section)>,
) {
    let lowest = sections.iter().map(|(pos, _)| pos.y).min().unwrap_or(0);
    let biomes = NumericBiomes::read(biomes, lowest);
    for pos in biomes.layers.clone().map(|y| column.section(y)) {
        if sections.iter().all(|(stored, _)| *stored != pos) {
            sections.push((pos, Section::default()));
        }
    }
    sections.sort_unstable_by_key(|(pos, _)| pos.y);
    biomes.give_to(sections.iter_mut().map(|(pos, section)| (pos.y, section)));
}

fn is_nether_or_end(sections: &[(SectionPos, Section)]) -> bool {
    let biomes = sections.first().and_then(|(_, section)| section.biomes());
    let biome = biomes.map_or("", |biomes| biomes.get(LocalPos::new(0, 0, 0)));
    biome.split('_').any(|word| word == "nether" || word == "end")
}

fn stores_sky(section: &SectionTags, zeros_mean_no_sky: bool) -> bool {
    let has_light = |array: Tag| array.bytes().is_some_and(|bytes| bytes.iter().any(|&it| it != 0));
    section.has_starlight_sky
        || section.sky_light.is_some_and(|array| !zeros_mean_no_sky || has_light(array))
}

/// Keeps the arrays of the section at `y`. `dims_light` says whether any of its blocks does.
fn add_light(
    light: &mut ChunkLight,
    y: i32,
    section: &SectionTags,
    dims_light: bool,
) -> Result<(), LeftOut> {
    match section.sky_light {
        Some(array) => light.sky.push((y, nibbles(array)?)),
        None if section.has_starlight_sky || dims_light => light.dark.push(y),
        None => {}
    }
    if let Some(array) = section.block_light {
        light.block.push((y, nibbles(array)?));
    }
    Ok(())
}

fn nibbles(array: Tag<'_>) -> Result<Box<Nibbles>, LeftOut> {
    let nibbles = array.bytes().and_then(|bytes| <&Nibbles>::try_from(bytes).ok());
    Ok(Box::new(*nibbles.ok_or("a light array does not have 2048 bytes")?))
}

impl JavaChunk {
    /// Whether its blocks came from numeric ids, and so need
    /// [`restore_shapes`](crate::old::restore_shapes).
    pub(super) fn lacks_shapes(&self) -> bool {
        self.data_version < FLATTENING
    }
}

impl Decoded {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> u64 {
        let sections =
            self.chunk.sections.iter().map(|entry| size_of_val(entry) + entry.1.heap_bytes());
        let biomes = self.chunk.sections.iter().filter_map(|(_, section)| section.biomes());
        let arrays =
            self.chunk.light.as_ref().map_or(0, |light| light.sky.len() + light.block.len());
        let names = self.unknown.iter().map(|state| {
            let pairs = state.properties.iter().map(|(key, value)| key.len() + value.len());
            state.block.len() + pairs.sum::<usize>()
        });
        let ticks = self.chunk.stored_ticks.iter().map(|tick| size_of_val(tick) + tick.name.len());
        (size_of::<JavaChunk>()
            + sections
                .chain(biomes.map(Biomes::heap_bytes))
                .chain(names)
                .chain(ticks)
                .sum::<usize>()
            + self.chunk.block_entities.heap_bytes()
            + arrays * size_of::<Nibbles>()) as u64
    }
}
