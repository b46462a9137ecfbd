//! A ball of radius 60, whose faces look every way and merge little.

use super::scene::Scene;

pub fn sphere() -> Scene {
    Scene::from_fn("sphere", [10, 8, 10], |[x, y, z]| {
        let is_inside = (x - 80).pow(2) + (y - 64).pow(2) + (z - 80).pow(2) < 60 * 60;
        if is_inside { "stone" } else { "air" }
    })
}
