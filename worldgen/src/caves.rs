//! Winding tunnels, and caverns deep down with lava in the lowest.
//!
//! Noise is sampled every 8 blocks and blended. A blend lies between its corners, so most squares
//! and rows are known to be solid without a look at their cells.

use crate::canvas::{Canvas, Kind, Place};
use crate::field::{Dice, Field, ease, lerp};
use crate::ground::Plot;

/// The y of the lava's surface.
const LAVA_LEVEL: i32 = -52;
/// The lowest y of any cave.
const FLOOR: i32 = -61;
/// No cavern reaches this high.
const CAVERN_TOP: i32 = 48;
/// A tunnel runs where two noises are both within this of 0.
const BORE: f32 = 0.085;

#[derive(Clone, Debug)]
pub(crate) struct Caves {
    tunnels: [Field; 2],
    caverns: Field,
}

/// The two noises of tunnels, and one that is above 0 in a cavern.
type Sample = [f32; 3];

impl Caves {
    pub fn new(dice: &mut Dice) -> Self {
        Self { tunnels: [dice.field(), dice.field()], caverns: dice.field() }
    }

    /// Hollows out the section whose column has its corner at `x` and `z`.
    pub fn carve(&self, canvas: &mut Canvas, [x, z]: [i32; 2], plots: &[Plot; 256]) {
        let bottom = canvas.bottom;
        let highest = plots.iter().map(|plot| plot.cave_top).fold(i32::MIN, i32::max);
        let layer = |y| {
            let mut samples = [[0.0; 3]; 9];
            for (at, sample) in (0..).zip(&mut samples) {
                *sample = self.sample([x + at % 3 * 8, y, z + at / 3 * 8]);
            }
            samples
        };
        let mut below = None;
        for y in [bottom, bottom + 8].into_iter().filter(|&y| y <= highest) {
            let (lower, upper) = (below.unwrap_or_else(|| layer(y)), layer(y + 8));
            below = Some(upper);
            for (i, k) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let corners = [0, 1, 3, 4].map(|corner| i + 3 * k + corner);
                for dy in (0..8).filter(|dy| y + dy >= FLOOR) {
                    let square = corners.map(|at| blend(lower[at], upper[at], dy));
                    if may_be_hollow(&square) {
                        carve_square(canvas, [8 * i as i32, y + dy, 8 * k as i32], &square, plots);
                    }
                }
            }
        }
    }

    #[inline]
    fn sample(&self, place: [i32; 3]) -> Sample {
        let [first, second] = &self.tunnels;
        let y = f64::from(place[1]);
        let cavern = if place[1] < CAVERN_TOP {
            // Caverns close toward the surface and toward the floor of the world.
            let closed = ease(-30.0, CAVERN_TOP.into(), y) * 0.5 + ease(-54.0, -64.0, y) * 0.7;
            self.caverns.solid(place, 52.0, 26.0) - 0.42 - closed as f32
        } else {
            -1.0
        };
        // Flattening one noise more than the other keeps most tunnels level enough to walk.
        [first.solid(place, 64.0, 56.0), second.solid(place, 84.0, 36.0), cavern]
    }
}

#[inline]
fn blend(from: Sample, to: Sample, eighths: i32) -> Sample {
    [0, 1, 2].map(|noise| lerp(from[noise], to[noise], eighths as f32 / 8.0))
}

#[inline]
fn may_be_hollow(corners: &[Sample]) -> bool {
    let some = |noise: usize, test: fn(f32) -> bool| corners.iter().any(|at| test(at[noise]));
    let near_zero = |noise| some(noise, |value| value < BORE) && some(noise, |value| value > -BORE);
    (near_zero(0) && near_zero(1)) || some(2, |value| value > 0.0)
}

/// Carves one layer of a box of the lattice. Its corners are indexed `x + 2z`.
fn carve_square(canvas: &mut Canvas, [x, y, z]: Place, corners: &[Sample; 4], plots: &[Plot; 256]) {
    let filling = if y <= LAVA_LEVEL { Kind::Lava } else { Kind::Air };
    for dz in 0..8 {
        let ends = [0, 1].map(|at| blend(corners[at], corners[at + 2], dz));
        if !may_be_hollow(&ends) {
            continue;
        }
        for dx in 0..8 {
            let [first, second, cavern] = blend(ends[0], ends[1], dx);
            let hollow = first * first + second * second < BORE * BORE || cavern > 0.0;
            if hollow && y <= plots[(x + dx + 16 * (z + dz)) as usize].cave_top {
                canvas.set([x + dx, y, z + dz], filling);
            }
        }
    }
}
