//! Filling a host's own vertices.

use std::ffi::c_void;

use voxrt::internal::VertexLayoutExt;
use voxrt::mesh::VertexLayout;

use crate::calls::prelude::*;

const VERTICES_PER_QUAD: usize = 4;
const INDICES_PER_QUAD: usize = 6;

pub(crate) struct Layout {
    vertex: VertexLayout,
    options: TriangleOptions,
    /// The runs of bytes in a vertex that belong to attributes.
    written: Vec<Range>,
}

impl Layout {
    /// The bytes of vertices and the indices that a layer takes.
    pub(crate) fn sizes(&self, mesh: &Mesh, layer: Layer) -> (usize, usize) {
        let quads = mesh.quads.packed.quad_count(layer, &self.options);
        (quads.saturating_mul(VERTICES_PER_QUAD * self.vertex.stride()), quads * INDICES_PER_QUAD)
    }

    pub(crate) fn fill(
        &self,
        mesh: &Mesh,
        layer: Layer,
        vertices: &mut [u8],
        indices: &mut [u32],
    ) -> Result {
        let SectionMesh { packed, blocks, .. } = &mesh.quads;
        self.vertex.fill(packed, layer, blocks, &self.options, vertices, indices)?;
        Ok(())
    }
}

/// Makes a layout whose vertices start `vertex_size` bytes apart, at most 2,048. Its attributes must fit
/// in that, and may not overlap.
pub fn layout_new(
    def: TriangleOptions,
    vertex_size: usize,
    attributes: Vec<VertexAttribute>,
    layout: Out<Layout>,
) -> Result {
    let vertex = VertexLayout::new(vertex_size, &attributes)?;
    layout.set(Layout { written: vertex.written_runs(), vertex, options: def })
}

/// Writes a VXR_LAYER_ of a mesh, with 4 vertices and 6 indices for each of `*quads`. With no room
/// in either buffer it only counts. Bytes that belong to no attribute are left alone.
#[cfg(not(target_family = "wasm"))]
pub unsafe fn layout_fill(
    layout: &Layout,
    mesh: &Mesh,
    layer: Layer,
    vertices: *mut c_void,
    vertex_bytes: usize,
    indices: Room<u32>,
    quads: Out<usize>,
) -> Result {
    let mut vertices =
        Room::<u8>::new("vertices", vertices.cast(), vertex_bytes, None, Lender::NONE)?;
    let (byte_count, index_count) = layout.sizes(mesh, layer);
    quads.set(index_count / INDICES_PER_QUAD)?;
    if vertices.is_absent() && indices.is_absent() {
        return Ok(());
    }
    vertices.check(byte_count)?;
    indices.check(index_count)?;
    let fill = |vertices: &mut [u8]| {
        indices.fill(index_count, |indices| layout.fill(mesh, layer, vertices, indices))
    };
    let stride = layout.vertex.stride();
    if matches!(layout.written.as_slice(), [whole] if whole.len() == stride) {
        return vertices.fill(byte_count, fill);
    }
    // The bytes between attributes may be uninitialised and must stay, so they cannot be in a slice.
    let mut filled = zeroes(byte_count)?;
    fill(&mut filled)?;
    for (index, vertex) in filled.chunks_exact(stride).enumerate() {
        for run in &layout.written {
            vertices.write_at(index * stride + run.start, &vertex[run.clone()]);
        }
    }
    Ok(())
}
