//! Moving a world's bodies by a tick, and passing over those at rest.

use voxrt_core::internal::sorted_by;
use voxrt_physics::internal::{
    HostGeometryExt, InputExt, PhysicsErrorExt, RestExt, Step, Stepped, is_idle,
};
use voxrt_physics::{Body, BodyId, Input, Playout, Scene, StepEvents};

use super::World;
use crate::WorldError;
use crate::allocation::check_allocatable_items;
use crate::body_store::sort_key;
use crate::dimension::DimensionExt;
use crate::error::Result;

/// Below this many, bodies step faster than threads wake.
const MANY_BODIES: usize = 128;
/// More than a call needs for each body that it steps or plays.
const STEP_BYTES: usize = 2 * size_of::<Playout>();

/// What a body of the world moves through. It borrows only those fields, so the body can be written.
macro_rules! ground_of {
    ($world:ident) => {
        $world.dimension().configure(Scene::new(&$world.map).with_geometry(&$world.geometry))
    };
}

/// One of the steps of a call.
#[derive(Clone, Copy)]
struct Listed {
    /// Its place in the call's list.
    index: usize,
    slot: usize,
}

impl World {
    /// Moves a body by one tick of 50 ms.
    ///
    /// # Errors
    /// If a number of the input is out of range, or the body is a projectile.
    #[inline]
    pub fn step(&mut self, id: BodyId, input: &Input) -> Result<StepEvents> {
        let slot = self.slot_to_step(id)?;
        if is_idle(input, self.bodies.at(slot)) {
            return Ok(self.step_idly(slot, input));
        }
        Ok(ground_of!(self).step(self.bodies.at_mut(slot), input)?)
    }

    /// Moves many bodies by one tick, on the world's threads: all of them, or on an error none. A body
    /// that is at rest and holds no key is passed over, with the same result.
    pub fn step_all(&mut self, steps: &[(BodyId, Input)]) -> Result<Vec<StepEvents>> {
        check_allocatable_items(steps.len(), STEP_BYTES)?;
        let mut listed = self.checked_steps(steps)?;
        self.wake_where_geometry_changed();
        let mut events = vec![StepEvents::default(); steps.len()];
        listed.retain(|&Listed { index, slot }| match self.bodies.rest_events(slot) {
            Some(at_rest) if is_idle(&steps[index].1, self.bodies.at(slot)) => {
                events[index] = at_rest;
                false
            }
            _ => true,
        });

        let scene = ground_of!(self);
        let slots = Vec::from_iter(listed.iter().map(|listed| listed.slot));
        let with_input = |(body, listed): (_, &Listed)| Step { body, input: steps[listed.index].1 };
        let mut work = Vec::from_iter(self.bodies.all_at_mut(&slots).zip(&listed).map(with_input));
        let mut run = || scene.step_and_watch_all(&mut work);
        let outcomes = if listed.len() < MANY_BODIES { run() } else { self.pool.install(run) };
        for (Listed { index, slot }, stepped) in listed.into_iter().zip(outcomes) {
            events[index] = self.note_step(slot, stepped);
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

    /// Has a body passed over from now on. An edit must then reach it, also one of a long run.
    pub(super) fn put_to_rest(&mut self, slot: usize, events: StepEvents) {
        self.bodies.put_to_rest(slot, events);
        self.edit_run.end();
    }

    /// Must come before any look at whether a body is at rest.
    #[inline]
    pub(super) fn wake_where_geometry_changed(&mut self) {
        while self.geometry.has_changed()
            && let Some((min, max)) = self.geometry.take_changed_area()
        {
            self.bodies.wake_near(min, max);
        }
    }

    #[inline]
    fn slot_to_step(&self, id: BodyId) -> Result<usize> {
        let slot = self.bodies.slot_of(id)?;
        if self.bodies.flies(slot) { Err(WorldError::SteppedProjectile(id)) } else { Ok(slot) }
    }

    /// The steps of a call in the order of their slots, if each can be taken.
    fn checked_steps(&self, steps: &[(BodyId, Input)]) -> Result<Vec<Listed>> {
        let mut listed = Vec::with_capacity(steps.len());
        for (index, (id, input)) in steps.iter().enumerate() {
            listed.push(Listed { index, slot: self.slot_to_step(*id)? });
            input.check().map_err(|error| error.for_item(index))?;
        }
        if !listed.is_sorted_by_key(|listed| listed.slot) {
            listed = sorted_by(listed, |listed| sort_key(listed.slot as u64));
        }
        match listed.windows(2).find(|pair| pair[0].slot == pair[1].slot) {
            Some(pair) => Err(WorldError::RepeatedBody(self.bodies.id_at(pair[0].slot))),
            None => Ok(listed),
        }
    }

    #[inline(never)]
    fn step_idly(&mut self, slot: usize, input: &Input) -> StepEvents {
        self.wake_where_geometry_changed();
        if let Some(events) = self.bodies.rest_events(slot) {
            return events;
        }
        let scene = ground_of!(self);
        let stepped =
            scene.step_and_watch(&mut Step { body: self.bodies.at_mut(slot), input: *input });
        self.note_step(slot, stepped)
    }

    fn note_step(&mut self, slot: usize, stepped: Stepped) -> StepEvents {
        if stepped.is_at_rest {
            self.put_to_rest(slot, stepped.events);
        }
        stepped.events
    }
}
