//! One triangle of host geometry, against boxes and rays.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::aabb::Aabb;

/// A triangle that is being clipped. Each side of a box adds at most one corner, and the spare room is
/// for what rounding may add.
type Polygon = ArrayVec<DVec3, 16>;

/// A triangle that is solid from both sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
    pub bounds: Aabb,
}

impl Triangle {
    /// The triangle, unless it has no area to speak of.
    pub fn new(corners: [[f64; 3]; 3]) -> Option<Self> {
        let corners = corners.map(DVec3::from);
        let first_edge = corners[1] - corners[0];
        let second_edge = corners[2] - corners[0];
        let cross = first_edge.cross(second_edge);
        // Corners on one line leave a cross product of rounding errors, not always of zero.
        let noise = (first_edge.length() * second_edge.length() * 1e-12).max(1e-18);
        if cross.length() <= noise {
            return None;
        }
        Some(Self { corners, normal: cross / cross.length(), bounds: bounds_of(&corners)? })
    }

    /// The normal on the side from which something comes that moves along `direction`.
    pub fn normal_against(&self, direction: DVec3) -> DVec3 {
        let normal = if self.normal.dot(direction) > 0.0 { -self.normal } else { self.normal };
        // Adding zero turns −0 into 0.
        normal + 0.0
    }

    /// Whether any of it lies in a box or on its sides.
    pub fn touches(&self, area: &Aabb) -> bool {
        area.contains(&self.bounds) || self.part_in(area).is_some()
    }

    /// The bounds of the part that lies in a box or on its sides, if any does.
    ///
    /// It clips by one side after another (Sutherland and Hodgman, 1974).
    pub fn part_in(&self, area: &Aabb) -> Option<Aabb> {
        if !self.bounds.touches(area) || area.min.cmpgt(area.max).any() {
            return None;
        }
        let mut polygon: Polygon = self.corners.into_iter().collect();
        for axis in 0..3 {
            clip(&mut polygon, axis, area.min[axis], -1.0);
            clip(&mut polygon, axis, area.max[axis], 1.0);
        }
        bounds_of(&polygon)
    }

    /// How far a ray goes before it meets the triangle (Möller and Trumbore, 1997).
    pub fn distance(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        // Without this overlap, a ray could slip between two triangles that share an edge.
        const SEAM: f64 = 1e-9;
        let first_edge = self.corners[1] - self.corners[0];
        let second_edge = self.corners[2] - self.corners[0];
        let offset = origin - self.corners[0];
        let ray_cross = direction.cross(second_edge);
        let offset_cross = offset.cross(first_edge);
        let determinant = first_edge.dot(ray_cross);
        // Where the ray meets the triangle's plane, as shares of the two edges.
        let along_first = offset.dot(ray_cross) / determinant;
        let along_second = direction.dot(offset_cross) / determinant;
        let distance = second_edge.dot(offset_cross) / determinant;
        let is_inside = along_first >= -SEAM
            && along_second >= -SEAM
            && along_first + along_second <= 1.0 + SEAM;
        if is_inside && distance >= 0.0 { Some(distance) } else { None }
    }
}

fn bounds_of(corners: &[DVec3]) -> Option<Aabb> {
    corners.iter().copied().map(Aabb::of_point).reduce(|all, corner| all.union(&corner))
}

/// Cuts off what lies beyond a plane across an axis. `outward` is 1 or −1: the side that goes.
fn clip(polygon: &mut Polygon, axis: usize, plane: f64, outward: f64) {
    let is_outside = |corner: DVec3| (corner[axis] - plane) * outward > 0.0;
    let Some(mut from) = polygon.last().copied() else { return };
    for to in polygon.take() {
        if is_outside(from) != is_outside(to) {
            let share = (plane - from[axis]) / (to[axis] - from[axis]);
            let mut crossing = from + (to - from) * share;
            crossing[axis] = plane;
            _ = polygon.try_push(crossing);
        }
        if !is_outside(to) {
            _ = polygon.try_push(to);
        }
        from = to;
    }
}
