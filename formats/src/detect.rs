//! Tells the kinds of file apart.

use std::path::Path;

use crate::error::{ImportError, foreign};
use crate::java::files::is_zip;
use crate::java::region::{HEADER_BYTES, looks_like_region};
use crate::kind::FileKind;
use crate::source::{ImportSource, has_extension, is_level_file, read_start};
use crate::{schematics, vox};

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

const EXTENSIONS: [(&str, FileKind); 6] = [
    ("mca", FileKind::JavaWorld),
    ("vox", FileKind::Vox),
    ("schem", FileKind::Schem),
    ("litematic", FileKind::Litematic),
    ("nbt", FileKind::StructureNbt),
    ("schematic", FileKind::Schematic),
];

/// What the first 8 KiB of a file say of its kind.
enum Glance {
    Told(FileKind),
    /// It is NBT whose telling tags come later, if it has any. Its extension suggests this kind.
    SomeNbt(FileKind),
}

impl FileKind {
    /// The kind of a folder, a file or its bytes: by its contents, or else by its extension. Most
    /// files are told by their first 8 KiB, so the rest may still be damaged.
    pub fn of<'a>(source: impl Into<ImportSource<'a>>) -> Result<FileKind, ImportError> {
        let source = source.into();
        match Glance::at(&source)? {
            Glance::Told(kind) => Ok(kind),
            Glance::SomeNbt(assumed) => schematics::kind_of_whole(&source.read()?, assumed),
        }
    }

    /// The same, but any schematic may be taken for another kind of schematic. That is enough to
    /// choose a reader, and spares unpacking the file twice.
    pub(crate) fn roughly(source: &ImportSource<'_>) -> Result<FileKind, ImportError> {
        Glance::at(source).map(|(Glance::Told(kind) | Glance::SomeNbt(kind))| kind)
    }
}

impl Glance {
    fn at(source: &ImportSource<'_>) -> Result<Self, ImportError> {
        match source {
            ImportSource::Path(path) => Self::at_path(path),
            ImportSource::Bytes(bytes) => Self::at_start(bytes, None),
            ImportSource::Java(_) => Ok(Self::Told(FileKind::JavaWorld)),
        }
    }

    fn at_path(path: &Path) -> Result<Self, ImportError> {
        if path.is_dir() {
            return Ok(Self::Told(FileKind::JavaWorld));
        }
        let start = read_start(path, HEADER_BYTES as u64)?;
        if is_level_file(path) {
            return schematics::refuse_bedrock(&start).map(|()| Self::Told(FileKind::JavaWorld));
        }
        let named = EXTENSIONS.into_iter().find(|(extension, _)| has_extension(path, extension));
        Self::at_start(&start, named.map(|(_, kind)| kind))
    }

    /// `named` is the kind that the file's extension stands for.
    fn at_start(bytes: &[u8], named: Option<FileKind>) -> Result<Self, ImportError> {
        schematics::refuse_bedrock(bytes)?;
        if schematics::starts_like_nbt(bytes) {
            let told = schematics::kind_by_start(&bytes[..bytes.len().min(HEADER_BYTES)]);
            let named = named.filter(|kind| ![FileKind::JavaWorld, FileKind::Vox].contains(kind));
            return Ok(told.map_or(Self::SomeNbt(named.unwrap_or(FileKind::Schem)), Self::Told));
        }
        // Zeros are a region with no chunks, but also what a crash leaves of any file.
        let is_blank_and_named = named.is_some() && bytes.iter().all(|&byte| byte == 0);
        let kind = if bytes.starts_with(vox::MAGIC) {
            Some(FileKind::Vox)
        } else if bytes.starts_with(SQLITE_MAGIC) {
            Some(FileKind::Save)
        } else if is_zip(bytes) || (looks_like_region(bytes) && !is_blank_and_named) {
            Some(FileKind::JavaWorld)
        } else {
            named
        };
        kind.map(Self::Told).ok_or_else(|| foreign(bytes, "a world, a schematic or a .vox file"))
    }
}
