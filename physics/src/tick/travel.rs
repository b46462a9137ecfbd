//! The four ways to travel: through water, through lava, on elytra, and on foot or in flight.

use glam::DVec3;

use super::{Tick, rarely};
use crate::aabb::flat_squared;
use crate::angle::{look_vector, radians, sin_cos};
use crate::rules::Change;
use crate::world::Surroundings;

impl<'a, S: Surroundings<'a>> Tick<'a, '_, S> {
    pub(super) fn travel(&mut self) {
        let falling = self.velocity.y <= 0.0;
        let gravity = self.gravity();
        if falling && self.body.effects.slow_falling > 0 {
            self.set_fall_distance(0.0);
        }
        // Plain surroundings hold no fluid, and are not tried for a glider.
        if S::PLAIN {
            return self.travel_in_air(gravity);
        }
        if self.body.in_water && !self.body.flying {
            return self.travel_in_water(gravity, falling);
        }
        if self.body.in_lava && !self.body.flying {
            return self.travel_in_lava(gravity, falling);
        }
        if self.body.gliding && self.has(Change::ClimbingEndsGlide) && self.is_climbing() {
            self.body.gliding = false;
        }
        if self.body.gliding { self.glide(gravity) } else { self.travel_in_air(gravity) }
    }

    pub(super) fn gravity(&self) -> f64 {
        let slowed = self.velocity.y <= 0.0 && self.body.effects.slow_falling > 0;
        let gravity = self.body.attributes.gravity;
        if slowed { gravity.min(0.01) } else { gravity }
    }

    fn accelerate(&mut self, rate: f32) {
        let (mut side, mut forward) = (f64::from(self.side), f64::from(self.forward));
        let squared = side * side + forward * forward;
        if squared < 1e-7 {
            return;
        }
        if squared > 1.0 {
            rarely();
            (side, forward) = (side / squared.sqrt(), forward / squared.sqrt());
        }
        let push = self.turned(side * f64::from(rate), forward * f64::from(rate));
        self.velocity.x += push.x;
        self.velocity.z += push.z;
    }

    /// A vector to the body's left and ahead of it, in the world's axes.
    pub(super) fn turned(&self, side: f64, forward: f64) -> DVec3 {
        let (sin, cos) = (f64::from(self.sin), f64::from(self.cos));
        DVec3::new(side * cos - forward * sin, 0.0, forward * cos + side * sin)
    }

    fn drag(&mut self, horizontal: f32, vertical: f32) {
        self.velocity *= DVec3::from([horizontal, vertical, horizontal].map(f64::from));
    }

    fn travel_in_water(&mut self, gravity: f64, falling: bool) {
        let start_y = self.position.y;
        let (mut drag, mut rate) = (if self.body.sprinting { 0.9 } else { 0.8 }, 0.02);
        let grip = if self.body.on_ground { 1.0 } else { 0.5 };
        let efficiency = self.body.attributes.water_movement_efficiency * grip;
        if efficiency > 0.0 {
            drag += (0.54600006 - drag) * efficiency;
            rate += (self.speed() - rate) * efficiency;
        }
        if self.body.effects.dolphins_grace > 0 {
            drag = 0.96;
        }
        self.accelerate(rate);
        self.make_move();
        if self.events.hit_wall && self.is_climbing() {
            self.velocity.y = 0.2;
        }
        self.drag(drag, 0.8);
        self.sink(gravity, falling);
        self.hop_out(start_y);
    }

    fn travel_in_lava(&mut self, gravity: f64, falling: bool) {
        let start_y = self.position.y;
        self.accelerate(0.02);
        self.make_move();
        if self.lava_depth <= 0.4 {
            self.drag(0.5, 0.8);
            self.sink(gravity, falling);
        } else {
            self.drag(0.5, 0.5);
        }
        self.velocity.y -= gravity / 4.0;
        self.hop_out(start_y);
    }

    fn sink(&mut self, gravity: f64, falling: bool) {
        if self.body.sprinting || gravity == 0.0 {
            return;
        }
        let (rise, sunk) = (self.velocity.y, self.velocity.y - gravity / 16.0);
        // A speed under 0.003 would be cut on the next tick, and the body would hang for ever.
        let stalls = falling && (rise - 0.005).abs() >= 0.003 && sunk.abs() < 0.003;
        self.velocity.y = if stalls { -0.003 } else { sunk };
    }

    /// Lifts a body that swims against a bank low enough to climb onto.
    fn hop_out(&mut self, start_y: f64) {
        if !self.events.hit_wall {
            return;
        }
        let lift = self.velocity.y + f64::from(0.6_f32) - self.position.y + start_y;
        let ashore = self.bounds.shifted(super::limit_speed(self.velocity).with_y(lift));
        let dry = || ashore.cells().cells().all(|cell| self.space.fluid(cell).is_none());
        if self.space.is_free(&ashore) && dry() {
            self.velocity.y = 0.3_f32.into();
        }
    }

    fn glide(&mut self, gravity: f64) {
        if self.velocity.y > -0.5 {
            self.set_fall_distance(1.0);
        }
        let look = look_vector(self.body.rules, self.body.yaw, self.body.pitch);
        let pitch = radians(self.body.pitch);
        let reach = flat_squared(look).sqrt();
        let airspeed = flat_squared(self.velocity).sqrt();
        let cosine = libm::cos(pitch.into());
        let lift = cosine * cosine;
        let velocity = &mut self.velocity;
        velocity.y += gravity * (-1.0 + lift * 0.75);
        if reach > 0.0 {
            if velocity.y < 0.0 {
                let dive = velocity.y * -0.1 * lift;
                *velocity += DVec3::new(look.x * dive / reach, dive, look.z * dive / reach);
            }
            if pitch < 0.0 {
                let climb = airspeed * f64::from(-sin_cos(self.body.rules, pitch).0) * 0.04;
                *velocity +=
                    DVec3::new(-look.x * climb / reach, climb * 3.2, -look.z * climb / reach);
            }
            velocity.x += (look.x / reach * airspeed - velocity.x) * 0.1;
            velocity.z += (look.z / reach * airspeed - velocity.z) * 0.1;
        }
        self.drag(0.99, 0.98);
        self.make_move();
    }

    fn travel_in_air(&mut self, gravity: f64) {
        let mut drag = self.air_drag(0.91);
        let rate = if self.body.on_ground {
            let modifier = self.body.attributes.friction_modifier;
            let friction = self.modified(self.floor_block().friction, modifier);
            drag *= friction;
            if friction <= 0.6 && self.has(Change::FrictionAttributes) {
                self.speed()
            } else {
                self.speed() * (0.21600002 / (friction * friction * friction))
            }
        } else {
            self.air_control()
        };
        self.accelerate(rate);
        if self.is_climbing() {
            self.hold_on();
        }
        self.make_move();
        let pressing = self.events.hit_wall || self.body.jump_held;
        if pressing && (self.is_climbing() || (self.feet.powder && self.body.snow_boots)) {
            self.velocity.y = 0.2;
        }
        match self.body.effects.levitation {
            0 => self.velocity.y -= gravity,
            level => {
                self.velocity.y += (0.05 * f64::from(level) - self.velocity.y) * 0.2;
                self.set_fall_distance(0.0);
            }
        }
        self.drag(drag, self.air_drag(0.98));
    }

    fn air_control(&self) -> f32 {
        let body = &self.body;
        match self.has(Change::PromptAirControl) {
            _ if body.flying => body.fly_speed * if body.sprinting { 2.0 } else { 1.0 },
            true if body.sprinting => 0.025999999,
            false if body.memory.sprinted => 0.02_f32 + 0.006,
            _ => 0.02,
        }
    }

    /// Slows a body on a ladder, and stops one that sneaks from sliding down.
    fn hold_on(&mut self) {
        const LIMIT: f64 = 0.15_f32 as f64;
        self.set_fall_distance(0.0);
        let grips = self.body.sneak_held && !self.body.flying && !self.feet.scaffold;
        let DVec3 { x, y, z } = self.velocity;
        let y = y.max(if grips { 0.0 } else { -LIMIT });
        self.velocity = DVec3::new(x.clamp(-LIMIT, LIMIT), y, z.clamp(-LIMIT, LIMIT));
    }

    pub(super) fn air_drag(&self, kept: f32) -> f32 {
        self.modified(kept, self.body.attributes.air_drag_modifier)
    }

    /// The share of speed that is kept when the share that is lost is scaled by an attribute.
    fn modified(&self, kept: f32, modifier: f32) -> f32 {
        if self.has(Change::FrictionAttributes) {
            (1.0 - (1.0 - kept) * modifier).clamp(0.0, 1.0)
        } else {
            kept
        }
    }
}
