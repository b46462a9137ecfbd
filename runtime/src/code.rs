//! The kinds of error that the C library numbers and the npm package names.

use std::fmt::Display;

use voxrt_core::{BiomeError, BlockError, EditError, OutOfRange, SectionError};
use voxrt_mesher::{CameraError, LayoutError};
use voxrt_physics::{PhysicsError, Problem};
use voxrt_updates::UpdateError;
use voxrt_worldgen::TerrainError;

use crate::storage::StorageError;
use crate::{HandedBack, WorldError};

/// Each is a `VXR_ERROR_` code of the same name.
#[allow(missing_docs, reason = "`voxrt.h` describes them")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ErrorCode {
    InvalidArgument,
    BufferTooShort,
    Unsupported,
    StaleId,
    UnknownBlock,
    BadPack,
    OutOfRange,
    NotLoaded,
    TooLarge,
    MemoryLimit,
    Io,
    Damaged,
    Protocol,
    NotJoined,
    Refused,
}

/// An error that may cross into C or JavaScript.
pub trait Coded: Display {
    /// Its kind.
    fn code(&self) -> ErrorCode {
        ErrorCode::InvalidArgument
    }
}

impl Coded for PhysicsError {
    fn code(&self) -> ErrorCode {
        match self.problem {
            Problem::MemoryLimit { .. } => ErrorCode::MemoryLimit,
            Problem::NoSuchCollider(_) => ErrorCode::StaleId,
            _ => ErrorCode::InvalidArgument,
        }
    }
}

impl Coded for SectionError {}

impl Coded for BiomeError {}

impl Coded for OutOfRange {
    fn code(&self) -> ErrorCode {
        ErrorCode::OutOfRange
    }
}

impl Coded for BlockError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::TableFull => ErrorCode::TooLarge,
            Self::Pack { .. } => ErrorCode::BadPack,
            _ => ErrorCode::UnknownBlock,
        }
    }
}

impl Coded for EditError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::OutOfRange(_) | Self::OutsideHeight { .. } => ErrorCode::OutOfRange,
            Self::NotLoaded(_) => ErrorCode::NotLoaded,
            Self::TooManySections(_) => ErrorCode::TooLarge,
            Self::OutOfMemory => ErrorCode::MemoryLimit,
            Self::NoSuchBlock(_) => ErrorCode::UnknownBlock,
            _ => ErrorCode::InvalidArgument,
        }
    }
}

impl Coded for LayoutError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::TooShort { .. } => ErrorCode::BufferTooShort,
            _ => ErrorCode::InvalidArgument,
        }
    }
}

impl Coded for TerrainError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::MissingBlock(_) => ErrorCode::UnknownBlock,
            _ => ErrorCode::Unsupported,
        }
    }
}

impl Coded for StorageError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Failed(_) => ErrorCode::Io,
            Self::Damaged(_) | Self::Missing(_) => ErrorCode::Damaged,
            Self::Refused(_) => ErrorCode::Refused,
            Self::Contradiction { .. } => ErrorCode::InvalidArgument,
            Self::LaterFormat { .. } | Self::Terrain(_) => ErrorCode::Unsupported,
        }
    }
}

impl Coded for WorldError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Block(error) => error.code(),
            Self::Edit(error) => error.code(),
            Self::Physics(error) => error.code(),
            Self::Storage(error) => error.code(),
            Self::MemoryLimit { .. } | Self::OutOfMemory => ErrorCode::MemoryLimit,
            Self::Camera(CameraError::OutOfMemory(_)) => ErrorCode::MemoryLimit,
            Self::NoSuchBody(_) | Self::NoSuchViewer(_) => ErrorCode::StaleId,
            Self::TooMuchData { .. } | Self::Update(UpdateError::TooManyCells(_)) => {
                ErrorCode::TooLarge
            }
            Self::BadJob(_) => ErrorCode::Damaged,
            _ => ErrorCode::InvalidArgument,
        }
    }
}

impl<Cause: Coded> Coded for HandedBack<Cause> {
    fn code(&self) -> ErrorCode {
        self.error.code()
    }
}
