//! What the game itself tells the host.

use voxrt::bridge::limits::{MAX_CUSTOM_BYTES, MAX_FLOAT, MAX_TEXT_BYTES};
use voxrt::bridge::{Custom, Event};

use super::failure;
use crate::calls::prelude::*;

/// Sends the host up to a mebibyte of the game's own, under a `name` such as "my-game:noise". It
/// leaves with the next step. It gives VXR_ERROR_UNLINKED while there is no host, and VXR_ERROR_FULL
/// while the host is behind.
pub fn guest_send_custom(guest: &mut Visiting, name: &str, bytes: &[u8]) -> Result {
    check_text("name", name)?;
    check_length("bytes", bytes.len(), MAX_CUSTOM_BYTES)?;
    let custom = Custom { name: name.into(), bytes: bytes.into() };
    guest.guest.send(Event::Custom(custom)).map_err(failure)
}

/// Tells the host of a hit that no tool has made, such as a spell's. It fails as
/// vxr_guest_send_custom does.
pub fn guest_send_hit(guest: &mut Visiting, hit: GuestHit) -> Result {
    check_numbers("point", &hit.point)?;
    check_numbers("direction", &hit.direction)?;
    check_numbers("knockback", &[hit.knockback.into()])?;
    check_numbers("strength", &[hit.strength.into()])?;
    check_text("weapon", &hit.weapon)?;
    guest.guest.send(Event::Hit(hit)).map_err(failure)
}

/// The bridge would drop a message with a number past its limit, long after the call has returned.
pub(super) fn check_numbers(name: &str, numbers: &[f64]) -> Result {
    if numbers.iter().all(|number| number.abs() <= MAX_FLOAT) {
        return Ok(());
    }
    Err(Error::invalid(format_args!("`{name}` must be finite, and within a billion of 0")))
}

/// The same for a text.
pub(super) fn check_text(name: &str, text: &str) -> Result {
    check_length(name, text.len(), MAX_TEXT_BYTES)
}

fn check_length(name: &str, length: usize, most: usize) -> Result {
    if length <= most {
        return Ok(());
    }
    let why = format_args!("`{name}` may have {most} bytes, and has {length}");
    Err(Error::new(VXR_ERROR_TOO_LARGE, why))
}
