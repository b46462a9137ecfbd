//! What to import, and how.

use std::fmt;

use voxrt_core::{BlockBox, BlockPos};
use voxrt_runtime::internal::MemoryRoom;

use crate::error::{ImportError, READ_A_PART};
use crate::java::JavaReader;

const GIBIBYTE: u64 = 1 << 30;

/// How a file is imported. Each kind of file ignores the options that are not for it.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct ImportOptions<'a> {
    /// Where the least corner of a model or a schematic goes. A world keeps its own coordinates.
    pub at: BlockPos,
    /// What to read of a Java world.
    pub java: JavaOptions,
    /// The Java world that lies under the edits of a save, if it is such a save.
    pub base: Option<&'a JavaReader>,
    /// Called on the calling thread as the chunks of a world are read.
    pub progress: Option<&'a dyn Fn(ImportProgress)>,
}

impl fmt::Debug for ImportOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = f.debug_struct("ImportOptions");
        options.field("at", &self.at).field("java", &self.java).finish_non_exhaustive()
    }
}

impl ImportOptions<'_> {
    /// The defaults, with the least corner of a model or a schematic at this cell.
    pub fn at(corner: impl Into<BlockPos>) -> Self {
        Self { at: corner.into(), ..Self::default() }
    }
}

/// What to import of a Java world, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JavaOptions {
    /// Which dimension of a world folder: `overworld`, `nether`, `end` or `namespace:name`. By
    /// default it is the overworld, or else the only one there is.
    pub dimension: Option<String>,
    /// If set, only the chunks that this box passes through are read, each at its whole height.
    pub area: Option<BlockBox>,
    /// Whether to keep the light that the game stored. Off by default.
    pub stored_light: bool,
    /// Whether to keep the ticks that the game had booked. Off by default.
    pub stored_ticks: bool,
    /// Whether to decode chunks on the world's threads, or with no world on the rayon pool that
    /// calls, or else on one thread for each core. On by default; WASM ignores it.
    /// The result is the same either way.
    pub parallel: bool,
    /// The most bytes that the result may take: by default 8 GiB, or 1 GiB on 32-bit targets.
    pub memory_limit: u64,
    /// How many threads to start where [`Self::parallel`] says one for each core. 0 is that.
    pub(crate) threads: usize,
    /// That of the world that is imported into, if it has one.
    pub(crate) world_limit: Option<MemoryRoom>,
}

impl JavaOptions {
    /// Whether the result may take so many bytes.
    pub(crate) fn check_memory(&self, bytes: u64) -> Result<(), ImportError> {
        match self.world_limit {
            Some(MemoryRoom { limit, left }) if bytes > left => {
                Err(ImportError::MemoryLimit(limit))
            }
            _ if bytes > self.memory_limit => Err(ImportError::TooLarge(format!(
                "the world needs more than its memory limit of {} bytes; {READ_A_PART}",
                self.memory_limit
            ))),
            _ => Ok(()),
        }
    }
}

/// How far an import, a relighting or a conversion has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportProgress {
    /// The chunks dealt with so far. A conversion counts larger parts of a world.
    pub done: usize,
    /// How many there are in all.
    pub total: usize,
}

impl Default for JavaOptions {
    fn default() -> Self {
        let memory_limit = if usize::BITS > 32 { 8 * GIBIBYTE } else { GIBIBYTE };
        Self {
            dimension: None,
            area: None,
            stored_light: false,
            stored_ticks: false,
            parallel: true,
            memory_limit,
            threads: 0,
            world_limit: None,
        }
    }
}
