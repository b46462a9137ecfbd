//! Keeping a block that gives light at least as bright as that light.

use crate::PackedQuad;
use crate::corners::{FULL_LEVEL, LEVEL_MASK, SKY_SHIFT, from_corners};

/// The least light of a quad, in quarters.
#[derive(Clone, Copy)]
pub struct Glow {
    /// In red, green and blue.
    block: [u8; 3],
    sky: u8,
}

impl Glow {
    /// That of a block which gives so much red, green and blue light, and whose quad has `floor` as
    /// the least level of every channel.
    #[inline(always)]
    pub fn new(emission: [u8; 3], floor: u8) -> Option<Self> {
        let block = emission.map(|level| 4 * level.max(floor));
        (block != [0; 3]).then_some(Self { block, sky: 4 * floor })
    }

    /// Raises the light at a quad's corners to this. Nothing shades a quad that glows.
    pub fn apply(self, quad: &mut PackedQuad, colours: Option<&mut [[u8; 4]; 4]>) {
        let brightest = self.block.into_iter().fold(0, u8::max);
        let raised = |corner: u16, shift: u32, floor: u8| {
            ((corner >> shift) & LEVEL_MASK).max(u16::from(floor).min(FULL_LEVEL)) << shift
        };
        let corners = quad
            .corner_bits()
            .map(|corner| raised(corner, 0, brightest) | raised(corner, SKY_SHIFT, self.sky));
        let heights = quad.corners_word() ^ quad.shading();
        quad.set_shading(from_corners(corners) | heights);
        for corner in colours.into_iter().flatten() {
            for (level, floor) in corner.iter_mut().zip(self.block) {
                *level = floor.max(*level);
            }
        }
    }
}
