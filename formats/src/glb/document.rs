//! The head of a `.glb` file: its JSON, and all else that comes before the binary buffer.

use std::mem::offset_of;

use serde_json::{Value, json};
use voxrt_core::Layer;

use super::outline::{Outline, Primitive, SectionOutline};
use super::vertex::Vertex;

// glTF takes these numbers from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// The bytes of a file up to its first vertex.
pub fn head(outline: &Outline) -> Vec<u8> {
    let mut document = Document::default();
    for section in &outline.sections {
        document.add_section(section, outline.origin);
    }
    container_head(&document.into_json(outline), outline.vertex_bytes + outline.index_bytes)
}

#[derive(Default)]
struct Document {
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    /// The layers in use, by the index of their material.
    materials: Vec<Layer>,
}

impl Document {
    /// Adds a node and its mesh.
    fn add_section(&mut self, section: &SectionOutline, origin: [i32; 3]) {
        let SectionOutline { pos, primitives } = section;
        let primitives: Vec<Value> =
            primitives.iter().map(|primitive| self.add_primitive(primitive)).collect();
        let corner = pos.origin().to_array();
        let shift = [0, 1, 2].map(|axis| i64::from(corner[axis]) - i64::from(origin[axis]));
        let name = format!("section {} {} {}", pos.x, pos.y, pos.z);
        self.nodes.push(json!({ "name": name, "mesh": self.meshes.len(), "translation": shift }));
        self.meshes.push(json!({ "name": name, "primitives": primitives }));
    }

    /// Adds the accessors and the material that a primitive needs, and gives the primitive.
    fn add_primitive(&mut self, primitive: &Primitive) -> Value {
        let attribute = |offset: usize, component: u32, kind: &str| {
            json!({
                "bufferView": 0, "byteOffset": primitive.first_vertex * size_of::<Vertex>() + offset,
                "componentType": component, "type": kind, "count": primitive.vertex_count,
            })
        };
        let mut position = attribute(offset_of!(Vertex, position), FLOAT, "VEC3");
        position["min"] = json!(primitive.min);
        position["max"] = json!(primitive.max);
        let normal = attribute(offset_of!(Vertex, normal), FLOAT, "VEC3");
        let mut colour = attribute(offset_of!(Vertex, colour), UNSIGNED_SHORT, "VEC4");
        colour["normalized"] = true.into();
        let index_type = if primitive.has_short_indices() { UNSIGNED_SHORT } else { UNSIGNED_INT };
        let indices = json!({
            "bufferView": 1, "byteOffset": primitive.index_offset,
            "componentType": index_type, "type": "SCALAR", "count": primitive.index_count,
        });

        let accessor = self.accessors.len();
        self.accessors.extend([position, normal, colour, indices]);
        if !self.materials.contains(&primitive.layer) {
            self.materials.push(primitive.layer);
        }
        json!({
            "attributes": { "POSITION": accessor, "NORMAL": accessor + 1, "COLOR_0": accessor + 2 },
            "indices": accessor + 3,
            "material": self.materials.iter().position(|&used| used == primitive.layer),
        })
    }

    fn into_json(mut self, outline: &Outline) -> Value {
        let &Outline { origin, vertex_bytes, index_bytes, .. } = outline;
        let sections = self.nodes.len();
        let mut root = json!({ "name": "world", "extras": { "origin": origin } });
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
            document["buffers"] = json!([{ "byteLength": vertex_bytes + index_bytes }]);
            document["bufferViews"] = json!([
                {
                    "buffer": 0, "byteLength": vertex_bytes,
                    "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER,
                },
                {
                    "buffer": 0, "byteOffset": vertex_bytes,
                    "byteLength": index_bytes, "target": ELEMENT_ARRAY_BUFFER,
                },
            ]);
        }
        self.nodes.push(root);
        document["nodes"] = self.nodes.into();
        document
    }
}

/// The file's header, a chunk of JSON, and unless there is no binary data, the header of its chunk.
fn container_head(document: &Value, binary_length: usize) -> Vec<u8> {
    const VERSION: usize = 2;
    const FILE_HEADER_BYTES: usize = 12;
    const CHUNK_HEADER_BYTES: usize = 8;
    let word = |number: usize| (number as u32).to_le_bytes();
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let mut file_length = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + text.len();
    if binary_length > 0 {
        file_length += CHUNK_HEADER_BYTES + binary_length;
    }

    let mut head = Vec::new();
    head.extend([*b"glTF", word(VERSION), word(file_length)].as_flattened());
    head.extend([word(text.len()), *b"JSON"].as_flattened());
    head.extend(text);
    if binary_length > 0 {
        head.extend([word(binary_length), *b"BIN\0"].as_flattened());
    }
    head
}

fn material(layer: Layer) -> Value {
    let (name, mode) = match layer {
        Layer::Opaque => ("opaque", "OPAQUE"),
        Layer::Cutout => ("cutout", "MASK"),
        Layer::Translucent => ("translucent", "BLEND"),
    };
    json!({ "name": name, "alphaMode": mode, "pbrMetallicRoughness": { "metallicFactor": 0 } })
}
