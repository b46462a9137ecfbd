//! Worlds of Minecraft Java Edition, from 1.18 on.

mod chunk;
mod folders;
mod import;
mod light;
mod region;

use std::fmt;
use std::path::Path;

use foldhash::HashSet;
use voxrt_core::{BlockTable, Section, SectionPos};
use voxrt_runtime::Dimension;

use self::import::{Host, Import};
use self::light::ChunkLight;
pub use self::light::StoredLight;
use self::region::Region;
pub(crate) use self::region::{HEADER_BYTES, looks_like_region};
use crate::ImportError;
use crate::detect::foreign;
use crate::options::ImportOptions;
use crate::source::ImportSource;
use crate::source::{read_file, read_start};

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
    /// The settings of its dimension, such as whether it has a sky.
    pub dimension: Dimension,
    /// Whether [`JavaOptions::area`](crate::JavaOptions::area) has left any of the world out.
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

impl JavaWorld {
    /// Reads a world folder, a folder of region files, or one `.mca` file or its bytes. With bytes,
    /// the chunks that a region keeps in `.mcc` files are skipped.
    ///
    /// A chunk that cannot be read is listed in [`skipped`](Self::skipped) while the rest load. It
    /// is an error only if there are such chunks and no others.
    pub fn open<'a>(
        source: impl Into<ImportSource<'a>>,
        blocks: &mut BlockTable,
        options: &ImportOptions<'_>,
    ) -> Result<Self, ImportError> {
        let (world, grown) = Self::read(&source.into(), (blocks, None), options)?;
        *blocks = grown;
        Ok(world)
    }

    pub(crate) fn read(
        source: &ImportSource<'_>,
        host: Host,
        options: &ImportOptions<'_>,
    ) -> Result<(Self, BlockTable), ImportError> {
        match source {
            ImportSource::Path(path) => Self::read_path(path, host, options),
            ImportSource::Bytes(bytes) => Self::read_bytes(bytes, host, options),
        }
    }

    fn read_path(
        path: &Path,
        host: Host,
        options: &ImportOptions<'_>,
    ) -> Result<(Self, BlockTable), ImportError> {
        let mut found = folders::region_files(path, options.java.dimension.as_deref())?;
        let is_alone = found.files == [path];
        let all_files = found.files.len();
        found.files.retain(|file| Region::new(&[], Some(file)).touches(options.java.area));
        let listed = found.files.iter().map(|file| {
            let header = read_start(file, HEADER_BYTES as u64).unwrap_or_default();
            Region::new(&header, Some(file)).slots(options.java.area).len()
        });
        let mut import = Import::new(host, options, listed.sum());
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

    fn read_bytes(
        bytes: &[u8],
        host: Host,
        options: &ImportOptions<'_>,
    ) -> Result<(Self, BlockTable), ImportError> {
        if !is_region(bytes) {
            return Err(foreign(bytes, REGION));
        }
        let region = Region::new(bytes, None);
        let mut import = Import::new(host, options, region.slots(options.java.area).len());
        import.add_region(region)?;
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
    /// [`JavaOptions::stored_light`](crate::JavaOptions::stored_light) was on.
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
