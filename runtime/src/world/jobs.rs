//! Handing work to a host, and taking in its results.

use foldhash::HashSet;
use voxrt_core::internal::{LightMapExt, SectionMapExt, SectionRuns};
use voxrt_core::{BlockBox, SectionPos};
use voxrt_lighting::internal::{LightStatusExt, LightTask, StitchingExt, TasksExt};

use super::World;
use super::update::{NextWork, WaitingSection};
use crate::allocation::GrowthCheck;
use crate::error::Result;
use crate::job::{Output, Work};
use crate::meshes::{Urgency, round_down};
use crate::{Job, JobResult, Ticket};

/// A mesh job takes the waiting sections of a cube with this side, which share their neighbours.
const JOB_SIDE: i32 = 4;
/// About what the snapshot of one job takes.
const JOB_BYTES: usize = 128 << 10;

/// What the world keeps of a job that is out.
pub enum JobOut {
    Light(LightTask),
    Meshes(Vec<SectionPos>),
}

impl World {
    /// Takes up to `limit` jobs to run elsewhere, the most pressing first. Each must come back
    /// through [`Self::finish_job`] or [`Self::cancel_job`]; more may then be ready.
    ///
    /// # Errors
    /// If there is light to work out, and the world is past its memory limit.
    pub fn take_jobs(&mut self, limit: usize) -> Result<Vec<Job>> {
        self.apply_changes();
        if self.has_light_tasks() {
            self.check_memory_limit(0)?;
        }
        let mut jobs = Vec::new();
        let mut growth = GrowthCheck::default();
        while jobs.len() < limit {
            // The jobs that there is no memory for stay in the world, for a later call.
            if growth.check(jobs.len() * JOB_BYTES).is_err() {
                break;
            }
            let job = match self.next_work() {
                Some(NextWork::Mesh(waiting)) => self.lend_meshes(waiting),
                Some(NextWork::Light { near }) => self.lend_light(near),
                None => break,
            };
            jobs.extend(job);
        }
        Ok(jobs)
    }

    /// Takes in a job's result, and says whether the job was out. Whatever has changed since the
    /// job was taken is dropped from it, for a newer job to do.
    pub fn finish_job(&mut self, result: JobResult) -> bool {
        self.apply_changes();
        let ticket = result.ticket;
        match (self.jobs_out.get(&ticket), result.output, &mut self.light, &mut self.meshes) {
            (Some(JobOut::Light(task)), Output::Light(sections), Some(light), _) => {
                light.finish(&self.map, task.result_from(sections));
            }
            (Some(JobOut::Meshes(_)), Output::Meshes(finished), _, Some(meshes)) => {
                for (pos, mesh) in finished {
                    if let Some(urgency) = meshes.queue.reclaim(pos, ticket) {
                        meshes.outbox.publish(pos, mesh, urgency);
                    }
                }
            }
            _ => {}
        }
        self.queue_relit(Urgency::Bulk);
        // What a damaged result lacks is handed out again.
        self.cancel_job(ticket)
    }

    /// Takes back a job that will not be finished, and says whether it was out.
    pub fn cancel_job(&mut self, ticket: Ticket) -> bool {
        let Some(job) = self.jobs_out.remove(&ticket) else { return false };
        match (job, &mut self.light, &mut self.meshes) {
            (JobOut::Light(task), Some(light), _) => {
                light.cancel(task.ticket());
                self.wake_around(&task);
            }
            (JobOut::Meshes(sections), _, Some(meshes)) => {
                for pos in sections {
                    if let Some(urgency) = meshes.queue.reclaim(pos, ticket) {
                        meshes.queue.push(pos, urgency);
                    }
                }
            }
            _ => {}
        }
        true
    }

    /// Queues the sections that were set aside to wait for a task's light.
    pub(super) fn wake_around(&mut self, task: &LightTask) {
        let Some(meshes) = &mut self.meshes else { return };
        if !meshes.queue.has_parked() {
            return;
        }
        let columns: HashSet<_> = task.sections().map(SectionPos::column).collect();
        meshes.queue.wake(|column| column.and_neighbours().iter().any(|at| columns.contains(at)));
    }

    fn lend_light(&mut self, near: Option<WaitingSection>) -> Option<Job> {
        let light = self.light.as_mut()?;
        let task = light.take_tasks(&self.map, 1, near.map(|near| near.pos)).pop()?;
        let ticket = Ticket::next();
        let map = self.map.snapshot(task.sections());
        let is_urgent = near.is_some_and(|near| near.urgency == Urgency::Edit);
        self.jobs_out.insert(ticket, JobOut::Light(task.clone()));
        Some(Job { ticket, map, work: Work::Light(task), is_urgent })
    }

    /// A job for a section that has left the queue, and for those around it that are ready too.
    fn lend_meshes(&mut self, first: WaitingSection) -> Option<Job> {
        let meshes = self.meshes.as_mut()?;
        let light = self.light.as_ref();
        let urgency = first.urgency;
        // An edit's sections go together wherever it lies, so that they show in one frame.
        let corner = first.pos.to_array().map(|coordinate| match urgency {
            Urgency::Edit => coordinate - 1,
            Urgency::Bulk => round_down(coordinate, JOB_SIDE),
        });
        let cube = BlockBox::new(corner, corner.map(|coordinate| coordinate + JOB_SIDE - 1));
        let mut sections = vec![first.pos];
        for cell in cube.cells() {
            let pos = SectionPos::from(cell.to_array());
            let is_ready =
                meshes.queue.contains(pos) && light.is_none_or(|light| light.is_settled(pos));
            if is_ready && meshes.queue.take(pos, urgency) {
                sections.push(pos);
            }
        }

        let ticket = Ticket::next();
        let mut with_neighbours = SectionRuns::default();
        for &pos in &sections {
            meshes.queue.lend(pos, urgency, ticket);
            with_neighbours.add_around(pos.column(), &(pos.y..pos.y + 1));
        }
        let mut read = Vec::new();
        for (column, layers) in with_neighbours.into_runs() {
            read.extend(layers.map(|y| column.section(y)));
        }
        let map = self.map.snapshot(read.iter().copied());
        let light = light.map(|light| light.light_map().snapshot(read));
        self.jobs_out.insert(ticket, JobOut::Meshes(sections.clone()));
        let work = Work::Mesh { sections, light, options: meshes.options };
        Some(Job { ticket, map, work, is_urgent: urgency == Urgency::Edit })
    }
}

/// Looking ahead at the jobs.
#[easy_ext::ext(JobsExt)]
pub impl World {
    /// Whether the next job may be urgent. Asking costs less than taking one and giving it back.
    fn may_have_urgent_job(&mut self) -> bool {
        self.apply_changes();
        self.meshes.as_ref().is_some_and(|meshes| meshes.queue.has_edit())
    }
}
