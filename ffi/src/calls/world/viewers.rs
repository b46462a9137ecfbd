//! Streaming: what viewers want loaded, and how much of it is ready.

use voxrt::View;

use crate::calls::prelude::*;

pub(crate) fn view(radius: u32, vertical_radius: Option<u32>) -> View {
    let mut view = View::new(radius);
    view.vertical_radius = vertical_radius;
    view
}

/// Adds a viewer. Sections near it are lit and meshed first, and those in its view are wanted.
/// Each radius counts sections, from 2 to 64. A `vertical_radius` of 0 is the world's whole height,
/// or `radius` where that is over 256 sections. With both 0, the viewer wants nothing.
pub fn world_add_viewer(
    world: &mut World,
    position: Vec3,
    radius: u32,
    vertical_radius: Option<u32>,
    viewer: Out<ViewerId>,
) -> Result {
    viewer.set(world.add_viewer(position, view(radius, vertical_radius))?)
}

/// Moves a viewer. Its view follows once it is two sections off, so pacing over a border loads nothing.
pub fn world_move_viewer(world: &mut World, viewer: ViewerId, position: Vec3) -> Result {
    Ok(world.move_viewer(viewer, position)?)
}

/// Changes how far a viewer sees.
pub fn world_set_view(
    world: &mut World,
    viewer: ViewerId,
    radius: u32,
    vertical_radius: Option<u32>,
) -> Result {
    Ok(world.set_view(viewer, view(radius, vertical_radius))?)
}

/// Removes a viewer. What only it wanted becomes unwanted.
pub fn world_remove_viewer(world: &mut World, viewer: ViewerId) -> Result {
    Ok(world.remove_viewer(viewer)?)
}

/// Takes sections that have come into view and are not loaded, for the host to supply. Each is
/// given once: the nearest columns first, and each from the top down. A world from
/// vxr_world_open supplies itself, and gives none.
pub fn world_take_wanted(world: &mut World, out: Take<SectionPos>) -> Result {
    let wanted = world.take_wanted(out.limit());
    out.set(wanted)
}

/// Takes sections that were wanted and are now in no view, for the host to unload.
pub fn world_take_unwanted(world: Changing<WorldHandle>, out: Take<SectionPos>) -> Result {
    let mut left = world.unwanted.exclusive()?;
    world.write(&mut |world| {
        // A viewer may have come back since some of them were given up.
        left.retain(|&section| !world.is_wanted(section));
        Ok(left.extend(world.take_unwanted()))
    })?;
    let count = left.len().min(out.limit());
    out.set(left.drain(..count))
}

/// Figures for a loading screen. Its cost follows the sections in view.
pub fn world_progress(world: &mut World, progress: Out<Progress>) -> Result {
    progress.set(world.progress())
}
