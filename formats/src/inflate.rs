//! The compressions that the game uses, each with a limit on what comes out.

use std::fmt;

use twox_hash::XxHash32;
use zlib_rs::{Inflate, InflateFlush, Status};

pub(crate) const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// The least that the output grows by at a time.
const MIN_GROWTH: usize = 128 << 10;
/// zlib's number for its largest window, and for the same behind a gzip header.
pub(crate) const ZLIB_WINDOW: u8 = 15;
pub(crate) const GZIP_WINDOW: u8 = ZLIB_WINDOW + 16;

#[derive(Debug)]
pub(crate) enum InflateError {
    /// More than this many bytes would come out.
    TooLarge(usize),
    OutOfMemory,
    CutShort,
    Corrupt,
}

impl fmt::Display for InflateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(limit) => write!(f, "it unpacks to more than {} MiB", limit >> 20),
            Self::OutOfMemory => f.write_str("there is not enough memory to unpack it"),
            Self::CutShort => f.write_str("its compressed data is cut short"),
            Self::Corrupt => f.write_str("its compressed data is corrupt"),
        }
    }
}

pub(crate) fn gzip(bytes: &[u8], limit: usize, out: &mut Vec<u8>) -> Result<(), InflateError> {
    inflate(&mut Inflate::new(true, GZIP_WINDOW), bytes, limit, out)
}

/// Unpacks one zlib stream after another, and sets up its window and tables only once.
pub(crate) struct Zlib(Inflate);

impl Default for Zlib {
    fn default() -> Self {
        Self(Inflate::new(true, ZLIB_WINDOW))
    }
}

impl Zlib {
    pub fn inflate(
        &mut self,
        bytes: &[u8],
        limit: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), InflateError> {
        self.0.reset(true);
        inflate(&mut self.0, bytes, limit, out)
    }
}

/// Replaces `out` with all that a stream unpacks to.
fn inflate(
    stream: &mut Inflate,
    bytes: &[u8],
    limit: usize,
    out: &mut Vec<u8>,
) -> Result<(), InflateError> {
    // One byte more shows that the stream goes on past the limit.
    let most = limit + 1;
    out.clear();
    loop {
        let start = out.len();
        if start == out.capacity() {
            // Left to grow by itself, `out` could end at twice the limit.
            let doubled = start + start.max(MIN_GROWTH);
            let capacity = if doubled >= limit { most } else { doubled };
            out.try_reserve_exact(capacity - start).map_err(|_| InflateError::OutOfMemory)?;
        }
        let end = out.capacity().min(most);
        let unread = &bytes[stream.total_in() as usize..];
        // Zeroing the room first would add a twentieth to the import of a flat world.
        let room = &mut out.spare_capacity_mut()[..end - start];
        let status = stream.decompress_uninit(unread, room, InflateFlush::Finish);
        let status = status.map_err(|_| InflateError::Corrupt)?;
        // SAFETY: the stream has written that many bytes, all within the room that it was given.
        unsafe { out.set_len(stream.total_out() as usize) };
        match status {
            _ if out.len() > limit => return Err(InflateError::TooLarge(limit)),
            Status::StreamEnd => return Ok(()),
            // It has stopped short of filling the room, so it has run out of bytes.
            _ if out.len() < end => return Err(InflateError::CutShort),
            _ => {}
        }
    }
}

/// Reads the stream of lz4-java's `LZ4BlockOutputStream`, which is not the LZ4 frame format.
pub(crate) fn lz4_blocks(
    mut bytes: &[u8],
    limit: usize,
    out: &mut Vec<u8>,
) -> Result<(), InflateError> {
    const STORED: u8 = 0x10;
    const COMPRESSED: u8 = 0x20;
    /// The low bits of that byte hold the level of compression.
    const METHOD_BITS: u8 = 0xf0;
    const SEED: u32 = 0x9747_b28c;
    /// lz4-java drops the top four bits of the hash.
    const CHECKSUM_BITS: u32 = 0x0fff_ffff;
    /// The most bytes that one byte of LZ4 stands for.
    const MAX_RATIO: usize = 255;
    out.clear();
    while !bytes.is_empty() {
        let magic: [u8; 8] = take(&mut bytes)?;
        let [method] = take(&mut bytes)?;
        let packed = u32::from_le_bytes(take(&mut bytes)?) as usize;
        let length = u32::from_le_bytes(take(&mut bytes)?) as usize;
        let checksum = u32::from_le_bytes(take(&mut bytes)?);
        if magic != *b"LZ4Block" || length / MAX_RATIO > packed {
            return Err(InflateError::Corrupt);
        }
        if length == 0 {
            break;
        }
        let data = bytes.split_off(..packed).ok_or(InflateError::CutShort)?;
        let start = out.len();
        if length > limit - start {
            return Err(InflateError::TooLarge(limit));
        }
        out.try_reserve(length).map_err(|_| InflateError::OutOfMemory)?;
        out.resize(start + length, 0);
        let block = &mut out[start..];
        match method & METHOD_BITS {
            STORED if packed == length => block.copy_from_slice(data),
            COMPRESSED
                if lz4_flex::decompress_into(data, block)
                    .is_ok_and(|written| written == length) => {}
            _ => return Err(InflateError::Corrupt),
        }
        if XxHash32::oneshot(SEED, block) & CHECKSUM_BITS != checksum {
            return Err(InflateError::Corrupt);
        }
    }
    Ok(())
}

fn take<const LENGTH: usize>(bytes: &mut &[u8]) -> Result<[u8; LENGTH], InflateError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(InflateError::CutShort)?;
    *bytes = rest;
    Ok(*first)
}
