//! Seeded random numbers, as a stream and for each position in space. They use integers alone, so
//! every target gives the same bits.

/// 2⁶⁴ divided by the golden ratio: the step of SplitMix64, and the factor of Fibonacci hashing.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The finaliser of SplitMix64, in which each bit of the input changes half of the output.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A stream of random numbers: SplitMix64 (Steele, Lea and Flood, 2014).
///
/// The order in which numbers are drawn is part of a generator's version.
pub(crate) struct Rng {
    state: u64,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { state: mix(seed) }
    }

    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN_RATIO);
        mix(self.state)
    }

    /// From 0 to `count - 1`.
    #[inline]
    pub fn below(&mut self, count: i32) -> i32 {
        // A fraction of 32 bits times the count, rounded down.
        let fraction = self.next_u64() >> 32;
        ((fraction * count as u64) >> 32) as i32
    }

    /// From 0 to just under 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        const STEPS: i32 = 1 << f32::MANTISSA_DIGITS;
        self.below(STEPS) as f32 / STEPS as f32
    }
}

/// Random numbers that depend on a position alone, so that sections generate in any order.
#[derive(Clone, Debug)]
pub(crate) struct PositionHash {
    key: u64,
}

impl PositionHash {
    /// One that is independent of all others.
    pub fn new(rng: &mut Rng) -> Self {
        Self { key: rng.next_u64() }
    }

    /// The stream that belongs to a position.
    #[inline]
    pub fn rng(&self, position: [i32; 3]) -> Rng {
        Rng::new(self.combine(position.map(i64::from)))
    }

    /// One random byte for a position, which is cheaper than a stream.
    #[inline]
    pub fn byte<const AXES: usize>(&self, position: [i64; AXES]) -> u8 {
        let combined = self.combine(position);
        let folded = combined ^ (combined >> 32);
        let [highest, ..] = folded.wrapping_mul(GOLDEN_RATIO).to_be_bytes();
        highest
    }

    /// The key, plus each coordinate times a large odd number of its own.
    #[inline]
    fn combine<const AXES: usize>(&self, position: [i64; AXES]) -> u64 {
        const FACTORS: [u64; 3] =
            [0xd1b5_4a32_d192_ed03, 0xabc9_8388_fb8f_ac03, 0x8cb9_2ba7_2f3d_8dd7];
        let mut sum = self.key;
        for axis in 0..AXES {
            sum = sum.wrapping_add((position[axis] as u64).wrapping_mul(FACTORS[axis]));
        }
        sum
    }
}
