//! The sections of a world, by position.

mod biomes;

use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::HashMap;

pub use self::biomes::MapBiomesExt;
use super::headroom::Headroom;
use super::summary::MapSummary;
use crate::biomes::{BiomeHandle, BiomePalette, BiomeStore};
use crate::collections::{Keyed, ShardedTable};
use crate::internal::{DressingExt, EditChecksExt, SectionExt};
use crate::kernel::{Classes, MaskedSection, sorted_sections};
use crate::{
    BlockBox, BlockId, BlockPos, BlockTable, COORDINATE_LIMIT, EditError, LocalPos, Section,
    SectionPos, Simd,
};

/// What a section that is not loaded stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Absent {
    /// Air, which suits a model or an editor.
    #[default]
    Air,
    /// Something that has not arrived yet, which suits streaming. It is never taken for air.
    Unknown,
}

/// Sections by position, for a host that uses a kernel without a world.
#[derive(Clone, Debug)]
pub struct SectionMap {
    table: Arc<BlockTable>,
    sections: ShardedTable<Entry>,
    /// What the sections hold on the heap.
    heap_bytes: usize,
    absent: Absent,
    /// The y of the sections that may hold blocks.
    layers: RangeInclusive<i32>,
    simd: Simd,
    summary: MapSummary,
    biomes: BiomeStore,
    biome_seed: u64,
    biome_palette: Option<Arc<BiomePalette>>,
}

/// A loaded section.
#[derive(Clone, Debug)]
struct Entry {
    pos: SectionPos,
    biomes: BiomeHandle,
    blocks: MaskedSection,
}

impl Entry {
    fn new(pos: SectionPos, blocks: MaskedSection) -> Self {
        Self { pos, biomes: BiomeHandle::NONE, blocks }
    }
}

impl Keyed for Entry {
    type Key = SectionPos;

    #[inline(always)]
    fn key(&self) -> SectionPos {
        self.pos
    }
}

impl SectionMap {
    /// An empty map for the blocks of a table, in which absent sections are air.
    pub fn new(table: impl Into<Arc<BlockTable>>) -> Self {
        let mut map = Self {
            table: table.into(),
            sections: ShardedTable::default(),
            heap_bytes: 0,
            absent: Absent::Air,
            layers: -COORDINATE_LIMIT / 16..=COORDINATE_LIMIT / 16 - 1,
            simd: Simd::detect(),
            summary: MapSummary::new(),
            biomes: BiomeStore::default(),
            biome_seed: 0,
            biome_palette: None,
        };
        map.take_palette_of_table();
        map
    }

    /// Takes the colours of the biomes from the table's resource packs.
    fn take_palette_of_table(&mut self) {
        self.set_biome_palette(self.table.wardrobe().map(|wardrobe| wardrobe.palette.clone()));
    }

    /// The block table.
    #[inline]
    pub fn table(&self) -> &Arc<BlockTable> {
        &self.table
    }

    /// The lowest and the highest y that may hold a block. Only a world's map has bounds.
    #[inline]
    pub fn height(&self) -> RangeInclusive<i32> {
        self.layers.start() * 16..=self.layers.end() * 16 + 15
    }

    /// The instructions in use.
    #[inline]
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The number of loaded sections.
    pub fn len(&self) -> usize {
        self.sections.len()
    }

    /// Whether no section is loaded.
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    /// Whether a section is loaded.
    #[inline]
    pub fn contains(&self, pos: SectionPos) -> bool {
        self.sections.find(pos).is_some()
    }

    /// The block in a cell, or [`BlockId::UNKNOWN`] if its section is unknown.
    #[inline]
    pub fn block(&self, pos: BlockPos) -> BlockId {
        self.masked(pos.section()).get(pos.local())
    }

    /// A cursor for many reads that lie close together.
    #[inline]
    pub fn reader(&self) -> BlockReader<'_> {
        static NONE_YET: MaskedSection = MaskedSection::AIR;
        // No cell lies in this section, so the first read looks its own up.
        BlockReader { map: self, pos: SectionPos::new(i32::MAX, 0, 0), section: &NONE_YET }
    }

    /// Puts a block in a cell, and returns the block that was there.
    #[inline]
    pub fn set_block(&mut self, pos: BlockPos, block: BlockId) -> Result<BlockId, EditError> {
        self.set_in_place(pos, block).map_or_else(|| self.set_any_block(pos, block), Ok)
    }

    /// Does what [`Self::set_block`] does, also where a section is made, or its palette changes.
    fn set_any_block(&mut self, pos: BlockPos, block: BlockId) -> Result<BlockId, EditError> {
        self.check_box(BlockBox::new(pos, pos))?;
        self.check_block(block)?;
        let section = match self.sections.find_mut(pos.section()) {
            Some(entry) => &mut entry.blocks,
            None if self.absent == Absent::Unknown => {
                return Err(EditError::NotLoaded(pos.section()));
            }
            None if block == BlockId::AIR => return Ok(block),
            None => &mut self.sections.add(Entry::new(pos.section(), MaskedSection::AIR)).blocks,
        };
        self.heap_bytes -= section.heap_bytes();
        let old = section.set(pos.local(), block, |id| Classes::of_block(&self.table, id));
        self.heap_bytes += section.heap_bytes();
        self.summary.note_section(pos.section(), section);
        Ok(old)
    }

    /// Puts a block in every cell of a box. Its cost follows the box's sections, not its cells.
    pub fn fill(&mut self, area: BlockBox, block: BlockId) -> Result<(), EditError> {
        self.check_edit(area)?;
        self.check_block(block)?;
        let whole = MaskedSection::uniform(block, Classes::of_block(&self.table, block));
        // Sections that were uniform and are cut alike end up alike, and so can share arrays.
        let mut shared_cuts = HashMap::default();
        let mut staged = Staged::new();
        for pos in area.sections() {
            let old = self.masked(pos);
            if old.as_uniform() == Some(block) {
                continue;
            }
            let new = match area.intersection(pos.blocks()) {
                Some(part) if part != pos.blocks() => {
                    let from = part.min().local();
                    let to = part.max().local();
                    let cut = || self.filled_in_part(old, from, to, block);
                    match old.as_uniform() {
                        Some(was) => shared_cuts.entry((was, from, to)).or_insert_with(cut).clone(),
                        None => cut(),
                    }
                }
                _ => whole.clone(),
            };
            staged.add(pos, new)?;
        }
        self.commit(staged)
    }

    fn filled_in_part(
        &self,
        old: &MaskedSection,
        from: LocalPos,
        to: LocalPos,
        block: BlockId,
    ) -> MaskedSection {
        let mut section = old.to_section();
        section.fill(from, to, block);
        self.with_masks(section)
    }

    /// Loads a section, in place of any that was there. If it has no biomes, those there stay.
    pub fn insert(&mut self, pos: SectionPos, section: Section) -> Result<(), EditError> {
        self.insert_at_each([pos].into_iter(), section)
    }

    /// Unloads a section, and says whether it was loaded.
    pub fn remove(&mut self, pos: SectionPos) -> bool {
        let Some(removed) = self.sections.take(pos) else { return false };
        self.heap_bytes -= removed.blocks.heap_bytes();
        self.biomes.release(removed.biomes);
        self.summary.note_change();
        true
    }

    fn with_masks(&self, section: Section) -> MaskedSection {
        MaskedSection::new(section.with_biomes(None), self.simd, |id| {
            Classes::of_block(&self.table, id)
        })
    }

    /// Stores all the sections of an edit, or none.
    pub(super) fn commit(&mut self, staged: Staged) -> Result<(), EditError> {
        self.sections.check_room_for(staged.sections.len())?;
        for (pos, section) in staged.sections {
            self.store(pos, section);
        }
        Ok(())
    }

    /// Stores the blocks of a section, and leaves its biomes as they are.
    fn store(&mut self, pos: SectionPos, section: MaskedSection) {
        self.summary.note_section(pos, &section);
        self.heap_bytes += section.heap_bytes();
        let entry = self.sections.find_or_add(pos, || Entry::new(pos, MaskedSection::AIR));
        self.heap_bytes -= std::mem::replace(&mut entry.blocks, section).heap_bytes();
    }
}

/// The settings that a world gives its map, and changes to the map's table.
#[easy_ext::ext(MapSettingsExt)]
pub impl SectionMap {
    /// Sets what absent sections stand for.
    fn with_absent(mut self, absent: Absent) -> Self {
        self.summary.note_change();
        Self { absent, ..self }
    }

    /// Sets the instructions that the map, and the kernels that read it, use.
    fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Bounds the height, in blocks and to whole sections. All above and below is known air.
    fn with_height(mut self, height: RangeInclusive<i32>) -> Result<SectionMap, EditError> {
        let (min, max) = height.into_inner();
        let is_in_range = -COORDINATE_LIMIT <= min && min < max && max < COORDINATE_LIMIT;
        let is_whole_sections = min.rem_euclid(16) == 0 && max.rem_euclid(16) == 15;
        if !is_in_range || !is_whole_sections {
            return Err(EditError::InvalidHeight { min, max });
        }
        self.summary.note_change();
        let bounded = Self { layers: min.div_euclid(16)..=max.div_euclid(16), ..self };
        bounded.positions().try_for_each(|pos| bounded.check_box(pos.blocks()))?;
        Ok(bounded)
    }

    /// What absent sections stand for.
    #[inline]
    fn absent(&self) -> Absent {
        self.absent
    }

    /// The block table, to add to it. After redefining a block, call [`Self::refresh`].
    fn table_mut(&mut self) -> &mut BlockTable {
        self.summary.note_change();
        Arc::make_mut(&mut self.table)
    }

    /// Swaps in a table that has every block that the map holds.
    fn swap_table(&mut self, table: Arc<BlockTable>) -> Arc<BlockTable> {
        self.summary.note_change();
        let old = std::mem::replace(&mut self.table, table);
        if self.table.wardrobe().or(old.wardrobe()).is_some() {
            self.take_palette_of_table();
        }
        old
    }

    /// Takes in that these blocks were redefined, and returns the sections that hold any of them.
    fn refresh(&mut self, blocks: &[BlockId]) -> Vec<SectionPos> {
        let mut redefined = vec![false; self.table.len()];
        for &block in blocks {
            redefined[block.0 as usize] = true;
        }
        let is_redefined = |block: BlockId| redefined[block.0 as usize];
        let holds =
            |pos: &SectionPos| self.masked(*pos).counts().any(|(block, _)| is_redefined(block));
        let stale = sorted_sections(self.positions().filter(holds).collect());
        for &pos in &stale {
            self.store(pos, self.with_masks(self.masked(pos).to_section()));
        }
        stale
    }
}

/// Whole sections, as the kernels and a world use them.
#[easy_ext::ext(SectionMapExt)]
pub impl SectionMap {
    /// What it knows of all its sections at once.
    #[inline]
    fn summary(&self) -> &MapSummary {
        &self.summary
    }

    /// The positions of the loaded sections, in no particular order.
    fn positions(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.sections.iter().map(|entry| entry.pos)
    }

    /// The loaded sections with their masks, in no particular order.
    fn iter(&self) -> impl Iterator<Item = (SectionPos, &MaskedSection)> {
        self.sections.iter().map(|entry| (entry.pos, &entry.blocks))
    }

    /// Does what [`SectionMap::set_block`] does, if that needs no check and no memory, and leaves
    /// the section with the kinds of block that it had.
    #[inline(always)]
    fn set_in_place(&mut self, pos: BlockPos, block: BlockId) -> Option<BlockId> {
        let classes = Classes::known_of_block(&self.table, block)?;
        let entry = self.sections.find_mut_again(pos.section())?;
        let old = entry.blocks.set_in_place(pos.local(), block, classes)?;
        self.summary.note_change();
        Some(old)
    }

    /// A copy of a loaded section, with its biomes.
    fn section(&self, pos: SectionPos) -> Option<Section> {
        let entry = self.sections.find(pos)?;
        Some(entry.blocks.to_section().with_biomes(self.biomes.get(entry.biomes).cloned()))
    }

    /// A section with its masks. An absent one reads as air or as unknown.
    #[inline(always)]
    fn masked(&self, pos: SectionPos) -> &MaskedSection {
        static AIR: MaskedSection = MaskedSection::AIR;
        static UNKNOWN: MaskedSection = MaskedSection::UNKNOWN;
        match self.sections.find(pos) {
            Some(entry) => &entry.blocks,
            None if self.absent_is_unknown(pos) => &UNKNOWN,
            None => &AIR,
        }
    }

    /// Whether a section would be unknown if it were not loaded.
    #[inline]
    fn absent_is_unknown(&self, pos: SectionPos) -> bool {
        self.absent == Absent::Unknown && self.layers.contains(&pos.y) && pos.checked().is_ok()
    }

    /// Whether a section is not loaded, and is not known to be air either.
    #[inline]
    fn is_unknown(&self, pos: SectionPos) -> bool {
        self.absent_is_unknown(pos) && !self.contains(pos)
    }

    /// Loads one section in several places, which share its arrays until they are edited.
    fn insert_at_each(
        &mut self,
        places: impl Iterator<Item = SectionPos> + Clone,
        section: Section,
    ) -> Result<(), EditError> {
        places.clone().try_for_each(|pos| self.check_box(pos.checked()?.blocks()))?;
        let biomes = section.biomes().cloned();
        let section = self.add_masks(section)?;
        self.sections.check_room_for(places.clone().count())?;
        for pos in places {
            self.store(pos, section.clone());
            if biomes.is_some() {
                self.set_biomes(pos, biomes.as_ref());
            }
        }
        Ok(())
    }

    /// The blocks of a section as the map would store them.
    fn add_masks(&self, section: Section) -> Result<MaskedSection, EditError> {
        section.counts().try_for_each(|(block, _)| self.check_block(block))?;
        Ok(self.with_masks(section))
    }

    /// A map of just these sections, for a job on another thread. It shares their arrays, and
    /// does not see later edits.
    fn snapshot(&self, sections: impl IntoIterator<Item = SectionPos>) -> SectionMap {
        let mut part = Self {
            table: self.table.clone(),
            sections: ShardedTable::default(),
            heap_bytes: 0,
            layers: self.layers.clone(),
            summary: MapSummary::new(),
            biomes: BiomeStore::default(),
            biome_palette: self.biome_palette.clone(),
            ..*self
        };
        for pos in sections {
            if let Some(entry) = self.sections.find(pos) {
                part.store(pos, entry.blocks.clone());
                part.set_biomes(pos, self.biomes.get(entry.biomes));
            }
        }
        part
    }

    /// The bytes that the map holds on the heap, the block table aside. Arrays that sections
    /// share count once for each, since an edit would part them.
    fn memory_bytes(&self) -> usize {
        self.sections.memory_bytes() + self.heap_bytes + self.biomes.memory_bytes()
    }
}

/// The new sections of a large edit. They are all made before any is stored, so that running out of
/// memory changes nothing.
pub(super) struct Staged {
    sections: Vec<(SectionPos, MaskedSection)>,
    headroom: Headroom,
}

impl Staged {
    pub fn new() -> Self {
        Self { sections: Vec::new(), headroom: Headroom::new() }
    }

    #[inline]
    pub fn add(&mut self, pos: SectionPos, section: MaskedSection) -> Result<(), EditError> {
        let heap_bytes = section.heap_bytes();
        self.headroom.push(&mut self.sections, (pos, section), heap_bytes)
    }

    pub fn positions(&self) -> impl Iterator<Item = SectionPos> + Clone {
        self.sections.iter().map(|(pos, _)| *pos)
    }
}

/// Reads blocks from a [`SectionMap`], and remembers the last section that it looked up.
#[derive(Clone, Debug)]
pub struct BlockReader<'a> {
    map: &'a SectionMap,
    pos: SectionPos,
    section: &'a MaskedSection,
}

impl BlockReader<'_> {
    /// The block in a cell, or [`BlockId::UNKNOWN`] if its section is unknown.
    #[inline]
    pub fn block(&mut self, pos: BlockPos) -> BlockId {
        if pos.section() != self.pos {
            self.pos = pos.section();
            self.section = self.map.masked(self.pos);
        }
        self.section.get(pos.local())
    }
}
