//! One tick of one body.
//!
//! A tick turns the keys into a velocity, moves the body as far as the blocks allow, and then lets
//! gravity, drag and the blocks that it touched shape the velocity for the next tick. Here is the
//! first tick of a jump:
//!
//! ```text
//! step                          file            y      velocity.y
//! at rest on the ground                         0      -0.0784
//! find water and lava           fluids
//! apply the keys                controls                0.42
//! accelerate                    travel
//!   shorten the move at blocks  collide
//!   move, land and bounce       motion          0.42
//! gravity, and then drag        travel                  0.3332 = (0.42 - 0.08) * 0.98
//! webs, bubbles and honey act   block_effects
//! choose a pose                 pose
//! ```
//!
//! Every operation keeps the game's order and the game's precision, since results must be equal to
//! the last bit: what is `f32` here is `float` there, and nothing may be regrouped. Where versions
//! of the game differ, the code asks whether the body's rules have a [`Change`].

mod block_effects;
mod collide;
mod controls;
mod dispatch;
mod fluids;
mod ground;
mod motion;
mod pose;
mod slopes;
mod steering;
mod travel;

use glam::DVec3;
use voxrt_core::{Behaviour, BlockPos};

use self::steering::Steering;
use crate::aabb::{Aabb, EPSILON, cell_at};
use crate::angle::SinCos;
use crate::rules::Change;
use crate::scene::Settings;
use crate::world::{ShapeContext, Space, Surroundings};
use crate::{Body, BodySize, BodyState, Input, MAX_SPEED, Rules, Scene, StepEvents};

/// The share of its vertical speed that a flying body keeps from tick to tick.
const FLIGHT_VERTICAL_DRAG: f64 = 0.6;

/// Steps a body under an input that has been checked.
///
/// It stands in the module of [`Tick`] so that the compiler builds the two together, and can inline the
/// rules into it.
pub(crate) fn run(scene: &Scene, body: &mut Body, input: &Input) -> StepEvents {
    let Body { state: body, nearby } = body;
    body.yaw = input.yaw.unwrap_or(body.yaw);
    body.pitch = input.pitch.unwrap_or(body.pitch);
    if !body.memory.shove.is_empty() {
        return run_after_shove(scene, body, input);
    }
    body.memory.previous_eye = Some(body.eye());
    dispatch::run_fastest_copy(scene, body, nearby, input)
}

/// The tick of a body that a collider has moved, which has noted where its eye was before that.
#[cold]
#[inline(never)]
fn run_after_shove(scene: &Scene, body: &mut BodyState, input: &Input) -> StepEvents {
    let shove = std::mem::take(&mut body.memory.shove);
    let mut events = dispatch::run_anywhere(scene, body, input);
    shove.report_in(&mut events);
    events
}

/// A body in the middle of a tick. Its methods, spread over this module's files, are the rules.
struct Tick<'world, 'tick, S> {
    space: Space<'tick, S>,
    /// The body. Its position and velocity are out of date until the tick ends.
    body: &'tick mut BodyState,
    position: DVec3,
    velocity: DVec3,
    /// The body's size, which changes only with its pose, at the very end.
    size: BodySize,
    /// The body's box at `position`.
    bounds: Aabb,
    /// Whether that box is already known to overlap no solid.
    has_room: bool,
    /// The cell at `position`.
    feet_cell: BlockPos,
    /// What the block in that cell does.
    feet_block: &'world Behaviour,
    yaw: SinCos,
    /// The input ahead and to the left, once it has been scaled.
    steering: Steering,
    /// How far water reaches above the feet.
    water_depth: f64,
    /// How far lava reaches above the feet.
    lava_depth: f64,
    /// The move that the body tried to make, before blocks cut it short.
    wanted_move: DVec3,
    settings: Settings,
    events: StepEvents,
}

impl<'world, 'tick, S: Surroundings<'world>> Tick<'world, 'tick, S> {
    #[inline(always)]
    fn new(
        surroundings: &'tick S,
        settings: Settings,
        body: &'tick mut BodyState,
        yaw: SinCos,
    ) -> Self {
        let position = DVec3::from(body.position);
        let size = body.size();
        let bounds = size.box_at(position);
        Self {
            space: Space::new(surroundings),
            position,
            velocity: body.velocity.into(),
            size,
            bounds,
            has_room: surroundings.is_known_free(&bounds),
            feet_cell: cell_at(position),
            feet_block: &Behaviour::NONE,
            yaw,
            steering: Steering::default(),
            water_depth: 0.0,
            lava_depth: 0.0,
            wanted_move: DVec3::ZERO,
            settings,
            events: StepEvents::default(),
            body,
        }
    }

    /// Plays the tick. If it reports waiting, the body is left in a state that must be discarded.
    #[inline(always)]
    fn run(mut self, input: &Input) -> StepEvents {
        let was_in_water = self.body.in_water;
        let was_in_lava = self.body.in_lava;
        self.play_steps(input);
        let waiting = self.space.waiting.get();
        if waiting.is_some() {
            return StepEvents { waiting, ..StepEvents::default() };
        }
        self.body.position = self.position.into();
        self.body.velocity = limit_speed(self.velocity).into();
        StepEvents {
            entered_water: self.body.in_water && !was_in_water,
            entered_lava: self.body.in_lava && !was_in_lava,
            ..self.events
        }
    }

    #[inline(always)]
    fn play_steps(&mut self, input: &Input) {
        let start = self.position;
        self.update_shape_context();
        self.feet_block = self.space.behaviour(self.feet_cell);
        let body = &mut self.body;
        body.gliding &= body.glider && !body.on_ground && body.effects.levitation == 0;

        // Swimming and sprinting go by where the eyes were a tick ago.
        let was_underwater = body.eyes_in_water;
        self.scan_fluids();
        if self.body.in_lava {
            self.set_fall_distance(self.body.fall_distance * 0.5);
        }
        self.update_swimming(was_underwater);
        self.apply_input(input, was_underwater);

        let vertical_speed = self.velocity.y;
        self.travel();
        if self.body.flying {
            self.velocity.y = vertical_speed * FLIGHT_VERTICAL_DRAG;
            self.body.gliding = false;
            self.set_fall_distance(0.0);
        }

        self.body.in_powder_snow = false;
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

    #[inline(always)]
    fn set_position(&mut self, position: DVec3) {
        self.position = position;
        self.bounds = self.size.box_at(position);
        self.update_shape_context();
        let cell = cell_at(position);
        if !S::PLAIN && cell != self.feet_cell {
            self.feet_cell = cell;
            self.feet_block = self.space.behaviour(cell);
        }
    }

    #[inline]
    fn set_fall_distance(&mut self, distance: f64) {
        self.body.fall_distance = distance;
        self.update_shape_context();
    }

    /// Must follow each change to something that a [`ShapeContext`] holds.
    #[inline]
    fn update_shape_context(&mut self) {
        if !S::PLAIN {
            self.space.context = Some(ShapeContext::of(self.body, self.position.y));
        }
    }

    #[inline]
    fn scale_horizontal_speed(&mut self, factor: f64) {
        self.velocity.x *= factor;
        self.velocity.z *= factor;
    }

    /// A vector of length 1 in the same direction, or zero if it is too short to have one.
    fn normalised(&self, vector: DVec3) -> DVec3 {
        let shortest = if self.has(Change::FinerUnitVector) { EPSILON } else { 1e-4 };
        let length = vector.length();
        if length < shortest { DVec3::ZERO } else { vector / length }
    }
}

/// Keeps the result of extreme effects, attributes or blocks valid.
#[inline(always)]
fn limit_speed(velocity: DVec3) -> DVec3 {
    DVec3::new(limited(velocity.x), limited(velocity.y), limited(velocity.z))
}

#[inline(always)]
fn limited(speed: f64) -> f64 {
    #[cold]
    #[inline(never)]
    fn clamped(speed: f64) -> f64 {
        if speed.is_nan() { 0.0 } else { speed.clamp(-MAX_SPEED, MAX_SPEED) }
    }
    if speed.abs() < MAX_SPEED { speed } else { clamped(speed) }
}
