//! A section's blocks, as a palette and packed indices.

use crate::{BlockBox, BlockId, LocalPos};

/// The cells in a section.
pub const SECTION_VOLUME: usize = 4096;

/// Marks a palette slot that no cell uses.
const FREE: BlockId = BlockId::UNKNOWN;

/// Palettes are padded to a multiple of this, so that a search compares whole groups at once.
const GROUP: usize = 16;

/// 16³ blocks, indexed `x + 16z + 256y`.
///
/// A section of one block holds no array. Any other holds a palette and an index of 1, 2, 4, 8 or
/// 16 bits for each cell, and shrinks again as kinds of block disappear from it.
#[derive(Clone, Debug)]
pub struct Section {
    /// The indices, lowest bits first. Empty if the section is uniform.
    words: Box<[u16]>,
    palette: Box<[BlockId]>,
    /// How many cells use each slot of the palette.
    counts: Box<[u16]>,
    /// The block of a uniform section.
    only: BlockId,
    /// The bits in an index.
    width: u8,
    index_mask: u16,
    /// The slots of the palette that are in use.
    live: u16,
}

/// Why a palette and its indices do not make a section.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SectionError {
    /// The palette is empty, or longer than a section has cells.
    #[error("a section's palette must have 1 to 4096 entries, not {0}")]
    PaletteLength(usize),
    /// A cell refers to an entry that the palette lacks.
    #[error("a cell has the palette index {index}, but the palette has only {entries} entries")]
    IndexPastPalette {
        /// The index.
        index: usize,
        /// The length of the palette.
        entries: usize,
    },
    /// The packed array does not have the length that the palette calls for.
    #[error("a palette of {entries} entries needs {expected} packed longs, not {found}")]
    PackedLength {
        /// The length of the palette.
        entries: usize,
        /// The length that it calls for.
        expected: usize,
        /// The length given.
        found: usize,
    },
}

impl Section {
    /// A section of one block.
    pub fn uniform(block: BlockId) -> Self {
        Self {
            words: Box::default(),
            palette: Box::default(),
            counts: Box::default(),
            only: block,
            width: 1,
            index_mask: 0,
            live: 1,
        }
    }

    /// A section from one block for each cell.
    pub fn from_ids(cells: &[BlockId; SECTION_VOLUME]) -> Self {
        let mut distinct = Distinct::default();
        let mut indices = [0; SECTION_VOLUME];
        for (index, &block) in indices.iter_mut().zip(cells) {
            *index = distinct.slot(block);
        }
        let counts = histogram(&indices, distinct.blocks.len());
        Self::pack(&distinct.blocks, &indices, counts, |slot| slot)
    }

    /// A section from a palette, which may repeat blocks, and an index into it for each cell.
    pub fn from_palette(
        palette: &[BlockId],
        indices: &[u16; SECTION_VOLUME],
    ) -> Result<Self, SectionError> {
        let entries = checked_length(palette)?;
        let index = usize::from(indices.iter().copied().fold(0, u16::max));
        if index >= entries {
            return Err(SectionError::IndexPastPalette { index, entries });
        }
        Ok(Self::compact(palette, indices))
    }

    /// A section from a palette and the longs in which Java Edition packs its indices since 1.16:
    /// at least 4 bits each, lowest first, and none split between two longs.
    ///
    /// A palette of one entry needs no longs.
    pub fn from_packed(palette: &[BlockId], longs: &[u64]) -> Result<Self, SectionError> {
        let entries = checked_length(palette)?;
        if entries == 1 {
            return Ok(Self::uniform(palette[0]));
        }
        let bits = ((entries - 1).ilog2() as usize + 1).max(4);
        let expected = SECTION_VOLUME.div_ceil(64 / bits);
        if longs.len() != expected {
            return Err(SectionError::PackedLength { entries, expected, found: longs.len() });
        }
        let mut indices = [0; SECTION_VOLUME];
        for (group, mut long) in indices.chunks_mut(64 / bits).zip(longs.iter().copied()) {
            for index in group {
                *index = long as u16 & ((1 << bits) - 1);
                long >>= bits;
            }
        }
        Self::from_palette(palette, &indices)
    }

    /// The block in one cell.
    #[inline]
    pub fn get(&self, cell: LocalPos) -> BlockId {
        // A palette's length is a power of two, so this mask stands in for its bounds check.
        let Some(last) = self.palette.len().checked_sub(1) else { return self.only };
        let (bit, mask) = (self.bit_of(cell), usize::from(self.index_mask) & last);
        // A shift of 32 bits ignores the higher bits of its count by itself, on every target.
        let pair: u32 = bytemuck::cast(self.words.as_chunks::<2>().0[bit >> 5]);
        self.palette[(pair >> (bit & 31)) as usize & mask]
    }

    /// Puts a block in one cell, and returns the block that was there.
    #[inline]
    pub fn set(&mut self, cell: LocalPos, block: BlockId) -> BlockId {
        match self.set_within_palette(cell, block) {
            Some(old) => old,
            None => self.set_changing_palette(cell, block),
        }
    }

    /// Does what `set` does, unless that would add a block to the palette or take one from it.
    #[inline(always)]
    pub(crate) fn set_within_palette(&mut self, cell: LocalPos, block: BlockId) -> Option<BlockId> {
        let bit = self.bit_of(cell);
        let word = self.words.get_mut(bit >> 4).filter(|_| block != FREE)?;
        let slot = find(&self.palette, block)?;
        let old = usize::from(*word >> (bit & 15) & self.index_mask);
        if self.counts[old] == 1 {
            return None;
        }
        *word ^= ((old ^ slot) as u16) << (bit & 15);
        self.counts[old] -= 1;
        self.counts[slot] += 1;
        Some(self.palette[old])
    }

    /// Puts a block in every cell between two corners, both included.
    pub fn fill(&mut self, from: LocalPos, to: LocalPos, block: BlockId) {
        let corner = |cell: LocalPos| [cell.x(), cell.y(), cell.z()].map(|c| c as i32);
        let area = BlockBox::new(corner(from), corner(to));
        if area.volume() <= 256 {
            return area.cells().for_each(|cell| _ = self.set(cell.local(), block));
        }
        let (mut palette, mut indices) = self.unpack();
        let (min, max) = (area.min().local(), area.max().local());
        for y in min.y()..=max.y() {
            for z in min.z()..=max.z() {
                let row = LocalPos::new(0, y, z).index();
                indices[row + min.x()..=row + max.x()].fill(palette.len() as u16);
            }
        }
        palette.push(block);
        *self = Self::compact(&palette, &indices);
    }

    /// The block in every cell.
    pub fn to_ids(&self) -> [BlockId; SECTION_VOLUME] {
        std::array::from_fn(|index| self.get(LocalPos::from_index(index)))
    }

    /// The same section with another id for each block.
    pub(crate) fn renumbered(&self, new_id: impl Fn(BlockId) -> BlockId) -> Self {
        if let Some(block) = self.as_uniform() {
            return Self::uniform(new_id(block));
        }
        let (palette, indices) = self.unpack();
        Self::compact(&Vec::from_iter(palette.into_iter().map(new_id)), &indices)
    }

    /// The block, if the section holds only one.
    #[inline]
    pub fn as_uniform(&self) -> Option<BlockId> {
        self.words.is_empty().then_some(self.only)
    }

    /// Each block that the section holds, with the number of its cells.
    pub fn counts(&self) -> impl Iterator<Item = (BlockId, usize)> + Clone + '_ {
        let slots = self.palette.iter().zip(&self.counts).filter(|(_, count)| **count > 0);
        let uniform = self.as_uniform().map(|block| (block, SECTION_VOLUME));
        slots.map(|(&block, &count)| (block, usize::from(count))).chain(uniform)
    }

    /// The bytes that the section holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.palette) + size_of_val(&*self.counts)
    }

    /// The bits in an index, the packed indices and the palette, whose free slots hold `UNKNOWN`.
    #[inline]
    pub(crate) fn raw(&self) -> (usize, &[u16], &[BlockId]) {
        (self.width.into(), &self.words, &self.palette)
    }

    /// The section that has these packed indices of up to 8 bits, if it could have them as they
    /// are: a section's own nearly always qualify, and this is far quicker than packing anew.
    pub(crate) fn adopt(palette: &[BlockId], indices: &[u8]) -> Option<Self> {
        let width = [1, 2, 4, 8].into_iter().find(|width| width * 512 == indices.len())?;
        let (mut bytes, mut counts) = ([0; 256], vec![0; 1 << width]);
        tally(indices, &mut bytes);
        for (byte, &count) in bytes.iter().enumerate().filter(|(_, count)| **count > 0) {
            (0..8 / width)
                .for_each(|at| counts[byte >> (at * width) & ((1 << width) - 1)] += count);
        }
        let mut blocks = vec![FREE; counts.iter().rposition(|&count| count > 0)? + 1];
        for slot in (0..blocks.len()).filter(|&slot| counts[slot] > 0) {
            blocks[slot] = *palette.get(slot).filter(|block| !blocks.contains(block))?;
        }
        let live = blocks.iter().filter(|&&block| block != FREE).count();
        if live < 2 || live <= 1 << (width / 2) || palette.len() > SECTION_VOLUME {
            return None;
        }
        let mut section = Self { live: live as u16, ..Self::with_palette(&blocks, counts) };
        bytemuck::cast_slice_mut(&mut section.words).copy_from_slice(indices);
        Some(section)
    }

    /// Sets a cell where that adds a block to the palette or takes the last of one away.
    #[cold]
    fn set_changing_palette(&mut self, cell: LocalPos, block: BlockId) -> BlockId {
        let old = self.get(cell);
        if old == block {
            return old;
        }
        if self.words.is_empty() {
            *self = Self::with_palette(&[old, block], vec![SECTION_VOLUME as u16, 0]);
            self.write(cell, 0, 1);
            return old;
        }
        let old_slot = self.slot_at(cell);
        let last = self.counts[old_slot] == 1;
        let usable = usize::from(self.index_mask) + 1;
        let known = self.slot_where(|slot| self.counts[slot] > 0 && self.palette[slot] == block);
        let free = || self.slot_where(|slot| self.counts[slot] == 0).filter(|&slot| slot < usable);
        match known.or(last.then_some(old_slot)).or_else(free) {
            Some(slot) => {
                self.live = self.live + u16::from(known.is_none()) - u16::from(last);
                if last {
                    self.palette[old_slot] = FREE;
                }
                self.palette[slot] = block;
                self.write(cell, old_slot, slot);
                // Waiting until half of a narrower palette would do keeps a block that comes and
                // goes from repacking the section each time.
                let narrower = 1 << (self.raw().0 / 2);
                if self.live == 1 {
                    *self = Self::uniform(block);
                } else if usize::from(self.live) * 2 <= narrower {
                    let (palette, indices) = self.unpack();
                    *self = Self::compact(&palette, &indices);
                }
            }
            None => {
                let (mut palette, mut indices) = self.unpack();
                indices[cell.index()] = palette.len() as u16;
                palette.push(block);
                *self = Self::compact(&palette, &indices);
            }
        }
        old
    }

    /// Where a cell's index starts.
    #[inline(always)]
    fn bit_of(&self, cell: LocalPos) -> usize {
        cell.index() * usize::from(self.width)
    }

    fn slot_where(&self, test: impl Fn(usize) -> bool) -> Option<usize> {
        (0..self.palette.len()).find(|&slot| test(slot))
    }

    #[inline]
    fn slot_at(&self, cell: LocalPos) -> usize {
        let bit = self.bit_of(cell);
        self.words.get(bit >> 4).map_or(0, |word| usize::from(word >> (bit & 15) & self.index_mask))
    }

    fn write(&mut self, cell: LocalPos, old_slot: usize, slot: usize) {
        let bit = self.bit_of(cell);
        self.words[bit >> 4] ^= ((old_slot ^ slot) as u16) << (bit & 15);
        self.counts[old_slot] -= 1;
        self.counts[slot] += 1;
    }

    fn unpack(&self) -> (Vec<BlockId>, [u16; SECTION_VOLUME]) {
        let palette = self.as_uniform().map_or_else(|| self.palette.to_vec(), |block| vec![block]);
        (palette, std::array::from_fn(|index| self.slot_at(LocalPos::from_index(index)) as u16))
    }

    /// Builds a section from valid indices, leaving out unused and repeated palette entries.
    fn compact(palette: &[BlockId], indices: &[u16; SECTION_VOLUME]) -> Self {
        let mut distinct = Distinct::default();
        let mut counts = Vec::new();
        let mut slots = histogram(indices, palette.len());
        for (entry, &block) in slots.iter_mut().zip(palette).filter(|(count, _)| **count > 0) {
            let slot = distinct.slot(block);
            counts.resize(distinct.blocks.len(), 0);
            counts[usize::from(slot)] += std::mem::replace(entry, slot);
        }
        Self::pack(&distinct.blocks, indices, counts, |index| slots[usize::from(index)])
    }

    /// Builds a section from a palette whose entries are all used and all different. `slot_of`
    /// gives the entry for an index.
    fn pack<F: Fn(u16) -> u16>(
        palette: &[BlockId],
        indices: &[u16; SECTION_VOLUME],
        counts: Vec<u16>,
        slot_of: F,
    ) -> Self {
        fn pack_rows<const BITS: usize>(
            indices: &[u16],
            words: &mut [u16],
            slot_of: impl Fn(u16) -> u16,
        ) {
            let rows = indices.as_chunks::<16>().0;
            for (words, row) in words.as_chunks_mut::<BITS>().0.iter_mut().zip(rows) {
                // Most rows of terrain are one block, and a product repeats its slot across a word.
                if *row == [row[0]; 16] {
                    words.fill(slot_of(row[0]) * (u16::MAX / (u16::MAX >> (16 - BITS))));
                    continue;
                }
                for (at, &index) in row.iter().enumerate() {
                    words[at * BITS / 16] |= slot_of(index) << (at * BITS % 16);
                }
            }
        }
        if let [block] = *palette {
            return Self::uniform(block);
        }
        let mut section = Self::with_palette(palette, counts);
        let pack_rows = match section.width {
            1 => pack_rows::<1>,
            2 => pack_rows::<2>,
            4 => pack_rows::<4>,
            8 => pack_rows::<8>,
            _ => pack_rows::<16>,
        };
        pack_rows(indices, &mut section.words, slot_of);
        section
    }

    /// A section whose indices are all 0, wide enough for a palette of two entries or more.
    fn with_palette(blocks: &[BlockId], mut counts: Vec<u16>) -> Self {
        let width = ((blocks.len() - 1).ilog2() + 1).next_power_of_two();
        let slots = blocks.len().next_power_of_two().max(GROUP);
        let mut palette = vec![FREE; slots];
        palette[..blocks.len()].copy_from_slice(blocks);
        counts.resize(slots, 0);
        Self {
            words: vec![0; SECTION_VOLUME / 16 * width as usize].into(),
            palette: palette.into(),
            counts: counts.into(),
            only: BlockId::AIR,
            width: width as u8,
            index_mask: u16::MAX >> (16 - width),
            live: blocks.len() as u16,
        }
    }
}

impl Default for Section {
    /// A section of air.
    fn default() -> Self {
        Self::uniform(BlockId::AIR)
    }
}

impl PartialEq for Section {
    /// Sections are equal if all their cells are, however their palettes are ordered.
    fn eq(&self, other: &Self) -> bool {
        match (self.as_uniform(), other.as_uniform()) {
            (None, None) => LocalPos::all().all(|cell| self.get(cell) == other.get(cell)),
            (ours, theirs) => ours == theirs,
        }
    }
}

impl Eq for Section {}

fn checked_length(palette: &[BlockId]) -> Result<usize, SectionError> {
    match palette.len() {
        entries @ 1..=SECTION_VOLUME => Ok(entries),
        entries => Err(SectionError::PaletteLength(entries)),
    }
}

/// The slot that holds `block`, which is there at most once.
#[inline]
fn find(palette: &[BlockId], block: BlockId) -> Option<usize> {
    palette.as_chunks::<GROUP>().0.iter().enumerate().find_map(|(group, blocks)| {
        // Summing the one match's position has no branch, and compiles to vector compares.
        let matches = blocks.iter().zip(1..).map(|(&b, at)| if b == block { at } else { 0 });
        matches.sum::<u32>().checked_sub(1).map(|at| group * GROUP + at as usize)
    })
}

fn histogram(indices: &[u16; SECTION_VOLUME], entries: usize) -> Vec<u16> {
    let mut counts = vec![0; entries];
    tally(indices, &mut counts);
    counts
}

#[inline]
fn tally<Index: Copy + PartialEq + Into<usize>>(indices: &[Index], counts: &mut [u16]) {
    // Terrain comes in runs, and adding a run at once avoids waiting on one counter.
    for group in indices.as_chunks::<8>().0 {
        if *group == [group[0]; 8] {
            counts[group[0].into()] += 8;
        } else {
            group.iter().for_each(|&index| counts[index.into()] += 1);
        }
    }
}

/// Numbers blocks in the order in which they are first seen.
struct Distinct {
    blocks: Vec<BlockId>,
    /// A cache in front of the map, by the id's low byte: real palettes nearly always hit it.
    recent: [(u64, u16); 256],
    slots: foldhash::HashMap<BlockId, u16>,
}

impl Default for Distinct {
    fn default() -> Self {
        Self { blocks: Vec::new(), recent: [(u64::MAX, 0); 256], slots: Default::default() }
    }
}

impl Distinct {
    #[inline]
    fn slot(&mut self, block: BlockId) -> u16 {
        let recent = &mut self.recent[block.0 as usize & 255];
        if recent.0 != u64::from(block.0) {
            let slot = self.slots.entry(block).or_insert_with(|| {
                self.blocks.push(block);
                self.blocks.len() as u16 - 1
            });
            *recent = (block.0.into(), *slot);
        }
        recent.1
    }
}
