//! Edits that name their blocks. A new colour joins the world's table only if its edit succeeds.

use voxrt::BlockTable;
use voxrt::internal::TableExt;

use crate::calls::prelude::*;

pub fn world_set_named_block(
    world: &mut World,
    cell: BlockPos,
    name: &str,
    old: Out<BlockId>,
) -> Result {
    old.set(world.set_block(cell, name)?)
}

pub fn world_fill_named(world: &mut World, from: BlockPos, to: BlockPos, name: &str) -> Result {
    Ok(world.fill(from, to, name)?)
}

pub fn world_set_named_block_and_update(
    world: &mut World,
    cell: BlockPos,
    name: &str,
    old: Out<BlockId>,
) -> Result {
    old.set(world.set_block_and_update(cell, name)?)
}

pub fn world_place_named(
    world: &mut World,
    name: &str,
    click: Click,
    placed: Out<Placed>,
) -> Result {
    placed.set(Placed { cells: world.place(name, click)? })
}

pub fn world_fill_volume_named(
    world: &mut World,
    volume: VolumeParts,
    name: &str,
    changed: Out<u64>,
) -> Result {
    changed.set(world.fill_volume(volume.volume()?, name)?)
}

pub fn world_replace_with_named(
    world: &mut World,
    volume: VolumeParts,
    old: &[BlockId],
    name: &str,
    changed: Out<u64>,
) -> Result {
    changed.set(world.replace(volume.volume()?, old, name)?)
}

/// `grown` is a copy of the world's table, to which the edits' colours have been added.
pub fn world_set_blocks_with(world: &mut World, edits: Vec<Edit>, grown: &Table) -> Result {
    Ok(world.with_grown_blocks(BlockTable::clone(grown), |world| world.set_blocks(&edits))?)
}

pub fn world_load_section_with(
    world: &mut World,
    section: SectionPos,
    data: SectionData,
    grown: &Table,
) -> Result {
    let blocks = data.section()?;
    Ok(world
        .with_grown_blocks(BlockTable::clone(grown), |world| world.load_section(section, blocks))?)
}
