//! Rays.

use voxrt::physics::{HitKind, RayHit, RayShape};
use voxrt::{BodyId, Ray};

use crate::basics::*;
use crate::blocks::vxr_block;
use crate::boundary::*;
use crate::world::*;

/// The ray met nothing.
pub const VXR_HIT_NONE: u32 = 0;
/// A block's shape.
pub const VXR_HIT_BLOCK: u32 = 1;
/// The fluid in a block, or the host's water.
pub const VXR_HIT_FLUID: u32 = 2;
/// One of the host's triangles or masks.
pub const VXR_HIT_GEOMETRY: u32 = 3;
/// A body.
pub const VXR_HIT_BODY: u32 = 4;
/// A cell that has not been loaded.
pub const VXR_HIT_UNKNOWN: u32 = 5;

/// A ray to cast. With its other fields 0, it stops at outlines and passes through fluids.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_ray {
    pub struct_size: u32,
    /// The VXR_SHAPE_ of a block that stops it.
    pub shape: u32,
    pub origin: vxr_vec3,
    /// Any length but zero will do.
    pub direction: vxr_vec3,
    /// How far it goes, from 0 to 16,384 blocks.
    pub reach: f64,
    /// Whether fluids stop it too.
    pub fluids: vxr_bool,
    pub reserved: [u8; 7],
}

/// The first thing in a ray's way. On a miss every field is 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_ray_hit {
    pub struct_size: u32,
    /// A VXR_HIT_ constant.
    pub kind: u32,
    /// The block's own cell. For a triangle or a body, the cell just behind `point`.
    pub position: vxr_block_pos,
    /// The block. It is air for a body and for host geometry.
    pub block: vxr_block,
    /// Exactly where the ray ends.
    pub point: vxr_vec3,
    /// The surface's unit normal, on the ray's side.
    pub normal: vxr_vec3,
    /// From the origin to `point`.
    pub distance: f64,
    /// The id of the body, if it is one.
    pub body: u64,
    /// The VXR_FACE_ nearest to `normal`. A block placed here goes in the cell on that side.
    pub face: u32,
    /// Whether the ray began inside. The distance is then 0.
    pub inside: vxr_bool,
    pub reserved: [u8; 3],
}

records!(vxr_ray, vxr_ray_hit);

impl vxr_ray {
    pub fn ray(self) -> Result<Ray> {
        check_reserved(&self.reserved)?;
        let shape = constant("shape", self.shape, &[RayShape::Outline, RayShape::Collision])?;
        let ray = Ray::new(self.origin.into(), self.direction.into(), self.reach);
        Ok(ray.shape(shape).fluids(self.fluids != 0))
    }
}

pub fn kind_number(kind: HitKind) -> u32 {
    use HitKind::*;
    number(Some(kind), &[None, Some(Block), Some(Fluid), Some(Geometry), Some(Body), Some(Unknown)])
}

impl From<Option<RayHit>> for vxr_ray_hit {
    fn from(hit: Option<RayHit>) -> Self {
        hit.map_or_else(Self::default, |hit| Self {
            kind: kind_number(hit.kind),
            position: hit.position.into(),
            block: hit.block.0,
            point: hit.point.into(),
            normal: hit.normal.into(),
            distance: hit.distance,
            body: hit.body.map_or(0, |id| id.0),
            face: hit.face as u32,
            inside: hit.inside.into(),
            ..Self::default()
        })
    }
}

/// Finds the first block, host geometry or unknown cell within a ray's reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_raycast(
    world: *const vxr_world,
    ray: *const vxr_ray,
    hit: *mut vxr_ray_hit,
) -> vxr_result {
    reading(world, |world| {
        Records::one("hit", hit)?.set(world.raycast(&record("ray", ray)?.ray()?)?)
    })
}

/// The same, but every body other than `caster`, which may be 0, stops the ray too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_raycast_with_bodies(
    world: *const vxr_world,
    ray: *const vxr_ray,
    caster: u64,
    hit: *mut vxr_ray_hit,
) -> vxr_result {
    reading(world, |world| {
        let mut ray = record("ray", ray)?.ray()?.bodies(true);
        ray.caster = (caster != 0).then_some(BodyId(caster));
        Records::one("hit", hit)?.set(world.raycast(&ray)?)
    })
}
