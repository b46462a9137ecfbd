//! The files that people bring: Java Edition worlds, MagicaVoxel scenes and Sponge schematics.
//!
//! [`WorldFiles`] imports them into a world, and exports one. For a host with its own storage,
//! [`JavaWorld`] and [`Structure`] give plain sections, and add the blocks that those need to a
//! table. An import that fails changes nothing.

mod detect;
mod error;
mod glb;
mod inflate;
mod java;
mod nbt;
#[cfg(feature = "sqlite")]
mod save;
mod schem;
mod structure;
mod vox;
mod world;

pub use detect::FileKind;
pub use error::ImportError;
pub use glb::{ExportError, GlbOptions, meshes_to_glb};
pub use java::{ImportProgress, JavaChunk, JavaOptions, JavaWorld, SkippedChunk, StoredLight};
#[cfg(feature = "sqlite")]
pub use save::SaveFile;
pub use structure::Structure;
pub use world::{ImportReport, WorldFiles};
