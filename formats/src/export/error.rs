//! Why an export failed.

use voxrt_runtime::WorldError;
use voxrt_runtime::internal::{Coded, ErrorCode};

use super::ModelFormat;

/// Why a world or its meshes could not be exported.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The file would pass the most that the format, or the target's memory, allows.
    #[error(
        "too large to export: a .glb of {quads} quads passes {} MiB; export an area of the world",
        crate::glb::MAX_BYTES.div_ceil(1 << 20)
    )]
    #[non_exhaustive]
    TooLarge {
        /// The number of quads in the meshes.
        quads: u64,
    },
    /// The box, or what it holds, is past a limit of a model's format or of what voxrt reads.
    #[error("too large to export as .{}: {cause}; choose a smaller area", .format.extension())]
    #[non_exhaustive]
    ModelTooLarge {
        /// The format that was asked for.
        format: ModelFormat,
        /// Which limit it passes.
        cause: String,
    },
    /// [`GlbOptions::ambient`](crate::GlbOptions::ambient) is not from 0 to 1.
    #[error("`ambient` must be from 0 to 1, not {0}")]
    BadAmbient(f32),
    /// The world could not be brought up to date, or the area is out of range.
    #[error(transparent)]
    World(#[from] WorldError),
}

impl Coded for ExportError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::World(error) => error.code(),
            Self::TooLarge { .. } | Self::ModelTooLarge { .. } => ErrorCode::TooLarge,
            Self::BadAmbient(_) => ErrorCode::InvalidArgument,
        }
    }
}
