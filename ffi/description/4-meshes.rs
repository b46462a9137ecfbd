//! Meshes: as packed quads, as triangles, and as a host's own vertices.

use voxrt::SectionMesh;
use voxrt::mesh::{Attribute, Convention, Lighting, MeshOptions, PackedLayout, TriangleOptions};
use voxrt::mesh::{Triangles, VertexAttribute, VertexFormat};

#[js_only]
use crate::calls::javascript::meshes::Triangulator;
use crate::calls::mesh::{Layout, Mesh, Mesher};

type Range = std::ops::Range<usize>;

/// The quads of a section or a batch, counted from its least corner. They are sorted by layer, and
/// within each by facing.
#[owner]
struct Mesh;

/// The working memory for meshing a host's own arrays. Keep one for each thread.
#[owner]
struct Mesher;

/// A host's own vertex, and how quads become triangles for it.
#[owner]
struct Layout;

/// The options for triangles, and the buffers that they are made in.
#[owner] #[js_only]
struct Triangulator;

/// Where the light on a face comes from.
enum Lighting {
    /// Every corner has full sky light and no block light.
    None,
    /// A face has the light of the cell in front of it.
    Flat,
    /// Each corner averages the four cells in front of it.
    Smooth,
}

/// What goes into a mesh.
#[input] #[output] #[c(vxr_mesh_def)] #[defaults(MeshOptions::default())]
struct MeshOptions {
    /// The default is smooth.
    lighting: Lighting,
    /// Whether equal faces next to each other become one quad, as by default. It never changes the
    /// shading.
    merge: bool,
    /// Whether corners are shaded by the blocks around them, as by default.
    ambient_occlusion: bool,
}

/// How quads are packed into words of 32 bits, for the shader snippets to decode.
#[prefix(PACKED)]
enum PackedLayout {
    /// No layout has this number.
    #[nothing] None,
    /// Four words to a quad.
    Plain,
    /// The same, and then a word for each corner with its block light in red, green and blue.
    Coloured,
}

/// A run of items.
#[closed] #[output] #[c_only]
struct Range {
    #[get(value.start)] first: u32,
    #[get(value.len())] count: u32,
}

/// A view of a mesh's quads, which holds until the mesh is freed.
#[output] #[c(vxr_quads)] #[c_only]
struct SectionMesh {
    /// The mesh's section, or the least of its batch. Draw it at 16 times this.
    section: SectionPos,
    /// The number of quads. With none, remove the section's old mesh.
    #[get(value.packed.quads().len())] count: u32,
    /// The quads of each VXR_LAYER_.
    #[get(Layer::ALL.map(|layer| value.packed.layer(layer)))] layers: [Range; 3],
    /// Those of each layer that look toward each VXR_FACE_, and last those at an angle.
    #[get(facings_of(&value.packed))] facings: [[Range; 7]; 3],
    /// The quads in the layout VXR_PACKED_PLAIN, ready to upload.
    #[get(value.packed.quads())] words: Lent<u32>,
    /// Two more words for each quad, for vxr_with_extras: its biome's colour and its offset. It is
    /// NULL if no quad has either.
    #[get(value.packed.extras())] extras: Lent<u32>,
}

/// What every form of a mesh has.
#[output] #[js_only]
struct MeshPlace {
    /// Its section, or the least of its batch.
    section: SectionPos,
    /// Where to put it, in the convention's axes.
    origin: Vec3,
    /// A hash of its place and its quads, or 0 if it is empty. The sum over a world, modulo 2⁶⁴, is
    /// the "mesh_hash" that the command `voxrt` prints.
    digest: Wide,
}

/// An engine's handedness, up axis, winding and texture origin.
enum Convention {
    /// voxrt's own, and glTF's: right-handed, +Y up, counter-clockwise fronts, v running down.
    #[c(OPENGL)] #[js(opengl)] OpenGl,
    /// The same with v running up.
    #[js(three)] ThreeJs,
    /// Right-handed, +Y up, clockwise fronts.
    Godot,
    /// Left-handed, +Y up, clockwise fronts, v running up. Z is negated.
    Unity,
    /// Left-handed, +Z up, counter-clockwise fronts. Y and Z are exchanged.
    Unreal,
}

/// How quads become triangles.
#[input] #[c(vxr_triangle_def)] #[defaults(TriangleOptions::default())]
struct TriangleOptions {
    /// The default is voxrt's own.
    convention: Convention,
    /// How far opaque and cutout quads grow at each edge, in blocks. The default, 1/512, closes the
    /// pinholes between them. With 0 their corners are exact.
    overlap: f32,
    /// For each texture index, a rectangle of four numbers: the u and v of its top left corner in an
    /// atlas, then of its bottom right, where (0, 0) is the top left of the image. Their count is in
    /// rectangles, and to have too few is an error. A texture cannot repeat in an atlas, so merged
    /// quads are split again.
    #[set(value.atlas = Some(atlas.into()))] atlas: Option<Vec<[f32; 4]>>,
}

/// One layer's triangles. Each quad has four vertices of its own and six indices.
#[output]
struct Triangles {
    #[get(value.positions.len())] vertex_count: u32,
    #[get(value.indices.len())] index_count: u32,
    /// The indices of the quads that look toward each VXR_FACE_, until they are sorted.
    #[c_only] #[get(by_facing(|face| value.facing(face)))] facings: [Range; 7],
    /// Where the indices end of the quads that face down, up, north, south, west, east, and at an angle.
    #[js_only] #[get(by_facing(|face| value.facing(face).end))] ends: [u32; 7],
    /// 3 for each triangle.
    #[length(index_count)] indices: Lent<u32>,
    /// 3 for each vertex, in blocks from the mesh's origin.
    #[length(vertex_count)] positions: Lent<[f32; 3]>,
    /// 3 for each vertex.
    #[length(vertex_count)] normals: Lent<[f32; 3]>,
    /// 2 for each vertex: one repeat for each block, or within the atlas.
    #[length(vertex_count)] uvs: Lent<[f32; 2]>,
    /// 4 for each vertex: the block's linear colour and alpha in its biome, with neither light nor occlusion.
    #[length(vertex_count)] colours: Lent<[f32; 4]>,
    /// 4 for each vertex: sky light, block light, how open the corner is, and 0. Full is 255.
    #[length(vertex_count)] light: Lent<[u8; 4]>,
    /// 4 for each vertex: block light in red, green and blue, and 0. There are none if all is white.
    #[length(vertex_count)] light_colours: Lent<[u8; 4]>,
    /// 1 for each vertex: its texture index.
    #[length(vertex_count)] textures: Lent<u32>,
    /// 1 for each vertex: its tint index.
    #[length(vertex_count)] tints: Lent<u8>,
    /// 2 for each vertex: where a fluid flows along the horizontal axes. Full is 127.
    #[length(vertex_count)] flows: Lent<[i8; 2]>,
    /// 4 for each vertex: what to multiply its texture by, linear. Full is 65,535. For a texture that
    /// the resources lack, it is the block's colour.
    #[length(vertex_count)] tint_colours: Lent<[u16; 4]>,
}

/// What a part of a vertex holds. Components past its own are 0, or 1 in the fourth place.
enum Attribute {
    /// x, y and z in blocks.
    Position,
    /// x, y and z of unit length.
    Normal,
    /// u and v.
    Uv,
    /// The block's linear colour and alpha.
    Colour,
    /// The same under daylight, with light and occlusion multiplied in, for an unlit material.
    #[js(shadedColour)] ShadedColour,
    /// Sky light, block light and how open the corner is, each from 0 to 1.
    Light,
    /// Block light in red, green and blue, each from 0 to 1.
    #[js(lightColour)] LightColour,
    /// The texture index.
    Texture,
    /// The tint index.
    Tint,
    /// Where a fluid's surface flows, along the two horizontal axes.
    Flow,
    /// The block's id.
    Block,
    /// What to multiply its texture by, linear.
    #[js(tintColour)] TintColour,
}

/// How a component is stored. Every format is little-endian, and values are rounded and clamped.
#[prefix(FORMAT)]
enum VertexFormat {
    /// A 32-bit float.
    Float32,
    /// 0 to 1 in a byte.
    Unorm8,
    /// -1 to 1 in a byte.
    Snorm8,
    /// 0 to 1 in 16 bits.
    Unorm16,
    /// -1 to 1 in 16 bits.
    Snorm16,
    /// A whole number in a byte.
    Uint8,
    /// A whole number in 16 bits.
    Uint16,
    /// A whole number in 32 bits.
    Uint32,
}

/// One attribute's place in a vertex.
#[closed] #[input] #[c(vxr_attribute)]
#[make(VertexAttribute::new(attribute, format, saturated(components), saturated(offset)))]
struct VertexAttribute {
    attribute: Attribute,
    format: VertexFormat,
    /// From 1 to 4.
    components: u32,
    /// Bytes from the start of the vertex.
    offset: u32,
}
