//! Handing work to a host, and taking in its results.

use foldhash::HashSet;
use voxrt_core::kernel::Runs;
use voxrt_core::{BlockBox, SectionPos};
use voxrt_lighting::LightTask;

use super::World;
use super::update::Next;
use crate::error::Result;
use crate::job::{Output, Work};
use crate::meshes::Urgency;
use crate::{Job, JobResult, Ticket};

/// A mesh job takes the waiting sections of a cube with this side, which share their neighbours.
const JOB_SIDE: i32 = 4;

/// What the world keeps of a job that is out.
pub enum Lent {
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
        self.absorb();
        if self.light.as_ref().is_some_and(|light| light.has_tasks()) {
            self.reserve(0)?;
        }
        let mut jobs = Vec::new();
        while let Some(next) = (jobs.len() < limit).then(|| self.next()).flatten() {
            jobs.extend(match next {
                Next::Mesh(pos, urgency) => self.lend_meshes(pos, urgency),
                Next::Light(near) => self.lend_light(near),
            });
        }
        Ok(jobs)
    }

    /// Takes in a job's result, and says whether the job was out. Whatever has changed since the
    /// job was taken is dropped from it, for a newer job to do.
    pub fn finish_job(&mut self, result: JobResult) -> bool {
        self.absorb();
        let ticket = result.ticket;
        match (self.lent.get(&ticket), result.output, &mut self.light, &mut self.meshes) {
            (Some(Lent::Light(task)), Output::Light(sections), Some(light), _) => {
                light.finish(&self.map, task.result_from(sections));
            }
            (Some(Lent::Meshes(_)), Output::Meshes(made), _, Some(meshes)) => {
                for (pos, made) in made {
                    if let Some(urgency) = meshes.queue.reclaim(pos, ticket) {
                        meshes.outbox.publish(pos, made, urgency);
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
        let Some(lent) = self.lent.remove(&ticket) else { return false };
        match (lent, &mut self.light, &mut self.meshes) {
            (Lent::Light(task), Some(light), _) => {
                light.cancel(task.ticket());
                self.wake_around(&task);
            }
            (Lent::Meshes(sections), _, Some(meshes)) => {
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
        let Some(meshes) = self.meshes.as_mut().filter(|m| m.queue.has_parked()) else { return };
        let columns: HashSet<_> = task.sections().map(SectionPos::column).collect();
        meshes.queue.wake(|column| column.and_neighbours().iter().any(|at| columns.contains(at)));
    }

    fn lend_light(&mut self, near: Option<(SectionPos, Urgency)>) -> Option<Job> {
        let task = self.light.as_mut()?.take_tasks(&self.map, 1, near.map(|(pos, _)| pos)).pop()?;
        let (ticket, map) = (Ticket::next(), self.map.snapshot(task.sections()));
        let is_urgent = near.is_some_and(|(_, urgency)| urgency == Urgency::Edit);
        self.lent.insert(ticket, Lent::Light(task.clone()));
        Some(Job { ticket, map, work: Work::Light(task), is_urgent })
    }

    fn lend_meshes(&mut self, first: SectionPos, urgency: Urgency) -> Option<Job> {
        let (meshes, light, ticket) = (self.meshes.as_mut()?, self.light.as_ref(), Ticket::next());
        // An edit's sections go together wherever it lies, so that they show in one frame.
        let corner = first.to_array().map(|at| match urgency {
            Urgency::Edit => at - 1,
            Urgency::Bulk => at & -JOB_SIDE,
        });
        let cube = BlockBox::new(corner, corner.map(|at| at + JOB_SIDE - 1)).cells();
        let mut sections = vec![first];
        sections.extend(cube.map(|at| SectionPos::from(at.to_array())).filter(|&pos| {
            meshes.queue.contains(pos)
                && light.is_none_or(|light| light.is_settled(pos))
                && meshes.queue.take(pos, urgency)
        }));
        let mut around = Runs::default();
        for &pos in &sections {
            meshes.queue.lend(pos, urgency, ticket);
            around.add_around(pos.column(), &(pos.y..pos.y + 1));
        }
        let runs = around.into_runs();
        let read: Vec<_> =
            runs.flat_map(|(column, run)| run.map(move |y| column.section(y))).collect();
        let map = self.map.snapshot(read.iter().copied());
        let light = light.map(|light| light.light_map().snapshot(read));
        self.lent.insert(ticket, Lent::Meshes(sections.clone()));
        let work = Work::Mesh { sections, light, options: meshes.options };
        Some(Job { ticket, map, work, is_urgent: urgency == Urgency::Edit })
    }
}

/// Looking ahead at the jobs.
#[easy_ext::ext(JobsExt)]
pub impl World {
    /// Whether the next job may be urgent. Asking costs less than taking one and giving it back.
    fn may_have_urgent_job(&mut self) -> bool {
        self.absorb();
        self.meshes.as_ref().is_some_and(|meshes| meshes.queue.has_edit())
    }
}
