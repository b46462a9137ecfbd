//! A box of blocks from a model or a schematic, ready to paste.

use std::collections::BTreeSet;

use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, LocalPos, Section, SectionPos};
use voxrt_runtime::internal::GrowthCheck;

use crate::block_entity::BlockEntities;
use crate::error::ImportError;
use crate::model_biomes::ModelBiomes;

/// The most sections that a structure's blocks may lie in.
pub(crate) const MAX_SECTIONS: usize = 1 << 17;
/// The most cells along a side of a schematic.
pub(crate) const MAX_SIDE: u64 = 1 << 24;
/// The blocks that stand for an empty cell in a schematic. The last is FastAsyncWorldEdit's.
pub(crate) const EMPTY_BLOCKS: [&str; 5] =
    ["air", "cave_air", "void_air", "structure_void", "__reserved__"];

/// The blocks of a `.vox` scene or a schematic, with its least corner at the origin.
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
    /// How many block entities were left out, as the file has no block where it puts them.
    pub stray_block_entities: usize,
    /// How many mobs, item frames and other entities the file has. None is read.
    pub left_out_entities: usize,
    pub(crate) biomes: Option<ModelBiomes>,
}

impl Structure {
    /// One that has only blocks.
    pub(crate) fn new(sections: Vec<(SectionPos, Section)>, bounds: BlockBox) -> Self {
        Self {
            sections,
            bounds,
            unknown_blocks: Vec::new(),
            block_entities: BlockEntities::default(),
            stray_block_entities: 0,
            left_out_entities: 0,
            biomes: None,
        }
    }

    /// The name of the biome in a cell within the bounds, if the file has biomes.
    pub fn biome(&self, cell: impl Into<BlockPos>) -> Option<&str> {
        let cell = cell.into();
        self.biomes.as_ref().filter(|_| self.bounds.contains(cell)).map(|biomes| biomes.get(cell))
    }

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
        if self.sections > MAX_SECTIONS {
            return Err(ImportError::TooLarge(format!(
                "its blocks lie in over {MAX_SECTIONS} sections"
            )));
        }
        self.add_bytes(size_of::<(SectionPos, Section)>() + array_bytes)
    }

    /// Counts what the arrays of a section have grown by.
    pub fn add_bytes(&mut self, bytes: usize) -> Result<(), ImportError> {
        self.bytes += bytes;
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

/// How many blocks some sections have. No kind of air counts, nor `structure_void`.
#[cfg(feature = "sqlite")]
pub(crate) fn count_blocks<'a>(
    sections: impl IntoIterator<Item = &'a Section>,
    table: &BlockTable,
) -> u64 {
    let counts = sections.into_iter().flat_map(Section::counts);
    let blocks = counts.filter(|&(block, _)| !EMPTY_BLOCKS.contains(&table.block_name(block)));
    blocks.map(|(_, count)| count as u64).sum()
}
