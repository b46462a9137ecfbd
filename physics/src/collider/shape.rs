//! The boxes and triangles of a collider, in its own coordinates.

use glam::DVec3;
use voxrt_core::ShapeBox;

use super::{Collider, Part, Transform};
use crate::aabb::Aabb;
use crate::error::{Result, bounded, within};
use crate::host::{Stamp, Triangle};
use crate::places::PlaceIndex;
use crate::{MAX_COLLIDER_REACH, PhysicsError, Problem};

/// The shortest side of a box, in blocks. Anything thinner is lost in the slack of a contact.
pub(super) const THINNEST_BOX: f64 = 1.0 / 512.0;

#[derive(Debug)]
pub(crate) struct Shape {
    boxes: Vec<ShapeBox>,
    triangles: Vec<[[f64; 3]; 3]>,
    /// The boxes and then the triangles, by place, in coordinates that are multiplied by `zoom`.
    index: PlaceIndex,
    zoom: f64,
    pub bounds: Aabb,
    pub stamp: Stamp,
}

impl Shape {
    pub fn new(boxes: &[ShapeBox], triangles: &[[[f64; 3]; 3]]) -> Result<Self> {
        if boxes.len() + triangles.len() > Collider::MAX_PARTS {
            let too_many = Problem::TooLarge { limit: Collider::MAX_PARTS, unit: "parts" };
            return Err(PhysicsError::new("boxes and triangles", too_many));
        }
        let mut kept = Vec::with_capacity(triangles.len());
        let mut part_bounds = Vec::with_capacity(boxes.len() + triangles.len());
        for (index, part) in boxes.iter().enumerate() {
            check_box(part).map_err(|error| error.at(index))?;
            part_bounds.push(Aabb::between(part.min, part.max));
        }
        for (index, &corners) in triangles.iter().enumerate() {
            for corner in corners {
                bounded("triangles", corner, MAX_COLLIDER_REACH)
                    .map_err(|error| error.at(index))?;
            }
            if let Some(triangle) = Triangle::new(corners) {
                kept.push(corners);
                part_bounds.push(triangle.bounds);
            }
        }
        let bounds = part_bounds.iter().copied().reduce(|all, one| all.union(&one));
        let bounds = bounds.ok_or(PhysicsError::new("a collider", Problem::Empty))?;
        let zoom = zoom_for(&part_bounds);
        let mut index = PlaceIndex::default();
        for Aabb { min, max } in part_bounds {
            index.push((min * zoom).into(), (max * zoom).into());
        }
        Ok(Self { boxes: boxes.into(), triangles: kept, index, zoom, bounds, stamp: Stamp::new() })
    }

    /// Visits the index of each part whose bounds touch an area.
    pub fn each_near(&self, area: &Aabb, visit: &mut dyn FnMut(usize)) {
        let Aabb { min, max } = area.intersection(&self.bounds);
        if min.cmple(max).all() {
            self.index.each_touching(&Aabb { min: min * self.zoom, max: max * self.zoom }, visit);
        }
    }

    /// Visits at least those that a ray meets. Each visit gives how far the ray still matters.
    pub fn each_along(
        &self,
        origin: DVec3,
        direction: DVec3,
        reach: f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) {
        // No part is nearer or farther than these.
        let to_middle = (self.bounds.middle() - origin).dot(direction);
        let half_diagonal = (self.bounds.max - self.bounds.min).length() / 2.0 + 1e-3;
        let start = (to_middle - half_diagonal).max(0.0);
        let zoomed =
            |distance: f64| (distance.min(to_middle + half_diagonal) - start).max(0.0) * self.zoom;
        let origin = (origin + direction * start) * self.zoom;
        self.index.each_along(origin.into(), direction.into(), zoomed(reach), &mut |part| {
            zoomed(visit(part))
        });
    }

    pub fn boxes(&self) -> &[ShapeBox] {
        &self.boxes
    }

    pub fn triangles(&self) -> &[[[f64; 3]; 3]] {
        &self.triangles
    }

    /// The part with an index, in the world. Rounding may leave a sliver of a triangle no area there.
    pub fn part(&self, index: usize, transform: &Transform) -> Option<Part> {
        if let Some(&ShapeBox { min, max }) = self.boxes.get(index) {
            let local = Aabb::between(min, max);
            return Some(if transform.is_turned() {
                Part::TurnedBox { local, transform: *transform }
            } else {
                Part::Box(local.shifted(transform.position))
            });
        }
        let corners = self.triangles[index - self.boxes.len()];
        Triangle::new(corners.map(|corner| transform.to_world(corner.into()).into()))
            .map(Part::Triangle)
    }

    /// How far its farthest point can be from its origin.
    pub fn radius(&self) -> f64 {
        DVec3::max(self.bounds.min.abs(), self.bounds.max.abs()).length()
    }

    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.boxes.capacity() * size_of::<ShapeBox>()
            + self.triangles.capacity() * size_of::<[[f64; 3]; 3]>()
            + self.index.memory_bytes()
    }
}

/// A power of two that makes the usual part about as large as suits the index, which is made for bodies.
fn zoom_for(parts: &[Aabb]) -> f64 {
    let total: f64 = parts.iter().map(|part| (part.max - part.min).max_element()).sum();
    let usual_size = total / parts.len() as f64;
    [8.0, 4.0, 2.0].into_iter().find(|zoom| usual_size * zoom <= 2.0).unwrap_or(1.0)
}

fn check_box(part: &ShapeBox) -> Result {
    bounded("the min of boxes", part.min, MAX_COLLIDER_REACH)?;
    for axis in 0..3 {
        within(
            "the max of boxes",
            part.max[axis],
            part.min[axis] + THINNEST_BOX,
            MAX_COLLIDER_REACH,
        )?;
    }
    Ok(())
}
