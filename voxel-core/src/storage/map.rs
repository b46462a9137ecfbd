//! The sections of a world, by position.

use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::HashMap;

use crate::kernel::{Classes, MaskedSection, sorted_sections};
use crate::{
    BlockBox, BlockId, BlockPos, BlockTable, COORDINATE_LIMIT, EditError, MAX_SECTIONS_PER_CALL,
    Section, SectionPos, Simd,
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

/// Sections by position, without bounds on any axis unless given a height.
#[derive(Clone, Debug)]
pub struct SectionMap {
    table: Arc<BlockTable>,
    /// The classes of the blocks that have been stored, by id.
    classes: Arc<Vec<Option<Classes>>>,
    sections: HashMap<SectionPos, MaskedSection>,
    /// What the sections hold on the heap.
    heap_bytes: usize,
    absent: Absent,
    /// The y of the sections that may hold blocks.
    layers: RangeInclusive<i32>,
    simd: Simd,
}

impl SectionMap {
    /// An empty map for the blocks of a table, in which absent sections are air.
    pub fn new(table: impl Into<Arc<BlockTable>>) -> Self {
        Self {
            table: table.into(),
            classes: Arc::default(),
            sections: HashMap::default(),
            heap_bytes: 0,
            absent: Absent::Air,
            layers: -(COORDINATE_LIMIT >> 4)..=(COORDINATE_LIMIT >> 4) - 1,
            simd: Simd::detect(),
        }
    }

    /// Sets what absent sections stand for.
    pub fn with_absent(self, absent: Absent) -> Self {
        Self { absent, ..self }
    }

    /// Sets the instructions that the map, and the kernels that read it, use.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Bounds the height, in blocks and to whole sections. All above and below is known air.
    pub fn with_height(self, height: RangeInclusive<i32>) -> Result<Self, EditError> {
        let (min, max) = height.into_inner();
        let within = -COORDINATE_LIMIT <= min && min < max && max < COORDINATE_LIMIT;
        if !within || min & 15 != 0 || max & 15 != 15 {
            return Err(EditError::InvalidHeight { min, max });
        }
        let bounded = Self { layers: min >> 4..=max >> 4, ..self };
        bounded.positions().try_for_each(|pos| bounded.check_box(pos.blocks()))?;
        Ok(bounded)
    }

    /// The block table.
    #[inline]
    pub fn table(&self) -> &Arc<BlockTable> {
        &self.table
    }

    /// The block table, to add to it. After redefining a block, call [`Self::refresh`].
    pub fn table_mut(&mut self) -> &mut BlockTable {
        Arc::make_mut(&mut self.table)
    }

    /// Swaps in a table that has every block that the map holds.
    #[doc(hidden)]
    pub fn swap_table(&mut self, table: Arc<BlockTable>) -> Arc<BlockTable> {
        if self.classes.len() > table.len() {
            Arc::make_mut(&mut self.classes).truncate(table.len());
        }
        std::mem::replace(&mut self.table, table)
    }

    /// What absent sections stand for.
    #[inline]
    pub fn absent(&self) -> Absent {
        self.absent
    }

    /// The lowest and the highest y that may hold a block.
    #[inline]
    pub fn height(&self) -> RangeInclusive<i32> {
        self.layers.start() << 4..=self.layers.end() << 4 | 15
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

    /// The positions of the loaded sections, in no particular order.
    pub fn positions(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.sections.keys().copied()
    }

    /// The loaded sections with their masks, in no particular order.
    #[doc(hidden)]
    pub fn iter(&self) -> impl Iterator<Item = (SectionPos, &MaskedSection)> {
        self.sections.iter().map(|(&pos, section)| (pos, section))
    }

    /// Whether a section is loaded.
    #[inline]
    pub fn contains(&self, pos: SectionPos) -> bool {
        self.sections.contains_key(&pos)
    }

    /// A copy of a loaded section.
    pub fn section(&self, pos: SectionPos) -> Option<Section> {
        self.sections.get(&pos).map(MaskedSection::to_section)
    }

    /// A section with its masks. An absent one reads as air or as unknown.
    #[doc(hidden)]
    #[inline(always)]
    pub fn masked(&self, pos: SectionPos) -> &MaskedSection {
        static AIR: MaskedSection = MaskedSection::AIR;
        static UNKNOWN: MaskedSection = MaskedSection::UNKNOWN;
        match self.sections.get(&pos) {
            Some(section) => section,
            None if self.absent_is_unknown(pos) => &UNKNOWN,
            None => &AIR,
        }
    }

    /// Whether a section would be unknown if it were not loaded.
    #[doc(hidden)]
    #[inline]
    pub fn absent_is_unknown(&self, pos: SectionPos) -> bool {
        self.absent == Absent::Unknown && self.layers.contains(&pos.y) && pos.checked().is_ok()
    }

    /// Whether a section is not loaded, and is not known to be air either.
    #[doc(hidden)]
    #[inline]
    pub fn is_unknown(&self, pos: SectionPos) -> bool {
        self.absent_is_unknown(pos) && !self.contains(pos)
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
    pub fn set_block(&mut self, pos: BlockPos, block: BlockId) -> Result<BlockId, EditError> {
        self.check_box(BlockBox::new(pos, pos))?;
        self.learn(block)?;
        let section = match self.sections.entry(pos.section()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(_) if self.absent == Absent::Unknown => {
                return Err(EditError::NotLoaded(pos.section()));
            }
            Entry::Vacant(_) if block == BlockId::AIR => return Ok(block),
            Entry::Vacant(entry) => entry.insert(MaskedSection::AIR),
        };
        self.heap_bytes -= section.heap_bytes();
        let old = section.set(pos.local(), block, |id| known(&self.classes, id));
        self.heap_bytes += section.heap_bytes();
        Ok(old)
    }

    /// Puts a block in every cell of a box. Its cost follows the box's sections, not its cells.
    pub fn fill(&mut self, area: BlockBox, block: BlockId) -> Result<(), EditError> {
        self.check_edit(area)?;
        let whole = MaskedSection::uniform(block, self.learn(block)?);
        // Sections that were uniform and are cut alike end up alike, and so can share arrays.
        let mut cuts: HashMap<_, MaskedSection> = HashMap::default();
        for pos in area.sections() {
            let old = self.masked(pos);
            if old.as_uniform() == Some(block) {
                continue;
            }
            let new = match area.intersection(pos.blocks()).filter(|&part| part != pos.blocks()) {
                None => whole.clone(),
                Some(part) => {
                    let (from, to) = (part.min().local(), part.max().local());
                    let cut = || {
                        let mut section = old.to_section();
                        section.fill(from, to, block);
                        self.with_masks(section)
                    };
                    match old.as_uniform() {
                        Some(was) => cuts.entry((was, from, to)).or_insert_with(cut).clone(),
                        None => cut(),
                    }
                }
            };
            self.store(pos, new);
        }
        Ok(())
    }

    /// Loads a section, in place of any that was there.
    pub fn insert(&mut self, pos: SectionPos, section: Section) -> Result<(), EditError> {
        self.insert_at_each([pos].into_iter(), section)
    }

    /// Loads one section in several places, which share its arrays until they are edited.
    #[doc(hidden)]
    pub fn insert_at_each(
        &mut self,
        places: impl Iterator<Item = SectionPos> + Clone,
        section: Section,
    ) -> Result<(), EditError> {
        places.clone().try_for_each(|pos| self.check_box(pos.checked()?.blocks()))?;
        let section = self.add_masks(section)?;
        places.for_each(|pos| self.store(pos, section.clone()));
        Ok(())
    }

    /// A section as the map would store it.
    #[doc(hidden)]
    pub fn add_masks(&mut self, section: Section) -> Result<MaskedSection, EditError> {
        section.counts().try_for_each(|(block, _)| self.learn(block).map(drop))?;
        Ok(self.with_masks(section))
    }

    /// A map of just these sections, for a job on another thread. It shares their arrays, and
    /// does not see later edits.
    #[doc(hidden)]
    pub fn snapshot(&self, sections: impl IntoIterator<Item = SectionPos>) -> SectionMap {
        let (table, classes, layers) =
            (self.table.clone(), self.classes.clone(), self.layers.clone());
        let mut part =
            Self { table, classes, layers, sections: HashMap::default(), heap_bytes: 0, ..*self };
        for pos in sections {
            if let Some(section) = self.sections.get(&pos) {
                part.store(pos, section.clone());
            }
        }
        part
    }

    /// Unloads a section, and says whether it was loaded.
    pub fn remove(&mut self, pos: SectionPos) -> bool {
        let removed = self.sections.remove(&pos);
        super::give_back_room(&mut self.sections);
        removed.inspect(|section| self.heap_bytes -= section.heap_bytes()).is_some()
    }

    /// Takes in that these blocks were redefined, and returns the sections that hold any of them.
    pub fn refresh(&mut self, blocks: &[BlockId]) -> Vec<SectionPos> {
        let mut redefined = vec![false; self.classes.len()];
        for &block in blocks {
            if let Some(classes @ Some(_)) =
                Arc::make_mut(&mut self.classes).get_mut(block.0 as usize)
            {
                *classes = Some(Classes::of_block(&self.table, block));
                redefined[block.0 as usize] = true;
            }
        }
        let is_redefined =
            |(block, _): (BlockId, _)| redefined.get(block.0 as usize) == Some(&true);
        let holds = |pos: &SectionPos| self.masked(*pos).counts().any(is_redefined);
        let stale = sorted_sections(self.positions().filter(holds).collect());
        for &pos in &stale {
            self.store(pos, self.with_masks(self.masked(pos).to_section()));
        }
        stale
    }

    /// The bytes that the map holds on the heap, the block table aside. Arrays that sections
    /// share count once for each, since an edit would part them.
    pub fn memory_bytes(&self) -> usize {
        super::table_bytes::<(SectionPos, MaskedSection)>(self.sections.capacity())
            + self.heap_bytes
    }

    /// Whether [`Self::insert`] would accept this section.
    #[doc(hidden)]
    pub fn check_section(&self, pos: SectionPos, section: &Section) -> Result<(), EditError> {
        self.check_box(pos.checked()?.blocks())?;
        section.counts().try_for_each(|(block, _)| self.check_block(block))
    }

    /// Whether every cell of a box may be overwritten.
    #[doc(hidden)]
    pub fn check_edit(&self, area: BlockBox) -> Result<(), EditError> {
        self.check_extent(area)?;
        let is_cut = |pos: SectionPos| area.intersection(pos.blocks()) != Some(pos.blocks());
        let mut unknown = area.sections().take_while(|_| self.absent == Absent::Unknown);
        let missing = unknown.find(|&pos| is_cut(pos) && !self.contains(pos));
        missing.map_or(Ok(()), |pos| Err(EditError::NotLoaded(pos)))
    }

    /// Whether one call may edit a box of this place and size, whatever is loaded.
    #[doc(hidden)]
    #[inline]
    pub fn check_extent(&self, area: BlockBox) -> Result<(), EditError> {
        self.check_box(area)?;
        match area.section_count() {
            ..=MAX_SECTIONS_PER_CALL => Ok(()),
            count => Err(EditError::TooManySections(count)),
        }
    }

    /// Whether the table has this block.
    #[inline]
    #[doc(hidden)]
    pub fn check_block(&self, block: BlockId) -> Result<(), EditError> {
        if self.table.contains(block) { Ok(()) } else { Err(EditError::NoSuchBlock(block)) }
    }

    /// Whether a box lies within the coordinate range and the world's height.
    #[inline]
    #[doc(hidden)]
    pub fn check_box(&self, area: BlockBox) -> Result<(), EditError> {
        area.checked()?;
        let (min, max) = self.height().into_inner();
        let outside = [area.min().y, area.max().y].into_iter().find(|y| !(min..=max).contains(y));
        outside.map_or(Ok(()), |y| Err(EditError::OutsideHeight { y, min, max }))
    }

    fn with_masks(&self, section: Section) -> MaskedSection {
        MaskedSection::new(section, self.simd, |id| known(&self.classes, id))
    }

    fn store(&mut self, pos: SectionPos, section: MaskedSection) {
        self.heap_bytes += section.heap_bytes();
        self.heap_bytes -= self.sections.insert(pos, section).map_or(0, |old| old.heap_bytes());
    }

    /// Checks a block, and makes sure that its classes are known.
    #[inline]
    fn learn(&mut self, block: BlockId) -> Result<Classes, EditError> {
        let at = block.0 as usize;
        if let Some(&Some(classes)) = self.classes.get(at) {
            return Ok(classes);
        }
        self.check_block(block)?;
        let classes = Arc::make_mut(&mut self.classes);
        classes.resize(classes.len().max(at + 1), None);
        Ok(*classes[at].insert(Classes::of_block(&self.table, block)))
    }
}

/// The classes of a block that has been stored. Air may never have been, and has none.
#[inline]
fn known(classes: &[Option<Classes>], block: BlockId) -> Classes {
    classes.get(block.0 as usize).copied().flatten().unwrap_or_default()
}

/// Reads blocks from a [`SectionMap`], and remembers the last section that it looked up.
#[derive(Clone, Debug)]
pub struct BlockReader<'a> {
    map: &'a SectionMap,
    pos: SectionPos,
    section: &'a MaskedSection,
}

impl<'a> BlockReader<'a> {
    /// The block in a cell, or [`BlockId::UNKNOWN`] if its section is unknown.
    #[inline]
    pub fn block(&mut self, pos: BlockPos) -> BlockId {
        if pos.section() != self.pos {
            self.pos = pos.section();
            self.section = self.map.masked(self.pos);
        }
        self.section.get(pos.local())
    }

    /// The map that it reads.
    #[inline]
    #[doc(hidden)]
    pub fn map(&self) -> &'a SectionMap {
        self.map
    }
}
