//! What only the npm package needs: it has no files and no threads, its storages answer with
//! promises, and its bodies are objects.

pub mod bodies;
pub mod edits;
pub mod files;
pub mod hooks;
pub mod meshes;
pub mod source;

use std::alloc::{Layout, alloc, dealloc};
use std::time::Duration;

use voxrt::internal::{JobsExt, UpdateExt};

use crate::boundary::*;
use crate::generated::{TakenJob, UpdateStatus, World};

/// Enough for any argument.
const ALIGNMENT: usize = 8;

/// Memory for an argument, or null if there is none. `bytes` is not 0.
#[unsafe(no_mangle)]
extern "C" fn vxr_allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the size is not 0.
    Layout::from_size_align(bytes, ALIGNMENT)
        .map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vxr_deallocate(start: *mut u8, bytes: usize) {
    dealloc(start, Layout::from_size_align_unchecked(bytes, ALIGNMENT));
}

#[unsafe(no_mangle)]
extern "C" fn vxr_end_loans() {
    end_loans_to_javascript();
}

/// An infinite budget is none.
fn budget_of(milliseconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(milliseconds / 1000.0).ok()
}

pub fn world_light_and_mesh(world: &mut World, budget: Limit, status: Out<UpdateStatus>) -> Result {
    check_headroom()?;
    status.set(world.update_light_and_meshes(budget_of(budget))?)
}

/// The next job, if one is found within the budget. With `only_urgent`, one of a small edit.
pub fn world_take_job(
    world: &mut World,
    budget: Limit,
    only_urgent: bool,
    job: OrNull<TakenJob>,
) -> Result {
    job.set_or_zero(world.take_job_within(budget_of(budget), only_urgent)?.map(TakenJob::from))
}
