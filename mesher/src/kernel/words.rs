//! Going through masks: by their words of four rows, by their layers, and by a cell's sides.

use std::ops::Range;

use voxrt_core::LocalPos;
use voxrt_core::internal::{Mask, Plane, Rows};

/// The cells in a word.
pub const WORD: usize = 64;
/// The words in a mask.
pub const WORDS: usize = 64;
pub const WORDS_IN_LAYER: usize = 4;

#[inline(always)]
pub fn words_of(mask: &Mask) -> &[u64; WORDS] {
    bytemuck::cast_ref(mask)
}

/// Of a bit for each word of a mask, those of layer `y` whose word has any cell.
#[inline(always)]
pub fn used_words(layer: impl Rows, y: usize) -> u64 {
    u64::from(layer.used_words()) << (WORDS_IN_LAYER * y)
}

/// From the lowest to the highest of some layers, which are given as a bit for each y.
#[inline(always)]
pub fn span_of(layers: u16) -> Range<usize> {
    layers.trailing_zeros() as usize..(u16::BITS - layers.leading_zeros()) as usize
}

/// Of a plane for each [`Face`](voxrt_core::Face), a bit for each that has a cell.
#[inline(always)]
pub fn sides_of(planes: &[Plane; 6], cell: LocalPos) -> u16 {
    let mut sides = 0;
    for (side, plane) in planes.iter().enumerate() {
        sides |= ((plane[cell.z()] >> cell.x()) & 1) << side;
    }
    sides
}

/// Clears the lowest bit that is set, and returns its position.
#[inline(always)]
pub fn take_lowest_bit(bits: &mut u64) -> usize {
    assert!(*bits != 0);
    let lowest = bits.trailing_zeros() as usize;
    *bits &= bits.wrapping_sub(1);
    lowest
}
