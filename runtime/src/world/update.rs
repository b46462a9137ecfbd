//! Bringing a world up to date: its source first, and then light and meshes on its own threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use voxrt_core::internal::SectionMapExt;
use voxrt_lighting::LightEngine;
use voxrt_lighting::internal::{
    LightStatusExt, LightStep, LightTask, StepsExt, StitchingExt, TasksExt,
};
use voxrt_mesher::MeshOptions;

use super::World;
use super::schedule::{NextWork, Worker};
use crate::SectionMesh;
use crate::deadline::Deadline;
use crate::error::Result;
use crate::internal::StreamingExt;
use crate::meshes::{Urgency, WaitingSection};
use crate::pool::Scratch;
use crate::source::Pace;

/// How the meshing of an update is shared out.
#[derive(Clone, Copy)]
struct MeshRounds {
    /// The sections for each thread that are taken from the queue at once.
    per_thread: usize,
    /// The sections that a thread meshes between two looks at the clock and the limit.
    per_piece: usize,
}

const TIMED_ROUNDS: MeshRounds = MeshRounds { per_thread: 64, per_piece: 2 };
const UNTIMED_ROUNDS: MeshRounds = MeshRounds { per_thread: 1024, per_piece: 8 };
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

impl World {
    /// Brings all light and then all meshes up to date. A world from [`Self::open`] first loads all
    /// that its viewers want, commits its edits, and unloads what is left behind.
    ///
    /// # Errors
    /// If light would pass the memory limit, or the source has failed to load or to save. What was
    /// done stays done, and the world can go on.
    pub fn update(&mut self) -> Result<UpdateStatus> {
        self.stream(Pace::Whole { retries: true });
        let status = self.light_and_mesh(Deadline::NONE)?;
        self.with_source_status(status)
    }

    /// Does as much of an update as fits in a time: small edits first, then what is nearest to a
    /// viewer. It always does something, and may overrun by one step, which is under a millisecond.
    /// A source commits at most five times a second, and tries again once a second what has failed.
    pub fn update_for(&mut self, budget: Duration) -> Result<UpdateStatus> {
        let deadline = Deadline::after(budget);
        loop {
            // The source leaves half for light and meshes, and gets what those do not need.
            self.stream(Pace::Frame(deadline.time_left() / 2));
            let status = self.light_and_mesh(deadline)?;
            let source_has_work =
                status == UpdateStatus::Done && self.source_status() == UpdateStatus::OutOfTime;
            if !source_has_work || deadline.has_passed() {
                return self.with_source_status(status);
            }
        }
    }

    /// Brings all light up to date, and leaves the meshes to a later update.
    pub fn update_light(&mut self) -> Result {
        self.prepare_light();
        // Short rounds lose a little to idle threads, and let the limit be checked often.
        let has_limit = self.settings.memory_limit != usize::MAX;
        let tasks_per_thread = if has_limit { 1 } else { LIGHT_TASKS_IN_A_ROUND };
        while let Some(light) = self.light.as_mut().filter(|light| light.has_steps()) {
            let tasks = light.take_tasks(&self.map, self.pool.threads() * tasks_per_thread);
            self.light_round(&tasks)?;
        }
        self.give_back_scratch();
        Ok(())
    }

    /// The meshes that have changed since they were last taken, those of small edits first. What
    /// the iterator does not reach stays for the next call.
    pub fn take_meshes(&mut self) -> impl Iterator<Item = SectionMesh> + '_ {
        std::iter::from_fn(|| {
            let meshes = self.meshes.as_mut()?;
            let light = self.light.as_ref().map(LightEngine::light_map);
            let options = meshes.options;
            let mut scratch = Scratch::default();
            let mut mesh_again = |pos| scratch.mesh_section(&self.map, light, pos, options);
            let (section, packed) = meshes.outbox.take(&mut mesh_again)?;
            scratch.give_back();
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

    /// Works until all is done or the deadline has passed.
    fn light_and_mesh(&mut self, deadline: Deadline) -> Result<UpdateStatus> {
        // With no deadline, order does not matter, and all light first keeps every thread busy.
        if deadline.is_none() {
            self.update_light()?;
        }
        self.rank_work();
        while let Some(work) = self.next_work(Worker::World) {
            match work {
                NextWork::Meshes(sections) => self.mesh_round(sections, deadline),
                NextWork::Light(first, _) => {
                    let tasks = self.task_for_each_thread(first, deadline);
                    self.light_round(&tasks)?;
                }
                NextWork::Stepped => {}
            }
            if self.has_work() && deadline.has_passed() {
                return Ok(UpdateStatus::OutOfTime);
            }
        }
        self.give_back_scratch();
        Ok(self.status_at_rest())
    }

    fn give_back_scratch(&mut self) {
        self.pool.give_back_scratch();
        if let Some(light) = &mut self.light {
            light.give_back_scratch();
        }
    }

    /// Why the world's own threads have nothing more to do.
    fn status_at_rest(&self) -> UpdateStatus {
        if let Some(meshes) = &self.meshes
            && !meshes.queue.is_empty()
        {
            let is_full = meshes.outbox.room() == 0;
            return if is_full { UpdateStatus::MeshesFull } else { UpdateStatus::WaitingForJobs };
        }
        let is_lit = self.light.as_ref().is_none_or(LightEngine::is_idle);
        if is_lit { UpdateStatus::Done } else { UpdateStatus::WaitingForJobs }
    }

    /// A task of light, and as many of the next as there are other threads and time to find.
    fn task_for_each_thread(&mut self, first: LightTask, deadline: Deadline) -> Vec<LightTask> {
        let is_urgent = first.is_urgent();
        let mut tasks = vec![first];
        while let Some(light) = &mut self.light
            && tasks.len() < self.pool.threads()
            && !is_urgent
            && !deadline.has_passed()
        {
            match light.step(&self.map) {
                LightStep::Task(task) => tasks.push(task),
                LightStep::Worked => {}
                LightStep::Done | LightStep::WaitsFor(_) => break,
            }
        }
        tasks
    }

    /// Runs tasks of light on the world's threads, or if it is past its memory limit, cancels them.
    pub(super) fn light_round(&mut self, tasks: &[LightTask]) -> Result {
        let room = self.check_memory_limit(0);
        let Self { map, light: Some(light), pool, .. } = self else { return Ok(()) };
        if room.is_err() {
            tasks.iter().for_each(|task| light.cancel(task.ticket()));
            return room;
        }
        pool.for_each(
            tasks,
            1,
            || true,
            |task, scratch| task.run(map, &mut scratch.light),
            |_, result| light.finish(map, result),
        );
        let is_urgent = tasks.iter().all(LightTask::is_urgent);
        self.queue_relit(if is_urgent { Urgency::Edit } else { Urgency::Bulk });
        Ok(())
    }

    /// Meshes sections that have left the queue, and the next ones whose light is ready too. Those
    /// that there is no time or room for are queued again.
    fn mesh_round(&mut self, mut sections: Vec<WaitingSection>, deadline: Deadline) {
        let rounds = if deadline.is_none() { UNTIMED_ROUNDS } else { TIMED_ROUNDS };
        while sections.len() < rounds.per_thread * self.pool.threads()
            && let Some(next) = self.take_if_lit(sections[0].urgency)
        {
            sections.push(next);
        }
        let Self { map, light, meshes: Some(meshes), pool, .. } = self else { return };
        let light = light.as_ref().map(LightEngine::light_map);
        let options = meshes.options;
        let room = meshes.outbox.room();
        let quads = AtomicUsize::new(0);
        let done = pool.for_each(
            &sections,
            rounds.per_piece,
            || quads.load(Relaxed) < room && !deadline.has_passed(),
            |section, scratch| {
                let finished = scratch.mesh_section(map, light, section.pos, options);
                quads.fetch_add(finished.mesh.quads().len(), Relaxed);
                finished
            },
            |&section, finished| meshes.publish(section, finished),
        );
        for &section in &sections[done..] {
            meshes.queue.push(section);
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
        self.light_and_mesh(budget.map_or(Deadline::NONE, Deadline::after))
    }
}
