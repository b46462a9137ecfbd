//! Where a move ends among blocks, with a step up if that gets farther.

use glam::{BVec3, DVec3};

use super::Tick;
use crate::aabb::{Y, along, flat_squared};
use crate::limits::EXTENT;
use crate::rules::Change;
use crate::world::Surroundings;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Collision {
    pub moved: DVec3,
    /// The axes along which the body was stopped.
    pub hit: [bool; 3],
    pub on_ground: bool,
    pub at_limit: bool,
    /// The level normal of a slanted wall that the body slid along.
    pub wall: Option<DVec3>,
    /// The normal of a steep slope that it slid down.
    pub slide: Option<DVec3>,
}

impl Collision {
    pub fn new(wanted: DVec3, moved: DVec3) -> Self {
        let short = |by: f64| by.abs() >= f64::from(1e-5_f32);
        let hit = [short(wanted.x - moved.x), wanted.y != moved.y, short(wanted.z - moved.z)];
        Self { moved, hit, on_ground: hit[Y] && wanted.y < 0.0, ..Self::default() }
    }
}

impl<'a, S: Surroundings<'a>> Tick<'a, '_, S> {
    pub(super) fn collide(&self, wanted: DVec3) -> Collision {
        // The ends of the coordinate range act as walls, a floor and a ceiling.
        let allowed = wanted.max(-EXTENT - self.position).min(EXTENT - self.position);
        let mut collision = Collision::new(wanted, self.collide_with_blocks(allowed));
        if self.space.near.geometry().is_some() {
            if self.space.met_triangle.get() {
                collision = self.collide_with_slopes(allowed);
            }
            self.keep_to_slope(&mut collision);
        }
        if allowed != wanted {
            let cut = allowed.cmpne(wanted);
            collision.at_limit |= (cut & collision.moved.cmpeq(allowed)).any();
            collision.hit = (BVec3::from(collision.hit) | cut).into();
        }
        collision
    }

    fn collide_with_blocks(&self, wanted: DVec3) -> DVec3 {
        let moved = self.space.sweep_among(&self.bounds, wanted, &self.bounds.stretched(wanted));
        let landing = moved.y != wanted.y && wanted.y < 0.0;
        let blocked = moved.x != wanted.x || moved.z != wanted.z;
        let height = self.step_height();
        if !blocked || !(landing || self.body.on_ground) || height == 0.0 {
            return moved;
        }
        let stepped = match self.has(Change::LowestStep) {
            true => self.lowest_step(wanted, moved, height, landing),
            false => self.step_over_and_down(wanted, moved, height),
        };
        stepped.unwrap_or(moved)
    }

    pub(super) fn step_height(&self) -> f64 {
        f64::from(self.body.attributes.step_height).min(EXTENT - self.position.y)
    }

    fn step_over_and_down(&self, wanted: DVec3, moved: DVec3, height: f64) -> Option<DVec3> {
        let (space, bounds, level) = (&self.space, &self.bounds, wanted.with_y(0.0));
        let mut over = space.sweep(bounds, wanted.with_y(height));
        // Under a ceiling that begins at the ledge, only a lower lift gets in.
        let lift = space.sweep(&bounds.stretched(level), along(Y, height));
        if lift.y < height {
            let ducked = space.sweep(&bounds.shifted(lift), level) + lift;
            if flat_squared(ducked) > flat_squared(over) {
                over = ducked;
            }
        }
        let down = || space.sweep(&bounds.shifted(over), along(Y, -over.y + wanted.y));
        (flat_squared(over) > flat_squared(moved)).then(|| over + down())
    }

    #[inline(never)]
    fn lowest_step(&self, wanted: DVec3, moved: DVec3, most: f64, landing: bool) -> Option<DVec3> {
        let base = if landing { self.bounds.shifted(along(Y, moved.y)) } else { self.bounds };
        let mut gathered = base.stretched(wanted.with_y(most));
        if !landing {
            gathered = gathered.stretched(along(Y, (-1e-5_f32).into()));
        }
        let mut tried = f32::NEG_INFINITY;
        loop {
            // Searching again for each next height needs no list of them.
            let mut next = f32::INFINITY;
            self.space.each_solid(&gathered, |solid| {
                for edge in solid.world_boxes().flat_map(|part| [part.min.y, part.max.y]) {
                    let height = (edge - base.min.y) as f32;
                    if height >= 0.0 && height > tried && height != moved.y as f32 {
                        next = next.min(height);
                    }
                }
            });
            if f64::from(next) > most {
                return None;
            }
            let over = self.space.sweep_among(&base, wanted.with_y(next.into()), &gathered);
            if flat_squared(over) > flat_squared(moved) {
                return Some(over - along(Y, self.bounds.min.y - base.min.y));
            }
            tried = next;
        }
    }
}
