//! The JSON and the binary buffer of a `.glb`, and the file that holds the two.

use std::mem::offset_of;

use serde_json::{Value, json};
use voxrt_core::{Layer, SectionPos};
use voxrt_mesher::TriangleMesh;

use super::vertex::Vertex;

// glTF takes these numbers from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Default)]
pub struct Document {
    /// The cell that becomes the origin of the file.
    origin: [i32; 3],
    ambient: f32,
    vertices: Vec<Vertex>,
    indices: Vec<u8>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    /// The layers in use, by the index of their material.
    materials: Vec<Layer>,
}

impl Document {
    pub fn new(quads: usize, origin: [i32; 3], ambient: f32) -> Self {
        Self { origin, ambient, vertices: Vec::with_capacity(quads * 4), ..Self::default() }
    }

    /// Adds a node, with a mesh that has one primitive for each layer in use.
    pub fn add_section(&mut self, pos: SectionPos, mesh: &TriangleMesh) {
        let primitives: Vec<Value> =
            Layer::ALL.into_iter().filter_map(|layer| self.add_primitive(mesh, layer)).collect();
        let corner = pos.origin().to_array();
        let shift = [0, 1, 2].map(|axis| i64::from(corner[axis]) - i64::from(self.origin[axis]));
        let name = format!("section {} {} {}", pos.x, pos.y, pos.z);
        self.nodes.push(json!({ "name": name, "mesh": self.meshes.len(), "translation": shift }));
        self.meshes.push(json!({ "name": name, "primitives": primitives }));
    }

    /// Adds the vertices of the quads that are drawn in a layer, and gives their indices.
    fn add_quads(&mut self, mesh: &TriangleMesh, layer: Layer) -> Vec<u32> {
        let first = self.vertices.len();
        let mut indices = Vec::new();
        for own_layer in Layer::ALL {
            let triangles = mesh.layer(own_layer);
            for (quad, corners) in triangles.indices.as_chunks::<6>().0.iter().enumerate() {
                // With no texture to cut holes in it, glass can only be seen through by blending.
                let [.., alpha] = triangles.colours[quad * 4];
                let is_clear = own_layer == Layer::Cutout && alpha < 1.0;
                let drawn_in = if is_clear { Layer::Translucent } else { own_layer };
                if drawn_in == layer {
                    let base = (self.vertices.len() - first) as u32;
                    indices.extend(corners.map(|index| base + index % 4));
                    let own = quad * 4..quad * 4 + 4;
                    self.vertices
                        .extend(own.map(|index| Vertex::new(triangles, index, self.ambient)));
                }
            }
        }
        indices
    }

    /// Adds the quads of a layer, and gives their primitive unless there are none.
    fn add_primitive(&mut self, mesh: &TriangleMesh, layer: Layer) -> Option<Value> {
        let first = self.vertices.len();
        let indices = self.add_quads(mesh, layer);
        let count = self.vertices.len() - first;
        if count == 0 {
            return None;
        }
        let along =
            |axis: usize| self.vertices[first..].iter().map(move |vertex| vertex.position[axis]);
        let min = [0, 1, 2].map(|axis| along(axis).fold(f32::INFINITY, f32::min));
        let max = [0, 1, 2].map(|axis| along(axis).fold(f32::NEG_INFINITY, f32::max));
        let attribute = |offset: usize, component: u32, kind: &str| {
            json!({
                "bufferView": 0, "byteOffset": first * size_of::<Vertex>() + offset,
                "componentType": component, "type": kind, "count": count,
            })
        };
        let mut position = attribute(offset_of!(Vertex, position), FLOAT, "VEC3");
        position["min"] = json!(min);
        position["max"] = json!(max);
        let normal = attribute(offset_of!(Vertex, normal), FLOAT, "VEC3");
        let mut colour = attribute(offset_of!(Vertex, colour), UNSIGNED_SHORT, "VEC4");
        colour["normalized"] = true.into();
        let accessor = self.accessors.len();
        let indices = self.add_indices(&indices, count);
        self.accessors.extend([position, normal, colour, indices]);
        if !self.materials.contains(&layer) {
            self.materials.push(layer);
        }
        Some(json!({
            "attributes": { "POSITION": accessor, "NORMAL": accessor + 1, "COLOR_0": accessor + 2 },
            "indices": accessor + 3,
            "material": self.materials.iter().position(|&used| used == layer),
        }))
    }

    /// Stores indices, and gives their accessor.
    fn add_indices(&mut self, indices: &[u32], vertices: usize) -> Value {
        // The greatest value of a type is reserved, to restart a strip.
        let (component, size) =
            if vertices <= usize::from(u16::MAX) { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let offset = self.indices.len();
        for index in indices {
            self.indices.extend(&index.to_le_bytes()[..size]);
        }
        json!({
            "bufferView": 1, "byteOffset": offset,
            "componentType": component, "type": "SCALAR", "count": indices.len(),
        })
    }

    /// The bytes of the file.
    pub fn finish(mut self) -> Vec<u8> {
        let vertices: &[u8] = bytemuck::cast_slice(&self.vertices);
        let binary = vertices.len() + self.indices.len();
        let sections = self.nodes.len();
        let mut root = json!({ "name": "world", "extras": { "origin": self.origin } });
        let mut document = json!({
            "asset": { "version": "2.0", "generator": "voxrt" },
            "scene": 0,
            "scenes": [{ "nodes": [sections] }],
        });
        // glTF allows no empty list or buffer.
        if sections > 0 {
            root["children"] = (0..sections).collect();
            document["meshes"] = self.meshes.into();
            document["accessors"] = self.accessors.into();
            document["materials"] = self.materials.into_iter().map(material).collect();
            document["buffers"] = json!([{ "byteLength": binary }]);
            document["bufferViews"] = json!([
                {
                    "buffer": 0, "byteLength": vertices.len(),
                    "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER,
                },
                {
                    "buffer": 0, "byteOffset": vertices.len(),
                    "byteLength": self.indices.len(), "target": ELEMENT_ARRAY_BUFFER,
                },
            ]);
        }
        self.nodes.push(root);
        document["nodes"] = self.nodes.into();
        container(&document, [vertices, &self.indices])
    }
}

/// A header, a chunk of JSON, and unless there is no binary data, a chunk of that.
fn container(document: &Value, binary: [&[u8]; 2]) -> Vec<u8> {
    const VERSION: usize = 2;
    const FILE_HEADER_BYTES: usize = 12;
    const CHUNK_HEADER_BYTES: usize = 8;
    let word = |number: usize| (number as u32).to_le_bytes();
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let binary_length: usize = binary.iter().map(|part| part.len()).sum();
    let mut length = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + text.len();
    if binary_length > 0 {
        length += CHUNK_HEADER_BYTES + binary_length;
    }

    let mut file = Vec::with_capacity(length);
    file.extend([*b"glTF", word(VERSION), word(length)].as_flattened());
    file.extend([word(text.len()), *b"JSON"].as_flattened());
    file.extend(text);
    if binary_length > 0 {
        file.extend([word(binary_length), *b"BIN\0"].as_flattened());
        for part in binary {
            file.extend_from_slice(part);
        }
    }
    file
}

fn material(layer: Layer) -> Value {
    let (name, mode) = match layer {
        Layer::Opaque => ("opaque", "OPAQUE"),
        Layer::Cutout => ("cutout", "MASK"),
        Layer::Translucent => ("translucent", "BLEND"),
    };
    json!({ "name": name, "alphaMode": mode, "pbrMetallicRoughness": { "metallicFactor": 0 } })
}
