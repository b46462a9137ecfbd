//! A clip as bytes: its box, and the record of each section in it.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use voxrt_core::{BlockBox, BlockPos, BlockTable, CellData, Section, SectionPos};

use super::{SavedSection, SectionReader, StorageError, seal, unseal};
use crate::allocation::GrowthCheck;
use crate::error::Result;
use crate::world::loading::loaded_bytes;

/// Tells a clip from other sealed values. Errors call it so too.
const MARK: &str = "clip";

/// The stored layout. The order of the fields is the format.
#[derive(Serialize, Deserialize)]
struct SavedClip {
    mark: String,
    min: BlockPos,
    max: BlockPos,
    /// Sorted by position.
    sections: Vec<(SectionPos, ByteBuf)>,
}

/// The bytes of a box, given those of its sections, which must be sorted.
pub fn seal_clip(
    bounds: BlockBox,
    sections: Vec<SectionPos>,
    sealed_section: &mut dyn FnMut(SectionPos) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let (min, max) = (bounds.min(), bounds.max());
    let mut saved = SavedClip { mark: MARK.into(), min, max, sections: Vec::new() };
    let mut bytes = 0;
    let mut growth = GrowthCheck::default();
    for pos in sections {
        let record = sealed_section(pos)?;
        // Sealing copies them into a list that doubles as it grows.
        bytes += 3 * record.len() + size_of::<(SectionPos, ByteBuf)>();
        growth.check(bytes)?;
        saved.sections.push((pos, ByteBuf::from(record)));
    }
    Ok(seal(&saved))
}

/// What the bytes of a clip hold.
pub struct UnsealedClip {
    /// The box that was copied.
    pub bounds: BlockBox,
    /// Sorted by position, with any biomes. They may reach past the bounds.
    pub sections: Vec<(SectionPos, Section)>,
    /// That within the bounds.
    pub data: Vec<(BlockPos, CellData)>,
    /// How many ticks were booked and blocks were falling within the bounds.
    pub pending: usize,
    /// The table that the ids are of.
    pub table: BlockTable,
}

impl UnsealedClip {
    /// Reads the bytes against a copy of `blocks`, which grows by the blocks that it lacks.
    pub fn read(bytes: &[u8], blocks: &BlockTable) -> Result<Self> {
        let damaged = || StorageError::Damaged(MARK.into()).into();
        let saved: SavedClip = unseal(bytes, MARK)?;
        let bounds = BlockBox::new(saved.min, saved.max);
        if saved.mark != MARK || bounds.checked().is_err() {
            return Err(damaged());
        }
        let mut reader = SectionReader::new(blocks);
        let mut sections: Vec<(SectionPos, Section)> = Vec::new();
        let mut data = Vec::new();
        let mut pending = 0;
        let mut held_bytes = 0;
        let mut growth = GrowthCheck::default();
        for (pos, record) in saved.sections {
            let is_inside = pos.checked().is_ok() && bounds.intersection(pos.blocks()).is_some();
            if !is_inside || sections.last().is_some_and(|(last, _)| *last >= pos) {
                return Err(damaged());
            }
            let SavedSection { blocks, extras } = reader.read(pos, &record, MARK)?;
            held_bytes += loaded_bytes(&blocks) + extras.data_bytes();
            growth.check(held_bytes)?;
            sections.push((pos, blocks));
            data.extend(extras.data.into_iter().filter(|(cell, _)| bounds.contains(*cell)));
            for booking in &extras.pending.bookings {
                pending += usize::from(bounds.contains(booking.position));
            }
            for falling in &extras.pending.falling {
                pending += usize::from(bounds.contains(BlockPos::containing(falling.position)));
            }
        }
        let table = reader.into_grown_table().unwrap_or_else(|| blocks.clone());
        Ok(Self { bounds, sections, data, pending, table })
    }
}
