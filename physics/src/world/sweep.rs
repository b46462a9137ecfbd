//! How far a box can move, one axis at a time.

use glam::DVec3;
use voxrt_core::BlockPos;

use super::{Solid, SolidKind, Space, Surroundings};
use crate::HostGeometry;
use crate::aabb::{Aabb, CONTACT, X, Y, Z, along, axis_order};

/// A triangle that grazes the side of a moving box by less than this does not stop it.
pub(crate) const SKIN: f64 = 1e-6;
/// A triangle that is deeper than this in a box lets it move on, as a block does.
const EMBEDDED: f64 = 1e-3;

/// What ended a move along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contact {
    None,
    Solid,
    Unknown(BlockPos),
    /// A triangle, with its normal on the box's side.
    Triangle(DVec3),
}

impl<'a, S: Surroundings<'a>> Space<'_, S> {
    /// How much of a motion a box can make.
    #[inline(never)]
    pub fn sweep(&self, start: &Aabb, motion: DVec3) -> DVec3 {
        self.sweep_among(start, motion, &start.stretched(motion))
    }

    /// The same, against only the blocks that overlap `gathered`.
    #[inline(always)]
    pub fn sweep_among(&self, start: &Aabb, motion: DVec3, gathered: &Aabb) -> DVec3 {
        let (mut bounds, mut made) = (*start, DVec3::ZERO);
        let [_, first, _] = axis_order(motion);
        made.y = self.advance::<Y>(&mut bounds, motion.y, gathered);
        if first == Z {
            made.z = self.advance::<Z>(&mut bounds, motion.z, gathered);
        }
        made.x = self.advance::<X>(&mut bounds, motion.x, gathered);
        if first == X {
            made.z = self.advance::<Z>(&mut bounds, motion.z, gathered);
        }
        made
    }

    /// Moves a box along one axis, and says how far it got.
    #[inline(always)]
    fn advance<const AXIS: usize>(&self, bounds: &mut Aabb, wanted: f64, gathered: &Aabb) -> f64 {
        if wanted == 0.0 {
            return 0.0;
        }
        let open = AXIS != Y && wanted.abs() >= CONTACT && self.near.is_clear_above(bounds.min.y);
        let length = if open { wanted } else { self.clip_on::<AXIS>(bounds, wanted, gathered).0 };
        bounds.min[AXIS] += length;
        bounds.max[AXIS] += length;
        length
    }

    /// How far a box can move along one axis, and what stops it.
    pub fn clip(&self, bounds: &Aabb, axis: usize, wanted: f64) -> (f64, Contact) {
        let path = bounds.stretched(along(axis, wanted));
        match axis {
            _ if wanted == 0.0 => (0.0, Contact::None),
            0 => self.clip_on::<0>(bounds, wanted, &path),
            1 => self.clip_on::<1>(bounds, wanted, &path),
            _ => self.clip_on::<2>(bounds, wanted, &path),
        }
    }

    /// A constant axis makes each copy several times simpler.
    fn clip_on<const AXIS: usize>(
        &self,
        bounds: &Aabb,
        wanted: f64,
        gathered: &Aabb,
    ) -> (f64, Contact) {
        let (mut length, mut contact) = (wanted, Contact::None);
        let mut stopped_by = [i32::MIN; 4];
        if wanted.abs() >= CONTACT {
            self.any_solid(&bounds.stretched(along(AXIS, wanted)), |solid| {
                let Some(gap) = gap::<AXIS>(solid, bounds, wanted > 0.0) else { return false };
                let known = solid.kind != SolidKind::Unknown;
                let nearer = if wanted > 0.0 { gap < length } else { gap > length };
                let settles = gap == length && known && matches!(contact, Contact::Unknown(_));
                if (nearer || settles) && solid.overlaps(gathered) {
                    contact = if known { Contact::Solid } else { Contact::Unknown(solid.cell) };
                    (length, stopped_by) = (gap, solid.rank());
                }
                length.abs() < CONTACT && contact == Contact::Solid
            });
        }
        // The game drops a tiny move when it comes to the next block, so only if there is one.
        let tiny = length != 0.0 && length.abs() < CONTACT;
        if tiny && self.any_solid(gathered, |solid| solid.rank() > stopped_by) {
            length = 0.0;
        }
        if let Some(geometry) = self.near.geometry()
            && let Some((gap, normal)) = triangle_gap(geometry, bounds, AXIS, length)
        {
            self.met_triangle.set(true);
            (length, contact) = (gap, Contact::Triangle(normal));
        }
        if let Contact::Unknown(cell) = contact {
            self.wait_for(cell);
        }
        (length, contact)
    }
}

/// The signed distance at which a solid stops a box that moves up an axis, or down it.
#[inline(always)]
fn gap<const AXIS: usize>(solid: &Solid, bounds: &Aabb, up: bool) -> Option<f64> {
    if solid.boxes.len() > 1 {
        return gap_to_parts(solid, bounds, AXIS, up);
    }
    let (front, back) = (bounds.max[AXIS], bounds.min[AXIS]);
    let (near, far) = (solid.bounds.min[AXIS], solid.bounds.max[AXIS]);
    let gap = match up {
        true => (near > front - CONTACT).then_some(near - front),
        false => (far <= back + CONTACT).then_some(far - back),
    };
    gap.filter(|_| in_line(&solid.bounds, bounds, AXIS))
}

/// Whether a box that moves along an axis would meet a part, and not pass beside it.
#[inline(always)]
fn in_line(part: &Aabb, bounds: &Aabb, axis: usize) -> bool {
    let meets = |other: usize| {
        part.max[other] > bounds.min[other] + CONTACT
            && part.min[other] <= bounds.max[other] - CONTACT
    };
    meets((axis + 1) % 3) && meets((axis + 2) % 3)
}

/// The same as [`gap`], for a solid of several boxes.
#[inline(never)]
fn gap_to_parts(solid: &Solid, bounds: &Aabb, axis: usize, up: bool) -> Option<f64> {
    let (front, back) = (bounds.max[axis], bounds.min[axis]);
    // The game cuts a shape along every plane that any of its boxes has. A body that is inside one
    // box is therefore stopped at the next such plane.
    let planes = || solid.world_boxes().flat_map(|part| [part.min[axis], part.max[axis]]);
    let parts = solid.world_boxes().filter(|part| in_line(part, bounds, axis));
    let parts = parts.map(|part| (part.min[axis], part.max[axis]));
    if up {
        let ahead = |plane: f64| plane > front - CONTACT;
        let stops =
            parts.filter(|&(_, max)| ahead(max)).filter_map(|(min, max)| match ahead(min) {
                true => Some(min),
                false => planes().filter(|&plane| ahead(plane) && plane < max).reduce(f64::min),
            });
        stops.reduce(f64::min).map(|plane| plane - front)
    } else {
        let ahead = |plane: f64| plane <= back + CONTACT;
        let stops =
            parts.filter(|&(min, _)| ahead(min)).filter_map(|(min, max)| match ahead(max) {
                true => Some(max),
                false => planes().filter(|&plane| ahead(plane) && plane > min).reduce(f64::max),
            });
        stops.reduce(f64::max).map(|plane| plane - back)
    }
}

/// Where a triangle stops a box short of `length`, and that triangle's normal.
#[inline(never)]
fn triangle_gap(
    geometry: &HostGeometry,
    bounds: &Aabb,
    axis: usize,
    length: f64,
) -> Option<(f64, DVec3)> {
    if length == 0.0 {
        return None;
    }
    let sign = length.signum();
    let face = if sign > 0.0 { bounds.max[axis] } else { bounds.min[axis] };
    let (behind, ahead) = (face - sign * EMBEDDED, face + length);
    let mut path = bounds.shrunk(SKIN);
    (path.min[axis], path.max[axis]) = (behind.min(ahead), behind.max(ahead));
    let mut nearest: Option<(f64, DVec3)> = None;
    geometry.triangles(&path, |triangle, window| {
        let Some(part) = triangle.part_in(&path.intersection(window)) else { return };
        let first = if sign > 0.0 { part.min[axis] } else { part.max[axis] };
        let distance = ((first - face) * sign).max(0.0);
        if first == behind || distance >= length.abs() {
            return;
        }
        let normal = triangle.normal_against(along(axis, sign));
        // At an edge, the triangle that faces the box most squarely is the one that it rests on.
        nearest = Some(match nearest {
            Some((best, old)) if (distance - best).abs() <= 10.0 * SKIN => (
                best.min(distance),
                if normal[axis].abs() > old[axis].abs() { normal } else { old },
            ),
            Some((best, old)) if best < distance => (best, old),
            _ => (distance, normal),
        });
    });
    nearest.map(|(distance, normal)| (distance * sign, normal))
}
