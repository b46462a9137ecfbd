//! Shared worlds: a [`Server`] and a [`Client`] that open no socket.
//!
//! Each takes the other's messages as bytes, and gives its own. Carry them over anything that keeps
//! messages whole and, for the best play, in order. The server owns the worlds and the bodies. A
//! client sends controls, and predicts what the server will make of them. It sends positions only in a
//! world with [`WorldRules::host_ground`].
//!
//! ```
//! use voxrt_net::{Client, ClientOptions, Server, ServerOptions};
//! use voxrt_physics::Input;
//! use voxrt_runtime::World;
//!
//! let mut world = World::builder().height(0..=63).meshing(false).build()?;
//! world.fill([-32, 0, -32], [31, 3, 31], "stone")?;
//! let mut server = Server::new(ServerOptions::default())?;
//! server.add_world("lobby", world, [0.5, 4.0, 0.5])?;
//!
//! let mut client = Client::new(ClientOptions::new("Ada"))?;
//! let id = server.connect();
//! client.connect();
//! for _ in 0..20 {
//!     client.tick(&Input::new().forward(1.0))?;
//!     for message in client.take_outgoing() {
//!         server.receive(id, &message)?;
//!     }
//!     server.tick();
//!     for message in server.take_outgoing(id) {
//!         client.receive(&message)?;
//!     }
//! }
//! assert!(client.body().position[2] > 2.0);
//! assert_eq!(&client.body(), server.body(id)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod editing;
mod error;
#[doc(hidden)]
pub mod internal;
mod inventory;
mod item;
pub mod limits;
mod protocol;
mod rules;
mod server;

pub use client::{
    Attempt, Button, Client, ClientEvent, ClientHooks, ClientOptions, ClientSession, ClientStats,
    Dig, DrawnCollider, HandsState, MiningStep, OtherBody, Prediction, Verdict,
};
pub use error::NetError;
pub use item::{Hand, Item, Mining, Slot};
pub use protocol::PROTOCOL_VERSION;
pub use server::{
    ClientId, Deed, Joiner, PlayerInfo, Server, ServerEvent, ServerHooks, ServerOptions, WorldId,
    WorldRules,
};
