//! The compressions that the game uses, each with a limit on what comes out.

use std::fmt;
use std::io::{self, Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};
use twox_hash::XxHash32;

#[derive(Debug)]
pub(crate) enum InflateError {
    /// More than this many bytes would come out.
    TooLarge(usize),
    CutShort,
    Corrupt,
}

impl fmt::Display for InflateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(limit) => write!(f, "it unpacks to more than {} MiB", limit >> 20),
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

fn drain(decoder: &mut dyn Read, limit: usize, out: &mut Vec<u8>) -> Result<(), InflateError> {
    out.clear();
    let mut past_the_limit = || {
        // Left to grow by itself, `out` could end at twice the limit.
        while out.len() < limit {
            let step = out.len().max(1 << 17).min(limit - out.len());
            out.reserve_exact(step);
            if decoder.take(step as u64).read_to_end(out)? < step {
                break;
            }
        }
        decoder.read(&mut [0])
    };
    match past_the_limit() {
        Ok(0) => Ok(()),
        Ok(_) => Err(InflateError::TooLarge(limit)),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(InflateError::CutShort),
        Err(_) => Err(InflateError::Corrupt),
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
    const SEED: u32 = 0x9747_b28c;
    out.clear();
    while !bytes.is_empty() {
        let (header, rest) = bytes.split_first_chunk::<21>().ok_or(InflateError::CutShort)?;
        let fields = header[9..].as_chunks().0;
        let [packed, length, checksum] =
            [0, 1, 2].map(|at| u32::from_le_bytes(fields[at]) as usize);
        // A byte of LZ4 stands for at most 255.
        if !header.starts_with(b"LZ4Block") || length / 255 > packed {
            return Err(InflateError::Corrupt);
        }
        if length == 0 {
            break;
        }
        let (data, rest) = rest.split_at_checked(packed).ok_or(InflateError::CutShort)?;
        let start = out.len();
        if length > limit - start {
            return Err(InflateError::TooLarge(limit));
        }
        out.resize(start + length, 0);
        let block = &mut out[start..];
        match header[8] & 0xf0 {
            STORED if packed == length => block.copy_from_slice(data),
            COMPRESSED if lz4_flex::decompress_into(data, block).is_ok_and(|n| n == length) => {}
            _ => return Err(InflateError::Corrupt),
        }
        if (XxHash32::oneshot(SEED, block) & 0x0fff_ffff) as usize != checksum {
            return Err(InflateError::Corrupt);
        }
        bytes = rest;
    }
    Ok(())
}
