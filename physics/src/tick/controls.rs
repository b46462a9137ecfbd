//! From the keys to the velocity: sprinting, jumping, and starting to fly or glide.

use super::Tick;
use super::steering::{DAMPING, Steering};
use crate::Input;
use crate::aabb::{cell_at, horizontal_squared};
use crate::angle::look_vector;
use crate::rules::Change;
use crate::world::Surroundings;

/// What a press of jump or sneak adds to the speed in a fluid.
const SWIM_STROKE: f64 = 0.04_f32 as f64;
/// A speed below this is dropped at the start of a tick.
pub(super) const LEAST_SPEED: f64 = 0.003;
/// Its square, as the game writes it.
const LEAST_SPEED_SQUARED: f64 = 9e-6;
/// A second tap of jump within this many ticks starts or ends flight.
const DOUBLE_TAP_TICKS: u8 = 7;
/// The ticks from one jump to the next, at least, while the key stays down.
const JUMP_DELAY_TICKS: u8 = 10;

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    pub(super) fn apply_input(&mut self, input: &Input, was_underwater: bool) {
        // This still goes by the last tick's keys, so a crouch slows the body one tick late.
        let is_slow = self.is_crouching_or_crawling();
        let is_jump_fresh = input.jump && !self.body.jump_held;
        self.body.jump_held = input.jump;
        self.body.sneak_held = input.sneak;
        self.update_shape_context();

        let mut steering = Steering::of(input);
        if is_slow && !self.has(Change::SquareInput) {
            steering = steering.scaled(self.body.attributes.sneaking_speed);
        }
        self.push_out_of_blocks();
        self.update_sprint(input.sprint, steering.forward, is_slow, was_underwater);
        if is_jump_fresh && !self.toggle_flight_on_double_tap() {
            self.try_to_start_gliding();
        }
        self.body.memory.tap_timer = self.body.memory.tap_timer.saturating_sub(1);

        if self.body.flying {
            let lift = f32::from(input.jump) - f32::from(input.sneak);
            self.velocity.y += f64::from(lift * self.body.fly_speed * 3.0);
        } else if self.body.in_water && input.sneak {
            self.velocity.y -= SWIM_STROKE;
        }
        self.drop_slow_drift();
        self.jump_or_swim_up();
        self.steering = self.damped(steering, is_slow);
        if self.body.swimming {
            self.steer_swim();
        }
    }

    /// What is left of the steering when it reaches the body.
    #[inline]
    fn damped(&self, steering: Steering, is_slow: bool) -> Steering {
        if !self.has(Change::SquareInput) {
            return steering.scaled(DAMPING);
        }
        let mut steering = steering.within_circle().scaled(DAMPING);
        if is_slow {
            steering = steering.scaled(self.body.attributes.sneaking_speed);
        }
        steering.stretched_to_square()
    }

    fn update_sprint(&mut self, is_held: bool, forward: f32, is_slow: bool, was_underwater: bool) {
        let has_new_rule = self.has(Change::CrouchKeepsSprint);
        let body = &mut self.body;
        let is_fed = !body.hungry || body.may_fly;
        let is_able = is_fed && body.effects.blindness == 0;
        let presses_ahead = forward > 1e-5;
        let is_wading = body.in_water && !was_underwater && !(has_new_rule && body.flying);
        let has_pace =
            if has_new_rule { !is_slow && !body.gliding } else { f64::from(forward) >= 0.8 };
        let may_start = is_able && presses_ahead && !is_wading && (was_underwater || has_pace);
        body.sprinting |= is_held && may_start;

        let gives_up = !presses_ahead || !is_fed;
        let is_stopped = if body.swimming {
            !body.in_water || (gives_up && !body.on_ground && !body.sneak_held)
        } else {
            gives_up || is_wading || body.memory.hit_wall_head_on
        };
        if is_stopped || (has_new_rule && !is_able) {
            body.sprinting = false;
        }
    }

    /// Counts a tap of jump, and says whether it started or ended flight.
    fn toggle_flight_on_double_tap(&mut self) -> bool {
        if !self.body.may_fly {
            return false;
        }
        if self.body.memory.tap_timer == 0 {
            self.body.memory.tap_timer = DOUBLE_TAP_TICKS;
            return false;
        }
        if self.body.swimming {
            return false;
        }
        self.body.flying = !self.body.flying;
        self.body.memory.tap_timer = 0;
        if self.body.flying && self.body.on_ground && self.has(Change::TakeOffJumps) {
            self.jump();
        }
        true
    }

    fn try_to_start_gliding(&mut self) {
        let body = &self.body;
        let is_airborne = !body.flying && !body.on_ground && !body.in_water;
        if body.glider && is_airborne && body.effects.levitation == 0 && !self.is_climbing() {
            self.body.gliding = true;
        }
    }

    fn drop_slow_drift(&mut self) {
        let dropped = |speed: f64| if speed.abs() < LEAST_SPEED { 0.0 } else { speed };
        if !self.has(Change::JointDriftCut) {
            self.velocity = self.velocity.map(dropped);
            return;
        }
        self.velocity.y = dropped(self.velocity.y);
        if horizontal_squared(self.velocity) < LEAST_SPEED_SQUARED {
            self.velocity.x = 0.0;
            self.velocity.z = 0.0;
        }
    }

    fn jump_or_swim_up(&mut self) {
        if !self.body.jump_held || self.body.flying {
            self.body.memory.jump_delay = 0;
            return;
        }
        self.body.memory.jump_delay = self.body.memory.jump_delay.saturating_sub(1);
        let depth = if self.body.in_lava { self.lava_depth } else { self.water_depth };
        if depth > 0.0 && (!self.body.on_ground || depth > self.wading_depth()) {
            self.velocity.y += SWIM_STROKE;
        } else if self.body.on_ground && self.body.memory.jump_delay == 0 {
            self.body.memory.jump_delay = JUMP_DELAY_TICKS;
            self.jump();
        }
    }

    fn jump(&mut self) {
        let Some(speed) = self.jump_speed() else { return };
        let keeps_rise = self.has(Change::JumpKeepsRise);
        self.velocity.y = if keeps_rise { speed.max(self.velocity.y) } else { speed };
        self.events.jumped = true;
        if self.body.sprinting {
            self.velocity.x += self.sprint_jump_push(-self.yaw.sin);
            self.velocity.z += self.sprint_jump_push(self.yaw.cos);
        }
    }

    /// `None` if the jump is too weak to happen.
    #[inline]
    fn jump_speed(&self) -> Option<f64> {
        let mut block_factor = self.feet_block.jump_factor;
        if block_factor == 1.0 {
            block_factor = self.floor_block().jump_factor;
        }
        let strength = self.body.attributes.jump_strength * block_factor;
        let boost = 0.1 * f32::from(self.body.effects.jump_boost);
        if !self.has(Change::NarrowJumpSum) {
            return Some(f64::from(strength) + f64::from(boost));
        }
        let speed = strength + boost;
        if speed <= 1e-5 { None } else { Some(speed.into()) }
    }

    /// What a sprinting jump adds along an axis, given that part of the body's heading.
    #[inline]
    fn sprint_jump_push(&self, heading: f32) -> f64 {
        if self.has(Change::WideSprintPush) {
            f64::from(heading) * 0.2
        } else {
            f64::from(heading * 0.2)
        }
    }

    /// A swimmer goes where it looks, but leaves the surface only by jumping.
    fn steer_swim(&mut self) {
        let look_y = look_vector(self.body.rules, self.body.look()).y;
        let overhead = cell_at(self.position.with_y(self.position.y + 1.0 - 0.1));
        if look_y <= 0.0 || self.body.jump_held || self.space.fluid(overhead).is_some() {
            let is_diving = look_y < -0.2;
            let rate = if is_diving { 0.085 } else { 0.06 };
            self.velocity.y += (look_y - self.velocity.y) * rate;
        }
    }
}
