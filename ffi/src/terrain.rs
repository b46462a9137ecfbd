//! Generated terrain.

use voxrt::SectionPos;
use voxrt::terrain::Terrain;

use crate::basics::*;
use crate::blocks::*;
use crate::boundary::*;
use crate::world::*;

/// The latest version of the generator. A seed and a version give the same blocks in every release.
pub const VXR_TERRAIN_VERSION: u32 = 1;

const _: () = assert!(VXR_TERRAIN_VERSION == Terrain::VERSION);

/// The terrain of one seed. It never changes, and any section of it generates alone.
pub struct vxr_terrain(pub Terrain);

/// Makes the terrain of a seed, with the ids of a table, which needs the built-in blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_terrain_new(
    blocks: *const vxr_blocks,
    seed: u64,
    version: u32,
    terrain: *mut *mut vxr_terrain,
) -> vxr_result {
    call(|| {
        let (out, table) = (Out::new("terrain", terrain)?, table(blocks)?);
        out.own(vxr_terrain(Terrain::with_version(seed, version, &table)?))
    })
}

/// Frees terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_terrain_free(terrain: *mut vxr_terrain) {
    free(terrain);
}

/// Where to put a player's feet: on level grass under open sky, near the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_terrain_spawn(
    terrain: *const vxr_terrain,
    position: *mut vxr_vec3,
) -> vxr_result {
    call(|| Out::new("position", position)?.set(object("terrain", terrain)?.0.spawn()))
}

/// Generates the VXR_SECTION_VOLUME blocks of a section, as on a thread of the host's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_terrain_section(
    terrain: *const vxr_terrain,
    pos: vxr_section_pos,
    out: *mut vxr_block,
    capacity: usize,
) -> vxr_result {
    call(|| {
        let out = room("out", out.cast(), capacity, VXR_SECTION_VOLUME as u128)?;
        Ok(out.copy_from_slice(&object("terrain", terrain)?.0.section(pos.into()).to_ids()))
    })
}

/// Generates the 256 sky heights of a column, for vxr_world_set_sky_heights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_terrain_sky_heights(
    terrain: *const vxr_terrain,
    column: vxr_column_pos,
    out: *mut i32,
    capacity: usize,
) -> vxr_result {
    call(|| {
        let (out, terrain) = (room("out", out, capacity, 256)?, &object("terrain", terrain)?.0);
        Ok(out.copy_from_slice(&terrain.column(column.into()).sky_heights()))
    })
}

/// Generates sections and loads them into a world: all of them, or on an error none. It is fastest
/// when those of a column lie together, as vxr_world_take_wanted gives them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_load_terrain(
    world: *mut vxr_world,
    terrain: *const vxr_terrain,
    sections: *const vxr_section_pos,
    count: usize,
) -> vxr_result {
    writing(world, |world| {
        let terrain = &object("terrain", terrain)?.0;
        let sections = slice("sections", sections.cast::<SectionPos>(), count)?;
        Ok(world.load_terrain(terrain, sections)?)
    })
}
