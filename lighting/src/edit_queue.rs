//! The small edits that wait to be relit.
//!
//! They are relit in *pieces*, a neighbourhood at a time, while the map already holds them all. A
//! repair may take in a part of an edit that waits. That does no harm: wherever light does not follow
//! from its neighbours', an edit is still waiting next to it.

use voxrt_core::internal::EditEffects;
use voxrt_core::{BlockBox, SectionPos};

/// An edit joins an earlier one of its section if that is among the last so many. A box of cells
/// that is edited row by row lies in up to eight sections.
const JOINED_WITHIN: usize = 8;
/// The room that is kept at rest, so that a frame's edits allocate nothing.
const KEPT_CAPACITY: usize = 64;

/// What edits have done to one section, as far as light can tell.
#[derive(Clone, Copy, Debug)]
pub struct SectionEdit {
    pub pos: SectionPos,
    /// A box around the cells that light passes differently.
    pub reshaped: Option<BlockBox>,
    /// A box around the cells that give light, or gave it.
    pub lamps: Option<BlockBox>,
}

impl SectionEdit {
    /// Edits of cells in a box, which lies within one section.
    #[inline]
    pub fn new(cells: BlockBox, effects: EditEffects) -> Self {
        Self {
            pos: cells.min().section(),
            reshaped: effects.reshapes.then_some(cells),
            lamps: effects.has_lamp.then_some(cells),
        }
    }

    #[inline]
    fn join(&mut self, other: Self) {
        let add = |held: &mut Option<BlockBox>, more: Option<BlockBox>| {
            if let Some(more) = more {
                *held = Some(held.map_or(more, |held| held.union(more)));
            }
        };
        add(&mut self.reshaped, other.reshaped);
        add(&mut self.lamps, other.lamps);
    }
}

/// The oldest first. A section may be in it more than once.
#[derive(Default)]
pub struct EditQueue(Vec<SectionEdit>);

impl EditQueue {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn push(&mut self, edit: SectionEdit) {
        match self.0.iter_mut().rev().take(JOINED_WITHIN).find(|it| it.pos == edit.pos) {
            Some(earlier) => earlier.join(edit),
            None => self.0.push(edit),
        }
    }

    /// Whether any may alter the light in or next to a section.
    pub fn affect(&self, pos: SectionPos) -> bool {
        self.0.iter().any(|edit| affects(edit.pos, pos))
    }

    /// Moves one piece to an empty list, with each section once: the oldest edit, and those in the
    /// sections around it.
    pub fn take_piece(&mut self, piece: &mut Vec<SectionEdit>) {
        let Some(first) = self.0.first().map(|edit| edit.pos) else { return };
        let is_near_first = |pos: SectionPos| {
            [pos.x - first.x, pos.y - first.y, pos.z - first.z].iter().all(|step| step.abs() <= 1)
        };
        self.0.retain(|&edit| {
            if !is_near_first(edit.pos) {
                return true;
            }
            match piece.iter_mut().find(|it| it.pos == edit.pos) {
                Some(earlier) => earlier.join(edit),
                None => piece.push(edit),
            }
            false
        });
    }

    /// Takes out the edits whose sections pass a test, and gives those sections.
    pub fn take_where(
        &mut self,
        test: &dyn Fn(SectionPos) -> bool,
    ) -> impl Iterator<Item = SectionPos> {
        self.0.extract_if(.., |edit| test(edit.pos)).map(|edit| edit.pos)
    }

    /// Gives up the room that many edits have needed.
    pub fn trim(&mut self) {
        self.0.shrink_to(KEPT_CAPACITY);
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.capacity() * size_of::<SectionEdit>()
    }
}

/// Whether a change in one section may alter the light in or next to another. It can shade all that
/// lies below it.
pub fn affects(changed: SectionPos, pos: SectionPos) -> bool {
    changed.x.abs_diff(pos.x) <= 1 && changed.z.abs_diff(pos.z) <= 1 && changed.y >= pos.y - 1
}
