//! Turns errors into the package's `VoxrtError`, whose codes mirror the C library's results.

use std::fmt::Display;

use voxrt::internal::{Coded, ErrorCode};
use wasm_bindgen::prelude::*;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[wasm_bindgen(raw_module = "../src/error.js")]
extern "C" {
    type VoxrtError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> VoxrtError;
}

pub struct Error(VoxrtError);

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.0.into()
    }
}

impl Error {
    pub fn new(code: &str, why: &dyn Display) -> Self {
        Self(VoxrtError::new(code, &why.to_string()))
    }

    #[allow(dead_code, reason = "the module for files has no use for it")]
    pub fn invalid(why: &dyn Display) -> Self {
        Self::new("invalid_argument", why)
    }
}

impl<Cause: Coded> From<Cause> for Error {
    fn from(error: Cause) -> Self {
        Self::new(name(error.code()), &error)
    }
}

fn name(code: ErrorCode) -> &'static str {
    match code {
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
    }
}
