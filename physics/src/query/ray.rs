//! Rays, and what they hit.

use voxrt_core::{BlockId, BlockPos, Face};

use super::march::March;
use crate::angle::unit_direction;
use crate::error::{Result, near_space, within};
use crate::{BodyId, ColliderId, HitKind, MAX_REACH, Scene};

/// A ray to cast. Its fields choose what stops it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: [f64; 3],
    /// Where it points. Any length but zero will do.
    pub direction: [f64; 3],
    /// How far it goes, in blocks: from 0 to [`MAX_REACH`].
    pub reach: f64,
    /// Which shape of a block stops it.
    pub shape: RayShape,
    /// Whether fluids stop it too.
    pub fluids: bool,
    /// Whether the sources of fluids do, as for a bucket, which reaches through flowing water.
    pub sources: bool,
    /// Whether the scene's bodies stop it too.
    pub bodies: bool,
    /// The body that casts it, which never stops it.
    pub caster: Option<BodyId>,
    /// Whether colliders stop it, as they do by default.
    pub colliders: bool,
}

/// Which shape of a block stops a ray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RayShape {
    /// What a player points at, plants and torches included.
    #[default]
    Outline,
    /// What stops a body or an arrow.
    Collision,
}

/// The first thing in a ray's way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it is.
    pub kind: HitKind,
    /// The block's own cell, even where its shape leaves it. For a triangle or a body, the cell
    /// just behind `point`.
    pub position: BlockPos,
    /// The block, or [`BlockId::UNKNOWN`]. It is air for a body and for host geometry.
    pub block: BlockId,
    /// Exactly where the ray ends.
    pub point: [f64; 3],
    /// The surface's unit normal, on the ray's side. Inside a hollow block such as a hopper, it is
    /// that of the opening by which the ray came in.
    pub normal: [f64; 3],
    /// The side nearest to `normal`. A block placed here goes in `position.neighbour(face)`.
    pub face: Face,
    /// From the origin to `point`, in blocks.
    pub distance: f64,
    /// Whether the ray began inside. The distance is then 0, and the face opposes the ray.
    pub inside: bool,
    /// The body, if it is one.
    pub body: Option<BodyId>,
    /// The collider, if it is one.
    pub collider: Option<ColliderId>,
}

impl Ray {
    /// A ray that stops at outlines and passes through fluids and bodies.
    pub fn new(origin: [f64; 3], direction: [f64; 3], reach: f64) -> Self {
        Self {
            origin,
            direction,
            reach,
            shape: RayShape::Outline,
            fluids: false,
            sources: false,
            bodies: false,
            caster: None,
            colliders: true,
        }
    }

    /// Has every body stop it but the one that casts it.
    pub fn caster(self, caster: BodyId) -> Self {
        Self { bodies: true, caster: Some(caster), ..self }
    }
}

impl Scene<'_> {
    /// The first thing within a ray's reach that stops it. An unknown cell always does.
    ///
    /// # Errors
    /// If the direction is zero, or a number is not finite or out of range.
    pub fn raycast(&self, ray: &Ray) -> Result<Option<RayHit>> {
        near_space("origin", ray.origin)?;
        within("reach", ray.reach, 0.0, MAX_REACH)?;
        let mut march = March::new(self, ray, unit_direction(ray.direction)?);
        march.walk_cells();
        if let Some(geometry) = self.geometry.filter(|_| ray.colliders) {
            march.test_colliders(&geometry.colliders);
        }
        if let Some(bodies) = self.bodies.filter(|_| ray.bodies) {
            march.test_bodies(bodies);
        }
        Ok(march.finish())
    }
}
