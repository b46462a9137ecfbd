//! Reading blocks and light, and what follows from them.

use voxrt::mesh::{Camera, Emitter};
use voxrt::{BlockBox, Light};

use super::*;

/// The light in a cell, each from 0 to 15.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_light {
    /// From blocks that glow.
    pub block: u8,
    /// From the sky, whatever the time of day.
    pub sky: u8,
}

const _: () = assert!(size_of::<vxr_light>() == size_of::<Light>());

/// The light at a point, each value from 0 to 15.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_light_sample {
    pub struct_size: u32,
    pub block: f32,
    pub sky: f32,
    /// The block light in red, green and blue, which are equal unless light is coloured.
    pub colour: [f32; 3],
}

/// A block that gives light.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_emitter {
    pub struct_size: u32,
    pub position: vxr_block_pos,
    pub block: vxr_block,
    /// From 1 to 15.
    pub level: u8,
    /// Its level in red, green and blue.
    pub colour: [u8; 3],
}

/// What is seen has ax + by + cz + d >= 0, with x, y and z measured from the eye.
#[repr(C)]
pub struct vxr_plane {
    pub a: f64,
    pub b: f64,
    pub c: f64,
    pub d: f64,
}

records!(vxr_light_sample, vxr_emitter);

impl From<Emitter> for vxr_emitter {
    fn from(Emitter { position, block, level, colour, .. }: Emitter) -> Self {
        Self { struct_size: 0, position: position.into(), block: block.0, level, colour }
    }
}

fn lit<T>(light: Option<T>) -> Result<T> {
    let why = "the cell is unknown, or an update has yet to light it, or the world has no light";
    light.ok_or_else(|| Error::new(VXR_ERROR_NOT_LOADED, why))
}

/// The block in a cell, or VXR_BLOCK_UNKNOWN if its section is unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_get_block(
    world: *const vxr_world,
    pos: vxr_block_pos,
    block: *mut vxr_block,
) -> vxr_result {
    reading(world, |world| Out::new("block", block)?.set(world.get_block(pos).0))
}

/// Reads the blocks of a box. `out` needs room for each of its cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_read_blocks(
    world: *const vxr_world,
    area: vxr_block_box,
    out: *mut vxr_block,
    capacity: usize,
) -> vxr_result {
    reading(world, |world| {
        let area = BlockBox::from(area).checked()?;
        Ok(world.read_blocks(area, room("out", out.cast(), capacity, area.volume())?)?)
    })
}

/// Lists the loaded sections, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_sections(
    world: *const vxr_world,
    out: *mut vxr_section_pos,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    reading(world, |world| List::new(out, capacity, count)?.set(world.sections().into_iter()))
}

/// Whether a section is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_has_section(
    world: *const vxr_world,
    pos: vxr_section_pos,
    is_loaded: *mut vxr_bool,
) -> vxr_result {
    reading(world, |world| Out::new("is_loaded", is_loaded)?.set(world.map().contains(pos.into())))
}

/// The smallest box of whole sections that holds every block but air. If there is no such block,
/// `found` is 0 and `bounds` is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_bounds(
    world: *const vxr_world,
    bounds: *mut vxr_block_box,
    found: *mut vxr_bool,
) -> vxr_result {
    reading(world, |world| {
        let (out, bounds) = (Out::new("bounds", bounds)?, world.bounds());
        Out::new("found", found)?.set(bounds.is_some())?;
        bounds.map_or(Ok(()), |bounds| out.set(bounds))
    })
}

/// The light in a cell. It gives VXR_ERROR_NOT_LOADED if the cell is unknown or not yet lit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_get_light(
    world: *const vxr_world,
    pos: vxr_block_pos,
    light: *mut vxr_light,
) -> vxr_result {
    reading(world, |world| {
        Out::new("light", light.cast::<Light>())?.set(lit(world.get_light(pos))?)
    })
}

/// The block light in a cell as 0x00RRGGBB, each from 0 to 15. It fails as vxr_world_get_light does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_get_light_colour(
    world: *const vxr_world,
    pos: vxr_block_pos,
    rgb: *mut u32,
) -> vxr_result {
    reading(world, |world| {
        let (out, [r, g, b]) = (Out::new("rgb", rgb)?, lit(world.get_light_colour(pos))?);
        out.set(u32::from_be_bytes([0, r, g, b]))
    })
}

/// The light at any point, blended as on a mesh, to light an actor by. It fails likewise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_sample_light(
    world: *const vxr_world,
    point: vxr_vec3,
    sample: *mut vxr_light_sample,
) -> vxr_result {
    reading(world, |world| {
        let (out, light) =
            (Records::one("sample", sample)?, lit(world.sample_light(point.into()))?);
        let (block, sky, colour) = (light.block, light.sky, light.colour);
        out.set(vxr_light_sample { struct_size: 0, block, sky, colour })
    })
}

/// Reads the light of a box. `out` needs room for each of its cells. Those that are unknown or not
/// yet lit read as dark, and then the optional `is_complete` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_read_light(
    world: *const vxr_world,
    area: vxr_block_box,
    out: *mut vxr_light,
    capacity: usize,
    is_complete: *mut vxr_bool,
) -> vxr_result {
    reading(world, |world| {
        let area = BlockBox::from(area).checked()?;
        let out = room("out", out.cast(), capacity, area.volume())?;
        Out::optional("is_complete", is_complete)?.set(world.read_light(area, out)?)
    })
}

/// Reads a column's 256 sky heights, as vxr_world_set_sky_heights takes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_sky_heights(
    world: *mut vxr_world,
    column: vxr_column_pos,
    out: *mut i32,
    capacity: usize,
) -> vxr_result {
    writing(world, |world| {
        let column = voxrt::ColumnPos::from(column).section(0).checked()?.column();
        Ok(room("out", out, capacity, 256)?.copy_from_slice(&world.sky_heights(column)))
    })
}

/// Lists a section's collision as few boxes, from its least corner, for a host's own physics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_collision_boxes(
    world: *const vxr_world,
    pos: vxr_section_pos,
    out: *mut vxr_box,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    reading(world, |world| {
        List::new(out, capacity, count)?.set(world.collision_boxes(pos).into_iter())
    })
}

/// Lists the blocks of a section that give light, for a host's own lights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_emitters(
    world: *const vxr_world,
    pos: vxr_section_pos,
    out: *mut vxr_emitter,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> vxr_result {
    reading(world, |world| {
        RecordList::new(out, capacity, stride, count)?.set(world.emitters(pos).into_iter())
    })
}

/// Which sides of a section can be seen from which: bit 6 * from + to, by VXR_FACE_ constants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_visibility(
    world: *const vxr_world,
    pos: vxr_section_pos,
    bits: *mut u64,
) -> vxr_result {
    reading(world, |world| Out::new("bits", bits)?.set(world.visibility(pos).to_bits()))
}

/// Lists the sections, or batches, whose meshes may be seen from an eye, nearest first. Caves that
/// are closed off are left out, and nothing that can be seen ever is. `radius` counts sections, up
/// to 128. With no planes, such as those of a frustum, the eye sees all around.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_visible_sections(
    world: *mut vxr_world,
    eye: vxr_vec3,
    radius: u32,
    planes: *const vxr_plane,
    plane_count: usize,
    out: *mut vxr_section_pos,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    writing(world, |world| {
        let mut camera = Camera::new(eye.into(), radius);
        camera.planes = slice("planes", planes.cast(), plane_count)?.to_vec();
        List::new(out, capacity, count)?.set(world.visible_sections(&camera)?.into_iter())
    })
}
