//! The move of a tick, and what its collisions do to the body.

use std::hint::cold_path;

use glam::DVec3;
use voxrt_core::FluidKind;

use super::collide::Collision;
use super::travel::VERTICAL_AIR_DRAG;
use super::{Tick, limit_speed};
use crate::aabb::{Aabb, CONTACT, EPSILON, Y, along, horizontal_squared};
use crate::limits::EXTENT;
use crate::rules::Change;
use crate::world::Surroundings;

/// A move is tiny if the square of its length is no more than this.
const TINY_MOVE_SQUARED: f64 = 1e-7;
/// What has stopped a body is no farther than this from it.
const FEELER: f64 = 1e-3;
/// The edge guard shortens a move by this much at a time.
const EDGE_GUARD_STEP: f64 = 0.05;
/// A wall that turns a body by less than this, 8 degrees, does not end its sprint.
const GLANCING_RADIANS: f64 = 0.13962634_f32 as f64;
/// The cosine of a clearly wider angle, which spares most hits the arc cosine.
const NO_GLANCING_COSINE: f64 = 0.98;

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    #[inline]
    pub(super) fn make_move(&mut self) {
        let mut wanted = self.velocity;
        if let Some(slowdown) = self.body.memory.slowdown {
            cold_path();
            self.body.memory.slowdown = None;
            wanted *= DVec3::from(slowdown);
            self.velocity = DVec3::ZERO;
        }
        let wanted = self.guard_edges(limit_speed(wanted));
        self.wanted_move = wanted;
        let collision = self.collide(wanted);
        let moved = collision.moved;
        if self.is_worth_making(wanted, moved) {
            self.set_position(Self::within_space(self.position + moved));
        }

        let was_on_ground = self.body.on_ground;
        self.record_contacts(&collision);
        if !self.body.in_water {
            self.rescan_fluids();
        }
        self.add_to_fall_distance(moved.y);
        if collision.on_ground {
            if !was_on_ground {
                self.events.landed = Some(self.body.fall_distance);
            }
            self.set_fall_distance(0.0);
        }

        self.deflect_along_slopes(&collision);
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

    #[inline(always)]
    fn within_space(position: DVec3) -> DVec3 {
        let limit = DVec3::splat(EXTENT);
        if S::PLAIN { position } else { position.max(-limit).min(limit) }
    }

    /// A tiny move is dropped, though under the newer rule only if something cut it short.
    #[inline(always)]
    fn is_worth_making(&self, wanted: DVec3, moved: DVec3) -> bool {
        let squared = moved.length_squared();
        squared > TINY_MOVE_SQUARED
            || (self.has(Change::TinyMoves)
                && wanted.length_squared() - squared < TINY_MOVE_SQUARED)
    }

    #[inline(always)]
    fn record_contacts(&mut self, collision: &Collision) {
        let hit_wall = collision.hit_x || collision.hit_z || collision.slanted_wall.is_some();
        self.body.on_ground = collision.on_ground;
        self.body.memory.hit_wall_head_on = hit_wall && !self.is_glancing(collision.moved);
        self.events.hit_wall = hit_wall;
        self.events.hit_ceiling =
            collision.hit_y && self.wanted_move.y > 0.0 && !collision.on_ground;
        self.events.at_limit = collision.at_limit;
        if self.has(Change::SupportingBlock) {
            self.update_support(collision.moved);
        }
        if self.space.colliders().is_some() {
            self.name_colliders(collision);
        }
    }

    /// Finds the colliders among what has stopped the move.
    #[inline(never)]
    fn name_colliders(&mut self, collision: &Collision) {
        if collision.on_ground {
            self.events.standing_on = self.space.collider_in(&self.bounds.soles());
        }
        let is_slanted = collision.slanted_wall.is_some();
        let is_stopped =
            [collision.hit_x || is_slanted, self.events.hit_ceiling, collision.hit_z || is_slanted];
        if is_stopped.contains(&true) {
            let onward = DVec3::select(is_stopped.into(), self.wanted_move.signum(), DVec3::ZERO);
            let ahead = self.bounds.shrunk(EPSILON).shifted(onward * FEELER);
            // A later leg of the move may have led past the corner of what stopped an earlier one.
            let back = DVec3::select(is_stopped.into(), DVec3::ZERO, -collision.moved).with_y(0.0);
            let named = self.space.collider_in(&ahead);
            self.events.blocked_by = named.or_else(|| self.space.collider_in(&ahead.shifted(back)));
        }
    }

    /// The edge guard: shortens the move of a sneaking body until it no longer leaves its ledge.
    fn guard_edges(&self, mut wanted: DVec3) -> DVec3 {
        if !self.body.sneak_held || self.body.flying || wanted.y > 0.0 || !self.is_near_ground() {
            return wanted;
        }
        let step_height = f64::from(self.body.attributes.step_height);
        while wanted.x != 0.0 && self.could_fall(wanted.x, 0.0, step_height) {
            wanted.x = shortened(wanted.x);
        }
        while wanted.z != 0.0 && self.could_fall(0.0, wanted.z, step_height) {
            wanted.z = shortened(wanted.z);
        }
        while wanted.x != 0.0 && wanted.z != 0.0 && self.could_fall(wanted.x, wanted.z, step_height)
        {
            wanted.x = shortened(wanted.x);
            wanted.z = shortened(wanted.z);
        }
        wanted
    }

    /// Whether the body is on the ground, or its whole fall will be no more than a step.
    fn is_near_ground(&self) -> bool {
        let body = &self.body;
        if body.on_ground {
            return true;
        }
        let step_height = body.attributes.step_height;
        let rest_of_step = if self.has(Change::WideFallDistance) {
            f64::from(step_height) - body.fall_distance
        } else {
            f64::from(step_height - body.fall_distance as f32)
        };
        body.fall_distance < f64::from(step_height) && !self.could_fall(0.0, 0.0, rest_of_step)
    }

    /// Whether the body, shifted sideways, could fall by `depth`.
    fn could_fall(&self, x: f64, z: f64, depth: f64) -> bool {
        if !self.has(Change::GuardUnderFeet) {
            return self.space.is_free(&self.bounds.shifted(DVec3::new(x, -depth, z)));
        }
        let Aabb { min, max } = self.bounds;
        let under_feet = Aabb {
            min: DVec3::new(min.x + CONTACT + x, min.y - depth - CONTACT, min.z + CONTACT + z),
            max: DVec3::new(max.x - CONTACT + x, min.y, max.z - CONTACT + z),
        };
        // A triangle has no thickness, so level ground lies in the very top of that box.
        let with_soles = under_feet.shrunk(1e-5).stretched(along(Y, 1e-3));
        !self.space.touches_geometry(&with_soles) && self.space.is_free(&under_feet)
    }

    /// Whether the body went nearly where its keys point.
    fn is_glancing(&self, moved: DVec3) -> bool {
        let wish = self.to_world_axes(self.steering.left.into(), self.steering.forward.into());
        let wish_squared = horizontal_squared(wish);
        let moved_squared = horizontal_squared(moved);
        let cosine = (wish.x * moved.x + wish.z * moved.z) / (wish_squared * moved_squared).sqrt();
        wish_squared.min(moved_squared) >= EPSILON
            && cosine > NO_GLANCING_COSINE
            && libm::acos(cosine) < GLANCING_RADIANS
    }

    fn add_to_fall_distance(&mut self, moved_y: f64) {
        if moved_y >= 0.0 {
            return;
        }
        let before = self.body.fall_distance;
        let after = if !self.has(Change::WideFallDistance) {
            f64::from(before as f32 - moved_y as f32)
        } else if self.body.in_water {
            return;
        } else {
            before - f64::from(moved_y as f32)
        };
        self.set_fall_distance(after.min(2.0 * EXTENT));
    }

    /// The older impact: it stops the body, unless it lands on a block that bounces.
    fn stop_or_bounce(&mut self, collision: &Collision) {
        if collision.hit_x {
            self.velocity.x = 0.0;
        }
        if collision.hit_z {
            self.velocity.z = 0.0;
        }
        if collision.hit_y {
            let bounce = self.space.behaviour(self.landing_cell()).bounce_1_19_3;
            if bounce == 0.0 || self.body.sneak_held {
                self.velocity.y = 0.0;
            } else if self.velocity.y < 0.0 {
                self.velocity.y = -self.velocity.y * f64::from(bounce);
            }
        }
    }

    /// The newer impact: it returns a share of the speed, which is usually none.
    fn rebound(&mut self, collision: &Collision) {
        let restitution = if self.body.sneak_held { 0.0 } else { self.body.attributes.bounciness };
        if collision.hit_x {
            self.velocity.x = -self.velocity.x * restitution;
        }
        if collision.hit_z {
            self.velocity.z = -self.velocity.z * restitution;
        }
        if collision.hit_y {
            self.velocity.y = self.vertical_rebound(collision.moved.y, restitution);
        }
    }

    #[inline(always)]
    fn vertical_rebound(&self, moved_y: f64, mut restitution: f64) -> f64 {
        let speed = self.velocity.y;
        let gravity = self.gravity();
        if self.body.on_ground {
            if self.body.sneak_held || -speed < gravity {
                return 0.0;
            }
            restitution = restitution.max(self.space.behaviour(self.landing_cell()).bounce.into());
        }
        if restitution == 0.0 || speed == 0.0 {
            return 0.0;
        }
        // Gravity and drag act only for the part of the tick before the impact.
        let part = moved_y / speed;
        let drag = f64::from(self.air_drag(VERTICAL_AIR_DRAG));
        (part * gravity - speed) * (1.0 + part * (drag - 1.0)) * restitution
    }

    /// Slows a body in or on soul sand, honey or the like.
    fn apply_speed_factor(&mut self) {
        let mut factor = self.feet_block.speed_factor;
        if factor == 1.0 {
            factor = self.floor_block().speed_factor;
            if factor == 1.0 || self.fluid_of(FluidKind::Water, self.feet_cell).is_some() {
                return;
            }
        }
        let efficiency = self.body.attributes.movement_efficiency;
        self.scale_horizontal_speed(f64::from(factor + efficiency * (1.0 - factor)));
    }
}

/// One step of the edge guard toward zero.
fn shortened(length: f64) -> f64 {
    if (-EDGE_GUARD_STEP..EDGE_GUARD_STEP).contains(&length) {
        0.0
    } else {
        length - EDGE_GUARD_STEP.copysign(length)
    }
}
