//! Decodes one chunk's NBT against a table that it only reads, so that many can run at once.

use std::sync::Arc;

use voxrt_core::internal::{BiomesExt, SectionExt};
use voxrt_core::{Biomes, BlockTable, SectionPos};

use super::biomes::BiomeReader;
use super::light::{ChunkLight, Nibbles};
use super::palettes::{KnownStates, Palettes, SavedState};
use super::region::{Place, UnpackError};
use super::tags::{ChunkTags, SectionTags};
use super::ticks;
use super::world::JavaChunk;
use crate::JavaOptions;
use crate::inflate::Zlib;
use crate::nbt::Tag;

/// What a thread keeps from one chunk to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pub zlib: Zlib,
    pub nbt: Vec<u8>,
    known: KnownStates,
}

/// A chunk with only the sections that were stored.
pub(super) struct Decoded {
    pub chunk: JavaChunk,
    /// In the order of their provisional ids.
    pub unknown: Vec<Arc<SavedState>>,
    /// Whether any of its sections has an array of sky light.
    pub stores_sky: bool,
}

/// Why a slot gives no chunk.
pub(super) enum LeftOut {
    Unfinished,
    TooOld,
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

    let keep_light = options.stored_light;
    let mut stored_ticks = Vec::new();
    if options.stored_ticks {
        stored_ticks = ticks::read(&scratch.nbt).map_err(|error| error.to_string())?;
    }

    let mut palettes = Palettes::new(table, &mut scratch.known);
    let mut biome_reader = BiomeReader::default();
    let mut light = ChunkLight::default();
    let mut stores_sky = false;
    let stored = tags.sections.ok_or("it has no sections")?;
    let mut sections = Vec::with_capacity(stored.len());
    let mut seen_layers = [false; 256];
    for SectionTags { y, has_states, palette, data, biomes, sky_light, block_light } in stored {
        let y = y.and_then(Tag::int).and_then(|y| i8::try_from(y).ok());
        let y = y.ok_or("a section has no Y from -128 to 127")?;
        let is_seen = &mut seen_layers[usize::from(y.cast_unsigned())];
        if *is_seen {
            return Err(format!("it has two sections at Y {y}").into());
        }
        *is_seen = true;
        let y = i32::from(y);
        if has_states {
            let entries = palette.map(|range| &tags.palette_entries[range]);
            let section = palettes.section(entries, data);
            let section = section.map_err(|cause| format!("at section Y {y}, {cause}"))?;
            let biomes = biomes.and_then(|tag| biome_reader.read(tag));
            sections.push((SectionPos::new(x, y, z), section.with_biomes(biomes)));
        }
        stores_sky |= sky_light.is_some();
        if keep_light && let Some(array) = sky_light {
            light.sky.push((y, nibbles(array)?));
        }
        if keep_light && let Some(array) = block_light {
            light.block.push((y, nibbles(array)?));
        }
    }
    Ok(Decoded {
        chunk: JavaChunk {
            x,
            z,
            sections,
            block_entities: Default::default(),
            data_version: tags.data_version.unwrap_or(crate::versions::UNVERSIONED),
            is_lit: tags.is_lit,
            stored_ticks,
            light: keep_light.then_some(light),
        },
        unknown: palettes.into_unknown(),
        stores_sky,
    })
}

fn nibbles(array: Tag<'_>) -> Result<Box<Nibbles>, LeftOut> {
    let nibbles = array.bytes().and_then(|bytes| <&Nibbles>::try_from(bytes).ok());
    Ok(Box::new(*nibbles.ok_or("a light array does not have 2048 bytes")?))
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
