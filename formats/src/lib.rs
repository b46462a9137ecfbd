//! The files that people bring: Java Edition worlds, MagicaVoxel scenes and schematics.
//!
//! [`WorldFiles`] imports them into a world, and exports one. For a host with its own storage,
//! [`JavaWorld`] and [`Structure`] give plain sections, and add the blocks that those need to a
//! table. An import that fails changes nothing.

mod block_entity;
mod contents;
#[cfg(feature = "sqlite")]
mod convert;
mod deflate;
mod detect;
#[cfg(not(target_family = "wasm"))]
mod draft;
mod entity_ids;
mod error;
mod export;
mod glb;
mod inflate;
#[doc(hidden)]
pub mod internal;
mod java;
mod kind;
#[cfg(not(target_family = "wasm"))]
mod lock;
mod model_biomes;
mod nbt;
mod old;
mod open_structure;
mod options;
mod renumber;
#[cfg(feature = "sqlite")]
mod save;
mod schematics;
#[cfg(not(target_family = "wasm"))]
mod size_limit;
mod source;
mod split_import;
mod split_java;
mod split_regions;
mod structure;
mod versions;
mod vox;
mod world;
mod write_error;

pub use block_entity::BlockEntities;
pub use contents::ImportReport;
#[cfg(feature = "sqlite")]
pub use convert::{ConvertOptions, ConvertReport, convert};
pub use error::ImportError;
pub use export::{Exported, ModelFormat};
pub use glb::{ExportError, GlbOptions, meshes_to_glb};
pub use java::{
    JavaChunk, JavaReader, JavaWorld, LightMismatch, LightReport, LightTally, RelightOptions,
    SkippedChunk, StoredLight, StoredTick, WriteReport,
};
pub use kind::FileKind;
pub use options::{ImportOptions, ImportProgress, JavaOptions};
#[cfg(feature = "sqlite")]
pub use save::SaveFile;
pub use source::ImportSource;
pub use structure::Structure;
pub use world::WorldFiles;
pub use write_error::WriteError;
