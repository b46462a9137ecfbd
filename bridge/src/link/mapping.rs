//! A file that is mapped as atomic words.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use memmap2::{MmapOptions, MmapRaw};

use crate::channels::Memory;

#[derive(Debug)]
pub struct Mapping {
    file: File,
    map: MmapRaw,
}

impl Mapping {
    /// Maps so many bytes of a file, which must have them.
    pub fn of(file: File, bytes: usize) -> io::Result<Arc<Self>> {
        let map = MmapOptions::new().len(bytes).map_raw(&file)?;
        Ok(Arc::new(Self { file, map }))
    }

    /// Gives an empty file so many zeros, and maps it.
    pub fn allocate(file: File, bytes: usize) -> io::Result<Arc<Self>> {
        reserve(&file, bytes)?;
        Self::of(file, bytes)
    }

    pub fn words(&self) -> &[AtomicU32] {
        // SAFETY: the map starts on a page and lasts as long as `self`. Any bits are a word, and this
        // process touches them only through these atomics.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.map.len() / 4) }
    }

    /// Whether the file still has all that is mapped. If not, touching the rest would end this process.
    pub fn is_whole(&self) -> bool {
        // Each frame asks, and this is the system's cheapest way to tell a size.
        (&self.file).seek(SeekFrom::End(0)).is_ok_and(|size| size >= self.map.len() as u64)
    }
}

/// A page that was never allocated would end the process on its first write, if the disk were full by then.
#[cfg(target_os = "linux")]
fn reserve(file: &File, bytes: usize) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open.
    match unsafe { libc::posix_fallocate(file.as_raw_fd(), 0, bytes as libc::off_t) } {
        0 => Ok(()),
        code => Err(io::Error::from_raw_os_error(code)),
    }
}

#[cfg(not(target_os = "linux"))]
fn reserve(file: &File, bytes: usize) -> io::Result<()> {
    file.set_len(bytes as u64)
}

/// The words of one channel in a mapping.
#[derive(Debug)]
pub struct Extent {
    mapping: Arc<Mapping>,
    words: Range<usize>,
}

impl Extent {
    pub(super) fn new(mapping: &Arc<Mapping>, words: Range<usize>) -> Self {
        Self { mapping: mapping.clone(), words }
    }
}

impl Deref for Extent {
    type Target = [AtomicU32];

    fn deref(&self) -> &[AtomicU32] {
        &self.mapping.words()[self.words.clone()]
    }
}

impl Memory for Extent {
    type Word = AtomicU32;
}
