//! What the JSON of a `.glb` has to say about its vertices and indices.

use serde::{Deserialize, Serialize};
use voxrt_core::{Layer, SectionPos};

/// Where each section's triangles lie in a binary buffer of all vertices and then all indices.
#[derive(Default, Serialize, Deserialize)]
pub struct Outline {
    /// The cell that becomes the origin of the file.
    pub origin: [i32; 3],
    pub sections: Vec<SectionOutline>,
    pub vertex_bytes: usize,
    pub index_bytes: usize,
}

#[derive(Serialize, Deserialize)]
pub struct SectionOutline {
    pub pos: SectionPos,
    pub primitives: Vec<Primitive>,
}

/// The triangles of one layer of a section.
#[derive(Serialize, Deserialize)]
pub struct Primitive {
    pub layer: Layer,
    pub first_vertex: usize,
    pub vertex_count: usize,
    /// The corners of the box around its vertices.
    pub min: [f32; 3],
    pub max: [f32; 3],
    /// Where its indices start among the bytes of all indices.
    pub index_offset: usize,
    pub index_count: usize,
}

impl Primitive {
    /// Whether its indices have 16 bits, and not 32. The greatest value of a type is reserved, to
    /// restart a strip.
    pub fn has_short_indices(&self) -> bool {
        self.vertex_count <= usize::from(u16::MAX)
    }
}
