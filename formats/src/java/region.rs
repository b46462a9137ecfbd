//! A region file: a table of 32 by 32 chunks, and their compressed bytes.
//!
//! ```text
//! sector 0      a location for each of 1,024 slots: the chunk's first sector, and how many it has
//! sector 1      the times at which they were saved
//! sector 2...   each chunk: its length, its type of compression, and its bytes
//! ```

use std::path::Path;

use voxrt_core::BlockBox;

use crate::inflate::{self, InflateError, Zlib};
use crate::source::read_file;

/// The chunks along each side of a region.
pub(super) const SIDE: i32 = 32;
pub(super) const SLOTS: usize = (SIDE * SIDE) as usize;
const SECTOR_BYTES: usize = 4096;
const HEADER_SECTORS: u32 = 2;
pub(crate) const HEADER_BYTES: usize = HEADER_SECTORS as usize * SECTOR_BYTES;
/// No region is this long: it would have 2 GiB.
const IMPLAUSIBLE_SECTOR: u32 = 1 << 19;
/// A few slots may share a sector after a crash, and the one it belongs to still loads. A thousand
/// would unpack the same bytes a thousand times.
const MAX_SLOTS_SHARING_A_SECTOR: u32 = 4;
/// The most bytes of NBT in a chunk.
const MAX_CHUNK_BYTES: usize = 32 << 20;

// The types of compression.
const GZIP: u8 = 1;
const ZLIB: u8 = 2;
const UNCOMPRESSED: u8 = 3;
const LZ4: u8 = 4;
/// Added to the type if the chunk is in a file of its own.
const EXTERNAL: u8 = 128;

#[derive(Clone, Copy)]
pub(super) struct RegionFile<'a> {
    pub bytes: &'a [u8],
    path: Option<&'a Path>,
    /// Its least chunk, if its name tells.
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
    OutOfMemory,
}

impl From<&str> for UnpackError {
    fn from(cause: &str) -> Self {
        Self::Damaged(cause.into())
    }
}

impl From<InflateError> for UnpackError {
    fn from(error: InflateError) -> Self {
        match error {
            InflateError::OutOfMemory => Self::OutOfMemory,
            error => Self::Damaged(error.to_string()),
        }
    }
}

/// Where a chunk lies in its file, as the header stores it.
#[derive(Clone, Copy)]
struct Location(u32);

impl Location {
    /// Those in a header, slot by slot.
    fn all(bytes: &[u8]) -> impl Iterator<Item = Self> {
        let table = &bytes[..bytes.len().min(SECTOR_BYTES)];
        table.as_chunks().0.iter().map(|&word| Self(u32::from_be_bytes(word)))
    }

    fn is_used(self) -> bool {
        self.0 != 0
    }

    /// The upper three bytes.
    fn first_sector(self) -> u32 {
        self.0 >> u8::BITS
    }

    /// The lowest byte.
    fn sector_count(self) -> u8 {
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

/// Whether a box passes through a square of chunks, given by its least chunk and its side. No box
/// stands for the whole world.
pub(super) fn in_area(area: Option<BlockBox>, least: [i32; 2], side: i32) -> bool {
    let Some(area) = area else { return true };
    let [x, z] = least;
    let min = area.min().section();
    let max = area.max().section();
    (min.x - side + 1..=max.x).contains(&x) && (min.z - side + 1..=max.z).contains(&z)
}

impl<'a> RegionFile<'a> {
    pub fn new(bytes: &'a [u8], path: Option<&'a Path>) -> Self {
        Self { bytes, path, corner: path.and_then(corner) }
    }

    pub fn file_name(&self) -> String {
        self.path.and_then(Path::file_name).unwrap_or_default().to_string_lossy().into()
    }

    /// Whether it may have a chunk in the area.
    pub fn touches(&self, area: Option<BlockBox>) -> bool {
        self.corner.is_none_or(|corner| in_area(area, corner, SIDE))
    }

    /// The x and z of the chunk in a slot.
    pub fn chunk_at(&self, slot: usize) -> [i32; 2] {
        chunk_in_slot(self.corner.unwrap_or_default(), slot)
    }

    /// The slots that hold a chunk which may be in the area.
    pub fn slots(&self, area: Option<BlockBox>) -> Vec<usize> {
        let mut slots = Vec::new();
        if self.bytes.len() < HEADER_BYTES {
            return slots;
        }
        for (slot, location) in Location::all(self.bytes).enumerate() {
            let may_be_wanted = self.corner.is_none() || in_area(area, self.chunk_at(slot), 1);
            if location.is_used() && may_be_wanted {
                slots.push(slot);
            }
        }
        slots
    }

    /// Replaces `out` with the NBT of the chunk in a slot.
    pub fn unpack(
        &self,
        slot: usize,
        zlib: &mut Zlib,
        out: &mut Vec<u8>,
    ) -> Result<(), UnpackError> {
        let (&compression, data) = self.stored(slot)?.split_first().ok_or("its length is 0")?;
        if compression >= EXTERNAL {
            decompress(compression - EXTERNAL, &self.read_external(slot)?, zlib, out)
        } else {
            decompress(compression, data, zlib, out)
        }
    }

    /// The type of compression and the bytes of the chunk in a slot.
    fn stored(&self, slot: usize) -> Result<&'a [u8], UnpackError> {
        let sector = Location::all(self.bytes).nth(slot).map_or(0, Location::first_sector);
        if sector < HEADER_SECTORS || self.slots_starting_at(sector) > MAX_SLOTS_SHARING_A_SECTOR {
            return Err("its location is in the header, or is that of other chunks".into());
        }
        let cut =
            "the file is cut short before the chunk's end, or its location or length is wrong";
        let stored = self.bytes.get((sector as usize).saturating_mul(SECTOR_BYTES)..).ok_or(cut)?;
        let (length, rest) = stored.split_first_chunk().ok_or(cut)?;
        Ok(rest.get(..u32::from_be_bytes(*length) as usize).ok_or(cut)?)
    }

    /// It compares the header's words as they are stored, which takes a few vector instructions.
    fn slots_starting_at(&self, sector: u32) -> u32 {
        const SECTOR_BITS: u32 = u32::from_ne_bytes([0xff, 0xff, 0xff, 0]);
        let wanted = (sector << u8::BITS).to_be();
        let words = self.bytes[..self.bytes.len().min(SECTOR_BYTES)].as_chunks().0.iter();
        words.map(|&word| u32::from(u32::from_ne_bytes(word) & SECTOR_BITS == wanted)).sum()
    }

    /// The bytes of a chunk that was too large for its region, from `c.X.Z.mcc` beside it.
    fn read_external(&self, slot: usize) -> Result<Vec<u8>, UnpackError> {
        let (Some(path), Some(corner)) = (self.path, self.corner) else {
            return Err("it is kept in a .mcc file; open the region's folder".into());
        };
        let [x, z] = chunk_in_slot(corner, slot);
        let usual = path.with_file_name(format!("c.{x}.{z}.mcc"));
        let capitals = path.with_file_name(format!("C.{x}.{z}.MCC"));
        let spellings = [usual.clone(), usual.with_extension("MCC"), capitals];
        let file = spellings.into_iter().find(|file| file.exists()).unwrap_or(usual);
        read_file(&file).map_err(|error| {
            if error.is_out_of_memory() {
                UnpackError::OutOfMemory
            } else {
                UnpackError::Damaged(error.to_string())
            }
        })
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
            out.try_reserve(data.len()).map_err(|_| UnpackError::OutOfMemory)?;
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
