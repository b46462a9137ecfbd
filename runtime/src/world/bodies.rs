//! The bodies in a world, and what rays meet in it.

use voxrt_physics::{Body, BodyId, HostGeometry, Input, Playout, Ray, RayHit, Scene, StepEvents};

use super::World;
use crate::WorldError;
use crate::error::Result;

/// Below this many, bodies step faster than threads wake.
const MANY_BODIES: usize = 128;

impl World {
    /// The blocks, the host's geometry and the bodies, for box queries and for bodies that the host keeps.
    #[inline]
    pub fn scene(&self) -> Scene<'_> {
        let scene = Scene::new(&self.map).with_geometry(&self.geometry).with_bodies(&self.bodies);
        self.dimension().configure(scene)
    }

    /// The ground that is not blocks, which bodies and rays meet together with them.
    pub fn geometry_mut(&mut self) -> &mut HostGeometry {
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
        let (ids, inputs): (Vec<_>, Vec<_>) = steps.iter().copied().unzip();
        let mut seen = foldhash::HashSet::default();
        let copy = |&id: &BodyId| match seen.insert(id) {
            true => self.body(id).copied(),
            false => Err(WorldError::RepeatedBody(id)),
        };
        let mut bodies: Vec<Body> = ids.iter().map(copy).collect::<Result<_>>()?;
        let scene = self.scene();
        let mut step = || scene.step_all(&mut bodies, &inputs);
        let events = if ids.len() < MANY_BODIES { step() } else { self.pool.install(step) }?;
        for (id, body) in ids.into_iter().zip(bodies) {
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
}
