//! One tick of one body.
//!
//! Every operation keeps the game's order and the game's precision, since results must be equal to
//! the last bit: what is `f32` here is `float` there, and nothing may be regrouped.

mod block_effects;
mod collide;
mod controls;
mod fluids;
mod ground;
mod motion;
mod slopes;
mod travel;

use glam::DVec3;
use voxrt_core::{Behaviour, BlockPos};

use crate::aabb::{Aabb, CONTACT, cell_at};
use crate::angle::{radians, sin_cos};
use crate::rules::Change;
use crate::world::{Footing, Space};
use crate::{Body, BodyState, Input, MAX_SPEED, Pose, Scene, StepEvents};

/// Steps a body under an input that has been checked.
pub(crate) fn run(scene: &Scene, body: &mut Body, input: &Input) -> StepEvents {
    let state = &mut body.0;
    state.yaw = input.yaw.unwrap_or(state.yaw);
    state.pitch = input.pitch.unwrap_or(state.pitch);
    state.memory.previous_eye = Some(state.eye());
    // The tick works on a copy, which is dropped if it turns out to need an unknown cell.
    let mut tick = Tick::new(scene, state);
    tick.run(input);
    if let waiting @ Some(_) = tick.space.waiting.get() {
        return StepEvents { waiting, ..StepEvents::default() };
    }
    tick.events.entered_water = tick.body.in_water && !state.in_water;
    tick.events.entered_lava = tick.body.in_lava && !state.in_lava;
    *state = tick.body;
    state.position = tick.position.into();
    state.velocity = limit_speed(tick.velocity).into();
    tick.events
}

struct Tick<'a> {
    space: Space<'a>,
    /// Its position and velocity are out of date until the tick ends.
    body: BodyState,
    position: DVec3,
    velocity: DVec3,
    /// The box at `position`.
    bounds: Aabb,
    /// The cell at `position`, and what its block does.
    feet_cell: BlockPos,
    feet: &'a Behaviour,
    /// Of the yaw.
    sin: f32,
    cos: f32,
    /// The input, as far as it has been scaled. `side` is to the left.
    forward: f32,
    side: f32,
    water_depth: f64,
    lava_depth: f64,
    /// What the last move tried, after the edge guard.
    wanted: DVec3,
    fast_lava: bool,
    events: StepEvents,
}

impl<'a> Tick<'a> {
    #[inline]
    fn new(scene: &Scene<'a>, body: &BodyState) -> Self {
        let (sin, cos) = sin_cos(body.rules, radians(body.yaw));
        Self {
            space: Space::new(scene, None),
            body: *body,
            position: body.position.into(),
            velocity: body.velocity.into(),
            bounds: Aabb::EMPTY,
            feet_cell: cell_at(body.position.into()),
            feet: &Behaviour::NONE,
            sin,
            cos,
            forward: 0.0,
            side: 0.0,
            water_depth: 0.0,
            lava_depth: 0.0,
            wanted: DVec3::ZERO,
            fast_lava: scene.fast_lava,
            events: StepEvents::default(),
        }
    }

    fn run(&mut self, input: &Input) {
        let start = self.position;
        self.look_around();
        let body = &mut self.body;
        body.gliding &= body.glider && !body.on_ground && body.effects.levitation == 0;
        let underwater = body.eyes_in_water;
        self.scan_fluids();
        if self.body.in_lava {
            self.set_fall_distance(self.body.fall_distance * 0.5);
        }
        self.update_swimming(underwater);
        self.obey(input, underwater);

        let rise = self.velocity.y;
        self.travel();
        if self.body.flying {
            self.velocity.y = rise * 0.6;
            self.body.gliding = false;
            self.set_fall_distance(0.0);
        }
        if self.has(Change::EffectsAlongPath) {
            self.apply_effects_along_path(start);
        }
        self.update_frost();
        self.body.memory.sprinted = self.body.sprinting;
        self.body.flying &= !self.body.on_ground;
        self.update_pose();
    }

    /// Reads the cells that the tick is likely to need.
    fn look_around(&mut self) {
        // What one tick of walking or sprinting adds to the velocity.
        const PUSH: DVec3 = DVec3::new(0.14, 0.0, 0.14);
        self.bounds = self.body.size().box_at(self.position);
        self.update_footing();
        let upright = self.body.size_in(Pose::Standing).box_at(self.position);
        let path = upright.stretched(self.velocity);
        self.space.survey(&Aabb { min: path.min - PUSH, max: path.max + PUSH });
        self.feet = self.space.behaviour(self.feet_cell);
    }

    #[inline]
    fn has(&self, change: Change) -> bool {
        self.body.rules.has(change)
    }

    fn set_position(&mut self, position: DVec3) {
        self.position = position;
        self.bounds = self.body.size().box_at(position);
        self.update_footing();
        let cell = cell_at(position);
        if cell != self.feet_cell {
            (self.feet_cell, self.feet) = (cell, self.space.behaviour(cell));
        }
    }

    #[inline]
    fn set_fall_distance(&mut self, distance: f64) {
        self.body.fall_distance = distance;
        self.update_footing();
    }

    #[inline]
    fn update_footing(&mut self) {
        self.space.footing = Some(Footing {
            feet_y: self.position.y,
            sneaking: self.body.sneak_held,
            plummeting: self.body.fall_distance > 2.5,
            snow_boots: self.body.snow_boots,
        });
    }

    fn fits(&self, pose: Pose) -> bool {
        self.space.is_free(&self.body.size_in(pose).box_at(self.position).shrunk(CONTACT))
    }

    fn update_pose(&mut self) {
        let wanted = match &self.body {
            body if body.gliding => Pose::Gliding,
            body if body.swimming => Pose::Swimming,
            body if body.sneak_held && !body.flying => Pose::Crouching,
            _ => Pose::Standing,
        };
        let poses = [wanted, Pose::Crouching, Pose::Swimming];
        self.body.pose = poses.into_iter().find(|&pose| self.fits(pose)).unwrap_or(self.body.pose);
    }

    /// The acceleration of walking, with effects, frost and the sprint.
    fn speed(&self) -> f32 {
        let body = &self.body;
        let mut speed = body.attributes.movement_speed + f64::from(body.memory.frost);
        speed *= 1.0 + f64::from(0.2_f32) * f64::from(body.effects.speed);
        speed *= 1.0 - f64::from(0.15_f32) * f64::from(body.effects.slowness);
        if body.sprinting {
            speed *= 1.0 + f64::from(0.3_f32);
        }
        speed.clamp(0.0, 1024.0) as f32
    }

    /// A vector of length 1 in the same direction, or zero if it is too short to have one.
    fn unit(&self, vector: DVec3) -> DVec3 {
        let least = if self.has(Change::FinerUnitVector) { f64::from(1e-5_f32) } else { 1e-4 };
        let length = vector.length();
        if length < least { DVec3::ZERO } else { vector / length }
    }
}

/// Keeps the result of extreme effects, attributes or blocks valid.
#[inline]
fn limit_speed(velocity: DVec3) -> DVec3 {
    if velocity.abs().cmple(DVec3::splat(MAX_SPEED)).all() {
        return velocity;
    }
    velocity.map(|speed| if speed.is_nan() { 0.0 } else { speed.clamp(-MAX_SPEED, MAX_SPEED) })
}
