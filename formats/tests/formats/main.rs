//! Tests of the importers and the exporter.

mod build;
mod damage;
mod folders;
mod glb;
mod real_files;
mod regions;
#[cfg(feature = "sqlite")]
mod saves;
mod scenes;
mod schematics;
mod worlds;
