//! The files that people bring: Java Edition worlds, MagicaVoxel scenes and Sponge schematics.
//!
//! An importer gives plain sections, and adds the blocks that they need to a table. If it fails,
//! the table is unchanged.

mod detect;
mod error;
mod glb;
mod inflate;
mod java;
mod nbt;
mod schem;
mod structure;
mod vox;

pub use detect::FileKind;
pub use error::ImportError;
pub use glb::{ExportError, GlbOptions, meshes_to_glb};
pub use java::{ImportProgress, JavaChunk, JavaOptions, JavaWorld, SkippedChunk, StoredLight};
pub use structure::Structure;
