//! Tells the kinds of file apart.

use std::path::Path;

use crate::error::{ImportError, foreign};
use crate::inflate::GZIP_MAGIC;
use crate::java::region::{HEADER_BYTES, looks_like_region};
use crate::kind::FileKind;
use crate::source::{ImportSource, has_extension, is_level_file, read_start};
use crate::{nbt, vox};

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// How NBT starts that is not compressed: a compound, whose name is shorter than 256 bytes.
const PLAIN_NBT_START: &[u8] = &[nbt::COMPOUND, 0];

const EXTENSIONS: [(&str, FileKind); 3] =
    [("mca", FileKind::JavaWorld), ("vox", FileKind::Vox), ("schem", FileKind::Schem)];

impl FileKind {
    /// The kind of a folder, a file or its bytes: by its first 8 KiB, or else by its extension. The
    /// rest may still be damaged.
    pub fn of<'a>(source: impl Into<ImportSource<'a>>) -> Result<FileKind, ImportError> {
        match source.into() {
            ImportSource::Path(path) => kind_of_path(&path),
            ImportSource::Bytes(bytes) => kind_of_bytes(bytes),
            ImportSource::Java(_) => Ok(FileKind::JavaWorld),
        }
    }
}

fn kind_of_bytes(bytes: &[u8]) -> Result<FileKind, ImportError> {
    if bytes.starts_with(vox::MAGIC) {
        Ok(FileKind::Vox)
    } else if bytes.starts_with(GZIP_MAGIC) || bytes.starts_with(PLAIN_NBT_START) {
        Ok(FileKind::Schem)
    } else if bytes.starts_with(SQLITE_MAGIC) {
        Ok(FileKind::Save)
    } else if looks_like_region(bytes) || bytes.starts_with(b"PK") {
        Ok(FileKind::JavaWorld)
    } else {
        Err(foreign(bytes, "a .mca, .vox or .schem file"))
    }
}

fn kind_of_path(path: &Path) -> Result<FileKind, ImportError> {
    if path.is_dir() || is_level_file(path) {
        return Ok(FileKind::JavaWorld);
    }
    let start = read_start(path, HEADER_BYTES as u64)?;
    kind_of_bytes(&start).or_else(|error| {
        let named = EXTENSIONS.into_iter().find(|(extension, _)| has_extension(path, extension));
        named.map(|(_, kind)| kind).ok_or(error)
    })
}
