//! Work that a host runs on its own threads.

use voxrt::{Job, JobResult};

use crate::calls::prelude::*;

pub(crate) struct TakenJob {
    pub job: Job,
    /// It is there from the job's run until its finish.
    result: Option<JobResult>,
}

impl From<Job> for TakenJob {
    fn from(job: Job) -> Self {
        Self { job, result: None }
    }
}

fn was_out(is_out: bool) -> Result {
    let why = "the job is not out: it has been finished or cancelled, or is another world's";
    if is_out { Ok(()) } else { Err(Error::new(VXR_ERROR_STALE_ID, why)) }
}

/// Takes jobs to run in place of an update, the most pressing first. Each must be finished or
/// cancelled, and then freed; more may then be ready.
pub fn world_take_jobs(world: &mut World, out: Take<TakenJob>) -> Result {
    let jobs = world.take_jobs(out.limit())?;
    out.set(jobs.into_iter().map(TakenJob::from))
}

/// Takes in the result of a job that has been run. A section that has changed since the job was
/// taken shows this job's mesh, until a newer job is back.
pub fn world_finish_job(world: &mut World, job: &mut TakenJob) -> Result {
    let missing = || Error::invalid("the job has not been run, or has been finished");
    was_out(world.finish_job(job.result.take().ok_or_else(missing)?))
}

/// Takes in a result that vxr_runner_run_bytes made.
pub fn world_finish_job_bytes(world: &mut World, result: &[u8]) -> Result {
    was_out(world.finish_job(JobResult::from_bytes(result)?))
}

/// Takes back a job that will not be finished, so that its work is handed out again.
pub fn world_cancel_job(world: &mut World, ticket: Ticket) -> Result {
    was_out(world.cancel_job(ticket))
}

/// A job's ticket, its urgency and its sections.
pub fn job_get_info(job: &TakenJob, info: Out<JobInfo>) -> Result {
    let sections = if IS_JAVASCRIPT { Vec::new() } else { job.job.sections() };
    info.set(JobInfo { is_urgent: job.job.is_urgent(), ticket: job.job.ticket(), sections })
}

/// Makes bytes of a whole job, for vxr_runner_run_bytes in another process of the same release.
pub fn job_to_bytes(job: &TakenJob, bytes: Out<Bytes>) -> Result {
    bytes.set(Bytes(job.job.to_bytes()))
}

/// Makes a runner.
pub fn runner_new(runner: Out<JobRunner>) -> Result {
    check_headroom()?;
    runner.set(JobRunner::new())
}

/// Does a job's work on the calling thread, and keeps the result in the job. It needs no world.
pub fn runner_run(runner: &mut JobRunner, job: &mut TakenJob) -> Result {
    Ok(job.result = Some(runner.run(&job.job)))
}

/// Runs what vxr_job_to_bytes made, and makes bytes for vxr_world_finish_job_bytes.
pub fn runner_run_bytes(runner: &mut JobRunner, job: &[u8], result: Out<Bytes>) -> Result {
    result.set(Bytes(runner.run_bytes(job)?))
}
