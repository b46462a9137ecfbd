//! An error as it is thrown.

use voxrt::internal::{Coded, ErrorCode};

/// The `code` and the `message` of a `VoxrtError`.
pub type Failure = Vec<String>;

pub fn failure(error: impl Coded) -> Failure {
    let code = match error.code() {
        ErrorCode::InvalidArgument | ErrorCode::BufferTooShort => "invalid_argument",
        ErrorCode::Unsupported => "unsupported",
        ErrorCode::StaleId => "stale_id",
        ErrorCode::UnknownBlock => "unknown_block",
        ErrorCode::BadPack => "bad_pack",
        ErrorCode::OutOfRange => "out_of_range",
        ErrorCode::NotLoaded => "not_loaded",
        ErrorCode::TooLarge => "too_large",
        ErrorCode::MemoryLimit => "memory_limit",
        ErrorCode::Io => "io",
        ErrorCode::Damaged => "damaged",
        ErrorCode::Protocol => "protocol",
        ErrorCode::NotJoined => "not_joined",
        ErrorCode::Refused => "refused",
    };
    vec![code.into(), error.to_string()]
}
