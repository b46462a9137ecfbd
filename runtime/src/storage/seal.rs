//! The wrapping of every saved value: a format byte, its postcard bytes, and a checksum.

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash32;

use super::{StorageError, Stored};

/// The format that is written. Every one from 1 up to it is read.
pub const FORMAT: u8 = 2;

/// A value as it is stored, between its format and its checksum.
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

/// The same for bytes that hold either a value or a pair of it and one more.
pub(super) fn unseal_with_tail<T: DeserializeOwned, Tail: DeserializeOwned>(
    bytes: &[u8],
    what: &str,
) -> Stored<(T, Option<Tail>)> {
    let damaged = || StorageError::Damaged(what.into());
    let (value, rest) =
        postcard::take_from_bytes(checked_fields(bytes, what)?).map_err(|_| damaged())?;
    if rest.is_empty() {
        return Ok((value, None));
    }
    match postcard::take_from_bytes(rest) {
        Ok((tail, [])) => Ok((value, Some(tail))),
        _ => Err(damaged()),
    }
}

/// What lies between the format byte and the checksum, if both are right.
fn checked_fields<'a>(bytes: &'a [u8], what: &str) -> Stored<&'a [u8]> {
    let damaged = || StorageError::Damaged(what.into());
    let (sealed, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if XxHash32::oneshot(0, sealed).to_le_bytes() != *checksum {
        return Err(damaged());
    }
    let (&format, fields) = sealed.split_first().ok_or_else(damaged)?;
    match format {
        0 => Err(damaged()),
        1..=FORMAT => Ok(fields),
        _ => Err(StorageError::LaterFormat { what: what.into(), format: format.into() }),
    }
}
