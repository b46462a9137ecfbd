//! Which block entities of a chunk an edited section removes, and which it adds.

use std::collections::BTreeMap;

use voxrt_core::{BlockPos, BlockTable, CellData, LocalPos, Section};

use super::super::world::JavaChunk;
use super::chunk::ChunkEdits;
use super::{Left, LeftTally};
use crate::block_entity::{self, BlockEntity};
use crate::entity_ids::{entity_id, needs_entity};

pub(super) struct SectionChange<'a> {
    pub chunk: &'a JavaChunk,
    pub y: i32,
    pub before: &'a Section,
    pub after: &'a Section,
}

impl SectionChange<'_> {
    /// Notes how the section's saved `data` differs from the chunk's block entities there.
    pub fn add_entities(
        &self,
        data: Vec<(BlockPos, CellData)>,
        table: &BlockTable,
        edits: &mut ChunkEdits,
        left: &mut LeftTally,
    ) {
        let mut stored = BTreeMap::from_iter(self.chunk.data_in(self.y));
        let (entities, own): (BTreeMap<_, _>, _) =
            data.into_iter().partition(|(_, data)| BlockEntity::of(data).is_some());
        left.add(Left::OwnData, own.len() as u64);

        let mut wanted = self.blank_entities(table, &stored);
        wanted.extend(entities);
        for (cell, data) in wanted {
            if stored.remove(&cell).is_some_and(|stored| stored.bytes() == data.bytes()) {
                continue;
            }
            let version = BlockEntity::of(&data).map(|entity| entity.data_version);
            let is_foreign = version != Some(self.chunk.data_version);
            left.add(Left::EntitiesOfAnotherVersion, is_foreign.into());
            edits.removed_entities.insert(cell);
            edits.added_entities.push((cell, data));
        }
        edits.removed_entities.extend(stored.into_keys());
        // One that was too large for cell data goes only with its block.
        let oversized = self.chunk.block_entities.oversized.iter();
        let in_section = oversized.filter(|cell| cell.section().y == self.y);
        edits.removed_entities.extend(in_section.filter(|it| self.is_replaced(it.local(), table)));
    }

    /// One for each block that needs an entity, and is new or has had one.
    fn blank_entities(
        &self,
        table: &BlockTable,
        stored: &BTreeMap<BlockPos, CellData>,
    ) -> BTreeMap<BlockPos, CellData> {
        let pos = self.chunk.column().section(self.y);
        let mut blanks = BTreeMap::new();
        for local in LocalPos::all() {
            let cell = pos.block(local);
            if self.is_replaced(local, table) || stored.contains_key(&cell) {
                let block = table.block_name(self.after.get(local));
                if needs_entity(block) {
                    let blank = block_entity::blank(&entity_id(block), self.chunk.data_version);
                    blanks.insert(cell, blank);
                }
            }
        }
        blanks
    }

    /// Whether a cell has another block, and not only another state.
    fn is_replaced(&self, cell: LocalPos, table: &BlockTable) -> bool {
        let [before, after] = [self.before.get(cell), self.after.get(cell)];
        before != after && table.block_name(before) != table.block_name(after)
    }
}
