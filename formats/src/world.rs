//! Imports straight into a [`World`], and the export of one.

use voxrt_core::{BlockBox, BlockPos, BlockTable, Clip, Section, SectionPos};
use voxrt_mesher::{Mesher, PackedMesh};
use voxrt_runtime::World;
use voxrt_runtime::internal::{
    GrowthCheck, ImportOrigin, LightMapExt, LoadingExt, TableExt, check_allocatable,
};

use crate::error::ImportError;
use crate::glb::{self, ExportError, GlbOptions, meshes_to_glb};
use crate::java::{JavaWorld, SkippedChunk};
use crate::kind::FileKind;
use crate::options::ImportOptions;
use crate::source::ImportSource;
use crate::structure::Structure;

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
    /// Imports a folder, a file or a file's bytes. Its kind is told by its contents.
    ///
    /// A model or a schematic is pasted with its least corner at [`ImportOptions::at`]. Where it has
    /// air, the world stays as it is.
    ///
    /// A Java world is loaded at its own coordinates, in place of the sections that were there. A
    /// world that has had no blocks yet takes on the settings of its dimension, except those that it
    /// was built with. If an area leaves chunks out, that world also takes on the dimension's height,
    /// and its absent sections become unknown.
    fn import<'a>(
        &mut self,
        source: impl Into<ImportSource<'a>>,
        options: &ImportOptions<'_>,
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
    fn import<'a>(
        &mut self,
        source: impl Into<ImportSource<'a>>,
        options: &ImportOptions<'_>,
    ) -> Result<ImportReport, ImportError> {
        let source = source.into();
        match FileKind::of(source.clone())? {
            FileKind::JavaWorld => {
                let (java, table) = JavaWorld::read(&source, self.blocks(), Some(self), options)?;
                load(self, java, table)
            }
            kind @ (FileKind::Vox | FileKind::Schem) => {
                let mut table = BlockTable::clone(self.blocks());
                let structure = Structure::read(kind, &source, &mut table)?;
                paste(self, structure, table, options.at)
            }
            FileKind::Save => {
                let why = "this is a save, which is opened or loaded, and not imported";
                Err(ImportError::Unsupported(why.into()))
            }
        }
    }

    fn export_glb(&mut self, options: &GlbOptions) -> Result<Vec<u8>, ExportError> {
        self.update()?;
        let mut mesher = Mesher::new();
        let mut mesh = PackedMesh::default();
        let mut meshes = Vec::new();
        let mut quads = 0;
        let mut growth = GrowthCheck::default();
        for pos in self.sections() {
            mesher.mesh(self.map(), self.light_map(), pos, self.mesh_options(), &mut mesh);
            if !mesh.is_empty() {
                quads += mesh.quads().len() as u64;
                meshes.push((pos, mesh.clone()));
                glb::check_size(quads, meshes.len())?;
                growth.check(quads as usize * size_of_val(&mesh.quads()[0]))?;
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
    let origin =
        ImportOrigin { dimension: java.dimension, cut_from: java.is_cut.then_some(height) };
    let has_sky = java.dimension.sky;
    let JavaWorld { chunks, unknown_blocks, skipped, unfinished_chunks, .. } = java;
    let sections = chunks.iter().map(|chunk| chunk.sections.len()).sum();
    check_allocatable(sections * size_of::<(SectionPos, Section)>())?;
    let mut loaded = Vec::with_capacity(sections);
    loaded.extend(chunks.into_iter().flat_map(|chunk| chunk.sections));
    let bounds = loaded.iter().map(|(pos, _)| pos.blocks()).reduce(BlockBox::union);

    world.with_grown_blocks(table, |world| world.import_sections(loaded, origin))?;
    Ok(ImportReport { bounds, sections, has_sky, unknown_blocks, skipped, unfinished_chunks })
}

fn paste(
    world: &mut World,
    structure: Structure,
    table: BlockTable,
    at: BlockPos,
) -> Result<ImportReport, ImportError> {
    let Structure { sections, bounds, unknown_blocks } = structure;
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
