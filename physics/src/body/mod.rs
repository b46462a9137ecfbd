//! A body: plain data that is always valid.

mod abilities;
mod state;
mod stored;

use std::fmt;
use std::ops::Deref;

use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use abilities::{Attributes, Effects};
pub use state::{BodySize, BodyState, Pose, SolverMemory};

use crate::error::{Result, bounded, within};
use crate::limits::EXTENT;
use crate::world::NearbyCells;
use crate::{Look, MAX_SPEED, PhysicsError, Problem};

/// The greatest upward speed that knockback gives, in blocks per tick.
const HIGHEST_KNOCKBACK_HOP: f64 = 0.4;

/// A player, a mob or an item. A copy of it goes on exactly as the original does.
///
/// Read it through the fields of [`BodyState`], as in `body.position`. Every way to change it,
/// deserialising included, checks the new values and leaves it alone if one is refused.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "BodyState", into = "BodyState")]
pub struct Body {
    pub(crate) state: BodyState,
    /// What its last tick read. That spares the next one time, and changes no result.
    pub(crate) nearby: NearbyCells,
}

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

    /// Knocks the body back as a blow does in the game, along the level part of `direction`. It keeps
    /// half of its speed, and hops if it is on the ground. A plain blow has the strength 0.4.
    ///
    /// # Errors
    /// If the direction is zero or straight up or down, or a number is out of range.
    pub fn knock_back(&mut self, direction: [f64; 3], strength: f64) -> Result {
        within("strength", strength, 0.0, MAX_SPEED / 2.0)?;
        bounded("direction", direction, MAX_SPEED * EXTENT)?;
        let level = DVec3::from(direction).with_y(0.0);
        if level.length() == 0.0 {
            return Err(PhysicsError::new("the x and z of direction", Problem::Zero));
        }
        if strength == 0.0 {
            return Ok(());
        }
        let before = DVec3::from(self.velocity);
        let across = before / 2.0 + level / level.length() * strength;
        let hop = (before.y / 2.0 + strength).min(HIGHEST_KNOCKBACK_HOP);
        self.set_velocity(across.with_y(if self.on_ground { hop } else { before.y }).into())
    }

    /// The whole body as bytes that every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        stored::write(self.state)
    }

    /// The body that [`Self::to_bytes`] saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        stored::read(bytes).map_err(|problem| PhysicsError::new("bytes", problem))?.try_into()
    }

    fn changed_to(&self, mut state: BodyState) -> Result<Self> {
        // What the solver remembers of the old place must not follow the body to a new one.
        if state.position != self.position && state.memory == self.memory {
            state.memory.support = None;
            state.memory.previous_eye = None;
            state.memory.shove = Default::default();
        }
        state.check()?;
        Ok(Self { state, ..*self })
    }
}

/// Short forms of [`Body::edit`].
#[easy_ext::ext(BodyExt)]
pub impl Body {
    /// This body with any fields changed.
    fn with(self, change: impl FnOnce(&mut BodyState)) -> Result<Body> {
        let mut state = self.state;
        change(&mut state);
        self.changed_to(state)
    }

    /// Whether it is as another would be if that were moved by `shift`, but for rounding.
    fn is_nearly(&self, other: &Body, shift: [f64; 3]) -> bool {
        const ROUNDING: f64 = 1e-6;
        let is_near = |own: [f64; 3], other: DVec3| DVec3::from(own).abs_diff_eq(other, ROUNDING);
        let mut rest = self.state;
        rest.position = other.position;
        rest.velocity = other.velocity;
        rest.fall_distance = other.fall_distance;
        rest.memory.previous_eye = other.memory.previous_eye;
        rest.memory.shove = other.memory.shove;
        is_near(self.position, DVec3::from(other.position) + DVec3::from(shift))
            && is_near(self.velocity, other.velocity.into())
            && rest == other.state
    }

    /// This body with all that a game gives to another, and that no tick changes: its rules, its size,
    /// what it wears and may do, its effects and its attributes.
    fn with_abilities_of(mut self, other: &Body) -> Body {
        let state = &mut self.state;
        state.rules = other.rules;
        state.size = other.size;
        state.may_fly = other.may_fly;
        state.fly_speed = other.fly_speed;
        state.hungry = other.hungry;
        state.snow_boots = other.snow_boots;
        state.glider = other.glider;
        state.frozen_ticks = other.frozen_ticks;
        state.effects = other.effects;
        state.attributes = other.attributes;
        self
    }

    /// Turns the body.
    fn set_look(&mut self, look: Look) -> Result {
        self.edit(|body| {
            body.yaw = look.yaw;
            body.pitch = look.pitch;
        })
    }
}

impl Default for Body {
    fn default() -> Self {
        Self { state: BodyState::default(), nearby: NearbyCells::NONE }
    }
}

impl PartialEq for Body {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Body").field(&self.state).finish()
    }
}

impl Deref for Body {
    type Target = BodyState;

    #[inline]
    fn deref(&self) -> &BodyState {
        &self.state
    }
}

impl TryFrom<BodyState> for Body {
    type Error = PhysicsError;

    fn try_from(state: BodyState) -> Result<Self> {
        state.check()?;
        Ok(Self { state, nearby: NearbyCells::NONE })
    }
}

impl From<Body> for BodyState {
    fn from(body: Body) -> Self {
        body.state
    }
}
