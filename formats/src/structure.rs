//! A box of blocks from a model or a schematic, ready to paste.

use std::collections::BTreeSet;

use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, LocalPos, Section, SectionPos};
use voxrt_runtime::internal::GrowthCheck;

use crate::block_entity::BlockEntities;
use crate::error::ImportError;

/// The most sections that a structure's blocks may lie in.
const MAX_SECTIONS: usize = 1 << 17;

/// The blocks of a `.vox` scene or a `.schem` schematic, with its least corner at the origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Structure {
    /// The sections that hold anything but air, sorted by position.
    pub sections: Vec<(SectionPos, Section)>,
    /// The cells that it spans. A schematic's box may have air around its blocks.
    pub bounds: BlockBox,
    /// The blocks that the table lacked, sorted. Their states are now placeholders.
    pub unknown_blocks: Vec<String>,
    /// What the game keeps on some of its cells.
    pub block_entities: BlockEntities,
}

impl Structure {
    /// The block in one cell. Outside the bounds it is air.
    pub fn get(&self, cell: impl Into<BlockPos>) -> BlockId {
        let cell = cell.into();
        let found = self.sections.binary_search_by_key(&cell.section(), |(pos, _)| *pos);
        found.map_or(BlockId::AIR, |index| self.sections[index].1.get(cell.local()))
    }

    /// Each cell that does not hold [`BlockId::AIR`], section by section.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockPos, BlockId)> + '_ {
        let cells = self.sections.iter().flat_map(|(pos, section)| {
            LocalPos::all().map(move |cell| (pos.block(cell), section.get(cell)))
        });
        cells.filter(|&(_, block)| block != BlockId::AIR)
    }
}

/// Counts the sections of a structure as it is read, against the limit and the system's memory.
#[derive(Default)]
pub(crate) struct SectionBudget {
    sections: usize,
    bytes: usize,
    growth: GrowthCheck,
}

impl SectionBudget {
    /// Counts a section whose arrays take so many bytes.
    pub fn add_section(&mut self, array_bytes: usize) -> Result<(), ImportError> {
        self.sections += 1;
        self.bytes += size_of::<(SectionPos, Section)>() + array_bytes;
        if self.sections > MAX_SECTIONS {
            return Err(ImportError::TooLarge(format!(
                "its blocks lie in over {MAX_SECTIONS} sections"
            )));
        }
        Ok(self.growth.check(self.bytes)?)
    }
}

/// The names of the blocks that those of `ids` which are placeholders stand for, sorted.
pub(crate) fn unknown_names(table: &BlockTable, ids: &[BlockId]) -> Vec<String> {
    let mut names = BTreeSet::new();
    for &id in ids {
        if table.is_placeholder(id) {
            names.insert(table.block_name(id));
        }
    }
    names.into_iter().map(String::from).collect()
}
