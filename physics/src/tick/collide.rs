//! Where a move ends among blocks, with a step up if that gets farther.
//!
//! ```text
//!                     +--+ - ->+--+
//!   +--+->+--+        |  |     |  |     The plain sweep (left) ends at the slab. Lifted to the
//!   |  |  |  |        +--+     +--+     slab's height (right), the same move gets farther, and
//!   +--+  +--+####     ^    #######     so it is taken instead.
//!   ##############    #############
//! ```

use glam::DVec3;

use super::Tick;
use crate::aabb::{Aabb, CONTACT, EPSILON, Y, along, axis_order, floor, horizontal_squared};
use crate::limits::EXTENT;
use crate::rules::Change;
use crate::world::{SEARCH_RADIUS, Surroundings};

/// What became of a move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Collision {
    /// The part of the move that was made.
    pub moved: DVec3,
    /// Whether it was stopped along each axis.
    pub hit_x: bool,
    pub hit_y: bool,
    pub hit_z: bool,
    pub on_ground: bool,
    /// Whether the edge of the coordinate range stopped it.
    pub at_limit: bool,
    /// The horizontal normal of a slanted wall that the body slid along.
    pub slanted_wall: Option<DVec3>,
    /// The normal of a steep slope that it slid down.
    pub steep_slope: Option<DVec3>,
}

impl Collision {
    pub fn new(wanted: DVec3, moved: DVec3) -> Self {
        let hit_y = wanted.y != moved.y;
        Self {
            moved,
            hit_x: counts_as_hit(wanted.x - moved.x),
            hit_y,
            hit_z: counts_as_hit(wanted.z - moved.z),
            on_ground: hit_y && wanted.y < 0.0,
            ..Self::default()
        }
    }
}

/// Whether a horizontal move that fell short by this much has hit a wall.
#[inline(always)]
pub(super) fn counts_as_hit(shortfall: f64) -> bool {
    shortfall.abs() >= EPSILON
}

/// A move that a wall cut short, and that may get farther by a step up.
struct BlockedMove {
    wanted: DVec3,
    moved: DVec3,
    /// Whether the ground cut it short too.
    is_landing: bool,
    step_height: f64,
}

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    #[inline(always)]
    pub(super) fn collide(&mut self, wanted: DVec3) -> Collision {
        // The ends of the coordinate range act as walls, a floor and a ceiling.
        let allowed = if S::PLAIN {
            wanted
        } else {
            wanted.max(-EXTENT - self.position).min(EXTENT - self.position)
        };
        let mut collision = Collision::new(wanted, self.collide_with_blocks(allowed));
        if self.space.surroundings.geometry().is_some() {
            if self.space.met_triangle.get() {
                collision = self.collide_with_slopes(allowed);
            }
            self.snap_to_slope(&mut collision);
        }
        if !S::PLAIN && allowed != wanted {
            let is_cut = allowed.cmpne(wanted);
            collision.at_limit |= (is_cut & collision.moved.cmpeq(allowed)).any();
            collision.hit_x |= is_cut.x;
            collision.hit_y |= is_cut.y;
            collision.hit_z |= is_cut.z;
        }
        collision
    }

    #[inline(always)]
    fn collide_with_blocks(&mut self, wanted: DVec3) -> DVec3 {
        let surroundings = self.space.surroundings;
        // The commonest moves need no sweep: those through open air, and those over level ground.
        let is_held_up =
            wanted.y <= -CONTACT && surroundings.cube_underfoot(self.position).is_some();
        let rest = if is_held_up { wanted.with_y(0.0) } else { wanted };
        let is_tiny = |length: f64| (length != 0.0) & (length.abs() < CONTACT);
        let has_tiny_leg = is_tiny(rest.x) | is_tiny(rest.z);
        if !has_tiny_leg && surroundings.is_known_free(&self.bounds.stretched(rest)) {
            self.has_room = true;
            // Adding zero turns −0 into 0, as a sweep does.
            return rest + 0.0;
        }
        self.has_room = false;
        let moved = self.space.sweep_among(&self.bounds, rest, &self.bounds.stretched(wanted));
        let is_landing = moved.y != wanted.y && wanted.y < 0.0;
        let is_blocked = moved.x != wanted.x || moved.z != wanted.z;
        let step_height = self.step_height();
        if !is_blocked || !(is_landing || self.body.on_ground) || step_height == 0.0 {
            return moved;
        }
        let blocked = BlockedMove { wanted, moved, is_landing, step_height };
        let stepped = if self.has(Change::LowestStep) {
            self.step_to_lowest_ledge(&blocked)
        } else {
            self.step_over_and_down(&blocked)
        };
        stepped.unwrap_or(moved)
    }

    pub(super) fn step_height(&self) -> f64 {
        f64::from(self.body.attributes.step_height).min(EXTENT - self.position.y)
    }

    /// The older step: up by the whole step height, across, and down again.
    fn step_over_and_down(&self, blocked: &BlockedMove) -> Option<DVec3> {
        let &BlockedMove { wanted, moved, step_height, .. } = blocked;
        let across = wanted.with_y(0.0);
        let mut over = self.space.sweep(&self.bounds, wanted.with_y(step_height));
        // Under a ceiling that begins at the ledge, only a lower lift gets in.
        let lift = self.space.sweep(&self.bounds.stretched(across), along(Y, step_height));
        if lift.y < step_height {
            let ducked = self.space.sweep(&self.bounds.shifted(lift), across) + lift;
            if gets_farther(ducked, over) {
                over = ducked;
            }
        }
        if !gets_farther(over, moved) {
            return None;
        }
        let down = self.space.sweep(&self.bounds.shifted(over), along(Y, -over.y + wanted.y));
        Some(over + down)
    }

    /// The newer step: tries the height of each ledge in turn, from the lowest.
    #[inline(never)]
    fn step_to_lowest_ledge(&self, blocked: &BlockedMove) -> Option<DVec3> {
        let &BlockedMove { wanted, moved, is_landing, step_height } = blocked;
        let base = if is_landing { self.bounds.shifted(along(Y, moved.y)) } else { self.bounds };
        let mut gathered = base.stretched(wanted.with_y(step_height));
        if !is_landing {
            gathered = gathered.stretched(along(Y, -EPSILON));
        }
        let mut tried = f32::NEG_INFINITY;
        loop {
            let height = self.next_ledge(blocked, &base, &gathered, tried);
            if f64::from(height) > step_height {
                return None;
            }
            let over = self.space.sweep_among(&base, wanted.with_y(height.into()), &gathered);
            if gets_farther(over, moved) {
                return Some(over - along(Y, self.bounds.min.y - base.min.y));
            }
            tried = height;
        }
    }

    /// The least height over `base`, and over the one last `tried`, at which a box of a gathered
    /// block begins or ends. Searching again for each next height needs no list of them.
    #[inline(always)]
    fn next_ledge(&self, blocked: &BlockedMove, base: &Aabb, gathered: &Aabb, tried: f32) -> f32 {
        let BlockedMove { wanted, moved, .. } = *blocked;
        let mut lowest = f32::INFINITY;
        let mut offer = |height: f32| {
            if height >= 0.0 && height > tried && height != moved.y as f32 {
                lowest = lowest.min(height);
            }
        };
        let height_of = |edge: f64| (edge - base.min.y) as f32;
        let mut search = |area: &Aabb| {
            self.space.each_solid(area, |solid| {
                for edge in solid.world_boxes().flat_map(|part| [part.min.y, part.max.y]) {
                    offer(height_of(edge));
                }
            });
            self.space.each_collider_box(area, |part| offer(height_of(part.max.y)));
        };
        if S::PLAIN {
            // Plain blocks stay within their cells, so those above the step offer no ledge.
            let above_step = floor(base.min.y + blocked.step_height + EPSILON) + 1;
            let top = gathered.max.y.min(above_step.into());
            search(&Aabb { max: gathered.max.with_y(top), ..*gathered });
        } else if horizontal_squared(wanted) <= SEARCH_RADIUS * SEARCH_RADIUS {
            search(gathered);
        } else {
            // The ledges that can help a very long move lie where one of its two legs was stopped.
            let [_, first_axis, _] = axis_order(wanted);
            for leg_end in [along(first_axis, moved[first_axis]), moved.with_y(0.0)] {
                search(&gathered.intersection(&base.shifted(leg_end).grown(SEARCH_RADIUS)));
            }
        }
        lowest
    }
}

/// Whether a move covers more ground than another.
#[inline(always)]
pub(super) fn gets_farther(this: DVec3, other: DVec3) -> bool {
    horizontal_squared(this) > horizontal_squared(other)
}
