//! The player and its camera in one of the host's frames, between two of the guest's ticks.

use std::array::from_fn;

use super::Space;
use crate::limits::TICK_MICROS;
use crate::{CameraMode, GuestState, Pose, Screen};

/// What to draw a frame from, in the host's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// Where to put the avatar.
    pub feet: [f64; 3],
    /// Its eyes.
    pub eye: [f64; 3],
    /// In units a second.
    pub velocity: [f64; 3],
    /// Where to put the camera, with bobbing or the third person's distance worked in.
    pub camera: [f64; 3],
    /// Where the camera looks, of unit length.
    pub forward: [f64; 3],
    /// Where its top points, of unit length.
    pub up: [f64; 3],
    /// Its field of view from top to bottom, in degrees.
    pub fov: f32,
    /// Whether it is in the player's eyes, by choice or because a wall leaves no room. If so, hide the avatar.
    pub is_first_person: bool,
    /// How the player holds itself.
    pub pose: Pose,
    /// The guest's screen that is open.
    pub screen: Screen,
    /// A sum of the flags of [`GuestState`].
    pub flags: u32,
    /// A bit for each [`Control`](crate::Control) that the last tick has acted on.
    pub controls: u32,
}

/// Where the player looks, in voxrt's degrees.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub yaw: f32,
    pub pitch: f32,
}

impl Look {
    /// The look along a direction in voxrt's axes. Straight up or down, the yaw stays as it was.
    pub fn along(self, [x, y, z]: [f64; 3]) -> Self {
        let level = x.hypot(z);
        let has_yaw = level > 1e-9 * y.abs();
        // Adding zero turns −0 into 0.
        let degrees = |radians: f64| radians.to_degrees() as f32 + 0.0;
        let yaw = if has_yaw { degrees((-x).atan2(z)) } else { self.yaw };
        Self { yaw, pitch: degrees((-y).atan2(level)) }
    }

    /// Forward, up and right.
    fn axes(self) -> [[f64; 3]; 3] {
        let (sin_yaw, cos_yaw) = f64::from(self.yaw).to_radians().sin_cos();
        let (sin_pitch, cos_pitch) = f64::from(self.pitch).to_radians().sin_cos();
        [
            [-sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch],
            [-sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch],
            [-cos_yaw, 0.0, -sin_yaw],
        ]
    }
}

impl Player {
    /// The player at a time of the host's, with the host's own latest look.
    pub(super) fn at(state: &GuestState, time: u64, look: Look, space: &Space) -> Self {
        let [first, second, third] = state.ticks;
        let (from, to) = if third.time <= time { (second, third) } else { (first, second) };
        let share = (time.saturating_sub(to.time) as f64 / TICK_MICROS as f64).min(1.0);
        let eye = mixed(from.eye, to.eye, share);

        let is_first_person = state.camera == CameraMode::First || state.distance <= 0.0;
        let look = match state.camera {
            CameraMode::Front => Look { yaw: look.yaw + 180.0, pitch: -look.pitch },
            _ => look,
        };
        let [forward, up, right] = look.axes();
        let bob = mixed(from.bob.map(f64::from), to.bob.map(f64::from), share);
        let camera =
            from_fn(|axis| eye[axis] + bob[axis] - forward[axis] * f64::from(state.distance));
        let [roll] = mixed([from.roll.into()], [to.roll.into()], share);
        let (sin_roll, cos_roll) = roll.to_radians().sin_cos();
        Self {
            feet: space.point_to_host(mixed(from.feet, to.feet, share)),
            eye: space.point_to_host(eye),
            velocity: space.vector_to_host(state.velocity),
            camera: space.point_to_host(camera),
            forward: space.direction_to_host(forward),
            up: space.direction_to_host(from_fn(|at| up[at] * cos_roll + right[at] * sin_roll)),
            fov: state.fov.clamp(1.0, 179.0),
            is_first_person,
            pose: state.pose,
            screen: state.screen,
            flags: state.flags,
            controls: state.controls,
        }
    }
}

/// A share of the way from one to the other, and exactly the other at its end.
fn mixed<const LENGTH: usize>(from: [f64; LENGTH], to: [f64; LENGTH], share: f64) -> [f64; LENGTH] {
    from_fn(|axis| to[axis] - (to[axis] - from[axis]) * (1.0 - share))
}
