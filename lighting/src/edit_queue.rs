//! The single edits that wait to be relit.
//!
//! They are relit in *pieces*, a neighbourhood at a time, while the map already holds them all. A
//! repair may take in a part of an edit that waits. That does no harm: wherever light does not follow
//! from its neighbours', an edit is still waiting next to it.

use voxrt_core::{BlockId, BlockPos, SectionPos};

/// A cell whose block has changed.
#[derive(Clone, Copy, Debug)]
pub struct BlockEdit {
    pub pos: BlockPos,
    pub old: BlockId,
    pub new: BlockId,
}

/// The oldest first.
#[derive(Default)]
pub struct EditQueue(Vec<BlockEdit>);

impl EditQueue {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn push(&mut self, pos: BlockPos, old: BlockId, new: BlockId) {
        self.0.push(BlockEdit { pos, old, new });
    }

    /// Whether any may alter the light in or next to a section.
    pub fn affect(&self, pos: SectionPos) -> bool {
        self.0.iter().any(|edit| affects(edit.pos.section(), pos))
    }

    /// The section of the oldest.
    pub fn first_section(&self) -> Option<SectionPos> {
        self.0.first().map(|edit| edit.pos.section())
    }

    /// Takes out the edits whose sections pass a test.
    pub fn take_where(
        &mut self,
        test: impl Fn(SectionPos) -> bool,
    ) -> impl Iterator<Item = BlockEdit> {
        self.0.extract_if(.., move |edit| test(edit.pos.section()))
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.capacity() * size_of::<BlockEdit>()
    }
}

/// Whether a change in one section may alter the light in or next to another. It can shade all that
/// lies below it.
pub fn affects(changed: SectionPos, pos: SectionPos) -> bool {
    changed.x.abs_diff(pos.x) <= 1 && changed.z.abs_diff(pos.z) <= 1 && changed.y >= pos.y - 1
}
