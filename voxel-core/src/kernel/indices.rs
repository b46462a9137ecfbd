//! Palette indices widened to a byte each, where vectors can compare them.

use crate::{BlockId, SECTION_VOLUME, Section};

// Packed indices and bit planes are read as bytes and as wider words alike.
const _: () = assert!(cfg!(target_endian = "little"), "voxrt needs a little-endian target");

/// Writes the low byte of each cell's palette index, or with `high` the byte above it.
///
/// Returns whether the section's indices have such a byte; if not, `out` is left alone.
#[inline(always)]
pub fn unpack_indices(section: &Section, high: bool, out: &mut [u8; SECTION_VOLUME]) -> bool {
    let (width, words, _) = section.raw();
    if words.is_empty() || high && width < 16 {
        return false;
    }
    let bytes: &[u8] = bytemuck::cast_slice(words);
    // Each arm spreads a byte's fields over a wider word, in a loop that vectorises.
    match width {
        1 => {
            for (cells, &byte) in out.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
                let halves = (u64::from(byte) | u64::from(byte) << 28) & 0x0000_000F_0000_000F;
                let quarters = (halves | halves << 14) & 0x0003_0003_0003_0003;
                *cells = ((quarters | quarters << 7) & 0x0101_0101_0101_0101).to_le_bytes();
            }
        }
        2 => {
            for (cells, &byte) in out.as_chunks_mut::<4>().0.iter_mut().zip(bytes) {
                let halves = (u32::from(byte) | u32::from(byte) << 12) & 0x000F_000F;
                *cells = ((halves | halves << 6) & 0x0303_0303).to_le_bytes();
            }
        }
        4 => {
            for (cells, &byte) in out.as_chunks_mut::<2>().0.iter_mut().zip(bytes) {
                *cells = ((u16::from(byte) | u16::from(byte) << 4) & 0x0F0F).to_le_bytes();
            }
        }
        8 => out.copy_from_slice(bytes),
        _ => {
            for (cell, &word) in out.iter_mut().zip(words) {
                *cell = (word >> if high { 8 } else { 0 }) as u8;
            }
        }
    }
    true
}

/// The blocks that a section's indices refer to. Free slots hold `UNKNOWN`.
#[inline(always)]
pub fn palette(section: &Section) -> &[BlockId] {
    section.raw().2
}
