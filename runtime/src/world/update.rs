//! Bringing a world up to date: its source first, and then light and meshes on its own threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use voxrt_core::SectionPos;
use voxrt_lighting::LightEngine;
use voxrt_mesher::MeshOptions;
use web_time::Instant;

use super::World;
use crate::SectionMesh;
use crate::error::Result;
use crate::internal::StreamingExt;
use crate::meshes::{Made, Urgency};
use crate::source::Pace;

/// The sections that a thread meshes between two looks at the clock.
const MESH_GRAIN: usize = 8;

/// Why an update returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpdateStatus {
    /// All light and all meshes are up to date, and a source has loaded and saved all that it can.
    Done,
    /// The budget is spent, and there is more to do.
    OutOfTime,
    /// The meshes that have not been taken are at their limit. Take them, and update again.
    MeshesFull,
    /// All that is left is in jobs that the host has taken, or waits for them.
    WaitingForJobs,
    /// All that is left is for the source to read or to commit. Update again later.
    WaitingForSource,
}

/// What the scheduler has for whoever asks for work.
pub(super) enum Next {
    Mesh(SectionPos, Urgency),
    /// Light must come first, nearest to this section.
    Light(Option<(SectionPos, Urgency)>),
}

impl World {
    /// Brings all light and then all meshes up to date. A world from [`Self::open`] first loads all
    /// that its viewers want, commits its edits, and unloads what is left behind.
    ///
    /// # Errors
    /// If light would pass the memory limit, or the source has failed to load or to save. What was
    /// done stays done, and the world can go on.
    pub fn update(&mut self) -> Result<UpdateStatus> {
        self.stream(Pace::Whole { retries: true });
        let status = self.light_and_mesh(None)?;
        self.with_source_status(status)
    }

    /// Does as much of an update as fits in a time: small edits first, then what is nearest to a
    /// viewer. It always does something, and may overrun by one job, about a millisecond or two.
    /// A source commits at most five times a second, and tries again once a second what has failed.
    pub fn update_for(&mut self, budget: Duration) -> Result<UpdateStatus> {
        let (deadline, mut left) = (Instant::now().checked_add(budget), budget);
        loop {
            // The source leaves half for light and meshes, and gets what those do not need.
            self.stream(Pace::Frame(left / 2));
            let status = self.light_and_mesh(deadline)?;
            if status != UpdateStatus::Done || self.source_status() != UpdateStatus::OutOfTime {
                return self.with_source_status(status);
            }
            left = deadline.map_or(left, |end| end.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                return self.with_source_status(status);
            }
        }
    }

    /// Brings all light up to date, and leaves the meshes to a later update.
    pub fn update_light(&mut self) -> Result {
        self.light_all()?;
        self.absorb();
        Ok(())
    }

    /// The meshes that have changed since they were last taken, those of small edits first. What
    /// the iterator does not reach stays for the next call.
    pub fn take_meshes(&mut self) -> impl Iterator<Item = SectionMesh> + '_ {
        std::iter::from_fn(|| {
            let (section, packed) = self.meshes.as_mut()?.outbox.take()?;
            Some(SectionMesh { section, packed, blocks: self.map.table().clone() })
        })
    }

    /// Has every mesh made and given again, as when a host has lost its buffers.
    pub fn remesh(&mut self) {
        if let Some(meshes) = &mut self.meshes {
            self.map.positions().for_each(|pos| meshes.republish(&self.map, pos));
        }
    }

    /// What goes into a mesh.
    pub fn mesh_options(&self) -> MeshOptions {
        self.meshes.as_ref().map_or_else(MeshOptions::default, |meshes| meshes.options)
    }

    /// Changes what goes into a mesh, and has every mesh made again.
    pub fn set_mesh_options(&mut self, options: MeshOptions) {
        if let Some(meshes) = self.meshes.as_mut().filter(|meshes| meshes.options != options) {
            meshes.options = options;
            self.remesh();
        }
    }

    /// What an update gives, if light and meshes have this status.
    fn with_source_status(&mut self, status: UpdateStatus) -> Result<UpdateStatus> {
        match self.take_source_error() {
            Some(error) => Err(error),
            None if status == UpdateStatus::Done => Ok(self.source_status()),
            None => Ok(status),
        }
    }

    fn light_and_mesh(&mut self, deadline: Option<Instant>) -> Result<UpdateStatus> {
        let has_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
        let round = if deadline.is_some() { 32 } else { 1024 } * self.pool.threads();
        let mut sections = Vec::new();
        // With no deadline, order does not matter, and all light first keeps every thread busy.
        if deadline.is_none() {
            self.light_all()?;
        }
        self.absorb();
        loop {
            let mut light = None;
            while light.is_none() && sections.len() < round {
                match self.next() {
                    Some(Next::Mesh(pos, urgency)) => sections.push((pos, urgency)),
                    Some(Next::Light(near)) => light = Some(near),
                    None => break,
                }
            }
            match light {
                _ if !sections.is_empty() => self.mesh(&mut sections, has_time),
                Some(near) => self.light(near.map(|(pos, _)| pos), deadline.is_some())?,
                None => break,
            }
            let may_mesh = |m: &crate::meshes::Meshes| m.queue.has_next() && m.outbox.room() > 0;
            if (self.has_light_tasks() || self.meshes.as_ref().is_some_and(may_mesh)) && !has_time()
            {
                return Ok(UpdateStatus::OutOfTime);
            }
        }
        if self.meshes.as_ref().is_none_or(|meshes| meshes.queue.len() == 0) && self.pool.trim() {
            self.light.iter_mut().for_each(LightEngine::trim);
        }
        self.absorb();
        Ok(match &self.meshes {
            Some(m) if m.queue.len() > 0 && m.outbox.room() == 0 => UpdateStatus::MeshesFull,
            Some(meshes) if meshes.queue.len() > 0 => UpdateStatus::WaitingForJobs,
            _ if self.light.as_ref().is_some_and(|l| !l.is_idle()) => UpdateStatus::WaitingForJobs,
            _ => UpdateStatus::Done,
        })
    }

    /// Relights around small edits, and turns all that has been noted into queued work.
    pub(super) fn absorb(&mut self) {
        self.prepare_light();
        if let Some(meshes) = &mut self.meshes {
            meshes.queue.focus(self.viewers.foci());
            meshes.absorb(&self.map);
            if self.light.as_ref().is_some_and(LightEngine::is_idle) {
                meshes.queue.wake(|_| true);
            }
        }
    }

    fn prepare_light(&mut self) {
        if let Some(light) = &mut self.light {
            light.prepare(&self.map);
        }
        self.queue_relit(Urgency::Edit);
    }

    fn light_all(&mut self) -> Result {
        self.prepare_light();
        while self.has_light_tasks() {
            self.light(None, false)?;
        }
        Ok(())
    }

    pub(super) fn queue_relit(&mut self, urgency: Urgency) {
        for pos in self.light.iter_mut().flat_map(LightEngine::take_relit) {
            if let Some(meshes) = &mut self.meshes {
                meshes.outdate(&self.map, pos, urgency);
            }
        }
    }

    /// The most pressing work that can be done now. A section to mesh has left the queue.
    pub(super) fn next(&mut self) -> Option<Next> {
        let has_light_tasks = self.has_light_tasks();
        if let Some(meshes) = self.meshes.as_mut().filter(|meshes| meshes.outbox.room() > 0) {
            while let Some((pos, urgency)) = meshes.queue.pop() {
                if self.light.as_ref().is_none_or(|light| light.is_settled(pos)) {
                    return Some(Next::Mesh(pos, urgency));
                } else if has_light_tasks {
                    meshes.queue.push(pos, urgency);
                    return Some(Next::Light(Some((pos, urgency))));
                }
                meshes.queue.park(pos, urgency);
            }
        }
        has_light_tasks
            .then(|| Next::Light(self.viewers.foci().next().map(|at| (at, Urgency::Bulk))))
    }

    fn has_light_tasks(&self) -> bool {
        self.light.as_ref().is_some_and(LightEngine::has_tasks)
    }

    fn light(&mut self, near: Option<SectionPos>, is_timed: bool) -> Result {
        self.reserve(0)?;
        // Short rounds lose a little to idle threads, and let the limits be checked often.
        let round = if is_timed || self.settings.memory_limit != usize::MAX { 1 } else { 16 };
        let Self { map, light: Some(light), meshes, viewers, pool, .. } = self else {
            return Ok(());
        };
        let tasks = light.take_tasks(map, pool.threads() * round, near);
        pool.for_each(
            (&tasks, 1),
            || true,
            |task, scratch| task.run(map, &mut scratch.light),
            |_, result| {
                light.finish(map, [result]);
                // Queueing the meshes is work for one thread, best done while the others are busy.
                if let Some(meshes) = meshes {
                    meshes.queue.focus(viewers.foci());
                    meshes.absorb(map);
                }
            },
        );
        tasks.iter().for_each(|task| self.wake_around(task));
        self.queue_relit(Urgency::Bulk);
        Ok(())
    }

    /// Meshes as many of the sections as there is time and room for, and queues the rest again.
    fn mesh(
        &mut self,
        sections: &mut Vec<(SectionPos, Urgency)>,
        has_time: impl Fn() -> bool + Sync,
    ) {
        let Self { map, light, meshes: Some(meshes), pool, .. } = self else { return };
        let source = (&*map, light.as_ref().map(LightEngine::light_map));
        let (options, room, quads) = (meshes.options, meshes.outbox.room(), AtomicUsize::new(0));
        let go_on = || quads.load(Relaxed) < room && has_time();
        let done = pool.for_each(
            (sections, MESH_GRAIN),
            go_on,
            |&(pos, _), scratch| {
                let made = Made::new(source, pos, options, scratch);
                quads.fetch_add(made.mesh.quads().len(), Relaxed);
                made
            },
            |&(pos, urgency), made| meshes.outbox.publish(pos, made, urgency),
        );
        sections[done..].iter().for_each(|&(pos, urgency)| meshes.queue.push(pos, urgency));
        sections.clear();
    }
}

/// One half of an update.
#[easy_ext::ext(UpdateExt)]
pub impl World {
    /// An update without the source's part, for a host that answers its requests in between.
    fn update_light_and_meshes(&mut self, budget: Option<Duration>) -> Result<UpdateStatus> {
        self.light_and_mesh(budget.and_then(|budget| Instant::now().checked_add(budget)))
    }
}
