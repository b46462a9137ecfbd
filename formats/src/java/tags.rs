//! Finds the tags of a chunk that matter, in one pass over its NBT.
//!
//! | Saved by     | The chunk is | A section's blocks are           | Biomes are             |
//! |--------------|--------------|----------------------------------|------------------------|
//! | Up to 1.12   | in `Level`   | `Blocks`, `Data` and `Add`       | the chunk's `Biomes`   |
//! | 1.13 to 1.17 | in `Level`   | `Palette` and `BlockStates`      | the chunk's `Biomes`   |
//! | 1.18 on      | at the root  | `block_states`                   | each section's `biomes`|
//!
//! Some snapshots of 1.18 have its sections, but still in `Level`.

use std::borrow::Cow;
use std::ops::Range;

use voxrt_core::SectionPos;

use super::chunk::LeftOut;
use super::numeric::NumericTags;
use super::palettes::MAX_PALETTE;
use super::region::{Place, chunk_in_slot, corner_of};
use crate::nbt::{NbtError, Reader, Tag};
use crate::versions::{CHUNK_STATUSES, FLATTENING, LIGHT_ENGINE, SECTIONS_AT_ROOT, UNVERSIONED};

/// A section's Y is one byte. One item past a limit is enough to have a chunk refused.
const MOST_SECTIONS_READ: usize = 256 + 1;
const MOST_ENTRIES_READ: usize = MAX_PALETTE + 1;
/// Room for these spares nearly every chunk's lists from growing.
const USUAL_SECTIONS: usize = 32;
const USUAL_ENTRIES: usize = 256;

/// The tags of a chunk, whatever its version of the game calls them.
#[derive(Default)]
pub(super) struct ChunkTags<'a> {
    /// The version that it states. See [`Self::version`].
    pub data_version: Option<i32>,
    /// Before 1.18, all of a chunk was inside `Level`.
    pub has_level: bool,
    /// Whether it has one array of blocks and no sections, as before 1.2.
    is_mcregion: bool,
    x: Option<Tag<'a>>,
    z: Option<Tag<'a>>,
    /// Whether it says that the game's own engine has lit it.
    has_light_flag: bool,
    /// Whether Starlight has, which is the light engine of Paper and of some mods.
    is_starlit: bool,
    pub sections: Option<Vec<SectionTags<'a>>>,
    /// The entries of all its sections' palettes, end to end.
    pub palette_entries: Vec<Tag<'a>>,
    /// Numeric ids for the whole chunk, before 1.18.
    pub biomes: Option<Tag<'a>>,
    pub block_entities: Option<Tag<'a>>,
    /// Its two lists of ticks in the order of the file, each with whether it is the fluids'.
    pub ticks: [Option<(Tag<'a>, bool)>; 2],
    /// The game's time when it was saved.
    pub saved_at: i64,
    status: Option<Tag<'a>>,
    /// What is left to do for a chunk from before 1.18.
    upgrade: Option<Tag<'a>>,
}

#[derive(Default)]
pub(super) struct SectionTags<'a> {
    pub y: Option<Tag<'a>>,
    /// Whether it has a palette of blocks, and not only light or numeric ids.
    pub has_states: bool,
    /// Which of the chunk's palette entries are its own.
    pub palette: Option<Range<usize>>,
    pub data: Option<Tag<'a>>,
    pub numeric: NumericTags<'a>,
    pub biomes: Option<Tag<'a>>,
    pub sky_light: Option<Tag<'a>>,
    /// Whether Starlight keeps sky light for it. If it stores no array, that light is all 0.
    pub has_starlight_sky: bool,
    pub block_light: Option<Tag<'a>>,
}

impl<'a> SectionTags<'a> {
    fn read(reader: &mut Reader<'a>, entries: &mut Vec<Tag<'a>>) -> Result<Self, NbtError> {
        let mut tags = Self::default();
        reader.entries(|name, reader| {
            match name {
                b"Y" => tags.y = Some(reader.tag()?),
                b"block_states" => tags.read_states(reader, entries)?,
                b"biomes" => tags.biomes = Some(reader.tag()?),
                b"SkyLight" => tags.sky_light = Some(reader.tag()?),
                b"BlockLight" => tags.block_light = Some(reader.tag()?),
                b"starlight.skylight_state" => tags.has_starlight_sky = is_set(reader.tag()?),
                b"Palette" => tags.read_palette(reader, entries)?,
                b"BlockStates" => tags.data = Some(reader.tag()?),
                b"Blocks" => tags.numeric.ids = Some(reader.tag()?),
                b"Add" => tags.numeric.high_bits = Some(reader.tag()?),
                b"Data" => tags.numeric.data = Some(reader.tag()?),
                _ => _ = reader.tag()?,
            }
            Ok(())
        })?;
        Ok(tags)
    }

    fn read_states(
        &mut self,
        reader: &mut Reader<'a>,
        entries: &mut Vec<Tag<'a>>,
    ) -> Result<(), NbtError> {
        self.has_states = true;
        reader.entries(|name, reader| {
            match name {
                b"palette" => self.read_palette(reader, entries)?,
                b"data" => self.data = Some(reader.tag()?),
                _ => _ = reader.tag()?,
            }
            Ok(())
        })
    }

    fn read_palette(
        &mut self,
        reader: &mut Reader<'a>,
        entries: &mut Vec<Tag<'a>>,
    ) -> Result<(), NbtError> {
        // Of two palettes the later counts, and takes the room of the earlier.
        let first = self.palette.as_ref().map_or(entries.len(), |range| range.start);
        entries.truncate(first);
        reader.items(MOST_ENTRIES_READ, |reader| {
            entries.push(reader.tag()?);
            Ok(())
        })?;
        self.has_states = true;
        self.palette = Some(first..entries.len());
        Ok(())
    }
}

impl<'a> ChunkTags<'a> {
    pub fn read(nbt: &'a [u8]) -> Result<Self, NbtError> {
        let mut root = Self::default();
        let mut level = None;
        Reader::new(nbt)?.entries(|name, reader| match name {
            b"sections" => root.read_sections(reader),
            b"Level" => Self::read_level(reader).map(|tags| level = Some(tags)),
            _ => reader.tag().map(|tag| root.note(name, tag)),
        })?;
        // Some editors leave a `Level` behind in a chunk of today.
        let is_old = root.data_version.is_some_and(|version| version < SECTIONS_AT_ROOT);
        Ok(match level {
            Some(level) if is_old || root.sections.is_none() => Self {
                data_version: root.data_version,
                is_starlit: level.is_starlit || root.is_starlit,
                ..level
            },
            _ => root,
        })
    }

    fn read_level(reader: &mut Reader<'a>) -> Result<Self, NbtError> {
        let mut level = Self { has_level: true, ..Self::default() };
        reader.entries(|name, reader| match name {
            b"Sections" => level.read_sections(reader),
            _ => reader.tag().map(|tag| level.note(name, tag)),
        })?;
        Ok(level)
    }

    fn note(&mut self, name: &[u8], tag: Tag<'a>) {
        match name {
            b"DataVersion" => self.data_version = tag.int(),
            b"xPos" => self.x = Some(tag),
            b"zPos" => self.z = Some(tag),
            b"isLightOn" | b"LightPopulated" => self.has_light_flag |= is_set(tag),
            b"starlight.light_version" => self.is_starlit = is_set(tag),
            b"Status" => self.status = Some(tag),
            b"status" => self.status = self.status.or(Some(tag)),
            b"below_zero_retrogen" => self.upgrade = Some(tag),
            b"retrogen" => self.upgrade = self.upgrade.or(Some(tag)),
            b"block_entities" => self.block_entities = Some(tag),
            b"TileEntities" => self.block_entities = self.block_entities.or(Some(tag)),
            b"block_ticks" | b"TileTicks" => self.note_ticks(tag, false),
            b"fluid_ticks" | b"LiquidTicks" => self.note_ticks(tag, true),
            b"LastUpdate" => self.saved_at = tag.long().unwrap_or_default(),
            b"Biomes" => self.biomes = Some(tag),
            b"Blocks" => self.is_mcregion = self.has_level,
            _ => {}
        }
    }

    fn note_ticks(&mut self, list: Tag<'a>, are_of_fluids: bool) {
        let is_second = self.ticks[0].is_some_and(|(_, of_fluids)| of_fluids != are_of_fluids);
        self.ticks[usize::from(is_second)] = Some((list, are_of_fluids));
    }

    fn read_sections(&mut self, reader: &mut Reader<'a>) -> Result<(), NbtError> {
        let sections = self.sections.insert(Vec::with_capacity(USUAL_SECTIONS));
        self.palette_entries = Vec::with_capacity(USUAL_ENTRIES);
        reader.items(MOST_SECTIONS_READ, |reader| {
            sections.push(SectionTags::read(reader, &mut self.palette_entries)?);
            Ok(())
        })
    }

    fn has_section(&self, is_wanted: impl Fn(&SectionTags) -> bool) -> bool {
        self.sections.iter().flatten().any(is_wanted)
    }

    /// Its data version. If it states none, or one that had another layout, this is the nearest that
    /// fits its layout.
    pub fn version(&self) -> i32 {
        let stated = self.data_version.unwrap_or(UNVERSIONED);
        if !self.has_level {
            stated.max(SECTIONS_AT_ROOT)
        } else if self.has_section(|section| section.numeric.ids.is_some()) {
            stated.min(FLATTENING - 1)
        } else if stated < FLATTENING && self.has_section(|section| section.has_states) {
            // 1.13 had no such status.
            let is_full = without_namespace(&self.status.and_then(Tag::text)) == Some("full");
            if is_full { LIGHT_ENGINE } else { LIGHT_ENGINE - 1 }
        } else {
            stated
        }
    }

    /// Whether the game had finished lighting it, given that it is whole.
    pub fn is_lit(&self) -> bool {
        // Until 1.14 every section had its light, and 1.13 had no flag for it.
        let stores_light = || self.has_section(|section| section.block_light.is_some());
        match self.version() {
            ..CHUNK_STATUSES => self.has_light_flag && stores_light(),
            CHUNK_STATUSES..LIGHT_ENGINE => stores_light(),
            _ => self.has_light_flag || self.is_starlit,
        }
    }

    /// Whether it is terrain that has all its blocks.
    pub fn check_is_whole(&self) -> Result<(), LeftOut> {
        if self.is_mcregion && self.sections.is_none() {
            return Err("it is from before Minecraft 1.2, and has no sections".into());
        }
        // Optimize World sets a whole chunk from before 1.18 back to `empty`, until a player comes
        // near and the game generates what lies below y = 0. Its blocks are all there.
        let target = self.upgrade.and_then(|upgrade| upgrade.field("target_status")?.text());
        let was_whole = matches!(without_namespace(&target), Some("heightmaps" | "spawn" | "full"));
        match without_namespace(&self.status.and_then(Tag::text)) {
            Some(status) if status == "full" || was_whole => Ok(()),
            Some("fullchunk" | "postprocessed") if self.has_level => Ok(()),
            None if self.x.is_none() && self.sections.is_none() => Err(LeftOut::NotTerrain),
            _ if self.version() < CHUNK_STATUSES => Ok(()),
            Some(_) => Err(LeftOut::Unfinished),
            None => Err("it has no Status".into()),
        }
    }

    /// Its x and z. As in the game, its slot and the name of its file place it, whatever it says of
    /// itself. That only tells where a file lies that has no such name.
    pub fn position(&self, place: Place) -> Result<[i32; 2], LeftOut> {
        let corner = place.corner.or(self.stated_position().map(corner_of));
        let [x, z] = chunk_in_slot(corner.ok_or("it has no xPos and zPos")?, place.slot);
        SectionPos::new(x, 0, z).checked().map_err(|error| error.to_string())?;
        Ok([x, z])
    }

    /// Where it says that it lies.
    pub fn stated_position(&self) -> Option<[i32; 2]> {
        Some([self.x?.int()?, self.z?.int()?])
    }
}

fn is_set(flag: Tag<'_>) -> bool {
    flag.int().is_some_and(|flag| flag != 0)
}

fn without_namespace<'a>(name: &'a Option<Cow<'_, str>>) -> Option<&'a str> {
    Some(name.as_deref()?.trim_start_matches("minecraft:"))
}
