//! Reading blocks and light, and what follows from them.

use voxrt::internal::VisibilityExt;
use voxrt::mesh::Camera;

use crate::calls::prelude::*;

fn lit<T>(light: Option<T>) -> Result<T> {
    let why = "the cell is unknown, or an update has yet to light it, or the world has no light";
    light.ok_or_else(|| Error::nothing(VXR_ERROR_NOT_LOADED, why))
}

/// The block in a cell, or VXR_BLOCK_UNKNOWN if its section is unknown.
pub fn world_get_block(world: &World, cell: BlockPos, block: Out<BlockId>) -> Result {
    block.set(world.get_block(cell))
}

/// Reads the blocks of a box. `out` needs room for each of its cells.
pub fn world_read_blocks(world: &World, area: BlockBox, out: Room<BlockId>) -> Result {
    out.fill(area.checked()?.volume(), |blocks| Ok(world.read_blocks(area, blocks)?))
}

/// Lists the loaded sections, sorted.
pub fn world_sections(world: &World, out: List<SectionPos>) -> Result {
    out.set(world.sections())
}

/// Whether a section is loaded, and whether it is in some view: one that arrives late may no longer
/// be. Each result is optional.
pub fn world_section_status(
    world: &World,
    section: SectionPos,
    is_loaded: Optional<bool>,
    is_wanted: Optional<bool>,
) -> Result {
    is_loaded.set(world.map().contains(section))?;
    is_wanted.set(world.is_wanted(section))
}

/// Lists the bytes of a loaded section, which name its blocks, and which every later release reads.
pub fn world_section_bytes(world: &World, section: SectionPos, out: List<u8>) -> Result {
    let missing = || Error::new(VXR_ERROR_NOT_LOADED, "the section is not loaded");
    out.set(world.section_bytes(section).ok_or_else(missing)?)
}

/// The smallest box of whole sections that holds every block but air. If there is no such block, it
/// gives VXR_ERROR_NOT_LOADED.
pub fn world_bounds(world: &World, bounds: OrNull<BlockBox>) -> Result {
    let empty = || Error::nothing(VXR_ERROR_NOT_LOADED, "the world holds only air");
    bounds.set(world.bounds().ok_or_else(empty)?)
}

/// The light in a cell. It gives VXR_ERROR_NOT_LOADED if the cell is unknown or not yet lit.
pub fn world_get_light(world: &World, cell: BlockPos, light: OrNull<Light>) -> Result {
    light.set(lit(world.get_light(cell))?)
}

/// The block light in a cell as 0x00RRGGBB, each from 0 to 15. It fails as vxr_world_get_light does.
pub fn world_get_light_colour(world: &World, cell: BlockPos, rgb: OrNull<u32>) -> Result {
    let [red, green, blue] = lit(world.get_light_colour(cell))?;
    rgb.set(u32::from_be_bytes([0, red, green, blue]))
}

/// The light at any point, blended as on a mesh, to light an actor by. It fails likewise.
pub fn world_sample_light(world: &World, point: Vec3, sample: OrNull<LightSample>) -> Result {
    sample.set(lit(world.sample_light(point))?)
}

/// Reads the light of a box. `out` needs room for each of its cells. Those that are unknown or not
/// yet lit read as dark, and then the optional `is_lit` is 0.
#[cfg(not(target_family = "wasm"))]
pub fn world_read_light(
    world: &World,
    area: BlockBox,
    out: Room<Light>,
    is_lit: Optional<bool>,
) -> Result {
    is_lit.set(out.fill(area.checked()?.volume(), |light| Ok(world.read_light(area, light)?))?)
}

/// Reads a column's 256 sky heights, as vxr_world_set_sky_heights takes them.
pub fn world_sky_heights(world: &mut World, column: ColumnPos, out: Room<i32>) -> Result {
    column.section(0).checked()?;
    out.set(world.sky_heights(column).iter())
}

/// Lists a section's solids and fluids as merged boxes, each with its block, for a host's own physics.
/// An unknown section is one solid box of VXR_BLOCK_UNKNOWN.
pub fn world_colliders(world: &World, section: SectionPos, out: List<SectionCollider>) -> Result {
    out.set(world.colliders(section))
}

/// Lists a section's collision alone, from its least corner. Boxes of different blocks are merged too.
pub fn world_collision_boxes(world: &World, section: SectionPos, out: List<ShapeBox>) -> Result {
    out.set(world.collision_boxes(section))
}

/// Lists the blocks of a section that give light, for a host's own lights.
pub fn world_emitters(world: &World, section: SectionPos, out: List<Emitter>) -> Result {
    out.set(world.emitters(section))
}

/// Which sides of a section can be seen from which: bit 6 * from + to, by VXR_FACE_ constants.
pub fn world_visibility(world: &World, section: SectionPos, bits: Out<Wide>) -> Result {
    bits.set(world.visibility(section).to_bits())
}

/// Lists the sections, or batches, whose meshes may be seen from an eye, nearest first. Caves that
/// are closed off are left out, and nothing that can be seen ever is. `radius` counts sections, up
/// to 128. With no planes, such as those of a frustum, the eye sees all around.
pub fn world_visible_sections(
    world: &mut World,
    position: Vec3,
    radius: u32,
    planes: Vec<Plane>,
    out: List<SectionPos>,
) -> Result {
    let mut camera = Camera::new(position, radius);
    camera.planes = planes;
    out.set(world.visible_sections(&camera)?)
}
