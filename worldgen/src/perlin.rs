//! Gradient noise (Perlin, "Improving Noise", 2002).
//!
//! Each point of a lattice has a random gradient, which makes a slope through 0 at that point. The
//! noise in a cell is a smooth blend of its corners' slopes.
//!
//! ```text
//!   ↗───────↖     each arrow is a corner's gradient
//!   │  p    │     the slope of a corner at p = gradient · (p − corner)
//!   │       │     p is nearest to the top left, so that corner's slope weighs most
//!   ↘───────↗
//! ```
//!
//! Every rounding here is part of generator 1, and that is why no library does this job: a host
//! could resolve another version of it. The order of the gradients and of the operations is that
//! of the `noise` crate 0.9.0, whose values these equal. Only the four basic float operations are
//! used, so every target gives the same bits.

use crate::random::PositionHash;

/// Toward the corners of a square.
const GRADIENTS_2D: [[f64; 2]; 4] = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];

/// Toward the twelve edges of a cube, and four of those again to make a power of two.
const GRADIENTS_3D: [[f64; 3]; 16] = [
    [1.0, 1.0, 0.0],
    [-1.0, 1.0, 0.0],
    [1.0, -1.0, 0.0],
    [-1.0, -1.0, 0.0],
    [1.0, 0.0, 1.0],
    [-1.0, 0.0, 1.0],
    [1.0, 0.0, -1.0],
    [-1.0, 0.0, -1.0],
    [0.0, 1.0, 1.0],
    [0.0, -1.0, 1.0],
    [0.0, 1.0, -1.0],
    [0.0, -1.0, -1.0],
    [1.0, 1.0, 0.0],
    [-1.0, 1.0, 0.0],
    [0.0, -1.0, 1.0],
    [0.0, -1.0, -1.0],
];

/// 2 / √2 and 2 / √3, which stretch the noise to about −1 to 1.
const SCALE_2D: f64 = 2.0 / std::f64::consts::SQRT_2;
const SCALE_3D: f64 = 1.154_700_538_379_251_5;

/// Noise from −1 to 1 in a plane.
#[inline]
pub(crate) fn perlin_2d(hash: &PositionHash, point: [f64; 2]) -> f64 {
    let [x, y] = point.map(LatticeCoordinate::new);
    let slope = |dx: i64, dy: i64| {
        let choice = usize::from(hash.byte([x.cell + dx, y.cell + dy]));
        let gradient = GRADIENTS_2D[choice % GRADIENTS_2D.len()];
        gradient[0] * x.past(dx) + gradient[1] * y.past(dy)
    };
    let along_y = |dx| y.blend(slope(dx, 0), slope(dx, 1));
    (x.blend(along_y(0), along_y(1)) * SCALE_2D).clamp(-1.0, 1.0)
}

/// Noise from −1 to 1 in space.
#[inline]
pub(crate) fn perlin_3d(hash: &PositionHash, point: [f64; 3]) -> f64 {
    let [x, y, z] = point.map(LatticeCoordinate::new);
    let slope = |dx: i64, dy: i64, dz: i64| {
        let choice = usize::from(hash.byte([x.cell + dx, y.cell + dy, z.cell + dz]));
        let gradient = GRADIENTS_3D[choice % GRADIENTS_3D.len()];
        gradient[0] * x.past(dx) + gradient[1] * y.past(dy) + gradient[2] * z.past(dz)
    };
    let along_z = |dx, dy| z.blend(slope(dx, dy, 0), slope(dx, dy, 1));
    let along_y = |dx| y.blend(along_z(dx, 0), along_z(dx, 1));
    (x.blend(along_y(0), along_y(1)) * SCALE_3D).clamp(-1.0, 1.0)
}

/// Where a point lies in the lattice, along one axis.
#[derive(Clone, Copy)]
struct LatticeCoordinate {
    cell: i64,
    /// From 0 to 1 within the cell.
    within: f64,
    /// The weight of the cell's far side: `within`, eased by Perlin's quintic curve.
    weight: f64,
}

impl LatticeCoordinate {
    #[inline(always)]
    fn new(coordinate: f64) -> Self {
        // This is the floor, except that a whole number up to 0 ends the cell before it.
        let cell = coordinate as i64 - i64::from(coordinate <= 0.0);
        let within = coordinate - cell as f64;
        let weight = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        Self { cell, within, weight }
    }

    /// How far the point lies past side 0 or 1 of its cell.
    #[inline(always)]
    fn past(self, side: i64) -> f64 {
        self.within - side as f64
    }

    #[inline(always)]
    fn blend(self, near: f64, far: f64) -> f64 {
        far * self.weight + near * (1.0 - self.weight)
    }
}
