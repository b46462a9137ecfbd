//! The wrapping of every saved value: a format byte, its postcard bytes, and a checksum.

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash32;

use super::{StorageError, Stored};

/// The format that is written. Every one from 1 up to it is read.
pub const FORMAT: u8 = 2;

/// The bytes that [`unseal`] reads.
pub fn seal(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(value, vec![FORMAT]).expect("plain data always serialises");
    bytes.extend(XxHash32::oneshot(0, &bytes).to_le_bytes());
    bytes
}

/// The value in sealed bytes. An error names them by `what`.
pub fn unseal<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Stored<T> {
    match postcard::take_from_bytes(checked_fields(bytes, what)?) {
        Ok((value, [])) => Ok(value),
        _ => Err(StorageError::Damaged(what.into())),
    }
}

/// What lies between the format byte and the checksum, if both are right.
fn checked_fields<'a>(bytes: &'a [u8], what: &str) -> Stored<&'a [u8]> {
    let damaged = || StorageError::Damaged(what.into());
    let (sealed, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    match sealed.split_first() {
        _ if XxHash32::oneshot(0, sealed).to_le_bytes() != *sum => Err(damaged()),
        Some((1..=FORMAT, fields)) => Ok(fields),
        Some((0, _)) | None => Err(damaged()),
        Some((&format, _)) => {
            Err(StorageError::LaterFormat { what: what.into(), format: format.into() })
        }
    }
}
