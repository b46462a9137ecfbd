//! Which blocks a body stands on, climbs, or is stuck in.
//!
//! The *supporting block* is the one that really holds a body up. It need not be under the body's
//! centre, and it picks the column in which the other two are found: the *landing block*, 0.2 below
//! the feet, and the *floor block*, 0.5 below them.
//!
//! ```text
//!         +---+
//!         | . |      The centre (.) is over air, and the ice is the supporting block.
//!   ======+=--+      So the body slides as on ice.
//!   | ice  |
//! ```

use glam::DVec3;
use voxrt_core::{Barrier, Behaviour, BlockPos, Face};

use super::Tick;
use crate::aabb::{Aabb, CONTACT, cell_at, corner, floor};
use crate::rules::Change;
use crate::world::{Solid, SolidKind, Surroundings, is_cube};

/// How far under the feet the landing block is.
const LANDING_DEPTH: f32 = 0.2;
/// The value of `frozen_ticks` at which frost has its whole effect.
const FULLY_FROZEN: u32 = 140;
/// The speed at which a body is pushed out of a wall.
const PUSH_OUT_SPEED: f64 = 0.1;

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    /// The block that gives the factors of speed and jump.
    pub(super) fn floor_block(&self) -> &'world Behaviour {
        self.space.behaviour(self.floor_cell())
    }

    /// That block's friction, which even a plain one has.
    #[inline(always)]
    pub(super) fn floor_friction(&self) -> f32 {
        let surroundings = self.space.surroundings;
        if surroundings.has_only_usual_friction() {
            return Behaviour::NONE.friction;
        }
        surroundings.table().behaviour(self.space.block(self.floor_cell())).friction
    }

    #[inline]
    fn floor_cell(&self) -> BlockPos {
        if self.has(Change::SupportingBlock) {
            self.cell_in_support_column(0.500001, |barrier| barrier != Barrier::Fence)
        } else {
            self.cell_below_feet(0.5000001)
        }
    }

    /// The cell whose block bounces a body and slows its steps.
    pub(super) fn landing_cell(&self) -> BlockPos {
        if self.has(Change::SupportingBlock) {
            return self.cell_in_support_column(LANDING_DEPTH, |_| true);
        }
        let cell = self.cell_below_feet(LANDING_DEPTH.into());
        let under = cell.neighbour(Face::Down);
        let is_on_barrier =
            self.space.is_air(cell) && self.space.behaviour(under).barrier.is_some();
        if is_on_barrier { under } else { cell }
    }

    fn cell_below_feet(&self, depth: f64) -> BlockPos {
        BlockPos { y: floor(self.position.y - depth), ..self.feet_cell }
    }

    /// The cell at a depth under the feet, in the supporting block's column. A barrier reaches above
    /// its cell, and so one that `counts` is itself the answer.
    #[inline]
    fn cell_in_support_column(&self, depth: f32, counts: impl Fn(Barrier) -> bool) -> BlockPos {
        let below = self.cell_below_feet(depth.into());
        let Some(support) = self.body.memory.support else { return below };
        if support.y == below.y || self.space.behaviour(support).barrier.is_some_and(counts) {
            support
        } else {
            BlockPos { y: below.y, ..support }
        }
    }

    /// Finds the block that holds the body up after it has `moved`.
    pub(super) fn update_support(&mut self, moved: DVec3) {
        let mut support = None;
        if self.body.on_ground {
            let Aabb { min, max } = self.bounds;
            let soles = Aabb { min: min.with_y(min.y - 1e-6), max: max.with_y(min.y) };
            support = self.space.surroundings.cube_underfoot(self.position);
            support = support.or_else(|| self.nearest_solid(&soles));
            // A body that has just walked off a ledge is still held by the block that it left.
            if support.is_none() && !self.body.memory.unsupported {
                support = self.nearest_solid(&soles.shifted(DVec3::new(-moved.x, 0.0, -moved.z)));
            }
        }
        self.body.memory.support = support;
        self.body.memory.unsupported = self.body.on_ground && support.is_none();
    }

    /// The cell in an area whose centre is nearest the feet. Ties go to the greatest y, z and x.
    #[inline(never)]
    fn nearest_solid(&self, area: &Aabb) -> Option<BlockPos> {
        let tie_order = |cell: BlockPos| (cell.y, cell.z, cell.x);
        let mut nearest = None;
        let mut least_squared = f64::INFINITY;
        self.space.each_solid(area, |solid| {
            let squared = (corner(solid.cell) + 0.5 - self.position).length_squared();
            let wins_tie = squared == least_squared
                && nearest.is_some_and(|other| tie_order(solid.cell) > tie_order(other));
            if squared < least_squared || wins_tie {
                nearest = Some(solid.cell);
                least_squared = squared;
            }
        });
        nearest
    }

    #[inline]
    pub(super) fn is_climbing(&self) -> bool {
        if !self.feet_block.climbable && !self.is_in_hatch_over_ladder() {
            return false;
        }
        let flies_past = self.body.flying && self.has(Change::FlightIgnoresLadders);
        let glides_past = self.body.gliding
            && self.feet_block.glide_through
            && self.has(Change::GlideThroughVines);
        !flies_past && !glides_past
    }

    /// Whether the feet are in an open trapdoor that continues the ladder under it.
    #[inline]
    fn is_in_hatch_over_ladder(&self) -> bool {
        let Some(facing) = self.feet_block.open_hatch else { return false };
        self.space.behaviour(self.feet_cell.neighbour(Face::Down)).ladder == Some(facing)
    }

    /// Whether snow boots let the body climb in powder snow.
    #[inline]
    pub(super) fn can_climb_snow(&self) -> bool {
        let is_in_snow = if self.has(Change::SnowClimbLags) {
            self.body.in_powder_snow
        } else {
            self.feet_block.powder
        };
        is_in_snow && self.body.snow_boots
    }

    /// Works out what frost takes from the next tick's speed. It slows only a body on something.
    pub(super) fn update_frost(&mut self) {
        let frozen = self.body.frozen_ticks.min(FULLY_FROZEN);
        self.body.memory.frost = if frozen > 0 && self.has_something_underfoot() {
            -0.05 * (frozen as f32 / FULLY_FROZEN as f32)
        } else {
            0.0
        };
    }

    fn has_something_underfoot(&self) -> bool {
        if !self.space.is_air(self.landing_cell()) {
            return true;
        }
        let half_width = f64::from(self.size.width) / 2.0;
        let extent = DVec3::new(half_width, 0.5, half_width);
        let around_feet = Aabb { min: self.position - extent, max: self.position + extent };
        self.body.on_ground && self.space.touches_geometry(&around_feet)
    }

    /// Nudges a body that is inside a wall toward the nearest way out. It is probed at four points,
    /// near the corners of its box.
    pub(super) fn push_out_of_blocks(&mut self) {
        if S::PLAIN && self.has_room {
            return;
        }
        let offset = f64::from(self.size.width) * 0.35;
        let diagonal = DVec3::new(offset, 0.0, offset);
        let first_column = cell_at(self.position - diagonal);
        let last_column = cell_at(self.position + diagonal);
        if !self.columns_suffocate(first_column, last_column) {
            return;
        }
        for (x, z) in [(-offset, offset), (-offset, -offset), (offset, -offset), (offset, offset)] {
            if let Some(side) = self.way_out(self.position + DVec3::new(x, 0.0, z)) {
                self.velocity[side.axis() as usize] =
                    if side.is_positive() { PUSH_OUT_SPEED } else { -PUSH_OUT_SPEED };
            }
        }
    }

    /// The nearest open side of the column that a probe is in, if that column suffocates.
    fn way_out(&self, probe: DVec3) -> Option<Face> {
        let cell = cell_at(probe);
        if !self.columns_suffocate(cell, cell) {
            return None;
        }
        let mut nearest = None;
        let mut least_distance = f64::INFINITY;
        for side in [Face::West, Face::East, Face::North, Face::South] {
            let within_cell = (probe - corner(cell))[side.axis() as usize];
            let distance = if side.is_positive() { 1.0 - within_cell } else { within_cell };
            let beyond = cell.neighbour(side);
            if distance < least_distance && !self.columns_suffocate(beyond, beyond) {
                nearest = Some(side);
                least_distance = distance;
            }
        }
        nearest
    }

    /// Whether a suffocating block is in any of these columns, at the height of the body.
    fn columns_suffocate(&self, first: BlockPos, last: BlockPos) -> bool {
        let columns = Aabb {
            min: corner(first).with_y(self.bounds.min.y),
            max: (corner(last) + 1.0).with_y(self.bounds.max.y),
        };
        self.space.any_solid(&columns.shrunk(CONTACT), |solid: &Solid| match solid.kind {
            SolidKind::Mask => is_cube(solid.boxes),
            SolidKind::Unknown => {
                self.space.wait_for(solid.cell);
                false
            }
            _ => {
                self.space.surroundings.table().behaviour(self.space.block(solid.cell)).suffocating
            }
        })
    }
}
