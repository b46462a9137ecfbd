//! One pack's list of files, and reading them, be it a zip, a folder or a list in memory.

use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

use super::Fault;
use super::pack::{Contents, ResourcePack};
use crate::ResourceError;
use crate::limits::{MAX_FILES, MAX_FOLDER_DEPTH};

trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

pub struct Archive<'a> {
    pub name: String,
    /// The path of each file as it is written, but with `/` between its parts.
    pub paths: Vec<String>,
    reader: Reader<'a>,
}

enum Reader<'a> {
    Zip(Box<ZipArchive<Box<dyn ReadSeek + 'a>>>),
    Folder(Vec<PathBuf>),
    Memory(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Archive<'a> {
    /// `place` counts from 0 at the bottom of the stack.
    pub fn open(pack: &'a ResourcePack, place: usize) -> Result<Self, ResourceError> {
        let name = pack.name.clone().unwrap_or_else(|| format!("pack {}", place + 1));
        let (paths, reader) = match &pack.contents {
            Contents::Zip(bytes) => open_zip(&name, Box::new(Cursor::new(*bytes)))?,
            Contents::Files(files) => {
                (files.iter().map(|(path, _)| path.to_string()).collect(), Reader::Memory(files))
            }
            Contents::Path(path) => open_path(&name, path)?,
        };
        if paths.len() > MAX_FILES {
            return Err(ResourceError::TooLarge { pack: name });
        }
        let paths = paths.into_iter().map(|path| path.replace('\\', "/")).collect();
        Ok(Self { name, paths, reader })
    }

    /// The bytes of the file with an index, unless they are more than `limit`.
    pub fn read(&mut self, index: usize, limit: usize) -> Result<Vec<u8>, Fault> {
        let read = match &mut self.reader {
            Reader::Zip(zip) => {
                let file = zip.by_index(index).map_err(|error| error.to_string())?;
                let size = file.size();
                read_at_most(file, size, limit)
            }
            Reader::Folder(paths) => fs::File::open(&paths[index])
                .and_then(|file| read_at_most(&file, file.metadata()?.len(), limit)),
            Reader::Memory(files) => {
                read_at_most(files[index].1, files[index].1.len() as u64, limit)
            }
        };
        match read {
            Ok(Some(bytes)) => Ok(bytes),
            Ok(None) => Err(format!("it is larger than the limit of {} MiB", limit >> 20)),
            Err(error) => Err(format!("it cannot be read: {error}")),
        }
    }
}

/// `size` is what the file says of itself, which may be a lie.
fn read_at_most(file: impl Read, size: u64, limit: usize) -> io::Result<Option<Vec<u8>>> {
    if size > limit as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize + 1)?;
    file.take(size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > size {
        return Err(io::Error::other("it is longer than it says"));
    }
    Ok(Some(bytes))
}

type Opened<'a> = Result<(Vec<String>, Reader<'a>), ResourceError>;

fn open_zip<'a>(name: &str, file: Box<dyn ReadSeek + 'a>) -> Opened<'a> {
    let zip = ZipArchive::new(file).map_err(|error| {
        let cause = match error {
            ZipError::InvalidArchive(_) | ZipError::Io(_) => {
                "it is no zip file, or is cut short".into()
            }
            other => other.to_string(),
        };
        ResourceError::NotAPack { pack: name.into(), cause }
    })?;
    let path = |index| zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().into();
    Ok(((0..zip.len()).map(path).collect(), Reader::Zip(zip.into())))
}

fn open_path<'a>(name: &str, path: &Path) -> Opened<'a> {
    let failure = |cause| ResourceError::Io { pack: path.display().to_string(), cause };
    let facts = fs::metadata(path).map_err(failure)?;
    if facts.is_file() {
        return open_zip(name, Box::new(BufReader::new(fs::File::open(path).map_err(failure)?)));
    }
    fs::read_dir(path).map_err(failure)?;
    // What cannot be listed, such as a link that leads nowhere or in a loop, is no part of the pack.
    let entries = WalkDir::new(path).follow_links(true).max_depth(MAX_FOLDER_DEPTH);
    let mut files = Vec::new();
    for (count, entry) in entries.into_iter().enumerate() {
        if count > MAX_FILES {
            return Err(ResourceError::TooLarge { pack: name.into() });
        }
        let file = entry.ok().filter(|entry| entry.file_type().is_file());
        files.extend(file.map(walkdir::DirEntry::into_path));
    }
    files.sort();
    let within = |file: &PathBuf| file.strip_prefix(path).unwrap_or(file).to_string_lossy().into();
    Ok((files.iter().map(within).collect(), Reader::Folder(files)))
}
