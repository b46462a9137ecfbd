//! A region file: a table of 32 by 32 chunks, and their compressed bytes.

use std::path::Path;

use voxrt_core::BlockBox;

use crate::inflate;
use crate::source::read_file;

const SECTOR: usize = 4096;
/// A sector of locations and one of times.
pub(crate) const HEADER_BYTES: usize = 2 * SECTOR;
/// The most bytes of NBT in a chunk.
const MAX_CHUNK_BYTES: usize = 32 << 20;
/// Added to the type of compression if the chunk is in a file of its own.
const EXTERNAL: u8 = 128;

#[derive(Clone, Copy)]
pub(super) struct Region<'a> {
    pub bytes: &'a [u8],
    path: Option<&'a Path>,
    /// Its least chunk, if its name tells.
    pub corner: Option<[i32; 2]>,
}

/// Whether the header's locations are mostly ones that a region could have.
pub(crate) fn looks_like_region(bytes: &[u8]) -> bool {
    let used = || (0..1024).map(|slot| location(bytes, slot)).filter(|&location| location != 0);
    let is_possible =
        |location: &u32| (2..1 << 19).contains(&(location >> 8)) && location & 255 != 0;
    bytes.len() >= HEADER_BYTES && used().filter(is_possible).count() * 2 >= used().count()
}

/// A chunk's first sector, times 256, plus its number of sectors.
fn location(bytes: &[u8], slot: usize) -> u32 {
    bytes.as_chunks().0.get(slot).map_or(0, |&word| u32::from_be_bytes(word))
}

/// The least chunk of a file called `r.X.Z.mca`.
pub(super) fn corner(path: &Path) -> Option<[i32; 2]> {
    let (x, z) =
        path.file_stem()?.to_str()?.strip_prefix(['r', 'R'])?.strip_prefix('.')?.split_once('.')?;
    let chunk = |text: &str| text.parse::<i32>().ok()?.checked_mul(32);
    Some([chunk(x)?, chunk(z)?])
}

/// Whether a box passes through any of the chunks from `least` to `side - 1` past it.
pub(super) fn in_area(area: Option<BlockBox>, [x, z]: [i32; 2], side: i32) -> bool {
    area.map(|area| (area.min().section(), area.max().section())).is_none_or(|(min, max)| {
        (min.x - side + 1..=max.x).contains(&x) && (min.z - side + 1..=max.z).contains(&z)
    })
}

impl<'a> Region<'a> {
    pub fn new(bytes: &'a [u8], path: Option<&'a Path>) -> Self {
        Self { bytes, path, corner: path.and_then(corner) }
    }

    pub fn file_name(&self) -> String {
        self.path.and_then(Path::file_name).unwrap_or_default().to_string_lossy().into()
    }

    pub fn touches(&self, area: Option<BlockBox>) -> bool {
        self.corner.is_none_or(|corner| in_area(area, corner, 32))
    }

    /// The x and z of the chunk in a slot.
    pub fn chunk_at(&self, slot: usize) -> [i32; 2] {
        let [x, z] = self.corner.unwrap_or_default();
        [x + slot as i32 % 32, z + slot as i32 / 32]
    }

    /// The slots that hold a chunk which may be in the area.
    pub fn slots(&self, area: Option<BlockBox>) -> Vec<usize> {
        let is_wanted = |slot| self.corner.is_none() || in_area(area, self.chunk_at(slot), 1);
        let slots = if self.bytes.len() < HEADER_BYTES { 0..0 } else { 0..1024 };
        slots.filter(|&slot| location(self.bytes, slot) != 0 && is_wanted(slot)).collect()
    }

    /// Replaces `out` with the NBT of the chunk in a slot.
    pub fn unpack(&self, slot: usize, out: &mut Vec<u8>) -> Result<(), String> {
        let sector = location(self.bytes, slot) >> 8;
        // A few slots may share a sector after a crash, and the one it belongs to still loads. A
        // thousand would unpack the same bytes a thousand times.
        let sharing = self.bytes[..SECTOR].as_chunks().0.iter();
        if sector < 2
            || sharing.filter(|&&word| u32::from_be_bytes(word) >> 8 == sector).count() > 4
        {
            return Err("its location is in the header, or is that of other chunks".into());
        }
        let cut =
            "the file is cut short before the chunk's end, or its location or length is wrong";
        let stored = self.bytes.get((sector as usize).saturating_mul(SECTOR)..);
        let (length, rest) = stored.and_then(<[u8]>::split_first_chunk).ok_or(cut)?;
        let stored = rest.get(..u32::from_be_bytes(*length) as usize).ok_or(cut)?;
        let (&compression, mut data) = stored.split_first().ok_or("its length is 0")?;
        let external;
        if compression & EXTERNAL != 0 {
            let [x, z] = self.chunk_at(slot);
            let path = self.path.filter(|_| self.corner.is_some());
            let path = path.ok_or("it is kept in a .mcc file; open the region's folder")?;
            let file = path.with_file_name(format!("c.{x}.{z}.mcc"));
            let capitals = path.with_file_name(format!("C.{x}.{z}.MCC"));
            let spellings = [file.clone(), file.with_extension("MCC"), capitals];
            let file = spellings.into_iter().find(|file| file.exists()).unwrap_or(file);
            external = read_file(&file).map_err(|error| error.to_string())?;
            data = &external;
        }
        let result = match compression & !EXTERNAL {
            1 => inflate::gzip(data, MAX_CHUNK_BYTES, out),
            2 => inflate::zlib(data, MAX_CHUNK_BYTES, out),
            3 if data.len() > MAX_CHUNK_BYTES => {
                Err(inflate::InflateError::TooLarge(MAX_CHUNK_BYTES))
            }
            3 => {
                data.clone_into(out);
                Ok(())
            }
            4 => inflate::lz4_blocks(data, MAX_CHUNK_BYTES, out),
            other => return Err(format!("it has the unknown compression type {other}")),
        };
        result.map_err(|error| error.to_string())
    }
}
