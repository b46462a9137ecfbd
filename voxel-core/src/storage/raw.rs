//! Sections and their light as they lie in memory, for jobs that travel as bytes.
//!
//! These forms hold within one release only. Turning them back checks everything.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::internal::{Channel, SectionExt, SectionLight};
use crate::kernel::{Levels, MaskedSection, Plane};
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
            Some(mixed) => Self {
                palette: mixed.palette().into(),
                indices: bytemuck::cast_slice(mixed.words()),
            },
            None => Self { palette: section.as_uniform().into_iter().collect(), indices: &[] },
        }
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

/// The light of a section: for each channel its one level, or its array.
#[derive(Debug, Serialize, Deserialize)]
pub struct RawLight<'a> {
    pos: SectionPos,
    /// A level and no bytes, or 0 and the bytes of an array.
    #[serde(borrow)]
    channels: [(u8, &'a serde_bytes::Bytes); Channel::ALL.len()],
}

impl<'a> RawLight<'a> {
    /// Borrows the arrays of a section's light.
    pub fn of(light: &'a SectionLight) -> Self {
        let channels = Channel::ALL.map(|channel| match light.as_uniform(channel) {
            Some(level) => (level, <&[u8]>::default().into()),
            None => (0, bytemuck::cast_slice::<_, u8>(&light.levels(channel).0).into()),
        });
        Self { pos: light.pos(), channels }
    }

    /// The light that it describes, unless an array has the wrong length.
    pub fn to_light(&self) -> Option<SectionLight> {
        let mut light = SectionLight::dark(self.pos);
        for (channel, (level, array)) in Channel::ALL.into_iter().zip(self.channels) {
            if array.is_empty() {
                light.set_uniform(channel, level % 16);
            } else {
                let planes: [[Plane; 4]; 16] = bytemuck::try_pod_read_unaligned(array).ok()?;
                light.set(channel, &Levels(planes));
            }
        }
        Some(light)
    }
}
