//! What blocks do to a body that is on or inside them.

use arrayvec::ArrayVec;
use glam::DVec3;
use voxrt_core::{Behaviour, BlockBox, BlockPos, Bubbles, Face};

use super::Tick;
use crate::aabb::{CONTACT, EPSILON, X, Y, Z, axis_order, cells_in_xyz_order};
use crate::rules::Change;
use crate::world::Surroundings;

/// Bubbles act on a body that only passes through them if it goes farther than this.
const LONG_LEG: f64 = 0.99999;
/// The top of a honey block.
const HONEY_HEIGHT: f64 = 15.0 / 16.0;
/// From the middle of a honey block to its side.
const HONEY_HALF_WIDTH: f64 = 7.0 / 16.0;
/// The vertical velocity of a body that slides down honey.
const SLIDE_SPEED: f64 = -0.05;

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    /// Lets the cells act that the body is in now.
    pub(super) fn apply_effects_in_place(&mut self) {
        self.slow_steps();
        if !self.space.surroundings.influences(&self.bounds).block_effects {
            return;
        }
        cells_in_xyz_order(self.cells_at(self.position)).for_each(|cell| self.touch(cell, true));
    }

    /// Lets the cells act that the body has passed through since `start`, each once.
    ///
    /// The path is retraced as the sweep made it, in three legs: one for each axis.
    pub(super) fn apply_effects_along_path(&mut self, start: DVec3) {
        if start == self.position {
            return self.apply_effects_in_place();
        }
        self.slow_steps();
        let whole_path = self.size.box_at(start).union(&self.bounds);
        if !self.space.surroundings.influences(&whole_path).block_effects {
            return;
        }
        let mut position = start;
        let mut earlier_legs = ArrayVec::<BlockBox, 3>::new();
        for axis in axis_order(self.wanted_move) {
            let length = self.position[axis] - position[axis];
            if length == 0.0 {
                continue;
            }
            let at_start = self.cells_at(position);
            position[axis] = self.position[axis];
            let at_end = self.cells_at(position);
            let leg = at_start.union(at_end);
            for cell in in_order_of_travel(leg, axis, length) {
                if !earlier_legs.iter().any(|earlier| earlier.contains(cell)) {
                    self.touch(cell, at_end.contains(cell) || length.abs() > LONG_LEG);
                }
            }
            earlier_legs.push(leg);
        }
    }

    /// The cells that the body would be in at a position.
    fn cells_at(&self, position: DVec3) -> BlockBox {
        let margin = if self.has(Change::EffectsAlongPath) { EPSILON } else { CONTACT };
        self.size.box_at(position).shrunk(margin).cells_including_max()
    }

    /// Slows a body that walks on slime.
    fn slow_steps(&mut self) {
        let vertical_speed = self.velocity.y.abs();
        let is_walking = self.body.on_ground && !self.body.sneak_held && vertical_speed < 0.1;
        if is_walking && self.space.behaviour(self.landing_cell()).slows_steps {
            self.scale_horizontal_speed(0.4 + vertical_speed * 0.2);
        }
    }

    /// Lets one cell act.
    fn touch(&mut self, cell: BlockPos, feels_bubbles: bool) {
        let block = self.space.behaviour(cell);
        if block.powder && self.has(Change::SnowClimbLags) {
            self.body.in_powder_snow = true;
        }
        if block.slowdown.is_some() {
            self.get_stuck_in(block);
        }
        if feels_bubbles && let Some(bubbles) = block.bubbles {
            self.ride_bubbles(bubbles, cell);
        }
        if block.wall_slide {
            self.slide_down_side(cell);
        }
    }

    /// Notes that a cobweb or the like slows the next move.
    fn get_stuck_in(&mut self, block: &Behaviour) {
        // Powder snow holds only a body whose feet are in it.
        if self.body.flying || (block.powder && !self.feet_block.powder) {
            return;
        }
        let is_weaving = self.body.effects.weaving > 0 && self.has(Change::Weaving);
        self.body.memory.slowdown =
            if is_weaving { block.weaving_slowdown.or(block.slowdown) } else { block.slowdown };
        self.set_fall_distance(0.0);
    }

    fn ride_bubbles(&mut self, bubbles: Bubbles, cell: BlockPos) {
        let speed = self.velocity.y;
        if self.is_open_air(cell.neighbour(Face::Up)) {
            self.velocity.y = match bubbles {
                Bubbles::Up => (speed + 0.1).min(1.8),
                Bubbles::Down => (speed - 0.03).max(-0.9),
            };
        } else {
            self.velocity.y = match bubbles {
                Bubbles::Up => (speed + 0.06).min(0.7),
                Bubbles::Down => (speed - 0.03).max(-0.3),
            };
            self.set_fall_distance(0.0);
        }
    }

    /// Whether a bubble column under this cell counts as having reached the surface.
    fn is_open_air(&self, cell: BlockPos) -> bool {
        if self.space.fluid(cell).is_some() {
            return false;
        }
        if !self.has(Change::EffectsAlongPath) {
            return self.space.is_air(cell);
        }
        let surroundings = self.space.surroundings;
        let collides = surroundings.table().traits(self.space.block(cell)).collides;
        !collides && surroundings.mask(cell).is_none()
    }

    /// Slows a body that falls along the side of a honey block.
    fn slide_down_side(&mut self, cell: BlockPos) {
        const GRAVITY: f64 = 0.08;
        const DRAG: f64 = 0.98_f32 as f64;
        // Where this runs after gravity and drag, it undoes them first and does them again after.
        let is_after_drag = self.has(Change::EffectsAlongPath);
        let speed = if is_after_drag { self.velocity.y / DRAG + GRAVITY } else { self.velocity.y };
        if self.body.on_ground || speed >= -GRAVITY || !self.is_against_side_of(cell) {
            return;
        }
        if speed < SLIDE_SPEED - GRAVITY {
            self.scale_horizontal_speed(SLIDE_SPEED / speed);
        }
        self.velocity.y = if is_after_drag { (SLIDE_SPEED - GRAVITY) * DRAG } else { SLIDE_SPEED };
        self.set_fall_distance(0.0);
    }

    fn is_against_side_of(&self, honey: BlockPos) -> bool {
        let touching = HONEY_HALF_WIDTH + f64::from(self.size.width / 2.0);
        let is_beside =
            |cell: i32, body: f64| (f64::from(cell) + 0.5 - body).abs() + CONTACT > touching;
        let is_below_top = self.position.y <= f64::from(honey.y) + HONEY_HEIGHT - CONTACT;
        is_below_top && (is_beside(honey.x, self.position.x) || is_beside(honey.z, self.position.z))
    }
}

/// The cells of a box as a body meets them that moves `length` along an axis, and within each slice
/// from the bottom.
fn in_order_of_travel(cells: BlockBox, axis: usize, length: f64) -> impl Iterator<Item = BlockPos> {
    // Exchanges the axis of travel with x, which changes slowest. Doing so twice undoes it.
    let exchanged_axes = [[X, Y, Z], [Y, X, Z], [Z, Y, X]][axis];
    let exchange = move |cell: BlockPos| exchanged_axes.map(|axis| cell.to_array()[axis]);
    let sum_of_ends = cells.min().to_array()[axis] + cells.max().to_array()[axis];
    let exchanged = BlockBox::new(exchange(cells.min()), exchange(cells.max()));
    cells_in_xyz_order(exchanged).map(move |cell| {
        let mut cell = exchange(cell);
        if length < 0.0 {
            cell[axis] = sum_of_ends - cell[axis];
        }
        cell.into()
    })
}
