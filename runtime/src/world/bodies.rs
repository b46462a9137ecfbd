//! The bodies in a world, and what rays meet in it.

use voxrt_physics::{Body, HostGeometry, Input, Playout, Ray, RayHit, Scene, StepEvents};

use super::World;
use crate::WorldError;
use crate::error::Result;

/// Below this many, bodies step faster than threads wake.
const MANY_BODIES: usize = 128;

/// Names a body of one world. Ids are never reused, and none is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u64);

impl World {
    /// The blocks and the host's geometry, for box queries and for bodies that the host keeps.
    #[inline]
    pub fn scene(&self) -> Scene<'_> {
        scene(&self.map, &self.geometry, self.has_fast_lava())
    }

    /// The ground that is not blocks, which bodies and rays meet together with them.
    pub fn geometry_mut(&mut self) -> &mut HostGeometry {
        &mut self.geometry
    }

    /// Adds a body.
    pub fn add_body(&mut self, body: Body) -> BodyId {
        self.last_body += 1;
        self.bodies.insert(BodyId(self.last_body), body);
        BodyId(self.last_body)
    }

    /// Removes a body, and returns it.
    pub fn remove_body(&mut self, id: BodyId) -> Result<Body> {
        self.bodies.remove(&id).ok_or(WorldError::NoSuchBody(id))
    }

    /// A body, to read or to copy.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        self.bodies.get(&id).ok_or(WorldError::NoSuchBody(id))
    }

    /// A body, to teleport, push or restore.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<&mut Body> {
        self.bodies.get_mut(&id).ok_or(WorldError::NoSuchBody(id))
    }

    /// Every body, oldest first.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (BodyId, &Body)> {
        self.bodies.iter().map(|(&id, body)| (id, body))
    }

    /// Moves a body by one tick of 50 ms.
    #[inline]
    pub fn step(&mut self, id: BodyId, input: &Input) -> Result<StepEvents> {
        let has_fast_lava = self.has_fast_lava();
        let body = self.bodies.get_mut(&id).ok_or(WorldError::NoSuchBody(id))?;
        Ok(scene(&self.map, &self.geometry, has_fast_lava).step(body, input)?)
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
        self.bodies.extend(ids.into_iter().zip(bodies));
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

    /// The first block, host geometry or unknown cell within a ray's reach.
    pub fn raycast(&self, ray: &Ray) -> Result<Option<RayHit>> {
        Ok(self.scene().raycast(ray)?)
    }

    /// The same, but every body other than `caster` stops the ray too, and is named if it does.
    pub fn raycast_with_bodies(
        &self,
        ray: &Ray,
        caster: Option<BodyId>,
    ) -> Result<Option<(RayHit, Option<BodyId>)>> {
        let others = || self.bodies().filter(|&(id, _)| Some(id) != caster);
        let hit = self.scene().raycast_with_bodies(ray, others().map(|(_, body)| body))?;
        Ok(hit.map(|hit| (hit, hit.body.and_then(|index| Some(others().nth(index)?.0)))))
    }
}

#[inline]
fn scene<'a>(
    map: &'a voxrt_core::SectionMap,
    geometry: &'a HostGeometry,
    has_fast_lava: bool,
) -> Scene<'a> {
    Scene::new(map).with_geometry(geometry).with_fast_lava(has_fast_lava)
}
