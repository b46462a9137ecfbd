//! The vertices and indices of a `.glb`.

use voxrt_core::{Layer, SectionPos};
use voxrt_mesher::TriangleMesh;

use super::outline::{Primitive, SectionOutline};
use super::vertex::Vertex;

pub struct Geometry {
    ambient: f32,
    pub sections: Vec<SectionOutline>,
    /// The bytes of [`Vertex`] values.
    pub vertices: Vec<u8>,
    pub indices: Vec<u8>,
}

impl Geometry {
    pub fn new(quads: usize, ambient: f32) -> Self {
        let vertices = Vec::with_capacity(quads * 4 * size_of::<Vertex>());
        Self { ambient, sections: Vec::new(), vertices, indices: Vec::new() }
    }

    /// Adds one primitive for each layer in use.
    pub fn add_section(&mut self, pos: SectionPos, mesh: &TriangleMesh) {
        let mut primitives = Vec::new();
        for layer in Layer::ALL {
            let (vertices, indices) = self.quads_drawn_in(layer, mesh);
            if !vertices.is_empty() {
                primitives.push(self.add_primitive(layer, &vertices, &indices));
            }
        }
        self.sections.push(SectionOutline { pos, primitives });
    }

    /// The vertices and indices of the quads that are drawn in a layer.
    fn quads_drawn_in(&self, layer: Layer, mesh: &TriangleMesh) -> (Vec<Vertex>, Vec<u32>) {
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        for own_layer in Layer::ALL {
            let triangles = mesh.layer(own_layer);
            for (quad, corners) in triangles.indices.as_chunks::<6>().0.iter().enumerate() {
                // With no texture to cut holes in it, glass can only be seen through by blending.
                let [.., alpha] = triangles.colours[quad * 4];
                let is_clear = own_layer == Layer::Cutout && alpha < 1.0;
                let drawn_in = if is_clear { Layer::Translucent } else { own_layer };
                if drawn_in == layer {
                    let base = vertices.len() as u32;
                    indices.extend(corners.map(|index| base + index % 4));
                    let own = quad * 4..quad * 4 + 4;
                    vertices.extend(own.map(|index| Vertex::new(triangles, index, self.ambient)));
                }
            }
        }
        (vertices, indices)
    }

    fn add_primitive(&mut self, layer: Layer, vertices: &[Vertex], indices: &[u32]) -> Primitive {
        let along = |axis: usize| vertices.iter().map(move |vertex| vertex.position[axis]);
        let primitive = Primitive {
            layer,
            first_vertex: self.vertices.len() / size_of::<Vertex>(),
            vertex_count: vertices.len(),
            min: [0, 1, 2].map(|axis| along(axis).fold(f32::INFINITY, f32::min)),
            max: [0, 1, 2].map(|axis| along(axis).fold(f32::NEG_INFINITY, f32::max)),
            index_offset: self.indices.len(),
            index_count: indices.len(),
        };
        self.vertices.extend_from_slice(bytemuck::cast_slice(vertices));
        let index_size = if primitive.has_short_indices() { 2 } else { 4 };
        for index in indices {
            self.indices.extend(&index.to_le_bytes()[..index_size]);
        }
        primitive
    }
}
