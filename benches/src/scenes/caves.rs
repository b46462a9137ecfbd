//! Rock riddled with tunnels, lit by veins of glowstone.

use super::Scene;

pub fn caves() -> Scene {
    Scene::from_fn("caves", [6, 4, 6], |cell| {
        // A gyroid, which winds through space and never closes.
        let [x, y, z] = cell.map(|at| (f64::from(at) / 5.0).sin_cos());
        match x.0 * y.1 + y.0 * z.1 + z.0 * x.1 {
            0.6.. => "air",
            0.59..0.6 if cell[0] % 4 == 0 => "glowstone",
            0.0.. => "stone",
            _ => "deepslate",
        }
    })
}
