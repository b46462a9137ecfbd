//! What colliders add to the answers of a [`Space`]. Their boxes stop a body as blocks do, with more
//! slack, since a collider that moves leaves rounding errors in every contact.

use super::sweep::EMBEDDED;
use super::{SKIN, Space, Surroundings};
use crate::ColliderId;
use crate::aabb::{Aabb, along};
use crate::collider::{ColliderSet, Part};

impl<'world, S: Surroundings<'world>> Space<'_, S> {
    /// The scene's colliders, unless it has none.
    #[inline(always)]
    pub fn colliders(&self) -> Option<&'world ColliderSet> {
        Some(&self.surroundings.geometry()?.colliders).filter(|colliders| !colliders.is_empty())
    }

    /// The collider that overlaps an area. Of several, it is that with the least id.
    #[inline(always)]
    pub fn collider_in(&self, area: &Aabb) -> Option<ColliderId> {
        self.colliders()?.overlapping(area, self.ignored)
    }

    /// Visits the boxes of colliders that overlap an area and are not turned.
    #[inline(always)]
    pub fn each_collider_box(&self, area: &Aabb, mut visit: impl FnMut(&Aabb)) {
        let Some(colliders) = self.colliders() else { return };
        colliders.each_part_near(area, self.ignored, &mut |_, part| match part {
            Part::Box(bounds) if bounds.overlaps(area) => visit(bounds),
            _ => {}
        });
    }

    /// How far a box can go along an axis, if such a box stops it short of `length`.
    #[inline(always)]
    pub(super) fn gap_to_collider(&self, bounds: &Aabb, axis: usize, length: f64) -> Option<f64> {
        self.colliders()?;
        let mut lane = bounds.shrunk(2.0 * SKIN);
        lane.min[axis] = bounds.min[axis];
        lane.max[axis] = bounds.max[axis];
        let mut nearest = length.abs();
        self.each_collider_box(&lane.stretched(along(axis, length)), |obstacle| {
            let gap = match length > 0.0 {
                true => obstacle.min[axis] - bounds.max[axis],
                false => bounds.min[axis] - obstacle.max[axis],
            };
            if gap > -EMBEDDED {
                nearest = nearest.min(gap.max(0.0));
            }
        });
        // Adding zero turns −0 into 0.
        (nearest < length.abs()).then(|| nearest.copysign(length) + 0.0)
    }
}
