//! Why a stack of resource packs could not be loaded at all.

use voxrt_runtime::WorldError;
use voxrt_runtime::internal::{Coded, ErrorCode};

use crate::limits::MAX_FILES;

/// Why no resources were loaded. A fault in one file of a pack is no error, but a
/// [`ResourceProblem`](crate::ResourceProblem).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResourceError {
    /// A pack could not be read from disk.
    #[error("cannot read {pack}: {cause}")]
    #[non_exhaustive]
    Io {
        /// Its name.
        pack: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file is no zip, or no pack of the stack is a resource pack.
    #[error("{pack} is not a resource pack: {cause}")]
    #[non_exhaustive]
    NotAPack {
        /// Its name.
        pack: String,
        /// What it is instead.
        cause: String,
    },
    /// A pack has more files than [`MAX_FILES`].
    #[error("{pack} has more than {MAX_FILES} files")]
    #[non_exhaustive]
    TooLarge {
        /// Its name.
        pack: String,
    },
    /// There is no memory for the resources, or they would take the world past its limit.
    #[error(transparent)]
    World(#[from] WorldError),
}

impl Coded for ResourceError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Io { .. } => ErrorCode::Io,
            Self::NotAPack { .. } => ErrorCode::Unsupported,
            Self::TooLarge { .. } => ErrorCode::TooLarge,
            Self::World(error) => error.code(),
        }
    }
}
