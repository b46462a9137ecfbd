//! The bodies in a world, and what rays meet in it.

use voxrt_physics::internal::HostGeometryExt;
use voxrt_physics::{
    Body, BodyId, HostGeometry, Input, Playout, Ray, RayHit, RayHits, Rays, Scene, StepEvents,
};

use super::World;
use crate::WorldError;
use crate::allocation::check_allocatable_items;
use crate::dimension::DimensionExt;
use crate::error::Result;

/// Below this many, bodies step faster than threads wake.
const MANY_BODIES: usize = 128;
/// More than a call needs for each body that it steps: a copy, its input and its events.
const STEP_BYTES: usize = 2 * size_of::<Playout>();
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

    /// The ground that is not blocks, which bodies and rays meet together with them.
    pub fn geometry_mut(&mut self) -> &mut HostGeometry {
        self.geometry.limit_bytes(self.room_for_geometry());
        &mut self.geometry
    }

    /// Adds a body.
    pub fn add_body(&mut self, body: Body) -> BodyId {
        self.bodies.add(body)
    }

    /// Removes a body, and returns it.
    pub fn remove_body(&mut self, id: BodyId) -> Result<Body> {
        self.bodies.remove(id)
    }

    /// A body, to read or to copy.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        self.bodies.get(id)
    }

    /// A body, to teleport, push or restore.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<&mut Body> {
        self.bodies.get_mut(id)
    }

    /// Every body, oldest first.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (BodyId, &Body)> {
        self.bodies.iter()
    }

    /// Moves a body by one tick of 50 ms.
    #[inline]
    pub fn step(&mut self, id: BodyId, input: &Input) -> Result<StepEvents> {
        let scene = self.dimension().configure(Scene::new(&self.map).with_geometry(&self.geometry));
        Ok(scene.step(self.bodies.get_mut(id)?, input)?)
    }

    /// Moves many bodies by one tick, on the world's threads: all of them, or on an error none.
    pub fn step_all(&mut self, steps: &[(BodyId, Input)]) -> Result<Vec<StepEvents>> {
        check_allocatable_items(steps.len(), STEP_BYTES)?;
        let mut seen = foldhash::HashSet::default();
        let mut bodies = Vec::with_capacity(steps.len());
        let mut inputs = Vec::with_capacity(steps.len());
        for &(id, input) in steps {
            if !seen.insert(id) {
                return Err(WorldError::RepeatedBody(id));
            }
            bodies.push(*self.body(id)?);
            inputs.push(input);
        }
        let scene = self.scene();
        let mut step = || scene.step_all(&mut bodies, &inputs);
        let events = if steps.len() < MANY_BODIES { step() } else { self.pool.install(step) }?;
        for (&(id, _), body) in steps.iter().zip(bodies) {
            *self.bodies.get_mut(id)? = body;
        }
        Ok(events)
    }

    /// Plays each sequence of inputs from one start, on the world's threads, for a bot that
    /// searches. It changes nothing.
    pub fn play(
        &self,
        start: &Body,
        sequences: &[impl AsRef<[Input]> + Sync],
    ) -> Result<Vec<Playout>> {
        check_allocatable_items(sequences.len(), STEP_BYTES)?;
        let ticks: usize = sequences.iter().map(|inputs| inputs.as_ref().len()).sum();
        let scene = self.scene();
        let play = || scene.play(start, sequences);
        Ok(if ticks < MANY_BODIES { play() } else { self.pool.install(play) }?)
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
}
