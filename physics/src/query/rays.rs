//! Many rays in one call, with flat arrays in and out.

use std::ops::Range;

use voxrt_core::{BlockId, BlockPos};

use crate::batch::map_mut;
use crate::error::{Result, length, within};
use crate::{BodyId, MAX_REACH, Ray, RayHit, RayShape, Scene};

/// The rays that a thread takes at a time.
const RAYS_PER_TASK: usize = 256;

/// Rays that differ only in their origins and directions, such as those of a depth camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rays<'a> {
    /// Where they start: one point for each ray, or one for all.
    pub origins: &'a [[f64; 3]],
    /// Where each points. Any length but zero will do.
    pub directions: &'a [[f64; 3]],
    /// How far they go, in blocks: from 0 to [`MAX_REACH`].
    pub reach: f64,
    /// Which shape of a block stops them.
    pub shape: RayShape,
    /// Whether fluids stop them too.
    pub fluids: bool,
    /// Whether the scene's bodies stop them too.
    pub bodies: bool,
    /// The body that casts them, which never stops them.
    pub caster: Option<BodyId>,
}

/// What [`Rays`] hit. Each list has an item for each ray, which is that field of its [`RayHit`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RayHits {
    /// How far it went, in blocks. For a miss this is infinite, and the other lists hold zeros.
    pub distances: Vec<f64>,
    /// The block, or [`BlockId::UNKNOWN`]. It is air for a body and for host geometry.
    pub blocks: Vec<BlockId>,
    /// The block's own cell. For a triangle or a body, the cell just behind the hit.
    pub positions: Vec<BlockPos>,
    /// The surface's unit normal, on the ray's side.
    pub normals: Vec<[f64; 3]>,
    /// The id of the body, or 0 if it is none.
    pub bodies: Vec<u64>,
    /// The id of the collider, or 0 if it is none.
    pub colliders: Vec<u64>,
}

impl<'a> Rays<'a> {
    /// Rays that stop at outlines and pass through fluids and bodies.
    pub fn new(origins: &'a [[f64; 3]], directions: &'a [[f64; 3]], reach: f64) -> Self {
        let shape = RayShape::Outline;
        Self { origins, directions, reach, shape, fluids: false, bodies: false, caster: None }
    }

    /// Has every body stop them but the one that casts them.
    pub fn caster(self, caster: BodyId) -> Self {
        Self { bodies: true, caster: Some(caster), ..self }
    }

    fn ray(&self, index: usize) -> Ray {
        let Self { origins, directions, reach, shape, fluids, bodies, caster } = *self;
        let origin = if let [shared] = origins { *shared } else { origins[index] };
        Ray {
            origin,
            direction: directions[index],
            reach,
            shape,
            fluids,
            sources: false,
            bodies,
            caster,
            colliders: true,
        }
    }
}

impl RayHits {
    fn with_capacity(rays: usize) -> Self {
        Self {
            distances: Vec::with_capacity(rays),
            blocks: Vec::with_capacity(rays),
            positions: Vec::with_capacity(rays),
            normals: Vec::with_capacity(rays),
            bodies: Vec::with_capacity(rays),
            colliders: Vec::with_capacity(rays),
        }
    }

    fn push(&mut self, hit: Option<&RayHit>) {
        self.distances.push(hit.map_or(f64::INFINITY, |hit| hit.distance));
        self.blocks.push(hit.map_or(BlockId::AIR, |hit| hit.block));
        self.positions.push(hit.map_or(BlockPos::default(), |hit| hit.position));
        self.normals.push(hit.map_or([0.0; 3], |hit| hit.normal));
        self.bodies.push(hit.and_then(|hit| hit.body).map_or(0, |id| id.0));
        self.colliders.push(hit.and_then(|hit| hit.collider).map_or(0, |id| id.0));
    }

    fn append(&mut self, later: &Self) {
        self.distances.extend_from_slice(&later.distances);
        self.blocks.extend_from_slice(&later.blocks);
        self.positions.extend_from_slice(&later.positions);
        self.normals.extend_from_slice(&later.normals);
        self.bodies.extend_from_slice(&later.bodies);
        self.colliders.extend_from_slice(&later.colliders);
    }
}

impl Scene<'_> {
    /// Casts many rays, each as [`Self::raycast`] would. It uses threads as [`Self::step_all`] does.
    ///
    /// # Errors
    /// If there is neither one origin nor one for each direction, or a ray cannot be cast. The
    /// error's index is that of the first such ray.
    pub fn raycast_all(&self, rays: &Rays) -> Result<RayHits> {
        let count = rays.directions.len();
        if rays.origins.len() != 1 {
            length("origins", rays.origins.len(), count)?;
        }
        within("reach", rays.reach, 0.0, MAX_REACH)?;
        let mut tasks = vec![(); count.div_ceil(RAYS_PER_TASK)];
        let parts = map_mut(&mut tasks, 1, |task, ()| {
            let first = task * RAYS_PER_TASK;
            self.raycast_some(rays, first..count.min(first + RAYS_PER_TASK))
        });
        let mut hits = RayHits::with_capacity(count);
        for part in parts {
            hits.append(&part?);
        }
        Ok(hits)
    }

    fn raycast_some(&self, rays: &Rays, indices: Range<usize>) -> Result<RayHits> {
        let mut hits = RayHits::with_capacity(indices.len());
        for index in indices {
            let hit = self.raycast(&rays.ray(index)).map_err(|error| error.at(index))?;
            hits.push(hit.as_ref());
        }
        Ok(hits)
    }
}
