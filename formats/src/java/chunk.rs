//! Decodes one chunk's NBT against a table that it only reads, so that many can run at once.

use std::borrow::Cow;

use foldhash::HashMap;
use voxrt_core::internal::{ResolvingExt, SectionExt};
use voxrt_core::{BlockId, BlockTable, SECTION_VOLUME, Section, SectionPos};

use super::light::{ChunkLight, Nibbles};
use super::region::{UnpackError, chunk_in_slot, corner_of};
use super::world::JavaChunk;
use crate::nbt::{self, Tag};

/// The first data version with 1.18's layout of a chunk.
const FIRST_VERSION: i32 = 2844;
/// Ids from here up stand for a chunk's unknown states, until they are added to the table.
pub(super) const FIRST_PROVISIONAL: u32 = BlockTable::MAX_STATES as u32;
const MAX_UNKNOWN_STATES: usize = 1 << 14;
const MAX_PROPERTIES: usize = 64;

/// A state as the save names it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SavedState {
    pub block: String,
    pub properties: Vec<(String, String)>,
}

/// A chunk with only the sections that were stored.
pub(super) struct Decoded {
    pub chunk: JavaChunk,
    /// In the order of their provisional ids.
    pub unknown: Vec<SavedState>,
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

/// The tags of a chunk that matter here, whatever its version of the game calls them.
struct ChunkTags<'a> {
    data_version: Option<i32>,
    /// Before 1.18, all of a chunk was inside `Level`.
    has_level: bool,
    x: Option<Tag<'a>>,
    z: Option<Tag<'a>>,
    is_lit: bool,
    sections: Option<Tag<'a>>,
    status: Option<Tag<'a>>,
    /// What is left to do for a chunk from before 1.18.
    upgrade: Option<Tag<'a>>,
}

impl<'a> ChunkTags<'a> {
    fn find(root: Tag<'a>) -> Self {
        let [version, level, x, z, is_lit, sections, status, new_status, upgrade, new_upgrade] =
            root.fields([
                "DataVersion",
                "Level",
                "xPos",
                "zPos",
                "isLightOn",
                "sections",
                "Status",
                "status",
                "below_zero_retrogen",
                "retrogen",
            ]);
        Self {
            data_version: version.and_then(Tag::int),
            has_level: level.is_some(),
            x,
            z,
            is_lit: is_lit.and_then(Tag::int).is_some_and(|flag| flag != 0),
            sections,
            status: status.or(new_status),
            upgrade: upgrade.or(new_upgrade),
        }
    }

    /// Whether it is terrain of 1.18 or later that has all its blocks.
    fn check_is_whole(&self) -> Result<(), LeftOut> {
        let is_old = self.data_version.is_some_and(|version| version < FIRST_VERSION);
        if self.has_level && (is_old || self.sections.is_none()) {
            return Err(LeftOut::TooOld);
        }
        // Optimize World sets a whole chunk from before 1.18 back to `empty`, until a player comes
        // near and the game generates what lies below y = 0. Its blocks are all there.
        let target = self.upgrade.and_then(|upgrade| upgrade.field("target_status")?.text());
        let was_whole = matches!(without_namespace(&target), Some("heightmaps" | "spawn" | "full"));
        match without_namespace(&self.status.and_then(Tag::text)) {
            Some(status) if status == "full" || was_whole => Ok(()),
            Some(_) => Err(LeftOut::Unfinished),
            None if self.x.is_none() && self.sections.is_none() => Err(LeftOut::NotTerrain),
            None => Err("it has no Status".into()),
        }
    }

    /// Its x and z, if they are those of a chunk in this slot of some region.
    fn position(&self, slot: usize) -> Result<[i32; 2], LeftOut> {
        let (Some(x), Some(z)) = (self.x.and_then(Tag::int), self.z.and_then(Tag::int)) else {
            return Err("it has no xPos and zPos".into());
        };
        SectionPos::new(x, 0, z).checked().map_err(|error| error.to_string())?;
        if chunk_in_slot(corner_of([x, z]), slot) != [x, z] {
            return Err(format!("its place holds chunk ({x}, {z})").into());
        }
        Ok([x, z])
    }
}

pub(super) fn decode(
    nbt: &[u8],
    slot: usize,
    table: &BlockTable,
    keep_light: bool,
) -> Result<Decoded, LeftOut> {
    let tags = ChunkTags::find(Tag::root(nbt).map_err(|error| error.to_string())?);
    tags.check_is_whole()?;
    let [x, z] = tags.position(slot)?;

    let mut palettes = Palettes { table, unknown: HashMap::default() };
    let mut light = ChunkLight::default();
    let mut stores_sky = false;
    let mut sections = Vec::new();
    let mut seen_layers = [false; 256];
    for section in tags.sections.ok_or("it has no sections")?.items() {
        let [y, states, sky_light, block_light] =
            section.fields(["Y", "block_states", "SkyLight", "BlockLight"]);
        let y = y.and_then(Tag::int).and_then(|y| i8::try_from(y).ok());
        let y = y.ok_or("a section has no Y from -128 to 127")?;
        let is_seen = &mut seen_layers[usize::from(y.cast_unsigned())];
        if *is_seen {
            return Err(format!("it has two sections at Y {y}").into());
        }
        *is_seen = true;
        let y = i32::from(y);
        if let Some(states) = states {
            let section =
                palettes.section(states).map_err(|cause| format!("at section Y {y}, {cause}"))?;
            sections.push((SectionPos::new(x, y, z), section));
        }
        stores_sky |= sky_light.is_some();
        if keep_light && let Some(array) = sky_light {
            light.sky.push((y, nibbles(array)?));
        }
        if keep_light && let Some(array) = block_light {
            light.block.push((y, nibbles(array)?));
        }
    }
    let mut unknown: Vec<(SavedState, u32)> = palettes.unknown.into_iter().collect();
    unknown.sort_unstable_by_key(|(_, index)| *index);
    Ok(Decoded {
        chunk: JavaChunk {
            x,
            z,
            sections,
            is_lit: tags.is_lit,
            light: keep_light.then_some(light),
        },
        unknown: unknown.into_iter().map(|(state, _)| state).collect(),
        stores_sky,
    })
}

fn nibbles(array: Tag<'_>) -> Result<Box<Nibbles>, LeftOut> {
    let nibbles = array.bytes().and_then(|bytes| <&Nibbles>::try_from(bytes).ok());
    Ok(Box::new(*nibbles.ok_or("a light array does not have 2048 bytes")?))
}

fn without_namespace<'a>(name: &'a Option<Cow<'_, str>>) -> Option<&'a str> {
    Some(name.as_deref()?.trim_start_matches("minecraft:"))
}

/// Turns the palettes of one chunk into ids.
struct Palettes<'a> {
    table: &'a BlockTable,
    /// The states that the table lacks, each with its number among them.
    unknown: HashMap<SavedState, u32>,
}

impl Palettes<'_> {
    fn section(&mut self, states: Tag) -> Result<Section, String> {
        let [palette, data] = states.fields(["palette", "data"]);
        let mut ids = Vec::new();
        let mut pairs = Vec::new();
        for entry in palette.ok_or("there is no palette")?.items().take(SECTION_VOLUME + 1) {
            // From 26.3 the keys are `id` and `properties`, and a default state is a bare name,
            // which NBT wraps under the empty key in a list that also has compounds.
            let [name, id, wrapped, old, new] =
                entry.fields(["Name", "id", "", "Properties", "properties"]);
            let name = name.or(id).or(wrapped).unwrap_or(entry);
            let properties = old.or(new);
            let name = name.text().ok_or("a palette entry has no Name")?;
            pairs.clear();
            for (key, value) in properties.into_iter().flat_map(Tag::entries).take(MAX_PROPERTIES) {
                let pair = nbt::decode(key).zip(value.text());
                pairs.push(pair.ok_or("a block's property is not text")?);
            }
            ids.push(self.id(&name, &pairs)?);
        }
        let longs = data.and_then(Tag::longs).unwrap_or_default();
        let longs: Vec<u64> = longs.iter().map(|&long| u64::from_be_bytes(long)).collect();
        Section::from_packed(&ids, &longs).map_err(|error| error.to_string())
    }

    fn id(&mut self, block: &str, properties: &[(Cow<str>, Cow<str>)]) -> Result<BlockId, String> {
        let known = self.table.find_imported(block, properties);
        if let Some(id) = known.filter(|&id| !self.table.is_placeholder(id)) {
            return Ok(id);
        }
        if self.unknown.len() == MAX_UNKNOWN_STATES {
            return Err(format!("the chunk passes {MAX_UNKNOWN_STATES} unknown states"));
        }
        let properties = properties
            .iter()
            .map(|(key, value)| (key.as_ref().into(), value.as_ref().into()))
            .collect();
        let next = self.unknown.len() as u32;
        let index =
            self.unknown.entry(SavedState { block: block.into(), properties }).or_insert(next);
        Ok(BlockId(FIRST_PROVISIONAL + *index))
    }
}

impl Decoded {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> u64 {
        let sections =
            self.chunk.sections.iter().map(|entry| size_of_val(entry) + entry.1.heap_bytes());
        let arrays =
            self.chunk.light.as_ref().map_or(0, |light| light.sky.len() + light.block.len());
        let names = self.unknown.iter().map(|state| {
            let pairs = state.properties.iter().map(|(key, value)| key.len() + value.len());
            state.block.len() + pairs.sum::<usize>()
        });
        (size_of::<JavaChunk>()
            + sections.chain(names).sum::<usize>()
            + arrays * size_of::<Nibbles>()) as u64
    }
}
