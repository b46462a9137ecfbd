//! The options that a world is built with.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use voxrt_core::internal::MapSettingsExt;
use voxrt_core::{Absent, BlockTable, SectionMap, Simd};
use voxrt_mesher::MeshOptions;

use crate::allocation::check_allocatable;
use crate::error::Result;
use crate::meshes::{Meshes, Outbox};
use crate::pool::Pool;
use crate::storage::BaseKind;
use crate::world::{ChosenSettings, Settings};
use crate::{Dimension, World, WorldError};

const GIBIBYTE: usize = 1 << 30;
/// Growing a hash table takes half as much again for a moment, and 4 GiB is all there is.
const MEMORY_LIMIT_ON_32_BITS: usize = GIBIBYTE + GIBIBYTE / 2;
/// More than making the built-in block table needs.
const BUILTIN_TABLE_BYTES: usize = 8 << 20;

/// How many sections one mesh covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Batch {
    /// One.
    #[default]
    Single = 1,
    /// 2×2×2.
    Two = 2,
    /// 4×4×4.
    Four = 4,
}

/// Batches as C and JavaScript number them.
#[easy_ext::ext(BatchExt)]
pub impl Batch {
    /// The batch with this many sections along each axis: 1, 2 or 4.
    fn of_side(sections: u32) -> Option<Batch> {
        [Self::Single, Self::Two, Self::Four].into_iter().find(|&batch| batch as u32 == sections)
    }
}

/// Makes a [`World`] with other than the default choices. [`World::builder`] gives one.
///
/// What absent sections stand for, the height and the [`Dimension`] are the world's settings. One
/// that is not chosen here is taken from a save or an import, and one that a save contradicts is an
/// error.
#[derive(Clone, Debug)]
#[must_use]
pub struct WorldBuilder {
    blocks: Option<Arc<BlockTable>>,
    pub(crate) chosen: ChosenSettings,
    simd: Simd,
    pub(crate) threads: usize,
    light: bool,
    coloured_light: bool,
    meshing: bool,
    mesh_options: MeshOptions,
    batch: Batch,
    mesh_limit: usize,
    memory_limit: usize,
    keeps_edits: bool,
    pub(crate) on_error: Option<ErrorHandler>,
}

/// What [`WorldBuilder::on_error`] was given.
#[derive(Clone)]
pub struct ErrorHandler(pub Arc<dyn Fn(&WorldError) + Send + Sync>);

impl fmt::Debug for ErrorHandler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ErrorHandler")
    }
}

impl Default for WorldBuilder {
    fn default() -> Self {
        let memory_limit = if usize::BITS > 32 { usize::MAX } else { MEMORY_LIMIT_ON_32_BITS };
        Self {
            blocks: None,
            chosen: ChosenSettings::default(),
            simd: Simd::detect(),
            threads: 0,
            light: true,
            coloured_light: false,
            meshing: true,
            mesh_options: MeshOptions::default(),
            batch: Batch::Single,
            mesh_limit: GIBIBYTE,
            memory_limit,
            keeps_edits: true,
            on_error: None,
        }
    }
}

impl WorldBuilder {
    /// The blocks that the world may hold. The default is [`BlockTable::builtin`].
    pub fn blocks(self, table: impl Into<Arc<BlockTable>>) -> Self {
        Self { blocks: Some(table.into()), ..self }
    }

    /// What a section that is not loaded stands for. The default is air.
    pub fn absent(mut self, absent: Absent) -> Self {
        self.chosen.absent = Some(absent);
        self
    }

    /// Bounds the height to whole sections, such as `-64..=319`. All beyond is known air.
    pub fn height(mut self, height: RangeInclusive<i32>) -> Self {
        self.chosen.height = Some(height.into_inner());
        self
    }

    /// The instructions that the kernels use. The default is the best that the processor has.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// How many threads work in an update. 1 starts none, and the default, 0, is one for each core.
    /// With any number but 1, a world from [`Self::open`] reads, generates and saves on one more.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Whether light is worked out. Without it, meshes are lit as by an open sky.
    pub fn light(self, light: bool) -> Self {
        Self { light, ..self }
    }

    /// Whether block light is also kept in red, green and blue. It is off by default.
    pub fn coloured_light(self, coloured: bool) -> Self {
        Self { coloured_light: coloured, ..self }
    }

    /// Whether meshes are made. A server turns them off.
    pub fn meshing(self, meshing: bool) -> Self {
        Self { meshing, ..self }
    }

    /// What goes into a mesh.
    pub fn mesh_options(self, mesh_options: MeshOptions) -> Self {
        Self { mesh_options, ..self }
    }

    /// How many sections one mesh covers. More make fewer draw calls, and larger uploads.
    pub fn batch(self, batch: Batch) -> Self {
        Self { batch, ..self }
    }

    /// Meshing pauses while the meshes that have not been taken would fill this many bytes as
    /// triangles, which is 17 times what they fill packed. The default is 1 GiB.
    pub fn mesh_limit(self, bytes: usize) -> Self {
        Self { mesh_limit: bytes, ..self }
    }

    /// What the world may hold, apart from meshes, before calls that need more fail. By default
    /// there is no limit, except on 32-bit targets such as WebAssembly, where it is 1.5 GiB.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Chooses all the settings of a dimension at once, such as those of another world.
    pub fn dimension(mut self, dimension: Dimension) -> Self {
        self.chosen.dimension = dimension.into();
        self
    }

    /// Whether an edited section outlives [`World::unload_section`], as it does by default. Turn it
    /// off for a world that mirrors blocks which the host keeps elsewhere.
    pub fn keep_edits(self, keeps_edits: bool) -> Self {
        Self { keeps_edits, ..self }
    }

    /// Has a function told when a world's source fails to load or to save. Without one, an update
    /// returns the error, and a failure while the world is dropped goes to standard error.
    pub fn on_error(self, handler: impl Fn(&WorldError) + Send + Sync + 'static) -> Self {
        Self { on_error: Some(ErrorHandler(Arc::new(handler))), ..self }
    }

    /// Makes the world, which is empty.
    ///
    /// # Errors
    /// If the height is not whole sections, there are too many threads, or memory has run out.
    pub fn build(self) -> Result<World> {
        let blocks = match self.blocks {
            Some(blocks) => blocks,
            None => {
                check_allocatable(BUILTIN_TABLE_BYTES)?;
                BlockTable::builtin().into()
            }
        };
        let absent = self.chosen.absent.unwrap_or_default();
        let mut map = SectionMap::new(blocks).with_absent(absent).with_simd(self.simd);
        if let Some((min, max)) = self.chosen.height {
            map = map.with_height(min..=max)?;
        }
        let settings = Settings {
            chosen: self.chosen,
            memory_limit: self.memory_limit,
            coloured_light: self.coloured_light,
            keeps_edits: self.keeps_edits,
            base: Some(if absent == Absent::Unknown { BaseKind::ByHand } else { BaseKind::Air }),
            dimension: self.chosen.dimension.or_default().into(),
            spawn: None,
        };
        let outbox = Outbox::new(self.batch, self.mesh_limit, self.memory_limit);
        let meshes = self.meshing.then(|| Meshes::new(self.mesh_options, outbox));
        Ok(World::from_parts(map, self.light, meshes, Pool::new(self.threads)?, settings))
    }
}
