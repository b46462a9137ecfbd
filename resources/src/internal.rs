//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.

pub use crate::split::{decode_resources, dress_with_decoded};
pub use crate::textures::Textures;
