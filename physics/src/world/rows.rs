//! A few cells along x, read from a section at once.

use voxrt_core::internal::{MaskedSection, RawSection, SectionExt};
use voxrt_core::{BlockId, LocalPos, SECTION_VOLUME};

/// The most cells in a row: at 8 bits each they fit a word, wherever in a byte they start.
pub(super) const MAX_ROW_LEN: i32 = 7;

/// The rows of a section.
pub(super) struct Rows<'world> {
    palette: &'world [BlockId],
    indices: &'world [u8],
    /// The bits in an index.
    width: usize,
}

/// The palette indices of a row, lowest first. In terrain most rows equal the one before them, which
/// one comparison shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Row(u64);

impl Row {
    /// Equals no row of any section.
    pub const NONE: Row = Row(u64::MAX);
}

impl<'world> Rows<'world> {
    /// `None` for a section of one block, and for one of over 256.
    #[inline(always)]
    pub fn of(section: &'world MaskedSection) -> Option<Self> {
        let palette = section.as_mixed()?.palette();
        let indices = RawSection::of(section).indices;
        let width = indices.len() * 8 / SECTION_VOLUME;
        if width <= 8 { Some(Self { palette, indices, width }) } else { None }
    }

    /// The `len` cells from `first` on.
    #[inline(always)]
    pub fn row(&self, first: LocalPos, len: usize) -> Row {
        let bit = first.index() * self.width;
        // Near the end of the array, the word starts earlier than it need.
        let byte = (bit / 8).min(self.indices.len() - size_of::<u64>());
        let word = self.indices[byte..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
        Row((word >> (bit - 8 * byte)) & low_bits(len * self.width))
    }

    /// The palette's slot for a place in a row.
    #[inline(always)]
    pub fn slot(&self, row: Row, place: usize) -> u8 {
        ((row.0 >> (place * self.width)) & low_bits(self.width)) as u8
    }

    #[inline(always)]
    pub fn block(&self, slot: u8) -> BlockId {
        self.palette[usize::from(slot)]
    }
}

#[inline(always)]
fn low_bits(count: usize) -> u64 {
    (1 << count) - 1
}
