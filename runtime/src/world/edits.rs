//! Changing blocks: one at a time, by the box, and by pasting.

use foldhash::HashMap;
use voxrt_core::internal::{
    BlockBoxExt, BoxArraysExt, ClipExt, ClipboardExt, EditChecksExt, MapSettingsExt, SectionMapExt,
};
use voxrt_core::{
    Absent, BlockBox, BlockId, BlockPos, BlockTable, Clip, MAX_SECTIONS_PER_CALL, SectionPos,
};

use super::loading::{SLOT_BYTES, loaded_bytes};
use super::writes::Extent;
use super::{IntoBlock, World};
use crate::error::Result;
use crate::internal::TableExt;
use crate::{Cause, ChangeKind};

/// A box of up to this many cells is relit cell by cell, which is then the faster way.
const FEW_CELLS: u128 = 8;
/// A change to up to this many sections is a small edit, and is meshed before all else.
pub(super) const FEW_SECTIONS: u128 = 8;
/// A call on up to this many sections needs too little memory to ask the system first.
const MANY_SECTIONS: u128 = 256;
/// About what the arrays of a section of a few kinds of block cost.
pub(super) const MIXED_BYTES: usize = 2048;

/// A section that an edit of a box has written.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub pos: SectionPos,
    was_loaded: bool,
}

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
        if self.edit_run.covers(pos.section())
            && !self.feed.has_readers()
            && let Some(block) = block.as_id()
            && let Some(before) = self.map.set_in_place(pos, block)
        {
            return Ok(before);
        }
        self.check_and_put(pos.x, pos.y, pos.z, block)
    }

    /// The whole of [`Self::set_block`]. It takes the coordinates apart so that they come in
    /// registers: a position would be copied through the stack, which stalls a caller's loop.
    #[inline(never)]
    fn check_and_put(&mut self, x: i32, y: i32, z: i32, block: impl IntoBlock) -> Result<BlockId> {
        let pos = BlockPos::new(x, y, z);
        self.check_edit(BlockBox::new(pos, pos))?;
        let block = self.admit_block(block, MIXED_BYTES)?;
        self.restore_for_edit([pos.section()])?;
        self.put(pos, block)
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
        self.check_edit(area)?;
        let partial_bytes = partly_covered_sections(area).saturating_mul(MIXED_BYTES);
        let bytes = self.new_slot_bytes(area) + partial_bytes;
        if area.section_count() > MANY_SECTIONS {
            self.check_large_fill(area, bytes, block.is_air(self.blocks()))?;
        }
        let block = self.admit_block(block, bytes)?;
        self.restore_for_box(area)?;
        if area.volume() <= FEW_CELLS {
            return area.cells().try_for_each(|pos| self.put(pos, block).map(drop));
        }
        let differs = |&pos: &SectionPos| self.map.masked(pos).as_uniform() != Some(block);
        let written = self.about_to_write(area.sections().filter(differs));
        self.map.fill(area, block)?;
        self.append_box(area, written, block == BlockId::AIR);
        Ok(())
    }

    /// Writes a box from an array, in which x changes fastest, then z, then y.
    pub fn write_blocks(&mut self, area: BlockBox, blocks: &[BlockId]) -> Result {
        area.check_length(blocks.len())?;
        self.check_edit(area)?;
        let greatest = blocks.iter().copied().max().unwrap_or_default();
        let bytes = (area.section_count() as usize).saturating_mul(MIXED_BYTES);
        self.admit_block(greatest, bytes)?;
        // Where every cell differs, its index and its part of the palette take more than its id did.
        self.check_system_room(bytes.max(size_of_val(blocks)))?;
        self.restore_for_box(area)?;
        let written = self.about_to_write(area.sections());
        self.map.write_box(area, blocks)?;
        self.append_box(area, written, true);
        Ok(())
    }

    /// Pastes a clip with its least corner at `at`, air and cell data included. Pasting a [`Self::copy`] where
    /// it came from undoes what was done there since. A block that the table lacks keeps its name.
    pub fn paste(&mut self, clip: &Clip, at: impl Into<BlockPos>) -> Result {
        self.paste_by_names(clip, at.into(), false)
    }

    /// Like [`Self::paste`], but where the clip has air, the world stays as it is.
    pub fn overlay(&mut self, clip: &Clip, at: impl Into<BlockPos>) -> Result {
        self.paste_by_names(clip, at.into(), true)
    }

    #[inline]
    fn put(&mut self, position: BlockPos, after: BlockId) -> Result<BlockId> {
        self.put_and(position, after, |world, before| world.append_cell(position, before, after))
    }

    /// Writes a cell. If that changes it, `append` is called with the block that was there.
    #[inline(always)]
    pub(super) fn put_and(
        &mut self,
        position: BlockPos,
        after: BlockId,
        append: impl FnOnce(&mut Self, BlockId),
    ) -> Result<BlockId> {
        let in_place = self.map.set_in_place(position, after);
        let before = match in_place {
            Some(before) => before,
            None => self.write_loading_section(position, after)?,
        };
        if before != after {
            append(self, before);
            if in_place.is_none() && after == BlockId::AIR {
                self.remove_if_needless(position.section());
            }
        }
        Ok(before)
    }

    /// Writes a cell, also where that makes its section.
    fn write_loading_section(&mut self, position: BlockPos, block: BlockId) -> Result<BlockId> {
        let sections_before = self.map.len();
        let before = self.map.set_block(position, block)?;
        if self.map.len() > sections_before {
            self.append(ChangeKind::Loaded(position.section()), Cause::Edit, Extent::Nothing);
        }
        Ok(before)
    }

    pub(super) fn remove_if_needless(&mut self, pos: SectionPos) {
        if self.is_as_if_absent(pos) && self.provenance.is_created(pos) {
            self.map.remove(pos);
            self.append(ChangeKind::Unloaded(pos), Cause::Edit, Extent::Nothing);
        }
    }

    /// Pastes a clip whose ids may be those of another table.
    fn paste_by_names(&mut self, clip: &Clip, at: BlockPos, keep_under_air: bool) -> Result {
        let is_foreign = |(block, name): &&(BlockId, String)| self.blocks().name(*block) != *name;
        let foreign: Vec<_> = clip.names().iter().filter(is_foreign).collect();
        if foreign.is_empty() {
            return self.paste_clip(clip, at, keep_under_air);
        }
        self.check_system_room(paste_bytes(clip, keep_under_air))?;
        let mut table = BlockTable::clone(self.blocks());
        let mut ids = HashMap::default();
        for (block, name) in foreign {
            ids.insert(*block, table.resolve_saved(name)?);
        }
        let clip = clip.renumbered(&ids);
        self.with_grown_blocks(table, |world| world.paste_clip(&clip, at, keep_under_air))
    }

    fn paste_clip(&mut self, clip: &Clip, at: BlockPos, keep_under_air: bool) -> Result {
        self.check_system_room(paste_bytes(clip, keep_under_air))?;
        let plan = self.map.plan_paste(clip, at, keep_under_air)?;
        let area = plan.area;
        let arrays = clip.sections().map(|(_, section)| loaded_bytes(section));
        // A section that does not land on the grid is spread over as many as eight.
        self.check_room_if_needed(arrays.sum::<usize>().saturating_mul(2))?;
        let data_edits = self.plan_pasted_data(clip, area, keep_under_air)?;
        self.restore_for_edit(plan.targets.iter().copied())?;
        let mut written = self.about_to_write(plan.targets.iter().copied());
        let changed = self.map.paste(plan)?;
        written.retain(|section| changed.binary_search(&section.pos).is_ok());
        self.append_box(area, written, true);
        for (cell, data) in data_edits {
            self.put_data(cell, data);
        }
        Ok(())
    }

    pub(super) fn about_to_write(
        &self,
        sections: impl Iterator<Item = SectionPos>,
    ) -> Vec<Written> {
        sections.map(|pos| Written { pos, was_loaded: self.map.contains(pos) }).collect()
    }

    /// Appends an entry for each section that an edit of a box has written. Only if it may have
    /// written air are the sections looked at, which costs a large fill a tenth of its time.
    pub(super) fn append_box(&mut self, area: BlockBox, written: Vec<Written>, may_have_air: bool) {
        let is_small = area.section_count() <= FEW_SECTIONS;
        let created = written.iter().filter(|section| !section.was_loaded);
        self.add_terrain_biomes(&mut created.map(|section| section.pos));
        for Written { pos, was_loaded } in written {
            let extent = match area.intersection(pos.blocks()) {
                Some(cells) if is_small => Extent::Small(cells),
                _ => Extent::Any,
            };
            let is_emptied = may_have_air && self.is_as_if_absent(pos);
            let is_needless = is_emptied && (!was_loaded || self.provenance.is_created(pos));
            if is_needless {
                self.map.remove(pos);
            }
            let kind = match (was_loaded, is_needless) {
                (true, false) => ChangeKind::Section(pos),
                (true, true) => ChangeKind::Unloaded(pos),
                (false, false) => ChangeKind::Loaded(pos),
                (false, true) => continue,
            };
            self.append(kind, Cause::Edit, extent);
        }
    }

    /// Whether a section would read the same if it were not loaded. One that edits have made goes
    /// when they have left it so, and its memory returns.
    #[inline]
    fn is_as_if_absent(&self, pos: SectionPos) -> bool {
        self.map.absent() == Absent::Air
            && self.map.masked(pos).as_uniform() == Some(BlockId::AIR)
            && self.map.biomes(pos).is_none()
    }

    /// Whether every cell of a box may be overwritten, once [`Self::restore_for_edit`] has done its part.
    #[inline]
    pub(super) fn check_edit(&self, area: BlockBox) -> Result {
        if self.generates_for_edits() {
            // A section that is unknown is generated first, so it need not be loaded.
            Ok(self.map.check_extent(area)?)
        } else {
            Ok(self.map.check_edit(area)?)
        }
    }

    /// The id of a block that the world has room for. A world at its limit can still be dug. This
    /// is the last check of an edit, as it may add a colour to the table.
    #[inline]
    pub(super) fn admit_block(&mut self, block: impl IntoBlock, bytes: usize) -> Result<BlockId> {
        if let Err(error) = self.check_memory_limit(bytes)
            && !block.is_air(self.blocks())
        {
            return Err(error);
        }
        self.resolve_block(block)
    }

    /// An edit that needs no room is allowed even in a world that is past its limit.
    pub(super) fn check_room_if_needed(&self, bytes: usize) -> Result {
        if bytes == 0 { Ok(()) } else { self.check_room(bytes) }
    }

    /// Whether there is room for a fill: by the world's limit, which counts it as `limited_bytes`
    /// unless it is of air, and by the system's.
    fn check_large_fill(&self, area: BlockBox, limited_bytes: usize, is_air: bool) -> Result {
        if !is_air {
            self.check_memory_limit(limited_bytes)?;
        }
        let sections = area.section_count() as usize;
        let loaded = sections.min(self.map.len());
        let written = if is_air && self.map.absent() == Absent::Air { loaded } else { sections };
        // New sections that are cut alike share their arrays, so only the loaded ones count.
        let with_new_arrays = partly_covered_sections(area).min(loaded);
        self.check_system_room((written * SLOT_BYTES).saturating_add(with_new_arrays * MIXED_BYTES))
    }

    /// What the sections of a box that are not loaded would add to the world's tables. Counting them
    /// takes time, which is only spent if there is a limit.
    fn new_slot_bytes(&self, area: BlockBox) -> usize {
        if self.settings.memory_limit == usize::MAX {
            return 0;
        }
        area.sections().filter(|&pos| !self.map.contains(pos)).count() * SLOT_BYTES
    }
}

/// At most how many sections a box covers only in part, wherever it lies on the grid.
fn partly_covered_sections(area: BlockBox) -> usize {
    let surely_covered = area.size().map(|cells| cells.saturating_sub(15) / 16);
    area.section_count() as usize - surely_covered.iter().product::<u64>() as usize
}

/// About what pasting a clip adds to a world.
fn paste_bytes(clip: &Clip, keep_under_air: bool) -> usize {
    let mut bytes = 0_usize;
    let mut uniform_sections = 0_usize;
    for (_, section) in clip.sections() {
        bytes = bytes.saturating_add(loaded_bytes(section));
        if section.as_uniform().is_some() {
            uniform_sections += 1;
        } else {
            // Off the grid, it is spread over the sections around it.
            bytes = bytes.saturating_add(MIXED_BYTES);
        }
    }
    let area = clip.bounds();
    // Only an overlay may be so large, and it touches no more than its sections do.
    if area.section_count() > MAX_SECTIONS_PER_CALL {
        return bytes;
    }
    let cut_sections = partly_covered_sections(area).min(uniform_sections.saturating_mul(8));
    let air_sections = if keep_under_air { 0 } else { area.section_count() as usize };
    bytes.saturating_add(cut_sections * MIXED_BYTES).saturating_add(air_sections * SLOT_BYTES)
}
