//! Bringing light and meshes up to date.

use std::time::Duration;

use voxrt::UpdateStatus;

use super::*;
use crate::mesh::vxr_mesh;

/// All light and all meshes are up to date.
pub const VXR_UPDATE_DONE: u32 = 0;
/// The budget is spent, and there is more to do.
pub const VXR_UPDATE_OUT_OF_TIME: u32 = 1;
/// The meshes that have not been taken are at their limit. Take them, and update again.
pub const VXR_UPDATE_MESHES_FULL: u32 = 2;
/// All that is left is in jobs that the host has taken, or waits for them.
pub const VXR_UPDATE_WAITING_FOR_JOBS: u32 = 3;
/// All that is left is for the source to read or to commit. Update again later.
pub const VXR_UPDATE_WAITING_FOR_SOURCE: u32 = 4;

fn status_number(status: UpdateStatus) -> u32 {
    use UpdateStatus::*;
    number(status, &[Done, OutOfTime, MeshesFull, WaitingForJobs, WaitingForSource])
}

fn budget(seconds: f64) -> Result<Duration> {
    let wrong = |_| Error::invalid(format_args!("`seconds` cannot be {seconds}"));
    Duration::try_from_secs_f64(seconds).map_err(wrong)
}

/// Brings all light and then all meshes up to date. A world from vxr_world_open first loads all that
/// its viewers want, commits its edits, and unloads what is left behind. The optional `status` gets
/// a VXR_UPDATE_ constant. After VXR_ERROR_MEMORY_LIMIT, or a failure of the source to load or to
/// save, what was done stays done, and the world can go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_update(world: *mut vxr_world, status: *mut u32) -> vxr_result {
    writing(world, |world| Out::optional("status", status)?.set(status_number(world.update()?)))
}

/// Does as much of an update as fits in a time: small edits first, then what is nearest to a
/// viewer. It always does something, and may overrun by a millisecond or two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_update_for(
    world: *mut vxr_world,
    seconds: f64,
    status: *mut u32,
) -> vxr_result {
    writing(world, |world| {
        Out::optional("status", status)?.set(status_number(world.update_for(budget(seconds)?)?))
    })
}

/// Does only the source's part of vxr_world_update_for, for a host that takes light and meshes as
/// jobs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_update_source(
    world: *mut vxr_world,
    seconds: f64,
    status: *mut u32,
) -> vxr_result {
    writing(world, |world| {
        Out::optional("status", status)?.set(status_number(world.update_source(budget(seconds)?)?))
    })
}

/// Brings all light up to date, and leaves the meshes to a later update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_update_light(world: *mut vxr_world) -> vxr_result {
    writing(world, |world| Ok(world.update_light()?))
}

/// Takes meshes that have changed, those of small edits first. Each replaces the last one that its
/// section had, and one with no quads removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_take_meshes(
    world: *mut vxr_world,
    out: *mut *mut vxr_mesh,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    writing(world, |world| {
        List::new(out, capacity, count)?.take_owners(world.take_meshes().map(vxr_mesh::new))
    })
}

/// Has every mesh made and given again, as when a host has lost its buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_remesh(world: *mut vxr_world) -> vxr_result {
    writing(world, |world| Ok(world.remesh()))
}
