//! What a frame needs: ticks at any frame rate, and a direction to look in.

use crate::calls::prelude::*;

/// Makes a clock at the start of a tick.
pub fn clock_new(clock: Out<Clock>) -> Result {
    clock.set(Clock::new())
}

/// Adds the time since the last frame, and gives the ticks to run now: at most five, as the rest
/// of a longer stall is dropped. The optional `fraction` is for vxr_body_eye, after those ticks.
pub fn clock_advance(
    clock: &mut Clock,
    seconds: f64,
    ticks: Out<u32>,
    fraction: Optional<f64>,
) -> Result {
    ticks.set(clock.advance(seconds)?)?;
    fraction.set(clock.fraction())
}

/// The unit vector of a yaw and a pitch.
pub fn look_direction(look: Look, direction: Out<Vec3>) -> Result {
    direction.set(look.direction())
}

/// The angles of a direction of any length but zero. Yaw is from -180 to 180.
pub fn look_from_direction(direction: Vec3, look: Out<Look>) -> Result {
    look.set(Look::from_direction(direction)?)
}
