//! Whether a map would accept an edit, asked before anything changes.

use crate::internal::{MapSettingsExt, SectionMapExt};
use crate::{
    Absent, BlockBox, BlockId, EditError, MAX_SECTIONS_PER_CALL, Section, SectionMap, SectionPos,
};

/// Checking an edit without making it.
#[easy_ext::ext(EditChecksExt)]
pub impl SectionMap {
    /// Whether [`SectionMap::insert`] would accept this section.
    fn check_section(&self, pos: SectionPos, section: &Section) -> Result<(), EditError> {
        self.check_box(pos.checked()?.blocks())?;
        section.counts().try_for_each(|(block, _)| self.check_block(block))
    }

    /// Whether every cell of a box may be overwritten.
    fn check_edit(&self, area: BlockBox) -> Result<(), EditError> {
        self.check_extent(area)?;
        if self.absent() != Absent::Unknown {
            return Ok(());
        }
        // A section that is not loaded can be replaced, but not changed in part.
        let is_cut = |pos: SectionPos| area.intersection(pos.blocks()) != Some(pos.blocks());
        match area.sections().find(|&pos| is_cut(pos) && !self.contains(pos)) {
            Some(pos) => Err(EditError::NotLoaded(pos)),
            None => Ok(()),
        }
    }

    /// Whether none of some sections is unknown.
    fn check_known(&self, sections: &[SectionPos]) -> Result<(), EditError> {
        match sections.iter().find(|&&pos| self.is_unknown(pos)) {
            Some(&unknown) => Err(EditError::NotLoaded(unknown)),
            None => Ok(()),
        }
    }

    /// Whether one call may edit a box of this place and size, whatever is loaded.
    #[inline]
    fn check_extent(&self, area: BlockBox) -> Result<(), EditError> {
        self.check_box(area)?;
        match area.section_count() {
            ..=MAX_SECTIONS_PER_CALL => Ok(()),
            count => Err(EditError::TooManySections(count)),
        }
    }

    /// Whether the table has this block.
    #[inline]
    fn check_block(&self, block: BlockId) -> Result<(), EditError> {
        if self.table().contains(block) { Ok(()) } else { Err(EditError::NoSuchBlock(block)) }
    }

    /// Whether a box lies within the coordinate range and the world's height.
    #[inline]
    fn check_box(&self, area: BlockBox) -> Result<(), EditError> {
        area.checked()?;
        let (min, max) = self.height().into_inner();
        for y in [area.min().y, area.max().y] {
            if !(min..=max).contains(&y) {
                return Err(EditError::OutsideHeight { y, min, max });
            }
        }
        Ok(())
    }
}
