//! How an actor has been moving, which is all that its pose follows from.

use glam::DVec3;
use voxrt_physics::Pose;
use voxrt_runtime::World;

use crate::footfalls::Footfalls;
use crate::motion::{easing, mix, wave, wrapped};
use crate::{Actor, Sound};

/// A longer move in one frame is a teleport.
const LONGEST_MOVE: f64 = 8.0;
/// The blocks that a player covers with a left and a right step.
const STRIDE_LENGTH: f64 = 2.4;
/// The blocks a second at which limbs swing the most, which is about a sprint.
const FULL_SPEED: f64 = 5.0;
/// How long a swing of the arm takes, in seconds.
const SWING_TIME: f64 = 0.3;
/// The degrees that a head turns before the trunk must follow.
const NECK_RANGE: f64 = 50.0;
/// How fast a figure takes up a new speed or a new pose.
const EASING_RATE: f64 = 12.0;

#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// The seconds since it came into view.
    pub age: f64,
    /// Where its trunk faces, in degrees. The head leads.
    pub trunk_yaw: f64,
    /// From 0, upright, to 1.
    pub crouch: f64,
    /// From 0, upright, to 1, lying as it swims or glides.
    pub prone: f64,
    /// From 0 to 1, the part of that which is gliding.
    pub glide: f64,
    /// The degrees that it dives by while it lies. One that crawls stays level.
    pub dive: f64,
    /// How far a swing has got, from 0 to 1. At 1 there is none.
    pub swing: f64,
    /// The strides that it has made.
    strides: f64,
    /// Along the ground, in blocks a second.
    speed: f64,
    footfalls: Footfalls,
}

impl Gait {
    /// For an actor that has just come into view, already in its pose.
    pub fn new(world: &World, actor: &Actor) -> Self {
        let mut gait = Self {
            age: 0.0,
            trunk_yaw: actor.yaw.into(),
            crouch: 0.0,
            prone: 0.0,
            glide: 0.0,
            dive: 0.0,
            swing: 1.0,
            strides: 0.0,
            speed: 0.0,
            footfalls: Footfalls::at(world, actor),
        };
        gait.ease_into_pose(actor, 1.0);
        gait
    }

    /// Moves on by a frame in which an actor has gone from `before` to `now`.
    pub fn advance(
        &mut self,
        world: &World,
        seconds: f64,
        before: &Actor,
        now: &Actor,
    ) -> Option<Sound> {
        let moved = DVec3::from(now.position) - DVec3::from(before.position);
        if moved.length() > LONGEST_MOVE {
            *self = Self::new(world, now);
            return None;
        }
        let ease = easing(EASING_RATE, seconds);
        let walked = moved.with_y(0.0).length();
        self.age += seconds;
        if seconds > 0.0 {
            self.speed = mix(self.speed, walked / seconds, ease);
        }
        // Past a sprint, limbs go no faster.
        self.strides += walked.min(1.2 * FULL_SPEED * seconds) / STRIDE_LENGTH;
        self.advance_swing(seconds, before.swings != now.swings);
        self.follow_head(now, ease);
        self.ease_into_pose(now, ease);
        self.footfalls.hear(world, now, moved)
    }

    /// How far the limbs are swung by walking, from −1 to 1.
    pub fn stride(&self) -> f64 {
        wave(self.strides) * self.effort()
    }

    /// From 0 at rest to 1 in a sprint.
    pub fn effort(&self) -> f64 {
        (self.speed / FULL_SPEED).min(1.0)
    }

    /// How far a swing has raised the arm, from 0 to 1. It rises faster than it falls.
    pub fn swing_height(&self) -> f64 {
        if self.swing < 1.0 { wave(self.swing.sqrt() / 2.0) } else { 0.0 }
    }

    /// The degrees that the head is turned from the trunk.
    pub fn head_yaw(&self, actor: &Actor) -> f64 {
        wrapped(f64::from(actor.yaw) - self.trunk_yaw)
    }

    fn advance_swing(&mut self, seconds: f64, is_asked: bool) {
        // One who digs asks in every tick, and the arm must still get somewhere.
        if is_asked && self.swing >= 0.5 {
            self.swing = 0.0;
        }
        self.swing = (self.swing + seconds / SWING_TIME).min(1.0);
    }

    /// The trunk of one who moves or swings comes round. That of one who stands is only dragged.
    fn follow_head(&mut self, actor: &Actor, ease: f64) {
        let is_busy = self.swing < 1.0 || self.prone > 0.5;
        let pull = if is_busy { 1.0 } else { (4.0 * self.effort()).min(1.0) };
        let twist = self.head_yaw(actor) * (1.0 - ease * pull);
        self.trunk_yaw = f64::from(actor.yaw) - twist.clamp(-NECK_RANGE, NECK_RANGE);
    }

    fn ease_into_pose(&mut self, actor: &Actor, ease: f64) {
        let is_gliding = actor.pose == Pose::Gliding;
        let is_prone = is_gliding || actor.pose == Pose::Swimming;
        let is_diving = is_gliding || (is_prone && self.footfalls.fluid.is_some());
        let all_if = |holds: bool| f64::from(u8::from(holds));
        self.crouch = mix(self.crouch, all_if(actor.pose == Pose::Crouching), ease);
        self.prone = mix(self.prone, all_if(is_prone), ease);
        self.glide = mix(self.glide, all_if(is_gliding), ease);
        self.dive = mix(self.dive, all_if(is_diving) * f64::from(actor.pitch), ease);
    }
}
