//! Meshes and light, as the flat arrays that JavaScript owns.

use voxrt::internal::{PackedMeshExt, UpdateExt};
use voxrt::mesh::{PackedMesh, TriangleMesh};

use crate::calls::mesh::alone::light_of;
use crate::calls::mesh::{eye_point, facings_of};
use crate::calls::prelude::*;

/// The most bytes that one layer's vertices may take in a host's own layout.
const MAX_VERTEX_BYTES: usize = 1 << 30;

/// It keeps its buffers from one mesh to the next.
pub(crate) struct Triangulator {
    options: TriangleOptions,
    triangles: TriangleMesh,
}

/// Block light in the low four bits, and sky light in the high four.
fn light_byte(light: Light) -> u8 {
    light.block | light.sky << 4
}

fn light_from_byte(byte: u8) -> Light {
    Light { block: byte & 15, sky: byte >> 4 }
}

pub fn world_mesh_options(world: &World, options: Out<MeshOptions>) -> Result {
    options.set(world.mesh_options())
}

pub fn mesh_place(mesh: &Mesh, convention: Convention, place: Out<MeshPlace>) -> Result {
    let section = mesh.quads.section;
    place.set(MeshPlace {
        section,
        origin: convention.section_origin(section),
        digest: mesh.quads.digest(),
    })
}

/// Where each facing of each layer ends.
pub fn mesh_ends(mesh: &Mesh, out: List<u32>) -> Result {
    out.set(facings_of(&mesh.quads.packed).as_flattened().iter().map(|quads| quads.end as u32))
}

pub fn mesh_extras(mesh: &Mesh, out: List<u32>) -> Result {
    out.set(bytemuck::cast_slice::<_, u32>(mesh.quads.packed.extras()))
}

pub fn check_triangle_options(options: TriangleOptions, blocks: &Table) -> Result {
    Ok(options.check(blocks)?)
}

pub fn triangulator_new(options: TriangleOptions, triangulator: Out<Triangulator>) -> Result {
    triangulator.set(Triangulator { options, triangles: TriangleMesh::default() })
}

pub fn triangulator_run(
    triangulator: &mut Triangulator,
    mesh: &Mesh,
    opaque: Out<Triangles>,
    cutout: Out<Triangles>,
    translucent: Out<Triangles>,
) -> Result {
    let Triangulator { options, triangles } = triangulator;
    mesh.quads.write_triangles(options, triangles)?;
    opaque.set(&triangles.opaque)?;
    cutout.set(&triangles.cutout)?;
    translucent.set(&triangles.translucent)
}

pub fn layout_vertices(
    layout: &Layout,
    mesh: &Mesh,
    layer: Layer,
    vertices: Out<Bytes>,
    indices: Room<u32>,
) -> Result {
    let (byte_count, index_count) = layout.sizes(mesh, layer);
    if byte_count > MAX_VERTEX_BYTES {
        return Err(Error::new(VXR_ERROR_TOO_LARGE, "a mesh's vertices would take over 1 GiB"));
    }
    let mut filled = zeroes(byte_count)?;
    indices.fill(index_count, |indices| layout.fill(mesh, layer, &mut filled, indices))?;
    vertices.set(Bytes(filled))
}

/// With no `light`, all is day.
pub fn mesher_mesh(
    mesher: &mut Mesher,
    options: MeshOptions,
    blocks: &Table,
    ids: &[BlockId],
    has_light: bool,
    light: &[u8],
    mesh: Out<Mesh>,
) -> Result {
    let light = Vec::from_iter(light.iter().copied().map(light_from_byte));
    mesh.set(mesher.mesh(options, blocks, ids, has_light.then_some(&light))?)
}

pub fn blocks_light_array(
    blocks: &Table,
    x: u16,
    y: u16,
    z: u16,
    sky: bool,
    ids: &[BlockId],
    out: List<u8>,
) -> Result {
    out.set(light_of(blocks, [x, y, z], sky, ids)?.into_iter().map(light_byte))
}

pub fn world_read_light_bytes(
    world: &World,
    area: BlockBox,
    light: Room<u8>,
    is_lit: Out<bool>,
) -> Result {
    let mut levels = zeroes(light.check(area.checked()?.volume())?)?;
    is_lit.set(world.read_light(area, &mut levels)?)?;
    light.set(levels.into_iter().map(light_byte))
}

pub fn sorted_indices(
    positions: Vec<[f32; 3]>,
    indices: Vec<u32>,
    eye: Vec3,
    out: List<u32>,
) -> Result {
    let mut triangles = Triangles::default();
    triangles.positions = positions;
    triangles.indices = indices;
    triangles.sort_for(eye_point(eye)?);
    out.set(triangles.indices)
}

/// Orders quads, all of them translucent, each of which starts a run of `stride` words.
pub fn translucent_order(
    blocks: &Table,
    words: &[u32],
    stride: usize,
    eye: Vec3,
    out: List<u32>,
) -> Result {
    let quads: Vec<u32> = words.chunks_exact(stride).flat_map(|quad| &quad[..4]).copied().collect();
    // All of them count as the last facing of the last layer.
    let mut ends = [0; 21];
    ends[20] = quads.len() as u32 / 4;
    let mesh = PackedMesh::from_raw([
        bytemuck::cast_slice(&quads),
        bytemuck::cast_slice(&ends),
        &[],
        &[],
        &[],
    ]);
    let mesh = mesh.ok_or_else(|| Error::invalid("these words are not packed quads"))?;
    out.set(mesh.translucent_order(blocks, eye_point(eye)?))
}
