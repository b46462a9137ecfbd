//! A section as it is saved and sent: a palette, and compressed indices.

use serde::{Deserialize, Serialize};
use voxrt_core::kernel::{MaskedSection, RawSection};
use voxrt_core::{BlockId, BlockTable, SECTION_VOLUME, Section};

use super::{StorageError, seal, unseal};
use crate::error::Result;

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
        let raw = RawSection::of(section);
        // A slot that no cell uses is left out at the end, and is air elsewhere.
        let used =
            raw.palette.iter().rposition(|&id| id != BlockId::UNKNOWN).map_or(0, |at| at + 1);
        let ids = raw.palette[..used].iter();
        let ids = ids.map(|&id| if id == BlockId::UNKNOWN { BlockId::AIR } else { id });
        let indices = match raw.indices {
            [] => Vec::new(),
            indices => lz4_flex::block::compress(indices),
        };
        Self { palette: ids.map(name).collect(), indices }
    }

    /// The section, given the id of each entry of the palette. `None` if it is not one.
    pub fn to_section(&self, palette: &[BlockId]) -> Option<Section> {
        let mut buffer = [0; 2 * SECTION_VOLUME];
        let length = match &*self.indices {
            [] if palette.len() == 1 => 0,
            block => lz4_flex::block::decompress_into(block, &mut buffer)
                .ok()
                .filter(|&length| length.is_power_of_two() && length >= SECTION_VOLUME / 8)?,
        };
        RawSection { palette: palette.into(), indices: &buffer[..length] }.to_section().ok()
    }

    /// About the bytes that it takes on a connection.
    pub fn weight(&self) -> usize {
        2 + 2 * self.palette.len() + self.indices.len()
    }
}

/// A section as the value of a record.
pub fn seal_section(section: &MaskedSection, blocks: &BlockTable) -> Vec<u8> {
    seal(&CompressedSection::of(section, |block| blocks.name(block)))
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
    pub fn read(&mut self, bytes: &[u8], what: &str) -> Result<Section> {
        let cells: CompressedSection<String> = unseal(bytes, what)?;
        // One name more than a section can have is enough to have it refused.
        let names = cells.palette.iter().take(SECTION_VOLUME + 1);
        let palette: Vec<_> = names.map(|name| self.id(name)).collect::<Result<_>>()?;
        Ok(cells.to_section(&palette).ok_or_else(|| StorageError::Damaged(what.into()))?)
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
