//! Filling a ball, a cylinder or a box, or replacing some blocks in one.

use super::headroom::Headroom;
use super::map::Staged;
use crate::internal::{EditChecksExt, SectionMapExt};
use crate::{
    BlockBox, BlockId, EditError, SECTION_VOLUME, Section, SectionMap, SectionPos, Volume,
};

/// An edit of a volume that has been checked. A world loads its sections, and then makes it.
pub struct VolumePlan {
    volume: Volume,
    /// The volume's bounds.
    pub area: BlockBox,
    /// The sections that it has cells in.
    pub targets: Vec<SectionPos>,
    /// How many of them it covers only in part.
    pub cut_sections: usize,
}

/// Edits of volumes.
#[easy_ext::ext(VolumesExt)]
pub impl SectionMap {
    /// Checks an edit of a volume, but for whether its sections are loaded.
    fn plan_volume(&self, volume: Volume) -> Result<VolumePlan, EditError> {
        let area = volume.bounds().ok_or(EditError::EmptyVolume)?;
        self.check_extent(area)?;
        let mut plan = VolumePlan { volume, area, targets: Vec::new(), cut_sections: 0 };
        let mut headroom = Headroom::new();
        for pos in area.sections() {
            if area.intersection(pos.blocks()).is_some_and(|part| volume.meets(part)) {
                headroom.push(&mut plan.targets, pos, 0)?;
                plan.cut_sections += usize::from(!plan.covers(pos));
            }
        }
        Ok(plan)
    }

    /// Puts a block in those cells of a volume whose blocks pass a test. The plan's targets are then
    /// the sections that have changed. It gives the number of cells that have.
    fn fill_volume(
        &mut self,
        plan: &mut VolumePlan,
        is_replaced: &dyn Fn(BlockId) -> bool,
        block: BlockId,
    ) -> Result<u64, EditError> {
        self.check_block(block)?;
        self.check_known(&plan.targets)?;
        let changes = |old: BlockId| old != block && is_replaced(old);
        let mut staged = Staged::new();
        let mut changed_cells = 0;
        for &pos in &plan.targets {
            let old = self.masked(pos);
            if !old.counts().any(|(old, _)| changes(old)) {
                continue;
            }
            let (new, count) = if old.as_uniform().is_some() && plan.covers(pos) {
                (Section::uniform(block), SECTION_VOLUME)
            } else {
                plan.filled(pos, &old.to_section(), &changes, block)
            };
            if count > 0 {
                staged.add(pos, self.add_masks(new)?)?;
                changed_cells += count as u64;
            }
        }
        plan.targets.clear();
        plan.targets.extend(staged.positions());
        self.commit(staged)?;
        Ok(changed_cells)
    }
}

impl VolumePlan {
    fn covers(&self, pos: SectionPos) -> bool {
        self.area.intersection(pos.blocks()) == Some(pos.blocks())
            && self.volume.covers(pos.blocks())
    }

    /// A section after the edit, and how many of its cells have changed.
    fn filled(
        &self,
        pos: SectionPos,
        old: &Section,
        changes: &dyn Fn(BlockId) -> bool,
        block: BlockId,
    ) -> (Section, usize) {
        let mut cells = old.to_ids();
        let mut count = 0;
        for cell in self.area.intersection(pos.blocks()).into_iter().flat_map(BlockBox::cells) {
            let held = &mut cells[cell.local().index()];
            if self.volume.is_within_radius(cell) && changes(*held) {
                *held = block;
                count += 1;
            }
        }
        (Section::from_ids(&cells), count)
    }
}
