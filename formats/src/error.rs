//! Why a file could not be imported.

use std::io;
use std::path::{Path, PathBuf};

use voxrt_core::BlockError;
use voxrt_runtime::WorldError;
use voxrt_runtime::internal::{Coded, ErrorCode};

use crate::kind::FileKind;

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
    /// Whether a file could not be read for want of memory, which is no fault of the file.
    pub(crate) fn is_out_of_memory(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::OutOfMemory)
    }

    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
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

impl Coded for ImportError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::World(error) => error.code(),
            Self::Block(error) => error.code(),
            Self::Io { .. } if self.is_out_of_memory() => ErrorCode::MemoryLimit,
            Self::Io { .. } => ErrorCode::Io,
            Self::Damaged { .. } => ErrorCode::Damaged,
            Self::TooLarge(_) => ErrorCode::TooLarge,
            Self::TooOld | Self::Unsupported(_) => ErrorCode::Unsupported,
        }
    }
}
