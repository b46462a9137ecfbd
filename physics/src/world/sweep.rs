//! How far a box can move, one axis at a time.
//!
//! A move is three straight legs: up or down first, then the longer of x and z, then the other. Each
//! leg is cut at the nearest solid ahead, and the next starts where it ended. That is why a body
//! slides along a wall. Seen from above, for a move of 3 along x and 2 along z:
//!
//! ```text
//!   +---+     +---+#      x is longer, and goes first. The wall (#) is 2 away, so x becomes 2.
//!   | A |---->|   |#
//!   +---+     +---+#
//!               |  #      z starts from there. The wall is beside the box and not ahead of it,
//!             +-v-+#      so z stays 2.
//!             | B |#
//!             +---+#
//! ```

use glam::DVec3;
use voxrt_core::BlockPos;

use super::solid::GatherOrder;
use super::{Solid, SolidKind, Space, Surroundings};
use crate::aabb::{Aabb, CONTACT, X, Y, Z, along, axis_order};
use crate::host::Triangle;
use crate::{ColliderId, HostGeometry};

/// A triangle that grazes the side of a moving box by less than this does not stop it.
pub(crate) const SKIN: f64 = 1e-6;
/// A triangle or a collider that is deeper than this in a box lets it move on, as a block does.
pub(super) const EMBEDDED: f64 = 1e-3;

/// Two of the game's rules look at every block in the box around a whole move, whose volume grows
/// with the cube of the speed. We look no farther than this from the body, which bounds the cost of
/// a tick. For a shorter move that is the whole box.
pub(crate) const SEARCH_RADIUS: f64 = 80.0;

/// What ended a move along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contact {
    None,
    Solid,
    Unknown(BlockPos),
    /// A triangle, with its normal on the box's side.
    Triangle(DVec3),
}

/// How far a box got along one axis, with its sign, and what stopped it.
#[derive(Clone, Copy)]
pub(crate) struct AxisMove {
    pub length: f64,
    pub contact: Contact,
}

impl<'world, S: Surroundings<'world>> Space<'_, S> {
    /// How much of a motion a box can make.
    #[inline(never)]
    pub fn sweep(&self, start: &Aabb, motion: DVec3) -> DVec3 {
        self.sweep_among(start, motion, &start.stretched(motion))
    }

    /// The same, against only the blocks that overlap `gathered`.
    #[inline(always)]
    pub fn sweep_among(&self, start: &Aabb, motion: DVec3, gathered: &Aabb) -> DVec3 {
        let mut bounds = *start;
        let mut moved = DVec3::ZERO;
        let [_, first_across, _] = axis_order(motion);
        moved.y = self.advance::<Y>(&mut bounds, motion.y, gathered);
        if first_across == Z {
            moved.z = self.advance::<Z>(&mut bounds, motion.z, gathered);
        }
        moved.x = self.advance::<X>(&mut bounds, motion.x, gathered);
        if first_across == X {
            moved.z = self.advance::<Z>(&mut bounds, motion.z, gathered);
        }
        moved
    }

    /// Moves a box along one axis, and says how far it got.
    #[inline(always)]
    fn advance<const AXIS: usize>(&self, bounds: &mut Aabb, wanted: f64, gathered: &Aabb) -> f64 {
        if wanted == 0.0 {
            return 0.0;
        }
        let length = self.clip::<AXIS>(bounds, wanted, gathered).length;
        bounds.min[AXIS] += length;
        bounds.max[AXIS] += length;
        length
    }

    /// How far a box can move along one axis.
    pub fn sweep_axis(&self, bounds: &Aabb, axis: usize, wanted: f64) -> AxisMove {
        if wanted == 0.0 {
            return AxisMove { length: 0.0, contact: Contact::None };
        }
        let path = bounds.stretched(along(axis, wanted));
        match axis {
            X => self.clip::<X>(bounds, wanted, &path),
            Y => self.clip::<Y>(bounds, wanted, &path),
            _ => self.clip::<Z>(bounds, wanted, &path),
        }
    }

    /// Cuts one leg at the nearest thing ahead. A constant axis makes each copy several times simpler.
    #[inline(never)]
    fn clip<const AXIS: usize>(&self, bounds: &Aabb, wanted: f64, gathered: &Aabb) -> AxisMove {
        let is_forward = wanted > 0.0;
        let mut length = wanted;
        let mut contact = Contact::None;
        let mut stopped_by: GatherOrder = [i32::MIN; 4];
        if wanted.abs() >= CONTACT {
            self.any_solid(&bounds.stretched(along(AXIS, wanted)), |solid| {
                let Some(gap) = gap_to::<AXIS>(solid, bounds, is_forward) else { return false };
                let is_known = solid.kind != SolidKind::Unknown;
                let is_nearer = if is_forward { gap < length } else { gap > length };
                // No need to wait for an unknown cell if a known one stops the box as soon.
                let ends_wait = gap == length && is_known && matches!(contact, Contact::Unknown(_));
                if (is_nearer || ends_wait) && solid.overlaps(gathered) {
                    length = gap;
                    contact = if is_known { Contact::Solid } else { Contact::Unknown(solid.cell) };
                    stopped_by = solid.gather_order();
                }
                // The search ends once the box cannot move at all.
                length.abs() < CONTACT && contact == Contact::Solid
            });
        }
        // The game drops a tiny move when it comes to the next block, so only if there is one.
        let is_tiny = length != 0.0 && length.abs() < CONTACT;
        if is_tiny {
            let searched = gathered.intersection(&bounds.grown(SEARCH_RADIUS));
            if self.any_solid(&searched, |solid| solid.gather_order() > stopped_by) {
                length = 0.0;
            }
        }
        if let Some(gap) = self.gap_to_collider(bounds, AXIS, length) {
            length = gap;
            contact = Contact::Solid;
        }
        if let Some(geometry) = self.surroundings.geometry()
            && let Some(stop) = nearest_triangle(geometry, self.ignored, bounds, AXIS, length)
        {
            self.met_triangle.set(true);
            length = stop.distance * length.signum();
            contact = Contact::Triangle(stop.normal);
        }
        if let Contact::Unknown(cell) = contact {
            self.wait_for(cell);
        }
        AxisMove { length, contact }
    }
}

/// The signed distance at which a solid stops a box that moves forward along an axis, or backward.
#[inline(always)]
fn gap_to<const AXIS: usize>(solid: &Solid, bounds: &Aabb, is_forward: bool) -> Option<f64> {
    if solid.boxes.len() > 1 {
        return gap_to_parts(solid, bounds, AXIS, is_forward);
    }
    let obstacle = &solid.bounds;
    let (is_ahead, gap) = if is_forward {
        (obstacle.min[AXIS] > bounds.max[AXIS] - CONTACT, obstacle.min[AXIS] - bounds.max[AXIS])
    } else {
        (obstacle.max[AXIS] <= bounds.min[AXIS] + CONTACT, obstacle.max[AXIS] - bounds.min[AXIS])
    };
    if is_ahead && is_in_line(obstacle, bounds, AXIS) { Some(gap) } else { None }
}

/// Whether a box that moves along an axis would meet an obstacle, and not pass beside it.
#[inline(always)]
fn is_in_line(obstacle: &Aabb, bounds: &Aabb, axis: usize) -> bool {
    let overlaps_on = |other: usize| {
        obstacle.max[other] > bounds.min[other] + CONTACT
            && obstacle.min[other] <= bounds.max[other] - CONTACT
    };
    overlaps_on((axis + 1) % 3) && overlaps_on((axis + 2) % 3)
}

/// The same as [`gap_to`], for a solid of several boxes.
///
/// The game cuts such a shape along every plane that any of its boxes has. A body that is already
/// inside one box is therefore stopped at the next such plane within it.
#[inline(never)]
fn gap_to_parts(solid: &Solid, bounds: &Aabb, axis: usize, is_forward: bool) -> Option<f64> {
    let planes = || solid.world_boxes().flat_map(|part| [part.min[axis], part.max[axis]]);
    let parts_in_line = solid.world_boxes().filter(|part| is_in_line(part, bounds, axis));
    if is_forward {
        let front = bounds.max[axis];
        let is_ahead = |plane: f64| plane > front - CONTACT;
        let stop_in = |part: Aabb| {
            if !is_ahead(part.max[axis]) {
                None
            } else if is_ahead(part.min[axis]) {
                Some(part.min[axis])
            } else {
                planes().filter(|&plane| is_ahead(plane) && plane < part.max[axis]).reduce(f64::min)
            }
        };
        Some(parts_in_line.filter_map(stop_in).reduce(f64::min)? - front)
    } else {
        let front = bounds.min[axis];
        let is_ahead = |plane: f64| plane <= front + CONTACT;
        let stop_in = |part: Aabb| {
            if !is_ahead(part.min[axis]) {
                None
            } else if is_ahead(part.max[axis]) {
                Some(part.max[axis])
            } else {
                planes().filter(|&plane| is_ahead(plane) && plane > part.min[axis]).reduce(f64::max)
            }
        };
        Some(parts_in_line.filter_map(stop_in).reduce(f64::max)? - front)
    }
}

#[derive(Clone, Copy)]
struct TriangleStop {
    /// How far the box can go, without a sign.
    distance: f64,
    normal: DVec3,
}

impl TriangleStop {
    /// At an edge, the triangle that faces the box most squarely is the one that it rests on.
    fn nearer(self, later: Self, axis: usize) -> Self {
        let is_at_edge = (later.distance - self.distance).abs() <= 10.0 * SKIN;
        if !is_at_edge {
            return if self.distance < later.distance { self } else { later };
        }
        let is_later_squarer = later.normal[axis].abs() > self.normal[axis].abs();
        Self {
            distance: self.distance.min(later.distance),
            normal: if is_later_squarer { later.normal } else { self.normal },
        }
    }
}

/// The triangle that stops a box short of `length`.
#[inline(never)]
fn nearest_triangle(
    geometry: &HostGeometry,
    ignored: Option<ColliderId>,
    bounds: &Aabb,
    axis: usize,
    length: f64,
) -> Option<TriangleStop> {
    if length == 0.0 {
        return None;
    }
    let sign = length.signum();
    let front = if sign > 0.0 { bounds.max[axis] } else { bounds.min[axis] };
    let path_start = front - sign * EMBEDDED;
    let path_end = front + length;
    let mut path = bounds.shrunk(SKIN);
    path.min[axis] = path_start.min(path_end);
    path.max[axis] = path_start.max(path_end);

    let mut nearest: Option<TriangleStop> = None;
    let mut test = |triangle: &Triangle, window: &Aabb| {
        let Some(part) = triangle.part_in(&path.intersection(window)) else { return };
        let first_touch = if sign > 0.0 { part.min[axis] } else { part.max[axis] };
        let distance = ((first_touch - front) * sign).max(0.0);
        let is_embedded = first_touch == path_start;
        if is_embedded || distance >= length.abs() {
            return;
        }
        let stop = TriangleStop { distance, normal: triangle.normal_against(along(axis, sign)) };
        nearest = Some(nearest.map_or(stop, |earlier| earlier.nearer(stop, axis)));
    };
    geometry.each_triangle_near(&path, &mut test);
    geometry.colliders.each_part_near(&path, ignored, &mut |_, part| {
        part.each_triangle(Some(along(axis, sign)), &mut |triangle| test(triangle, &path));
    });
    nearest
}
