//! A Java world that is open, and read a part at a time.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use voxrt_core::{BlockBox, BlockTable, ColumnPos};

use super::chunk::Scratch;
use super::chunk_range::ChunkRange;
use super::files::{Disk, Files, OneFile, Zip, is_called, is_zip};
use super::folders::{self, Location};
use super::import::Import;
use super::level::Level;
use super::region::{self, HEADER_BYTES, Region, used_slots};
use super::tags::ChunkTags;
use super::threads::Threads;
use super::world::JavaWorld;
use crate::error::{ImportError, foreign};
use crate::old::restore_shapes;
use crate::options::{ImportProgress, JavaOptions};
use crate::source::{ImportSource, has_extension};

/// One dimension of a Java Edition world, whose chunks are read only when they are needed.
///
/// It can be [the base of a world](Self::base), or be imported an area at a time. Clones share all
/// that it holds, which is little more than the names of its region files.
#[derive(Clone)]
pub struct JavaReader {
    pub(super) files: Arc<dyn Files>,
    /// Sorted by their paths.
    pub(super) regions: Arc<[Region]>,
    /// The name of its dimension.
    pub(super) dimension: String,
    pub(super) level: Level,
    /// The world's folder, if that is on this machine's disk, and so can be written to.
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    pub(super) folder_on_disk: Option<PathBuf>,
}

impl JavaReader {
    /// Opens a world's folder or its `level.dat`, a folder or a zip that holds one world, a folder of
    /// regions, or one `.mca` file. A zip and a region may be given as bytes.
    ///
    /// `dimension` is as in [`JavaOptions::dimension`].
    pub fn open<'a>(
        source: impl Into<ImportSource<'a>>,
        dimension: Option<&str>,
    ) -> Result<Self, ImportError> {
        match source.into() {
            ImportSource::Java(reader) => Ok(reader.clone()),
            ImportSource::Path(path) => {
                // A world is told by the folders around its regions, which a relative path may not name.
                let path = std::path::absolute(&path).map_err(ImportError::io(&path))?;
                Self::of_files(Arc::new(Disk), &path, dimension, true)
            }
            ImportSource::Bytes(bytes) => {
                let path = Path::new("");
                let file = OneFile::copy_of(bytes).map_err(ImportError::io(path))?;
                Self::of_files(Arc::new(file), path, dimension, false)
            }
        }
    }

    /// The cells that each of its region files spans in x and z. To work through a world of any size,
    /// import one of these after another as [`JavaOptions::area`].
    pub fn areas(&self) -> Vec<BlockBox> {
        self.region_ranges().into_iter().map(ChunkRange::area).collect()
    }

    pub(crate) fn of_files(
        files: Arc<dyn Files>,
        path: &Path,
        dimension: Option<&str>,
        is_on_disk: bool,
    ) -> Result<Self, ImportError> {
        let path = path.parent().filter(|_| is_called(path, "level.dat")).unwrap_or(path);
        let paths = if files.is_folder(path) {
            folders::region_files(&*files, path, dimension)?
        } else {
            let start = files.read_start(path, HEADER_BYTES as u64);
            let start = start.map_err(ImportError::io(path))?;
            if is_zip(&start) {
                let zip = Zip::open(files.open(path).map_err(ImportError::io(path))?, path)?;
                return Self::of_files(Arc::new(zip), path, dimension, false);
            }
            check_is_region(path, &start, dimension)?;
            vec![path.into()]
        };
        let Location { dimension, world } = Location::of(paths[0].parent().unwrap_or(path));
        let level = Level::read(&*files, world);
        let folder_on_disk = is_on_disk.then(|| world.into());
        let regions = paths.into_iter().map(|path| locate(&*files, path));
        let regions = regions.collect::<Result<_, _>>()?;
        Ok(Self { files, regions, dimension, level, folder_on_disk })
    }

    /// Whether the dimension has regions of mobs and other entities, as it does from 1.17 on.
    #[cfg(feature = "sqlite")]
    pub(crate) fn has_entities(&self) -> bool {
        let dimension = self.regions[0].path.ancestors().nth(2);
        let folder =
            dimension.and_then(|folder| super::files::find(&*self.files, folder, "entities"));
        folder.is_some_and(|folder| self.files.list(&folder.path).is_ok_and(|all| !all.is_empty()))
    }

    /// The chunks that each region has room for. Copies of one region count once.
    pub(crate) fn region_ranges(&self) -> Vec<ChunkRange> {
        let mut seen = HashSet::default();
        let regions = self.regions.iter().filter(|region| seen.insert(region.chunks()));
        regions.map(Region::chunks).collect()
    }

    /// The regions that may have some of these chunks.
    pub(super) fn regions_in(&self, wanted: ChunkRange) -> impl Iterator<Item = &Region> {
        let touches = move |region: &&Region| region.chunks().intersection(wanted).is_some();
        self.regions.iter().filter(touches)
    }

    /// The chunks that a region's header lists. A file that cannot be read has none.
    pub(super) fn listed_in(&self, region: &Region) -> Result<Vec<[i32; 2]>, ImportError> {
        let header = self.files.read_start(&region.path, HEADER_BYTES as u64);
        match header.map_err(ImportError::io(&region.path)) {
            Ok(header) => Ok(used_slots(&header).map(|slot| region.chunk_at(slot)).collect()),
            Err(error) if error.is_passing() => Err(error),
            Err(_) => Ok(Vec::new()),
        }
    }

    /// How many of some chunks the region files list.
    pub(crate) fn count_listed(&self, wanted: ChunkRange) -> Result<usize, ImportError> {
        let mut count = 0;
        for region in self.regions_in(wanted) {
            count += self.listed_in(region)?.into_iter().filter(|&at| wanted.contains(at)).count();
        }
        Ok(count)
    }

    /// Tells the host that the regions of some chunks will soon be read.
    pub(crate) fn announce(&self, wanted: ChunkRange) {
        self.regions_in(wanted).for_each(|region| self.files.announce(&region.path));
    }

    /// Some chunks, and a copy of `blocks` that has grown by what they need.
    pub(crate) fn read(
        &self,
        wanted: ChunkRange,
        blocks: &BlockTable,
        threads: &Threads<'_>,
        options: &JavaOptions,
        report: &dyn Fn(ImportProgress),
    ) -> Result<(JavaWorld, BlockTable), ImportError> {
        self.announce(wanted);
        let import = Import::begin(blocks, threads, options, self.count_listed(wanted)?, report);
        let (mut world, mut table) = self.gather(import, wanted, &|_| true)?;
        if world.chunks.iter().any(|chunk| chunk.lacks_shapes()) {
            // The shapes at the edge follow from the chunks beyond it.
            let import = Import::begin(&table, threads, options, 0, &|_| {});
            let beyond;
            (beyond, table) = self.gather(import, wanted.grown(1), &|at| !wanted.contains(at))?;
            add_shapes(&mut world, beyond, &table)?;
        }
        Ok((world, table))
    }

    /// The chunks of a range that pass a test, as they are stored.
    fn gather(
        &self,
        mut import: Import<'_>,
        range: ChunkRange,
        is_wanted: &dyn Fn([i32; 2]) -> bool,
    ) -> Result<(JavaWorld, BlockTable), ImportError> {
        let mut is_cut = self.regions_in(range).count() < self.regions.len();
        let is_wanted = |chunk| range.contains(chunk) && is_wanted(chunk);
        for region in self.regions_in(range) {
            if !region.chunks().chunks().any(is_wanted) {
                continue;
            }
            match region.open(&*self.files) {
                Ok(file) => {
                    let (slots, others): (Vec<_>, Vec<_>) = used_slots(&file.header)
                        .partition(|&slot| is_wanted(region.chunk_at(slot)));
                    is_cut |= !others.is_empty();
                    import.add(&file, &slots)?;
                }
                Err(error) if error.is_passing() => return Err(error),
                Err(error) => import.skip_file(region, error.to_string()),
            }
        }
        let (mut world, table) = import.finish(&self.dimension)?;
        world.is_cut = is_cut;
        world.seed = self.level.seed;
        Ok((world, table))
    }
}

impl fmt::Debug for JavaReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reader = f.debug_struct("JavaReader");
        reader.field("dimension", &self.dimension).field("regions", &self.regions.len());
        reader.finish_non_exhaustive()
    }
}

fn check_is_region(path: &Path, start: &[u8], dimension: Option<&str>) -> Result<(), ImportError> {
    if has_extension(path, "mcr") {
        Err(ImportError::TooOld)
    } else if !start.is_empty() && !region::looks_like_region(start) {
        // The game leaves region files of no bytes behind, which hold no chunks.
        Err(foreign(start, "a .mca region file, nor a zip"))
    } else if dimension.is_some() {
        Err(folders::no_dimensions(path))
    } else {
        Ok(())
    }
}

/// Where a region lies: by its name, or else by the first of its chunks that says where it is.
fn locate(files: &dyn Files, path: PathBuf) -> Result<Region, ImportError> {
    let region = Region { corner: region::corner(&path), path };
    if region.corner.is_some() {
        return Ok(region);
    }
    let file = match region.open(files) {
        Ok(file) => file,
        Err(error) if error.is_passing() => return Err(error),
        Err(_) => return Ok(region),
    };
    let Scratch { mut zlib, mut nbt, .. } = Scratch::default();
    let mut corner = None;
    for slot in used_slots(&file.header) {
        match file.unpack(slot, &mut zlib, &mut nbt) {
            Ok(_) => corner = ChunkTags::read(&nbt).ok().and_then(|tags| tags.stated_position()),
            Err(error) => _ = error.into_cause()?,
        }
        if corner.is_some() {
            break;
        }
    }
    Ok(Region { corner: corner.map(region::corner_of), ..region })
}

/// Gives the chunks of numeric ids the shapes that follow from their neighbours.
fn add_shapes(
    world: &mut JavaWorld,
    beyond: JavaWorld,
    table: &BlockTable,
) -> Result<(), ImportError> {
    let old = world.chunks.iter().filter(|chunk| chunk.lacks_shapes());
    let old = HashSet::from_iter(old.map(|chunk| ColumnPos::new(chunk.x, chunk.z)));
    let own = world.chunks.iter_mut().flat_map(|chunk| chunk.sections.drain(..));
    let mut sections = Vec::from_iter(own);
    sections.extend(beyond.chunks.into_iter().flat_map(|chunk| chunk.sections));
    restore_shapes(table, &mut sections, &|column| old.contains(&column))?;
    let mut sections = sections.into_iter();
    for chunk in &mut world.chunks {
        chunk.sections.extend(sections.by_ref().take(world.height as usize / 16));
    }
    Ok(())
}
