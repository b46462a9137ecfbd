//! What stops a whole folder from being played.

use std::path::{Path, PathBuf};

/// Why a folder could not be read. What concerns one scenario is a [`Failure`](crate::Failure)
/// instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A file or the folder could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Io {
        /// Which.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file is not in the format, or the folder lacks one.
    #[error("{}: {message}", path.display())]
    Invalid {
        /// The file or the folder.
        path: PathBuf,
        /// What is wrong.
        message: String,
    },
    /// The suite's pack does not load.
    #[error("the scenarios' blocks do not load: {0}")]
    Pack(#[from] voxrt_core::BlockError),
}

impl ReplayError {
    pub(crate) fn invalid(path: &Path, message: impl ToString) -> Self {
        Self::Invalid { path: path.into(), message: message.to_string() }
    }
}

/// The result of a step whose error is only ever shown.
pub(crate) type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
