//! Shared worlds: what a server and a client both need.

pub mod hooks;

pub mod server;

pub mod players;

pub mod client;

pub mod stage;

use voxrt::net::{Item, Mining, Slot};

pub(crate) use self::client::Playing;
pub(crate) use self::server::Serving;
use crate::boundary::{Error, Result, Shared};

/// The version of the messages between a server and a client.
pub const VXR_PROTOCOL_VERSION: u32 = 2;

const _: () = assert!(VXR_PROTOCOL_VERSION as u64 == voxrt::net::PROTOCOL_VERSION as u64);

/// The slot of the off hand. Those before it are the hotbar, and those after it the storage.
pub const VXR_SLOT_OFF_HAND: u32 = 9;
/// The number of a player's slots.
pub const VXR_SLOT_COUNT: u32 = 37;
/// The most items in a stack.
pub const VXR_ITEM_MAX_COUNT: u32 = 64;

const _: () = assert!(VXR_SLOT_COUNT as usize == Slot::COUNT);
const _: () = assert!(VXR_ITEM_MAX_COUNT == Item::MAX_COUNT as u32);

pub(crate) type SharedServer = Shared<Serving>;
pub(crate) type SharedClient = Shared<Playing>;

/// Who keeps the time of a server or a client, and carries that client's messages.
#[derive(Clone, Copy)]
pub(crate) enum Driver {
    Caller,
    #[cfg(not(target_family = "wasm"))]
    Guest,
}

impl Driver {
    /// Refuses a call that would put a guest out of step.
    fn check_is_caller(self) -> Result {
        match self {
            Self::Caller => Ok(()),
            #[cfg(not(target_family = "wasm"))]
            Self::Guest => {
                Err(Error::invalid("this belongs to a guest, whose steps make this call"))
            }
        }
    }
}

pub(crate) fn slot_of(number: u32) -> Result<Slot> {
    let slot = u8::try_from(number).ok().and_then(|number| Slot::try_from(number).ok());
    slot.ok_or_else(|| Error::invalid("`slot` must be from 0 to 36"))
}

/// A count of items. One that does not fit a byte is more than any stack has.
pub(crate) fn count_of(number: u32) -> u8 {
    u8::try_from(number).unwrap_or(u8::MAX)
}

pub(crate) fn mining_at(speed: f64) -> Mining {
    if speed == f64::INFINITY { Mining::Instant } else { Mining::Timed { speed: speed as f32 } }
}
