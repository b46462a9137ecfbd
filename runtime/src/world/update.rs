//! Bringing a world up to date: its source first, and then light and meshes on its own threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use voxrt_core::SectionPos;
use voxrt_core::internal::SectionMapExt;
use voxrt_lighting::LightEngine;
use voxrt_lighting::internal::{LightStatusExt, PlanningExt, StitchingExt, TasksExt};
use voxrt_mesher::MeshOptions;
use web_time::Instant;

use super::World;
use crate::SectionMesh;
use crate::error::Result;
use crate::internal::StreamingExt;
use crate::meshes::Urgency;
use crate::source::Pace;

/// The sections that a thread meshes between two looks at the clock.
const MESHES_IN_A_PIECE: usize = 8;
/// The sections for each thread that are taken from the queue at once, with a deadline and with none.
const MESHES_IN_A_TIMED_ROUND: usize = 32;
const MESHES_IN_A_ROUND: usize = 1024;
/// The tasks of light for each thread that are taken at once, where no limit has to be watched.
const LIGHT_TASKS_IN_A_ROUND: usize = 16;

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

/// A section that needs a mesh.
#[derive(Clone, Copy)]
pub(super) struct WaitingSection {
    pub pos: SectionPos,
    pub urgency: Urgency,
}

/// What the scheduler has for whoever asks for work.
pub(super) enum NextWork {
    Mesh(WaitingSection),
    /// Light must come first, starting with what is nearest to a section.
    Light {
        near: Option<WaitingSection>,
    },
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
        let deadline = Instant::now().checked_add(budget);
        let mut left = budget;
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
        self.apply_changes();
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
            for pos in self.map.positions() {
                meshes.republish(&self.map, pos);
            }
        }
    }

    /// Changes what goes into a mesh, and has every mesh made again.
    pub fn set_mesh_options(&mut self, options: MeshOptions) {
        if let Some(meshes) = &mut self.meshes
            && meshes.options != options
        {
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

    /// Works in rounds until all is done or the deadline has passed. A round meshes the sections at the
    /// front of the queue, or if the first of them lacks its light, works out light near it.
    fn light_and_mesh(&mut self, deadline: Option<Instant>) -> Result<UpdateStatus> {
        let has_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
        let is_timed = deadline.is_some();
        let meshes_per_thread = if is_timed { MESHES_IN_A_TIMED_ROUND } else { MESHES_IN_A_ROUND };
        let round_length = meshes_per_thread * self.pool.threads();
        // With no deadline, order does not matter, and all light first keeps every thread busy.
        if !is_timed {
            self.light_all()?;
        }
        self.apply_changes();
        let mut round = Vec::new();
        while let Some(work) = self.next_work() {
            match work {
                NextWork::Light { near } => {
                    self.light_round(near.map(|near| near.pos), is_timed)?
                }
                NextWork::Mesh(first) => {
                    round.push(first);
                    while round.len() < round_length
                        && let Some(NextWork::Mesh(next)) = self.next_work()
                    {
                        round.push(next);
                    }
                    self.mesh_round(&round, has_time);
                    round.clear();
                }
            }
            if self.has_work_to_do() && !has_time() {
                return Ok(UpdateStatus::OutOfTime);
            }
        }
        self.trim_working_memory();
        self.apply_changes();
        Ok(self.status_at_rest())
    }

    fn has_work_to_do(&self) -> bool {
        let may_mesh = self
            .meshes
            .as_ref()
            .is_some_and(|meshes| meshes.queue.has_next() && meshes.outbox.room() > 0);
        may_mesh || self.has_light_tasks()
    }

    fn trim_working_memory(&mut self) {
        if self.meshes.as_ref().is_some_and(|meshes| meshes.queue.len() > 0) {
            return;
        }
        let has_freed_all = self.pool.trim();
        if has_freed_all && let Some(light) = &mut self.light {
            light.free_scratch();
        }
    }

    /// Why the world's own threads have nothing more to do.
    fn status_at_rest(&self) -> UpdateStatus {
        if let Some(meshes) = &self.meshes
            && meshes.queue.len() > 0
        {
            let is_full = meshes.outbox.room() == 0;
            return if is_full { UpdateStatus::MeshesFull } else { UpdateStatus::WaitingForJobs };
        }
        let is_lit = self.light.as_ref().is_none_or(LightEngine::is_idle);
        if is_lit { UpdateStatus::Done } else { UpdateStatus::WaitingForJobs }
    }

    /// Relights around small edits, and turns all that has been noted into queued work.
    pub(super) fn apply_changes(&mut self) {
        self.prepare_light();
        if let Some(meshes) = &mut self.meshes {
            meshes.queue.rank_from(self.viewers.viewer_sections());
            meshes.apply_changes(&self.map);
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
            self.light_round(None, false)?;
        }
        Ok(())
    }

    /// Queues a mesh for each section whose light has changed.
    pub(super) fn queue_relit(&mut self, urgency: Urgency) {
        let Some(light) = &mut self.light else { return };
        for pos in light.take_relit() {
            if let Some(meshes) = &mut self.meshes {
                meshes.outdate(&self.map, pos, urgency);
            }
        }
    }

    /// The most pressing work that can be done now. A section to mesh has left the queue.
    pub(super) fn next_work(&mut self) -> Option<NextWork> {
        let has_light_tasks = self.has_light_tasks();
        if let Some(meshes) = &mut self.meshes
            && meshes.outbox.room() > 0
        {
            while let Some((pos, urgency)) = meshes.queue.pop() {
                let waiting = WaitingSection { pos, urgency };
                if self.light.as_ref().is_none_or(|light| light.is_settled(pos)) {
                    return Some(NextWork::Mesh(waiting));
                }
                if has_light_tasks {
                    meshes.queue.push(pos, urgency);
                    return Some(NextWork::Light { near: Some(waiting) });
                }
                // Its light is in a job that the host has taken.
                meshes.queue.park(pos, urgency);
            }
        }
        if !has_light_tasks {
            return None;
        }
        let first_viewer = self.viewers.viewer_sections().next();
        let near = first_viewer.map(|pos| WaitingSection { pos, urgency: Urgency::Bulk });
        Some(NextWork::Light { near })
    }

    pub(super) fn has_light_tasks(&self) -> bool {
        self.light.as_ref().is_some_and(LightEngine::has_tasks)
    }

    /// Runs some of the tasks of light on the world's threads, those nearest to a section first.
    fn light_round(&mut self, near: Option<SectionPos>, is_timed: bool) -> Result {
        self.check_memory_limit(0)?;
        // Short rounds lose a little to idle threads, and let the limits be checked often.
        let has_limit = is_timed || self.settings.memory_limit != usize::MAX;
        let tasks_per_thread = if has_limit { 1 } else { LIGHT_TASKS_IN_A_ROUND };
        let Self { map, light: Some(light), meshes, viewers, pool, .. } = self else {
            return Ok(());
        };
        let tasks = light.take_tasks(map, pool.threads() * tasks_per_thread, near);
        pool.for_each(
            &tasks,
            1,
            || true,
            |task, scratch| task.run(map, &mut scratch.light),
            |_, result| {
                light.finish(map, [result]);
                // Queueing the meshes is work for one thread, best done while the others are busy.
                if let Some(meshes) = meshes {
                    meshes.queue.rank_from(viewers.viewer_sections());
                    meshes.apply_changes(map);
                }
            },
        );
        for task in &tasks {
            self.wake_around(task);
        }
        self.queue_relit(Urgency::Bulk);
        Ok(())
    }

    /// Meshes as many of the sections as there is time and room for, and queues the rest again.
    fn mesh_round(&mut self, sections: &[WaitingSection], has_time: impl Fn() -> bool + Sync) {
        let Self { map, light, meshes: Some(meshes), pool, .. } = self else { return };
        let light = light.as_ref().map(LightEngine::light_map);
        let options = meshes.options;
        let room = meshes.outbox.room();
        let quads = AtomicUsize::new(0);
        let done = pool.for_each(
            sections,
            MESHES_IN_A_PIECE,
            || quads.load(Relaxed) < room && has_time(),
            |section, scratch| {
                let finished = scratch.mesh_section(map, light, section.pos, options);
                quads.fetch_add(finished.mesh.quads().len(), Relaxed);
                finished
            },
            |section, finished| meshes.outbox.publish(section.pos, finished, section.urgency),
        );
        for section in &sections[done..] {
            meshes.queue.push(section.pos, section.urgency);
        }
    }
}

/// The meshing half of an update.
#[easy_ext::ext(UpdateExt)]
pub impl World {
    /// What goes into a mesh.
    fn mesh_options(&self) -> MeshOptions {
        self.meshes.as_ref().map_or_else(MeshOptions::default, |meshes| meshes.options)
    }

    /// An update without the source's part, for a host that answers its requests in between.
    fn update_light_and_meshes(&mut self, budget: Option<Duration>) -> Result<UpdateStatus> {
        self.light_and_mesh(budget.and_then(|budget| Instant::now().checked_add(budget)))
    }
}
