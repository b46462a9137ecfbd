//! Tests of the importers and the exporter.

mod biomes;
mod build;
mod damage;
mod folders;
#[cfg(all(unix, feature = "sqlite"))]
mod forks;
mod glb;
mod odd_scenes;
mod old_worlds;
mod real_files;
mod regions;
#[cfg(feature = "sqlite")]
mod saves;
mod scenes;
mod schematics;
mod stack;
mod worlds;
