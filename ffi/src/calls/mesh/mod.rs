//! Meshes as packed quads and as indexed triangles.

pub mod layout;

pub mod alone;

use std::ffi::{CStr, c_char};

use voxrt::mesh::{PackedMesh, TriangleMesh};

pub(crate) use self::alone::Mesher;
pub(crate) use self::layout::Layout;
use super::prelude::*;

pub(crate) struct Mesh {
    pub quads: SectionMesh,
    /// They are made on first use.
    triangles: Option<Box<TriangleMesh>>,
}

impl Mesh {
    pub(crate) fn new(quads: SectionMesh) -> Self {
        Self { quads, triangles: None }
    }

    fn triangles(&mut self) -> &mut TriangleMesh {
        self.triangles.get_or_insert_with(|| self.quads.triangles().into())
    }
}

/// A value for each face, and one for no face.
pub(crate) fn by_facing<T>(each: impl Fn(Option<Face>) -> T) -> [T; 7] {
    std::array::from_fn(|index| each(Face::ALL.get(index).copied()))
}

pub(crate) fn facings_of(mesh: &PackedMesh) -> [[Range; 7]; 3] {
    Layer::ALL.map(|layer| by_facing(|face| mesh.facing(layer, face)))
}

pub(super) fn eye_point(eye: Vec3) -> Result<[f32; 3]> {
    let point = eye.map(|part| part as f32);
    let is_finite = point.iter().all(|part| part.is_finite());
    if is_finite { Ok(point) } else { Err(Error::invalid("`eye` must be finite")) }
}

/// A mesh's section and its packed quads, with nothing copied.
#[cfg(not(target_family = "wasm"))]
pub fn mesh_quads(mesh: &Mesh, quads: Out<SectionMesh>) -> Result {
    quads.set(&mesh.quads)
}

/// Lists the words of all quads in a VXR_PACKED_ layout.
pub fn mesh_words(mesh: &Mesh, packed: PackedLayout, out: List<u32>) -> Result {
    out.set(mesh.quads.packed.to_words(packed))
}

/// Lists the numbers of the translucent quads in the order to draw them in, the farthest from `eye`
/// first. `eye` is in voxrt's axes, from the mesh's least corner.
#[cfg(not(target_family = "wasm"))]
pub fn mesh_translucent_order(mesh: &Mesh, eye: Vec3, out: List<u32>) -> Result {
    out.set(mesh.quads.packed.translucent_order(&mesh.quads.blocks, eye_point(eye)?))
}

/// A hash of a mesh's place and its quads, the same on every target within a release, and 0 if it
/// is empty. Its sum over a world's meshes is the mesh_hash that the command voxrt prints.
#[cfg(not(target_family = "wasm"))]
pub fn mesh_digest(mesh: &Mesh, digest: Out<Wide>) -> Result {
    digest.set(mesh.quads.digest())
}

/// Makes a mesh's triangles by other choices than the defaults, which ends earlier views of them.
#[cfg(not(target_family = "wasm"))]
pub fn mesh_triangulate(mesh: &mut Mesh, def: TriangleOptions) -> Result {
    def.check(&mesh.quads.blocks)?;
    Ok(mesh.quads.write_triangles(&def, mesh.triangles.get_or_insert_default())?)
}

/// The triangles of a VXR_LAYER_, which are made on first use. The view holds until the mesh is
/// triangulated again or freed. An array with nothing in it is NULL.
#[cfg(not(target_family = "wasm"))]
pub fn mesh_triangles(mesh: &mut Mesh, layer: Layer, triangles: Out<Triangles>) -> Result {
    triangles.set(mesh.triangles().layer(layer))
}

/// Reorders the indices of the translucent triangles, the farthest from `eye` first; take their
/// view again afterwards. `eye` is in the same space as their positions.
#[cfg(not(target_family = "wasm"))]
pub fn mesh_sort_triangles(mesh: &mut Mesh, eye: Vec3) -> Result {
    let eye = eye_point(eye)?;
    Ok(mesh.triangles().translucent.sort_for(eye))
}

/// Converts a point or a direction to an engine's axes, or back: the same call does both.
pub fn convention_vector(convention: Convention, vector: Vec3, out: Out<Vec3>) -> Result {
    out.set(convention.vector(vector))
}

/// Converts a cell likewise. On either side it is named by its least corner.
pub fn convention_cell(convention: Convention, cell: BlockPos, out: Out<BlockPos>) -> Result {
    out.set(convention.cell(cell.checked()?))
}

/// Where an engine must place the mesh of a section.
#[cfg(not(target_family = "wasm"))]
pub fn convention_section_origin(
    convention: Convention,
    section: SectionPos,
    out: Out<Vec3>,
) -> Result {
    out.set(convention.section_origin(section))
}

/// Text with a NUL after it, made while compiling.
macro_rules! terminated {
    ($text:expr) => {{
        static BYTES: [u8; $text.len() + 1] = {
            let mut bytes = [0; $text.len() + 1];
            bytes.split_at_mut($text.len()).0.copy_from_slice($text.as_bytes());
            assert!(CStr::from_bytes_with_nul(&bytes).is_ok());
            bytes
        };
        BYTES.as_ptr().cast()
    }};
}

/// GLSL (3.30, or ES 3.00) that decodes a packed quad in a vertex shader. It never expires.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_glsl() -> *const c_char {
    terminated!(voxrt::mesh::GLSL)
}

/// The same in WGSL.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_wgsl() -> *const c_char {
    terminated!(voxrt::mesh::WGSL)
}

/// How bright a corner is in daylight, as a factor on its linear colour, for a light level from 0
/// to 15, an occlusion from 0 to 3, and the y of its normal.
#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
pub extern "C" fn vxr_brightness(level: f32, occlusion: f32, normal_y: f32) -> f32 {
    voxrt::mesh::brightness(level, occlusion, normal_y)
}
