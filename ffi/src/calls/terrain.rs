//! Generated terrain.

use voxrt::Biomes;
use voxrt::internal::BiomesExt;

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

/// Generates the VXR_SECTION_BIOMES biomes that each section of a column has, as places in the list of
/// vxr_world_biome_names. With that list, vxr_world_load_section takes them.
#[cfg(not(target_family = "wasm"))]
pub fn terrain_biomes(terrain: &Terrain, column: ColumnPos, out: Room<u8>) -> Result {
    let biomes = biomes_of(terrain, column)?;
    let (names, indices) = biomes.to_palette();
    let place_of =
        |name| Biomes::built_in_names().take_while(|&listed| listed != name).count() as u8;
    out.set(indices.map(|index| place_of(names[usize::from(index)])).iter())
}

/// The same with their names.
#[cfg(target_family = "wasm")]
pub fn terrain_named_biomes(terrain: &Terrain, column: ColumnPos, out: Out<BiomeArrays>) -> Result {
    let biomes = biomes_of(terrain, column)?;
    let (names, indices) = biomes.to_palette();
    let names = names.into_iter().map(String::from).collect();
    out.set(BiomeArrays { names, indices: indices.to_vec() })
}

fn biomes_of(terrain: &Terrain, column: ColumnPos) -> Result<Biomes> {
    column.section(0).checked()?;
    Ok(terrain.biomes(column).unwrap_or_else(|| Biomes::plains().clone()))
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
