//! Why a file could not be imported.

use std::io;
use std::path::{Path, PathBuf};

use voxrt_core::BlockError;
use voxrt_runtime::WorldError;
use voxrt_runtime::internal::{Coded, ErrorCode};

use crate::kind::FileKind;

/// What to do about a world that is too large.
pub(crate) const READ_A_PART: &str = "choose a part of it with `area`, or `--area` in the command";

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
    /// The world has regions of the format that the game had before 1.2.
    #[error("the world is older than Minecraft 1.2; open it once in a later game")]
    TooOld,
    /// The input is past one of the limits on size.
    #[error("too large to import: {0}")]
    TooLarge(String),
    /// A Java world does not fit into the memory limit of the world that it is imported into.
    #[error("the import passes the world's memory limit of {0} bytes; {READ_A_PART}")]
    MemoryLimit(u64),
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

    /// Whether a file could not be read for now: for want of memory, or as its host must fetch it.
    pub(crate) fn is_passing(&self) -> bool {
        self.is_out_of_memory()
            || matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::WouldBlock)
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
            Self::MemoryLimit(_) => ErrorCode::MemoryLimit,
            Self::Io { .. } => ErrorCode::Io,
            Self::Damaged { .. } => ErrorCode::Damaged,
            Self::TooLarge(_) => ErrorCode::TooLarge,
            Self::TooOld | Self::Unsupported(_) => ErrorCode::Unsupported,
        }
    }
}
