//! Tests of the importers and the exporter.

mod bases;
mod biomes;
mod build;
mod build_schematics;
#[cfg(feature = "sqlite")]
mod conversions;
mod damage;
mod disk;
mod expected;
mod exports;
mod folders;
#[cfg(all(unix, feature = "sqlite"))]
mod forks;
mod glb;
mod odd_scenes;
mod old_worlds;
mod other_schematics;
mod patches;
mod real_files;
mod real_models;
mod regions;
#[cfg(feature = "sqlite")]
mod saves;
mod scenes;
mod schematics;
mod stack;
mod vox_exports;
mod worlds;
mod zips;
