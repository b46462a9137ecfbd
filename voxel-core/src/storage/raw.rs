//! Sections and their light as they lie in memory, for jobs that travel as bytes.
//!
//! These forms hold within one release only. Turning them back checks everything.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::internal::{Channel, SectionExt, SectionLight};
use crate::kernel::{MaskedSection, PackedLevels};
use crate::{BlockId, SECTION_VOLUME, Section, SectionError, SectionPos};

/// A section's palette, and its packed indices if it has any.
#[derive(Debug, Serialize, Deserialize)]
pub struct RawSection<'a> {
    /// A slot that no cell uses may hold [`BlockId::UNKNOWN`].
    pub palette: Cow<'a, [BlockId]>,
    /// Of 1, 2, 4, 8 or 16 bits each, lowest first.
    #[serde(with = "serde_bytes")]
    pub indices: &'a [u8],
}

impl<'a> RawSection<'a> {
    /// Borrows the arrays of a section.
    pub fn of(section: &'a MaskedSection) -> Self {
        match section.as_mixed() {
            Some(mixed) => Self::of_plain(mixed),
            None => Self { palette: section.as_uniform().into_iter().collect(), indices: &[] },
        }
    }

    /// The same for a section that has no masks.
    pub fn of_plain(section: &'a Section) -> Self {
        let palette =
            section.as_uniform().map_or(section.palette().into(), |only| vec![only].into());
        Self { palette, indices: bytemuck::cast_slice(section.words()) }
    }

    /// The section that it describes.
    pub fn to_section(&self) -> Result<Section, SectionError> {
        if let ([block], []) = (&*self.palette, self.indices) {
            return Ok(Section::uniform(*block));
        }
        if let Some(section) = Section::from_own_packing(&self.palette, self.indices) {
            return Ok(section);
        }
        let width = (self.indices.len() * 8 / SECTION_VOLUME).min(16);
        let index_mask = ((1_u32 << width) - 1) as u16;
        let words = self.indices.as_chunks().0;
        let index = |cell: usize| {
            let bit = cell * width;
            let word = words.get(bit / 16).map_or(0, |&word| u16::from_le_bytes(word));
            (word >> (bit % 16)) & index_mask
        };
        Section::from_palette(&self.palette, &std::array::from_fn(index))
    }
}

/// The light of a section.
#[derive(Debug, Serialize, Deserialize)]
pub struct RawLight<'a> {
    pos: SectionPos,
    #[serde(borrow)]
    channels: [RawChannel<'a>; Channel::ALL.len()],
}

#[derive(Debug, Serialize, Deserialize)]
enum RawChannel<'a> {
    Uniform(u8),
    /// The place of each layer, and the bytes of those that it has of its own.
    Packed([u8; 16], #[serde(borrow)] &'a serde_bytes::Bytes),
}

impl<'a> RawLight<'a> {
    /// Borrows the arrays of a section's light.
    pub fn of(light: &'a SectionLight) -> Self {
        let channels = Channel::ALL.map(|channel| {
            let levels = light.levels(channel);
            let (places, layers) = levels.to_raw();
            levels
                .as_uniform()
                .map_or(RawChannel::Packed(places, layers.into()), RawChannel::Uniform)
        });
        Self { pos: light.pos(), channels }
    }

    /// The light that it describes, unless an array is damaged.
    pub fn to_light(&self) -> Option<SectionLight> {
        let mut light = SectionLight::dark(self.pos);
        for (channel, raw) in Channel::ALL.into_iter().zip(&self.channels) {
            let levels = match *raw {
                RawChannel::Uniform(level) => PackedLevels::uniform(level),
                RawChannel::Packed(places, layers) => PackedLevels::from_raw(places, layers)?,
            };
            light.set_packed(channel, levels);
        }
        Some(light)
    }
}
