//! What blocks do to a body that is on or inside them.

use glam::DVec3;
use voxrt_core::{BlockBox, BlockPos, Bubbles, Face};

use super::Tick;
use crate::aabb::{CONTACT, X, Y, Z, axis_order, cells_by_x};
use crate::rules::Change;
use crate::world::Surroundings;

impl<'a, S: Surroundings<'a>> Tick<'a, '_, S> {
    /// Lets the cells act that the body is in now.
    pub(super) fn apply_effects_in_place(&mut self) {
        self.slow_steps();
        if !self.space.near.is_uneventful(&self.bounds) {
            cells_by_x(self.cells_at(self.position)).for_each(|cell| self.enter(cell, true));
        }
    }

    /// Lets the cells act that the body has passed through since `start`, each once.
    pub(super) fn apply_effects_along_path(&mut self, start: DVec3) {
        if start == self.position {
            return self.apply_effects_in_place();
        }
        self.slow_steps();
        if self.space.near.is_uneventful(&self.body.size().box_at(start).union(&self.bounds)) {
            return;
        }
        let mut from = start;
        let mut visited = [None::<BlockBox>; 3];
        for (leg, axis) in axis_order(self.wanted).into_iter().enumerate() {
            let length = self.position[axis] - from[axis];
            if length == 0.0 {
                continue;
            }
            let begin = self.cells_at(from);
            from[axis] = self.position[axis];
            let end = self.cells_at(from);
            for cell in in_order_of_travel(begin.union(end), axis, length > 0.0) {
                if !visited.iter().flatten().any(|earlier| earlier.contains(cell)) {
                    self.enter(cell, end.contains(cell) || length.abs() > 0.99999);
                }
            }
            visited[leg] = Some(begin.union(end));
        }
    }

    fn cells_at(&self, position: DVec3) -> BlockBox {
        let margin = if self.has(Change::EffectsAlongPath) { 1e-5_f32.into() } else { CONTACT };
        self.body.size().box_at(position).shrunk(margin).cells_to_max()
    }

    fn slow_steps(&mut self) {
        let rise = self.velocity.y.abs();
        let treading = self.body.on_ground && !self.body.sneak_held && rise < 0.1;
        if treading && self.space.behaviour(self.landing_cell()).slows_steps {
            self.scale_level_speed(0.4 + rise * 0.2);
        }
    }

    fn scale_level_speed(&mut self, factor: f64) {
        self.velocity.x *= factor;
        self.velocity.z *= factor;
    }

    /// Bubbles act only on a body that `lingers` in them.
    fn enter(&mut self, cell: BlockPos, lingers: bool) {
        let block = self.space.behaviour(cell);
        if block.slowdown.is_some() && !self.body.flying && (!block.powder || self.feet.powder) {
            self.body.memory.slowdown = block.slowdown;
            self.set_fall_distance(0.0);
        }
        if let Some(bubbles) = block.bubbles.filter(|_| lingers) {
            self.ride_bubbles(bubbles, cell.neighbour(Face::Up));
        }
        if block.wall_slide {
            self.slide_down_side(cell);
        }
    }

    fn ride_bubbles(&mut self, bubbles: Bubbles, above: BlockPos) {
        let space = &self.space;
        let at_surface = space.fluid(above).is_none()
            && match self.has(Change::EffectsAlongPath) {
                true => {
                    !space.near.table().traits(space.block(above)).collides
                        && space.near.mask(above).is_none()
                }
                false => space.is_air(above),
            };
        let rise = self.velocity.y;
        self.velocity.y = match (bubbles, at_surface) {
            (Bubbles::Up, true) => (rise + 0.1).min(1.8),
            (Bubbles::Up, false) => (rise + 0.06).min(0.7),
            (Bubbles::Down, true) => (rise - 0.03).max(-0.9),
            (Bubbles::Down, false) => (rise - 0.03).max(-0.3),
        };
        if !at_surface {
            self.set_fall_distance(0.0);
        }
    }

    fn slide_down_side(&mut self, cell: BlockPos) {
        const DRAG: f64 = 0.98_f32 as f64;
        // Where this runs after gravity and drag, it undoes them first and does them again after.
        let late = self.has(Change::EffectsAlongPath);
        let rise = if late { self.velocity.y / DRAG + 0.08 } else { self.velocity.y };
        let side = 0.4375 + f64::from(self.body.size().width / 2.0);
        let beside = |cell: i32, at: f64| (f64::from(cell) + 0.5 - at).abs() + CONTACT > side;
        let slides = !self.body.on_ground
            && self.position.y <= f64::from(cell.y) + 0.9375 - CONTACT
            && rise < -0.08
            && (beside(cell.x, self.position.x) || beside(cell.z, self.position.z));
        if slides {
            if rise < -0.13 {
                self.scale_level_speed(-0.05 / rise);
            }
            self.velocity.y = if late { (-0.05 - 0.08) * DRAG } else { -0.05 };
            self.set_fall_distance(0.0);
        }
    }
}

/// The cells of a box as a body meets them along an axis, and within each slice from the bottom.
fn in_order_of_travel(cells: BlockBox, axis: usize, up: bool) -> impl Iterator<Item = BlockPos> {
    let order = [[X, Y, Z], [Y, X, Z], [Z, Y, X]][axis];
    let (min, max) = (cells.min().to_array(), cells.max().to_array());
    let turned = BlockBox::new(order.map(|axis| min[axis]), order.map(|axis| max[axis]));
    cells_by_x(turned).map(move |at| {
        // Each of the three orders is its own inverse.
        let mut cell = order.map(|axis| at.to_array()[axis]);
        if !up {
            cell[axis] = min[axis] + max[axis] - cell[axis];
        }
        cell.into()
    })
}
