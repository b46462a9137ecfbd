//! The wrapping of every saved value: a format byte, its postcard bytes, and a checksum.

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash32;

use super::StorageError;

const FORMAT: u8 = 1;

/// The bytes that [`open`] reads.
pub fn seal(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(value, vec![FORMAT]).expect("plain data always serialises");
    bytes.extend(XxHash32::oneshot(0, &bytes).to_le_bytes());
    bytes
}

/// The value in sealed bytes. An error names them by `what`.
pub fn open<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T, StorageError> {
    let damaged = || StorageError::Damaged(what.into());
    let (sealed, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    match sealed.split_first() {
        _ if XxHash32::oneshot(0, sealed).to_le_bytes() != *sum => Err(damaged()),
        Some((&FORMAT, rest)) => match postcard::take_from_bytes(rest) {
            Ok((value, [])) => Ok(value),
            _ => Err(damaged()),
        },
        Some((&format, _)) => {
            Err(StorageError::LaterFormat { what: what.into(), format: format.into() })
        }
        None => Err(damaged()),
    }
}
