//! Smooth seeded noise on the scale of the world, and the curves that shape it.

use crate::perlin::{perlin_2d, perlin_3d};
use crate::random::{PositionHash, Rng};

/// One source of randomness over all of space.
#[derive(Clone, Debug)]
pub(crate) struct Noise {
    hash: PositionHash,
    /// Where the world's origin lies in the lattice. Perlin noise is 0 at whole coordinates, which
    /// would make every world alike there.
    offset: [f64; 3],
}

impl Noise {
    /// Noise that is independent of all others.
    pub fn new(rng: &mut Rng) -> Self {
        let hash = PositionHash::new(rng);
        let offset = [rng.fraction(), rng.fraction(), rng.fraction()].map(f64::from);
        Self { hash, offset }
    }

    /// The random numbers that belong to one position.
    #[inline]
    pub fn rng_at(&self, position: [i32; 3]) -> Rng {
        self.hash.rng(position)
    }

    /// Noise from −1 to 1 over the map, whose features are about `size` blocks across.
    #[inline]
    pub fn sample_2d(&self, [x, z]: [f64; 2], size: f64) -> f64 {
        let scale = 1.0 / size;
        perlin_2d(&self.hash, [x * scale + self.offset[0], z * scale + self.offset[2]])
    }

    /// Fractal noise: each octave is passed through `shape`, and has half the size and half the
    /// weight of the last.
    #[inline]
    pub fn fractal(
        &self,
        mut point: [f64; 2],
        size: f64,
        octaves: u8,
        shape: fn(f64) -> f64,
    ) -> f64 {
        let mut weight = 1.0;
        let mut sum = 0.0;
        let mut total_weight = 0.0;
        for _ in 0..octaves {
            point = turn_and_shift(point);
            sum += weight * shape(self.sample_2d(point, size * weight));
            total_weight += weight;
            weight *= 0.5;
        }
        sum / total_weight
    }

    /// Noise from −1 to 1 in space, whose features are about `width` across and `height` high.
    #[inline]
    pub fn sample_3d(&self, position: [i32; 3], width: f64, height: f64) -> f32 {
        let scales = [1.0 / width, 1.0 / height, 1.0 / width];
        let point =
            [0, 1, 2].map(|axis| f64::from(position[axis]) * scales[axis] + self.offset[axis]);
        perlin_3d(&self.hash, point) as f32
    }
}

/// Turns a point by 37° and moves it, so that the lattices of two octaves do not line up.
#[inline]
fn turn_and_shift([x, z]: [f64; 2]) -> [f64; 2] {
    const COS: f64 = 0.8;
    const SIN: f64 = 0.6;
    const SHIFT: f64 = 1013.0;
    [COS * x - SIN * z + SHIFT, SIN * x + COS * z]
}

#[inline]
pub(crate) fn lerp(from: f32, to: f32, fraction: f32) -> f32 {
    from + (to - from) * fraction
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
#[inline]
pub(crate) fn smoothstep(low: f64, high: f64, value: f64) -> f64 {
    let fraction = ((value - low) / (high - low)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
