//! Meshes as binary glTF 2.0, coloured by their vertices.

use bytemuck::{Pod, Zeroable};
use serde_json::{Value, json};
use voxrt_core::{BlockPos, BlockTable, Layer, SectionPos};
use voxrt_mesher::{PackedMesh, TriangleMesh, TriangleOptions, Triangles, brightness};
use voxrt_runtime::WorldError;
use voxrt_runtime::internal::{Coded, ErrorCode};

/// The most bytes in a file: glTF counts them in 32 bits.
const MAX_BYTES: u64 = if usize::BITS > 32 { u32::MAX as u64 } else { 1 << 30 };
/// Up to here a viewer's 32-bit floats still resolve a thousandth of a block.
const NEAR: u32 = 8192;

// glTF takes these numbers from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// How meshes are written as `.glb`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GlbOptions {
    /// How bright a place without any light is, from 0 to 1. The default is 0.1, and 1 leaves
    /// light out of the colours.
    pub ambient: f32,
    /// The cell whose least corner becomes the file's origin. By default it is (0, 0, 0), unless a
    /// mesh lies over 8,192 blocks from there; then it is the least corner of all sections.
    pub origin: Option<BlockPos>,
}

impl Default for GlbOptions {
    fn default() -> Self {
        Self { ambient: 0.1, origin: None }
    }
}

/// Why meshes could not be exported.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The file would pass the most that the format, or the target's memory, allows.
    #[error(
        "too large to export: a .glb of {quads} quads passes {} MiB; export a part of the world",
        MAX_BYTES.div_ceil(1 << 20)
    )]
    #[non_exhaustive]
    TooLarge {
        /// The number of quads in the meshes.
        quads: u64,
    },
    /// [`GlbOptions::ambient`] is not from 0 to 1.
    #[error("`ambient` must be from 0 to 1, not {0}")]
    BadAmbient(f32),
    /// The world could not be brought up to date.
    #[error(transparent)]
    World(#[from] WorldError),
}

pub(crate) fn check_size(quads: u64, nodes: usize) -> Result<(), ExportError> {
    // Long indices at worst, and a generous share of the JSON for each node.
    let bound = quads * (4 * size_of::<Vertex>() as u64 + 24) + (nodes as u64 + 1) * 4096;
    if bound > MAX_BYTES { Err(ExportError::TooLarge { quads }) } else { Ok(()) }
}

/// The bytes of a `.glb` file with a node for each section that has any quad.
///
/// `blocks` is the table that the meshes were made with. The order of the meshes does not matter.
pub fn meshes_to_glb<'a>(
    meshes: impl IntoIterator<Item = (SectionPos, &'a PackedMesh)>,
    blocks: &BlockTable,
    options: &GlbOptions,
) -> Result<Vec<u8>, ExportError> {
    if !(0.0..=1.0).contains(&options.ambient) {
        return Err(ExportError::BadAmbient(options.ambient));
    }
    let mut meshes: Vec<_> = meshes.into_iter().filter(|(_, mesh)| !mesh.is_empty()).collect();
    meshes.sort_by_key(|(pos, _)| *pos);
    let quads: u64 = meshes.iter().map(|(_, mesh)| mesh.quads().len() as u64).sum();
    check_size(quads, meshes.len())?;
    let origin = options.origin.map_or_else(|| default_origin(&meshes), BlockPos::to_array);
    let mut file = File::default();
    file.vertices.reserve_exact(quads as usize * 4);
    let mut triangles = TriangleMesh::default();
    for (pos, mesh) in meshes {
        mesh.write_triangles(blocks, &TriangleOptions::default(), &mut triangles);
        let primitives: Vec<Value> = Layer::ALL
            .into_iter()
            .filter_map(|layer| file.add_primitive(&triangles, layer, options.ambient))
            .collect();
        let corner = pos.origin().to_array();
        let shift = [0, 1, 2].map(|i| i64::from(corner[i]) - i64::from(origin[i]));
        let name = format!("section {} {} {}", pos.x, pos.y, pos.z);
        file.nodes.push(json!({ "name": name, "mesh": file.meshes.len(), "translation": shift }));
        file.meshes.push(json!({ "name": name, "primitives": primitives }));
    }
    Ok(file.finish(origin))
}

fn default_origin(meshes: &[(SectionPos, &PackedMesh)]) -> [i32; 3] {
    let corners = || meshes.iter().map(|(pos, _)| pos.origin().to_array());
    if corners().flatten().all(|coordinate| coordinate.unsigned_abs() <= NEAR) {
        return [0; 3];
    }
    [0, 1, 2].map(|i| corners().map(|corner| corner[i]).min().unwrap_or(0))
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    /// Linear, for which eight bits would show bands in the dark.
    colour: [u16; 4],
}

impl Vertex {
    /// Light and occlusion go into the colour. Shading by direction is left to the viewer's lamps.
    fn new(triangles: &Triangles, at: usize, ambient: f32) -> Self {
        let [sky, block, open, _] = triangles.light[at];
        let block = triangles.light_colours.get(at).copied().unwrap_or([block; 4]);
        let shade = brightness(15.0, f32::from(255 - open) / 85.0, 1.0);
        let mut colour = triangles.colours[at];
        for (channel, block) in colour[..3].iter_mut().zip(block) {
            let light = brightness(f32::from(sky.max(block)) / 17.0, 0.0, 1.0);
            *channel *= shade * (ambient + (1.0 - ambient) * light);
        }
        Self {
            position: triangles.positions[at],
            normal: triangles.normals[at],
            colour: colour.map(|channel| (channel * 65535.0 + 0.5) as u16),
        }
    }
}

#[derive(Default)]
struct File {
    vertices: Vec<Vertex>,
    indices: Vec<u8>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    /// The layers in use, by the index of their material.
    materials: Vec<Layer>,
}

impl File {
    fn add_primitive(&mut self, mesh: &TriangleMesh, layer: Layer, ambient: f32) -> Option<Value> {
        let first = self.vertices.len();
        let mut indices = Vec::new();
        for source in Layer::ALL {
            let triangles = mesh.layer(source);
            for (quad, corners) in triangles.indices.as_chunks::<6>().0.iter().enumerate() {
                // With no texture to cut holes in it, glass can only be seen through by blending.
                let is_clear = source == Layer::Cutout && triangles.colours[quad * 4][3] < 1.0;
                if layer == if is_clear { Layer::Translucent } else { source } {
                    let base = (self.vertices.len() - first) as u32;
                    indices.extend(corners.map(|index| base + index % 4));
                    let own = quad * 4..quad * 4 + 4;
                    self.vertices.extend(own.map(|at| Vertex::new(triangles, at, ambient)));
                }
            }
        }
        let count = self.vertices.len() - first;
        if count == 0 {
            return None;
        }
        let axis = |i: usize| self.vertices[first..].iter().map(move |vertex| vertex.position[i]);
        let min = [0, 1, 2].map(|i| axis(i).fold(f32::INFINITY, f32::min));
        let max = [0, 1, 2].map(|i| axis(i).fold(f32::NEG_INFINITY, f32::max));
        let attribute = |offset: usize, component: u32, kind: &str| {
            json!({
                "bufferView": 0, "byteOffset": first * size_of::<Vertex>() + offset,
                "componentType": component, "type": kind, "count": count,
            })
        };
        let (mut position, normal) = (attribute(0, FLOAT, "VEC3"), attribute(12, FLOAT, "VEC3"));
        (position["min"], position["max"]) = (json!(min), json!(max));
        let mut colour = attribute(24, UNSIGNED_SHORT, "VEC4");
        colour["normalized"] = true.into();
        let at = self.accessors.len();
        let indices = self.add_indices(&indices, count);
        self.accessors.extend([position, normal, colour, indices]);
        if !self.materials.contains(&layer) {
            self.materials.push(layer);
        }
        Some(json!({
            "attributes": { "POSITION": at, "NORMAL": at + 1, "COLOR_0": at + 2 },
            "indices": at + 3,
            "material": self.materials.iter().position(|&used| used == layer),
        }))
    }

    /// Stores indices, and gives their accessor.
    fn add_indices(&mut self, indices: &[u32], vertices: usize) -> Value {
        // The greatest value of a type is reserved, to restart a strip.
        let (component, size) =
            if vertices < 1 << 16 { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let offset = self.indices.len();
        for index in indices {
            self.indices.extend(&index.to_le_bytes()[..size]);
        }
        json!({
            "bufferView": 1, "byteOffset": offset,
            "componentType": component, "type": "SCALAR", "count": indices.len(),
        })
    }

    fn finish(mut self, origin: [i32; 3]) -> Vec<u8> {
        let vertices: &[u8] = bytemuck::cast_slice(&self.vertices);
        let binary = vertices.len() + self.indices.len();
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
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |number: usize| (number as u32).to_le_bytes();
        let length = 20 + text.len() + if sections > 0 { 8 + binary } else { 0 };
        let header = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"];
        let data = [word(binary), *b"BIN\0"];
        let parts = [header.as_flattened(), &text, data.as_flattened(), vertices, &self.indices];
        parts[..if sections > 0 { 5 } else { 2 }].concat()
    }
}

fn material(layer: Layer) -> Value {
    let (name, mode) = match layer {
        Layer::Opaque => ("opaque", "OPAQUE"),
        Layer::Cutout => ("cutout", "MASK"),
        Layer::Translucent => ("translucent", "BLEND"),
    };
    json!({ "name": name, "alphaMode": mode, "pbrMetallicRoughness": { "metallicFactor": 0 } })
}

impl Coded for ExportError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::World(error) => error.code(),
            Self::TooLarge { .. } => ErrorCode::TooLarge,
            Self::BadAmbient(_) => ErrorCode::InvalidArgument,
        }
    }
}
