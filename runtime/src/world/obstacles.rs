//! What a world hands the block updates: the host's ground, its bodies, and the sections to keep off.

use std::sync::Arc;

use voxrt_core::{BlockId, BlockPos, BlockTable, SectionPos};
use voxrt_physics::internal::HostGeometryExt;
use voxrt_physics::{BodySource, HostGeometry, Ray, Scene};
use voxrt_updates::Obstacles;

use super::unloaded_edits::UnloadedEdits;
use crate::view::Interest;

pub struct WorldObstacles<'a> {
    pub table: Arc<BlockTable>,
    pub geometry: &'a HostGeometry,
    pub bodies: &'a dyn BodySource,
    pub unloaded_edits: &'a UnloadedEdits,
    /// The viewers, if the world unloads what they do not see.
    pub viewers: Option<&'a Interest>,
}

/// The obstacles of a world. It borrows only their fields, so the map can be written meanwhile.
macro_rules! obstacles_of {
    ($world:ident) => {
        $crate::world::obstacles::WorldObstacles {
            table: $world.map.table().clone(),
            geometry: &$world.geometry,
            bodies: &$world.bodies,
            unloaded_edits: &$world.unloaded_edits,
            viewers: $world.source.is_some().then_some(&$world.viewers),
        }
    };
}
pub(super) use obstacles_of;

impl Obstacles for WorldObstacles<'_> {
    fn has_ground(&self) -> bool {
        self.geometry.has_regions() || self.geometry.awaits_regions()
    }

    fn awaits_ground(&self, cell: BlockPos) -> bool {
        self.geometry.awaits_regions() && !self.geometry.covers_cell(cell)
    }

    fn has_ground_between(&self, from: [f64; 3], to: [f64; 3]) -> bool {
        let no_blocks = |_: BlockPos| BlockId::AIR;
        let scene = Scene::from_source(&no_blocks, &self.table).with_geometry(self.geometry);
        // Water or sand that a collider held would hang in the air once that has moved on.
        let mut ray = ray_between(from, to);
        ray.colliders = false;
        matches!(scene.raycast(&ray), Ok(Some(_)))
    }

    fn has_body_in(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        let mut found = self.geometry.has_collider_in(min, max);
        self.bodies.for_each_body_in(min, max, &mut |_, body| {
            let (low, high) = body.bounds();
            found |= (0..3).all(|axis| min[axis] < high[axis] && low[axis] < max[axis]);
        });
        found
    }

    fn withholds(&self, section: SectionPos) -> bool {
        !self.unloaded_edits.is_empty() && self.unloaded_edits.get(section).is_some()
    }

    fn pauses(&self, section: SectionPos) -> bool {
        self.viewers.is_some_and(|viewers| !viewers.has_announced(section))
    }
}

/// A ray that ends at a point.
pub fn ray_between(from: [f64; 3], to: [f64; 3]) -> Ray {
    let direction = std::array::from_fn(|axis| to[axis] - from[axis]);
    Ray::new(from, direction, length(direction))
}

pub fn length([x, y, z]: [f64; 3]) -> f64 {
    (x * x + y * y + z * z).sqrt()
}
