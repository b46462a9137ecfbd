//! Imports straight into a [`World`], and the export of one.

use std::path::Path;

use voxrt_core::{BlockBox, BlockPos, BlockTable, Clip};
use voxrt_mesher::{Mesher, PackedMesh};
use voxrt_runtime::{Dimension, World};

use crate::{
    ExportError, GlbOptions, ImportError, ImportProgress, JavaOptions, JavaWorld, SkippedChunk,
    Structure, glb, meshes_to_glb,
};

/// What an import brought into a world.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportReport {
    /// The cells that the file spans in the world, unless it held no chunk.
    pub bounds: Option<BlockBox>,
    /// The sections that the file held. A Java world's include those of air.
    pub sections: usize,
    /// Whether the file's dimension has sky light.
    pub has_sky: bool,
    /// The blocks that the table lacked, sorted. They keep their names and act as plain cubes.
    pub unknown_blocks: Vec<String>,
    /// The chunks and region files that could not be read.
    pub skipped: Vec<SkippedChunk>,
    /// The number of chunks left out because the game had not finished generating them.
    pub unfinished_chunks: usize,
}

/// Gives [`World`] its imports and exports. An import that fails changes nothing.
pub trait WorldFiles: sealed::Sealed {
    /// Loads a Java world folder, a folder of regions or one `.mca` file, at its own coordinates
    /// and in place of the sections that were there. `progress` is called on the calling thread.
    ///
    /// A world that has had no blocks yet takes on the dimension's sky and lava, unless it was built
    /// with its own. If [`JavaOptions::area`] leaves chunks out, it also takes on the dimension's
    /// height, and its absent sections become unknown.
    fn import_java(
        &mut self,
        path: impl AsRef<Path>,
        options: &JavaOptions,
        progress: impl FnMut(ImportProgress),
    ) -> Result<ImportReport, ImportError>;

    /// Like [`import_java`](Self::import_java), for the bytes of one `.mca` file.
    fn import_java_bytes(
        &mut self,
        bytes: &[u8],
        options: &JavaOptions,
    ) -> Result<ImportReport, ImportError>;

    /// Pastes a `.vox` or `.schem` file with its least corner at `at`. Where the file has air, the
    /// world stays as it is.
    fn import_structure(
        &mut self,
        path: impl AsRef<Path>,
        at: impl Into<BlockPos>,
    ) -> Result<ImportReport, ImportError>;

    /// Like [`import_structure`](Self::import_structure), for a file's bytes.
    fn import_structure_bytes(
        &mut self,
        bytes: &[u8],
        at: impl Into<BlockPos>,
    ) -> Result<ImportReport, ImportError>;

    /// Updates the world, and gives all of it as the bytes of a `.glb` file. It takes none of the
    /// meshes that wait for the host, and works with meshing off too.
    fn export_glb(&mut self, options: &GlbOptions) -> Result<Vec<u8>, ExportError>;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for voxrt_runtime::World {}
}

impl WorldFiles for World {
    fn import_java(
        &mut self,
        path: impl AsRef<Path>,
        options: &JavaOptions,
        mut progress: impl FnMut(ImportProgress),
    ) -> Result<ImportReport, ImportError> {
        let host = (&**self.blocks(), Some(&*self));
        let (java, table) = JavaWorld::read_path(path.as_ref(), host, options, &mut progress)?;
        load(self, java, table)
    }

    fn import_java_bytes(
        &mut self,
        bytes: &[u8],
        options: &JavaOptions,
    ) -> Result<ImportReport, ImportError> {
        let (java, table) = JavaWorld::read_bytes(bytes, (self.blocks(), Some(self)), options)?;
        load(self, java, table)
    }

    fn import_structure(
        &mut self,
        path: impl AsRef<Path>,
        at: impl Into<BlockPos>,
    ) -> Result<ImportReport, ImportError> {
        paste(self, at.into(), |table| Structure::open(path, table))
    }

    fn import_structure_bytes(
        &mut self,
        bytes: &[u8],
        at: impl Into<BlockPos>,
    ) -> Result<ImportReport, ImportError> {
        paste(self, at.into(), |table| Structure::from_bytes(bytes, table))
    }

    fn export_glb(&mut self, options: &GlbOptions) -> Result<Vec<u8>, ExportError> {
        self.update()?;
        let (mut mesher, mut mesh) = (Mesher::new(), PackedMesh::default());
        let (mut meshes, mut quads) = (Vec::new(), 0);
        for pos in self.sections() {
            mesher.mesh(self.map(), self.light_map(), pos, self.mesh_options(), &mut mesh);
            if !mesh.is_empty() {
                quads += mesh.quads().len() as u64;
                meshes.push((pos, mesh.clone()));
                glb::check_size(quads, meshes.len())?;
            }
        }
        meshes_to_glb(meshes.iter().map(|(pos, mesh)| (*pos, mesh)), self.blocks(), options)
    }
}

fn load(
    world: &mut World,
    java: JavaWorld,
    table: BlockTable,
) -> Result<ImportReport, ImportError> {
    let height = (java.min_y, java.min_y + java.height as i32 - 1);
    let dimension = Dimension {
        sky: java.has_sky,
        fast_lava: java.has_fast_lava,
        cut_from: java.is_cut.then_some(height),
    };
    let JavaWorld { chunks, has_sky, unknown_blocks, skipped, unfinished_chunks, .. } = java;
    let loaded: Vec<_> = chunks.into_iter().flat_map(|chunk| chunk.sections).collect();
    let bounds = loaded.iter().map(|(pos, _)| pos.blocks()).reduce(BlockBox::union);
    let sections = loaded.len();
    world.with_grown_blocks(table, |world| world.import_sections(loaded, dimension))?;
    Ok(ImportReport { bounds, sections, has_sky, unknown_blocks, skipped, unfinished_chunks })
}

fn paste(
    world: &mut World,
    at: BlockPos,
    read: impl FnOnce(&mut BlockTable) -> Result<Structure, ImportError>,
) -> Result<ImportReport, ImportError> {
    let mut table = BlockTable::clone(world.blocks());
    let Structure { sections, bounds, unknown_blocks } = read(&mut table)?;
    let clip = Clip::new(bounds, sections);
    world.with_grown_blocks(table, |world| world.overlay(&clip, at))?;
    Ok(ImportReport {
        bounds: Some(BlockBox::new(at, at.offset(bounds.size().map(|cells| cells as i32 - 1)))),
        sections: clip.sections().len(),
        has_sky: true,
        unknown_blocks,
        ..ImportReport::default()
    })
}
