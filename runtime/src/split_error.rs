//! An error that crosses from one of the npm package's WebAssembly modules to another, as bytes.

use serde::{Deserialize, Serialize};

use crate::code::{Coded, ErrorCode};

/// The failure of either half of some work that two modules share.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct SplitError {
    code: ErrorCode,
    message: String,
}

impl Coded for SplitError {
    fn code(&self) -> ErrorCode {
        self.code
    }
}

impl SplitError {
    /// The code and the message of any error.
    pub fn of(error: impl Coded) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }

    /// That for bytes which the other half cannot have made.
    pub fn of_another_release() -> Self {
        let message = "the package's WebAssembly files are not of the same release".into();
        Self { code: ErrorCode::Unsupported, message }
    }
}
