//! A section as it is saved and sent: a palette, and compressed indices.

use serde::{Deserialize, Serialize};
use voxrt_core::kernel::{MaskedSection, RawSection};
use voxrt_core::{BlockId, SECTION_VOLUME, Section};

/// A section whose blocks are given as `Name`s: text in a save, and numbers on a connection.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cells<Name> {
    pub palette: Vec<Name>,
    /// One LZ4 block of indices of 1, 2, 4, 8 or 16 bits, lowest first. Empty for one block.
    #[serde(with = "serde_bytes")]
    indices: Vec<u8>,
}

impl<Name> Cells<Name> {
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
