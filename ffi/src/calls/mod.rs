//! The calls. Each `pub fn` in these modules becomes the export `vxr_NAME` and, for the npm package,
//! a function of `generated/calls.js`. The types of its parameters say how each one crosses.
//!
//! What only C has is not compiled for WebAssembly, and what only JavaScript has is in `javascript`.

pub mod blocks;

pub mod properties;

pub mod world;

pub mod mesh;

pub mod physics;

pub mod paths;

pub mod terrain;

pub mod files;

#[cfg(not(target_family = "wasm"))]
pub mod java;

#[cfg(not(target_family = "wasm"))]
pub mod resources;

#[cfg(not(target_family = "wasm"))]
pub mod saves;

pub mod figures;

pub mod net;

#[cfg(not(target_family = "wasm"))]
pub mod guest;

#[cfg(target_family = "wasm")]
pub mod javascript;

// What the description's expressions and callbacks name.
pub(crate) use self::blocks::TableHandle;
pub(crate) use self::files::vxr_import_progress;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::guest::home::vxr_open_world_fn;
pub(crate) use self::mesh::{by_facing, facings_of};
pub(crate) use self::net::hooks::*;
pub(crate) use self::net::{SharedClient, SharedServer, count_of, mining_at, slot_of};
pub(crate) use self::physics::scene::vxr_block_source;
pub(crate) use self::physics::{box_of, restore_solver_memory, solver_memory};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::saves::callbacks::*;
pub(crate) use self::world::{WorldHandle, batch_of};

/// What every module of calls needs.
mod prelude {
    pub(crate) use crate::boundary::*;
    pub(crate) use crate::calls::WorldHandle;
    pub(crate) use crate::generated::*;
}

/// The major version of this header.
pub const VXR_VERSION_MAJOR: u32 = 0;
/// Its minor version.
pub const VXR_VERSION_MINOR: u32 = 1;
/// Its patch version.
pub const VXR_VERSION_PATCH: u32 = 0;

/// 0 is false, and all else true. Results are 0 or 1.
pub type vxr_bool = u8;

/// A flag or a constant that is left to its default, where a field says that it may be.
pub const VXR_UNSET: u32 = 255;

/// The version of the library that is running, as major * 1000000 + minor * 1000 + patch.
#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
pub extern "C" fn vxr_version() -> u32 {
    VXR_VERSION_MAJOR * 1_000_000 + VXR_VERSION_MINOR * 1000 + VXR_VERSION_PATCH
}

#[test]
fn the_header_has_the_version_of_the_package() {
    let version = format!("{VXR_VERSION_MAJOR}.{VXR_VERSION_MINOR}.{VXR_VERSION_PATCH}");
    assert_eq!(version, env!("CARGO_PKG_VERSION"));
}
