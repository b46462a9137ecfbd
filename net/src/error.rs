//! Why a server or a client refused a call.

use voxrt_core::{BlockError, EditError};
use voxrt_figures::FigureError;
use voxrt_physics::PhysicsError;
use voxrt_runtime::internal::{Coded, ErrorCode};
use voxrt_runtime::storage::StorageError;
use voxrt_runtime::{HandedBack, WorldError};

use crate::{ClientId, WorldId};

pub(crate) type Result<T = ()> = std::result::Result<T, NetError>;

/// Why a call on a [`Server`](crate::Server) or a [`Client`](crate::Client) failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// A world refused what was asked of it.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The other side sent what the protocol does not allow. The connection has ended.
    #[error("{0}")]
    Protocol(String),
    /// A name, a text or an option cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// The client has gone, or has not joined yet.
    #[error("the server has no player with the id {}", .0.0)]
    NoSuchClient(ClientId),
    /// The server has no such world.
    #[error("the server has no world with the id {}", .0.0)]
    NoSuchWorld(WorldId),
    /// The client is not in a world.
    #[error("the client has not joined a world")]
    NotJoined,
}

macro_rules! through_world_error {
    ($($error:ty),*) => {$(
        impl From<$error> for NetError {
            fn from(error: $error) -> Self {
                Self::World(error.into())
            }
        }
    )*};
}

through_world_error!(BlockError, EditError, PhysicsError, StorageError);

impl From<FigureError> for NetError {
    fn from(error: FigureError) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl Coded for NetError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::World(error) => error.code(),
            Self::Protocol(_) => ErrorCode::Protocol,
            Self::NotJoined => ErrorCode::NotJoined,
            Self::NoSuchClient(_) | Self::NoSuchWorld(_) => ErrorCode::StaleId,
            Self::Invalid(_) => ErrorCode::InvalidArgument,
        }
    }
}

impl From<HandedBack<NetError>> for NetError {
    fn from(refusal: HandedBack<NetError>) -> Self {
        refusal.error
    }
}
