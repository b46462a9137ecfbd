//! Why a guest cannot go on.

use std::error::Error;

use voxrt_bridge::BridgeError;
use voxrt_net::NetError;

pub(crate) type Result<T = ()> = std::result::Result<T, GuestError>;

/// Why a call on a [`Guest`](crate::Guest) has failed. Nothing that a host sends causes one, but for the
/// id of a world that cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GuestError {
    /// The bridge cannot be opened, or has no room or no host for a message.
    #[error(transparent)]
    Bridge(#[from] BridgeError),
    /// An option cannot be used, or a world cannot be saved.
    #[error(transparent)]
    Net(#[from] NetError),
    /// The game's own function has failed to open a world.
    #[error("cannot open the world {id}: {cause}")]
    Opening {
        /// The host's id of it.
        id: u64,
        /// What the function gave.
        cause: Box<dyn Error + Send + Sync>,
    },
}
