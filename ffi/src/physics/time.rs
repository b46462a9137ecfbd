//! What a frame needs: ticks at any frame rate, and a direction to look in.

use voxrt::physics::{Clock, Look};

use crate::basics::*;
use crate::boundary::*;

/// Turns the time between frames into whole ticks.
pub struct vxr_clock(Guarded<Clock>);

/// Where something looks, in degrees.
#[repr(C)]
pub struct vxr_look {
    pub yaw: f32,
    pub pitch: f32,
}

/// Makes a clock at the start of a tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_clock_new(clock: *mut *mut vxr_clock) -> vxr_result {
    call(|| Out::new("clock", clock)?.own(vxr_clock(Guarded::new(Clock::new()))))
}

/// Adds the time since the last frame, and gives the ticks to run now: at most five, as the rest
/// of a longer stall is dropped. The optional `fraction` is for vxr_body_eye, after those ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_clock_advance(
    clock: *mut vxr_clock,
    seconds: f64,
    ticks: *mut u32,
    fraction: *mut f64,
) -> vxr_result {
    call(|| {
        let (ticks, fraction) = (Out::new("ticks", ticks)?, Out::optional("fraction", fraction)?);
        let mut clock = object("clock", clock)?.0.write()?;
        ticks.set(clock.advance(seconds)?)?;
        fraction.set(clock.fraction())
    })
}

/// Frees a clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_clock_free(clock: *mut vxr_clock) {
    free(clock);
}

/// The unit vector of a yaw and a pitch.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_look_direction(look: vxr_look) -> vxr_vec3 {
    Look { yaw: look.yaw, pitch: look.pitch }.direction().into()
}

/// The angles of a direction of any length but zero. Yaw is from -180 to 180.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_look_from_direction(
    direction: vxr_vec3,
    look: *mut vxr_look,
) -> vxr_result {
    call(|| {
        let Look { yaw, pitch } = Look::from_direction(direction.into())?;
        Out::new("look", look)?.set(vxr_look { yaw, pitch })
    })
}
