//! Filling a ball, a cylinder or a box, and replacing blocks in one.

use foldhash::HashSet;
use voxrt_core::internal::{EditChecksExt, VolumesExt};
use voxrt_core::{BlockId, Volume};

use super::edits::MIXED_BYTES;
use super::loading::SLOT_BYTES;
use super::{IntoBlock, World};
use crate::error::Result;

impl World {
    /// Puts a block in every cell of a ball, a cylinder or a box, and returns how many have changed.
    ///
    /// ```
    /// # use voxrt_core::Volume;
    /// # use voxrt_runtime::World;
    /// let mut world = World::new();
    /// assert_eq!(world.fill_volume(Volume::ball([0, 0, 0], 1.0), "stone")?, 7);
    /// let stone = world.blocks().states("stone")?;
    /// assert_eq!(world.replace(Volume::cylinder([0, -5, 0], 0.0, 10), &stone, "glass")?, 3);
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If the block is not in the table, or the volume is empty, out of range or partly unknown.
    pub fn fill_volume(&mut self, volume: impl Into<Volume>, block: impl IntoBlock) -> Result<u64> {
        self.edit_volume(volume.into(), None, block)
    }

    /// Does the same only where a cell holds one of some states, such as those of
    /// [`BlockTable::states`](voxrt_core::BlockTable::states).
    pub fn replace(
        &mut self,
        volume: impl Into<Volume>,
        old: &[BlockId],
        new: impl IntoBlock,
    ) -> Result<u64> {
        old.iter().try_for_each(|&block| self.map.check_block(block))?;
        self.edit_volume(volume.into(), Some(&old.iter().copied().collect()), new)
    }

    fn edit_volume(
        &mut self,
        volume: Volume,
        only: Option<&HashSet<BlockId>>,
        block: impl IntoBlock,
    ) -> Result<u64> {
        let mut plan = self.map.plan_volume(volume)?;
        let is_replaced = |block: BlockId| only.is_none_or(|only| only.contains(&block));
        let mut bytes = 0;
        if is_replaced(BlockId::AIR) {
            let new_sections = plan.targets.iter().filter(|&&pos| !self.map.contains(pos)).count();
            bytes = (new_sections * SLOT_BYTES).saturating_add(plan.cut_sections * MIXED_BYTES);
        }
        self.check_system_room(bytes)?;
        if !self.generates_for_edits() {
            self.map.check_known(&plan.targets)?;
        }
        let block = self.admit_block(block, bytes)?;
        self.restore_for_edit(plan.targets.iter().copied())?;
        let mut written = self.about_to_write(plan.targets.iter().copied());
        let changed_cells = self.map.fill_volume(&mut plan, &is_replaced, block)?;
        // Both lists have the same order.
        let mut changed = plan.targets.iter().peekable();
        written.retain(|section| changed.next_if_eq(&&section.pos).is_some());
        self.append_box(plan.area, written, block == BlockId::AIR);
        Ok(changed_cells)
    }
}
