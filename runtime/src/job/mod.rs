//! Work that a host runs on threads of its own, or as bytes in another process.

mod bytes;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use voxrt_core::internal::{ExcerptReader, SectionLight};
use voxrt_core::{LightMap, SectionMap, SectionPos};
use voxrt_lighting::internal::LightTask;
use voxrt_mesher::MeshOptions;

use crate::meshes::FinishedMesh;
use crate::pool::Scratch;

/// Ties a result to its job. No two jobs of one process share one, and none is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Ticket(pub u64);

impl Ticket {
    pub(crate) fn next() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// The first light or the meshes of some sections, from [`World::take_jobs`](crate::World).
///
/// It holds a snapshot of all that it reads, so it can run anywhere while the world is edited.
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) ticket: Ticket,
    pub(crate) map: SectionMap,
    pub(crate) work: Work,
    pub(crate) is_urgent: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Light(LightTask),
    Mesh { sections: Vec<SectionPos>, light: Option<LightMap>, options: MeshOptions },
}

/// What a job computed, for [`World::finish_job`](crate::World).
#[derive(Debug)]
pub struct JobResult {
    pub(crate) ticket: Ticket,
    pub(crate) output: Output,
}

#[derive(Debug)]
pub(crate) enum Output {
    Light(Vec<SectionLight>),
    Meshes(Vec<(SectionPos, FinishedMesh)>),
}

impl Job {
    /// What to cancel it by.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// Whether it follows a small edit, which a player waits to see.
    pub fn is_urgent(&self) -> bool {
        self.is_urgent
    }

    /// The sections that it lights or meshes.
    pub fn sections(&self) -> Vec<SectionPos> {
        match &self.work {
            Work::Light(task) => task.sections().collect(),
            Work::Mesh { sections, .. } => sections.clone(),
        }
    }
}

/// Telling which job a result is of.
#[easy_ext::ext(JobResultExt)]
pub impl JobResult {
    /// The ticket of its job.
    fn ticket(&self) -> Ticket {
        self.ticket
    }
}

/// Runs jobs. Keep one for each thread, as it holds their working memory.
#[derive(Default)]
pub struct JobRunner {
    scratch: Scratch,
    /// For jobs that come as bytes.
    blocks: ExcerptReader,
}

impl JobRunner {
    /// A runner that has run nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Does a job's work.
    pub fn run(&mut self, job: &Job) -> JobResult {
        let output = match &job.work {
            Work::Light(task) => {
                Output::Light(task.run(&job.map, &mut self.scratch.light).into_sections())
            }
            Work::Mesh { sections, light, options } => {
                let mut mesh =
                    |pos| self.scratch.mesh_section(&job.map, light.as_ref(), pos, *options);
                Output::Meshes(sections.iter().map(|&pos| (pos, mesh(pos))).collect())
            }
        };
        JobResult { ticket: job.ticket, output }
    }
}

impl fmt::Debug for JobRunner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobRunner").finish_non_exhaustive()
    }
}
