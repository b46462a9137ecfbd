//! Why the engine refused a call.

use voxrt_core::{EditError, OutOfRange};

use crate::limits::{MAX_POWER, MAX_WOKEN_CELLS};

/// Why a call of the block updates failed. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum UpdateError {
    /// A cell is out of range or unknown, or a block is not in the table.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// A number is NaN or infinite.
    #[error("`{0}` must be finite")]
    NotFinite(&'static str),
    /// An explosion's power is out of range.
    #[error("an explosion's power must be from 0 to {MAX_POWER}")]
    Power,
    /// A box is too large to wake.
    #[error("the box has {0} cells, and one call can wake {MAX_WOKEN_CELLS}")]
    TooManyCells(u128),
}

impl From<OutOfRange> for UpdateError {
    fn from(error: OutOfRange) -> Self {
        Self::Edit(error.into())
    }
}
