//! From the keys to the velocity: sprinting, jumping, and starting to fly or glide.

use super::{Tick, rarely};
use crate::aabb::{cell_at, flat_squared};
use crate::angle::look_vector;
use crate::rules::Change;
use crate::world::Surroundings;
use crate::{Input, Pose};

/// What a press of jump or sneak adds to the speed in a fluid.
const STROKE: f64 = 0.04_f32 as f64;

impl<'a, S: Surroundings<'a>> Tick<'a, '_, S> {
    /// `underwater` is whether the eyes were in water a tick ago.
    pub(super) fn obey(&mut self, input: &Input, underwater: bool) {
        // This still goes by the last tick's keys, so a crouch slows the body one tick late.
        let slow = self.is_slow();
        let fresh_jump = input.jump && !self.body.jump_held;
        (self.body.jump_held, self.body.sneak_held) = (input.jump, input.sneak);
        self.update_footing();
        (self.forward, self.side) = (input.forward, 0.0 - input.strafe);
        if slow && !self.has(Change::SquareInput) {
            self.scale_input(self.body.attributes.sneaking_speed);
        }
        self.push_out_of_blocks();
        self.update_sprint(input.sprint, slow, underwater);
        self.update_flight(fresh_jump);
        if self.body.flying {
            let lift = f32::from(input.jump) - f32::from(input.sneak);
            self.velocity.y += f64::from(lift * self.body.fly_speed * 3.0);
        } else if self.body.in_water && input.sneak {
            self.velocity.y -= STROKE;
        }
        self.cut_drift();
        self.jump_or_swim_up();
        if self.has(Change::SquareInput) {
            self.square_input(slow);
        } else {
            self.scale_input(0.98);
        }
        if self.body.swimming {
            self.steer_swim();
        }
    }

    /// Whether the body crouches or crawls.
    fn is_slow(&self) -> bool {
        let body = &self.body;
        let prone = body.pose == Pose::Swimming || (body.pose == Pose::Gliding && !body.gliding);
        let crouched =
            || (body.sneak_held || !self.fits(Pose::Standing)) && self.fits(Pose::Crouching);
        (prone && !body.in_water) || (!body.flying && !body.swimming && crouched())
    }

    fn scale_input(&mut self, factor: f32) {
        self.forward *= factor;
        self.side *= factor;
    }

    /// Stretches the input from a circle toward a square, which makes diagonals faster.
    fn square_input(&mut self, slow: bool) {
        let length = |tick: &Self| (tick.side * tick.side + tick.forward * tick.forward).sqrt();
        // Keys never give less than 1, so leaving that alone changes only what a stick does.
        let full = length(self);
        if full > 1.0 {
            rarely();
            self.forward /= full;
            self.side /= full;
        }
        self.scale_input(0.98);
        if slow {
            self.scale_input(self.body.attributes.sneaking_speed);
        }
        let scaled = length(self);
        if scaled > 0.0 {
            self.scale_input(1.0 / scaled);
            let (side, forward) = (self.side.abs(), self.forward.abs());
            let mut stretched = scaled;
            if side != 0.0 && forward != 0.0 {
                let slope = side.min(forward) / side.max(forward);
                stretched *= (1.0 + slope * slope).sqrt();
            }
            self.scale_input(stretched.min(1.0));
        }
    }

    fn update_sprint(&mut self, held: bool, slow: bool, underwater: bool) {
        let modern = self.has(Change::CrouchKeepsSprint);
        let body = &mut self.body;
        let fed = !body.hungry || body.may_fly;
        let able = fed && body.effects.blindness == 0;
        let ahead = self.forward > 1e-5;
        let wading = body.in_water && !underwater && !(modern && body.flying);
        let brisk = if modern { !slow && !body.gliding } else { f64::from(self.forward) >= 0.8 };
        body.sprinting |= held && able && ahead && !wading && (underwater || brisk);

        let spent = !ahead || !fed;
        let stops = if body.swimming {
            !body.in_water || (spent && !body.on_ground && !body.sneak_held)
        } else {
            spent || wading || body.memory.hit_wall_head_on
        };
        body.sprinting &= !stops && (able || !modern);
    }

    fn update_flight(&mut self, fresh_jump: bool) {
        let mut toggled = false;
        if fresh_jump && self.body.may_fly {
            if self.body.memory.tap_timer == 0 {
                self.body.memory.tap_timer = 7;
            } else if !self.body.swimming {
                toggled = true;
                self.body.flying = !self.body.flying;
                self.body.memory.tap_timer = 0;
                if self.body.flying && self.body.on_ground && self.has(Change::TakeOffJumps) {
                    self.jump();
                }
            }
        }
        self.body.memory.tap_timer = self.body.memory.tap_timer.saturating_sub(1);

        let body = &self.body;
        let aloft = !body.flying && !body.on_ground && !body.in_water;
        if fresh_jump && !toggled && body.glider && aloft && body.effects.levitation == 0 {
            self.body.gliding |= !self.is_climbing();
        }
    }

    fn cut_drift(&mut self) {
        let cut = self.velocity.map(|speed| if speed.abs() < 0.003 { 0.0 } else { speed });
        if !self.has(Change::JointDriftCut) {
            self.velocity = cut;
            return;
        }
        self.velocity.y = cut.y;
        if flat_squared(self.velocity) < 9e-6 {
            (self.velocity.x, self.velocity.z) = (0.0, 0.0);
        }
    }

    fn jump_or_swim_up(&mut self) {
        let body = &mut self.body;
        if !body.jump_held || body.flying {
            body.memory.jump_delay = 0;
            return;
        }
        body.memory.jump_delay = body.memory.jump_delay.saturating_sub(1);
        let depth = if body.in_lava { self.lava_depth } else { self.water_depth };
        if depth > 0.0 && (!body.on_ground || depth > 0.4) {
            self.velocity.y += STROKE;
        } else if body.on_ground && body.memory.jump_delay == 0 {
            body.memory.jump_delay = 10;
            self.jump();
        }
    }

    fn jump(&mut self) {
        let factor = match self.feet.jump_factor {
            1.0 => self.floor_block().jump_factor,
            factor => factor,
        };
        let strength = self.body.attributes.jump_strength * factor;
        let boost = 0.1 * f32::from(self.body.effects.jump_boost);
        let speed = match self.has(Change::NarrowJumpSum) {
            true if strength + boost <= 1e-5 => return,
            true => f64::from(strength + boost),
            false => f64::from(strength) + f64::from(boost),
        };
        let keeps_rise = self.has(Change::JumpKeepsRise);
        self.velocity.y = if keeps_rise { speed.max(self.velocity.y) } else { speed };
        self.events.jumped = true;
        if self.body.sprinting {
            let wide = self.has(Change::WideSprintPush);
            let push = |unit: f32| if wide { f64::from(unit) * 0.2 } else { f64::from(unit * 0.2) };
            self.velocity.x += push(-self.sin);
            self.velocity.z += push(self.cos);
        }
    }

    /// A swimmer goes where it looks, but leaves the surface only by jumping.
    fn steer_swim(&mut self) {
        let rise = look_vector(self.body.rules, self.body.yaw, self.body.pitch).y;
        let overhead = cell_at(self.position.with_y(self.position.y + 1.0 - 0.1));
        if rise <= 0.0 || self.body.jump_held || self.space.fluid(overhead).is_some() {
            let rate = if rise < -0.2 { 0.085 } else { 0.06 };
            self.velocity.y += (rise - self.velocity.y) * rate;
        }
    }
}
