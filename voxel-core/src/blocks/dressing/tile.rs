//! Where a texture lies in the texture array, and how each cell turns it.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::BlockPos;
use crate::blocks::chance::{Dice, position_seed};

/// A texture's square in the texture array of some resources, as four words for a shader.
///
/// | word | bits | meaning |
/// |---|---|---|
/// | 0 | 0–15, 16–31 | its left and its top, in texels |
/// | 1 | 0–15 | its side in texels, or 0 if the resources lack the texture |
/// | 1 | 16–23 | its layer of the array |
/// | 1 | 24–28 | how many turns a cell picks among, up to 16, or 0 if it is never turned |
/// | 2, 3 | 4 for each turn | whether to exchange u and v, then to mirror u, and to mirror v |
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(transparent)]
pub struct Tile([u32; 4]);

impl Tile {
    /// That of a texture which the resources lack.
    pub const NONE: Tile = Tile([0; 4]);

    /// Its left and its top, in texels.
    pub fn corner(self) -> [u32; 2] {
        [self.0[0] & 0xFFFF, self.0[0] >> 16]
    }

    /// The texels along each of its sides. That is a power of two, or 0 for [`Self::NONE`].
    #[inline]
    pub fn side(self) -> u32 {
        self.0[1] & 0xFFFF
    }

    /// Its layer of the array.
    pub fn layer(self) -> u32 {
        (self.0[1] >> 16) & 0xFF
    }

    /// Whether the blocks that wear it turn it by their position.
    #[inline]
    pub fn is_turned(self) -> bool {
        self.0[1] >> 24 != 0
    }

    /// Its four words.
    pub fn to_words(self) -> [u32; 4] {
        self.0
    }

    /// The point of the texture that the block in a cell shows at `uv`, which is from 0 to 1. The
    /// game turns and mirrors some textures by position, such as those of grass and stone.
    pub fn turned(self, cell: BlockPos, uv: [f32; 2]) -> [f32; 2] {
        let count = self.0[1] >> 24;
        if count == 0 {
            return uv;
        }
        let picked = Dice::new(position_seed(cell)).below(count) as usize % Self::MAX_TURNS;
        TextureTurn((self.0[2 + picked / 8] >> (4 * (picked % 8))) as u8).apply(uv)
    }
}

/// Making tiles.
#[easy_ext::ext(TileExt)]
pub impl Tile {
    /// The most turns that a cell can pick among.
    const MAX_TURNS: usize = 16;

    /// A tile that is never turned.
    fn new([left, top]: [u16; 2], side: u16, layer: u8) -> Self {
        let corner = u32::from(left) | (u32::from(top) << 16);
        Tile([corner, u32::from(side) | (u32::from(layer) << 16), 0, 0])
    }

    /// The same square, which each cell shows in one of these ways. All are equally likely.
    fn with_turns(self, turns: &[TextureTurn]) -> Self {
        let turns = &turns[..turns.len().min(Self::MAX_TURNS)];
        let [corner, place, ..] = self.0;
        let mut words = [corner, (place & 0xFF_FFFF) | ((turns.len() as u32) << 24), 0, 0];
        for (number, turn) in turns.iter().enumerate() {
            words[2 + number / 8] |= u32::from(turn.0) << (4 * (number % 8));
        }
        Tile(words)
    }
}

/// One of the eight ways to turn and mirror a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureTurn(u8);

impl TextureTurn {
    /// The way that changes nothing.
    pub const NONE: Self = Self(0);

    /// All eight.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// Where it takes a point.
    pub fn apply(self, [u, v]: [f32; 2]) -> [f32; 2] {
        let [u, v] = if self.0 & 1 == 0 { [u, v] } else { [v, u] };
        let mirrored = |part: f32, bit: u8| if self.0 & bit == 0 { part } else { 1.0 - part };
        [mirrored(u, 2), mirrored(v, 4)]
    }
}
