//! What the game decides by a block's position: which of its models it shows, and how far it is
//! moved from the middle of its cell.
//!
//! The formulas are the game's, as the public ports SteelMC and Pumpkin give them.

use serde::{Deserialize, Serialize};

use crate::BlockPos;

/// The number from which all that is random about a cell follows.
#[inline]
pub fn position_seed(cell: BlockPos) -> i64 {
    let from_x = i64::from(cell.x.wrapping_mul(3_129_871));
    let from_z = i64::from(cell.z).wrapping_mul(116_129_781);
    let mixed = from_x ^ from_z ^ i64::from(cell.y);
    let squared = mixed.wrapping_mul(mixed).wrapping_mul(42_317_861);
    squared.wrapping_add(mixed.wrapping_mul(11)) >> 16
}

/// The linear congruential generator that Java's documentation gives for `java.util.Random`.
#[derive(Clone, Copy)]
pub struct Dice(u64);

impl Dice {
    const MULTIPLIER: u64 = 0x5_DEEC_E66D;
    const STATE_BITS: u32 = 48;

    /// A generator with this seed.
    #[inline]
    pub const fn new(seed: i64) -> Self {
        Self(seed as u64 ^ Self::MULTIPLIER)
    }

    /// The next so many random bits, up to 32.
    #[inline]
    pub const fn bits(&mut self, count: u32) -> u32 {
        let next = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11);
        self.0 = next & ((1 << Self::STATE_BITS) - 1);
        (self.0 >> (Self::STATE_BITS - count)) as u32
    }

    /// A number below `bound`, which is from 1 to 2³¹ − 1.
    #[inline]
    pub const fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((bound as u64 * self.bits(31) as u64) >> 31) as u32;
        }
        loop {
            let bits = self.bits(31);
            let number = bits % bound;
            // The last, incomplete run of numbers would favour the low ones.
            if bits - number + (bound - 1) <= i32::MAX as u32 {
                return number;
            }
        }
    }

    /// A seed for another generator.
    #[inline]
    pub fn next_seed(&mut self) -> i64 {
        let high = i64::from(self.bits(32) as i32);
        let low = i64::from(self.bits(32) as i32);
        (high << 32).wrapping_add(low)
    }
}

/// How a block is moved from the middle of its cell, by an amount that follows from its x and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Offset {
    /// Up to ¼ of a block to each side, as flowers and bamboo are.
    Xz,
    /// The same, and up to ⅕ down, as short grass is.
    Xyz,
    /// Up to ⅛ to each side, as pointed dripstone is.
    NarrowXz,
    /// Up to ¼ to each side and ⅒ down, as small dripleaf is.
    ShallowXyz,
}

impl Offset {
    /// How far a block in this cell is moved along x, y and z, in blocks.
    #[inline]
    pub fn at(self, cell: BlockPos) -> [f64; 3] {
        let (sideways, down): (f32, f32) = match self {
            Self::Xz => (0.25, 0.0),
            Self::Xyz => (0.25, 0.2),
            Self::NarrowXz => (0.125, 0.0),
            Self::ShallowXyz => (0.25, 0.1),
        };
        let seed = position_seed(BlockPos { y: 0, ..cell });
        // From 0 to 1, by four bits of the seed.
        let share = |shift: u32| f64::from(((seed >> shift) & 15) as f32 / 15.0);
        let limit = f64::from(sideways);
        let to_side = |shift: u32| ((share(shift) - 0.5) * 0.5).clamp(-limit, limit);
        let y = if down == 0.0 { 0.0 } else { (share(4) - 1.0) * f64::from(down) };
        [to_side(0), y, to_side(8)]
    }
}
