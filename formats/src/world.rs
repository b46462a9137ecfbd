//! Imports straight into a [`World`], and the export of one.

use voxrt_core::BlockBox;
use voxrt_runtime::World;

use crate::contents::{Contents, ImportReport};
use crate::error::ImportError;
use crate::export::{Exported, ModelFormat, export_request, write_requested};
use crate::glb::{ExportError, GlbOptions, GlbParts};
use crate::options::ImportOptions;
use crate::source::ImportSource;

/// Gives [`World`] its imports and exports. An import that fails changes nothing.
pub trait WorldFiles: sealed::Sealed {
    /// Imports a folder, a file or a file's bytes. Its kind is told by its contents.
    ///
    /// A model or a schematic is pasted with its least corner at [`ImportOptions::at`]. Where it has
    /// air, the world stays as it is. Its block entities become cell data, and if it has biomes, its
    /// box gets them.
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

    /// Writes a box of the world as a schematic or a `.vox` file, and says what that could not hold.
    /// With no `area`, the box is the least one around the blocks that are loaded.
    ///
    /// The same blocks always give the same bytes, wherever in a world they are.
    fn export(&self, format: ModelFormat, area: Option<BlockBox>) -> Result<Exported, ExportError>;

    /// Updates the world, and gives all of it as the bytes of a `.glb` file. It takes none of the
    /// meshes that wait for the host, and works with meshing off too. If the world has resources,
    /// the file has their textures.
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
        let contents = Contents::read(&source.into(), self.blocks(), Some(self), options)?;
        Ok(contents.put_into(self)?)
    }

    fn export(&self, format: ModelFormat, area: Option<BlockBox>) -> Result<Exported, ExportError> {
        write_requested(&export_request(self, format, area)?)
    }

    fn export_glb(&mut self, options: &GlbOptions) -> Result<Vec<u8>, ExportError> {
        GlbParts::of_world(self, options)?.into_file(self.blocks())
    }
}
