//! What a client's world shows besides blocks: the data that its server shares, and falling blocks.

use foldhash::HashMap;
use voxrt_core::internal::shrink_if_sparse;
use voxrt_core::{BlockPos, CellData, LocalPos, SectionPos};
use voxrt_physics::Clock;
use voxrt_runtime::World;
use voxrt_runtime::internal::TickingExt;
use voxrt_updates::FallingBlock;

use crate::error::Result;
use crate::protocol::SharedData;

/// The data that the server has sent. The world drops a cell's when a predicted edit takes its block,
/// and gets it back from here if that edit is refused.
#[derive(Debug, Default)]
pub struct ReceivedData(HashMap<SectionPos, HashMap<LocalPos, CellData>>);

impl ReceivedData {
    /// Puts this in place of all the data that the server has sent of a section.
    pub fn replace(&mut self, world: &mut World, pos: SectionPos, data: &SharedData) -> Result {
        let mut cells = HashMap::default();
        for (index, bytes) in data {
            cells.insert(LocalPos::from_index((*index).into()), CellData::new(bytes).shared(true));
        }
        let old = self.0.remove(&pos).unwrap_or_default();
        // All that goes must go first, or the section could pass its limit on the way.
        for cell in world.cells_with_data(pos) {
            if old.contains_key(&cell.local()) && cells.get(&cell.local()) != world.get_data(cell) {
                world.remove_data(cell);
            }
        }
        for (index, _) in data {
            let cell = LocalPos::from_index((*index).into());
            world.set_data(pos.block(cell), cells[&cell].clone())?;
        }
        if !cells.is_empty() {
            self.0.insert(pos, cells);
        }
        Ok(())
    }

    /// Puts a cell's data back, now that it has the server's block again.
    pub fn restore(&self, world: &mut World, cell: BlockPos) {
        if let Some(data) = self.0.get(&cell.section()).and_then(|cells| cells.get(&cell.local())) {
            _ = world.set_data(cell, data.clone());
        }
    }

    /// Forgets the data of the sections that the world has unloaded.
    pub fn forget_unloaded(&mut self, world: &World) {
        self.0.retain(|&pos, _| world.map().contains(pos));
        shrink_if_sparse(&mut self.0);
    }
}

/// The falling blocks as the server last had them. Each is drawn on its way there, a tick behind.
#[derive(Debug, Default)]
pub struct ReceivedFalling {
    blocks: Vec<FallingBlock>,
    /// Since they came.
    seconds: f64,
}

impl ReceivedFalling {
    pub fn replace(&mut self, world: &mut World, blocks: Vec<FallingBlock>) {
        *self = Self { blocks, seconds: 0.0 };
        self.show(world);
    }

    /// Moves them on by a frame.
    pub fn advance(&mut self, world: &mut World, seconds: f64) {
        if !self.blocks.is_empty() && self.seconds < Clock::TICK {
            self.seconds += seconds;
            self.show(world);
        }
    }

    fn show(&self, world: &mut World) {
        let share_left = (1.0 - self.seconds / Clock::TICK).max(0.0);
        let mut blocks = self.blocks.clone();
        for block in &mut blocks {
            block.position[1] += block.last_drop * share_left;
        }
        world.show_falling(blocks);
    }
}
