//! One block throughout: the least that a section can cost.

use super::scene::Scene;

pub fn empty() -> Scene {
    Scene::from_fn("empty", [4; 3], |_| "air")
}

pub fn solid() -> Scene {
    Scene::from_fn("solid", [4; 3], |_| "stone")
}
