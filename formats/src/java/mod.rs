//! Worlds of Minecraft Java Edition, from 1.18 on.

mod chunk;
mod folders;
mod import;
mod light;
mod region;

use std::fmt;
use std::path::Path;

use foldhash::HashSet;
use voxrt_core::{BlockBox, BlockTable, Section, SectionPos};

use self::import::{Host, Import};
use self::light::ChunkLight;
pub use self::light::StoredLight;
use self::region::Region;
pub(crate) use self::region::{HEADER_BYTES, looks_like_region};
use crate::ImportError;
use crate::detect::foreign;
use crate::error::{read_file, read_start};

/// The blocks of one dimension of a Java Edition world.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JavaWorld {
    /// The fully generated chunks, sorted by x and then z.
    pub chunks: Vec<JavaChunk>,
    /// The y of the lowest cells, such as -64.
    pub min_y: i32,
    /// The number of cells from there up, such as 384. It is 0 if there are no chunks.
    pub height: u32,
    /// Whether the dimension has sky light.
    pub has_sky: bool,
    /// Whether it is a Nether, where lava's current is stronger.
    pub has_fast_lava: bool,
    /// Whether [`JavaOptions::area`] has left any of the world out.
    pub is_cut: bool,
    /// The chunks and region files that could not be read.
    pub skipped: Vec<SkippedChunk>,
    /// The number of chunks left out because the game had not finished generating them.
    pub unfinished_chunks: usize,
    /// The blocks that the table lacked, sorted. Their states are now placeholders.
    pub unknown_blocks: Vec<String>,
}

/// A column of sections.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JavaChunk {
    /// The x of its sections.
    pub x: i32,
    /// The z of its sections.
    pub z: i32,
    /// Every section of the world's height, from the bottom up, those of air included.
    pub sections: Vec<(SectionPos, Section)>,
    /// Whether the game had finished lighting it.
    pub is_lit: bool,
    light: Option<ChunkLight>,
}

/// A chunk that is damaged or too old, or a whole region file that is unreadable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SkippedChunk {
    /// Its x and z, counted in chunks, or `None` for a whole file. If neither the file's name nor
    /// any of its chunks tells where the region lies, they count from the region's corner.
    pub chunk: Option<[i32; 2]>,
    /// The name of its region file. It is empty for bytes.
    pub file: String,
    /// What is wrong.
    pub cause: String,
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
    /// Whether to decode chunks on the world's threads, or with no world on the current rayon
    /// pool. On by default; WASM ignores it. The result is the same either way.
    pub parallel: bool,
    /// The most bytes that the result may take: by default 8 GiB, or 1 GiB on 32-bit targets.
    pub memory_limit: u64,
}

/// How far an import has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportProgress {
    /// The chunks dealt with so far.
    pub done: usize,
    /// The chunks that the region files list.
    pub total: usize,
}

impl Default for JavaOptions {
    fn default() -> Self {
        let memory_limit = if usize::BITS > 32 { 8 << 30 } else { 1 << 30 };
        Self { dimension: None, area: None, stored_light: false, parallel: true, memory_limit }
    }
}

impl JavaWorld {
    /// Reads a world folder, a folder of region files, or one `.mca` file.
    ///
    /// A chunk that cannot be read is listed in [`skipped`](Self::skipped) while the rest load. It
    /// is an error only if there are such chunks and no others.
    pub fn open(
        path: impl AsRef<Path>,
        blocks: &mut BlockTable,
        options: &JavaOptions,
    ) -> Result<Self, ImportError> {
        Self::open_with_progress(path, blocks, options, |_| {})
    }

    /// Like [`open`](Self::open), and calls `progress` on the calling thread as it goes.
    pub fn open_with_progress(
        path: impl AsRef<Path>,
        blocks: &mut BlockTable,
        options: &JavaOptions,
        mut progress: impl FnMut(ImportProgress),
    ) -> Result<Self, ImportError> {
        let world;
        (world, *blocks) = Self::read_path(path.as_ref(), (blocks, None), options, &mut progress)?;
        Ok(world)
    }

    pub(crate) fn read_path(
        path: &Path,
        host: Host,
        options: &JavaOptions,
        progress: &mut dyn FnMut(ImportProgress),
    ) -> Result<(Self, BlockTable), ImportError> {
        let mut found = folders::region_files(path, options.dimension.as_deref())?;
        let is_alone = found.files == [path];
        let all_files = found.files.len();
        found.files.retain(|file| Region::new(&[], Some(file)).touches(options.area));
        let listed = found.files.iter().map(|file| {
            let header = read_start(file, HEADER_BYTES as u64).unwrap_or_default();
            Region::new(&header, Some(file)).slots(options.area).len()
        });
        let mut import = Import::new(host, options, listed.sum(), progress);
        if found.files.len() < all_files {
            import.note_cut();
        }
        for file in &found.files {
            match read_file(file) {
                Ok(bytes) if is_alone && !is_region(&bytes) => return Err(foreign(&bytes, REGION)),
                Ok(bytes) => import.add_region(Region::new(&bytes, Some(file)))?,
                Err(error) if is_alone => return Err(error),
                Err(error) => import.skip_file(Region::new(&[], Some(file)), error.to_string()),
            }
        }
        import.finish(found.is_nether)
    }

    /// Reads the bytes of one `.mca` file. Chunks that it keeps in `.mcc` files are skipped.
    pub fn from_region_bytes(
        bytes: &[u8],
        blocks: &mut BlockTable,
        options: &JavaOptions,
    ) -> Result<Self, ImportError> {
        let world;
        (world, *blocks) = Self::read_bytes(bytes, (blocks, None), options)?;
        Ok(world)
    }

    pub(crate) fn read_bytes(
        bytes: &[u8],
        host: Host,
        options: &JavaOptions,
    ) -> Result<(Self, BlockTable), ImportError> {
        if !is_region(bytes) {
            return Err(foreign(bytes, REGION));
        }
        let progress = &mut |_| {};
        let mut import = Import::new(host, options, 0, progress);
        import.add_region(Region::new(bytes, None))?;
        import.finish(false)
    }

    /// The chunks that are lit, as are all eight around them. Only in these does the stored light
    /// follow from the blocks that were imported.
    pub fn comparable_chunks(&self) -> impl Iterator<Item = &JavaChunk> {
        let lit: HashSet<[i32; 2]> = self
            .chunks
            .iter()
            .filter(|chunk| chunk.is_lit)
            .map(|chunk| [chunk.x, chunk.z])
            .collect();
        self.chunks.iter().filter(move |chunk| {
            (0..9).all(|at| lit.contains(&[chunk.x + at % 3 - 1, chunk.z + at / 3 - 1]))
        })
    }
}

const REGION: &str = "a .mca region file";

/// The game leaves region files of no bytes behind, which hold no chunks.
fn is_region(bytes: &[u8]) -> bool {
    bytes.is_empty() || looks_like_region(bytes)
}

impl JavaChunk {
    /// The light that the game stored for the section at `section_y`, if
    /// [`JavaOptions::stored_light`] was on.
    pub fn stored_light(&self, section_y: i32) -> Option<StoredLight<'_>> {
        self.light.as_ref().map(|light| light.section(section_y))
    }
}

impl fmt::Display for SkippedChunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.chunk, &*self.file) {
            (Some([x, z]), "") => write!(f, "chunk ({x}, {z}): {}", self.cause),
            (Some([x, z]), file) => write!(f, "chunk ({x}, {z}) in {file}: {}", self.cause),
            (None, file) => write!(f, "{file}: {}", self.cause),
        }
    }
}
