//! Bringing light and meshes up to date. JavaScript serves a world's source itself, and so has
//! updates of its own.

use std::time::Duration;

use crate::calls::prelude::*;

fn budget(seconds: f64) -> Result<Duration> {
    let wrong = |_| Error::invalid(format_args!("`seconds` cannot be {seconds}"));
    Duration::try_from_secs_f64(seconds).map_err(wrong)
}

/// Brings all light and then all meshes up to date. A world from vxr_world_open first loads all that
/// its viewers want, commits its edits, and unloads what is left behind. The optional `status` gets
/// a VXR_UPDATE_ constant. After VXR_ERROR_MEMORY_LIMIT, or a failure of the source to load or to
/// save, what was done stays done, and the world can go on.
#[cfg(not(target_family = "wasm"))]
pub fn world_update(world: &mut World, status: Optional<UpdateStatus>) -> Result {
    status.set(world.update()?)
}

/// Does as much of an update as fits in a time: small edits first, then what is nearest to a
/// viewer. It always does something, and may overrun by a millisecond or two.
#[cfg(not(target_family = "wasm"))]
pub fn world_update_for(world: &mut World, seconds: f64, status: Optional<UpdateStatus>) -> Result {
    status.set(world.update_for(budget(seconds)?)?)
}

/// Does only the source's part of vxr_world_update_for, for a host that takes light and meshes as
/// jobs.
#[cfg(not(target_family = "wasm"))]
pub fn world_update_source(
    world: &mut World,
    seconds: f64,
    status: Optional<UpdateStatus>,
) -> Result {
    status.set(world.update_source(budget(seconds)?)?)
}

/// Brings all light up to date, and leaves the meshes to a later update.
pub fn world_update_light(world: &mut World) -> Result {
    Ok(world.update_light()?)
}

/// Takes meshes that have changed, those of small edits first. Each replaces the last one that its
/// section had, and one with no quads removes it.
pub fn world_take_meshes(world: &mut World, out: Take<Mesh>) -> Result {
    out.set(world.take_meshes().map(Mesh::new))
}

/// Has every mesh made and given again, as when a host has lost its buffers.
pub fn world_remesh(world: &mut World) -> Result {
    Ok(world.remesh())
}
