//! The guest of a bridge: a player, its blocks and its HUD, for a game in another process.
//!
//! ```text
//!   guest.rs     the life cycle: links come and go, and a session goes on
//!   session.rs   a client, and its server in this process or across a connection
//!   link/        one link: the host's frames become ticks, and the ticks become answers
//!   drawing/     meshes, textures and figures, as records of the render ring
//!   overlay/     the hand, the HUD and the screens, as pixels
//! ```
//!
//! Start at [`Guest`].

mod drawing;
mod error;
mod guest;
mod link;
mod options;
mod overlay;
mod session;
mod stacks;
mod tool;

pub use error::GuestError;
pub use guest::{Guest, GuestEvent};
pub use options::{Connection, ConnectionEvent, GuestOptions, Home};
pub use tool::{Tool, ToolKind};
