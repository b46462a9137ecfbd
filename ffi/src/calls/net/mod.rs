//! Shared worlds: what a server and a client both need.

pub mod hooks;

pub mod server;

pub mod players;

pub mod client;

use voxrt::net::{Mining, Slot};

pub(crate) use self::client::Playing;
pub(crate) use self::server::Serving;
use crate::boundary::{Error, Result, Shared};

/// The version of the messages between a server and a client.
pub const VXR_PROTOCOL_VERSION: u32 = 2;

const _: () = assert!(VXR_PROTOCOL_VERSION as u64 == voxrt::net::PROTOCOL_VERSION as u64);

/// The slot of the off hand.
pub const VXR_SLOT_OFF_HAND: u32 = 9;

pub(crate) type SharedServer = Shared<Serving>;
pub(crate) type SharedClient = Shared<Playing>;

pub(crate) fn slot_of(number: u32) -> Result<Slot> {
    let slot = u8::try_from(number).ok().and_then(|number| Slot::try_from(number).ok());
    slot.ok_or_else(|| Error::invalid("`slot` must be from 0 to 9"))
}

pub(crate) fn mining_at(speed: f64) -> Mining {
    if speed == f64::INFINITY { Mining::Instant } else { Mining::Timed { speed: speed as f32 } }
}
