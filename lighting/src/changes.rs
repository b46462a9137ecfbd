//! The changes that the engine has been told of, and has yet to plan for.

use std::ops::Range;

use voxrt_core::internal::{NearestQueue, ShardedMap};
use voxrt_core::{ColumnPos, SectionPos};

use crate::run_map::RunSet;
use crate::tile::Tile;

/// What has changed in one column.
#[derive(Default)]
pub struct ColumnChanges {
    /// The sections that were loaded, unloaded or changed in bulk.
    pub blocks: RunSet,
    /// The sections from which the sky must be followed down again, though no block is new.
    pub shade: RunSet,
}

impl ColumnChanges {
    fn reaches_up_to(&self, y: i32) -> bool {
        let highest_runs = [&self.blocks, &self.shade].map(|sections| sections.runs().last());
        highest_runs.into_iter().flatten().any(|run| run.ys.end > y)
    }
}

#[derive(Default)]
pub struct Changes {
    columns: ShardedMap<ColumnPos, ColumnChanges>,
    /// The same columns, each as its section at y = 0.
    queue: NearestQueue,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    pub fn get(&self, column: ColumnPos) -> Option<&ColumnChanges> {
        self.columns.get(column)
    }

    pub fn note_blocks(&mut self, column: ColumnPos, ys: Range<i32>) {
        self.get_or_add(column).blocks.add(ys);
    }

    pub fn note_shade(&mut self, column: ColumnPos, ys: Range<i32>) {
        self.get_or_add(column).shade.add(ys);
    }

    /// Whether any may alter the light in or next to a section. One can shade all that lies below it.
    pub fn affect(&self, pos: SectionPos) -> bool {
        let affects = |column| self.get(column).is_some_and(|it| it.reaches_up_to(pos.y - 1));
        !self.is_empty() && pos.column().and_neighbours().into_iter().any(affects)
    }

    /// The changed columns that are a tile's or lie next to them.
    pub fn columns_around(&self, tile: Tile) -> Vec<ColumnPos> {
        let [least, greatest] = tile.corners_around().map(|corner| corner.column().section(0));
        self.queue.sections().within(least, greatest).into_iter().map(SectionPos::column).collect()
    }

    /// The changed column that is nearest to a viewer.
    pub fn nearest_column(&mut self) -> Option<ColumnPos> {
        self.queue.peek().map(SectionPos::column)
    }

    pub fn rank_from(&mut self, viewers: usize, section_of: &dyn Fn(usize) -> SectionPos) {
        self.queue.rank_from(viewers, &|index| section_of(index).column().section(0));
    }

    /// Takes out the changes of a column, but of its changed sections only the highest `most`.
    pub fn take_highest(&mut self, column: ColumnPos, most: usize) -> ColumnChanges {
        let Some(changes) = self.columns.get_mut(column) else { return ColumnChanges::default() };
        let blocks = changes.blocks.take_highest(most);
        let shade = std::mem::take(&mut changes.shade);
        if changes.blocks.is_empty() {
            self.columns.remove(column);
            self.queue.remove(column.section(0));
        }
        ColumnChanges { blocks, shade }
    }

    /// About the bytes that it holds on the heap, in constant time.
    pub fn memory_bytes(&self) -> usize {
        // Few columns have more than four runs.
        let lists = self.columns.len() * 4 * size_of::<Range<i32>>();
        self.columns.memory_bytes() + self.queue.memory_bytes() + lists
    }

    fn get_or_add(&mut self, column: ColumnPos) -> &mut ColumnChanges {
        let add = || {
            self.queue.insert(column.section(0));
            (column, ColumnChanges::default())
        };
        &mut self.columns.find_or_add(column, add).1
    }
}
