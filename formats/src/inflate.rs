//! The compressions that the game uses, each with a limit on what comes out.

use std::fmt;
use std::io::{self, Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};
use twox_hash::XxHash32;

pub(crate) const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// The least that the output grows by at a time.
const MIN_GROWTH: usize = 128 << 10;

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
    drain(&mut GzDecoder::new(bytes), limit, out)
}

pub(crate) fn zlib(bytes: &[u8], limit: usize, out: &mut Vec<u8>) -> Result<(), InflateError> {
    drain(&mut ZlibDecoder::new(bytes), limit, out)
}

/// Replaces `out` with all that a decoder gives.
fn drain(decoder: &mut dyn Read, limit: usize, out: &mut Vec<u8>) -> Result<(), InflateError> {
    out.clear();
    // Left to grow by itself, `out` could end at twice the limit.
    while out.len() < limit {
        let step = out.len().max(MIN_GROWTH).min(limit - out.len());
        out.try_reserve_exact(step).map_err(|_| InflateError::OutOfMemory)?;
        if decoder.take(step as u64).read_to_end(out)? < step {
            break;
        }
    }
    let has_more = decoder.read(&mut [0])? > 0;
    if has_more { Err(InflateError::TooLarge(limit)) } else { Ok(()) }
}

impl From<io::Error> for InflateError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutShort,
            io::ErrorKind::OutOfMemory => Self::OutOfMemory,
            _ => Self::Corrupt,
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
