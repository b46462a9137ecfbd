//! Jobs and their results as bytes.

use voxrt::{Job, JobResult, JobRunner, World};

use crate::{builder, draw, scene};

pub const HEADER: &[u8] = concat!("voxrt ", env!("CARGO_PKG_VERSION"), "\n").as_bytes();

/// A job, from after its header. What running it gives is a result.
pub fn job_bytes(data: &[u8]) {
    if let Ok(result) = JobRunner::new().run_bytes(&[HEADER, data].concat()) {
        JobResult::from_bytes(&result).unwrap();
    }
}

/// A result without its header and its ticket, which are those of a job that a world waits for.
pub fn result_bytes(data: &[u8]) {
    let Some((&kind, rest)) = data.split_first() else { return };
    let (mut world, job) = waiting_world(kind == 2);
    let bytes = job.to_bytes();
    let ticket = &bytes[HEADER.len() + 1..][..ticket_length(&bytes)];
    if let Ok(result) = JobResult::from_bytes(&[HEADER, &[kind], ticket, rest].concat()) {
        world.finish_job(result);
        draw(&mut world);
        world.set_block([6, 4, 10], "stone").unwrap();
        draw(&mut world);
    }
}

pub fn waiting_world(is_lit: bool) -> (World, Job) {
    let mut world = scene(builder().coloured_light(true));
    if is_lit {
        world.update_light().unwrap();
    }
    let job = world.take_jobs(1).unwrap().remove(0);
    (world, job)
}

/// The length of the varint after the header and the kind.
pub fn ticket_length(bytes: &[u8]) -> usize {
    1 + bytes[HEADER.len() + 1..].iter().take_while(|&&byte| byte >= 128).count()
}
