//! A box of blocks from a model or a schematic, ready to paste.

use std::collections::BTreeSet;

use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, LocalPos, Section, SectionPos};

use crate::source::ImportSource;
use crate::{FileKind, ImportError, schem, vox};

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
}

impl Structure {
    /// Reads a `.vox` or `.schem` file or its bytes, whichever it is.
    pub fn open<'a>(
        source: impl Into<ImportSource<'a>>,
        blocks: &mut BlockTable,
    ) -> Result<Self, ImportError> {
        let source = source.into();
        Self::read(FileKind::of(source.clone())?, &source, blocks)
    }

    pub(crate) fn read(
        kind: FileKind,
        source: &ImportSource<'_>,
        blocks: &mut BlockTable,
    ) -> Result<Self, ImportError> {
        let mut grown = blocks.clone();
        let mut structure = match kind {
            FileKind::Vox => vox::read(&source.read()?, &mut grown)?,
            FileKind::Schem => schem::read(&source.read()?, &mut grown)?,
            FileKind::JavaWorld | FileKind::Save => {
                let message = format!("this is a {kind}, not a .vox or .schem file");
                return Err(ImportError::Unsupported(message));
            }
        };
        structure.sections.sort_unstable_by_key(|(pos, _)| *pos);
        *blocks = grown;
        Ok(structure)
    }

    /// The block in one cell. Outside the bounds it is air.
    pub fn get(&self, cell: impl Into<BlockPos>) -> BlockId {
        let cell = cell.into();
        let found = self.sections.binary_search_by_key(&cell.section(), |(pos, _)| *pos);
        found.map_or(BlockId::AIR, |at| self.sections[at].1.get(cell.local()))
    }

    /// Each cell that does not hold [`BlockId::AIR`], section by section.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockPos, BlockId)> + '_ {
        let cells = self.sections.iter().flat_map(|(pos, section)| {
            LocalPos::all().map(move |cell| (pos.block(cell), section.get(cell)))
        });
        cells.filter(|&(_, block)| block != BlockId::AIR)
    }
}

pub(crate) fn check_section_count(count: usize) -> Result<(), ImportError> {
    if count > MAX_SECTIONS {
        return Err(ImportError::TooLarge(format!(
            "its blocks lie in over {MAX_SECTIONS} sections"
        )));
    }
    Ok(())
}

/// The names of the blocks that those of `ids` which are placeholders stand for, sorted.
pub(crate) fn unknown_names(table: &BlockTable, ids: &[BlockId]) -> Vec<String> {
    let mut names = BTreeSet::new();
    names
        .extend(ids.iter().filter(|&&id| table.is_placeholder(id)).map(|&id| table.block_name(id)));
    names.into_iter().map(String::from).collect()
}
