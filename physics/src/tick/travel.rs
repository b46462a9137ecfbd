//! The four ways to travel: through water, through lava, on elytra, and on foot or in flight.
//!
//! Each accelerates the body, moves it, and applies gravity and drag. As in the game, a *drag* or a
//! *friction* is the share of the speed that is kept.

use std::hint::cold_path;

use glam::DVec3;

use super::controls::LEAST_SPEED;
use super::{Tick, limit_speed};
use crate::aabb::horizontal_squared;
use crate::angle::{SinCos, look_vector, radians};
use crate::rules::Change;
use crate::world::Surroundings;

const HORIZONTAL_AIR_DRAG: f32 = 0.91;
pub(super) const VERTICAL_AIR_DRAG: f32 = 0.98;
const VERTICAL_FLUID_DRAG: f32 = 0.8;
/// The friction of most blocks.
const USUAL_FRICTION: f32 = 0.6;
/// Its cube, as the game rounds it.
const USUAL_FRICTION_CUBED: f32 = 0.21600002;
/// That friction times the drag of air: what a body keeps when it walks.
const WALKING_DRAG: f32 = 0.54600006;
/// The acceleration that the keys give in the air, in water and in lava.
const FLOATING_ACCELERATION: f32 = 0.02;
/// The vertical velocity of a body that climbs, before gravity and drag.
const CLIMB_SPEED: f64 = 0.2;
/// The fastest that a body on a ladder moves sideways or down.
const LADDER_SPEED_LIMIT: f64 = 0.15_f32 as f64;

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    pub(super) fn travel(&mut self) {
        let is_falling = self.velocity.y <= 0.0;
        let gravity = self.gravity();
        if is_falling && self.body.effects.slow_falling > 0 {
            self.set_fall_distance(0.0);
        }
        if !S::DRY && self.body.in_water && !self.body.flying {
            return self.travel_in_water(gravity, is_falling);
        }
        // Plain surroundings hold no lava, and are not tried for a glider.
        if !S::PLAIN {
            if self.body.in_lava && !self.body.flying {
                return self.travel_in_lava(gravity, is_falling);
            }
            if self.body.gliding && self.has(Change::ClimbingEndsGlide) && self.is_climbing() {
                self.body.gliding = false;
            }
            if self.body.gliding {
                return self.glide(gravity);
            }
        }
        self.travel_in_air(gravity);
    }

    pub(super) fn gravity(&self) -> f64 {
        let falls_slowly = self.velocity.y <= 0.0 && self.body.effects.slow_falling > 0;
        let gravity = self.body.attributes.gravity;
        if falls_slowly { gravity.min(0.01) } else { gravity }
    }

    /// The acceleration of walking, with effects, frost and the sprint.
    fn movement_speed(&self) -> f32 {
        let body = &self.body;
        let mut speed = body.attributes.movement_speed + f64::from(body.memory.frost);
        speed *= 1.0 + f64::from(0.2_f32) * f64::from(body.effects.speed);
        speed *= 1.0 - f64::from(0.15_f32) * f64::from(body.effects.slowness);
        if body.sprinting {
            speed *= 1.0 + f64::from(0.3_f32);
        }
        speed.clamp(0.0, 1024.0) as f32
    }

    /// Adds to the velocity in the direction of the input.
    fn accelerate(&mut self, acceleration: f32) {
        let mut left = f64::from(self.steering.left);
        let mut forward = f64::from(self.steering.forward);
        let squared = left * left + forward * forward;
        if squared < 1e-7 {
            return;
        }
        if squared > 1.0 {
            cold_path();
            left /= squared.sqrt();
            forward /= squared.sqrt();
        }
        let acceleration = f64::from(acceleration);
        let push = self.to_world_axes(left * acceleration, forward * acceleration);
        self.velocity.x += push.x;
        self.velocity.z += push.z;
    }

    /// A vector to the body's left and ahead of it, in the world's axes.
    pub(super) fn to_world_axes(&self, left: f64, forward: f64) -> DVec3 {
        let sin = f64::from(self.yaw.sin);
        let cos = f64::from(self.yaw.cos);
        DVec3::new(left * cos - forward * sin, 0.0, forward * cos + left * sin)
    }

    fn apply_drag(&mut self, horizontal: f32, vertical: f32) {
        self.velocity *= DVec3::new(horizontal.into(), vertical.into(), horizontal.into());
    }

    fn travel_in_water(&mut self, gravity: f64, is_falling: bool) {
        let start_y = self.position.y;
        let mut drag = if self.body.sprinting { 0.9 } else { 0.8 };
        let mut acceleration = FLOATING_ACCELERATION;
        // Depth Strider brings both toward those of walking.
        let grip = if self.body.on_ground { 1.0 } else { 0.5 };
        let efficiency = self.body.attributes.water_movement_efficiency * grip;
        if efficiency > 0.0 {
            drag += (WALKING_DRAG - drag) * efficiency;
            acceleration += (self.movement_speed() - acceleration) * efficiency;
        }
        if self.body.effects.dolphins_grace > 0 {
            drag = 0.96;
        }
        self.accelerate(acceleration);
        self.make_move();
        if self.events.hit_wall && self.is_climbing() {
            self.velocity.y = CLIMB_SPEED;
        }
        self.apply_drag(drag, VERTICAL_FLUID_DRAG);
        self.sink(gravity, is_falling);
        self.hop_onto_bank(start_y);
    }

    fn travel_in_lava(&mut self, gravity: f64, is_falling: bool) {
        const LAVA_DRAG: f32 = 0.5;
        let start_y = self.position.y;
        self.accelerate(FLOATING_ACCELERATION);
        self.make_move();
        if self.lava_depth <= self.wading_depth() {
            self.apply_drag(LAVA_DRAG, VERTICAL_FLUID_DRAG);
            self.sink(gravity, is_falling);
        } else {
            self.apply_drag(LAVA_DRAG, LAVA_DRAG);
        }
        self.velocity.y -= gravity / 4.0;
        self.hop_onto_bank(start_y);
    }

    /// Applies the little gravity that a fluid leaves.
    fn sink(&mut self, gravity: f64, is_falling: bool) {
        if self.body.sprinting || gravity == 0.0 {
            return;
        }
        let before = self.velocity.y;
        let after = before - gravity / 16.0;
        // So slow a speed would be dropped on the next tick, and the body would hang for ever.
        let would_hang =
            is_falling && (before - 0.005).abs() >= LEAST_SPEED && after.abs() < LEAST_SPEED;
        self.velocity.y = if would_hang { -LEAST_SPEED } else { after };
    }

    /// Lifts a body that swims against a bank low enough to climb onto.
    fn hop_onto_bank(&mut self, start_y: f64) {
        if !self.events.hit_wall {
            return;
        }
        let lift = self.velocity.y + f64::from(0.6_f32) - self.position.y + start_y;
        let ashore = self.bounds.shifted(limit_speed(self.velocity).with_y(lift));
        let is_dry = |cell| self.space.fluid(cell).is_none();
        if self.space.is_free(&ashore) && ashore.cells().cells().all(is_dry) {
            self.velocity.y = 0.3_f32.into();
        }
    }

    fn glide(&mut self, gravity: f64) {
        if self.velocity.y > -0.5 {
            self.set_fall_distance(1.0);
        }
        let look = look_vector(self.body.rules, self.body.look());
        let look_across = horizontal_squared(look).sqrt();
        let airspeed = horizontal_squared(self.velocity).sqrt();
        let pitch = radians(self.body.pitch);
        let cosine = libm::cos(pitch.into());
        let lift = cosine * cosine;
        let velocity = &mut self.velocity;
        velocity.y += gravity * (-1.0 + lift * 0.75);
        if look_across > 0.0 {
            // Falling turns into speed ahead.
            if velocity.y < 0.0 {
                let dive = velocity.y * -0.1 * lift;
                velocity.x += look.x * dive / look_across;
                velocity.y += dive;
                velocity.z += look.z * dive / look_across;
            }
            // Looking up turns speed ahead into height.
            if pitch < 0.0 {
                let sine = SinCos::from_table(self.body.rules, pitch).sin;
                let climb = airspeed * f64::from(-sine) * 0.04;
                velocity.x += -look.x * climb / look_across;
                velocity.y += climb * 3.2;
                velocity.z += -look.z * climb / look_across;
            }
            // The course bends toward the look.
            velocity.x += (look.x / look_across * airspeed - velocity.x) * 0.1;
            velocity.z += (look.z / look_across * airspeed - velocity.z) * 0.1;
        }
        self.apply_drag(0.99, VERTICAL_AIR_DRAG);
        self.make_move();
    }

    fn travel_in_air(&mut self, gravity: f64) {
        let mut drag = self.air_drag(HORIZONTAL_AIR_DRAG);
        let acceleration = if self.body.on_ground {
            let modifier = self.body.attributes.friction_modifier;
            let friction = self.with_loss_scaled(self.floor_friction(), modifier);
            drag *= friction;
            self.ground_acceleration(friction)
        } else {
            self.air_acceleration()
        };
        self.accelerate(acceleration);
        if self.is_climbing() {
            self.hold_on_to_ladder();
        }
        self.make_move();
        let tries_to_climb = self.events.hit_wall || self.body.jump_held;
        if tries_to_climb && (self.is_climbing() || self.can_climb_snow()) {
            self.velocity.y = CLIMB_SPEED;
        }
        let levitation = self.body.effects.levitation;
        if levitation == 0 {
            self.velocity.y -= gravity;
        } else {
            self.velocity.y += (0.05 * f64::from(levitation) - self.velocity.y) * 0.2;
            self.set_fall_distance(0.0);
        }
        self.apply_drag(drag, self.air_drag(VERTICAL_AIR_DRAG));
    }

    /// Slippery ground gives less grip.
    #[inline]
    fn ground_acceleration(&self, friction: f32) -> f32 {
        let speed = self.movement_speed();
        if friction <= USUAL_FRICTION && self.has(Change::FrictionAttributes) {
            speed
        } else {
            speed * (USUAL_FRICTION_CUBED / (friction * friction * friction))
        }
    }

    fn air_acceleration(&self) -> f32 {
        let body = &self.body;
        if body.flying {
            return if body.sprinting { body.fly_speed * 2.0 } else { body.fly_speed };
        }
        // The two values of a sprint differ in their last bit.
        if self.has(Change::PromptAirControl) {
            if body.sprinting { 0.025999999 } else { FLOATING_ACCELERATION }
        } else if body.memory.sprinted {
            FLOATING_ACCELERATION + 0.006
        } else {
            FLOATING_ACCELERATION
        }
    }

    /// Slows a body on a ladder, and stops one that sneaks from sliding down.
    fn hold_on_to_ladder(&mut self) {
        self.set_fall_distance(0.0);
        let holds_still = self.body.sneak_held && !self.body.flying && !self.feet_block.scaffold;
        let fastest_descent = if holds_still { 0.0 } else { -LADDER_SPEED_LIMIT };
        self.velocity.x = self.velocity.x.clamp(-LADDER_SPEED_LIMIT, LADDER_SPEED_LIMIT);
        self.velocity.y = self.velocity.y.max(fastest_descent);
        self.velocity.z = self.velocity.z.clamp(-LADDER_SPEED_LIMIT, LADDER_SPEED_LIMIT);
    }

    pub(super) fn air_drag(&self, usual: f32) -> f32 {
        self.with_loss_scaled(usual, self.body.attributes.air_drag_modifier)
    }

    /// The share of speed that is kept when the share that is lost is scaled by an attribute.
    fn with_loss_scaled(&self, kept: f32, modifier: f32) -> f32 {
        if self.has(Change::FrictionAttributes) {
            (1.0 - (1.0 - kept) * modifier).clamp(0.0, 1.0)
        } else {
            kept
        }
    }
}
