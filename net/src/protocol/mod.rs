//! The messages, as `docs/protocol.md` specifies them. The order of fields and variants is the
//! format, so a release that changes it raises [`PROTOCOL_VERSION`].

mod to_client;
mod to_server;

use serde::Serialize;
use serde::de::DeserializeOwned;
pub use to_client::*;
pub use to_server::*;

use crate::NetError;
use crate::error::Result;

/// The version of the protocol that this release speaks.
pub const PROTOCOL_VERSION: u32 = 2;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data always serialises")
}

pub fn decode<Message: DeserializeOwned>(bytes: &[u8], limit: usize) -> Result<Message> {
    let length = bytes.len();
    if length > limit {
        let problem = format!("a message has {length} bytes, and the limit is {limit}");
        return Err(NetError::Protocol(problem));
    }
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => Err(NetError::Protocol("a message is malformed".into())),
    }
}
