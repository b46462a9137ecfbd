//! What a world's bodies and rays meet besides its blocks: the host's regions and colliders.

use voxrt_physics::internal::{HostGeometryExt, ShoveExt};
use voxrt_physics::{
    Collider, ColliderId, ColliderMove, HostGeometry, Ray, RayHit, RayHits, Rays, Scene, Shove,
};

use super::World;
use crate::allocation::check_allocatable_items;
use crate::dimension::DimensionExt;
use crate::error::Result;

/// Below this many, rays are cast faster than threads wake.
const MANY_RAYS: usize = 512;
/// More than a call needs for each ray that it casts.
const RAY_BYTES: usize = 2 * size_of::<RayHit>();

impl World {
    /// The blocks, the host's geometry and the bodies, for box queries and for bodies that the host keeps.
    #[inline]
    pub fn scene(&self) -> Scene<'_> {
        let scene = Scene::new(&self.map).with_geometry(&self.geometry).with_bodies(&self.bodies);
        self.dimension().configure(scene)
    }

    /// The host's regions and colliders.
    pub fn geometry(&self) -> &HostGeometry {
        &self.geometry
    }

    /// The same, to change: the ground that is not blocks, which bodies and rays meet together with them.
    pub fn geometry_mut(&mut self) -> &mut HostGeometry {
        self.geometry.limit_bytes(self.room_for_geometry());
        &mut self.geometry
    }

    /// Adds a collider, and gives its id. Colliders are not saved.
    ///
    /// # Errors
    /// If it was given an id that is 0 or in use, or the world has no room for it.
    pub fn add_collider(&mut self, collider: Collider) -> Result<ColliderId> {
        Ok(self.geometry_mut().add_collider(collider)?)
    }

    /// Moves a collider to where it is by the end of this tick. It carries, pushes or crushes the
    /// world's bodies at once, and their next steps report that. So move colliders before bodies.
    /// The result does the same to a body that the host keeps, through [`Scene::shove`].
    ///
    /// ```
    /// # use voxrt_physics::{Body, Collider, Input};
    /// # use voxrt_runtime::World;
    /// let mut world = World::new();
    /// let lift = world.add_collider(Collider::of_box([3.0, 0.5, 3.0], [0.0; 3])?)?;
    /// let rider = world.add_body(Body::new([0.0, 0.5, 0.0])?);
    /// world.move_collider(lift, [0.25, 0.5, 0.0])?;
    /// assert_eq!(world.body(rider)?.position, [0.25, 1.0, 0.0]);
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such collider, or a number is not finite or out of range.
    pub fn move_collider(&mut self, id: ColliderId, to: impl Into<ColliderMove>) -> Result<Shove> {
        let shove = self.geometry.move_collider(id, to.into())?;
        if !shove.is_still() {
            self.shove_bodies(&shove);
        }
        self.wake_where_geometry_changed();
        Ok(shove)
    }

    /// Removes a collider, and returns it.
    pub fn remove_collider(&mut self, id: ColliderId) -> Result<Collider> {
        Ok(self.geometry.remove_collider(id)?)
    }

    /// The first thing within a ray's reach that stops it. An unknown cell always does.
    ///
    /// # Errors
    /// If a number of the ray cannot be used, or its caster is not in the world.
    pub fn raycast(&self, ray: &Ray) -> Result<Option<RayHit>> {
        if let Some(caster) = ray.caster {
            self.body(caster)?;
        }
        Ok(self.scene().raycast(ray)?)
    }

    /// Casts many rays on the world's threads, each as [`Self::raycast`] would.
    ///
    /// # Errors
    /// If there is neither one origin nor one for each direction, or a ray cannot be cast.
    pub fn raycast_all(&self, rays: &Rays) -> Result<RayHits> {
        let count = rays.directions.len();
        check_allocatable_items(count, RAY_BYTES)?;
        if let Some(caster) = rays.caster {
            self.body(caster)?;
        }
        let scene = self.scene();
        let cast = || scene.raycast_all(rays);
        Ok(if count < MANY_RAYS { cast() } else { self.pool.install(cast) }?)
    }

    fn shove_bodies(&mut self, shove: &Shove) {
        let (min, max) = shove.bounds();
        for slot in self.bodies.slots_in(min, max) {
            let mut body = *self.bodies.at(slot);
            let has_moved = match self.bodies.flies(slot) {
                true => shove.carry_if_stuck(&mut body),
                false => self.scene().shove(&mut body, shove),
            };
            if has_moved {
                *self.bodies.at_mut(slot) = body;
            }
        }
    }
}
