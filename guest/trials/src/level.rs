//! Ground for a host to send.

use voxrt::bridge::{Bounds, Triangle};

/// The box that the small levels fill.
pub const ARENA: Bounds = Bounds { min: [-32.0, -16.0, -32.0], max: [32.0, 32.0, 32.0] };

/// A rectangle of ground, from its least x and z to its greatest, as squares with a side of `step`.
pub fn ground(
    from: [f64; 2],
    to: [f64; 2],
    step: f64,
    height: impl Fn(f64, f64) -> f64,
) -> Vec<Triangle> {
    let [columns, rows] = [0, 1].map(|axis| ((to[axis] - from[axis]) / step).round() as u32);
    let corner = |column: u32, row: u32| {
        let x = from[0] + f64::from(column) * step;
        let z = from[1] + f64::from(row) * step;
        [x, height(x, z), z]
    };
    let mut triangles = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let [a, b] = [corner(column, row), corner(column + 1, row)];
            let [c, d] = [corner(column + 1, row + 1), corner(column, row + 1)];
            triangles.extend([[a, c, b], [a, d, c]].map(|corners| Triangle { corners, flags: 0 }));
        }
    }
    triangles
}

/// A level floor over all of the arena, at y = 0.
pub fn floor() -> Vec<Triangle> {
    ground([-32.0; 2], [32.0; 2], 64.0, |_, _| 0.0)
}

/// Smooth hills over all of it, which are level at the origin.
pub fn hills() -> Vec<Triangle> {
    ground([-32.0; 2], [32.0; 2], 1.0, |x, z| 1.5 * ((x / 4.0).cos() * (z / 5.0).cos() - 1.0))
}
