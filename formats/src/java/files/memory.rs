//! A file that is given as its bytes.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::{Blob, Entry, Files};

/// A tree that has only one file, whose path is empty.
pub(crate) struct OneFile(Arc<Vec<u8>>);

impl OneFile {
    pub fn copy_of(bytes: &[u8]) -> io::Result<Self> {
        let mut copy = Vec::new();
        copy.try_reserve_exact(bytes.len())?;
        copy.extend_from_slice(bytes);
        Ok(Self(Arc::new(copy)))
    }
}

impl Files for OneFile {
    fn list(&self, _: &Path) -> io::Result<Vec<Entry>> {
        Err(io::ErrorKind::NotADirectory.into())
    }

    fn is_folder(&self, _: &Path) -> bool {
        false
    }

    fn open(&self, file: &Path) -> io::Result<Arc<dyn Blob>> {
        if file == "" { Ok(self.0.clone()) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

impl Blob for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_exact_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        buffer.copy_from_slice(&self[offset as usize..][..buffer.len()]);
        Ok(())
    }
}
