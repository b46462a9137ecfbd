//! Puts patched chunks into a copy of their region file.

use std::ops::Range;

use web_time::UNIX_EPOCH;

use super::super::chunk::Scratch;
use super::super::chunk_range::ChunkRange;
use super::super::reader::JavaReader;
use super::super::region::{
    self, EXTERNAL, HEADER_SECTORS, LENGTH_BYTES, Location, MAX_CHUNK_BYTES, RegionFile,
    SECTOR_BYTES, ZLIB, slot_of,
};
use super::{ChangedFile, ChunkPatch, Left, check_is_known};
use crate::deflate;
use crate::error::ImportError;
use crate::source::check_file_size;
use crate::versions::SECTIONS_AT_ROOT;
use crate::write_error::WriteError;

/// The most bytes of a chunk that fits into its region: a location counts its sectors in one byte.
const MAX_INLINE_BYTES: usize = u8::MAX as usize * SECTOR_BYTES - LENGTH_BYTES - 1;

/// The patched chunks of one region, gathered until its file is made.
pub(crate) struct RegionPatch<'a> {
    reader: &'a JavaReader,
    chunks: ChunkRange,
    /// It is opened for the first chunk.
    file: Option<RegionFile<'a>>,
    scratch: Scratch,
    /// For each slot, the type of compression and the bytes.
    stored: Vec<(usize, Vec<u8>)>,
    /// The chunks that are too large for the region.
    external: Vec<ChangedFile>,
}

impl<'a> RegionPatch<'a> {
    pub(in crate::java) fn new(reader: &'a JavaReader, chunks: ChunkRange) -> Self {
        let scratch = Scratch::default();
        Self { reader, chunks, file: None, scratch, stored: Vec::new(), external: Vec::new() }
    }

    /// Patches a chunk, or says why it must stay as it is. An error stops all writing.
    pub(in crate::java) fn add(
        &mut self,
        patch: &ChunkPatch<'_>,
    ) -> Result<Result<(), Left>, WriteError> {
        check_is_known(patch.chunk.data_version)?;
        if patch.chunk.data_version < SECTIONS_AT_ROOT {
            return Ok(Err(Left::TooOld));
        }
        let file = match &mut self.file {
            Some(file) => file,
            unopened => unopened.insert(open_only_file(self.reader, self.chunks)?),
        };
        let slot = slot_of([patch.chunk.x, patch.chunk.z]);
        let Scratch { zlib, nbt, .. } = &mut self.scratch;
        let old_compression = match file.unpack(slot, zlib, nbt) {
            Ok(compression) => compression,
            Err(error) => return Ok(error.into_cause().map(|_| Err(Left::Unreadable))?),
        };
        let Ok(patched) = patch.apply(nbt) else { return Ok(Err(Left::Unreadable)) };
        if patched.len() > MAX_CHUNK_BYTES {
            return Ok(Err(Left::TooLarge));
        }
        let packed = deflate::zlib(&patched)?;
        if packed.len() <= MAX_INLINE_BYTES {
            self.stored.push((slot, [&[ZLIB], &*packed].concat()));
            return Ok(Ok(()));
        }
        // Its own file is replaced before the region is, and must be what the old region says it is.
        let would_be_misread = old_compression >= EXTERNAL && old_compression != EXTERNAL + ZLIB;
        if would_be_misread || region::corner(&file.region.path).is_none() {
            return Ok(Err(Left::TooLarge));
        }
        self.external.push(ChangedFile { path: file.region.external_file(slot), bytes: packed });
        self.stored.push((slot, vec![EXTERNAL + ZLIB]));
        Ok(Ok(()))
    }

    /// The files that have changed, in the order in which they must be replaced.
    pub(in crate::java) fn into_files(self) -> Result<Vec<ChangedFile>, WriteError> {
        let Some(file) = self.file.filter(|_| !self.stored.is_empty()) else {
            return Ok(Vec::new());
        };
        let path = file.region.path.clone();
        check_file_size(&path, file.blob.size())?;
        let mut bytes = file.blob.read(0..u64::MAX).map_err(ImportError::io(&path))?;
        put_chunks(&mut bytes, &self.stored);
        let mut files = self.external;
        files.push(ChangedFile { path, bytes });
        Ok(files)
    }
}

fn open_only_file(reader: &JavaReader, chunks: ChunkRange) -> Result<RegionFile<'_>, WriteError> {
    match &Vec::from_iter(reader.regions_in(chunks))[..] {
        [only] => Ok(only.open(&*reader.files)?),
        several => {
            let names = Vec::from_iter(several.iter().map(|region| region.file_name())).join(", ");
            Err(WriteError::Refused(format!("these files hold the same region: {names}")))
        }
    }
}

/// Gives each chunk the first sectors that no other claims, as the game does. No other chunk moves,
/// so one that is damaged stays exactly as it is.
fn put_chunks(file: &mut Vec<u8>, chunks: &[(usize, Vec<u8>)]) {
    let is_replaced = |slot| chunks.iter().any(|(replaced, _)| *replaced == slot);
    let others = Location::all(file).enumerate().filter(|(slot, _)| !is_replaced(*slot));
    let mut claimed = Vec::from_iter(others.map(|(_, location)| claimed_by(location, file)));
    claimed.push(0..HEADER_SECTORS as usize);
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as u32;
    for (slot, stored) in chunks {
        let count = (LENGTH_BYTES + stored.len()).div_ceil(SECTOR_BYTES);
        let first = first_gap(&mut claimed, count);
        claimed.push(first..first + count);
        let place = first * SECTOR_BYTES..(first + count) * SECTOR_BYTES;
        file.resize(file.len().max(place.end), 0);
        let sectors = &mut file[place];
        sectors.fill(0);
        sectors[..LENGTH_BYTES].copy_from_slice(&(stored.len() as u32).to_be_bytes());
        sectors[LENGTH_BYTES..][..stored.len()].copy_from_slice(stored);

        let (locations, times) = file.split_at_mut(SECTOR_BYTES);
        locations.as_chunks_mut().0[*slot] =
            Location::new(first as u32, count as u8).0.to_be_bytes();
        times.as_chunks_mut().0[*slot] = now.to_be_bytes();
    }
}

/// The sectors that a chunk's location names, and any more that its length does within the file.
/// Spigot's largest chunks have more than a location can count.
fn claimed_by(location: Location, file: &[u8]) -> Range<usize> {
    let first = location.first_sector() as usize;
    if first < HEADER_SECTORS as usize {
        return 0..0;
    }
    let rest = file.get(first.saturating_mul(SECTOR_BYTES)..).unwrap_or_default();
    let length = rest.first_chunk().map_or(0, |&length| u32::from_be_bytes(length)) as usize;
    let bytes = length.saturating_add(LENGTH_BYTES).min(rest.len());
    first..first + bytes.div_ceil(SECTOR_BYTES).max(location.sector_count().into())
}

/// The first sector of so many in a row that are not claimed.
fn first_gap(claimed: &mut [Range<usize>], count: usize) -> usize {
    claimed.sort_by_key(|sectors| sectors.start);
    let mut first = 0;
    for sectors in claimed.iter().filter(|sectors| !sectors.is_empty()) {
        if sectors.start >= first + count {
            break;
        }
        first = first.max(sectors.end);
    }
    first
}
