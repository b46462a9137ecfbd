//! A trial: fluids act on a copy of the save, from the time 0, and all is undone afterwards.

use std::collections::BTreeMap;

use anyhow::Result;
use voxrt::blocks::SectionMap;
use voxrt::updates::{UpdateEngine, UpdateOptions};
use voxrt::{BlockId, BlockPos};

use super::Mismatch;
use super::save::Save;

pub struct Trial {
    pub map: SectionMap,
    pub engine: UpdateEngine,
    /// The saved block of each cell that now has another.
    differences: BTreeMap<BlockPos, BlockId>,
}

impl Trial {
    pub fn new(save: &Save) -> Self {
        let mut options = UpdateOptions::default();
        options.fast_lava = save.fast_lava;
        options.fluids_only = true;
        Self {
            map: save.map().clone(),
            engine: UpdateEngine::new(options),
            differences: BTreeMap::new(),
        }
    }

    /// Stores a block, and tells no neighbour.
    pub fn put(&mut self, cell: BlockPos, block: BlockId) -> Result<()> {
        let before = self.map.set_block(cell, block)?;
        self.note(cell, before, block);
        Ok(())
    }

    /// Runs one game tick, and says whether any block has changed in it.
    pub fn tick(&mut self) -> bool {
        let changes = self.engine.tick(&mut self.map, &()).changes;
        for change in &changes {
            self.note(change.position, change.before, change.after);
        }
        !changes.is_empty()
    }

    pub fn is_as_saved(&self) -> bool {
        self.differences.is_empty()
    }

    /// Puts the save back, and gives the cells that differed from it.
    pub fn undo(&mut self) -> Result<Vec<Mismatch>> {
        self.engine.clear();
        let mut mismatches = Vec::new();
        for (cell, stored) in std::mem::take(&mut self.differences) {
            let ours = self.map.set_block(cell, stored)?;
            let table = self.map.table();
            mismatches.push(Mismatch { cell, stored: table.name(stored), ours: table.name(ours) });
        }
        Ok(mismatches)
    }

    fn note(&mut self, cell: BlockPos, before: BlockId, after: BlockId) {
        if *self.differences.entry(cell).or_insert(before) == after {
            self.differences.remove(&cell);
        }
    }
}
