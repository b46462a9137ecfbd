//! Every other cell, so that no face is hidden and none merges: the worst case.

use super::scene::Scene;

/// 4³ sections of stone and air.
pub fn checkerboard() -> Scene {
    Scene::from_fn(
        "checkerboard",
        [4; 3],
        |[x, y, z]| if (x + y + z) % 2 == 0 { "stone" } else { "air" },
    )
}
