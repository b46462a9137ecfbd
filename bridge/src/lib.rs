//! The bridge between a game, the *host*, and a voxrt *guest* in another process.
//!
//! The guest owns movement, blocks, light, meshes and the HUD. The host owns the window, the level and
//! its characters, and draws everything. They share one mapped file, and neither ever waits for the other.
//!
//! ```text
//!   host/       Host: frames, the host's own units, starting the guest
//!   link/       the folder, its locks, the mapping, heartbeats and goodbyes
//!   channels/   slots, rings and the triple buffer, over words of shared memory
//!   messages/   what the channels carry, and wire.rs for its bytes
//! ```
//!
//! Start at [`Host`]. This crate has no voxel code, and uses no other crate of voxrt.

#[cfg(target_endian = "big")]
compile_error!("the bridge's words are little-endian");

mod channels;
mod error;
mod host;
#[doc(hidden)]
pub mod internal;
pub mod limits;
mod link;
mod messages;
mod wire;

pub use error::BridgeError;
pub use host::{
    Area, Axis, Frame, GuestCommand, Host, HostEvent, HostOptions, Picture, Player, Space,
};
pub use link::Ending;
pub use messages::*;
