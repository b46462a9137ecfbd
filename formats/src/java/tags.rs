//! Finds the tags of a chunk that matter, in one pass over its NBT.

use std::borrow::Cow;
use std::ops::Range;

use voxrt_core::{SECTION_VOLUME, SectionPos};

use super::chunk::LeftOut;
use super::region::{Place, chunk_in_slot, corner_of};
use crate::nbt::{NbtError, Reader, Tag};
use crate::versions::SECTIONS_AT_ROOT;

/// A section's Y is one byte. One item past a limit is enough to have a chunk refused.
const MOST_SECTIONS_READ: usize = 256 + 1;
const MOST_ENTRIES_READ: usize = SECTION_VOLUME + 1;
/// Room for these spares nearly every chunk's lists from growing.
const USUAL_SECTIONS: usize = 32;
const USUAL_ENTRIES: usize = 256;

/// The tags of a chunk, whatever its version of the game calls them.
#[derive(Default)]
pub(super) struct ChunkTags<'a> {
    pub data_version: Option<i32>,
    /// Before 1.18, all of a chunk was inside `Level`.
    has_level: bool,
    x: Option<Tag<'a>>,
    z: Option<Tag<'a>>,
    pub is_lit: bool,
    pub sections: Option<Vec<SectionTags<'a>>>,
    /// The entries of all its sections' palettes, end to end.
    pub palette_entries: Vec<Tag<'a>>,
    status: Option<Tag<'a>>,
    /// What is left to do for a chunk from before 1.18.
    upgrade: Option<Tag<'a>>,
}

#[derive(Default)]
pub(super) struct SectionTags<'a> {
    pub y: Option<Tag<'a>>,
    /// Whether it has blocks, and not only light.
    pub has_states: bool,
    /// Which of the chunk's palette entries are its own.
    pub palette: Option<Range<usize>>,
    pub data: Option<Tag<'a>>,
    pub biomes: Option<Tag<'a>>,
    pub sky_light: Option<Tag<'a>>,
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
                b"palette" => {
                    // Of two palettes the later counts, and takes the room of the earlier.
                    let first = self.palette.as_ref().map_or(entries.len(), |range| range.start);
                    entries.truncate(first);
                    reader.items(MOST_ENTRIES_READ, |reader| {
                        entries.push(reader.tag()?);
                        Ok(())
                    })?;
                    self.palette = Some(first..entries.len());
                }
                b"data" => self.data = Some(reader.tag()?),
                _ => _ = reader.tag()?,
            }
            Ok(())
        })
    }
}

impl<'a> ChunkTags<'a> {
    pub fn read(nbt: &'a [u8]) -> Result<Self, NbtError> {
        let mut tags = Self::default();
        Reader::new(nbt)?.entries(|name, reader| {
            if name == b"sections" {
                return tags.read_sections(reader);
            }
            let tag = reader.tag()?;
            match name {
                b"DataVersion" => tags.data_version = tag.int(),
                b"Level" => tags.has_level = true,
                b"xPos" => tags.x = Some(tag),
                b"zPos" => tags.z = Some(tag),
                b"isLightOn" => tags.is_lit = tag.int().is_some_and(|flag| flag != 0),
                b"Status" => tags.status = Some(tag),
                b"status" => tags.status = tags.status.or(Some(tag)),
                b"below_zero_retrogen" => tags.upgrade = Some(tag),
                b"retrogen" => tags.upgrade = tags.upgrade.or(Some(tag)),
                _ => {}
            }
            Ok(())
        })?;
        Ok(tags)
    }

    fn read_sections(&mut self, reader: &mut Reader<'a>) -> Result<(), NbtError> {
        let sections = self.sections.insert(Vec::with_capacity(USUAL_SECTIONS));
        self.palette_entries = Vec::with_capacity(USUAL_ENTRIES);
        reader.items(MOST_SECTIONS_READ, |reader| {
            sections.push(SectionTags::read(reader, &mut self.palette_entries)?);
            Ok(())
        })
    }

    /// Whether it is terrain of 1.18 or later that has all its blocks.
    pub fn check_is_whole(&self) -> Result<(), LeftOut> {
        let is_old = self.data_version.is_some_and(|version| version < SECTIONS_AT_ROOT);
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

fn without_namespace<'a>(name: &'a Option<Cow<'_, str>>) -> Option<&'a str> {
    Some(name.as_deref()?.trim_start_matches("minecraft:"))
}
