//! Vertices in a layout that the host describes.

use std::ops::Range;

use voxrt_core::{BlockTable, Layer};

use super::colours::Colours;
use super::host::Host;
use super::template::{QuadTemplate, TemplateCache};
use super::vertices::{Pieces, brightness, triangle_corners};
use crate::corners::{FULL_LEVEL, is_flipped};
use crate::{Convention, PackedMesh, PackedQuad, TriangleOptions};

/// What a vertex can carry. Components past those listed are 0, or 1 in the fourth place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attribute {
    /// x, y and z in blocks, from the mesh's origin.
    Position,
    /// x, y and z of unit length.
    Normal,
    /// u and v.
    Uv,
    /// The block's linear colour and alpha, in its biome.
    Colour,
    /// The same under daylight, with light and occlusion multiplied in, for an unlit material.
    /// Where the table's resources have the texture, it starts from [`Self::TintColour`] instead.
    ShadedColour,
    /// Sky light, block light and how open the corner is, each from 0 to 1.
    Light,
    /// Block light in red, green and blue, each from 0 to 1.
    LightColour,
    /// An index into the block table's texture names.
    Texture,
    /// An index into the block table's tint names.
    Tint,
    /// Where a fluid's surface flows, along the host's two horizontal axes.
    Flow,
    /// The block's id.
    Block,
    /// What to multiply a texture by, linear: see [`Triangles::tint_colours`](crate::Triangles).
    TintColour,
}

/// How each component of an attribute is stored, little-endian. Values are rounded and clamped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VertexFormat {
    /// A 32-bit float.
    Float32,
    /// 0 to 1 in a byte.
    Unorm8,
    /// −1 to 1 in a byte.
    Snorm8,
    /// 0 to 1 in 16 bits.
    Unorm16,
    /// −1 to 1 in 16 bits.
    Snorm16,
    /// A whole number in a byte.
    Uint8,
    /// A whole number in 16 bits.
    Uint16,
    /// A whole number in 32 bits.
    Uint32,
}

impl Attribute {
    /// Every attribute, in the order of their numbers.
    pub const ALL: &[Attribute] = &[
        Self::Position,
        Self::Normal,
        Self::Uv,
        Self::Colour,
        Self::ShadedColour,
        Self::Light,
        Self::LightColour,
        Self::Texture,
        Self::Tint,
        Self::Flow,
        Self::Block,
        Self::TintColour,
    ];
}

impl VertexFormat {
    /// Every format, in the order of their numbers.
    pub const ALL: &[VertexFormat] = &[
        Self::Float32,
        Self::Unorm8,
        Self::Snorm8,
        Self::Unorm16,
        Self::Snorm16,
        Self::Uint8,
        Self::Uint16,
        Self::Uint32,
    ];

    fn bytes(self) -> usize {
        match self {
            Self::Unorm8 | Self::Snorm8 | Self::Uint8 => 1,
            Self::Unorm16 | Self::Snorm16 | Self::Uint16 => 2,
            Self::Float32 | Self::Uint32 => 4,
        }
    }

    #[inline]
    fn encode(self, value: f32) -> u32 {
        let signed =
            |scale: f32| (value.clamp(-1.0, 1.0) * scale + 0.5f32.copysign(value)) as i32 as u32;
        match self {
            Self::Float32 => value.to_bits(),
            Self::Unorm8 => ((value * 255.0 + 0.5) as u8).into(),
            Self::Snorm8 => signed(127.0),
            Self::Unorm16 => ((value * 65535.0 + 0.5) as u16).into(),
            Self::Snorm16 => signed(32767.0),
            Self::Uint8 => ((value + 0.5) as u8).into(),
            Self::Uint16 => ((value + 0.5) as u16).into(),
            Self::Uint32 => (value + 0.5) as u32,
        }
    }
}

/// One attribute's place in a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexAttribute {
    /// What it holds.
    pub attribute: Attribute,
    /// How each component is stored.
    pub format: VertexFormat,
    /// How many components are stored, from 1 to 4.
    pub components: usize,
    /// Bytes from the start of the vertex.
    pub offset: usize,
}

impl VertexAttribute {
    /// `components` values of `format`, starting `offset` bytes into the vertex.
    pub const fn new(
        attribute: Attribute,
        format: VertexFormat,
        components: usize,
        offset: usize,
    ) -> Self {
        Self { attribute, format, components, offset }
    }

    fn end(&self) -> usize {
        self.offset.saturating_add(self.components * self.format.bytes())
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.offset < other.end() && other.offset < self.end()
    }
}

/// Why a layout could not be made, or vertices could not be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// The stride is 0, or more than [`VertexLayout::MAX_STRIDE`].
    #[error("a vertex's stride must be from 1 to {max} bytes, not {0}", max = VertexLayout::MAX_STRIDE)]
    Stride(usize),
    /// An attribute has no components, or more than four.
    #[error("the attribute {:?} must have 1 to 4 components, not {}", .0.attribute, .0.components)]
    Components(VertexAttribute),
    /// An attribute does not fit in the stride.
    #[error("the attribute {:?} ends at byte {}, past the stride of {}", .0.attribute, .0.end(), .1)]
    PastStride(VertexAttribute, usize),
    /// Two attributes share bytes.
    #[error("the attributes {0:?} and {1:?} overlap")]
    Overlap(Attribute, Attribute),
    /// An atlas lacks a rectangle for some texture.
    #[error("the atlas has {rectangles} rectangles, but the block table has {textures} textures")]
    Atlas {
        /// The number of its rectangles.
        rectangles: usize,
        /// The number of the table's texture names.
        textures: usize,
    },
    /// A buffer is too short for the mesh.
    #[error("the mesh needs {vertex_bytes} bytes of vertices and {indices} indices")]
    TooShort {
        /// The bytes that its vertices take.
        vertex_bytes: usize,
        /// The number of its indices.
        indices: usize,
    },
}

/// The host's own vertex: a stride, and the attributes in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexLayout {
    stride: usize,
    attributes: Vec<VertexAttribute>,
}

impl VertexLayout {
    /// The longest vertex, in bytes.
    pub const MAX_STRIDE: usize = 2048;

    /// A layout whose vertices start `stride` bytes apart.
    pub fn new(stride: usize, attributes: &[VertexAttribute]) -> Result<Self, LayoutError> {
        if !(1..=Self::MAX_STRIDE).contains(&stride) {
            return Err(LayoutError::Stride(stride));
        }
        for (index, attribute) in attributes.iter().enumerate() {
            if !(1..=4).contains(&attribute.components) {
                return Err(LayoutError::Components(*attribute));
            }
            if attribute.end() > stride {
                return Err(LayoutError::PastStride(*attribute, stride));
            }
            if let Some(earlier) =
                attributes[..index].iter().find(|earlier| earlier.overlaps(attribute))
            {
                return Err(LayoutError::Overlap(earlier.attribute, attribute.attribute));
            }
        }
        Ok(Self { stride, attributes: attributes.to_vec() })
    }

    /// The bytes from one vertex to the next.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Writes a layer of a mesh, and returns its number of quads, which is
    /// [`PackedMesh::quad_count`]. Bytes that belong to no attribute are left alone.
    pub fn fill(
        &self,
        mesh: &PackedMesh,
        layer: Layer,
        table: &BlockTable,
        options: &TriangleOptions,
        vertices: &mut [u8],
        indices: &mut [u32],
    ) -> Result<usize, LayoutError> {
        options.check(table)?;
        let quads = mesh.quad_count(layer, options);
        let vertex_bytes = quads.saturating_mul(4 * self.stride);
        if vertices.len() < vertex_bytes || indices.len() < quads * 6 {
            return Err(LayoutError::TooShort { vertex_bytes, indices: quads * 6 });
        }
        let host = Host::new(mesh, table, options, layer);
        let mut templates = TemplateCache::new();
        let cuts = triangle_corners(options.convention);
        let mut room = None;
        let mut pieces = Pieces::new(mesh, layer, options, &mut room);
        let mut numbers = mesh.index_of_each_piece(layer, options).enumerate();
        while let Some(run) = pieces.next_run() {
            for (&quad, (number, index_in_mesh)) in run.quads.iter().zip(&mut numbers) {
                let template = templates.get(&host, &quad);
                let mut positions = [[0.0; 3]; 4];
                let mut uvs = [[0.0; 2]; 4];
                let extras = mesh.extras_of(index_in_mesh);
                template.place(&host, &quad, extras, &mut positions, &mut uvs);
                let colours = template.colours(extras);
                let quad_vertices = QuadVertices { quad, template, positions, uvs, colours };
                let light_colours = || mesh.light_colours(index_in_mesh);
                let out = &mut vertices[4 * number * self.stride..];
                for attribute in &self.attributes {
                    let values = values(
                        attribute.attribute,
                        &quad_vertices,
                        light_colours,
                        options.convention,
                    );
                    self.put_attribute(attribute, values, out);
                }
                let corners = cuts[usize::from(is_flipped(quad.shading()))];
                indices.as_chunks_mut().0[number] =
                    corners.map(|corner| 4 * number as u32 + corner);
            }
        }
        Ok(quads)
    }

    /// Writes one attribute of the first four vertices.
    #[inline]
    fn put_attribute(
        &self,
        attribute: &VertexAttribute,
        values: [[f32; 4]; 4],
        vertices: &mut [u8],
    ) {
        for (corner, values) in values.into_iter().enumerate() {
            let out = &mut vertices[corner * self.stride..][attribute.offset..attribute.end()];
            let format = attribute.format;
            match format.bytes() {
                1 => put::<1>(out, format, values),
                2 => put::<2>(out, format, values),
                _ => put::<4>(out, format, values),
            }
        }
    }
}

/// A quad, and what its vertices have in the host's axes.
struct QuadVertices<'a> {
    quad: PackedQuad,
    template: &'a QuadTemplate<'a>,
    positions: [[f32; 3]; 4],
    uvs: [[f32; 2]; 4],
    colours: Colours,
}

impl QuadVertices<'_> {
    fn tint_colour(&self) -> [f32; 4] {
        self.colours.tint.map(|part| f32::from(part) / 65535.0)
    }
}

/// What it takes to copy a layout's attributes into a host's buffer.
#[easy_ext::ext(VertexLayoutExt)]
pub impl VertexLayout {
    /// The runs of bytes in a vertex that belong to attributes.
    fn written_runs(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for attribute in &self.attributes {
            match runs.last_mut() {
                Some(run) if run.end == attribute.offset => run.end = attribute.end(),
                _ => runs.push(attribute.offset..attribute.end()),
            }
        }
        runs
    }
}

#[inline]
fn put<const BYTES: usize>(out: &mut [u8], format: VertexFormat, values: [f32; 4]) {
    for (out, value) in out.as_chunks_mut::<BYTES>().0.iter_mut().zip(values) {
        out.copy_from_slice(&format.encode(value).to_le_bytes()[..BYTES]);
    }
}

/// A quad's flow along the host's two horizontal axes.
#[inline]
pub fn host_flow(quad: PackedQuad, convention: Convention) -> [f32; 2] {
    let [x, z] = quad.flow();
    let [x, y, z] = convention.vector([x, 0.0, z]);
    // The host's up axis is one of these two, and has 0.
    [x, y + z]
}

/// An attribute's components at each corner.
fn values(
    attribute: Attribute,
    vertices: &QuadVertices,
    light_colours: impl Fn() -> [[u8; 4]; 4],
    convention: Convention,
) -> [[f32; 4]; 4] {
    let QuadVertices { quad, template, .. } = *vertices;
    let surface = template.surface;
    let whole = |number: u32| [[number as f32, 0.0, 0.0, 1.0]; 4];
    let padded = |[x, y, z]: [f32; 3]| [x, y, z, 1.0];
    match attribute {
        Attribute::Position => vertices.positions.map(padded),
        Attribute::Normal => template.normals.map(padded),
        Attribute::Uv => vertices.uvs.map(|[u, v]| padded([u, v, 0.0])),
        Attribute::Colour => [vertices.colours.plain; 4],
        Attribute::TintColour => [vertices.tint_colour(); 4],
        Attribute::ShadedColour => shaded_colours(vertices, light_colours()),
        Attribute::Light => quad.corners().map(|corner| {
            let open = f32::from(3 - corner.occlusion) / 3.0;
            padded([corner.sky / 15.0, corner.block / 15.0, open])
        }),
        Attribute::LightColour => light_colours().map(|[red, green, blue, _]| {
            padded([red, green, blue].map(|quarters| f32::from(quarters) / f32::from(FULL_LEVEL)))
        }),
        Attribute::Texture => whole(surface.texture),
        Attribute::Tint => whole(surface.tint.into()),
        Attribute::Flow => {
            let [first, second] = host_flow(quad, convention);
            [padded([first, second, 0.0]); 4]
        }
        Attribute::Block => whole(quad.block().0),
    }
}

/// The colour at each corner under daylight. `block_light` is in quarters of red, green and blue.
fn shaded_colours(vertices: &QuadVertices, block_light: [[u8; 4]; 4]) -> [[f32; 4]; 4] {
    let QuadVertices { quad, template, .. } = *vertices;
    let colour =
        if template.has_pixels() { vertices.tint_colour() } else { vertices.colours.plain };
    let corners = quad.corners();
    // A block pack's quads at an angle, such as plants, are shaded as if they looked up. Those of a
    // resource pack, which have a layer of their own, say so themselves.
    let model = template.model;
    let normal_y =
        if quad.facing().is_none() && model.layer.is_none() { 1.0 } else { model.normal[1] };
    std::array::from_fn(|number| {
        let corner = corners[number];
        let shaded = |channel: usize| {
            let level = corner.sky.max(f32::from(block_light[number][channel]) / 4.0);
            colour[channel] * brightness(level, corner.occlusion.into(), normal_y)
        };
        [shaded(0), shaded(1), shaded(2), colour[3]]
    })
}
