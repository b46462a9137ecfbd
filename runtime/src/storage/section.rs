//! A section as it is saved and sent: a palette, and compressed indices.

use serde::{Deserialize, Serialize};
use voxrt_core::internal::{Classes, MaskedSection, RawSection, ResolvingExt};
use voxrt_core::{
    Biomes, BlockId, BlockPos, BlockTable, CellData, SECTION_VOLUME, Section, SectionPos, Simd,
};

use super::extras::SavedExtras;
use super::seal::unseal_with_tail;
use super::{Extras, Record, RecordKey, StorageError, describe_record, seal};
use crate::error::Result;

/// The bytes in the indices of a section, at 1 bit and at 16 bits each.
const MIN_INDEX_BYTES: usize = SECTION_VOLUME / 8;
const MAX_INDEX_BYTES: usize = SECTION_VOLUME * 2;

/// A section whose blocks are given as `Name`s: text in a save, and numbers on a connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompressedSection<Name> {
    /// The blocks that the indices refer to.
    pub palette: Vec<Name>,
    /// One LZ4 block of indices of 1, 2, 4, 8 or 16 bits, lowest first. Empty for one block.
    #[serde(with = "serde_bytes")]
    indices: Vec<u8>,
}

impl<Name> CompressedSection<Name> {
    /// Compresses a section, and has `name` name each block of its palette.
    pub fn of(section: &MaskedSection, name: impl FnMut(BlockId) -> Name) -> Self {
        Self::of_raw(RawSection::of(section), name)
    }

    fn of_raw(raw: RawSection<'_>, name: impl FnMut(BlockId) -> Name) -> Self {
        // A slot that no cell uses is left out at the end, and is air elsewhere.
        let last_used = raw.palette.iter().rposition(|&id| id != BlockId::UNKNOWN);
        let slots = &raw.palette[..last_used.map_or(0, |index| index + 1)];
        let ids = slots.iter().map(|&id| if id == BlockId::UNKNOWN { BlockId::AIR } else { id });
        let indices = match raw.indices {
            [] => Vec::new(),
            indices => lz4_flex::block::compress(indices),
        };
        Self { palette: ids.map(name).collect(), indices }
    }

    /// The section, given the id of each entry of the palette. `None` if it is not one.
    pub fn to_section(&self, palette: &[BlockId]) -> Option<Section> {
        let mut buffer = [0; MAX_INDEX_BYTES];
        let is_uniform = self.indices.is_empty() && palette.len() == 1;
        let mut length = 0;
        if !is_uniform {
            length = lz4_flex::block::decompress_into(&self.indices, &mut buffer).ok()?;
            if !length.is_power_of_two() || length < MIN_INDEX_BYTES {
                return None;
            }
        }
        RawSection { palette: palette.into(), indices: &buffer[..length] }.to_section().ok()
    }

    /// About the bytes that it takes on a connection.
    pub fn sent_bytes(&self) -> usize {
        2 + 2 * self.palette.len() + self.indices.len()
    }
}

/// A section as the value of a record.
pub fn seal_section(
    section: &MaskedSection,
    biomes: Option<&Biomes>,
    extras: &Extras,
    blocks: &BlockTable,
) -> Vec<u8> {
    seal_raw_section(RawSection::of(section), biomes, extras, blocks)
}

/// The same for a section that is in no world.
pub fn seal_raw_section(
    section: RawSection<'_>,
    biomes: Option<&Biomes>,
    extras: &Extras,
    blocks: &BlockTable,
) -> Vec<u8> {
    let compressed = CompressedSection::of_raw(section, |block| blocks.name(block));
    let extras = (!extras.is_empty()).then(|| extras.to_saved(blocks));
    if biomes.is_none() && extras.is_none() {
        return seal(&compressed);
    }
    seal(&(compressed, Tail { biomes: biomes.cloned(), extras }))
}

/// The record of a section of a file, with the data of its cells in their order.
pub fn section_record(
    pos: SectionPos,
    section: &Section,
    data: Vec<(BlockPos, CellData)>,
    blocks: &BlockTable,
) -> Record {
    let masked = MaskedSection::new(section.clone(), Simd::default(), |_| Classes::NONE);
    let extras = Extras { data, ..Extras::default() };
    let value = seal_section(&masked, section.biomes(), &extras, blocks);
    Record { key: RecordKey::Section(pos).to_string(), value }
}

/// The blocks and the cell data in a section's record. `blocks` grows by the states that it lacks.
pub fn read_section_record(
    pos: SectionPos,
    value: &[u8],
    blocks: &mut BlockTable,
) -> Result<(Section, Vec<(BlockPos, CellData)>)> {
    let mut reader = SectionReader::new(blocks);
    let saved = reader.read(pos, value, &describe_record(&RecordKey::Section(pos).to_string()))?;
    if let Some(grown) = reader.into_grown_table() {
        *blocks = grown;
    }
    Ok((saved.blocks, saved.extras.data))
}

/// What may follow the blocks in a record. The order of the fields is the format.
#[derive(Default, Serialize, Deserialize)]
struct Tail {
    biomes: Option<Biomes>,
    extras: Option<SavedExtras>,
}

/// What a section's record holds.
pub struct SavedSection {
    /// With their biomes.
    pub blocks: Section,
    pub extras: Extras,
}

/// Reads saved sections. The table is copied only if they have a block that it lacks.
pub struct SectionReader<'a> {
    blocks: &'a BlockTable,
    grown: Option<BlockTable>,
}

impl<'a> SectionReader<'a> {
    pub fn new(blocks: &'a BlockTable) -> Self {
        Self { blocks, grown: None }
    }

    /// The section in what [`seal_section`] gave. An error names the bytes by `what`.
    pub fn read(&mut self, pos: SectionPos, bytes: &[u8], what: &str) -> Result<SavedSection> {
        let damaged = || StorageError::Damaged(what.into());
        let (compressed, tail): (CompressedSection<String>, Option<Tail>) =
            unseal_with_tail(bytes, what)?;
        let Tail { biomes, extras } = tail.unwrap_or_default();
        let blocks = compressed.to_section(&self.ids(&compressed.palette)?).ok_or_else(damaged)?;
        let blocks = blocks.with_biomes(biomes);
        let Some(extras) = extras else {
            return Ok(SavedSection { blocks, extras: Extras::default() });
        };
        let named = self.ids(&extras.names)?;
        let extras = extras.into_extras(pos.checked()?, &named).ok_or_else(damaged)?;
        Ok(SavedSection { blocks, extras })
    }

    fn ids(&mut self, names: &[String]) -> Result<Vec<BlockId>> {
        // One name more than a section can have is enough to have it refused.
        names.iter().take(SECTION_VOLUME + 1).map(|name| self.id(name)).collect()
    }

    /// The table that the sections need, unless that is the one that it was given.
    pub fn into_grown_table(self) -> Option<BlockTable> {
        self.grown
    }

    fn id(&mut self, name: &str) -> Result<BlockId> {
        if let Some(id) = self.grown.as_ref().unwrap_or(self.blocks).find_saved_name(name) {
            return Ok(id);
        }
        Ok(self.grown.get_or_insert_with(|| self.blocks.clone()).resolve_saved(name)?)
    }
}
