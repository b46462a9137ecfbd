//! Work that a host runs on its own threads.

use voxrt::{Job, JobResult, JobRunner, Ticket};

use super::*;

/// The first light or the meshes of some sections. It holds a snapshot of all that it reads, so it
/// can run on any thread while the world is edited.
pub struct vxr_job {
    job: Job,
    result: Guarded<Option<JobResult>>,
}

/// The working memory in which jobs run. Keep one for each thread.
pub struct vxr_runner(Guarded<JobRunner>);

/// What there is to know of a job.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_job_info {
    pub struct_size: u32,
    /// Whether it follows a small edit, which a player waits to see.
    pub is_urgent: vxr_bool,
    pub reserved: [u8; 3],
    /// What to cancel it by.
    pub ticket: u64,
}

records!(vxr_job_info);

fn was_out(is_out: bool) -> Result {
    let why = "the job is not out: it has been finished or cancelled, or is another world's";
    if is_out { Ok(()) } else { Err(Error::new(VXR_ERROR_STALE_ID, why)) }
}

/// Takes jobs to run in place of an update, the most pressing first. Each must be finished or
/// cancelled, and then freed; more may then be ready.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_take_jobs(
    world: *mut vxr_world,
    out: *mut *mut vxr_job,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    writing(world, |world| {
        let out = List::new(out, capacity, count)?;
        let jobs = world.take_jobs(out.capacity())?.into_iter();
        out.take_owners(jobs.map(|job| vxr_job { job, result: Guarded::new(None) }))
    })
}

/// Takes in the result of a job that has been run. Whatever has changed since the job was taken is
/// dropped from it, for a newer job to do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_finish_job(
    world: *mut vxr_world,
    job: *mut vxr_job,
) -> vxr_result {
    writing(world, |world| {
        let result = object("job", job)?.result.write()?.take();
        let missing = || Error::invalid("the job has not been run, or has been finished");
        was_out(world.finish_job(result.ok_or_else(missing)?))
    })
}

/// Takes in a result that vxr_runner_run_bytes made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_finish_job_bytes(
    world: *mut vxr_world,
    result: *const u8,
    size: usize,
) -> vxr_result {
    writing(world, |world| {
        was_out(world.finish_job(JobResult::from_bytes(slice("result", result, size)?)?))
    })
}

/// Takes back a job that will not be finished, so that its work is handed out again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_cancel_job(world: *mut vxr_world, ticket: u64) -> vxr_result {
    writing(world, |world| was_out(world.cancel_job(Ticket(ticket))))
}

/// A job's ticket and urgency.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_job_get_info(
    job: *const vxr_job,
    info: *mut vxr_job_info,
) -> vxr_result {
    call(|| {
        let job = &object("job", job)?.job;
        let (is_urgent, ticket) = (job.is_urgent().into(), job.ticket().0);
        Records::one("info", info)?.set(vxr_job_info { is_urgent, ticket, ..Default::default() })
    })
}

/// Lists the sections that a job lights or meshes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_job_sections(
    job: *const vxr_job,
    out: *mut vxr_section_pos,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| List::new(out, capacity, count)?.set(object("job", job)?.job.sections().into_iter()))
}

/// Makes bytes of a whole job, for vxr_runner_run_bytes in another process of the same release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_job_to_bytes(
    job: *const vxr_job,
    bytes: *mut *mut vxr_bytes,
) -> vxr_result {
    call(|| Out::new("bytes", bytes)?.own(vxr_bytes(object("job", job)?.job.to_bytes())))
}

/// Frees a job. That neither finishes nor cancels it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_job_free(job: *mut vxr_job) {
    free(job);
}

/// Makes a runner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_runner_new(runner: *mut *mut vxr_runner) -> vxr_result {
    call(|| Out::new("runner", runner)?.own(vxr_runner(Guarded::new(JobRunner::new()))))
}

/// Does a job's work on the calling thread, and keeps the result in the job. It needs no world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_runner_run(runner: *mut vxr_runner, job: *mut vxr_job) -> vxr_result {
    call(|| {
        let (job, mut runner) = (object("job", job)?, object("runner", runner)?.0.write()?);
        let mut result = job.result.write()?;
        *result = Some(runner.run(&job.job));
        Ok(())
    })
}

/// Runs what vxr_job_to_bytes made, and makes bytes for vxr_world_finish_job_bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_runner_run_bytes(
    runner: *mut vxr_runner,
    job: *const u8,
    size: usize,
    result: *mut *mut vxr_bytes,
) -> vxr_result {
    call(|| {
        let (out, job) = (Out::new("result", result)?, slice("job", job, size)?);
        out.own(vxr_bytes(object("runner", runner)?.0.write()?.run_bytes(job)?))
    })
}

/// Frees a runner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_runner_free(runner: *mut vxr_runner) {
    free(runner);
}
