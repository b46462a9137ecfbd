//! The files of a stack of packs, as if they were one folder.

mod archive;
pub mod json;
mod metadata;
mod name;
mod pack;
mod stack;

pub use name::{Kind, Name};
pub use pack::ResourcePack;
pub use stack::{File, Stack};

/// What is wrong with a file, in words.
pub type Fault = String;
