//! Palette indices widened to a byte each, where vectors can compare them.

use crate::{SECTION_VOLUME, Section};

// Packed indices and bit planes are read as bytes and as wider words alike.
const _: () = assert!(cfg!(target_endian = "little"), "voxrt needs a little-endian target");

/// Writes the high byte of each cell's palette index.
///
/// Returns whether the section's indices have one; if not, `out` is left alone.
#[inline(always)]
pub fn unpack_high_bytes(section: &Section, out: &mut [u8; SECTION_VOLUME]) -> bool {
    if section.index_width() < 16 {
        return false;
    }
    for (cell, &word) in out.iter_mut().zip(section.words()) {
        *cell = (word >> u8::BITS) as u8;
    }
    true
}

/// Writes the low byte of each cell's palette index. A uniform section leaves `out` alone.
#[inline(always)]
pub fn unpack_low_bytes(section: &Section, out: &mut [u8; SECTION_VOLUME]) {
    let words = section.words();
    let bytes: &[u8] = bytemuck::cast_slice(words);
    // Each of these loops vectorises.
    match section.index_width() {
        1 => {
            for (cells, &byte) in out.as_chunks_mut().0.iter_mut().zip(bytes) {
                *cells = spread_bits(byte);
            }
        }
        2 => {
            for (cells, &byte) in out.as_chunks_mut().0.iter_mut().zip(bytes) {
                *cells = spread_bit_pairs(byte);
            }
        }
        4 => {
            for (cells, &byte) in out.as_chunks_mut().0.iter_mut().zip(bytes) {
                *cells = spread_nibbles(byte);
            }
        }
        8 => out.copy_from_slice(bytes),
        _ => {
            for (cell, &word) in out.iter_mut().zip(words) {
                *cell = word as u8;
            }
        }
    }
}

/// Gives each bit a byte of its own. Each step moves the upper half of every field to the next place
/// that is free, and masks away what is left over.
#[inline(always)]
fn spread_bits(byte: u8) -> [u8; 8] {
    let whole = u64::from(byte);
    let nibbles = (whole | whole << 28) & 0x0000_000F_0000_000F;
    let pairs = (nibbles | nibbles << 14) & 0x0003_0003_0003_0003;
    ((pairs | pairs << 7) & 0x0101_0101_0101_0101).to_le_bytes()
}

#[inline(always)]
fn spread_bit_pairs(byte: u8) -> [u8; 4] {
    let whole = u32::from(byte);
    let nibbles = (whole | whole << 12) & 0x000F_000F;
    ((nibbles | nibbles << 6) & 0x0303_0303).to_le_bytes()
}

#[inline(always)]
fn spread_nibbles(byte: u8) -> [u8; 2] {
    let whole = u16::from(byte);
    ((whole | whole << 4) & 0x0F0F).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_spreads_into_its_fields_from_the_lowest() {
        assert_eq!(spread_bits(0b1110_0100), [0, 0, 1, 0, 0, 1, 1, 1]);
        assert_eq!(spread_bit_pairs(0b1110_0100), [0, 1, 2, 3]);
        assert_eq!(spread_nibbles(0b1110_0100), [4, 14]);
    }
}
