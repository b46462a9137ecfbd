//! The move of a tick, and what its collisions do to the body.

use glam::DVec3;
use voxrt_core::FluidKind;

use super::collide::Collision;
use super::{Tick, limit_speed};
use crate::aabb::{Aabb, CONTACT, flat_squared};
use crate::limits::EXTENT;
use crate::rules::Change;
use crate::world::Surroundings;

impl<'a, S: Surroundings<'a>> Tick<'a, '_, S> {
    #[inline]
    pub(super) fn make_move(&mut self) {
        let mut wanted = self.velocity;
        if let Some(slowdown) = self.body.memory.slowdown.take() {
            wanted *= DVec3::from(slowdown);
            self.velocity = DVec3::ZERO;
        }
        let wanted = self.guard_edges(limit_speed(wanted));
        let collision = self.collide(wanted);
        let moved = collision.moved;
        let squared = moved.length_squared();
        let unhindered = || wanted.length_squared() - squared < 1e-7;
        if squared > 1e-7 || (self.has(Change::TinyMoves) && unhindered()) {
            let limit = DVec3::splat(EXTENT);
            self.set_position((self.position + moved).max(-limit).min(limit));
        }
        self.wanted = wanted;

        let was_on_ground = self.body.on_ground;
        self.body.on_ground = collision.on_ground;
        self.events.hit_wall = collision.hit[0] || collision.hit[2] || collision.wall.is_some();
        self.events.hit_ceiling = collision.hit[1] && wanted.y > 0.0 && !collision.on_ground;
        self.events.at_limit = collision.at_limit;
        self.body.memory.hit_wall_head_on = self.events.hit_wall && !self.is_glancing(moved);
        if self.has(Change::SupportingBlock) {
            self.update_support(moved);
        }
        if !self.body.in_water {
            self.rescan_fluids();
        }
        self.count_fall(moved.y);
        if collision.on_ground {
            self.events.landed = (!was_on_ground).then_some(self.body.fall_distance);
            self.set_fall_distance(0.0);
        }
        self.follow_slopes(&collision);
        if self.has(Change::Rebound) {
            self.rebound(&collision);
        } else {
            self.stop_or_bounce(&collision);
        }
        if !self.has(Change::EffectsAlongPath) {
            self.apply_effects_in_place();
        }
        if !self.body.flying && !self.body.gliding {
            self.apply_speed_factor();
        }
    }

    /// Shortens the move of a sneaking body until it no longer leaves its ledge.
    fn guard_edges(&self, mut wanted: DVec3) -> DVec3 {
        let body = &self.body;
        if !body.sneak_held || body.flying || wanted.y > 0.0 {
            return wanted;
        }
        let step = f64::from(body.attributes.step_height);
        let left = match self.has(Change::WideFallDistance) {
            true => step - body.fall_distance,
            false => f64::from(body.attributes.step_height - body.fall_distance as f32),
        };
        if !body.on_ground && (body.fall_distance >= step || self.drops(0.0, 0.0, left)) {
            return wanted;
        }
        let trim = |length: f64| match (-0.05..0.05).contains(&length) {
            true => 0.0,
            false => length - 0.05_f64.copysign(length),
        };
        while wanted.x != 0.0 && self.drops(wanted.x, 0.0, step) {
            wanted.x = trim(wanted.x);
        }
        while wanted.z != 0.0 && self.drops(0.0, wanted.z, step) {
            wanted.z = trim(wanted.z);
        }
        while wanted.x != 0.0 && wanted.z != 0.0 && self.drops(wanted.x, wanted.z, step) {
            (wanted.x, wanted.z) = (trim(wanted.x), trim(wanted.z));
        }
        wanted
    }

    /// Whether the body, shifted sideways, could fall by `depth`.
    fn drops(&self, x: f64, z: f64, depth: f64) -> bool {
        if !self.has(Change::GuardUnderFeet) {
            return self.space.is_free(&self.bounds.shifted(DVec3::new(x, -depth, z)));
        }
        let Aabb { min, max } = self.bounds;
        let under = Aabb {
            min: DVec3::new(min.x + CONTACT + x, min.y - depth - CONTACT, min.z + CONTACT + z),
            max: DVec3::new(max.x - CONTACT + x, min.y, max.z - CONTACT + z),
        };
        // A triangle has no thickness, so level ground lies in the very top of that box.
        let soles = under.shrunk(1e-5).stretched(DVec3::new(0.0, 1e-3, 0.0));
        !self.space.touches_triangle(&soles) && self.space.is_free(&under)
    }

    /// Whether the body went within 8 degrees of where its keys point.
    fn is_glancing(&self, moved: DVec3) -> bool {
        let wish = self.turned(self.side.into(), self.forward.into());
        let (wish_squared, moved_squared) = (flat_squared(wish), flat_squared(moved));
        let cosine = (wish.x * moved.x + wish.z * moved.z) / (wish_squared * moved_squared).sqrt();
        wish_squared.min(moved_squared) >= f64::from(1e-5_f32)
            && libm::acos(cosine) < f64::from(0.13962634_f32)
    }

    fn count_fall(&mut self, rise: f64) {
        let fallen = self.body.fall_distance;
        let fallen = match self.has(Change::WideFallDistance) {
            _ if rise >= 0.0 => return,
            true if self.body.in_water => return,
            true => fallen - f64::from(rise as f32),
            false => f64::from(fallen as f32 - rise as f32),
        };
        self.set_fall_distance(fallen.min(2.0 * EXTENT));
    }

    fn stop_or_bounce(&mut self, collision: &Collision) {
        let [hit_x, hit_y, hit_z] = collision.hit;
        if hit_x {
            self.velocity.x = 0.0;
        }
        if hit_z {
            self.velocity.z = 0.0;
        }
        if hit_y {
            let bounce = self.space.behaviour(self.landing_cell()).bounce_1_19_3;
            if bounce == 0.0 || self.body.sneak_held {
                self.velocity.y = 0.0;
            } else if self.velocity.y < 0.0 {
                self.velocity.y = -self.velocity.y * f64::from(bounce);
            }
        }
    }

    fn rebound(&mut self, collision: &Collision) {
        let [hit_x, hit_y, hit_z] = collision.hit;
        let mut share = if self.body.sneak_held { 0.0 } else { self.body.attributes.bounciness };
        if hit_x {
            self.velocity.x = -self.velocity.x * share;
        }
        if hit_z {
            self.velocity.z = -self.velocity.z * share;
        }
        if !hit_y {
            return;
        }
        let (rise, gravity) = (self.velocity.y, self.gravity());
        if self.body.on_ground {
            let settles = self.body.sneak_held || -rise < gravity;
            let bounce = || f64::from(self.space.behaviour(self.landing_cell()).bounce);
            share = if settles { 0.0 } else { share.max(bounce()) };
        }
        self.velocity.y = if share == 0.0 || rise == 0.0 {
            0.0
        } else {
            // Gravity and drag act only for the part of the tick before the impact.
            let part = collision.moved.y / rise;
            let drag = f64::from(self.air_drag(0.98));
            (part * gravity - rise) * (1.0 + part * (drag - 1.0)) * share
        };
    }

    fn apply_speed_factor(&mut self) {
        let mut factor = self.feet.speed_factor;
        if factor == 1.0 {
            factor = self.floor_block().speed_factor;
            if factor == 1.0 || self.fluid_of(FluidKind::Water, self.feet_cell).is_some() {
                return;
            }
        }
        let factor = f64::from(factor + self.body.attributes.movement_efficiency * (1.0 - factor));
        self.velocity.x *= factor;
        self.velocity.z *= factor;
    }
}
