//! The compressions that files are written with. They fail only for want of memory.

use voxrt_runtime::WorldError;
use voxrt_runtime::internal::check_allocatable;
use zlib_rs::{DeflateConfig, ReturnCode, compress_bound, compress_slice};

use crate::inflate::{GZIP_WINDOW, ZLIB_WINDOW};

/// The bytes of gzip's header and trailer, which are longer than zlib's.
const FRAME_BYTES: usize = 18;

pub(crate) fn zlib(bytes: &[u8]) -> Result<Vec<u8>, WorldError> {
    deflate(bytes, ZLIB_WINDOW)
}

/// It gives the same bytes on every system.
pub(crate) fn gzip(bytes: &[u8]) -> Result<Vec<u8>, WorldError> {
    /// Where the header names the operating system, and its number for an unknown one.
    const SYSTEM: (usize, u8) = (9, 255);

    let mut file = deflate(bytes, GZIP_WINDOW)?;
    file[SYSTEM.0] = SYSTEM.1;
    Ok(file)
}

fn deflate(bytes: &[u8], window: u8) -> Result<Vec<u8>, WorldError> {
    let room = compress_bound(bytes.len()) + FRAME_BYTES;
    check_allocatable(room)?;
    let mut packed = vec![0; room];
    let config = DeflateConfig { window_bits: window.into(), ..DeflateConfig::default() };
    let (written, outcome) = compress_slice(&mut packed, bytes, config);
    if outcome != ReturnCode::Ok {
        return Err(WorldError::OutOfMemory);
    }
    let length = written.len();
    packed.truncate(length);
    packed.shrink_to_fit();
    Ok(packed)
}
