//! The files in a zip, which are unpacked into memory as they are needed, and never onto a disk.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::{HashMap, HashSet};
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Blob, Entry, Files};
use crate::error::ImportError;
use crate::kind::FileKind;
use crate::source::has_extension;

const MAX_FILES: usize = 1 << 20;
/// The most folders that one lies in, and the most bytes in its path.
const MAX_DEPTH: usize = 32;
const MAX_PATH_BYTES: usize = 1024;
/// The most bytes that one file unpacks to. Most regions have under 15 MiB.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// How many times larger than the zip its regions may be, beyond the first [`MAX_FILE_BYTES`]. Those
/// of a void world are about 12 times larger, and those of a zip bomb a thousand times or more.
const MAX_GROWTH: u64 = 200;
/// The files that were unpacked last are kept up to so many bytes, and at least the four at a corner.
const KEPT_BYTES: usize = 96 << 20;
const LEAST_KEPT: usize = 4;
/// Room for the header that stands before a file's packed bytes.
const LOCAL_HEADER_BYTES: u64 = 2 * MAX_PATH_BYTES as u64;

/// Whether a file starts as a zip does: with a file's header, or if it is empty, with its end.
pub(crate) fn is_zip(start: &[u8]) -> bool {
    matches!(start, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

/// Its paths start with that of the zip itself.
pub(crate) struct Zip {
    packed: Arc<dyn Blob>,
    archive: Mutex<ZipArchive<BufReader<BlobReader>>>,
    /// The index of each file in the archive.
    files: HashMap<PathBuf, usize>,
    /// The paths in each folder.
    folders: HashMap<PathBuf, HashSet<PathBuf>>,
    /// By their indices, with the one that was used last at the back.
    unpacked: Mutex<VecDeque<(usize, Arc<Vec<u8>>)>>,
}

impl Zip {
    pub fn open(packed: Arc<dyn Blob>, root: &Path) -> Result<Self, ImportError> {
        let reader = BufReader::new(BlobReader { blob: packed.clone(), position: 0 });
        let archive = ZipArchive::new(reader).map_err(|error| match error {
            ZipError::Io(cause) if cause.kind() != io::ErrorKind::UnexpectedEof => {
                ImportError::io(root)(cause)
            }
            error => damaged(format_args!("its zip is cut short or corrupt ({error})")),
        })?;
        if archive.len() > MAX_FILES {
            return Err(ImportError::TooLarge(format!("the zip has over {MAX_FILES} files")));
        }
        let mut files = HashMap::default();
        let mut folders = HashMap::from_iter([(root.to_owned(), HashSet::default())]);
        let mut region_bytes: u64 = 0;
        for (index, name) in archive.file_names_raw().enumerate() {
            let name = String::from_utf8_lossy(name);
            let mut path = root.to_owned();
            for part in parts_of(&name)? {
                let child = path.join(part);
                folders.entry(path).or_default().insert(child.clone());
                path = child;
            }
            if name.ends_with(['/', '\\']) {
                folders.entry(path).or_default();
                continue;
            }
            if has_extension(&path, "mca") || has_extension(&path, "mcc") {
                let size = archive.by_index_data(index).map_or(0, |file| file.size());
                region_bytes = region_bytes.saturating_add(size);
            }
            files.insert(path, index);
        }
        if region_bytes.saturating_sub(MAX_FILE_BYTES) / MAX_GROWTH > packed.size() {
            return Err(ImportError::TooLarge(format!(
                "the zip's regions unpack to over {MAX_GROWTH} times its size, as no world's do"
            )));
        }
        Ok(Self { packed, archive: archive.into(), files, folders, unpacked: Mutex::default() })
    }

    fn index_of(&self, file: &Path) -> io::Result<usize> {
        Ok(*self.files.get(file).ok_or(io::ErrorKind::NotFound)?)
    }

    /// At most the first `length` bytes of a file. Its checksum is checked if that is all of them.
    fn unpack(&self, index: usize, length: u64) -> io::Result<Vec<u8>> {
        let mut archive = lock(&self.archive);
        let file = archive.by_index(index)?;
        let size = file.size();
        if size > MAX_FILE_BYTES {
            let cause = format!("it unpacks to more than {} MiB", MAX_FILE_BYTES >> 20);
            return Err(io::Error::other(cause));
        }
        // One byte more shows a file that is longer than it says.
        let most = length.min(size + 1);
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(most as usize)?;
        file.take(most).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > size {
            return Err(io::Error::other("it is longer than the zip says"));
        }
        Ok(bytes)
    }
}

impl Files for Zip {
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let paths = self.folders.get(folder).ok_or(io::ErrorKind::NotFound)?;
        let entry = |path: &PathBuf| Entry { path: path.clone(), is_folder: self.is_folder(path) };
        Ok(paths.iter().map(entry).collect())
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.folders.contains_key(path)
    }

    fn open(&self, file: &Path) -> io::Result<Arc<dyn Blob>> {
        let index = self.index_of(file)?;
        let mut kept = lock(&self.unpacked);
        let place = kept.iter().position(|(known, _)| *known == index);
        let bytes = match place.and_then(|place| kept.remove(place)) {
            Some((_, bytes)) => bytes,
            None => Arc::new(self.unpack(index, u64::MAX)?),
        };
        kept.push_back((index, bytes.clone()));
        while kept.len() > LEAST_KEPT
            && kept.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > KEPT_BYTES
        {
            kept.pop_front();
        }
        Ok(bytes)
    }

    fn read_start(&self, file: &Path, length: u64) -> io::Result<Vec<u8>> {
        let index = self.index_of(file)?;
        match lock(&self.unpacked).iter().find(|(known, _)| *known == index) {
            Some((_, bytes)) => Blob::read(&**bytes, 0..length),
            None => self.unpack(index, length),
        }
    }

    fn announce(&self, file: &Path) {
        let Ok(index) = self.index_of(file) else { return };
        if lock(&self.unpacked).iter().any(|(known, _)| *known == index) {
            return;
        }
        if let Ok(file) = lock(&self.archive).by_index_data(index) {
            let length = file.compressed_size().min(MAX_FILE_BYTES) + LOCAL_HEADER_BYTES;
            self.packed.announce(file.header_start()..file.header_start().saturating_add(length));
        }
    }
}

/// The folders and the name in a path, as any system's tools write it.
fn parts_of(name: &str) -> Result<Vec<&str>, ImportError> {
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")));
    if parts.contains(&"..") {
        return Err(damaged(format_args!("its zip has a path that leaves it: {name:.80?}")));
    }
    if parts.len() > MAX_DEPTH || name.len() > MAX_PATH_BYTES {
        return Err(ImportError::TooLarge(format!(
            "a path in the zip has over {MAX_DEPTH} parts or {MAX_PATH_BYTES} bytes"
        )));
    }
    Ok(parts)
}

fn damaged(cause: impl ToString) -> ImportError {
    ImportError::Damaged { kind: FileKind::JavaWorld, cause: cause.to_string() }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct BlobReader {
    blob: Arc<dyn Blob>,
    position: u64,
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.blob.size().saturating_sub(self.position).min(buffer.len() as u64);
        if length > 0 {
            self.blob.read_exact_at(self.position, &mut buffer[..length as usize])?;
        }
        self.position += length;
        Ok(length as usize)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(step) => self.blob.size().checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.position)
    }
}
