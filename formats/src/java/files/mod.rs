//! Where the files of a world are: on a disk, in a zip, in memory, or with a host.

mod disk;
mod memory;
mod zip;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::disk::Disk;
pub(crate) use self::memory::OneFile;
pub(crate) use self::zip::{Zip, is_zip};

/// A tree of folders and files that can be read.
///
/// A host whose reads take time, as in a browser, fails with [`io::ErrorKind::WouldBlock`]. It then
/// fetches what was asked for, and makes its call again.
pub trait Files: Send + Sync {
    /// What a folder holds, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    /// Whether there is a folder at a path.
    fn is_folder(&self, path: &Path) -> bool;

    /// Opens a file.
    fn open(&self, file: &Path) -> io::Result<Arc<dyn Blob>>;

    /// At most the first `length` bytes of a file.
    fn read_start(&self, file: &Path, length: u64) -> io::Result<Vec<u8>> {
        self.open(file)?.read(0..length)
    }

    /// Says that all of a file will soon be read, so that a host can fetch many at once.
    fn announce(&self, _file: &Path) {}
}

/// A file or a folder.
pub struct Entry {
    /// That of its folder, and its name.
    pub path: PathBuf,
    /// Whether it is a folder.
    pub is_folder: bool,
}

/// The bytes of a file.
pub trait Blob: Send + Sync {
    /// How many there are.
    fn size(&self) -> u64;

    /// Fills a buffer with bytes that the file has.
    fn read_exact_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// Like [`Files::announce`], for a part of a file.
    fn announce(&self, _range: Range<u64>) {}

    /// As much of a range as the file has.
    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let length = range.end.min(self.size()).saturating_sub(range.start);
        let length = usize::try_from(length).map_err(|_| io::ErrorKind::OutOfMemory)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length)?;
        bytes.resize(length, 0);
        if length > 0 {
            self.read_exact_at(range.start, &mut bytes)?;
        }
        Ok(bytes)
    }
}

impl Entry {
    /// Whether it has a name, in any letter case.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        is_called(&self.path, name)
    }
}

pub(crate) fn is_called(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

/// The entry of a folder that has a name, in any letter case.
pub(crate) fn find(files: &dyn Files, folder: &Path, name: &str) -> Option<Entry> {
    files.list(folder).ok()?.into_iter().find(|entry| entry.is_called(name))
}
