//! The files of the machine.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Blob, Entry, Files};
use crate::source::open_plain_file;

pub(crate) struct Disk;

struct OpenFile {
    file: Mutex<File>,
    size: u64,
}

impl Files for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for entry in folder.read_dir()? {
            let entry = entry?;
            let kind = entry.file_type()?;
            let path = entry.path();
            let is_folder = if kind.is_symlink() { path.is_dir() } else { kind.is_dir() };
            entries.push(Entry { path, is_folder });
        }
        Ok(entries)
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn open(&self, file: &Path) -> io::Result<Arc<dyn Blob>> {
        let (file, size) = open_plain_file(file)?;
        Ok(Arc::new(OpenFile { file: Mutex::new(file), size }))
    }
}

impl Blob for OpenFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_exact_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}
