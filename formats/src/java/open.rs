//! Reads a Java world, or an area of it, into memory.

use voxrt_core::BlockTable;
use voxrt_runtime::World;
use voxrt_runtime::internal::MemoryExt;

use super::chunk_range::ChunkRange;
use super::import::NO_TERRAIN;
use super::reader::JavaReader;
use super::threads::Threads;
use super::world::JavaWorld;
use crate::error::ImportError;
use crate::kind::FileKind;
use crate::options::ImportOptions;
use crate::source::ImportSource;

impl JavaWorld {
    /// Reads anything that [`JavaReader::open`] takes. With the bytes of one region, the chunks that
    /// it keeps in `.mcc` files are skipped.
    ///
    /// A chunk that cannot be read is listed in [`skipped`](Self::skipped) while the rest load. It
    /// is an error only if there are such chunks and no others.
    pub fn open<'a>(
        source: impl Into<ImportSource<'a>>,
        blocks: &mut BlockTable,
        options: &ImportOptions<'_>,
    ) -> Result<Self, ImportError> {
        let (world, grown) = Self::read(&source.into(), blocks, None, options)?;
        *blocks = grown;
        Ok(world)
    }

    /// The world, and a copy of `blocks` that has grown by what it needs. If there is a
    /// `destination`, chunks are decoded on its threads, and within its memory limit.
    pub(crate) fn read(
        source: &ImportSource<'_>,
        blocks: &BlockTable,
        destination: Option<&World>,
        options: &ImportOptions<'_>,
    ) -> Result<(Self, BlockTable), ImportError> {
        let reader = JavaReader::open(source.clone(), options.java.dimension.as_deref())?;
        let (world, grown) = Self::read_part(&reader, blocks, destination, options)?;
        world.check_any_chunk_was_read()?;
        Ok((world, grown))
    }

    /// The same, but it is no error if no chunk can be read.
    pub(crate) fn read_part(
        reader: &JavaReader,
        blocks: &BlockTable,
        destination: Option<&World>,
        options: &ImportOptions<'_>,
    ) -> Result<(Self, BlockTable), ImportError> {
        let mut java = options.java.clone();
        java.world_limit = destination.and_then(World::memory_room).or(java.world_limit);
        let threads = Threads::new(destination, if java.parallel { java.threads } else { 1 });
        let report = options.progress.unwrap_or(&|_| {});
        reader.read(ChunkRange::of_area(java.area), blocks, &threads, &java, report)
    }

    /// It is an error if chunks were skipped and none was read.
    pub(super) fn check_any_chunk_was_read(&self) -> Result<(), ImportError> {
        let Some(first_skipped) = self.skipped.first() else { return Ok(()) };
        if !self.chunks.is_empty() {
            Ok(())
        } else if self.skipped.iter().all(|skipped| skipped.cause == NO_TERRAIN) {
            let message = "these regions hold no terrain; blocks are in the folder `region`";
            Err(ImportError::Unsupported(message.into()))
        } else {
            let cause = format!("no chunk could be read; {first_skipped}");
            Err(ImportError::Damaged { kind: FileKind::JavaWorld, cause })
        }
    }
}
