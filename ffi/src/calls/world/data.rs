//! The bytes that a host keeps on cells.

use voxrt::CellData;

use crate::calls::prelude::*;

/// Puts up to 2 MiB on a cell, in place of any that it had. They are saved and copied with the block,
/// and dropped when another block takes the cell. A server sends them to clients only if `is_shared`.
pub fn world_set_data(world: &mut World, cell: BlockPos, bytes: &[u8], is_shared: bool) -> Result {
    check_headroom()?;
    Ok(world.set_data(cell, CellData::new(bytes).shared(is_shared))?)
}

/// Takes the data off a cell. `had_any` is optional.
pub fn world_remove_data(world: &mut World, cell: BlockPos, had_any: Optional<bool>) -> Result {
    had_any.set(world.remove_data(cell).is_some())
}

/// The data on a cell. If it has none, `data` is zeroed.
pub fn world_get_data(world: &World, cell: BlockPos, data: OrNull<StoredData>) -> Result {
    data.set_or_zero(world.get_data(cell).map(|data| StoredData {
        exists: true,
        is_shared: data.is_shared(),
        bytes: data.bytes().to_vec(),
    }))
}

/// Lists the cells of a section that have data.
pub fn world_cells_with_data(world: &World, section: SectionPos, out: List<BlockPos>) -> Result {
    out.set(world.cells_with_data(section))
}
