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
    /// The boxes and then the triangles, by place.
    pub index: PlaceIndex,
    pub bounds: Aabb,
    pub stamp: Stamp,
}

impl Shape {
    pub fn new(boxes: &[ShapeBox], triangles: &[[[f64; 3]; 3]]) -> Result<Self> {
        if boxes.len() + triangles.len() > Collider::MAX_PARTS {
            let too_many = Problem::TooLarge { limit: Collider::MAX_PARTS, unit: "parts" };
            return Err(PhysicsError::new("boxes and triangles", too_many));
        }
        let mut shape = Self {
            boxes: boxes.into(),
            triangles: Vec::with_capacity(triangles.len()),
            index: PlaceIndex::default(),
            bounds: Aabb::EMPTY,
            stamp: Stamp::new(),
        };
        for (index, part) in boxes.iter().enumerate() {
            check_box(part).map_err(|error| error.at(index))?;
            shape.add_to_index(&Aabb::between(part.min, part.max));
        }
        for (index, &corners) in triangles.iter().enumerate() {
            for corner in corners {
                bounded("triangles", corner, MAX_COLLIDER_REACH)
                    .map_err(|error| error.at(index))?;
            }
            if let Some(triangle) = Triangle::new(corners) {
                shape.triangles.push(corners);
                shape.add_to_index(&triangle.bounds);
            }
        }
        if shape.index.len() == 0 {
            return Err(PhysicsError::new("a collider", Problem::Empty));
        }
        Ok(shape)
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

    fn add_to_index(&mut self, bounds: &Aabb) {
        self.index.push(bounds.min.into(), bounds.max.into());
        self.bounds = self.bounds.union(bounds);
    }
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
