//! A body: plain data that is always valid.

mod abilities;
mod state;
mod stored;

use std::ops::Deref;

use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use abilities::{Attributes, Effects};
pub use state::{BodySize, BodyState, Pose, SolverMemory};

use crate::error::Result;
use crate::{Look, PhysicsError};

/// A player, a mob or an item. A copy of it goes on exactly as the original does.
///
/// Read it through the fields of [`BodyState`], as in `body.position`. Every way to change it,
/// deserialising included, checks the new values and leaves it alone if one is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BodyState", into = "BodyState")]
pub struct Body(pub(crate) BodyState);

impl Body {
    /// A player at rest, with its feet at `position`.
    pub fn new(position: [f64; 3]) -> Result<Self> {
        Self::default().with(|body| body.position = position)
    }

    /// Changes any fields, all or none.
    ///
    /// ```
    /// # use voxrt_physics::{Body, BodySize};
    /// let mut zombie = Body::new([0.5, 64.0, 0.5])?;
    /// zombie.edit(|body| {
    ///     body.size = Some(BodySize::new(0.6, 1.95));
    ///     body.attributes.movement_speed = 0.05;
    /// })?;
    /// assert_eq!(zombie.size().height, 1.95);
    /// # Ok::<(), voxrt_physics::PhysicsError>(())
    /// ```
    pub fn edit(&mut self, change: impl FnOnce(&mut BodyState)) -> Result {
        *self = self.with(change)?;
        Ok(())
    }

    /// Teleports the body, which ends its fall and keeps its velocity.
    pub fn set_position(&mut self, position: [f64; 3]) -> Result {
        self.edit(|body| {
            body.position = position;
            body.fall_distance = 0.0;
        })
    }

    /// Sets the velocity, in blocks per tick.
    pub fn set_velocity(&mut self, velocity: [f64; 3]) -> Result {
        self.edit(|body| body.velocity = velocity)
    }

    /// Adds to the velocity, as a knock or an explosion does.
    pub fn add_impulse(&mut self, impulse: [f64; 3]) -> Result {
        self.set_velocity((DVec3::from(self.velocity) + DVec3::from(impulse)).into())
    }

    /// The whole body as bytes that every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        stored::write(self.0)
    }

    /// The body that [`Self::to_bytes`] saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        stored::read(bytes).map_err(|problem| PhysicsError::new("bytes", problem))?.try_into()
    }
}

/// Short forms of [`Body::edit`].
#[easy_ext::ext(BodyExt)]
pub impl Body {
    /// This body with any fields changed.
    fn with(self, change: impl FnOnce(&mut BodyState)) -> Result<Body> {
        let mut state = self.0;
        change(&mut state);
        // What the solver remembers of the old place must not follow the body to a new one.
        if state.position != self.position && state.memory == self.memory {
            state.memory.support = None;
            state.memory.previous_eye = None;
        }
        state.try_into()
    }

    /// Turns the body.
    fn set_look(&mut self, look: Look) -> Result {
        self.edit(|body| {
            body.yaw = look.yaw;
            body.pitch = look.pitch;
        })
    }
}

impl Deref for Body {
    type Target = BodyState;

    #[inline]
    fn deref(&self) -> &BodyState {
        &self.0
    }
}

impl TryFrom<BodyState> for Body {
    type Error = PhysicsError;

    fn try_from(state: BodyState) -> Result<Self> {
        state.check()?;
        Ok(Self(state))
    }
}

impl From<Body> for BodyState {
    fn from(body: Body) -> Self {
        body.0
    }
}
