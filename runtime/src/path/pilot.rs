//! Steers a body through one move, by looking at where it is in each tick.
//!
//! A pilot faces along its move, and uses the stick to give the body the velocity that it wants. It
//! need not be right: a rehearsal shows whether it gets there.

use glam::{DVec2, DVec3, Vec3Swizzles};
use voxrt_physics::{Body, Input, Look};

use super::places::Place;
use super::stage::Stage;
use super::walker::{
    AIR_ACCELERATION, AIR_DRAG, LONGEST_FLIGHT, SPRINT_FACTOR, VERTICAL_DRAG, walking_acceleration,
};

/// A body this near to a place has reached it, and may go on to the next.
const PASSING_RADIUS: f64 = 0.35;
/// It is at rest there if it is this near, and this slow.
pub(super) const REST_RADIUS: f64 = 0.06;
const REST_SPEED: f64 = 0.015;
/// How far above or below a place it may be: half a stair on the ground, and less elsewhere.
const HEIGHT_ON_GROUND: f64 = 0.51;
const HEIGHT_AFLOAT: f64 = 0.3;
/// The share of its acceleration that a pilot counts on, which keeps it from overshooting.
const CAUTION: f64 = 0.8;
/// A body in water drifts on for about this many ticks' worth of its speed.
const TICKS_OF_DRIFT: f64 = 3.0;

/// One way to make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    /// As fast as the body may go.
    Run,
    /// So that it can stop at the end.
    Walk,
    /// So that it could stop there even in the air.
    Creep,
    /// The same, with a jump.
    Hop,
    /// With a run-up, and a jump from the very edge.
    Leap,
    /// The same without a sprint.
    ShortLeap,
    /// With a sprinting jump from where it is.
    StandingLeap,
}

impl Gait {
    /// The gaits for a move, from the quickest.
    pub fn choices(from: &Place, to: &Place) -> &'static [Self] {
        if (to.column - from.column).abs().max_element() > 1 {
            &[Self::Leap, Self::ShortLeap, Self::StandingLeap]
        } else {
            &[Self::Run, Self::Walk, Self::Creep, Self::Hop]
        }
    }

    fn is_leap(self) -> bool {
        matches!(self, Self::Leap | Self::ShortLeap | Self::StandingLeap)
    }

    fn sprints(self) -> bool {
        matches!(self, Self::Run | Self::Leap | Self::StandingLeap)
    }
}

/// A move under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pilot {
    pub from: DVec3,
    pub to: Place,
    gait: Gait,
    /// The yaw to face, unless the move is straight up or down.
    yaw: Option<f32>,
    /// The unit vector of that yaw, or of the body's own.
    heading: DVec2,
    jumps: u8,
    /// Whether the body has reached the place, and is now brought to rest there.
    pub is_braking: bool,
}

impl Pilot {
    pub fn new(body: &Body, from: DVec3, to: Place, gait: Gait) -> Self {
        let offset = (to.feet - from).with_y(0.0);
        let look =
            Look::from_direction(offset.into()).ok().filter(|_| offset.length() > PASSING_RADIUS);
        let heading = match look {
            Some(_) => offset.xz().normalize(),
            None => DVec3::from(Look { yaw: body.yaw, pitch: 0.0 }.direction()).xz(),
        };
        Self {
            from,
            to,
            gait,
            yaw: look.map(|look| look.yaw),
            heading,
            jumps: 0,
            is_braking: false,
        }
    }

    /// A pilot that only brings the body to rest in a place, and keeps it there.
    pub fn holding(body: &Body, place: Place) -> Self {
        Self { is_braking: true, ..Self::new(body, place.feet, place, Gait::Walk) }
    }

    pub fn has_reached(&self, stage: &Stage, body: &Body) -> bool {
        let feet = DVec3::from(body.position);
        let offset = self.to.feet - feet;
        if offset.xz().length_squared() > PASSING_RADIUS * PASSING_RADIUS {
            return false;
        }
        if body.on_ground && self.to.has_floor {
            return offset.y.abs() <= HEIGHT_ON_GROUND;
        }
        let is_held = body.in_water || (self.to.is_climbable && stage.is_climbing(feet));
        is_held && offset.y.abs() <= HEIGHT_AFLOAT
    }

    pub fn is_at_rest(&self, stage: &Stage, body: &Body) -> bool {
        let offset = self.to.feet - DVec3::from(body.position);
        let velocity = DVec3::from(body.velocity);
        let has_settled = if self.to.has_floor { body.on_ground } else { velocity.y.abs() < 0.1 };
        offset.xz().length() <= REST_RADIUS
            && velocity.xz().length() <= REST_SPEED
            && has_settled
            && self.has_reached(stage, body)
    }

    /// What to hold in the next tick.
    pub fn input(&mut self, stage: &Stage, body: &Body) -> Input {
        let is_climbing = stage.is_climbing(body.position.into());
        let mut input = self.steer(stage, body, is_climbing);
        if body.in_water {
            self.swim(body, &mut input);
        } else if is_climbing {
            self.climb(stage, body, &mut input);
        } else if body.on_ground {
            input.sneak = self.sinks_through_scaffold(stage, body);
        }
        if body.on_ground && !self.is_braking && self.takes_off(stage, body, &input) {
            input.jump = true;
            self.jumps += 1;
        }
        without_taking_flight(stage, body, input)
    }

    /// The stick, the sprint and the yaw.
    fn steer(&self, stage: &Stage, body: &Body, is_climbing: bool) -> Input {
        let feet = DVec3::from(body.position);
        let velocity = DVec3::from(body.velocity).xz();
        let may_sprint = stage.walker.options.sprint && !body.in_water && self.yaw.is_some();
        let sprints = may_sprint && self.gait.sprints() && !self.is_braking;
        let acceleration = acceleration_of(stage, body, sprints);

        // To push against the wall over an opening would climb it, so the body first slides down.
        let is_over_opening = is_climbing && !body.on_ground && feet.y > self.to.feet.y + 0.2;
        let waits = is_over_opening && self.gait == Gait::Creep && !self.is_braking;
        let offset = (if waits { self.from } else { self.to.feet } - feet).xz();
        let speed = self.wanted_speed(body, offset.length(), acceleration);
        // A wish for far more speed than there is would drown out that to stop drifting sideways.
        let speed = speed.min(velocity.length() + 2.0 * acceleration);
        let push = (offset.normalize_or_zero() * speed - velocity) / acceleration;

        let mut input = stick(push, self.heading).sprint(sprints);
        input.yaw = self.yaw;
        if body.sprinting && !sprints {
            // A sprint only ends when the stick is let go.
            input.forward = input.forward.min(0.0);
        }
        input
    }

    fn wanted_speed(&self, body: &Body, distance: f64, acceleration: f64) -> f64 {
        let stopping_speed =
            |acceleration: f64| CAUTION * (2.0 * acceleration * distance).sqrt().min(distance);
        let is_airborne = !body.on_ground && !body.in_water;
        match self.gait {
            _ if self.is_braking => stopping_speed(acceleration),
            Gait::Creep | Gait::Hop => stopping_speed(acceleration.min(AIR_ACCELERATION)),
            Gait::Run if !is_airborne => distance,
            gait if gait.is_leap() && is_airborne => distance / self.ticks_of_coasting(body),
            gait if gait.is_leap() && self.jumps == 0 => distance,
            _ => stopping_speed(acceleration),
        }
    }

    /// How many times its speed a body in the air covers, before it falls to the end's height.
    fn ticks_of_coasting(&self, body: &Body) -> f64 {
        let mut height = body.position[1] - self.to.feet.y;
        let mut rise = body.velocity[1];
        let mut share = 1.0;
        let mut total = 0.0;
        for _ in 0..LONGEST_FLIGHT {
            total += share;
            height += rise;
            if height <= 0.0 && rise < 0.0 {
                break;
            }
            share *= AIR_DRAG;
            rise = (rise - body.attributes.gravity) * VERTICAL_DRAG;
        }
        total
    }

    /// Whether a body on the ground jumps now.
    fn takes_off(&self, stage: &Stage, body: &Body, input: &Input) -> bool {
        let is_last_tick_on_ground = || {
            let mut copy = *body;
            stage.step(&mut copy, input);
            !copy.on_ground
        };
        let is_too_low = body.position[1] + stage.walker.step_height < self.to.feet.y;
        match (self.gait, self.jumps) {
            // A second hop starts from nearer to the ledge.
            (Gait::Hop, 1) => is_too_low && !body.jump_held,
            (Gait::Hop | Gait::StandingLeap, 0) => !body.jump_held,
            (Gait::Leap | Gait::ShortLeap, 0) => is_last_tick_on_ground(),
            _ => false,
        }
    }

    fn swim(&self, body: &Body, input: &mut Input) {
        let depth = self.to.feet.y - body.position[1];
        let depth_after_drift = depth - TICKS_OF_DRIFT * body.velocity[1];
        let is_there = self.distance_across(body) <= PASSING_RADIUS;
        input.jump = if body.on_ground {
            depth > 0.05
        } else if self.to.has_floor && is_there {
            depth > 0.0
        } else {
            depth_after_drift > 0.0 || (depth > 0.0 && !self.to.is_wet)
        };
        input.sneak = !body.on_ground && depth_after_drift < -0.25;
    }

    fn climb(&self, stage: &Stage, body: &Body, input: &mut Input) {
        let height = body.position[1] - self.to.feet.y;
        input.jump = height < if self.to.has_floor { -0.02 } else { -0.15 };
        let is_over_floor = self.to.has_floor && self.distance_across(body) <= PASSING_RADIUS;
        let holds_on = !input.jump && !body.on_ground && !is_over_floor && height < 0.2;
        input.sneak = holds_on || self.sinks_through_scaffold(stage, body);
    }

    fn sinks_through_scaffold(&self, stage: &Stage, body: &Body) -> bool {
        let feet = DVec3::from(body.position);
        feet.y > self.to.feet.y + HEIGHT_ON_GROUND
            && self.distance_across(body) <= PASSING_RADIUS
            && stage.behaviour_at(feet - DVec3::Y / 2.0).scaffold
    }

    fn distance_across(&self, body: &Body) -> f64 {
        DVec3::from(body.position).xz().distance(self.to.feet.xz())
    }
}

/// The input that stops a body wherever it is, keeps it afloat, and holds it on a ladder.
pub(super) fn halting_input(stage: &Stage, body: &Body) -> Input {
    let velocity = DVec3::from(body.velocity).xz();
    let mut input = Input::new();
    if velocity.length() > REST_SPEED {
        let heading = DVec3::from(Look { yaw: body.yaw, pitch: 0.0 }.direction()).xz();
        input = stick(-velocity / acceleration_of(stage, body, false), heading);
    }
    input.jump = body.in_water && !body.on_ground && body.velocity[1] < 0.0;
    input.sneak = !body.in_water && !body.on_ground && stage.is_climbing(body.position.into());
    without_taking_flight(stage, body, input)
}

/// About what the whole travel of the stick adds to a body's speed.
fn acceleration_of(stage: &Stage, body: &Body, sprints: bool) -> f64 {
    /// The cube of the usual friction. Slippery ground gives less grip, by the cube of its own.
    const USUAL_GRIP: f64 = 0.216;
    let pace = if sprints { SPRINT_FACTOR } else { 1.0 };
    if !body.on_ground || body.in_water {
        return AIR_ACCELERATION * pace;
    }
    let friction = stage.friction_under(body.position.into());
    let grip = (USUAL_GRIP / (friction * friction * friction)).min(1.0);
    (walking_acceleration(body) * grip * pace).max(1e-6)
}

/// The stick for a push, whose length of 1 is the most, of a body that faces along `heading`.
fn stick(push: DVec2, heading: DVec2) -> Input {
    let mut stick = DVec2::new(push.dot(heading), push.dot(heading.perp()));
    let length = stick.length();
    if length > 1.0 {
        stick /= length;
    } else if length > 0.0 {
        // The solver stretches the stick's circle to a square, which this undoes.
        stick *= stick.abs().max_element() / length;
    }
    let stick = stick.clamp(DVec2::NEG_ONE, DVec2::ONE);
    Input::new().forward(stick.x as f32).strafe(stick.y as f32)
}

/// Leaves out a press of jump that would start a flight or a glide.
fn without_taking_flight(stage: &Stage, body: &Body, input: Input) -> Input {
    if !input.jump || body.jump_held || !(body.may_fly || body.glider) {
        return input;
    }
    let mut copy = *body;
    stage.step(&mut copy, &input);
    input.jump(!copy.flying && !copy.gliding)
}
