//! Reads the block entities of a chunk.

use voxrt_core::{BlockPos, BlockTable, ColumnPos, Section, SectionPos};

use crate::block_entity::{BlockEntities, cell_data};
use crate::nbt::Tag;
use crate::old::with_block_entity;
use crate::versions::FLATTENING;

/// The cell of a column that has the same x and z within its own. The game puts a block entity there
/// that says that it lies elsewhere, as in a region that was moved.
pub(super) fn moved_into(column: ColumnPos, cell: BlockPos) -> BlockPos {
    BlockPos::new(column.x * 16 + (cell.x & 15), cell.y, column.z * 16 + (cell.z & 15))
}

/// The entities of a list that have a cell within the height of a chunk's sections. Blocks of numeric
/// ids take from them what they lack, such as a bed's colour.
pub(super) fn read(
    list: Tag<'_>,
    data_version: i32,
    table: &BlockTable,
    sections: &mut [(SectionPos, Section)],
) -> BlockEntities {
    let positions = sections.iter().map(|(pos, _)| *pos);
    let lowest = positions.clone().min_by_key(|pos| pos.y);
    let Some((lowest, highest)) = lowest.zip(positions.max_by_key(|pos| pos.y)) else {
        return BlockEntities::default();
    };
    let mut all = Vec::new();
    for entity in list.items() {
        let [x, y, z, id] = entity.fields(["x", "y", "z", "id"]);
        let [Some(x), Some(y), Some(z)] = [x, y, z].map(|number| number?.int()) else { continue };
        let cell = moved_into(lowest.column(), BlockPos::new(x, y, z));
        if !(lowest.y..=highest.y).contains(&cell.section().y) {
            continue;
        }
        if data_version < FLATTENING
            && let Some((_, section)) = sections.iter_mut().find(|(pos, _)| *pos == cell.section())
        {
            section.set(cell.local(), with_block_entity(table, section.get(cell.local()), entity));
        }
        all.push((cell, cell_data(entity, id, data_version)));
    }
    BlockEntities::of(all)
}
