//! The named scenes. To add one, write a file like `sphere.rs` and list it in [`SCENES`].

mod caves;
mod checkerboard;
mod java;
mod lit;
mod scene;
mod sphere;
mod terrain;
mod uniform;

pub use checkerboard::checkerboard;
pub use java::java;
pub use lit::LitScene;
pub use scene::Scene;
pub use terrain::{generated, terrain};

/// Every scene that needs no file.
pub const SCENES: [fn() -> Scene; 6] =
    [uniform::empty, uniform::solid, terrain, caves::caves, sphere::sphere, checkerboard];
