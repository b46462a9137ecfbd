//! Reads a Java world from a path or from bytes.

use std::path::Path;

use voxrt_core::BlockTable;
use voxrt_runtime::World;

use super::import::Import;
use super::region::{HEADER_BYTES, RegionFile, looks_like_region};
use super::world::JavaWorld;
use super::{folders, seed};
use crate::error::{ImportError, foreign};
use crate::options::ImportOptions;
use crate::source::{ImportSource, read_file, read_start};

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
        let (world, grown) = Self::read(&source.into(), blocks, None, options)?;
        *blocks = grown;
        Ok(world)
    }

    /// The world, and a copy of `blocks` that has grown by what it needs. Chunks are decoded on the
    /// threads of `destination`, if there is one.
    pub(crate) fn read(
        source: &ImportSource<'_>,
        blocks: &BlockTable,
        destination: Option<&World>,
        options: &ImportOptions<'_>,
    ) -> Result<(Self, BlockTable), ImportError> {
        let mut import = Import::new(blocks, destination, options);
        match source {
            ImportSource::Path(path) => add_path(&mut import, path, options)?,
            ImportSource::Bytes(bytes) => {
                check_is_region(bytes)?;
                let region = RegionFile::new(bytes, None);
                import.begin(region.slots(options.java.area).len());
                import.add_region(region)?;
            }
        }
        import.finish()
    }
}

fn add_path(
    import: &mut Import<'_>,
    path: &Path,
    options: &ImportOptions<'_>,
) -> Result<(), ImportError> {
    let area = options.java.area;
    let mut found = folders::region_files(path, options.java.dimension.as_deref())?;
    if found.is_nether {
        import.note_nether_folder();
    }
    import.note_seed(found.files.first().and_then(|file| seed::of_world_around(file)));
    // One file that was named must be readable. In a folder, the others load without it.
    let is_alone = found.files == [path];
    let all_files = found.files.len();
    found.files.retain(|file| RegionFile::new(&[], Some(file)).touches(area));
    if found.files.len() < all_files {
        import.note_cut();
    }
    let listed_chunks = found.files.iter().map(|file| {
        let header = read_start(file, HEADER_BYTES as u64).unwrap_or_default();
        RegionFile::new(&header, Some(file)).slots(area).len()
    });
    import.begin(listed_chunks.sum());
    for file in &found.files {
        match read_file(file) {
            Ok(bytes) => {
                if is_alone {
                    check_is_region(&bytes)?;
                }
                import.add_region(RegionFile::new(&bytes, Some(file)))?;
            }
            Err(error) if is_alone || error.is_out_of_memory() => return Err(error),
            Err(error) => import.skip_file(RegionFile::new(&[], Some(file)), error.to_string()),
        }
    }
    Ok(())
}

fn check_is_region(bytes: &[u8]) -> Result<(), ImportError> {
    // The game leaves region files of no bytes behind, which hold no chunks.
    if bytes.is_empty() || looks_like_region(bytes) {
        Ok(())
    } else {
        Err(foreign(bytes, "a .mca region file"))
    }
}
