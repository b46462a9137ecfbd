//! Seeded randomness: smooth noise, and dice that belong to a place.
//!
//! Only integer arithmetic and the four basic float operations are used, here and in the parts of
//! the `noise` crate that are called, so every target gives the same bits.

use noise::core::perlin::{perlin_2d, perlin_3d};
use noise::permutationtable::NoiseHasher;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A stream of random numbers.
pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    #[inline]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }

    /// From 0 to `count - 1`.
    #[inline]
    pub fn below(&mut self, count: i32) -> i32 {
        (((self.next() >> 32) * count as u64) >> 32) as i32
    }

    /// From 0 to just under 1.
    #[inline]
    pub fn share(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// A field that is independent of all others.
    pub fn field(&mut self) -> Field {
        // Perlin noise is 0 at whole coordinates, which would make every world alike at its origin.
        Field { key: self.next(), offset: [(); 3].map(|()| self.share().into()) }
    }
}

/// One source of randomness over all of space.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    key: u64,
    offset: [f64; 3],
}

impl Field {
    /// The dice of one place.
    #[inline]
    pub fn dice(&self, place: [i32; 3]) -> Dice {
        Dice(mix(self.sum(place.map(i64::from))))
    }

    #[inline]
    fn sum(&self, place: impl IntoIterator<Item = i64>) -> u64 {
        const STEPS: [u64; 3] =
            [0xd1b5_4a32_d192_ed03, 0xabc9_8388_fb8f_ac03, 0x8cb9_2ba7_2f3d_8dd7];
        let terms = place.into_iter().zip(STEPS).map(|(at, step)| (at as u64).wrapping_mul(step));
        terms.fold(self.key, u64::wrapping_add)
    }

    /// Noise from −1 to 1 over the map, whose features are about `size` blocks across.
    #[inline]
    pub fn flat(&self, [x, z]: [f64; 2], size: f64) -> f64 {
        let scale = 1.0 / size;
        perlin_2d([x * scale + self.offset[0], z * scale + self.offset[2]].into(), self)
    }

    /// Ever finer layers of noise, each passed through `shape` and weighing half of the last.
    #[inline]
    pub fn layered(&self, at: [f64; 2], size: f64, layers: u8, shape: fn(f64) -> f64) -> f64 {
        let ([mut x, mut z], mut weight, mut sum, mut total) = (at, 1.0, 0.0, 0.0);
        for _ in 0..layers {
            // Turning each layer hides the grid that the noise is built on.
            (x, z) = (0.8 * x - 0.6 * z + 1013.0, 0.6 * x + 0.8 * z);
            sum += weight * shape(self.flat([x, z], size * weight));
            total += weight;
            weight *= 0.5;
        }
        sum / total
    }

    /// Noise from −1 to 1 in space, whose features are about `width` across and `height` high.
    #[inline]
    pub fn solid(&self, place: [i32; 3], width: f64, height: f64) -> f32 {
        let scales = [1.0 / width, 1.0 / height, 1.0 / width];
        let point = [0, 1, 2].map(|at| f64::from(place[at]) * scales[at] + self.offset[at]);
        perlin_3d(point.into(), self) as f32
    }
}

/// The crate's own table would repeat every 256 cells, and would depend on how `rand` shuffles.
impl NoiseHasher for Field {
    #[inline]
    fn hash(&self, corner: &[isize]) -> usize {
        let sum = self.sum(corner.iter().map(|&at| at as i64));
        ((sum ^ sum >> 32).wrapping_mul(GOLDEN) >> 56) as usize
    }
}

#[inline]
pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
#[inline]
pub(crate) fn ease(low: f64, high: f64, value: f64) -> f64 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
