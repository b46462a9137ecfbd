//! Where a path leads, and how far a place is from there.

use glam::{DVec3, Vec3Swizzles};
use voxrt_core::BlockPos;
use voxrt_physics::HitKind;

use super::moves::cost_of_height;
use super::pilot::REST_RADIUS;
use super::places::Place;
use crate::error::Result;
use crate::{BodyId, World};

/// Another body may hang over an edge, this far from the nearest place.
const LEAST_DISTANCE_TO_BODY: f64 = 1.5;

/// Where a path leads. A cell and a body's id both convert to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// To stand in a cell. On a slab or a carpet, both its own cell and the one above will do.
    Cell(BlockPos),
    /// To be near another body, wherever that goes.
    Body(BodyId),
}

impl From<BlockPos> for Goal {
    fn from(cell: BlockPos) -> Self {
        Self::Cell(cell)
    }
}

impl From<[i32; 3]> for Goal {
    fn from(cell: [i32; 3]) -> Self {
        Self::Cell(cell.into())
    }
}

impl From<BodyId> for Goal {
    fn from(body: BodyId) -> Self {
        Self::Body(body)
    }
}

/// A goal as one search sees it, which stays where it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    /// The middle of the cell's floor, or a body's feet.
    pub point: DVec3,
    pub within: f64,
}

impl Target {
    pub fn of(goal: Goal, within: f64, world: &World) -> Result<Self> {
        Ok(match goal {
            Goal::Cell(cell) => {
                let corner = DVec3::from(cell.checked()?.to_array().map(f64::from));
                Self { point: corner + DVec3::new(0.5, 0.0, 0.5), within }
            }
            Goal::Body(id) => Self {
                point: world.body(id)?.position.into(),
                within: within.max(LEAST_DISTANCE_TO_BODY),
            },
        })
    }

    /// Whether it lies in what is not loaded.
    pub fn is_unknown(&self, world: &World) -> bool {
        let met = world.scene().overlaps(self.point.into(), (self.point + 0.01).into());
        met.iter().flatten().any(|overlap| overlap.kind == HitKind::Unknown)
    }

    pub fn is_met_at(&self, place: &Place) -> bool {
        let offset = place.feet - self.point;
        let is_in_column = offset.xz().abs().max_element() <= 0.5;
        // Feet on a slab, or at the surface of water, also count as being in the cell above.
        let is_on_top = place.has_floor || place.is_at_surface;
        let is_high_enough = if is_on_top { offset.y > -1.0 } else { offset.y >= 0.0 };
        let is_in_cell = is_in_column && is_high_enough && offset.y < 1.0;
        is_in_cell || offset.length() + REST_RADIUS <= self.within
    }

    /// What the way from a point would cost over open ground.
    #[inline]
    pub fn estimate_from(&self, feet: DVec3) -> f64 {
        (estimate(feet, self.point) - self.within).max(0.0)
    }
}

/// What the way between two points would cost over open ground, in eight directions.
#[inline]
pub(super) fn estimate(from: DVec3, to: DVec3) -> f64 {
    let offset = to - from;
    let across = offset.xz().abs();
    let level = across.max_element() + (std::f64::consts::SQRT_2 - 1.0) * across.min_element();
    level + cost_of_height(offset.y)
}
