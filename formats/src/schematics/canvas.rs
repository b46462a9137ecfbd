//! The sections of a schematic while it is read. Only those that get a block take any memory.

use foldhash::HashMap;
use voxrt_core::internal::SectionExt;
use voxrt_core::{BlockBox, BlockId, BlockPos, SECTION_VOLUME, Section, SectionPos};

use crate::error::ImportError;
use crate::structure::SectionBudget;

/// Up to this many cells of a section are set one by one, which is then faster than building it anew.
const FEW_CELLS: u128 = 512;

#[derive(Default)]
pub(super) struct Canvas {
    sections: HashMap<SectionPos, Section>,
    budget: SectionBudget,
}

impl Canvas {
    pub fn get(&self, cell: BlockPos) -> BlockId {
        self.sections.get(&cell.section()).map_or(BlockId::AIR, |section| section.get(cell.local()))
    }

    /// Puts a block in a cell. Air erases nothing.
    pub fn set(&mut self, cell: BlockPos, block: BlockId) -> Result<(), ImportError> {
        if block == BlockId::AIR {
            return Ok(());
        }
        if !self.sections.contains_key(&cell.section()) {
            self.budget.add_section(0)?;
        }
        let section = self.sections.entry(cell.section()).or_default();
        let bytes_before = section.heap_bytes();
        section.set(cell.local(), block);
        self.budget.add_bytes(section.heap_bytes().saturating_sub(bytes_before))
    }

    /// Puts a section in place of any that is there.
    pub fn put(&mut self, pos: SectionPos, section: Section) -> Result<(), ImportError> {
        let bytes = section.heap_bytes();
        match self.sections.insert(pos, section) {
            Some(old) => self.budget.add_bytes(bytes.saturating_sub(old.heap_bytes())),
            None => self.budget.add_section(bytes),
        }
    }

    /// Sets each cell of a box to the block at its index, which runs along x, then z, then y.
    pub fn paint(
        &mut self,
        area: BlockBox,
        mut block_at: impl FnMut(usize) -> Result<BlockId, ImportError>,
    ) -> Result<(), ImportError> {
        let [width, _, length] = area.size().map(|side| side as usize);
        let corner = area.min();
        let mut block_in = |cell: BlockPos| {
            let [x, y, z] = [cell.x - corner.x, cell.y - corner.y, cell.z - corner.z];
            block_at((y as usize * length + z as usize) * width + x as usize)
        };
        for pos in area.sections() {
            let Some(part) = area.intersection(pos.blocks()) else { continue };
            if part.volume() <= FEW_CELLS {
                part.cells().try_for_each(|cell| self.set(cell, block_in(cell)?))?;
                continue;
            }
            let old = self.sections.get(&pos);
            let mut cells = old.map_or([BlockId::AIR; SECTION_VOLUME], Section::to_ids);
            let mut has_changed = false;
            for cell in part.cells() {
                let block = block_in(cell)?;
                if block != BlockId::AIR {
                    cells[cell.local().index()] = block;
                    has_changed = true;
                }
            }
            if has_changed {
                self.put(pos, Section::from_ids(&cells))?;
            }
        }
        Ok(())
    }

    /// Sorted by position.
    pub fn into_sections(self) -> Vec<(SectionPos, Section)> {
        let mut sections = Vec::from_iter(self.sections);
        sections.sort_unstable_by_key(|(pos, _)| *pos);
        sections
    }
}
