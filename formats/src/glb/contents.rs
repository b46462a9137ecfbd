//! What the JSON of a `.glb` has to say about its binary buffer.

use std::ops::Range;

use voxrt_core::{Layer, SectionPos};

use super::quad::Vertex;

/// Where everything lies in a buffer of all vertices, then all indices, and then all images.
#[derive(Default)]
pub struct Contents {
    /// The cell that becomes the origin of the file.
    pub origin: [i32; 3],
    pub sections: Vec<(SectionPos, Vec<Primitive>)>,
    /// In the order of their first use.
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub vertex_bytes: usize,
    pub index_bytes: usize,
    pub image_bytes: usize,
}

/// The triangles of one material in a section.
pub struct Primitive {
    pub material: usize,
    /// Where its vertices start among the bytes of all vertices.
    pub vertex_offset: usize,
    pub vertex_count: usize,
    /// The corners of the box around its vertices.
    pub min: [f32; 3],
    pub max: [f32; 3],
    /// Where its indices start among the bytes of all indices.
    pub index_offset: usize,
    pub index_count: usize,
}

pub struct Material {
    pub layer: Layer,
    pub image: Option<usize>,
    pub is_double_sided: bool,
}

/// A texture, as a PNG file.
pub struct Image {
    pub name: String,
    /// Where it lies among the bytes of all images.
    pub bytes: Range<usize>,
}

impl Contents {
    /// The bytes of one vertex in the file.
    pub fn vertex_stride(&self) -> usize {
        if self.images.is_empty() { Vertex::BYTES_WITHOUT_UV } else { size_of::<Vertex>() }
    }

    /// The bytes of the buffer, which glTF pads to a multiple of four.
    pub fn buffer_bytes(&self) -> usize {
        (self.vertex_bytes + self.index_bytes + self.image_bytes).next_multiple_of(4)
    }
}

impl Primitive {
    /// Whether its indices have 16 bits, and not 32. The greatest value of a type is reserved, to
    /// restart a strip.
    pub fn has_short_indices(&self) -> bool {
        self.vertex_count <= usize::from(u16::MAX)
    }

    /// The bytes of each index.
    pub fn index_size(&self) -> usize {
        if self.has_short_indices() { size_of::<u16>() } else { size_of::<u32>() }
    }
}
