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
use voxrt_core::{Behaviour, BlockPos, SectionMap};

use crate::aabb::{Aabb, CONTACT, cell_at};
use crate::angle::{radians, sin_cos};
use crate::rules::Change;
use crate::scene::Blocks;
use crate::world::{Cubes, Footing, Space, Surroundings, Survey};
use crate::{Body, BodyState, Input, MAX_SPEED, Pose, Rules, Scene, StepEvents};

/// The block that gives friction is no deeper than this under the feet.
const FLOOR_DEPTH: f64 = 0.51;

/// Steps a body under an input that has been checked.
pub(crate) fn run(scene: &Scene, body: &mut Body, input: &Input) -> StepEvents {
    let state = &mut body.0;
    state.yaw = input.yaw.unwrap_or(state.yaw);
    state.pitch = input.pitch.unwrap_or(state.pitch);
    state.memory.previous_eye = Some(state.eye());
    if let (Blocks::Sections(map), None) = (scene.blocks, scene.geometry)
        && let Some(events) = run_among_cubes(map, state, input)
    {
        return events;
    }
    run_anywhere(scene, state, input)
}

/// Tries the tick as if all that the body touches were plain, and undoes it if that is in doubt.
///
/// The tick does not ask about blocks within the body's [`reach`], nor about its support, so those
/// must be among the cells that were read, both where it starts and where it ends.
#[inline(always)]
fn run_among_cubes(map: &SectionMap, state: &mut BodyState, input: &Input) -> Option<StepEvents> {
    let may_glide = state.glider && (state.gliding || (input.jump && !state.jump_held));
    if may_glide || state.rules != Rules::default() {
        return None;
    }
    let mut cubes = Cubes::new(map);
    cubes.read(&likely_area(state, input, reach(state)))?;
    if state.memory.support.is_some_and(|support| !cubes.covers(&Aabb::of_cell(support))) {
        return None;
    }
    let before = *state;
    let events = Tick::new(&cubes, false, state).run(input);
    if cubes.overreached() || !cubes.covers(&reach(state)) || events.waiting.is_some() {
        *state = before;
        return None;
    }
    Some(events)
}

#[inline(never)]
fn run_anywhere(scene: &Scene, state: &mut BodyState, input: &Input) -> StepEvents {
    let (before, mut survey) = (*state, Survey::new(scene, true));
    let mut upright = state.size_in(Pose::Standing).box_at(state.position.into());
    upright.min.y -= if state.on_ground { FLOOR_DEPTH } else { 0.0 };
    survey.read(&likely_area(state, input, upright));
    let events = Tick::new(&survey, scene.fast_lava, state).run(input);
    if events.waiting.is_some() {
        *state = before;
    }
    events
}

/// Holds every cell that can act on a body where it is, whatever its pose.
#[inline(always)]
fn reach(body: &BodyState) -> Aabb {
    let size = body.size_in(Pose::Standing);
    let mut reach = size.box_at(body.position.into());
    reach.min.y -= FLOOR_DEPTH;
    if size.eye_height + 0.01 > size.height {
        reach.max.y = body.position[1] + f64::from(size.eye_height + 0.01);
    }
    reach
}

/// The space around a box that a tick is likely to ask about. A wrong guess costs only time.
#[inline(always)]
fn likely_area(body: &BodyState, input: &Input, around: Aabb) -> Aabb {
    // What one tick of sprinting adds to the velocity, and what a jump or a step does.
    let hops = body.on_ground && (input.jump || body.memory.hit_wall_head_on);
    let push = if hops { DVec3::new(0.34, 0.61, 0.34) } else { DVec3::new(0.14, 0.0, 0.14) };
    let path = around.stretched(body.velocity.into());
    Aabb { min: path.min - push.with_y(0.0), max: path.max + push }
}

struct Tick<'a, 's, S> {
    space: Space<'s, S>,
    /// Its position and velocity are out of date until the tick ends.
    body: &'s mut BodyState,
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

impl<'a, 's, S: Surroundings<'a>> Tick<'a, 's, S> {
    #[inline(always)]
    fn new(near: &'s S, fast_lava: bool, body: &'s mut BodyState) -> Self {
        let (sin, cos) = sin_cos(Self::rules(body), radians(body.yaw));
        Self {
            space: Space::new(near),
            position: body.position.into(),
            velocity: body.velocity.into(),
            bounds: body.size().box_at(body.position.into()),
            feet_cell: cell_at(body.position.into()),
            feet: &Behaviour::NONE,
            sin,
            cos,
            forward: 0.0,
            side: 0.0,
            water_depth: 0.0,
            lava_depth: 0.0,
            wanted: DVec3::ZERO,
            fast_lava,
            events: StepEvents::default(),
            body,
        }
    }

    /// If it reports waiting, the body is left in a state that must be discarded.
    #[inline(always)]
    fn run(mut self, input: &Input) -> StepEvents {
        let (in_water, in_lava) = (self.body.in_water, self.body.in_lava);
        self.advance_one_tick(input);
        if let waiting @ Some(_) = self.space.waiting.get() {
            return StepEvents { waiting, ..StepEvents::default() };
        }
        self.body.position = self.position.into();
        self.body.velocity = limit_speed(self.velocity).into();
        StepEvents {
            entered_water: self.body.in_water && !in_water,
            entered_lava: self.body.in_lava && !in_lava,
            ..self.events
        }
    }

    #[inline(always)]
    fn advance_one_tick(&mut self, input: &Input) {
        let start = self.position;
        self.update_footing();
        self.feet = self.space.behaviour(self.feet_cell);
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

    #[inline]
    fn has(&self, change: Change) -> bool {
        Self::rules(self.body).has(change)
    }

    /// Plain surroundings serve only the default rules, so that the others fold away.
    #[inline(always)]
    fn rules(body: &BodyState) -> Rules {
        if S::PLAIN { Rules::default() } else { body.rules }
    }

    fn set_position(&mut self, position: DVec3) {
        self.position = position;
        self.bounds = self.body.size().box_at(position);
        self.update_footing();
        let cell = cell_at(position);
        if !S::PLAIN && cell != self.feet_cell {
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
        if S::PLAIN {
            return;
        }
        self.space.footing = Some(Footing {
            feet_y: self.position.y,
            sneaking: self.body.sneak_held,
            plummeting: self.body.fall_distance > 2.5,
            snow_boots: self.body.snow_boots,
        });
    }

    #[inline(always)]
    fn fits(&self, pose: Pose) -> bool {
        self.space.near.is_clear_above(self.position.y) || self.has_room(pose)
    }

    #[inline(never)]
    fn has_room(&self, pose: Pose) -> bool {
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

/// Marks a branch as seldom taken. Otherwise the compiler may work out both sides on every tick,
/// and all that follows then waits for a division that it does not need.
#[cold]
fn rarely() {}

/// Keeps the result of extreme effects, attributes or blocks valid.
#[inline]
fn limit_speed(velocity: DVec3) -> DVec3 {
    if velocity.length_squared() < MAX_SPEED * MAX_SPEED {
        return velocity;
    }
    rarely();
    let limit = |speed: f64| if speed.is_nan() { 0.0 } else { speed.clamp(-MAX_SPEED, MAX_SPEED) };
    DVec3::new(limit(velocity.x), limit(velocity.y), limit(velocity.z))
}
