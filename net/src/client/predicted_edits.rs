//! The edits that a client shows before its server has answered them.

use foldhash::HashMap;
use voxrt_core::internal::sorted_by;
use voxrt_core::{BlockId, BlockPos, Section, SectionPos};
use voxrt_runtime::World;
use voxrt_runtime::internal::{Overwrite, TickingExt};

use crate::editing::{Edit, Editing};

/// Past this many cells that wait for an answer, more edits are not shown before theirs.
const MOST_CELLS: usize = 1024;

#[derive(Debug, Default)]
pub struct PredictedEdits(HashMap<BlockPos, PredictedCell>);

#[derive(Clone, Copy, Debug)]
struct PredictedCell {
    /// The number of the last action that changed it.
    action: u64,
    shown: BlockId,
    /// What the server is known to have there.
    confirmed: BlockId,
}

impl PredictedEdits {
    /// Shows an edit, with all that its neighbours do about it at once. What they do in later ticks
    /// is left to the server.
    pub fn predict(&mut self, world: &mut World, action: u64, editing: Editing, edit: &Edit) {
        if self.0.len() >= MOST_CELLS {
            return;
        }
        for Overwrite { position, before, after, .. } in
            editing.apply(world, edit).unwrap_or_default()
        {
            let confirmed = self.0.get(&position).map_or(before, |cell| cell.confirmed);
            self.0.insert(position, PredictedCell { action, shown: after, confirmed });
        }
        world.forget_bookings();
    }

    /// Notes what the server has in a cell, and says whether a prediction hides that.
    pub fn hides(&mut self, cell: BlockPos, confirmed: BlockId) -> bool {
        self.0.get_mut(&cell).map(|predicted| predicted.confirmed = confirmed).is_some()
    }

    /// Does the same for a whole section, and writes the predictions over it.
    pub fn cover(&mut self, pos: SectionPos, section: &mut Section) {
        for (cell, predicted) in self.0.iter_mut().filter(|(cell, _)| cell.section() == pos) {
            predicted.confirmed = section.set(cell.local(), predicted.shown);
        }
    }

    /// Puts what the server has in place of the predictions of actions up to this one, and gives
    /// their cells.
    pub fn settle(&mut self, world: &mut World, answered: u64) -> Vec<BlockPos> {
        let settled = self.0.extract_if(|_, predicted| predicted.action <= answered);
        let settled = sorted_by(settled, |(cell, _)| cell.to_array());
        for &(cell, predicted) in &settled {
            // Its section may have left the view.
            _ = world.set_block(cell, predicted.confirmed);
        }
        settled.into_iter().map(|(cell, _)| cell).collect()
    }
}
