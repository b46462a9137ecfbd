//! One triangle of host geometry, against boxes and rays.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::aabb::Aabb;

/// A triangle that is solid from both sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    corners: [DVec3; 3],
    pub normal: DVec3,
    pub bounds: Aabb,
}

impl Triangle {
    /// The triangle, unless it has no area to speak of.
    pub fn new(corners: [[f64; 3]; 3]) -> Option<Self> {
        let corners @ [a, b, c] = corners.map(DVec3::from);
        let cross = (b - a).cross(c - a);
        // Corners on one line leave a cross product of rounding errors, not always of zero.
        let noise = ((b - a).length() * (c - a).length() * 1e-12).max(1e-18);
        let bounds = Aabb { min: a.min(b).min(c), max: a.max(b).max(c) };
        (cross.length() > noise).then(|| Self { corners, normal: cross / cross.length(), bounds })
    }

    /// The normal on the side from which something comes that moves along `direction`.
    pub fn normal_against(&self, direction: DVec3) -> DVec3 {
        let normal = if self.normal.dot(direction) > 0.0 { -self.normal } else { self.normal };
        // Adding zero turns −0 into 0.
        normal + 0.0
    }

    /// The bounds of the part that lies in a box or on its sides, if any does.
    ///
    /// It clips by one side after another (Sutherland and Hodgman, 1974).
    pub fn part_in(&self, area: &Aabb) -> Option<Aabb> {
        if !self.bounds.touches(area) || area.min.cmpgt(area.max).any() {
            return None;
        }
        // Each side adds at most one corner; the spare room is for what rounding may add.
        let mut polygon: ArrayVec<DVec3, 16> = self.corners.into_iter().collect();
        for axis in 0..3 {
            for (plane, outward) in [(area.min[axis], -1.0), (area.max[axis], 1.0)] {
                let outside = |corner: DVec3| (corner[axis] - plane) * outward > 0.0;
                let mut from = *polygon.last()?;
                for to in polygon.take() {
                    if outside(from) != outside(to) {
                        let share = (plane - from[axis]) / (to[axis] - from[axis]);
                        let mut crossing = from + (to - from) * share;
                        crossing[axis] = plane;
                        _ = polygon.try_push(crossing);
                    }
                    if !outside(to) {
                        _ = polygon.try_push(to);
                    }
                    from = to;
                }
            }
        }
        polygon.iter().map(|&corner| Aabb { min: corner, max: corner }).reduce(|a, b| a.union(&b))
    }

    /// How far a ray goes before it meets the triangle (Möller and Trumbore, 1997).
    pub fn distance(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        // Without this overlap, a ray could slip between two triangles that share an edge.
        const SEAM: f64 = 1e-9;
        let [a, b, c] = self.corners;
        let (first, second, offset) = (b - a, c - a, origin - a);
        let (p, q) = (direction.cross(second), offset.cross(first));
        let scale = first.dot(p);
        let (u, v) = (offset.dot(p) / scale, direction.dot(q) / scale);
        let distance = second.dot(q) / scale;
        (u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && distance >= 0.0).then_some(distance)
    }
}
