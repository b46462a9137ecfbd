//! The controls of one tick: keys or an analogue stick, and where to look.

use std::ops::BitOr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Result, finite, within};
use crate::{PhysicsError, Problem};

/// What a player holds during one tick.
///
/// ```
/// # use voxrt_physics::{Input, Keys};
/// let stick = Input::new().forward(1.0).strafe(-1.0).sprint(true).yaw(90.0);
/// assert_eq!(Input::from(Keys::FORWARD | Keys::LEFT | Keys::SPRINT).yaw(90.0), stick);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// From −1, back, to 1, ahead.
    pub forward: f32,
    /// From −1, left, to 1, right.
    pub strafe: f32,
    /// Jumps, swims up, climbs or flies up.
    pub jump: bool,
    /// Crouches, dives or flies down.
    pub sneak: bool,
    /// Starts a sprint, which goes on after this is let go.
    pub sprint: bool,
    /// The yaw to turn to, in degrees. It is never wrapped, since that would change results.
    pub yaw: Option<f32>,
    /// The pitch to turn to, from −90 to 90 degrees.
    pub pitch: Option<f32>,
}

impl Input {
    /// Nothing held, and no turn.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the stick's travel ahead, from −1 to 1.
    pub const fn forward(self, forward: f32) -> Self {
        Self { forward, ..self }
    }

    /// Sets the stick's travel to the right, from −1 to 1.
    pub const fn strafe(self, strafe: f32) -> Self {
        Self { strafe, ..self }
    }

    /// Sets whether jump is held.
    pub const fn jump(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// Sets whether sneak is held.
    pub const fn sneak(self, sneak: bool) -> Self {
        Self { sneak, ..self }
    }

    /// Sets whether sprint is held.
    pub const fn sprint(self, sprint: bool) -> Self {
        Self { sprint, ..self }
    }

    /// Turns to this yaw before moving.
    pub const fn yaw(self, yaw: f32) -> Self {
        Self { yaw: Some(yaw), ..self }
    }

    /// Turns to this pitch before moving.
    pub const fn pitch(self, pitch: f32) -> Self {
        Self { pitch: Some(pitch), ..self }
    }
}

/// Checking an input before it is stepped.
#[easy_ext::ext(InputExt)]
pub impl Input {
    /// Whether a step would accept this input.
    #[inline]
    fn check(&self) -> Result {
        within("forward", self.forward, -1.0, 1.0)?;
        within("strafe", self.strafe, -1.0, 1.0)?;
        finite("yaw", self.yaw.unwrap_or(0.0))?;
        within("pitch", self.pitch.unwrap_or(0.0), -90.0, 90.0)
    }
}

/// A set of movement keys, one bit each. Opposite keys cancel, and the top bit is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Keys(pub u8);

impl Keys {
    /// No key.
    pub const NONE: Keys = Keys(0);
    /// `forward`.
    pub const FORWARD: Keys = Keys(1);
    /// `back`.
    pub const BACK: Keys = Keys(2);
    /// `left`.
    pub const LEFT: Keys = Keys(4);
    /// `right`.
    pub const RIGHT: Keys = Keys(8);
    /// `jump`.
    pub const JUMP: Keys = Keys(16);
    /// `sneak`.
    pub const SNEAK: Keys = Keys(32);
    /// `sprint`.
    pub const SPRINT: Keys = Keys(64);

    /// Whether all of `keys` are held.
    pub const fn contains(self, keys: Keys) -> bool {
        self.0 & keys.0 == keys.0
    }
}

impl BitOr for Keys {
    type Output = Keys;

    fn bitor(self, other: Keys) -> Keys {
        Keys(self.0 | other.0)
    }
}

impl FromStr for Keys {
    type Err = PhysicsError;

    /// Reads the names of keys, with spaces between them: `"forward sprint"`.
    fn from_str(names: &str) -> Result<Self> {
        const NAMES: &str = "forward, back, left, right, jump, sneak, sprint";
        let mut keys = Keys::NONE;
        for name in names.split_whitespace() {
            // The names are in the order of the keys' bits.
            let bit = NAMES.split(", ").position(|known| known.eq_ignore_ascii_case(name));
            let bit = bit.ok_or(PhysicsError::new("keys", Problem::UnknownName(NAMES)))?;
            keys = keys | Keys(1 << bit);
        }
        Ok(keys)
    }
}

impl From<Keys> for Input {
    fn from(keys: Keys) -> Self {
        let axis = |plus, minus| f32::from(keys.contains(plus)) - f32::from(keys.contains(minus));
        Input::new()
            .forward(axis(Keys::FORWARD, Keys::BACK))
            .strafe(axis(Keys::RIGHT, Keys::LEFT))
            .jump(keys.contains(Keys::JUMP))
            .sneak(keys.contains(Keys::SNEAK))
            .sprint(keys.contains(Keys::SPRINT))
    }
}
