//! Decodes one chunk's NBT against a table that it only reads, so that many can run at once.

use foldhash::HashMap;
use voxrt_core::{BlockId, BlockTable, SECTION_VOLUME, Section, SectionPos};

use super::JavaChunk;
use super::light::{ChunkLight, Nibbles};
use crate::nbt::Tag;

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
    pub stores_sky: bool,
}

/// Why a slot gives no chunk.
pub(super) enum LeftOut {
    Unfinished,
    TooOld,
    NotTerrain,
    Damaged(String),
}

impl<T: Into<String>> From<T> for LeftOut {
    fn from(cause: T) -> Self {
        LeftOut::Damaged(cause.into())
    }
}

pub(super) fn decode(
    nbt: &[u8],
    slot: usize,
    table: &BlockTable,
    keep_light: bool,
) -> Result<Decoded, LeftOut> {
    let root = Tag::root(nbt).map_err(|error| error.to_string())?;
    let [version, level, x, z, is_lit, sections, status, new_status, upgrade, new_upgrade] = root
        .fields([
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
    let is_old = version.and_then(Tag::int).is_some_and(|version| version < FIRST_VERSION);
    if (is_old || sections.is_none()) && level.is_some() {
        return Err(LeftOut::TooOld);
    }
    // Optimize World sets a whole chunk from before 1.18 back to `empty`, until a player comes near
    // and the game generates what lies below y = 0. Its blocks are all there.
    let target = upgrade.or(new_upgrade).and_then(|upgrade| upgrade.fields(["target_status"])[0]);
    let was_whole = matches!(plain_name(target), Some("heightmaps" | "spawn" | "full"));
    match plain_name(status.or(new_status)) {
        Some(status) if status == "full" || was_whole => {}
        Some(_) => return Err(LeftOut::Unfinished),
        None if x.is_none() && sections.is_none() => return Err(LeftOut::NotTerrain),
        None => return Err("it has no Status".into()),
    }
    let (x, z) = x.and_then(Tag::int).zip(z.and_then(Tag::int)).ok_or("it has no xPos and zPos")?;
    SectionPos::new(x, 0, z).checked().map_err(|error| error.to_string())?;
    if (x & 31) + (z & 31) * 32 != slot as i32 {
        return Err(format!("its place holds chunk ({x}, {z})").into());
    }

    let mut palettes = Palettes { table, unknown: HashMap::default() };
    let mut light = ChunkLight::default();
    let mut stores_sky = false;
    let mut stored = Vec::new();
    let mut seen = [false; 256];
    for section in sections.ok_or("it has no sections")?.items() {
        let [y, states, sky, block] =
            section.fields(["Y", "block_states", "SkyLight", "BlockLight"]);
        let y = y.and_then(Tag::int).and_then(|y| i8::try_from(y).ok());
        let y = y.ok_or("a section has no Y from -128 to 127")?;
        if std::mem::replace(&mut seen[usize::from(y as u8)], true) {
            return Err(format!("it has two sections at Y {y}").into());
        }
        let y = i32::from(y);
        if let Some(states) = states {
            let section =
                palettes.section(states).map_err(|cause| format!("at section Y {y}, {cause}"))?;
            stored.push((SectionPos::new(x, y, z), section));
        }
        stores_sky |= sky.is_some();
        for (array, kept) in [(sky, &mut light.sky), (block, &mut light.block)] {
            if let Some(array) = array.filter(|_| keep_light) {
                let nibbles = array.bytes().and_then(|bytes| <&Nibbles>::try_from(bytes).ok());
                kept.push((y, Box::new(*nibbles.ok_or("a light array does not have 2048 bytes")?)));
            }
        }
    }
    let mut unknown: Vec<(SavedState, u32)> = palettes.unknown.into_iter().collect();
    unknown.sort_unstable_by_key(|(_, index)| *index);
    let is_lit = is_lit.and_then(Tag::int).is_some_and(|flag| flag != 0);
    Ok(Decoded {
        chunk: JavaChunk { x, z, sections: stored, is_lit, light: keep_light.then_some(light) },
        unknown: unknown.into_iter().map(|(state, _)| state).collect(),
        stores_sky,
    })
}

fn plain_name<'a>(name: Option<Tag<'a>>) -> Option<&'a str> {
    name?.text().map(|name| name.trim_start_matches("minecraft:"))
}

struct Palettes<'a> {
    table: &'a BlockTable,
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
            let (name, properties) = (name.or(id).or(wrapped).unwrap_or(entry), old.or(new));
            let name = name.text().ok_or("a palette entry has no Name")?;
            pairs.clear();
            for (key, value) in properties.into_iter().flat_map(Tag::entries).take(MAX_PROPERTIES) {
                let pair = str::from_utf8(key).ok().zip(value.text());
                pairs.push(pair.ok_or("a block's property is not text")?);
            }
            ids.push(self.id(name, &pairs)?);
        }
        let longs = data.and_then(Tag::longs).unwrap_or_default();
        let longs: Vec<u64> = longs.iter().map(|&long| u64::from_be_bytes(long)).collect();
        Section::from_packed(&ids, &longs).map_err(|error| error.to_string())
    }

    fn id(&mut self, block: &str, properties: &[(&str, &str)]) -> Result<BlockId, String> {
        let known = self.table.find_imported(block, properties);
        if let Some(id) = known.filter(|&id| !self.table.is_placeholder(id)) {
            return Ok(id);
        }
        if self.unknown.len() == MAX_UNKNOWN_STATES {
            return Err(format!("the chunk passes {MAX_UNKNOWN_STATES} unknown states"));
        }
        let properties =
            properties.iter().map(|&(key, value)| (key.into(), value.into())).collect();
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
