//! Projectiles: points that fly under gravity and drag until they hit something.

use glam::DVec3;
use voxrt_core::{FluidKind, SectionPos};

use crate::aabb::{Aabb, cell_at};
use crate::error::{Result, within};
use crate::limits::EXTENT;
use crate::world::CellReader;
use crate::{Body, BodyId, HitKind, Look, MAX_SPEED, Ray, RayHit, RayShape, Scene};

/// A projectile stays stuck in what is no farther than this from it.
const GRIP: f64 = 0.06;

/// How a projectile flies. The defaults are an arrow's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projectile {
    /// In blocks per tick squared, from −1 to 1. The default is 0.05.
    pub gravity: f64,
    /// The share of its speed that it keeps from tick to tick, from 0 to 1. The default is 0.99.
    pub drag: f32,
    /// The same in water. The default is 0.6.
    pub water_drag: f32,
    /// The body that it never hits.
    pub shooter: Option<BodyId>,
    /// Whether a world leaves it stuck in the block or the collider that it hits. By default it is removed.
    pub sticks: bool,
    /// The ticks that it may still fly, after which a world removes it. The default is 1,200.
    pub lifetime: u32,
}

/// What became of a projectile in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Flight {
    /// It flies on.
    Free,
    /// It is at the point of this hit, and still has the velocity that it came with.
    Hit(RayHit),
    /// Its way leads into this section, which is unknown or lacks a region that is awaited. It has
    /// not moved.
    Waiting(SectionPos),
}

impl Default for Projectile {
    fn default() -> Self {
        Self {
            gravity: 0.05,
            drag: 0.99,
            water_drag: 0.6,
            shooter: None,
            sticks: false,
            lifetime: 1200,
        }
    }
}

impl Projectile {
    /// An arrow of a body's.
    pub fn shot_by(shooter: BodyId) -> Self {
        Self { shooter: Some(shooter), ..Self::default() }
    }

    /// Checks that its numbers are in their ranges.
    pub fn check(&self) -> Result {
        within("gravity", self.gravity, -1.0, 1.0)?;
        within("drag", self.drag, 0.0, 1.0)?;
        within("water_drag", self.water_drag, 0.0, 1.0)
    }
}

impl Scene<'_> {
    /// Moves a body by one tick as a projectile: by its velocity, which drag and then gravity change.
    /// It is a point, and turns to face the way that it flies. It cannot pass through anything.
    ///
    /// # Errors
    /// If a number of the projectile is out of range. The body is then unchanged.
    pub fn fly(&self, body: &mut Body, projectile: &Projectile) -> Result<Flight> {
        projectile.check()?;
        let position = DVec3::from(body.position);
        let velocity = DVec3::from(body.velocity);
        let look = Look::from_direction(body.velocity).ok();
        let hit = match look {
            Some(_) => self.raycast(&ray_of_flight(position, velocity, projectile))?,
            None => None,
        };
        if let Some(RayHit { kind: HitKind::Unknown, position, .. }) = hit {
            return Ok(Flight::Waiting(position.section()));
        }
        let end = hit.map_or(position + velocity, |hit| hit.point.into());
        if let Some(geometry) = self.awaited_geometry()
            && let Some(gap) = geometry.first_gap(&Aabb::around(&[position, end]).grown(GRIP))
        {
            return Ok(Flight::Waiting(gap));
        }
        let in_water = self.is_in_water(position);
        let drag = if in_water { projectile.water_drag } else { projectile.drag };
        let slowed = velocity * f64::from(drag) - DVec3::Y * projectile.gravity;

        let body = &mut body.state;
        body.memory.previous_eye = Some(body.eye());
        body.position = limited(end, EXTENT);
        body.velocity = limited(if hit.is_some() { velocity } else { slowed }, MAX_SPEED);
        body.in_water = in_water;
        body.on_ground = false;
        Look { yaw: body.yaw, pitch: body.pitch } = look.unwrap_or(body.look());
        Ok(hit.map_or(Flight::Free, Flight::Hit))
    }

    fn is_in_water(&self, point: DVec3) -> bool {
        let reader = CellReader::new(self);
        let fluid_in = |cell| reader.fluid(cell, reader.block(cell));
        let cell = cell_at(point);
        fluid_in(cell).is_some_and(|fluid| {
            let height = fluid.height_under(fluid_in(cell.offset([0, 1, 0])));
            fluid.kind == FluidKind::Water && point.y < f64::from(cell.y) + f64::from(height)
        })
    }
}

/// Projectiles that a world has left where they hit. Such a one is on the ground, and has no velocity.
#[easy_ext::ext(StuckExt)]
pub impl Scene<'_> {
    /// Whether a projectile is stuck, and what it is stuck in is still there or unknown.
    fn holds_stuck(&self, body: &Body) -> bool {
        grip_of(body)
            .is_some_and(|grip| self.is_free(grip.min.into(), grip.max.into()) == Ok(false))
    }
}

/// The box in which anything solid holds a projectile, if that is stuck.
pub(crate) fn grip_of(body: &Body) -> Option<Aabb> {
    let is_stuck = body.on_ground && body.velocity == [0.0; 3];
    is_stuck.then(|| Aabb::of_point(body.position.into()).grown(GRIP))
}

fn ray_of_flight(position: DVec3, velocity: DVec3, projectile: &Projectile) -> Ray {
    Ray {
        shape: RayShape::Collision,
        bodies: true,
        caster: projectile.shooter,
        ..Ray::new(position.into(), velocity.into(), velocity.length())
    }
}

fn limited(vector: DVec3, limit: f64) -> [f64; 3] {
    vector.to_array().map(|component| component.clamp(-limit, limit))
}
