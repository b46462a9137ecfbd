//! Meshes as binary glTF 2.0, coloured by their vertices.

mod document;
mod geometry;
mod outline;
mod vertex;

use voxrt_core::internal::sorted_by;
use voxrt_core::{BlockPos, BlockTable, SectionPos};
use voxrt_mesher::{Mesher, PackedMesh, TriangleMesh, TriangleOptions};
use voxrt_runtime::internal::{
    Coded, ErrorCode, GrowthCheck, StoredLightExt, UpdateExt, check_allocatable,
};
use voxrt_runtime::{World, WorldError};

use self::geometry::Geometry;
use self::outline::Outline;
use self::vertex::Vertex;

/// The most bytes in a file: glTF counts them in 32 bits.
const MAX_BYTES: u64 = if usize::BITS > 32 { u32::MAX as u64 } else { 1 << 30 };
const JSON_TREE_BYTES_PER_NODE: usize = 16 << 10;
/// Up to here a viewer's 32-bit floats still resolve a thousandth of a block.
const NEAR: u32 = 8192;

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
    /// Whether corners lie exactly on their blocks' edges, as welding or printing a mesh needs. By
    /// default quads [overlap](TriangleOptions::overlap) a little, which closes pinholes.
    pub exact_corners: bool,
}

impl Default for GlbOptions {
    fn default() -> Self {
        Self { ambient: 0.1, origin: None, exact_corners: false }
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

/// At most the bytes of a file with so many quads and nodes, if a file may be that large.
fn check_size(quads: u64, nodes: usize) -> Result<usize, ExportError> {
    const QUAD_BYTES: usize = 4 * size_of::<Vertex>() + 6 * size_of::<u32>();
    const JSON_BYTES_PER_NODE: u64 = 4096;
    let bytes = quads * QUAD_BYTES as u64 + (nodes as u64 + 1) * JSON_BYTES_PER_NODE;
    if bytes > MAX_BYTES { Err(ExportError::TooLarge { quads }) } else { Ok(bytes as usize) }
}

/// The bytes of a `.glb` file with a node for each section that has any quad.
///
/// `blocks` is the table that the meshes were made with. The order of the meshes does not matter.
pub fn meshes_to_glb<'a>(
    meshes: impl IntoIterator<Item = (SectionPos, &'a PackedMesh)>,
    blocks: &BlockTable,
    options: &GlbOptions,
) -> Result<Vec<u8>, ExportError> {
    GlbParts::of_meshes(meshes.into_iter().collect(), blocks, options)?.into_file()
}

/// A file but for its head. The npm package makes that in another module, which has the code that
/// writes JSON. The file is the head, the vertices and the indices, in that order.
pub struct GlbParts {
    outline: Outline,
    /// The bytes of all vertices.
    pub vertices: Vec<u8>,
    /// The bytes of all indices.
    pub indices: Vec<u8>,
}

impl GlbParts {
    /// Updates a world, and meshes all of it anew.
    pub fn of_world(world: &mut World, options: &GlbOptions) -> Result<Self, ExportError> {
        world.update()?;
        let mut mesher = Mesher::new();
        let mut mesh = PackedMesh::default();
        let mut meshes = Vec::new();
        let mut quads = 0;
        let mut growth = GrowthCheck::default();
        for pos in world.sections() {
            mesher.mesh(world.map(), world.light_map(), pos, world.mesh_options(), &mut mesh);
            if !mesh.is_empty() {
                quads += mesh.quads().len() as u64;
                meshes.push((pos, mesh.clone()));
                check_size(quads, meshes.len())?;
                growth.check(quads as usize * size_of_val(&mesh.quads()[0]))?;
            }
        }
        let meshes = meshes.iter().map(|(pos, mesh)| (*pos, mesh)).collect();
        Self::of_meshes(meshes, world.blocks(), options)
    }

    fn of_meshes(
        mut meshes: Vec<(SectionPos, &PackedMesh)>,
        blocks: &BlockTable,
        options: &GlbOptions,
    ) -> Result<Self, ExportError> {
        if !(0.0..=1.0).contains(&options.ambient) {
            return Err(ExportError::BadAmbient(options.ambient));
        }
        meshes.retain(|(_, mesh)| !mesh.is_empty());
        let meshes = sorted_by(meshes, |(pos, _)| pos.to_array());
        let quads: u64 = meshes.iter().map(|(_, mesh)| mesh.quads().len() as u64).sum();
        check_allocatable(check_size(quads, meshes.len())?)?;
        let origin = options.origin.map_or_else(|| default_origin(&meshes), BlockPos::to_array);
        let mut geometry = Geometry::new(quads as usize, options.ambient);
        let mut triangle_options = TriangleOptions::default();
        if options.exact_corners {
            triangle_options.overlap = 0.0;
        }
        let mut triangles = TriangleMesh::default();
        for (pos, mesh) in meshes {
            let written = mesh.write_triangles(blocks, &triangle_options, &mut triangles);
            written.expect("options with no atlas suit every table");
            geometry.add_section(pos, &triangles);
        }
        let Geometry { sections, vertices, indices, .. } = geometry;
        let outline =
            Outline { origin, sections, vertex_bytes: vertices.len(), index_bytes: indices.len() };
        Ok(Self { outline, vertices, indices })
    }

    /// What [`glb_head`] needs, as bytes that hold within one release.
    pub fn outline(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.outline).expect("plain data can be encoded")
    }

    pub(crate) fn into_file(self) -> Result<Vec<u8>, ExportError> {
        let head = checked_head(&self.outline)?;
        let parts = [head, self.vertices, self.indices];
        check_allocatable(parts.iter().map(Vec::len).sum())?;
        Ok(parts.concat())
    }
}

/// The head of the file with this [outline](GlbParts::outline), or why there is none.
pub fn glb_head(outline: &[u8]) -> Result<Vec<u8>, String> {
    let outline = postcard::from_bytes(outline).map_err(|error| error.to_string())?;
    checked_head(&outline).map_err(|error| error.to_string())
}

fn checked_head(outline: &Outline) -> Result<Vec<u8>, ExportError> {
    check_allocatable(outline.sections.len().saturating_mul(JSON_TREE_BYTES_PER_NODE))?;
    Ok(document::head(outline))
}

fn default_origin(meshes: &[(SectionPos, &PackedMesh)]) -> [i32; 3] {
    let corners = || meshes.iter().map(|(pos, _)| pos.origin().to_array());
    if corners().flatten().all(|coordinate| coordinate.unsigned_abs() <= NEAR) {
        return [0; 3];
    }
    [0, 1, 2].map(|axis| corners().map(|corner| corner[axis]).min().unwrap_or(0))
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
