//! What a host says of a body that is to be drawn.

use voxrt_core::{BlockId, BlockPos};
use voxrt_physics::{BodySize, BodyState, Pose};
use voxrt_runtime::{BodyId, Motion, World, WorldError};

use crate::error::{Result, check_point, finite, within};
use crate::limits::{MAX_SCALE, MAX_SIZE};

/// A body as it should be drawn in one frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// What tells it from the others, from frame to frame.
    pub id: BodyId,
    /// [`Self::PLAYER`], [`Self::ITEM`], or an entity of a block pack. Any other is a box of its size.
    pub kind: String,
    /// Its feet.
    pub position: [f64; 3],
    /// Where it looks, in degrees.
    pub yaw: f32,
    /// In degrees.
    pub pitch: f32,
    /// How it holds itself.
    pub pose: Pose,
    /// Its box.
    pub size: BodySize,
    /// What its figure is multiplied by. At 1 a texel is 1/16 of a block, and a player is two blocks high.
    pub scale: f32,
    /// Each change of this number swings its arm.
    pub swings: u8,
    /// The block in its main hand, or the block that a dropped item is.
    pub held: Option<BlockId>,
    /// The block in its off hand.
    pub off_held: Option<BlockId>,
    /// The block that it is breaking.
    pub crack: Option<Crack>,
}

/// A block that is being broken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crack {
    /// Its cell.
    pub position: BlockPos,
    /// From 0 to 1.
    pub progress: f32,
}

impl Actor {
    /// The kind that is drawn as an avatar, in a skin.
    pub const PLAYER: &str = "player";
    /// The kind that is drawn as the block that it holds, turning slowly.
    pub const ITEM: &str = "item";
    /// The kind of a projectile that was given none.
    pub const ARROW: &str = "arrow";

    /// The actor of one of a world's bodies, with its kind and with empty hands.
    ///
    /// # Errors
    /// If the world has no such body.
    pub fn of(world: &World, id: BodyId) -> std::result::Result<Self, WorldError> {
        let mut actor = Self::new(id, world.body(id)?);
        let info = world.body_info(id)?;
        if !info.kind.is_empty() {
            actor.kind.clone_from(&info.kind);
        } else if let Motion::Projectile(_) = info.motion {
            actor.kind = Self::ARROW.into();
        }
        Ok(actor)
    }

    /// The actor of a body that the host keeps. It is a player, unless the body has a size of its own.
    pub fn new(id: BodyId, body: &BodyState) -> Self {
        Self {
            id,
            kind: if body.size.is_none() { Self::PLAYER } else { "" }.into(),
            position: body.position,
            yaw: body.yaw,
            pitch: body.pitch,
            pose: body.pose,
            size: body.size(),
            scale: 1.0,
            swings: 0,
            held: None,
            off_held: None,
            crack: None,
        }
    }

    /// The scale at which an avatar is as high as a player of this size is when it stands.
    pub fn scale_to_fit(size: BodySize) -> f32 {
        // A player's width is the same in every pose: a third of its height. An avatar is two blocks high.
        size.width * 1.5
    }

    pub(crate) fn check(&self) -> Result {
        check_point("position", self.position)?;
        finite("yaw", self.yaw)?;
        within("pitch", self.pitch, -90.0..=90.0)?;
        within("width", self.size.width, 0.0..=MAX_SIZE.into())?;
        within("height", self.size.height, 0.0..=MAX_SIZE.into())?;
        within("scale", self.scale, 0.0..=MAX_SCALE.into())?;
        self.crack.map_or(Ok(()), |crack| within("progress", crack.progress, 0.0..=1.0))
    }
}
