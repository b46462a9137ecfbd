//! Why a file could not be written.

use std::io;
use std::path::{Path, PathBuf};

use voxrt_runtime::WorldError;
use voxrt_runtime::internal::{Coded, ErrorCode};
use voxrt_runtime::storage::StorageError;

use crate::error::ImportError;
use crate::glb::ExportError;

/// Why a conversion, or a change to a Java world, has failed. No file is left half written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Writing would destroy something, or cannot be done rightly.
    #[error("{0}")]
    Refused(String),
    /// A file could not be written.
    #[error("cannot write {}: {cause}", .path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The input could not be read.
    #[error(transparent)]
    Import(#[from] ImportError),
    /// The format cannot hold it.
    #[error(transparent)]
    Export(#[from] ExportError),
    /// A world or its save has failed.
    #[error(transparent)]
    World(#[from] WorldError),
}

impl WriteError {
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}

impl From<StorageError> for WriteError {
    fn from(error: StorageError) -> Self {
        Self::World(error.into())
    }
}

impl Coded for WriteError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Refused(_) => ErrorCode::Refused,
            Self::Io { .. } => ErrorCode::Io,
            Self::Import(error) => error.code(),
            Self::Export(error) => error.code(),
            Self::World(error) => error.code(),
        }
    }
}
