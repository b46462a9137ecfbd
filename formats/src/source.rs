//! Where an import's bytes come from, and reading them from a file.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::ImportError;
use crate::java::JavaReader;

/// The most bytes in a file.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// What to import. Paths, strings, bytes and a [`JavaReader`] convert into one; a string is a path.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ImportSource<'a> {
    /// A file or a folder.
    Path(Cow<'a, Path>),
    /// The contents of one file.
    Bytes(&'a [u8]),
    /// A Java world that is open.
    Java(&'a JavaReader),
}

impl<'a> From<&'a JavaReader> for ImportSource<'a> {
    fn from(reader: &'a JavaReader) -> Self {
        Self::Java(reader)
    }
}

/// Converts a reference to each of these types into a variant.
macro_rules! from_reference {
    ($variant:ident($target:ty): $($source:ty),+) => {$(
        impl<'a> From<&'a $source> for ImportSource<'a> {
            fn from(source: &'a $source) -> Self {
                Self::$variant(AsRef::<$target>::as_ref(source).into())
            }
        }
    )+};
}

from_reference!(Path(Path): Path, PathBuf, str, String, std::ffi::OsStr, std::ffi::OsString);
from_reference!(Bytes([u8]): [u8], Vec<u8>);

impl<'a, const LENGTH: usize> From<&'a [u8; LENGTH]> for ImportSource<'a> {
    fn from(bytes: &'a [u8; LENGTH]) -> Self {
        Self::Bytes(bytes)
    }
}

impl From<PathBuf> for ImportSource<'_> {
    fn from(path: PathBuf) -> Self {
        Self::Path(path.into())
    }
}

impl From<String> for ImportSource<'_> {
    fn from(path: String) -> Self {
        PathBuf::from(path).into()
    }
}

impl ImportSource<'_> {
    /// All the bytes of a source that is one file.
    pub(crate) fn read(&self) -> Result<Cow<'_, [u8]>, ImportError> {
        match self {
            Self::Path(path) => Ok(read_file(path)?.into()),
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Java(_) => Err(ImportError::Unsupported("a Java world is not one file".into())),
        }
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, ImportError> {
    check_file_size(path, path.metadata().map_err(ImportError::io(path))?.len())?;
    read_start(path, MAX_FILE_BYTES)
}

/// Whether a file of so many bytes may be read whole.
pub(crate) fn check_file_size(path: &Path, bytes: u64) -> Result<(), ImportError> {
    if bytes > MAX_FILE_BYTES {
        return Err(ImportError::TooLarge(format!("{} has more than 1 GiB", path.display())));
    }
    Ok(())
}

/// At most the first `length` bytes of a file.
pub(crate) fn read_start(path: &Path, length: u64) -> Result<Vec<u8>, ImportError> {
    let read = || {
        let (file, size) = open_plain_file(path)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size.min(length) as usize)?;
        file.take(length).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(ImportError::io(path))
}

/// A file and its size.
pub(crate) fn open_plain_file(path: &Path) -> io::Result<(File, u64)> {
    // A pipe or a device could keep us waiting for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Ok((file, size))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether the path is a world's `level.dat`, which a file dialog offers in place of its folder.
pub(crate) fn is_level_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("level.dat")) && path.is_file()
}
