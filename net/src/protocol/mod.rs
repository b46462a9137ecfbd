//! The messages, as `docs/protocol.md` specifies them. The order of fields and variants is the
//! format, so a release that changes it raises [`PROTOCOL_VERSION`].

mod appearance;
mod geometry;
mod others;
mod own_ground;
mod to_client;
mod to_server;

pub use appearance::*;
pub use geometry::*;
pub use others::*;
pub use own_ground::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use to_client::*;
pub use to_server::*;

use crate::NetError;
use crate::error::Result;

/// The version of the protocol that this release speaks.
pub const PROTOCOL_VERSION: u32 = 2;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    encode_after(Vec::new(), message)
}

/// The same, at the end of a vector that may have the room already.
pub fn encode_after(bytes: Vec<u8>, message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, bytes).expect("plain data always serialises")
}

pub fn decode<Message: DeserializeOwned>(mut bytes: &[u8], limit: usize) -> Result<Message> {
    let length = bytes.len();
    if length > limit {
        let problem = format!("a message has {length} bytes, and the limit is {limit}");
        return Err(NetError::Protocol(problem));
    }
    let message = decode_next(&mut bytes)?;
    if bytes.is_empty() { Ok(message) } else { Err(malformed()) }
}

/// Takes one value off the front of some bytes.
pub fn decode_next<Value: DeserializeOwned>(bytes: &mut &[u8]) -> Result<Value> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| malformed())?;
    *bytes = rest;
    Ok(value)
}

fn malformed() -> NetError {
    NetError::Protocol("a message is malformed".into())
}
