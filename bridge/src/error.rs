//! What can go wrong on either side.

use std::io;
use std::path::{Path, PathBuf};

pub(crate) type Result<T = ()> = std::result::Result<T, BridgeError>;

/// Why a call on the bridge has failed. Nothing has then changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BridgeError {
    /// The system has refused something.
    #[error("cannot {doing} {}: {cause}", path.display())]
    Io {
        /// What was tried, such as `open`.
        doing: &'static str,
        /// On which file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The bridge already has a host, or a guest.
    #[error("another {side} is running on the bridge {}", path.display())]
    Taken {
        /// `host` or `guest`.
        side: &'static str,
        /// The bridge's folder.
        path: PathBuf,
    },
    /// A file is not what the protocol says that it must be.
    #[error("{} is refused: {reason}", path.display())]
    Refused {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A value cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// The ring has no room. Try again in a later frame.
    #[error("the guest has yet to take what was sent before; try again in a later frame")]
    Full,
    /// No guest is linked. When one is, it needs all state afresh.
    #[error("no guest is linked")]
    Unlinked,
}

impl BridgeError {
    /// For `map_err`.
    pub(crate) fn io(doing: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { doing, path: path.into(), cause }
    }

    pub(crate) fn refused(path: &Path, reason: impl Into<String>) -> Self {
        Self::Refused { path: path.into(), reason: reason.into() }
    }
}
