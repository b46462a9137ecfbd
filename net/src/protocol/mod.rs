//! The messages, as `docs/protocol.md` specifies them. The order of fields and variants is the
//! format: variants may be appended under a feature, and nothing else may change.

mod down;
mod up;

use std::ops::{BitAnd, BitOr};

pub use down::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use up::*;

use crate::NetError;
use crate::error::Result;

/// The version of the protocol that this release speaks.
pub const PROTOCOL_VERSION: u32 = 1;

/// The optional parts of the protocol. A connection has those that both sides offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Features(pub u32);

impl Features {
    /// None of them.
    pub const NONE: Features = Features(0);
    /// The server sends its block packs. Without it, the host loads them into the client's world.
    pub const DEFINITIONS: Features = Features(1);
    /// The server sends the other bodies in view.
    pub const BODIES: Features = Features(2);
    pub(crate) const KNOWN: Features = Features(3);

    /// Whether it has all of `features`.
    pub const fn contains(self, features: Features) -> bool {
        self.0 & features.0 == features.0
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Features {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data always serialises")
}

pub fn decode<Message: DeserializeOwned>(bytes: &[u8], limit: usize) -> Result<Message> {
    let problem = match bytes.len() {
        length if length > limit => {
            format!("a message has {length} bytes, and the limit is {limit}")
        }
        _ => match postcard::take_from_bytes(bytes) {
            Ok((message, [])) => return Ok(message),
            _ => "a message is malformed".into(),
        },
    };
    Err(NetError::Protocol(problem))
}

/// What names a set of block packs, so that a server need not send one that a client has.
pub fn pack_hash(files: &[(String, String)]) -> u64 {
    files.iter().fold(0, |hash, (_, text)| twox_hash::XxHash64::oneshot(hash, text.as_bytes()))
}
