//! Changing blocks.

use voxrt::{Section, Volume};

use crate::calls::prelude::*;

/// The sky height of a column in which nothing ends direct sky light.
pub const VXR_OPEN_SKY: i32 = -2_147_483_648;

impl SectionData {
    /// The section, in any form but `bytes`, which only a world can read.
    pub(crate) fn section(&self) -> Result<Section> {
        let Self { cells, palette, indices, longs, bytes, .. } = self;
        let blocks = match (cells, palette.as_deref(), indices, longs, bytes) {
            (Some(cells), None, None, None, None) => Section::from_ids(exactly("cells", cells)?),
            (None, Some(palette), Some(indices), None, None) => {
                Section::from_palette(palette, exactly("indices", indices)?)?
            }
            (None, Some(palette), None, longs, None) => {
                Section::from_packed(palette, longs.as_deref().unwrap_or_default())?
            }
            _ => {
                let why = "a section is one of `cells`, `bytes`, and a `palette` with `indices` or `longs`";
                return Err(Error::invalid(why));
            }
        };
        Ok(blocks.with_biomes(self.biomes()?))
    }
}

impl VolumeParts {
    pub(crate) fn volume(&self) -> Result<Volume> {
        let Self { from, to, centre, base, radius, length, axis } = *self;
        Ok(match (from.zip(to), centre, base, radius, length) {
            (Some((from, to)), None, None, None, None) => BlockBox::new(from, to).into(),
            (None, Some(centre), None, Some(radius), None) => Volume::Ball { centre, radius },
            (None, None, Some(base), Some(radius), Some(length)) => {
                Volume::Cylinder { base, radius, length, axis: axis.unwrap_or(Axis::Y) }
            }
            _ => {
                let why = "a volume has `from` and `to`, or `centre` and `radius`, or `base`, `radius` and `length`";
                return Err(Error::invalid(why));
            }
        })
    }
}

/// Puts a block in a cell. `old`, which is optional, gets the block that was there. Like every
/// change it only takes note: light and meshes follow in the next update.
pub fn world_set_block(
    world: &mut World,
    cell: BlockPos,
    block: BlockId,
    old: Optional<BlockId>,
) -> Result {
    old.set(world.set_block(cell, block)?)
}

/// Makes many edits in order: all of them, or on an error none.
pub fn world_set_blocks(world: &mut World, edits: Vec<Edit>) -> Result {
    Ok(world.set_blocks(&edits)?)
}

/// Puts a block in every cell between two corners, both included. Its cost follows the box's
/// sections and not its cells. A box of over 2048 cubed gives VXR_ERROR_TOO_LARGE.
pub fn world_fill(world: &mut World, from: BlockPos, to: BlockPos, block: BlockId) -> Result {
    Ok(world.fill(from, to, block)?)
}

/// Puts a block in every cell of a box, a ball or a cylinder. `changed`, which is optional, gets the
/// number of cells that have changed.
pub fn world_fill_volume(
    world: &mut World,
    volume: VolumeParts,
    block: BlockId,
    changed: Optional<u64>,
) -> Result {
    changed.set(world.fill_volume(volume.volume()?, block)?)
}

/// Does the same only where a cell holds one of the `old` states, such as those of vxr_blocks_states.
pub fn world_replace(
    world: &mut World,
    volume: VolumeParts,
    old: &[BlockId],
    block: BlockId,
    changed: Optional<u64>,
) -> Result {
    changed.set(world.replace(volume.volume()?, old, block)?)
}

/// Writes a box from an array with one block for each of its cells.
pub fn world_write_blocks(world: &mut World, area: BlockBox, blocks: &[BlockId]) -> Result {
    Ok(world.write_blocks(area, blocks)?)
}

/// Loads a section, in place of any that is loaded. If an edited one was unloaded there, that comes
/// back instead. In a world from vxr_world_open this is an edit.
pub fn world_load_section(world: &mut World, section: SectionPos, data: SectionData) -> Result {
    match &data {
        SectionData {
            bytes: Some(bytes), cells: None, palette: None, biome_names: None, ..
        } => Ok(world.load_section_bytes(section, bytes)?),
        _ => Ok(world.load_section(section, data.section()?)?),
    }
}

/// Unloads a section, which is then air or unknown. That deletes no edit: the world keeps an edited
/// section, saves it, and brings it back when it is next loaded, or where absent sections are air,
/// edited. `was_loaded` is optional.
pub fn world_unload_section(
    world: &mut World,
    section: SectionPos,
    was_loaded: Optional<bool>,
) -> Result {
    was_loaded.set(world.unload_section(section))
}

/// Says where the sky ends in the unknown sections of a column. Each of the 256 heights, at
/// x + 16z, is the y of the lowest cell under open sky, or VXR_OPEN_SKY.
pub fn world_set_sky_heights(world: &mut World, column: ColumnPos, heights: &[i32]) -> Result {
    Ok(world.set_sky_heights(column, exactly("heights", heights)?)?)
}

/// Lets go of what is known of the sky in a column's unloaded sections. The world does so by itself
/// for a column that its viewers have left, so this is for a host that has none.
pub fn world_forget_sky_heights(world: &mut World, column: ColumnPos) -> Result {
    Ok(world.forget_sky_heights(column))
}

/// Copies the blocks and their data between two corners, both included, all of which must be known.
pub fn world_copy(world: &World, from: BlockPos, to: BlockPos, clip: Out<Clip>) -> Result {
    clip.set(world.copy(from, to)?)
}

/// Pastes a clip with its least corner at `at`. With its air, pasting it where it came from undoes
/// what was done there since. Without, the world stays as it is where the clip has air.
pub fn world_paste(world: &mut World, clip: &Clip, at: BlockPos, with_air: bool) -> Result {
    if with_air { Ok(world.paste(clip, at)?) } else { Ok(world.overlay(clip, at)?) }
}
