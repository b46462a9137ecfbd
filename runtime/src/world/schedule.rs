//! What is done next: small edits first, and then whatever leads to the nearest mesh.
//!
//! Each call gives a little work, or does a little itself, so the caller can look at the clock in
//! between. Light is worked out on demand, for the section whose turn it is to be meshed.

use voxrt_core::{BlockBox, SectionPos};
use voxrt_lighting::LightEngine;
use voxrt_lighting::internal::{LightStatusExt, LightStep, LightTask, StepsExt};

use super::World;
use crate::meshes::{Meshes, Queue, Urgency, WaitingSection, round_down};

/// A mesh job takes the waiting sections of a cube with this side, which share their neighbours.
const JOB_SIDE: i32 = 4;
/// After small edits have had this many steps of relighting in a row, or this many jobs or rounds of
/// meshes, other work gets a turn. So blocks that change in every frame starve nothing.
const MAX_STREAK: UrgentStreak = UrgentStreak { steps: 32, jobs: 4 };

/// What small edits have had since other work last had a turn.
#[derive(Default)]
pub(super) struct UrgentStreak {
    steps: u32,
    jobs: u32,
}

/// What the scheduler has for whoever asks for work.
pub(super) enum NextWork {
    /// Sections of one urgency whose light is ready, and at least one. They have left the queue.
    Meshes(Vec<WaitingSection>),
    /// A task of light, and the urgency of the mesh that waits for it, if any does.
    Light(LightTask, Option<Urgency>),
    /// It has done a little itself, and may have more.
    Stepped,
}

/// Who asks for work.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Worker {
    /// The world's own threads, which finish it before they ask again.
    World,
    /// A host that takes jobs.
    Host,
    /// A host that has time only for those of small edits.
    BusyHost,
}

impl World {
    /// Brings the order of work up to date with the changes and the viewers.
    pub(super) fn rank_work(&mut self) {
        self.edit_run.end();
        let viewers = self.viewers.count();
        let section_of = |index| self.viewers.section_of(index);
        if let Some(light) = &mut self.light {
            light.rank_from(viewers, &section_of);
        }
        if let Some(meshes) = &mut self.meshes {
            meshes.queue.rank_from(viewers, &section_of);
        }
    }

    /// The most pressing work that can be done now.
    pub(super) fn next_work(&mut self, worker: Worker) -> Option<NextWork> {
        let yields = worker != Worker::BusyHost;
        let may_step = !yields || self.urgent_streak.steps < MAX_STREAK.steps;
        if may_step && (self.step_edits() || self.step_emptied(Urgency::Edit)) {
            self.urgent_streak.steps += u32::from(yields);
            return Some(NextWork::Stepped);
        }
        if !yields {
            return self.work_toward_mesh(Urgency::Edit, worker);
        }
        if may_step
            && self.urgent_streak.jobs < MAX_STREAK.jobs
            && let Some(work) = self.work_toward_mesh(Urgency::Edit, worker)
        {
            self.urgent_streak.jobs += u32::from(matches!(work, NextWork::Meshes(_)));
            return Some(work);
        }
        let work = self.next_other_work(worker);
        // The turn lasts until it has come to something.
        let goes_on = match work {
            Some(NextWork::Stepped) => true,
            Some(NextWork::Light(ref task, waiting_mesh)) => {
                waiting_mesh.is_some() && (worker == Worker::World || task.is_urgent())
            }
            Some(NextWork::Meshes(_)) | None => false,
        };
        if !goes_on {
            self.urgent_streak = UrgentStreak::default();
        }
        // With no other work, the turn is the edits' again.
        if work.is_none() && !may_step { Some(NextWork::Stepped) } else { work }
    }

    /// Whether [`Self::next_work`] may have any.
    pub(super) fn has_work(&self) -> bool {
        let has_meshing = |meshes: &Meshes| {
            (meshes.queue.has_next() && meshes.outbox.room() > 0)
                || meshes.has_emptied(Urgency::Edit)
                || meshes.has_emptied(Urgency::Bulk)
        };
        self.meshes.as_ref().is_some_and(has_meshing) || self.has_light_work()
    }

    pub(super) fn has_light_work(&self) -> bool {
        self.light.as_ref().is_some_and(LightEngine::has_steps)
    }

    /// Takes the next section of an urgency out of the queue, if its light is ready.
    pub(super) fn take_if_lit(&mut self, urgency: Urgency) -> Option<WaitingSection> {
        let section = self.meshes.as_mut()?.queue.peek(urgency)?;
        if self.light.as_ref().is_some_and(|light| !light.is_settled(section.pos)) {
            return None;
        }
        self.meshes.as_mut()?.queue.take(section.pos);
        Some(section)
    }

    /// Queues a mesh for each section whose light has changed.
    pub(super) fn queue_relit(&mut self, urgency: Urgency) {
        let Some(light) = &mut self.light else { return };
        for pos in light.take_relit() {
            if let Some(meshes) = &mut self.meshes {
                meshes.note_relit(pos, urgency);
            }
        }
    }

    /// Relights all small edits, and has light take in all other changes, however long that takes.
    pub(super) fn prepare_light(&mut self) {
        self.edit_run.end();
        while self.step_edits() {}
        if let Some(light) = &mut self.light {
            light.prepare(&self.map);
        }
    }

    /// Relights some small edits, and says whether there were any.
    fn step_edits(&mut self) -> bool {
        let Some(light) = self.light.as_mut().filter(|light| light.has_edits()) else {
            return false;
        };
        light.step_edits(&self.map);
        self.queue_relit(Urgency::Edit);
        true
    }

    /// Withdraws the meshes of some emptied sections, and says whether there were any.
    fn step_emptied(&mut self, urgency: Urgency) -> bool {
        let Some(meshes) = self.meshes.as_mut().filter(|meshes| meshes.has_emptied(urgency)) else {
            return false;
        };
        meshes.withdraw_some(urgency);
        true
    }

    fn next_other_work(&mut self, worker: Worker) -> Option<NextWork> {
        if self.step_emptied(Urgency::Bulk) {
            return Some(NextWork::Stepped);
        }
        // Edits that come faster than they are relit would otherwise never be shown.
        let mesh_work = self
            .work_toward_mesh(Urgency::Bulk, worker)
            .or_else(|| self.work_toward_mesh(Urgency::Edit, worker));
        if mesh_work.is_some() {
            return mesh_work;
        }
        match self.light.as_mut()?.step(&self.map) {
            LightStep::Worked => Some(NextWork::Stepped),
            LightStep::Task(task) => Some(NextWork::Light(task, None)),
            LightStep::Done | LightStep::WaitsFor(_) => None,
        }
    }

    /// The next sections of an urgency, or the next step to their light.
    fn work_toward_mesh(&mut self, urgency: Urgency, worker: Worker) -> Option<NextWork> {
        let meshes = self.meshes.as_mut().filter(|meshes| meshes.outbox.room() > 0)?;
        let first = meshes.queue.peek(urgency)?;
        let sections =
            if worker == Worker::World { vec![first] } else { job_around(&meshes.queue, first) };
        // A job waits for the light of all its sections, or many would be left for tiny jobs.
        let mut light_ticket = None;
        for section in &sections {
            let Some(light) = &mut self.light else { break };
            match light.step_toward(&self.map, section.pos) {
                LightStep::Done => {}
                LightStep::Worked => return Some(NextWork::Stepped),
                LightStep::Task(task) => return Some(NextWork::Light(task, Some(first.urgency))),
                LightStep::WaitsFor(ticket) => light_ticket = Some(ticket),
            }
        }
        if let Some(ticket) = light_ticket {
            sections.into_iter().for_each(|section| meshes.queue.park(section, ticket));
            return Some(NextWork::Stepped);
        }
        sections.iter().for_each(|section| meshes.queue.take(section.pos));
        Some(NextWork::Meshes(sections))
    }
}

/// A section, and those around it that wait with the same urgency and so can share its job.
fn job_around(queue: &Queue, first: WaitingSection) -> Vec<WaitingSection> {
    let urgency = first.urgency;
    // An edit's sections go together wherever it lies, so that they show in one frame.
    let corner = first.pos.to_array().map(|coordinate| match urgency {
        Urgency::Edit => coordinate - 1,
        Urgency::Bulk => round_down(coordinate, JOB_SIDE),
    });
    let cube = BlockBox::new(corner, corner.map(|coordinate| coordinate + JOB_SIDE - 1));
    let mut sections = vec![first];
    for cell in cube.cells() {
        let pos = SectionPos::from(cell.to_array());
        if pos != first.pos && queue.urgency_of(pos) == Some(urgency) {
            sections.push(WaitingSection { pos, urgency });
        }
    }
    sections
}
