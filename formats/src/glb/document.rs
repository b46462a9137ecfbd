//! The head of a `.glb` file: its JSON, and all else that comes before the binary buffer.

use std::mem::offset_of;

use serde_json::{Value, json};
use voxrt_core::{Layer, SectionPos};

use super::contents::{Contents, Image, Material, Primitive};
use super::quad::Vertex;

// glTF takes these numbers from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const NEAREST: u32 = 9728;
const NEAREST_MIPMAP_LINEAR: u32 = 9986;
const REPEAT: u32 = 10497;

/// The bytes of a file up to its first vertex.
pub fn head(contents: &Contents) -> Vec<u8> {
    let [views, accessors, meshes, nodes] = <[JsonList; 4]>::default();
    let mut document = Document { contents, views, accessors, meshes, nodes };
    for (pos, primitives) in &contents.sections {
        document.add_section(*pos, primitives);
    }
    container_head(document.into_text(), contents.buffer_bytes())
}

struct Document<'a> {
    contents: &'a Contents,
    views: JsonList,
    accessors: JsonList,
    meshes: JsonList,
    nodes: JsonList,
}

/// A long list, kept as text. As a tree it would take ten times the memory.
#[derive(Default)]
struct JsonList {
    text: String,
    len: usize,
}

impl JsonList {
    fn len(&self) -> usize {
        self.len
    }

    fn push(&mut self, item: Value) {
        self.text += if self.len == 0 { "" } else { "," };
        self.text += &item.to_string();
        self.len += 1;
    }

    fn extend(&mut self, items: impl IntoIterator<Item = Value>) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl Document<'_> {
    /// Adds a node and its mesh.
    fn add_section(&mut self, pos: SectionPos, primitives: &[Primitive]) {
        let origin = self.contents.origin;
        let primitives: Vec<Value> =
            primitives.iter().map(|primitive| self.add_primitive(primitive)).collect();
        let corner = pos.origin().to_array();
        let shift = [0, 1, 2].map(|axis| i64::from(corner[axis]) - i64::from(origin[axis]));
        let name = format!("section {} {} {}", pos.x, pos.y, pos.z);
        self.nodes.push(json!({ "name": name, "mesh": self.meshes.len(), "translation": shift }));
        self.meshes.push(json!({ "name": name, "primitives": primitives }));
    }

    /// Adds a view of a primitive's vertices and one of its indices, and gives the number of the first.
    ///
    /// Views are not shared, because Godot copies a whole view for each accessor that it reads.
    fn add_views(&mut self, primitive: &Primitive) -> usize {
        let stride = self.contents.vertex_stride();
        let vertices = json!({
            "buffer": 0, "byteOffset": primitive.vertex_offset,
            "byteLength": primitive.vertex_count * stride, "byteStride": stride, "target": ARRAY_BUFFER,
        });
        let indices = json!({
            "buffer": 0, "byteOffset": self.contents.vertex_bytes + primitive.index_offset,
            "byteLength": primitive.index_count * primitive.index_size(), "target": ELEMENT_ARRAY_BUFFER,
        });
        let first = self.views.len();
        self.views.extend([vertices, indices]);
        first
    }

    /// Adds the views and the accessors that a primitive needs, and gives the primitive.
    fn add_primitive(&mut self, primitive: &Primitive) -> Value {
        let view = self.add_views(primitive);
        let attribute = |offset: usize, component: u32, kind: &str| {
            json!({
                "bufferView": view, "byteOffset": offset,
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
            "bufferView": view + 1,
            "componentType": index_type, "type": "SCALAR", "count": primitive.index_count,
        });

        let accessor = self.accessors.len();
        self.accessors.extend([position, normal, colour, indices]);
        let mut attributes =
            json!({ "POSITION": accessor, "NORMAL": accessor + 1, "COLOR_0": accessor + 2 });
        if self.contents.materials[primitive.material].image.is_some() {
            attributes["TEXCOORD_0"] = self.accessors.len().into();
            self.accessors.push(attribute(offset_of!(Vertex, uv), FLOAT, "VEC2"));
        }
        json!({ "attributes": attributes, "indices": accessor + 3, "material": primitive.material })
    }

    fn into_text(mut self) -> String {
        let contents = self.contents;
        let Contents { origin, materials, images, .. } = contents;
        let sections = self.nodes.len();
        let mut root = json!({ "name": "world", "extras": { "origin": origin } });
        let mut document = json!({
            "asset": { "version": "2.0", "generator": "voxrt" },
            "scene": 0,
            "scenes": [{ "nodes": [sections] }],
        });
        if !images.is_empty() {
            add_textures(&mut document, images, self.views.len());
            self.views.extend(image_views(contents));
        }
        // glTF allows no empty list or buffer.
        if sections > 0 {
            root["children"] = (0..sections).collect();
            document["materials"] = materials.iter().map(|it| material(it, images)).collect();
            document["buffers"] = json!([{ "byteLength": contents.buffer_bytes() }]);
        }
        self.nodes.push(root);

        // The long lists go in before the object's closing brace.
        let mut text = document.to_string();
        text.pop();
        let Self { views, accessors, meshes, nodes, .. } = self;
        let lists = [("meshes", meshes), ("accessors", accessors), ("bufferViews", views)];
        for (key, list) in lists.into_iter().filter(|_| sections > 0).chain([("nodes", nodes)]) {
            text.extend([",\"", key, "\":[", &list.text, "]"]);
        }
        text + "}"
    }
}

fn image_views(contents: &Contents) -> impl Iterator<Item = Value> {
    contents.images.iter().map(|Image { bytes, .. }| {
        let offset = contents.vertex_bytes + contents.index_bytes + bytes.start;
        json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() })
    })
}

/// Gives each image a texture of the same index, which repeats over a merged quad.
fn add_textures(document: &mut Value, images: &[Image], first_view: usize) {
    let image = |(view, image): (usize, &Image)| json!({ "name": image.name, "mimeType": "image/png", "bufferView": view });
    document["images"] = (first_view..).zip(images).map(image).collect();
    document["textures"] =
        (0..images.len()).map(|image| json!({ "source": image, "sampler": 0 })).collect();
    document["samplers"] = json!([{
        "magFilter": NEAREST, "minFilter": NEAREST_MIPMAP_LINEAR, "wrapS": REPEAT, "wrapT": REPEAT,
    }]);
}

/// The file's header, a chunk of JSON, and unless there is no binary data, the header of its chunk.
fn container_head(document: String, binary_length: usize) -> Vec<u8> {
    const VERSION: usize = 2;
    const FILE_HEADER_BYTES: usize = 12;
    const CHUNK_HEADER_BYTES: usize = 8;
    let word = |number: usize| (number as u32).to_le_bytes();
    let mut text = document.into_bytes();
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

fn material(material: &Material, images: &[Image]) -> Value {
    let (name, mode) = match material.layer {
        Layer::Opaque => ("opaque", "OPAQUE"),
        Layer::Cutout => ("cutout", "MASK"),
        Layer::Translucent => ("translucent", "BLEND"),
    };
    let mut json =
        json!({ "name": name, "alphaMode": mode, "pbrMetallicRoughness": { "metallicFactor": 0 } });
    if let Some(image) = material.image {
        json["name"] = format!("{} {name}", images[image].name).into();
        json["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": image });
    }
    if material.is_double_sided {
        json["doubleSided"] = true.into();
    }
    json
}
