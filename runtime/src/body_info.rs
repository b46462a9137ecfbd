//! What a world keeps with each body, apart from its movement.

use voxrt_physics::{Body, BodySize, Projectile};

use crate::WorldError;
use crate::error::Result;

/// The size of a projectile that was given none, which is an arrow's.
const PROJECTILE_SIZE: BodySize = BodySize::new(0.5, 0.5);

/// What a body is to the host, and how its world treats it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyInfo {
    /// A name of the host's for what it is, such as `sheep`. A server tells it to clients.
    pub kind: String,
    /// Bytes of the host's own, which clients never get.
    pub data: Vec<u8>,
    /// Whether it is left out of saves, and stays when its column is unloaded.
    pub temporary: bool,
    /// What moves it.
    pub motion: Motion,
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// The host steps it, as it does a player or a creature.
    #[default]
    Stepped,
    /// [`World::tick`](crate::World::tick) steps it with no key held, as suits a dropped item.
    Passive,
    /// [`World::tick`](crate::World::tick) flies it.
    Projectile(Projectile),
}

/// A body to add to a world, with its [`BodyInfo`]. A [`Body`] alone is one.
///
/// ```
/// # use voxrt_physics::Body;
/// # use voxrt_runtime::{NewBody, World};
/// let mut world = World::new();
/// let sheep = world.add_body(NewBody::from(Body::new([0.5, 0.0, 0.5])?).kind("sheep")?);
/// assert_eq!(world.body_info(sheep)?.kind, "sheep");
/// # Ok::<(), voxrt_runtime::WorldError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct NewBody {
    pub(crate) body: Body,
    pub(crate) info: BodyInfo,
}

impl BodyInfo {
    /// The most bytes of a kind.
    pub const MAX_KIND_BYTES: usize = 64;
    /// The most bytes of data.
    pub const MAX_DATA_BYTES: usize = 1 << 16;

    pub(crate) fn check(&self) -> Result {
        at_most("a body's kind", self.kind.len(), Self::MAX_KIND_BYTES)?;
        at_most("a body", self.data.len(), Self::MAX_DATA_BYTES)?;
        match &self.motion {
            Motion::Projectile(projectile) => Ok(projectile.check()?),
            _ => Ok(()),
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.kind.capacity() + self.data.capacity()
    }

    /// A projectile that has a player's size gets an arrow's.
    pub(crate) fn give_size_to(&self, body: &mut Body) -> Result {
        if matches!(self.motion, Motion::Projectile(_)) && body.size.is_none() {
            body.edit(|body| body.size = Some(PROJECTILE_SIZE))?;
        }
        Ok(())
    }
}

impl NewBody {
    /// Sets all of its info. A projectile with no size of its own gets that of an arrow.
    ///
    /// # Errors
    /// If the kind or the data is too long, or a number of a projectile is out of range.
    pub fn info(mut self, info: BodyInfo) -> Result<Self> {
        info.check()?;
        info.give_size_to(&mut self.body)?;
        Ok(Self { info, ..self })
    }

    /// Sets its kind, of up to [`BodyInfo::MAX_KIND_BYTES`].
    pub fn kind(self, kind: &str) -> Result<Self> {
        self.changed(|info| info.kind = kind.into())
    }

    /// Sets its data, of up to [`BodyInfo::MAX_DATA_BYTES`].
    pub fn data(self, data: &[u8]) -> Result<Self> {
        self.changed(|info| info.data = data.into())
    }

    /// Sets whether it is temporary.
    pub fn temporary(mut self, temporary: bool) -> Self {
        self.info.temporary = temporary;
        self
    }

    /// Makes it [`Motion::Passive`].
    pub fn passive(mut self) -> Self {
        self.info.motion = Motion::Passive;
        self
    }

    /// Makes it a projectile, which sets off with the body's velocity.
    pub fn projectile(self, projectile: Projectile) -> Result<Self> {
        self.changed(|info| info.motion = Motion::Projectile(projectile))
    }

    fn changed(mut self, change: impl FnOnce(&mut BodyInfo)) -> Result<Self> {
        let mut info = std::mem::take(&mut self.info);
        change(&mut info);
        self.info(info)
    }
}

impl From<Body> for NewBody {
    fn from(body: Body) -> Self {
        Self { body, info: BodyInfo::default() }
    }
}

fn at_most(of: &'static str, bytes: usize, limit: usize) -> Result {
    if bytes <= limit { Ok(()) } else { Err(WorldError::TooMuchData { of, bytes, limit }) }
}
