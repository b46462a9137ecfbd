//! Handing work to a host, and taking in its results.

use std::time::Duration;

use voxrt_core::SectionPos;
use voxrt_core::internal::{LightMapExt, SectionMapExt, SectionRuns, shrink_if_sparse};
use voxrt_lighting::internal::{LightTask, StitchingExt, TasksExt};

use super::World;
use super::schedule::{NextWork, Worker};
use crate::allocation::GrowthCheck;
use crate::deadline::Deadline;
use crate::error::Result;
use crate::job::{Output, Work};
use crate::meshes::{Urgency, WaitingSection};
use crate::{Job, JobResult, Ticket};

/// About what the snapshot of one job takes.
const JOB_BYTES: usize = 128 << 10;

/// What the world keeps of a job that is out.
pub enum JobOut {
    Light(LightTask),
    Meshes(Vec<SectionPos>),
}

impl World {
    /// Takes up to `limit` jobs to run elsewhere, the most pressing first. Each must come back
    /// through [`Self::finish_job`] or [`Self::cancel_job`]; more may then be ready. The light of
    /// small edits is no job: this call works it out.
    ///
    /// # Errors
    /// If there is light to work out, and the world is past its memory limit.
    pub fn take_jobs(&mut self, limit: usize) -> Result<Vec<Job>> {
        if self.has_light_work() {
            self.check_memory_limit(0)?;
        }
        self.rank_work();
        let mut jobs = Vec::new();
        let mut growth = GrowthCheck::default();
        // The jobs that there is no memory for stay in the world, for a later call.
        while jobs.len() < limit && growth.check(jobs.len() * JOB_BYTES).is_ok() {
            match self.next_job(Worker::Host, Deadline::NONE) {
                Ok(Some(job)) => jobs.push(job),
                Err(error) if jobs.is_empty() => return Err(error),
                Ok(None) | Err(_) => break,
            }
        }
        Ok(jobs)
    }

    /// Takes in a job's result, and says whether the job was out.
    ///
    /// A section that has changed since the job was taken gets a newer job. Until that is back it
    /// shows this one's mesh, so one that changes in every frame is shown too.
    pub fn finish_job(&mut self, result: JobResult) -> bool {
        let ticket = result.ticket;
        match (self.jobs_out.get(&ticket), result.output, &mut self.light, &mut self.meshes) {
            (Some(JobOut::Light(task)), Output::Light(sections), Some(light), _) => {
                if let Some(result) = task.result_from(sections) {
                    light.finish(&self.map, result);
                }
            }
            (Some(JobOut::Meshes(sections)), Output::Meshes(finished), _, Some(meshes)) => {
                for (pos, mesh) in finished {
                    if sections.contains(&pos)
                        && let Some(urgency) = meshes.queue.accept(pos, ticket)
                    {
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
        shrink_if_sparse(&mut self.jobs_out);
        if let (JobOut::Light(task), Some(light)) = (&job, &mut self.light) {
            light.cancel(task.ticket());
        }
        if let Some(meshes) = &mut self.meshes {
            match job {
                JobOut::Light(task) => meshes.queue.wake(task.ticket()),
                JobOut::Meshes(sections) => {
                    sections.into_iter().for_each(|pos| meshes.queue.take_back(pos, ticket));
                }
            }
        }
        true
    }

    /// Takes steps until they come to a job, or there are no more, or the deadline has passed.
    fn next_job(&mut self, worker: Worker, deadline: Deadline) -> Result<Option<Job>> {
        while let Some(work) = self.next_work(worker) {
            match work {
                NextWork::Meshes(sections) => return Ok(self.lend_meshes(&sections)),
                NextWork::Light(task, _) if task.is_urgent() => self.light_round(&[task])?,
                NextWork::Light(task, urgency) => {
                    return Ok(Some(self.lend_light(task, urgency == Some(Urgency::Edit))));
                }
                NextWork::Stepped => {}
            }
            if deadline.has_passed() {
                break;
            }
        }
        Ok(None)
    }

    fn lend_light(&mut self, task: LightTask, is_urgent: bool) -> Job {
        let ticket = Ticket::next();
        let map = self.map.snapshot(task.sections());
        self.jobs_out.insert(ticket, JobOut::Light(task.clone()));
        Job { ticket, map, work: Work::Light(task), is_urgent }
    }

    fn lend_meshes(&mut self, waiting: &[WaitingSection]) -> Option<Job> {
        let meshes = self.meshes.as_mut()?;
        let light = self.light.as_ref();
        let urgency = waiting.first()?.urgency;
        let ticket = Ticket::next();
        let mut sections = Vec::new();
        let mut with_neighbours = SectionRuns::default();
        for &section in waiting {
            let pos = section.pos;
            meshes.queue.lend(section, ticket);
            sections.push(pos);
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

/// Taking jobs within a frame's budget.
#[easy_ext::ext(JobsExt)]
pub impl World {
    /// The most pressing job, if it is found within the budget. With `only_urgent`, one of a small edit.
    fn take_job_within(
        &mut self,
        budget: Option<Duration>,
        only_urgent: bool,
    ) -> Result<Option<Job>> {
        if self.has_light_work() {
            self.check_memory_limit(0)?;
        }
        self.rank_work();
        let worker = if only_urgent { Worker::BusyHost } else { Worker::Host };
        self.next_job(worker, budget.map_or(Deadline::NONE, Deadline::after))
    }
}
