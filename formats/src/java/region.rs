//! A region file: a table of 32 by 32 chunks, and their compressed bytes.
//!
//! ```text
//! sector 0      a location for each of 1,024 slots: the chunk's first sector, and how many it has
//! sector 1      the times at which they were saved
//! sector 2...   each chunk: its length, its type of compression, and its bytes
//! ```

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::chunk_range::ChunkRange;
use super::files::{Blob, Files};
use crate::error::ImportError;
use crate::inflate::{self, InflateError, Zlib};

/// The chunks along each side of a region.
pub(super) const SIDE: i32 = 32;
pub(super) const SLOTS: usize = (SIDE * SIDE) as usize;
pub(super) const SECTOR_BYTES: usize = 4096;
pub(super) const HEADER_SECTORS: u32 = 2;
pub(crate) const HEADER_BYTES: usize = HEADER_SECTORS as usize * SECTOR_BYTES;
/// Those before a chunk that say how long it is.
pub(super) const LENGTH_BYTES: usize = 4;
/// No region is this long: it would have 2 GiB.
const IMPLAUSIBLE_SECTOR: u32 = 1 << 19;
/// A few slots may share a sector after a crash, and the one it belongs to still loads. A thousand
/// would unpack the same bytes a thousand times.
const MAX_SLOTS_SHARING_A_SECTOR: u32 = 4;
/// The most bytes of NBT in a chunk.
pub(super) const MAX_CHUNK_BYTES: usize = 32 << 20;

// The types of compression.
const GZIP: u8 = 1;
pub(super) const ZLIB: u8 = 2;
const UNCOMPRESSED: u8 = 3;
const LZ4: u8 = 4;
/// Added to the type if the chunk is in a file of its own.
pub(super) const EXTERNAL: u8 = 128;

/// A region file that has been found.
pub(super) struct Region {
    pub path: PathBuf,
    /// Its least chunk, unless neither its name nor any of its chunks tells.
    pub corner: Option<[i32; 2]>,
}

/// Where a chunk is stored.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The least chunk of its region, if that is known.
    pub corner: Option<[i32; 2]>,
    pub slot: usize,
}

/// Why the chunk in a slot could not be unpacked.
pub(super) enum UnpackError {
    Damaged(String),
    /// For a reason that is no fault of the chunk, and that ends the whole import.
    Stopped(ImportError),
}

impl UnpackError {
    /// What is wrong with the chunk, or else the error that ends the import.
    pub fn into_cause(self) -> Result<String, ImportError> {
        match self {
            Self::Damaged(cause) => Ok(cause),
            Self::Stopped(error) => Err(error),
        }
    }

    fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match ImportError::io(path)(cause) {
            error if error.is_passing() => Self::Stopped(error),
            error => Self::Damaged(error.to_string()),
        }
    }
}

impl From<&str> for UnpackError {
    fn from(cause: &str) -> Self {
        Self::Damaged(cause.into())
    }
}

impl From<InflateError> for UnpackError {
    fn from(error: InflateError) -> Self {
        match error {
            InflateError::OutOfMemory => Self::Stopped(ImportError::TooLarge(
                "there is not enough memory to unpack a chunk".into(),
            )),
            error => Self::Damaged(error.to_string()),
        }
    }
}

/// Where a chunk lies in its file, as the header stores it.
#[derive(Clone, Copy)]
pub(super) struct Location(pub u32);

impl Location {
    pub fn new(first_sector: u32, sector_count: u8) -> Self {
        Self(first_sector << u8::BITS | u32::from(sector_count))
    }

    /// Those in a header, slot by slot.
    pub fn all(bytes: &[u8]) -> impl Iterator<Item = Self> {
        let table = &bytes[..bytes.len().min(SECTOR_BYTES)];
        table.as_chunks().0.iter().map(|&word| Self(u32::from_be_bytes(word)))
    }

    fn is_used(self) -> bool {
        self.0 != 0
    }

    /// The upper three bytes.
    pub fn first_sector(self) -> u32 {
        self.0 >> u8::BITS
    }

    /// The lowest byte.
    pub fn sector_count(self) -> u8 {
        self.0 as u8
    }

    fn is_plausible(self) -> bool {
        (HEADER_SECTORS..IMPLAUSIBLE_SECTOR).contains(&self.first_sector())
            && self.sector_count() > 0
    }
}

/// Whether the header's locations are mostly ones that a region could have.
pub(crate) fn looks_like_region(bytes: &[u8]) -> bool {
    let used = Location::all(bytes).filter(|location| location.is_used()).count();
    let plausible = Location::all(bytes).filter(|location| location.is_plausible()).count();
    bytes.len() >= HEADER_BYTES && plausible * 2 >= used
}

/// The least chunk of a file called `r.X.Z.mca`.
pub(super) fn corner(path: &Path) -> Option<[i32; 2]> {
    let numbers = path.file_stem()?.to_str()?.strip_prefix(['r', 'R'])?.strip_prefix('.')?;
    let (x, z) = numbers.split_once('.')?;
    let chunk = |text: &str| text.parse::<i32>().ok()?.checked_mul(SIDE);
    Some([chunk(x)?, chunk(z)?])
}

/// The least chunk of the region that a chunk is in.
pub(super) fn corner_of(chunk: [i32; 2]) -> [i32; 2] {
    chunk.map(|coordinate| coordinate.div_euclid(SIDE) * SIDE)
}

/// The x and z of the chunk in a slot of the region with this least chunk.
pub(super) fn chunk_in_slot(corner: [i32; 2], slot: usize) -> [i32; 2] {
    let [x, z] = corner;
    [x + slot as i32 % SIDE, z + slot as i32 / SIDE]
}

/// The slot of a chunk in its region.
pub(super) fn slot_of([x, z]: [i32; 2]) -> usize {
    (x.rem_euclid(SIDE) + z.rem_euclid(SIDE) * SIDE) as usize
}

/// The slots that a header says are in use.
pub(super) fn used_slots(header: &[u8]) -> impl Iterator<Item = usize> {
    let header = if header.len() < HEADER_BYTES { &[] } else { header };
    Location::all(header).enumerate().filter(|(_, at)| at.is_used()).map(|(slot, _)| slot)
}

/// A region file that is open. Only its header is in memory.
pub(super) struct RegionFile<'a> {
    files: &'a dyn Files,
    pub region: &'a Region,
    pub blob: Arc<dyn Blob>,
    pub header: Vec<u8>,
}

impl Region {
    pub fn open<'a>(&'a self, files: &'a dyn Files) -> Result<RegionFile<'a>, ImportError> {
        let blob = files.open(&self.path).map_err(ImportError::io(&self.path))?;
        let header = blob.read(0..HEADER_BYTES as u64).map_err(ImportError::io(&self.path))?;
        Ok(RegionFile { files, region: self, blob, header })
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The x and z of the chunk in a slot.
    pub fn chunk_at(&self, slot: usize) -> [i32; 2] {
        chunk_in_slot(self.corner.unwrap_or_default(), slot)
    }

    /// The chunks that it has room for.
    pub fn chunks(&self) -> ChunkRange {
        ChunkRange::square(self.corner.unwrap_or_default(), SIDE)
    }

    /// The file for a chunk that is too large for its region.
    pub fn external_file(&self, slot: usize) -> PathBuf {
        let [x, z] = self.chunk_at(slot);
        self.path.with_file_name(format!("c.{x}.{z}.mcc"))
    }
}

impl RegionFile<'_> {
    /// What is wrong with it as a whole. The game leaves files of no bytes behind, which are sound.
    pub fn fault(&self) -> Option<&'static str> {
        match self.header.len() {
            0 => None,
            1..HEADER_BYTES => Some("it is cut short in its header"),
            _ => (!looks_like_region(&self.header)).then_some("its header is corrupt"),
        }
    }

    /// Replaces `out` with the NBT of the chunk in a slot, and gives its type of compression.
    pub fn unpack(
        &self,
        slot: usize,
        zlib: &mut Zlib,
        out: &mut Vec<u8>,
    ) -> Result<u8, UnpackError> {
        let stored = self.stored(slot)?;
        let (&compression, data) = stored.split_first().ok_or("its length is 0")?;
        if compression >= EXTERNAL {
            decompress(compression - EXTERNAL, &self.read_external(slot)?, zlib, out)?;
        } else {
            decompress(compression, data, zlib, out)?;
        }
        Ok(compression)
    }

    /// The type of compression and the bytes of the chunk in a slot.
    fn stored(&self, slot: usize) -> Result<Vec<u8>, UnpackError> {
        let sector = Location::all(&self.header).nth(slot).map_or(0, Location::first_sector);
        if sector < HEADER_SECTORS || self.slots_starting_at(sector) > MAX_SLOTS_SHARING_A_SECTOR {
            return Err("its location is in the header, or is that of other chunks".into());
        }
        let cut =
            "the file is cut short before the chunk's end, or its location or length is wrong";
        let read = |range| self.blob.read(range).map_err(UnpackError::io(&self.region.path));
        let start = u64::from(sector) * SECTOR_BYTES as u64 + LENGTH_BYTES as u64;
        let length = read(start - LENGTH_BYTES as u64..start)?.try_into().map_err(|_| cut)?;
        let length = u64::from(u32::from_be_bytes(length));
        if start + length > self.blob.size() {
            return Err(cut.into());
        }
        // The first byte is the type of compression.
        if length > MAX_CHUNK_BYTES as u64 + 1 {
            return Err(InflateError::TooLarge(MAX_CHUNK_BYTES).into());
        }
        read(start..start + length)
    }

    /// It compares the header's words as they are stored, which takes a few vector instructions.
    fn slots_starting_at(&self, sector: u32) -> u32 {
        const SECTOR_BITS: u32 = u32::from_ne_bytes([0xff, 0xff, 0xff, 0]);
        let wanted = (sector << u8::BITS).to_be();
        let words = self.header[..self.header.len().min(SECTOR_BYTES)].as_chunks().0.iter();
        words.map(|&word| u32::from(u32::from_ne_bytes(word) & SECTOR_BITS == wanted)).sum()
    }

    /// The bytes of a chunk that was too large for its region, from `c.X.Z.mcc` beside it.
    fn read_external(&self, slot: usize) -> Result<Vec<u8>, UnpackError> {
        if corner(&self.region.path).is_none() {
            return Err("it is kept in a .mcc file; open the region's folder".into());
        }
        let usual = self.region.external_file(slot);
        let [x, z] = self.region.chunk_at(slot);
        let others = [usual.with_extension("MCC"), usual.with_file_name(format!("C.{x}.{z}.MCC"))];
        let read = |file: &PathBuf| self.files.read_start(file, MAX_CHUNK_BYTES as u64 + 1);
        let is_there = |read: &io::Result<_>| {
            !read.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
        };
        let found = read(&usual).or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => others.iter().map(read).find(is_there).unwrap_or(Err(error)),
            _ => Err(error),
        });
        found.map_err(UnpackError::io(&usual))
    }
}

fn decompress(
    compression: u8,
    data: &[u8],
    zlib: &mut Zlib,
    out: &mut Vec<u8>,
) -> Result<(), UnpackError> {
    match compression {
        GZIP => inflate::gzip(data, MAX_CHUNK_BYTES, out)?,
        ZLIB => zlib.inflate(data, MAX_CHUNK_BYTES, out)?,
        UNCOMPRESSED if data.len() > MAX_CHUNK_BYTES => {
            return Err(InflateError::TooLarge(MAX_CHUNK_BYTES).into());
        }
        UNCOMPRESSED => {
            out.clear();
            out.try_reserve(data.len()).map_err(|_| InflateError::OutOfMemory)?;
            out.extend_from_slice(data);
        }
        LZ4 => inflate::lz4_blocks(data, MAX_CHUNK_BYTES, out)?,
        other => {
            return Err(UnpackError::Damaged(format!(
                "it has the unknown compression type {other}"
            )));
        }
    }
    Ok(())
}
