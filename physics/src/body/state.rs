//! The fields of a body, and the ranges that they must keep to.

use std::hint::cold_path;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use voxrt_core::BlockPos;

use crate::aabb::{Aabb, corner};
use crate::collider::ShoveMemory;
use crate::error::{Result, bounded, finite, near_space, within};
use crate::limits::EXTENT;
use crate::rules::Change;
use crate::{Attributes, Effects, Look, MAX_BODY_SIZE, MAX_SPEED, Rules};

/// All that there is to a [`Body`](crate::Body), not yet checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BodyState {
    /// Whose movement it follows.
    pub rules: Rules,
    /// The centre of the feet.
    pub position: [f64; 3],
    /// In blocks per tick. At rest on the ground it holds one tick of gravity, as in the game.
    pub velocity: [f64; 3],
    /// In degrees: 0 looks along +Z, and 90 along −X.
    pub yaw: f32,
    /// In degrees, from −90, up, to 90, down.
    pub pitch: f32,
    /// A size that stays the same in every pose, or `None` for a player's. The attribute `scale`
    /// multiplies either.
    pub size: Option<BodySize>,
    /// How it holds itself.
    pub pose: Pose,
    /// Whether the ground stopped its last move.
    pub on_ground: bool,
    /// Whether it sprints.
    pub sprinting: bool,
    /// Whether it swims, which is to sprint under water.
    pub swimming: bool,
    /// Whether it flies, as in creative mode.
    pub flying: bool,
    /// Whether it glides on elytra.
    pub gliding: bool,
    /// Whether it touched water when last looked at.
    pub in_water: bool,
    /// Whether it touched lava when last looked at.
    pub in_lava: bool,
    /// Whether its eyes were under water when last looked at.
    pub eyes_in_water: bool,
    /// Whether it touched powder snow on the last tick, which lets snow boots climb. Not under
    /// `java-1.19.3`.
    pub in_powder_snow: bool,
    /// Whether jump was held on the last tick.
    pub jump_held: bool,
    /// Whether sneak was held on the last tick.
    pub sneak_held: bool,
    /// How far it has fallen, in blocks.
    pub fall_distance: f64,
    /// Whether a double tap of jump starts and ends flight.
    pub may_fly: bool,
    /// Acceleration in flight, from 0 to 16. The default is 0.05.
    pub fly_speed: f32,
    /// Whether it is too hungry to sprint.
    pub hungry: bool,
    /// Whether it wears leather boots, which walk on powder snow.
    pub snow_boots: bool,
    /// Whether it wears elytra.
    pub glider: bool,
    /// How frozen it is; 140 halves its speed. The solver never changes it.
    pub frozen_ticks: u32,
    /// Its status effects.
    pub effects: Effects,
    /// Its attributes.
    pub attributes: Attributes,
    /// The rest of what one tick hands to the next.
    pub memory: SolverMemory,
}

/// How a body holds itself, which gives a player's height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pose {
    /// 1.8 high.
    #[default]
    Standing,
    /// 1.5 high.
    Crouching,
    /// 0.6 high. Out of water this is crawling.
    Swimming,
    /// 0.6 high.
    Gliding,
}

/// The box of a body, in blocks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BodySize {
    /// Along x and z, from 1/64 to [`MAX_BODY_SIZE`].
    pub width: f32,
    /// From 1/64 to [`MAX_BODY_SIZE`].
    pub height: f32,
    /// Above the feet, from 0 to [`MAX_BODY_SIZE`].
    pub eye_height: f32,
}

/// The timers and flags that only the solver reads. A host that keeps a body's fields in a form of
/// its own carries these along unchanged, through serde.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SolverMemory {
    /// Whether the last move met a wall too squarely to go on sprinting.
    pub(crate) hit_wall_head_on: bool,
    /// Whether the last tick ended in a sprint.
    pub(crate) sprinted: bool,
    /// The ticks left until a jump key that stays down jumps again.
    pub(crate) jump_delay: u8,
    /// The ticks left in which a second tap of jump toggles flight.
    pub(crate) tap_timer: u8,
    /// What frost adds to the movement speed.
    pub(crate) frost: f32,
    /// What a cobweb or the like multiplies the next move by.
    pub(crate) slowdown: Option<[f64; 3]>,
    /// The block that holds the body up.
    pub(crate) support: Option<BlockPos>,
    /// Whether the last move ended on the ground, but on no block.
    pub(crate) unsupported: bool,
    /// Where the eye was before the last tick, unless the body has been put somewhere since.
    pub(crate) previous_eye: Option<[f64; 3]>,
    /// What colliders have done to the body since the last tick.
    #[serde(default)]
    pub(crate) shove: ShoveMemory,
}

impl BodyState {
    /// Its size in its present pose, with its scale.
    #[inline]
    pub fn size(&self) -> BodySize {
        self.size_in(self.pose)
    }

    /// The position of its eyes.
    #[inline]
    pub fn eye(&self) -> [f64; 3] {
        let [x, y, z] = self.position;
        [x, y + f64::from(self.size().eye_height), z]
    }

    /// The position of its eyes between the tick before the last, at 0, and the last, at 1.
    pub fn eye_at(&self, fraction: f64) -> [f64; 3] {
        // Interpolating all the way could miss the last bit.
        if fraction == 1.0 {
            return self.eye();
        }
        let now = DVec3::from(self.eye());
        let before = self.memory.previous_eye.map_or(now, DVec3::from);
        (before + (now - before) * fraction).into()
    }

    /// Its yaw and pitch, which convert to a direction.
    pub fn look(&self) -> Look {
        Look { yaw: self.yaw, pitch: self.pitch }
    }

    /// The least and the greatest corner of its box.
    pub fn bounds(&self) -> ([f64; 3], [f64; 3]) {
        let bounds = self.size().box_at(self.position.into());
        (bounds.min.into(), bounds.max.into())
    }

    #[inline]
    pub(crate) fn size_in(&self, pose: Pose) -> BodySize {
        let size = self.size.unwrap_or(BodySize::of_player(pose));
        let scale = self.attributes.scale;
        if scale != 1.0 && self.rules.has(Change::Scale) {
            // Otherwise both sides are worked out, several times in each tick.
            cold_path();
            return size.scaled(scale);
        }
        size
    }

    pub(super) fn check(&self) -> Result {
        bounded("position", self.position, EXTENT)?;
        bounded("velocity", self.velocity, MAX_SPEED)?;
        finite("yaw", self.yaw)?;
        within("pitch", self.pitch, -90.0, 90.0)?;
        within("fall_distance", self.fall_distance, 0.0, 2.0 * EXTENT)?;
        within("fly_speed", self.fly_speed, 0.0, 16.0)?;
        self.attributes.check()?;
        if let Some(size) = self.size {
            size.check()?;
            self.size().check()?;
        }
        let memory = &self.memory;
        within("memory", memory.frost, -1.0, 0.0)?;
        bounded("memory", memory.slowdown.unwrap_or_default(), f64::MAX)?;
        near_space("memory", corner(memory.support.unwrap_or_default()).into())?;
        near_space("memory", memory.previous_eye.unwrap_or_default())
    }
}

impl Default for BodyState {
    /// A player at rest at the origin.
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            position: [0.0; 3],
            velocity: [0.0; 3],
            yaw: 0.0,
            pitch: 0.0,
            size: None,
            pose: Pose::Standing,
            on_ground: false,
            sprinting: false,
            swimming: false,
            flying: false,
            gliding: false,
            in_water: false,
            in_lava: false,
            eyes_in_water: false,
            in_powder_snow: false,
            jump_held: false,
            sneak_held: false,
            fall_distance: 0.0,
            may_fly: false,
            fly_speed: 0.05,
            hungry: false,
            snow_boots: false,
            glider: false,
            frozen_ticks: 0,
            effects: Effects::default(),
            attributes: Attributes::default(),
            memory: SolverMemory::default(),
        }
    }
}

impl BodySize {
    /// A size whose eyes are at 85% of its height, as the game's mobs have by default.
    pub const fn new(width: f32, height: f32) -> Self {
        Self { width, height, eye_height: height * 0.85 }
    }

    #[inline]
    fn of_player(pose: Pose) -> Self {
        let width = 0.6;
        match pose {
            Pose::Standing => Self { width, height: 1.8, eye_height: 1.62 },
            Pose::Crouching => Self { width, height: 1.5, eye_height: 1.27 },
            Pose::Swimming | Pose::Gliding => Self { width, height: 0.6, eye_height: 0.4 },
        }
    }

    #[inline]
    fn scaled(self, scale: f32) -> Self {
        Self {
            width: self.width * scale,
            height: self.height * scale,
            eye_height: self.eye_height * scale,
        }
    }

    fn check(self) -> Result {
        let shortest = 1.0 / 64.0;
        let longest = MAX_BODY_SIZE.into();
        within("width", self.width, shortest, longest)?;
        within("height", self.height, shortest, longest)?;
        within("eye_height", self.eye_height, 0.0, longest)
    }

    #[inline]
    pub(crate) fn box_at(self, feet: DVec3) -> Aabb {
        let half = f64::from(self.width / 2.0);
        Aabb {
            min: DVec3::new(feet.x - half, feet.y, feet.z - half),
            max: DVec3::new(feet.x + half, feet.y + f64::from(self.height), feet.z + half),
        }
    }
}
