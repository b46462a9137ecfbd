//! What the second half of an export has to know besides the quads.

use serde::{Deserialize, Serialize};
use voxrt_core::SectionPos;

#[derive(Serialize, Deserialize)]
pub struct Outline {
    /// The cell that becomes the origin of the file.
    pub origin: [i32; 3],
    /// Each section, and how many quads it has.
    pub sections: Vec<(SectionPos, usize)>,
    /// The name of each texture that a quad wears.
    pub textures: Vec<String>,
}
