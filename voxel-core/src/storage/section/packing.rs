//! Builds a section from whole arrays: of blocks, of indices, or of indices that are already packed.

use super::{
    FREE, GROUP, Indices, SECTION_VOLUME, Section, SectionError, WORD_BITS, slots_at_half_width,
};
use crate::BlockId;

mod java_longs;

/// The cells in a row along x.
const ROW: usize = 16;
/// Java Edition packs no index in fewer bits than this.
const LEAST_JAVA_WIDTH: usize = 4;

impl Section {
    /// A section from one block for each cell.
    pub fn from_ids(cells: &[BlockId; SECTION_VOLUME]) -> Self {
        let mut palette = PaletteBuilder::default();
        let mut indices = [0; SECTION_VOLUME];
        for (index, &block) in indices.iter_mut().zip(cells) {
            *index = palette.slot_of(block);
        }
        let counts = histogram(&indices, palette.blocks.len());
        Self::pack(&palette.blocks, &indices, counts, |slot| slot)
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
        let bits = bits_to_number(entries).max(LEAST_JAVA_WIDTH);
        let expected = SECTION_VOLUME.div_ceil(64 / bits);
        if longs.len() != expected {
            return Err(SectionError::PackedLength { entries, expected, found: longs.len() });
        }
        if let Some(section) = Self::from_tidy_longs(palette, longs, bits) {
            return Ok(section);
        }
        let mut indices = [0; SECTION_VOLUME];
        for (group, mut long) in indices.chunks_mut(64 / bits).zip(longs.iter().copied()) {
            for index in group {
                *index = long as u16 & low_bits(bits);
                long >>= bits;
            }
        }
        Self::from_palette(palette, &indices)
    }

    /// The same, far quicker, if the indices have at most 8 bits and the palette's entries are all used
    /// and all different, as the game leaves them.
    fn from_tidy_longs(palette: &[BlockId], longs: &[u64], bits: usize) -> Option<Self> {
        if bits > 8 || (1..palette.len()).any(|slot| palette[..slot].contains(&palette[slot])) {
            return None;
        }
        let mut section = Self::with_palette(palette, Vec::new());
        let width = section.index_width();
        let bytes = bytemuck::cast_slice_mut(&mut section.words);
        match (bits, width) {
            (4, 1) => java_longs::narrow_nibbles::<1>(longs, bytes),
            (4, 2) => java_longs::narrow_nibbles::<2>(longs, bytes),
            (4 | 8, _) => bytes.copy_from_slice(bytemuck::cast_slice(longs)),
            (5, _) => java_longs::widen_to_bytes(longs, 5, bytes),
            _ => java_longs::widen_to_bytes(longs, bits, bytes),
        }
        let mut counts = [0; 256];
        if bits == 4 {
            java_longs::count_nibbles(bytemuck::cast_slice(longs), &mut counts);
        } else {
            tally(bytes, &mut counts);
        }
        let counts = &counts[..palette.len()];
        // Any cell that is missing from the sum has an index past the palette.
        if counts.contains(&0) || usize::from(counts.iter().sum::<u16>()) != SECTION_VOLUME {
            return None;
        }
        section.counts[..counts.len()].copy_from_slice(counts);
        Some(section)
    }

    /// The section that has these packed indices of up to 8 bits, if it could have them as they
    /// are: a section's own nearly always qualify, and this is far quicker than packing anew.
    pub(crate) fn from_own_packing(palette: &[BlockId], packed: &[u8]) -> Option<Self> {
        let width =
            [1, 2, 4, 8].into_iter().find(|width| width * SECTION_VOLUME / 8 == packed.len())?;
        let counts = packed_histogram(packed, width);
        let last_used = counts.iter().rposition(|&count| count > 0)?;
        let mut blocks = vec![FREE; last_used + 1];
        let mut used_slots = 0;
        for slot in 0..=last_used {
            if counts[slot] == 0 {
                continue;
            }
            let block = *palette.get(slot)?;
            if blocks.contains(&block) {
                return None;
            }
            blocks[slot] = block;
            used_slots += 1;
        }
        if used_slots <= slots_at_half_width(width) || palette.len() > SECTION_VOLUME {
            return None;
        }
        let mut section = Self::with_palette(&blocks, counts);
        section.used_slots = used_slots as u16;
        bytemuck::cast_slice_mut(&mut section.words).copy_from_slice(packed);
        Some(section)
    }

    /// Builds a section from valid indices, leaving out unused and repeated palette entries.
    pub(super) fn compact(old_palette: &[BlockId], indices: &Indices) -> Self {
        let old_counts = histogram(indices, old_palette.len());
        let mut palette = PaletteBuilder::default();
        let mut counts = Vec::new();
        let mut new_slots = vec![0; old_palette.len()];
        for (old_slot, &block) in old_palette.iter().enumerate() {
            if old_counts[old_slot] == 0 {
                continue;
            }
            let slot = palette.slot_of(block);
            new_slots[old_slot] = slot;
            counts.resize(palette.blocks.len(), 0);
            counts[usize::from(slot)] += old_counts[old_slot];
        }
        Self::pack(&palette.blocks, indices, counts, |index| new_slots[usize::from(index)])
    }

    /// Builds a section from a palette whose entries are all used and all different. `slot_of`
    /// gives the entry for an index.
    fn pack(
        palette: &[BlockId],
        indices: &Indices,
        counts: Vec<u16>,
        slot_of: impl Fn(u16) -> u16,
    ) -> Self {
        if let [block] = *palette {
            return Self::uniform(block);
        }
        let mut section = Self::with_palette(palette, counts);
        let pack_rows = match section.index_width() {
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
    pub(super) fn with_palette(blocks: &[BlockId], mut counts: Vec<u16>) -> Self {
        let width = bits_to_number(blocks.len()).next_power_of_two();
        let slots = blocks.len().next_power_of_two().max(GROUP);
        let mut palette = vec![FREE; slots];
        palette[..blocks.len()].copy_from_slice(blocks);
        counts.resize(slots, 0);
        Self {
            words: vec![0; SECTION_VOLUME / WORD_BITS * width].into(),
            palette: palette.into(),
            counts: counts.into(),
            index: None,
            biomes: None,
            only: BlockId::AIR,
            index_mask: low_bits(width),
            used_slots: blocks.len() as u16,
        }
    }
}

/// The bits that it takes to tell two or more entries apart.
fn bits_to_number(entries: usize) -> usize {
    (entries - 1).ilog2() as usize + 1
}

/// A word whose lowest 1 to 16 bits are set.
const fn low_bits(count: usize) -> u16 {
    u16::MAX >> (WORD_BITS - count)
}

/// Packs indices into words that are all 0. A row of 16 cells takes `WIDTH` words.
fn pack_rows<const WIDTH: usize>(indices: &[u16], words: &mut [u16], slot_of: impl Fn(u16) -> u16) {
    // A 1 in each index of a word, such as 0x1111. Multiplying by it repeats a slot across the word.
    let ones = u16::MAX / low_bits(WIDTH);
    let rows = indices.as_chunks::<ROW>().0;
    for (words, row) in words.as_chunks_mut::<WIDTH>().0.iter_mut().zip(rows) {
        // Most rows of terrain are one block.
        if *row == [row[0]; ROW] {
            words.fill(slot_of(row[0]) * ones);
            continue;
        }
        for (x, &index) in row.iter().enumerate() {
            let bit = x * WIDTH;
            words[bit / WORD_BITS] |= slot_of(index) << (bit % WORD_BITS);
        }
    }
}

fn checked_length(palette: &[BlockId]) -> Result<usize, SectionError> {
    match palette.len() {
        entries @ 1..=SECTION_VOLUME => Ok(entries),
        entries => Err(SectionError::PaletteLength(entries)),
    }
}

/// How many cells have each index.
fn histogram(indices: &Indices, entries: usize) -> Vec<u16> {
    let mut counts = vec![0; entries];
    tally(indices, &mut counts);
    counts
}

/// The same for packed indices. It counts whole bytes, and then shares each count among the indices
/// in that byte.
fn packed_histogram(packed: &[u8], width: usize) -> Vec<u16> {
    let mut counts = vec![0; 1 << width];
    if width == 4 {
        java_longs::count_nibbles(packed, &mut counts);
        return counts;
    }
    let mut byte_counts = [0; 256];
    tally(packed, &mut byte_counts);
    for (byte, &count) in byte_counts.iter().enumerate() {
        if count == 0 {
            continue;
        }
        for shift in (0..8).step_by(width) {
            counts[(byte >> shift) & usize::from(low_bits(width))] += count;
        }
    }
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

/// Gives blocks their slots, in the order in which they are first seen.
struct PaletteBuilder {
    blocks: Vec<BlockId>,
    slots: foldhash::HashMap<BlockId, u16>,
    /// A cache in front of that map, by the id's low byte: real palettes nearly always hit it.
    cache: [CachedSlot; 256],
}

#[derive(Clone, Copy)]
struct CachedSlot {
    /// A block's id. It is widened so that an empty entry can hold a number that is no id.
    id: u64,
    slot: u16,
}

impl Default for PaletteBuilder {
    fn default() -> Self {
        let empty = CachedSlot { id: u64::MAX, slot: 0 };
        Self { blocks: Vec::new(), slots: Default::default(), cache: [empty; 256] }
    }
}

impl PaletteBuilder {
    #[inline]
    fn slot_of(&mut self, block: BlockId) -> u16 {
        let cached = &mut self.cache[usize::from(block.0 as u8)];
        if cached.id != u64::from(block.0) {
            let slot = *self.slots.entry(block).or_insert_with(|| {
                self.blocks.push(block);
                self.blocks.len() as u16 - 1
            });
            *cached = CachedSlot { id: block.0.into(), slot };
        }
        cached.slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longs_give_the_arrays_that_their_indices_give() {
        for entries in (2..40).chain([64, 65, 128, 129, 256, 257]) {
            let palette: Vec<BlockId> = (0..entries).map(|slot| BlockId(900 - slot)).collect();
            let bits = bits_to_number(palette.len()).max(LEAST_JAVA_WIDTH);
            // All the entries are used, then one is not, and then an index may be past them.
            for used in [entries, entries - 1, (entries + 1).min(1 << bits)] {
                let index = |cell: usize| ((cell * cell / 7 + cell / 3) % used as usize) as u16;
                let indices: Indices = std::array::from_fn(index);
                let pack = |group: &[u16]| {
                    group.iter().rfold(0, |long, &index| long << bits | u64::from(index))
                };
                let longs: Vec<u64> = indices.chunks(64 / bits).map(pack).collect();
                let found = format!("{:?}", Section::from_packed(&palette, &longs));
                assert_eq!(found, format!("{:?}", Section::from_palette(&palette, &indices)));
            }
        }
    }
}
