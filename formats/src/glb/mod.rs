//! Meshes as binary glTF 2.0, coloured by their vertices, and textured if their table has resources.
//!
//! An export has two halves that share only bytes, since the npm package runs them in two modules:
//!
//! ```text
//!   meshes ──► GlbParts ──► outline and quads ────────► GlbWriter ──► head, vertices and tail
//!                   └─────► tiles ──► their PNG files ──────┘
//! ```

mod coincident;
mod contents;
mod document;
mod outline;
mod parts;
mod quad;
mod writer;

use voxrt_core::internal::DressingExt;
use voxrt_core::{BlockPos, BlockTable, SectionPos};
use voxrt_mesher::PackedMesh;
use voxrt_runtime::internal::check_allocatable;

pub use self::parts::GlbParts;
use self::quad::Vertex;
pub use self::writer::GlbWriter;
pub use crate::export::ExportError;

/// The most bytes in a file: glTF counts them in 32 bits.
pub(crate) const MAX_BYTES: u64 = if usize::BITS > 32 { u32::MAX as u64 } else { 1 << 30 };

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
    /// default quads [overlap](voxrt_mesher::TriangleOptions::overlap) a little, which closes pinholes.
    /// Those of a world with resources never do.
    pub exact_corners: bool,
}

impl Default for GlbOptions {
    fn default() -> Self {
        Self { ambient: 0.1, origin: None, exact_corners: false }
    }
}

/// Refuses so many quads and nodes early, if even a file with no textures may be too large.
fn check_size(quads: u64, nodes: usize) -> Result<(), ExportError> {
    const QUAD_BYTES: usize = 4 * Vertex::BYTES_WITHOUT_UV + 6 * size_of::<u32>();
    const JSON_BYTES_PER_NODE: u64 = 4096;
    let bytes = quads * QUAD_BYTES as u64 + (nodes as u64 + 1) * JSON_BYTES_PER_NODE;
    if bytes > MAX_BYTES { Err(ExportError::TooLarge { quads }) } else { Ok(()) }
}

/// The bytes of a `.glb` file with a node for each section that has any quad.
///
/// `blocks` is the table that the meshes were made with. If it has resources, the file has their
/// textures. The order of the meshes does not matter.
pub fn meshes_to_glb<'a>(
    meshes: impl IntoIterator<Item = (SectionPos, &'a PackedMesh)>,
    blocks: &BlockTable,
    options: &GlbOptions,
) -> Result<Vec<u8>, ExportError> {
    GlbParts::of_meshes(meshes.into_iter().collect(), blocks, options)?.into_file(blocks)
}

impl GlbParts {
    /// Runs the second half, with the pixels of the table that the parts were made with.
    pub(crate) fn into_file(self, blocks: &BlockTable) -> Result<Vec<u8>, ExportError> {
        let Self { outline, quads: mut buffer, tiles } = self;
        let mut writer = GlbWriter::new(outline);
        for tile in tiles {
            let png = blocks.pixels().and_then(|pixels| pixels.to_png(tile));
            writer.add_image(&png.unwrap_or_default())?;
        }
        writer.add_sections(&mut buffer)?;
        let pieces: [&[u8]; 3] = [&writer.head()?, &buffer, &writer.tail()?];
        check_allocatable(pieces.iter().map(|piece| piece.len()).sum())?;
        Ok(pieces.concat())
    }
}
