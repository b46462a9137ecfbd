//! Tells the kinds of file apart.

use std::fmt;
use std::path::Path;

use crate::ImportError;
use crate::java::{HEADER_BYTES, looks_like_region};
use crate::source::ImportSource;
use crate::source::read_start;

/// A kind of input that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// A Java Edition world, a folder of its regions or one `.mca` file, for
    /// [`JavaWorld`](crate::JavaWorld).
    JavaWorld,
    /// A MagicaVoxel `.vox` scene, for [`Structure`](crate::Structure).
    Vox,
    /// A Sponge `.schem` schematic, for [`Structure`](crate::Structure).
    Schem,
    /// An SQLite database, which may be a voxrt save, for `SaveFile`.
    Save,
}

impl FileKind {
    /// The kind of a folder, a file or its bytes: by its first 8 KiB, or else by its extension. The
    /// rest may still be damaged.
    pub fn of<'a>(source: impl Into<ImportSource<'a>>) -> Result<FileKind, ImportError> {
        match source.into() {
            ImportSource::Path(path) => Self::of_path(&path),
            ImportSource::Bytes(bytes) => Self::of_bytes(bytes),
        }
    }

    fn of_bytes(bytes: &[u8]) -> Result<FileKind, ImportError> {
        match bytes {
            [b'V', b'O', b'X', b' ', ..] => Ok(FileKind::Vox),
            [0x1f, 0x8b, ..] | [10, 0, ..] => Ok(FileKind::Schem),
            _ if bytes.starts_with(b"SQLite format 3\0") => Ok(FileKind::Save),
            _ if looks_like_region(bytes) => Ok(FileKind::JavaWorld),
            _ => Err(foreign(bytes, "a .mca, .vox or .schem file")),
        }
    }

    fn of_path(path: &Path) -> Result<FileKind, ImportError> {
        if path.is_dir() || is_level_file(path) {
            return Ok(FileKind::JavaWorld);
        }
        Self::of_bytes(&read_start(path, HEADER_BYTES as u64)?).or_else(|error| {
            let kinds = [("mca", Self::JavaWorld), ("vox", Self::Vox), ("schem", Self::Schem)];
            let named = kinds.into_iter().find(|(extension, _)| has_extension(path, extension));
            named.map(|(_, kind)| kind).ok_or(error)
        })
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FileKind::JavaWorld => "Java world",
            FileKind::Vox => ".vox file",
            FileKind::Schem => ".schem file",
            FileKind::Save => "save",
        })
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether the path is a world's `level.dat`, which a file dialog offers in place of its folder.
pub(crate) fn is_level_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("level.dat")) && path.is_file()
}

/// The error for bytes that are not what was `wanted`.
pub(crate) fn foreign(bytes: &[u8], wanted: &str) -> ImportError {
    let found = match bytes {
        [] => "it is empty".into(),
        [b'P', b'K', 3, 4, ..] => "it is a zip archive; unpack it first".into(),
        _ => {
            let start = bytes[..bytes.len().min(12)].escape_ascii();
            format!("it starts with \"{start}\", or is cut short")
        }
    };
    ImportError::Unsupported(format!("this is not {wanted}: {found}"))
}
