//! Every other cell, so that no face is hidden and none merges: the worst case.

use super::Scene;

pub fn checkerboard() -> Scene {
    Scene::from_fn("checkerboard", [4; 3], |[x, y, z]| ["stone", "air"][(x + y + z) as usize % 2])
}
