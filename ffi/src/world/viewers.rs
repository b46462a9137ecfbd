//! Streaming: what viewers want loaded, and how much of it is ready.

use voxrt::{View, ViewerId};

use super::*;

/// How far loading has got, in sections.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_progress {
    pub struct_size: u32,
    /// Those that viewers want, or if none wants any, those that are loaded.
    pub wanted: u32,
    /// Those of them that are loaded.
    pub loaded: u32,
    /// Those of them whose mesh is up to date. A section with nothing to draw counts.
    pub published: u32,
}

records!(vxr_progress);

pub fn view(radius: u32, vertical_radius: u32) -> View {
    let view = View::new(radius);
    if vertical_radius == 0 { view } else { view.vertical(vertical_radius) }
}

/// Adds a viewer. Sections near it are lit and meshed first, and those in its view are wanted.
/// Each radius counts sections, from 2 to 64. A `vertical_radius` of 0 is the world's whole height,
/// or `radius` where that is over 256 sections. With both 0, the viewer wants nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_add_viewer(
    world: *mut vxr_world,
    position: vxr_vec3,
    radius: u32,
    vertical_radius: u32,
    viewer: *mut u64,
) -> vxr_result {
    writing(world, |world| {
        let out = Out::new("viewer", viewer)?;
        out.set(world.add_viewer(position.into(), view(radius, vertical_radius))?.0)
    })
}

/// Moves a viewer. Its view follows once it is two sections off, so pacing over a border loads nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_move_viewer(
    world: *mut vxr_world,
    viewer: u64,
    position: vxr_vec3,
) -> vxr_result {
    writing(world, |world| Ok(world.move_viewer(ViewerId(viewer), position.into())?))
}

/// Changes how far a viewer sees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_set_view(
    world: *mut vxr_world,
    viewer: u64,
    radius: u32,
    vertical_radius: u32,
) -> vxr_result {
    writing(world, |world| Ok(world.set_view(ViewerId(viewer), view(radius, vertical_radius))?))
}

/// Removes a viewer. What only it wanted becomes unwanted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_remove_viewer(world: *mut vxr_world, viewer: u64) -> vxr_result {
    writing(world, |world| Ok(world.remove_viewer(ViewerId(viewer))?))
}

/// Takes sections that have come into view and are not loaded, for the host to supply. Each is
/// given once: the nearest columns first, and each from the top down. A world from
/// vxr_world_open supplies itself, and gives none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_take_wanted(
    world: *mut vxr_world,
    out: *mut vxr_section_pos,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    writing(world, |world| List::new(out, capacity, count)?.take(world.take_wanted(capacity)))
}

/// Takes sections that were wanted and are now in no view, for the host to unload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_take_unwanted(
    world: *mut vxr_world,
    out: *mut vxr_section_pos,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let (world, out) = (object("world", world)?, List::new(out, capacity, count)?);
        let mut left = world.unwanted.write()?;
        world.handle.write(|world| {
            left.extend(world.take_unwanted());
            // A viewer may have come back since some of them were given up.
            out.take(std::iter::from_fn(|| left.pop()).filter(|&pos| !world.is_wanted(pos)))
        })
    })
}

/// Whether a section is in some view. One that arrives late may no longer be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_is_wanted(
    world: *const vxr_world,
    pos: vxr_section_pos,
    is_wanted: *mut vxr_bool,
) -> vxr_result {
    reading(world, |world| Out::new("is_wanted", is_wanted)?.set(world.is_wanted(pos)))
}

/// Figures for a loading screen. Its cost follows the sections in view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_progress(
    world: *mut vxr_world,
    progress: *mut vxr_progress,
) -> vxr_result {
    writing(world, |world| {
        let (out, found) = (Records::one("progress", progress)?, world.progress());
        let [wanted, loaded, published] =
            [found.wanted, found.loaded, found.published].map(|count| count as u32);
        out.set(vxr_progress { struct_size: 0, wanted, loaded, published })
    })
}
