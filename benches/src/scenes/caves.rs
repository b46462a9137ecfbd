//! Rock riddled with tunnels, lit by veins of glowstone.

use super::scene::Scene;

pub fn caves() -> Scene {
    Scene::from_fn("caves", [6, 4, 6], |cell| {
        // A gyroid, which winds through space and never closes.
        let [x, y, z] = cell.map(|coordinate| f64::from(coordinate) / 5.0);
        match x.sin() * y.cos() + y.sin() * z.cos() + z.sin() * x.cos() {
            0.6.. => "air",
            0.59..0.6 if cell[0] % 4 == 0 => "glowstone",
            0.0.. => "stone",
            _ => "deepslate",
        }
    })
}
