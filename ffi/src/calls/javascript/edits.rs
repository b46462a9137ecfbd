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
