//! Changing blocks: one at a time, by the box, and by loading and unloading sections.

use voxrt_core::{
    Absent, BlockBox, BlockId, BlockPos, COORDINATE_LIMIT, Clip, ColumnPos, Section, SectionPos,
};
use voxrt_lighting::OPEN_SKY;
use voxrt_worldgen::Terrain;

use super::{IntoBlock, World};
use crate::error::Result;

/// A box of up to this many cells is relit cell by cell, which is then the faster way.
const FEW_CELLS: u128 = 8;
/// A change to up to this many sections is a small edit, and is meshed before all else.
const FEW_SECTIONS: u128 = 8;
/// About what a section costs in the tables of blocks and light, at their emptiest.
const SLOT_BYTES: usize = 128;
/// About what the arrays of a section of a few kinds of block cost.
const MIXED_BYTES: usize = 2048;

impl World {
    /// Puts a block in a cell, and returns the block that was there.
    ///
    /// # Errors
    /// If the block is not in the table, or the cell is out of range or unknown.
    #[inline]
    pub fn set_block(
        &mut self,
        pos: impl Into<BlockPos>,
        block: impl IntoBlock,
    ) -> Result<BlockId> {
        let pos = pos.into();
        self.map.check_edit(BlockBox::new(pos, pos))?;
        let block = block.into_block(self)?;
        self.reserve_unless_air(block, MIXED_BYTES)?;
        self.put(pos, block)
    }

    /// Puts blocks in many cells, in order: all of them, or on an error none.
    pub fn set_blocks(&mut self, edits: &[(BlockPos, BlockId)]) -> Result {
        let mut sections = foldhash::HashSet::default();
        for &(pos, block) in edits {
            self.map.check_edit(BlockBox::new(pos, pos))?;
            self.map.check_block(block)?;
            sections.insert(pos.section());
        }
        self.reserve(sections.len().saturating_mul(MIXED_BYTES))?;
        edits.iter().try_for_each(|&(pos, block)| self.put(pos, block).map(drop))
    }

    /// Puts a block in every cell between two corners, both included. Its cost, and that of the
    /// update after it, follow the box's sections and not its cells.
    pub fn fill(
        &mut self,
        from: impl Into<BlockPos>,
        to: impl Into<BlockPos>,
        block: impl IntoBlock,
    ) -> Result {
        let area = BlockBox::new(from, to);
        self.map.check_edit(area)?;
        let block = block.into_block(self)?;
        self.map.check_block(block)?;
        let inner: u64 = area.size().map(|cells| cells.saturating_sub(15) / 16).iter().product();
        let cut = area.section_count() as usize - inner as usize;
        self.reserve_unless_air(block, self.new_slots(area) + cut.saturating_mul(MIXED_BYTES))?;
        if area.volume() <= FEW_CELLS {
            return area.cells().try_for_each(|pos| self.put(pos, block).map(drop));
        }
        let differs = |&pos: &SectionPos| self.map.masked(pos).as_uniform() != Some(block);
        let changed: Vec<_> = area.sections().filter(differs).collect();
        self.map.fill(area, block)?;
        self.note_box(area, changed);
        Ok(())
    }

    /// Writes a box from an array, in which x changes fastest, then z, then y.
    pub fn write_blocks(&mut self, area: BlockBox, blocks: &[BlockId]) -> Result {
        area.check_length(blocks.len())?;
        self.map.check_edit(area)?;
        self.reserve((area.section_count() as usize).saturating_mul(MIXED_BYTES))?;
        self.map.write_box(area, blocks)?;
        self.note_box(area, area.sections());
        Ok(())
    }

    /// Pastes a clip with its least corner at `at`, air included. Pasting a [`Self::copy`] where
    /// it came from undoes what was done there since.
    pub fn paste(&mut self, clip: &Clip, at: impl Into<BlockPos>) -> Result {
        self.paste_clip(clip, at.into(), false)
    }

    /// Like [`Self::paste`], but where the clip has air, the world stays as it is.
    pub fn overlay(&mut self, clip: &Clip, at: impl Into<BlockPos>) -> Result {
        self.paste_clip(clip, at.into(), true)
    }

    /// Loads a section, in place of any that was there.
    pub fn load_section(&mut self, pos: impl Into<SectionPos>, section: Section) -> Result {
        let pos = pos.into();
        self.reserve(loaded_bytes(&section))?;
        self.insert(pos, section)
    }

    /// Loads many sections: all of them, or on an error none.
    pub fn load_sections(
        &mut self,
        sections: impl IntoIterator<Item = (SectionPos, Section)>,
    ) -> Result {
        let (mut checked, mut bytes) = (Vec::new(), 0);
        for (pos, section) in sections {
            self.map.check_section(pos, &section)?;
            bytes += loaded_bytes(&section);
            checked.push((pos, section));
            // Sections that are made on demand must not all be made before the limit stops them.
            if checked.len() % 1024 == 0 {
                self.reserve(bytes)?;
            }
        }
        self.reserve(bytes)?;
        checked.into_iter().try_for_each(|(pos, section)| self.insert(pos, section))
    }

    /// Generates sections and loads them: all of them, or on an error none. It is fastest when
    /// those of a column lie together, as [`Self::take_wanted`] gives them.
    pub fn load_terrain(&mut self, terrain: &Terrain, sections: &[SectionPos]) -> Result {
        self.load_sections(sections.chunk_by(|a, b| a.column() == b.column()).flat_map(|run| {
            let column = terrain.column(run[0].column());
            run.iter().map(move |&pos| (pos, column.section(pos.y)))
        }))
    }

    /// Unloads a section, and says whether it was loaded. It is then air or unknown, as the world
    /// was built; if unknown, it goes on shading what lies below it.
    pub fn unload_section(&mut self, pos: impl Into<SectionPos>) -> bool {
        let pos = pos.into();
        if !self.map.contains(pos) {
            return false;
        }
        if let Some(light) = &mut self.light {
            light.section_unloading(&self.map, pos);
        }
        self.map.remove(pos);
        self.viewers.forget(pos);
        self.note_in_journal(pos);
        self.note_replaced(pos);
        true
    }

    /// Says where the sky ends in the unknown sections of a column, in place of all that was known
    /// of them. Entry `x + 16z` is the y of the lowest cell under open sky, or [`OPEN_SKY`].
    pub fn set_sky_heights(&mut self, column: ColumnPos, heights: &[i32; 256]) -> Result {
        check_sky_heights(column, heights)?;
        if let Some(light) = self.light.as_mut().filter(|_| self.map.absent() == Absent::Unknown) {
            light.set_sky_heights(&self.map, column, heights);
        }
        Ok(())
    }

    /// Lets go of what is known of the sky in a column's unloaded sections, which otherwise
    /// outlives them. A host that can supply it again calls this to keep memory flat.
    pub fn forget_sky_heights(&mut self, column: ColumnPos) {
        _ = self.set_sky_heights(column, &[OPEN_SKY; 256]);
    }

    #[inline]
    fn put(&mut self, pos: BlockPos, block: BlockId) -> Result<BlockId> {
        let old = self.map.set_block(pos, block)?;
        if old != block {
            if let Some(light) = &mut self.light {
                light.block_changed(&self.map, pos, old);
            }
            if let Some(meshes) = &mut self.meshes {
                let overhangs =
                    [old, block].iter().any(|&id| self.map.table().traits(id).overhangs);
                meshes.note_edit(BlockBox::new(pos, pos).grown(1 + u16::from(overhangs)));
            }
            if let Some(journal) = &mut self.journal {
                journal.note_cell(pos);
            }
            self.forget_visibility(pos.section());
        }
        Ok(old)
    }

    fn insert(&mut self, pos: SectionPos, section: Section) -> Result {
        self.map.insert(pos, section)?;
        self.note_in_journal(pos);
        self.note_replaced(pos);
        Ok(())
    }

    fn paste_clip(&mut self, clip: &Clip, at: BlockPos, keep_under_air: bool) -> Result {
        let arrays = clip.sections().map(|(_, section)| loaded_bytes(section));
        // A section that does not land on the grid is spread over as many as eight.
        self.reserve(arrays.sum::<usize>().saturating_mul(2))?;
        let changed = self.map.paste(clip, at, keep_under_air)?;
        let size = clip.bounds().size().map(|cells| cells as i32 - 1);
        self.note_box(BlockBox::new(at, at.offset(size)), changed);
        Ok(())
    }

    fn note_box(&mut self, area: BlockBox, changed: impl IntoIterator<Item = SectionPos>) {
        let is_small = area.section_count() <= FEW_SECTIONS;
        for pos in changed {
            self.note_in_journal(pos);
            if !is_small {
                self.note_replaced(pos);
                continue;
            }
            self.note_relight(pos);
            if let (Some(meshes), Some(part)) = (&mut self.meshes, area.intersection(pos.blocks()))
            {
                meshes.note_edit(part.grown(2));
            }
        }
    }

    pub(super) fn note_replaced(&mut self, pos: SectionPos) {
        self.note_relight(pos);
        if let Some(meshes) = &mut self.meshes {
            meshes.note_replaced(pos);
        }
    }

    fn note_relight(&mut self, pos: SectionPos) {
        if let Some(light) = &mut self.light {
            light.section_changed(&self.map, pos);
        }
        self.forget_visibility(pos);
    }

    #[inline]
    fn forget_visibility(&mut self, pos: SectionPos) {
        if !self.visibility.is_empty() {
            self.visibility.remove(&pos);
        }
    }

    /// A world at its limit can still be dug.
    #[inline]
    fn reserve_unless_air(&self, block: BlockId, bytes: usize) -> Result {
        if block == BlockId::AIR { Ok(()) } else { self.reserve(bytes) }
    }

    fn new_slots(&self, area: BlockBox) -> usize {
        let is_limited = self.settings.memory_limit != usize::MAX;
        let sections = area.sections().take_while(|_| is_limited);
        sections.filter(|&pos| !self.map.contains(pos)).count() * SLOT_BYTES
    }
}

pub(super) fn check_sky_heights(column: ColumnPos, heights: &[i32; 256]) -> Result {
    let corner = column.section(0).checked()?.origin();
    // The cell above the highest block may lie just past the edge of space.
    for &y in heights.iter().filter(|&&y| y != OPEN_SKY && y != COORDINATE_LIMIT) {
        BlockPos { y, ..corner }.checked()?;
    }
    Ok(())
}

/// A section's arrays, with its masks and its place in the tables.
fn loaded_bytes(section: &Section) -> usize {
    SLOT_BYTES + section.heap_bytes() * 3 / 2
}
