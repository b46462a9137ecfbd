//! A section's blocks, as a palette and packed indices.
//!
//! A section seldom holds more than a few kinds of block. So it lists each once, in a *slot* of its
//! palette, and keeps for each cell only the slot's index, in as few bits as will do:
//!
//! ```text
//! slot       0      1      2      3
//! palette    stone  dirt   air    (free)     3 blocks need 2 bits a cell: 1 KiB, not 16
//! counts     3000   96     1000   0
//!
//! words[0]   10 10 10 01 00 00 00 00         the first 8 cells, from the right:
//!                                            4 of stone, 1 of dirt, 3 of air
//! ```
//!
//! The counts tell when a block has gone from the section. Its slot is then free for the next new one,
//! and once few enough are left the indices are packed narrower. Widths are powers of two, so that no
//! index is split between words.

mod packing;
mod slot_index;

use self::slot_index::SlotIndex;
use crate::{Biomes, BlockBox, BlockId, LocalPos};

/// The cells in a section.
pub const SECTION_VOLUME: usize = 4096;

/// Marks a palette slot that no cell uses.
const FREE: BlockId = BlockId::UNKNOWN;

/// Palettes are padded to a multiple of this, so that a search compares whole groups at once.
const GROUP: usize = 16;

/// A longer palette is not searched. It gets an index when a cell is first set.
const MAX_SEARCHED: usize = 256;

const WORD_BITS: usize = u16::BITS as usize;

/// A fill of up to this many cells sets them one by one, and a larger one packs the section anew.
const SMALL_FILL: u128 = 256;

/// A palette index for each cell.
type Indices = [u16; SECTION_VOLUME];

/// 16³ blocks, indexed `x + 16z + 256y`, and their biomes if it has been given any.
///
/// A section of one block holds no array. Any other holds a palette and an index of 1, 2, 4, 8 or
/// 16 bits for each cell, and shrinks again as kinds of block disappear from it.
#[derive(Clone, Debug)]
pub struct Section {
    /// The indices, lowest bits first. Empty if the section is uniform.
    words: Box<[u16]>,
    /// The block in each slot. Its length is a power of two, or 0 if the section is uniform.
    palette: Box<[BlockId]>,
    /// How many cells use each slot of the palette.
    counts: Box<[u16]>,
    /// See [`MAX_SEARCHED`].
    index: Option<Box<SlotIndex>>,
    /// A map keeps these apart from the blocks, so they are here only on the way in and out.
    biomes: Option<Biomes>,
    /// The block of a uniform section.
    only: BlockId,
    /// A one bit for each bit of an index.
    index_mask: u16,
    /// How many slots of the palette are in use.
    used_slots: u16,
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
            index: None,
            biomes: None,
            only: block,
            index_mask: 0,
            used_slots: 1,
        }
    }

    /// The same blocks with these biomes, or with none.
    pub fn with_biomes(self, biomes: impl Into<Option<Biomes>>) -> Self {
        Self { biomes: biomes.into(), ..self }
    }

    /// Its biomes, if it has any.
    pub fn biomes(&self) -> Option<&Biomes> {
        self.biomes.as_ref()
    }

    /// The block in one cell.
    #[inline]
    pub fn get(&self, cell: LocalPos) -> BlockId {
        let Some(last_slot) = self.palette.len().checked_sub(1) else { return self.only };
        // A palette's length is a power of two, so this mask stands in for its bounds check.
        let mask = usize::from(self.index_mask) & last_slot;
        // Two words are read at once, as a shift of 32 bits takes its count modulo 32 for nothing.
        let bit = self.first_bit(cell);
        let pair: u32 = bytemuck::cast(self.words.as_chunks::<2>().0[bit / 32]);
        self.palette[(pair >> (bit % 32)) as usize & mask]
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
        let bit = self.first_bit(cell);
        let word = self.words.get_mut(bit / WORD_BITS)?;
        if block == FREE {
            return None;
        }
        let slot = match &self.index {
            Some(index) => index.slot_of(block)?,
            None if self.palette.len() > MAX_SEARCHED => return None,
            None => find_slot(&self.palette, block)?,
        };
        let old_slot = usize::from((*word >> (bit % WORD_BITS)) & self.index_mask);
        if self.counts[old_slot] == 1 {
            return None;
        }
        replace_index(word, bit, old_slot, slot);
        self.counts[old_slot] -= 1;
        self.counts[slot] += 1;
        Some(self.palette[old_slot])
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

    /// The bits in an index, or 0 if the section is uniform.
    #[inline(always)]
    pub(crate) fn index_width(&self) -> usize {
        self.words.len() / (SECTION_VOLUME / WORD_BITS)
    }

    /// The packed indices. A uniform section has none.
    #[inline]
    pub(crate) fn words(&self) -> &[u16] {
        &self.words
    }

    /// Sets a cell where that may add a block to the palette or take the last of one away.
    #[cold]
    fn set_changing_palette(&mut self, cell: LocalPos, block: BlockId) -> BlockId {
        let old = self.get(cell);
        if old == block {
            return old;
        }
        if self.words.is_empty() {
            self.replace_blocks(Self::with_palette(&[old, block], vec![SECTION_VOLUME as u16, 0]));
            self.move_cell(cell, 0, 1);
            return old;
        }
        if self.palette.len() > MAX_SEARCHED && self.index.is_none() {
            self.index = Some(SlotIndex::of(&self.palette, &self.counts).into());
        }
        let old_slot = self.slot_at(cell);
        let empties_old_slot = self.counts[old_slot] == 1;
        let known_slot = self.used_slot_of(block);
        let slot = match known_slot {
            Some(slot) => Some(slot),
            None if empties_old_slot => Some(old_slot),
            None => self.free_slot(),
        };
        let Some(slot) = slot else {
            self.widen_and_set(cell, block);
            return old;
        };
        if empties_old_slot {
            self.release_slot(old_slot);
        }
        if known_slot.is_none() {
            self.claim_slot(slot, block);
        }
        self.move_cell(cell, old_slot, slot);
        self.narrow_if_sparse();
        old
    }

    fn replace_blocks(&mut self, blocks: Self) {
        *self = blocks.with_biomes(self.biomes.take());
    }

    fn release_slot(&mut self, slot: usize) {
        let block = std::mem::replace(&mut self.palette[slot], FREE);
        self.used_slots -= 1;
        if let Some(index) = &mut self.index {
            index.release(block, slot);
        }
    }

    /// Gives a block the slot that was last released, or else [`Self::free_slot`].
    fn claim_slot(&mut self, slot: usize, block: BlockId) {
        self.palette[slot] = block;
        self.used_slots += 1;
        if let Some(index) = &mut self.index {
            index.claim(block);
        }
    }

    fn used_slot_of(&self, block: BlockId) -> Option<usize> {
        if let Some(index) = &self.index {
            return index.slot_of(block);
        }
        (0..self.palette.len()).find(|&slot| self.counts[slot] > 0 && self.palette[slot] == block)
    }

    /// An unused slot that an index of the present width can name.
    fn free_slot(&self) -> Option<usize> {
        if let Some(index) = &self.index {
            return index.free_slot();
        }
        let first = self.counts.iter().position(|&count| count == 0)?;
        if first <= usize::from(self.index_mask) { Some(first) } else { None }
    }

    fn widen_and_set(&mut self, cell: LocalPos, block: BlockId) {
        let (mut palette, mut indices) = self.unpack();
        indices[cell.index()] = palette.len() as u16;
        palette.push(block);
        self.replace_blocks(Self::compact(&palette, &indices));
    }

    /// Waiting until half of a narrower palette would do keeps a block that comes and goes from
    /// repacking the section each time.
    fn narrow_if_sparse(&mut self) {
        if self.used_slots == 1 {
            self.replace_blocks(Self::uniform(self.get(LocalPos::default())));
        } else if usize::from(self.used_slots) * 2 <= slots_at_half_width(self.index_width()) {
            let (palette, indices) = self.unpack();
            self.replace_blocks(Self::compact(&palette, &indices));
        }
    }

    /// Where a cell's index starts, counted over all the words.
    #[inline(always)]
    fn first_bit(&self, cell: LocalPos) -> usize {
        cell.index() * self.index_width()
    }

    #[inline]
    fn slot_at(&self, cell: LocalPos) -> usize {
        let bit = self.first_bit(cell);
        let Some(word) = self.words.get(bit / WORD_BITS) else { return 0 };
        usize::from((word >> (bit % WORD_BITS)) & self.index_mask)
    }

    fn move_cell(&mut self, cell: LocalPos, old_slot: usize, slot: usize) {
        let bit = self.first_bit(cell);
        replace_index(&mut self.words[bit / WORD_BITS], bit, old_slot, slot);
        self.counts[old_slot] -= 1;
        self.counts[slot] += 1;
    }

    fn unpack(&self) -> (Vec<BlockId>, Indices) {
        let palette = match self.as_uniform() {
            Some(block) => vec![block],
            None => self.palette.to_vec(),
        };
        (palette, std::array::from_fn(|index| self.slot_at(LocalPos::from_index(index)) as u16))
    }
}

/// What voxrt's own storage and kernels need of a section.
#[easy_ext::ext(SectionExt)]
pub impl Section {
    /// Puts a block in every cell between two corners, both included.
    fn fill(&mut self, from: LocalPos, to: LocalPos, block: BlockId) {
        let corner = |cell: LocalPos| [cell.x() as i32, cell.y() as i32, cell.z() as i32];
        let area = BlockBox::new(corner(from), corner(to));
        if area.volume() <= SMALL_FILL {
            for cell in area.cells() {
                self.set(cell.local(), block);
            }
            return;
        }
        let (mut palette, mut indices) = self.unpack();
        let new_slot = palette.len() as u16;
        palette.push(block);
        let min = area.min().local();
        let max = area.max().local();
        for y in min.y()..=max.y() {
            for z in min.z()..=max.z() {
                let row = LocalPos::new(0, y, z).index();
                indices[row + min.x()..=row + max.x()].fill(new_slot);
            }
        }
        self.replace_blocks(Self::compact(&palette, &indices));
    }

    /// The block in each slot, or `UNKNOWN` in a free one. A uniform section has no slots.
    #[inline]
    fn palette(&self) -> &[BlockId] {
        &self.palette
    }

    /// The bytes that the section holds on the heap.
    fn heap_bytes(&self) -> usize {
        let arrays =
            size_of_val(&*self.words) + size_of_val(&*self.palette) + size_of_val(&*self.counts);
        arrays + self.index.as_ref().map_or(0, |_| SlotIndex::bytes_for(self.palette.len()))
    }
}

impl Default for Section {
    /// A section of air.
    fn default() -> Self {
        Self::uniform(BlockId::AIR)
    }
}

impl PartialEq for Section {
    /// Sections are equal if all their blocks are, however their palettes are ordered. Biomes do
    /// not count.
    fn eq(&self, other: &Self) -> bool {
        match (self.as_uniform(), other.as_uniform()) {
            (None, None) => LocalPos::all().all(|cell| self.get(cell) == other.get(cell)),
            (ours, theirs) => ours == theirs,
        }
    }
}

impl Eq for Section {}

/// The slots that the next narrower indices could name.
fn slots_at_half_width(width: usize) -> usize {
    1 << (width / 2)
}

/// Changes the index that starts at `bit`, by flipping the bits in which the two slots differ.
#[inline(always)]
fn replace_index(word: &mut u16, bit: usize, old_slot: usize, slot: usize) {
    *word ^= ((old_slot ^ slot) as u16) << (bit % WORD_BITS);
}

/// The slot that holds `block`, which is there at most once.
#[inline(always)]
fn find_slot(palette: &[BlockId], block: BlockId) -> Option<usize> {
    // The match gives its position, counted from 1, and the rest give 0. Summing those has no
    // branch to mispredict, and compiles to vector compares.
    let mut sum = 0;
    for (blocks, first) in palette.as_chunks::<GROUP>().0.iter().zip((1..).step_by(GROUP)) {
        let positions = blocks.iter().zip(first..);
        sum += positions.map(|(&held, at)| if held == block { at } else { 0 }).sum::<u32>();
    }
    Some(sum.checked_sub(1)? as usize)
}
