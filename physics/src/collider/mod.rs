//! Colliders: solid things of the host's that move, such as lifts, crates and doors.
//!
//! A collider is a [`Shape`] at a [`Transform`]. It adds to the blocks, to the regions and to the other
//! colliders, and says nothing of whether a cell is known. A tick meets it where it stands. When it
//! moves, it carries and pushes bodies at once, in a [`Shove`].

mod part;
mod set;
mod shape;
mod shove;
mod transform;

use std::sync::Arc;

use glam::DVec3;
use voxrt_core::ShapeBox;

pub(crate) use part::Part;
pub(crate) use set::ColliderSet;
pub(crate) use shape::Shape;
pub(crate) use shove::ShoveMemory;
pub use shove::{Shove, ShoveExt};
use transform::Transform;

use crate::MAX_COLLIDER_REACH;
use crate::aabb::Aabb;
use crate::error::{Result, within};
use crate::host::Stamp;

/// Names a collider. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(pub u64);

/// Boxes and triangles that move as one. Its clones share the shape.
///
/// ```
/// # use voxrt_physics::{Collider, ColliderId};
/// let lift = Collider::of_box([3.0, 0.5, 3.0], [0.0, 64.0, 0.0])?.with_id(ColliderId(7));
/// assert_eq!(lift.bounds(), ([-1.5, 64.0, -1.5], [1.5, 64.5, 1.5]));
/// # Ok::<(), voxrt_physics::PhysicsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collider {
    id: Option<ColliderId>,
    pub(crate) shape: Arc<Shape>,
    transform: Transform,
    /// Changes whenever it appears somewhere without having moved there.
    pub(crate) arrival: Stamp,
}

/// Where a collider is by the end of a tick. A position alone is one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderMove {
    /// Where its origin is.
    pub position: [f64; 3],
    /// How it is turned about that, as the x, y, z and w of a quaternion. With `None` it does not turn.
    pub rotation: Option<[f64; 4]>,
    /// Whether it appears there, and so carries and pushes no body.
    pub teleport: bool,
}

impl Collider {
    /// The most boxes and triangles of one collider, together.
    pub const MAX_PARTS: usize = 1 << 16;

    /// One box, whose origin is the middle of its base.
    ///
    /// # Errors
    /// If a side is not above 0, or a number is not finite or out of range.
    pub fn of_box(size: [f64; 3], position: [f64; 3]) -> Result<Self> {
        for side in size {
            within("size", side, shape::THINNEST_BOX, MAX_COLLIDER_REACH)?;
        }
        let [width, height, depth] = size;
        let min = [-width / 2.0, 0.0, -depth / 2.0];
        let max = [width / 2.0, height, depth / 2.0];
        Self::new(&[ShapeBox { min, max }], &[], position)
    }

    /// Solid boxes, and triangles that are solid from both sides, all measured from its origin.
    /// Triangles with no area are left out.
    ///
    /// # Errors
    /// If nothing is left, there is more than [`Self::MAX_PARTS`], a box has no volume, or a number is
    /// not finite or out of range.
    pub fn new(
        boxes: &[ShapeBox],
        triangles: &[[[f64; 3]; 3]],
        position: [f64; 3],
    ) -> Result<Self> {
        let transform = Transform::IDENTITY.moved(&position.into())?;
        Ok(Self {
            id: None,
            shape: Shape::new(boxes, triangles)?.into(),
            transform,
            arrival: Stamp::new(),
        })
    }

    /// Has it added under an id of the host's own, such as that of an entity in its engine.
    pub fn with_id(self, id: ColliderId) -> Self {
        Self { id: Some(id), ..self }
    }

    /// Turns it about its origin, by the x, y, z and w of a quaternion of any length but zero.
    pub fn with_rotation(self, rotation: [f64; 4]) -> Result<Self> {
        let turn = ColliderMove::to(self.position()).rotation(rotation);
        Ok(Self { transform: self.transform.moved(&turn)?, ..self })
    }

    /// Where its origin is.
    pub fn position(&self) -> [f64; 3] {
        self.transform.position.into()
    }

    /// How it is turned: the x, y, z and w of a quaternion of length 1.
    pub fn rotation(&self) -> [f64; 4] {
        self.transform.rotation.to_array()
    }

    /// Its boxes, from its origin and not turned.
    pub fn boxes(&self) -> &[ShapeBox] {
        self.shape.boxes()
    }

    /// Its triangles, likewise.
    pub fn triangles(&self) -> &[[[f64; 3]; 3]] {
        self.shape.triangles()
    }

    /// The least and the greatest corner of a box around all of it.
    pub fn bounds(&self) -> ([f64; 3], [f64; 3]) {
        self.placed().bounds().corners()
    }

    fn placed(&self) -> PlacedShape<'_> {
        PlacedShape { shape: &self.shape, transform: self.transform }
    }
}

impl ColliderMove {
    /// A move to a position, with no turn.
    pub fn to(position: [f64; 3]) -> Self {
        Self { position, rotation: None, teleport: false }
    }

    /// Sets the rotation.
    pub fn rotation(self, rotation: [f64; 4]) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    /// Sets whether it is a teleport.
    pub fn teleport(self, teleport: bool) -> Self {
        Self { teleport, ..self }
    }
}

/// Checking a move that has come from elsewhere.
#[easy_ext::ext(ColliderMoveExt)]
pub impl ColliderMove {
    /// The position and the rotation that a collider which was not turned would get by it.
    fn checked_pose(&self) -> Result<([f64; 3], [f64; 4])> {
        let Transform { position, rotation } = Transform::IDENTITY.moved(self)?;
        Ok((position.into(), rotation.to_array()))
    }
}

impl From<[f64; 3]> for ColliderMove {
    fn from(position: [f64; 3]) -> Self {
        Self::to(position)
    }
}

/// A shape somewhere in the world.
#[derive(Clone, Copy)]
struct PlacedShape<'a> {
    shape: &'a Shape,
    transform: Transform,
}

impl PlacedShape<'_> {
    fn bounds(&self) -> Aabb {
        self.transform.box_to_world(&self.shape.bounds)
    }

    /// Visits at least the parts that touch an area.
    fn each_part_near(&self, area: &Aabb, visit: &mut dyn FnMut(&Part)) {
        let local = self.transform.box_to_local(area).grown(1e-6);
        self.shape.each_near(&local, &mut |index| {
            self.shape.part(index, &self.transform).inspect(|part| visit(part));
        });
    }

    /// Visits at least the parts that a ray meets. Each visit gives how far the ray still matters.
    fn each_part_along(
        &self,
        origin: DVec3,
        direction: DVec3,
        reach: f64,
        visit: &mut dyn FnMut(&Part) -> f64,
    ) {
        let origin = self.transform.to_local(origin);
        let direction = self.transform.rotation.conjugate() * direction;
        self.shape.each_along(origin, direction, reach, &mut |index| {
            self.shape.part(index, &self.transform).map_or(reach, |part| visit(&part))
        });
    }

    fn overlaps(&self, area: &Aabb) -> bool {
        let mut overlaps = false;
        self.each_part_near(area, &mut |part| overlaps = overlaps || part.overlaps(area));
        overlaps
    }
}
