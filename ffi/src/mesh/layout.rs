//! Filling a host's own vertices.

use std::ffi::c_void;

use voxrt::mesh::{Attribute, TriangleOptions, VertexAttribute, VertexFormat, VertexLayout};

use super::triangles::vxr_triangle_def;
use super::*;

/// x, y and z in blocks. Components past an attribute's own are 0, or 1 in the fourth place.
pub const VXR_ATTRIBUTE_POSITION: u32 = 0;
/// x, y and z of unit length.
pub const VXR_ATTRIBUTE_NORMAL: u32 = 1;
/// u and v.
pub const VXR_ATTRIBUTE_UV: u32 = 2;
/// The block's linear colour and alpha.
pub const VXR_ATTRIBUTE_COLOUR: u32 = 3;
/// The same under daylight, with light and occlusion multiplied in, for an unlit material.
pub const VXR_ATTRIBUTE_SHADED_COLOUR: u32 = 4;
/// Sky light, block light and how open the corner is, each from 0 to 1.
pub const VXR_ATTRIBUTE_LIGHT: u32 = 5;
/// Block light in red, green and blue, each from 0 to 1.
pub const VXR_ATTRIBUTE_LIGHT_COLOUR: u32 = 6;
/// The texture index.
pub const VXR_ATTRIBUTE_TEXTURE: u32 = 7;
/// The tint index.
pub const VXR_ATTRIBUTE_TINT: u32 = 8;
/// Where a fluid's surface flows, along the two horizontal axes.
pub const VXR_ATTRIBUTE_FLOW: u32 = 9;
/// The block's id.
pub const VXR_ATTRIBUTE_BLOCK: u32 = 10;

/// A 32-bit float. Every format is little-endian, and values are rounded and clamped.
pub const VXR_FORMAT_FLOAT32: u32 = 0;
/// 0 to 1 in a byte.
pub const VXR_FORMAT_UNORM8: u32 = 1;
/// -1 to 1 in a byte.
pub const VXR_FORMAT_SNORM8: u32 = 2;
/// 0 to 1 in 16 bits.
pub const VXR_FORMAT_UNORM16: u32 = 3;
/// -1 to 1 in 16 bits.
pub const VXR_FORMAT_SNORM16: u32 = 4;
/// A whole number in a byte.
pub const VXR_FORMAT_UINT8: u32 = 5;
/// A whole number in 16 bits.
pub const VXR_FORMAT_UINT16: u32 = 6;
/// A whole number in 32 bits.
pub const VXR_FORMAT_UINT32: u32 = 7;

/// A host's own vertex, and how quads become triangles for it.
pub struct vxr_layout(VertexLayout, TriangleOptions);

/// One attribute's place in a vertex.
#[repr(C)]
pub struct vxr_attribute {
    /// A VXR_ATTRIBUTE_ constant.
    pub attribute: u32,
    /// A VXR_FORMAT_ constant.
    pub format: u32,
    /// From 1 to 4.
    pub components: u32,
    /// Bytes from the start of the vertex.
    pub offset: u32,
}

/// Makes a layout whose vertices start `vertex_size` bytes apart, at most 2,048. Its attributes
/// must fit in that, and may not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_layout_new(
    def: *const vxr_triangle_def,
    vertex_size: usize,
    attributes: *const vxr_attribute,
    count: usize,
    layout: *mut *mut vxr_layout,
) -> vxr_result {
    call(|| {
        let convert = |given: &vxr_attribute| {
            let attribute = constant("attribute", given.attribute, Attribute::ALL)?;
            let format = constant("format", given.format, VertexFormat::ALL)?;
            Ok(VertexAttribute::new(attribute, format, given.components as _, given.offset as _))
        };
        let attributes: Vec<_> =
            slice("attributes", attributes, count)?.iter().map(convert).collect::<Result<_>>()?;
        let vertex = VertexLayout::new(vertex_size, &attributes)?;
        Out::new("layout", layout)?.own(vxr_layout(vertex, definition(def)?.options()?))
    })
}

/// Writes a VXR_LAYER_ of a mesh, with 4 vertices and 6 indices for each of `*quads`. With no room
/// in either buffer it only counts. Bytes that belong to no attribute are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_layout_fill(
    layout: *const vxr_layout,
    mesh: *const vxr_mesh,
    layer: u32,
    vertices: *mut c_void,
    vertex_bytes: usize,
    indices: *mut u32,
    index_capacity: usize,
    quads: *mut usize,
) -> vxr_result {
    call(|| {
        let vxr_layout(layout, options) = object("layout", layout)?;
        let SectionMesh { packed, blocks, .. } = &object("mesh", mesh)?.mesh;
        let layer = constant("layer", layer, &Layer::ALL)?;
        let vertices = slice_mut("vertices", vertices.cast(), vertex_bytes)?;
        let indices = slice_mut("indices", indices, index_capacity)?;
        Out::new("quads", quads)?.set(packed.quad_count(layer, options))?;
        if (vertex_bytes, index_capacity) != (0, 0) {
            layout.fill(packed, layer, blocks, options, vertices, indices)?;
        }
        Ok(())
    })
}

/// Frees a layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_layout_free(layout: *mut vxr_layout) {
    free(layout);
}
