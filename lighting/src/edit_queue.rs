//! The single edits that wait to be relit.
//!
//! They are relit in *pieces*, a neighbourhood at a time, while the map already holds them all. The
//! light of an edit that waits still falls off step by step from its cell, so it can be withdrawn
//! later. Only a new shape can break that trail: a flood may brighten its cell from one side and be
//! kept from the cells on the other. Such an edit is *overtaken*, and its surroundings are lit afresh.

use voxrt_core::{BlockId, BlockPos, SectionPos};

/// A cell whose block has changed.
#[derive(Clone, Copy, Debug)]
pub struct BlockEdit {
    pub pos: BlockPos,
    pub old: BlockId,
    pub new: BlockId,
    /// How many floods there had been when it was made.
    floods_before: u32,
}

#[derive(Default)]
pub struct EditQueue {
    /// The oldest first.
    edits: Vec<BlockEdit>,
    floods: u32,
}

impl EditQueue {
    pub fn len(&self) -> usize {
        self.edits.len()
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    #[inline]
    pub fn push(&mut self, pos: BlockPos, old: BlockId, new: BlockId) {
        self.edits.push(BlockEdit { pos, old, new, floods_before: self.floods });
    }

    /// Whether any may alter the light in or next to a section.
    pub fn affect(&self, pos: SectionPos) -> bool {
        self.edits.iter().any(|edit| affects(edit.pos.section(), pos))
    }

    /// The section of the oldest.
    pub fn first_section(&self) -> Option<SectionPos> {
        self.edits.first().map(|edit| edit.pos.section())
    }

    /// Takes out the edits whose sections pass a test.
    pub fn take_where(
        &mut self,
        test: &dyn Fn(SectionPos) -> bool,
    ) -> impl Iterator<Item = BlockEdit> {
        self.edits.extract_if(.., |edit| test(edit.pos.section()))
    }

    /// Records that light has been spread while the edits waited.
    pub fn note_flood(&mut self) {
        self.floods = self.floods.wrapping_add(1);
    }

    /// Whether light has been spread since an edit was made.
    pub fn has_flooded_since(&self, edit: &BlockEdit) -> bool {
        edit.floods_before != self.floods
    }

    pub fn memory_bytes(&self) -> usize {
        self.edits.capacity() * size_of::<BlockEdit>()
    }
}

/// Whether a change in one section may alter the light in or next to another. It can shade all that
/// lies below it.
pub fn affects(changed: SectionPos, pos: SectionPos) -> bool {
    changed.x.abs_diff(pos.x) <= 1 && changed.z.abs_diff(pos.z) <= 1 && changed.y >= pos.y - 1
}
