//! The light and shade at a quad's four corners, as 16 bits for each in one 64-bit word.
//!
//! ```text
//!   bit   15 14 │ 13 12 │ 11 ········ 6 │ 5 ··········· 0
//!     occlusion │   0   │ sky light × 4 │ block light × 4
//!      or a fluid's height
//! ```
//!
//! No value overflows its bits, so one operation on the word works on all four corners.

/// The bits of one light level, which counts quarters.
pub const LEVEL_MASK: u16 = 0x3F;
/// Level 15, in quarters.
pub const FULL_LEVEL: u16 = 60;
/// Where a corner's sky light starts.
pub const SKY_SHIFT: u32 = 6;
/// The bits of both levels.
pub const LIGHT_MASK: u16 = LEVEL_MASK | (LEVEL_MASK << SKY_SHIFT);
/// Where a fluid's height starts.
pub const HEIGHT_SHIFT: u32 = 12;
/// Where a corner's count of shading cells starts.
pub const OCCLUSION_SHIFT: u32 = 14;

/// The light bits of all four corners.
pub const LIGHT_BITS: u64 = each_corner(LIGHT_MASK);
/// Corners under full sky light.
pub const DAYLIGHT: u64 = each_corner(FULL_LEVEL << SKY_SHIFT);

/// A word with the same bits at all four corners.
#[inline(always)]
pub const fn each_corner(bits: u16) -> u64 {
    at_corners(bits, [true; 4])
}

/// A word with these bits at the chosen corners, and zero at the rest. It is one multiplication.
#[inline(always)]
pub const fn at_corners(bits: u16, chosen: [bool; 4]) -> u64 {
    bits as u64
        * from_corners([chosen[0] as u16, chosen[1] as u16, chosen[2] as u16, chosen[3] as u16])
}

/// A word from the bits of each corner.
#[inline(always)]
pub const fn from_corners(corners: [u16; 4]) -> u64 {
    corners[0] as u64
        | (corners[1] as u64) << 16
        | (corners[2] as u64) << 32
        | (corners[3] as u64) << 48
}

/// The bits of each corner of a word.
#[inline(always)]
pub fn to_corners(word: u64) -> [u16; 4] {
    bytemuck::cast(word)
}

/// A corner's block light, in quarters.
#[inline(always)]
pub fn block_light(corner: u16) -> u8 {
    (corner & LEVEL_MASK) as u8
}

/// A corner's sky light, in quarters.
#[inline(always)]
pub fn sky_light(corner: u16) -> u8 {
    block_light(corner >> SKY_SHIFT)
}

/// Whether to split a quad from corner 1 to corner 3. The cut runs between the two corners that are
/// less shaded, or else better lit, so that shading looks the same however it is turned.
#[inline(always)]
pub fn is_flipped(corners: u64) -> bool {
    const FIRST_AND_THIRD: u64 = at_corners(u16::MAX, [true, false, true, false]);
    // With its occlusion inverted, a corner is the greater number the brighter it is.
    let brightness = corners ^ each_corner(!LIGHT_MASK);
    let diagonal = |pair: u64| pair as u32 + (pair >> 32) as u32;
    diagonal(brightness & FIRST_AND_THIRD) < diagonal((brightness >> 16) & FIRST_AND_THIRD)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_corner_is_lowest_in_the_word() {
        assert_eq!(to_corners(from_corners([1, 2, 3, 4])), [1, 2, 3, 4]);
        assert_eq!(at_corners(0xABCD, [true, false, false, true]), 0xABCD_0000_0000_ABCD);
        assert_eq!(to_corners(DAYLIGHT).map(sky_light), [60; 4]);
    }
}
