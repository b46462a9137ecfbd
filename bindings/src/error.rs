//! Turns errors into the package's `VoxrtError`, whose codes mirror the C library's results.

use std::fmt::Display;

use voxrt::WorldError;
use voxrt::blocks::{BlockError, EditError, OutOfRange, SectionError};
use voxrt::physics::PhysicsError;
use voxrt::storage::StorageError;
use wasm_bindgen::prelude::*;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[wasm_bindgen(raw_module = "../src/error.js")]
extern "C" {
    #[wasm_bindgen(js_name = VoxrtError)]
    pub type Error;

    #[wasm_bindgen(constructor, js_class = VoxrtError)]
    fn with_message(code: &str, message: &str) -> Error;
}

impl Error {
    pub fn new(code: &str, why: &dyn Display) -> Self {
        Self::with_message(code, &why.to_string())
    }

    pub fn invalid(why: &dyn Display) -> Self {
        Self::new("invalid_argument", why)
    }
}

impl From<WorldError> for Error {
    fn from(error: WorldError) -> Self {
        let code = match &error {
            WorldError::Edit(EditError::OutOfRange(_) | EditError::OutsideHeight { .. }) => {
                "out_of_range"
            }
            WorldError::Edit(EditError::NotLoaded(_)) => "not_loaded",
            WorldError::Edit(EditError::TooManySections(_))
            | WorldError::Block(BlockError::TableFull) => "too_large",
            WorldError::Block(BlockError::Pack { .. }) => "bad_pack",
            WorldError::Edit(EditError::NoSuchBlock(_)) | WorldError::Block(_) => "unknown_block",
            WorldError::MemoryLimit { .. } => "memory_limit",
            WorldError::NoSuchBody(_) | WorldError::NoSuchViewer(_) => "stale_id",
            WorldError::BadJob(_) | WorldError::Storage(StorageError::Damaged(_)) => "damaged",
            WorldError::Storage(StorageError::Failed(_)) => "io",
            WorldError::Storage(_) => "unsupported",
            _ => "invalid_argument",
        };
        Self::new(code, &error)
    }
}

macro_rules! as_world_errors {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Error {
            fn from(error: $kind) -> Self {
                WorldError::from(error).into()
            }
        }
    )*};
}

as_world_errors!(BlockError, EditError, OutOfRange, SectionError, PhysicsError, StorageError);
