//! Generated terrain.

use super::blocks::Table;
use super::prelude::*;

/// The latest version of the generator. A seed and a version give the same blocks in every release.
pub const VXR_TERRAIN_VERSION: u32 = 1;

const _: () = assert!(VXR_TERRAIN_VERSION == Terrain::VERSION);

/// Makes the terrain of a seed, with the ids of a table, which needs the built-in blocks.
pub fn terrain_new(blocks: &Table, seed: Wide, version: u32, terrain: Out<Terrain>) -> Result {
    check_headroom()?;
    terrain.set(Terrain::with_version(seed, version, blocks)?)
}

/// Where to put a player's feet: on level grass under open sky, near the origin.
pub fn terrain_spawn(terrain: &Terrain, position: Out<Vec3>) -> Result {
    position.set(terrain.spawn())
}

/// Generates the VXR_SECTION_VOLUME blocks of a section, as on a thread of the host's.
pub fn terrain_section(terrain: &Terrain, section: SectionPos, out: Room<BlockId>) -> Result {
    out.set(terrain.section(section).to_ids().iter())
}

/// Generates the 256 sky heights of a column, for vxr_world_set_sky_heights.
pub fn terrain_sky_heights(terrain: &Terrain, column: ColumnPos, out: Room<i32>) -> Result {
    out.set(terrain.column(column).sky_heights().iter())
}

/// Generates sections and loads them into a world: all of them, or on an error none. It is fastest
/// when those of a column lie together, as vxr_world_take_wanted gives them.
pub fn world_load_terrain(world: &mut World, terrain: &Terrain, sections: &[SectionPos]) -> Result {
    check_headroom()?;
    Ok(world.load_terrain(terrain, sections)?)
}
