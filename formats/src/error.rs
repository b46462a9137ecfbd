//! Why a file could not be imported.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use voxrt_core::BlockError;
use voxrt_runtime::{Coded, ErrorCode, WorldError};

use crate::FileKind;

/// Why a file could not be imported. Nothing has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// A file or folder could not be read.
    #[error("cannot read {}: {cause}", .path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The input is not of a kind or version that can be imported.
    #[error("{0}")]
    Unsupported(String),
    /// The input is cut short or damaged.
    #[error("the {kind} is damaged: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// What it was read as.
        kind: FileKind,
        /// What is wrong with it.
        cause: String,
    },
    /// The world was saved by a game older than 1.18.
    #[error(
        "the world is older than Minecraft 1.18; open it in 1.18 or later and use Optimize World"
    )]
    TooOld,
    /// The input is past one of the limits on size.
    #[error("too large to import: {0}")]
    TooLarge(String),
    /// A block could not be added to the table.
    #[error(transparent)]
    Block(#[from] BlockError),
    /// The world cannot take the blocks, as when they lie outside its height.
    #[error(transparent)]
    World(#[from] WorldError),
}

impl ImportError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}

/// The most bytes in a file.
const MAX_FILE: u64 = 1 << 30;

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, ImportError> {
    if path.metadata().map_err(ImportError::io(path))?.len() > MAX_FILE {
        return Err(ImportError::TooLarge(format!("{} has more than 1 GiB", path.display())));
    }
    read_start(path, MAX_FILE)
}

/// At most the first `length` bytes of a file.
pub(crate) fn read_start(path: &Path, length: u64) -> Result<Vec<u8>, ImportError> {
    let read = || {
        let metadata = path.metadata()?;
        // A pipe or a device could keep us waiting for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        let mut bytes = Vec::with_capacity(metadata.len().min(length) as usize);
        File::open(path)?.take(length).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(ImportError::io(path))
}

#[doc(hidden)]
impl Coded for ImportError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::World(error) => error.code(),
            Self::Block(error) => error.code(),
            Self::Io { .. } => ErrorCode::Io,
            Self::Damaged { .. } => ErrorCode::Damaged,
            Self::TooLarge(_) => ErrorCode::TooLarge,
            Self::TooOld | Self::Unsupported(_) => ErrorCode::Unsupported,
        }
    }
}
