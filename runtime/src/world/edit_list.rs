//! Many edits of single cells in one call.
//!
//! Each cell is written and goes into the feed in its turn. But the world's own parts hear of each
//! section only once, at the end, with a box around its cells that have changed.

use foldhash::HashMap;
use voxrt_core::internal::{EditChecksExt, EditEffects, Slices};
use voxrt_core::{BlockBox, BlockId, BlockPos, SectionPos};
use voxrt_updates::CellChange;

use super::World;
use super::edits::MIXED_BYTES;
use super::loading::SLOT_BYTES;
use super::writes::Extent;
use crate::allocation::{GrowthCheck, check_allocatable_items};
use crate::error::Result;
use crate::{Cause, ChangeKind};

/// About what the feed keeps of one changed cell.
const ENTRY_BYTES: usize = 64;

type Edit = (BlockPos, BlockId);

/// A section that a list of edits has cells in.
struct Touched {
    pos: SectionPos,
    /// Whether it gets anything but air.
    may_grow: bool,
    /// The cells that have changed so far.
    changed: Slices,
    effects: EditEffects,
    /// The block that last went and the one that came, whose effects need no second look.
    last_swap: [BlockId; 2],
}

impl Touched {
    fn new(pos: SectionPos) -> Self {
        Self {
            pos,
            may_grow: false,
            changed: Slices::default(),
            effects: EditEffects::default(),
            last_swap: [BlockId::AIR; 2],
        }
    }
}

/// Edits that follow each other in one section.
struct Stretch<'a> {
    edits: &'a [Edit],
    /// An index into [`EditList::sections`].
    section: usize,
}

/// Edits that have been checked.
#[derive(Default)]
struct EditList<'a> {
    stretches: Vec<Stretch<'a>>,
    /// In the order in which they are first touched.
    sections: Vec<Touched>,
}

impl World {
    /// Puts blocks in many cells, in order: all of them, or on an error none.
    pub fn set_blocks(&mut self, edits: &[(BlockPos, BlockId)]) -> Result {
        check_allocatable_items(edits.len(), ENTRY_BYTES + size_of::<Stretch>())?;
        let EditList { stretches, mut sections } = self.check_list(edits)?;
        let growing = sections.iter().filter(|section| section.may_grow).count();
        self.check_room_if_needed(growing.saturating_mul(MIXED_BYTES))?;
        self.restore_for_edit(sections.iter().map(|section| section.pos))?;
        let written = stretches.iter().try_for_each(|stretch| {
            self.put_stretch(stretch.edits, &mut sections[stretch.section])
        });
        self.finish_list(&sections);
        written
    }

    /// Appends the entries for writes that the block updates have made to the map.
    pub(super) fn append_changes(&mut self, changes: &[CellChange]) {
        let mut sections: Vec<Touched> = Vec::new();
        let mut indices = HashMap::default();
        for stretch in
            changes.chunk_by(|one, next| one.position.section() == next.position.section())
        {
            let pos = stretch[0].position.section();
            let index = *indices.entry(pos).or_insert(sections.len());
            if index == sections.len() {
                sections.push(Touched::new(pos));
            }
            for &CellChange { position, before, after, makes_section, .. } in stretch {
                if makes_section {
                    self.append(ChangeKind::Loaded(pos), Cause::Edit, Extent::Nothing);
                }
                self.append_to_list(position, before, after, &mut sections[index]);
            }
        }
        self.finish_list(&sections);
        for section in &sections {
            self.remove_if_needless(section.pos);
        }
    }

    #[inline]
    fn append_to_list(
        &mut self,
        position: BlockPos,
        before: BlockId,
        after: BlockId,
        section: &mut Touched,
    ) {
        self.append_listed_cell(position, before, after, section.changed.is_empty());
        section.changed.add(position.local());
        if section.last_swap != [before, after] {
            section.last_swap = [before, after];
            section.effects |= EditEffects::of(self.blocks(), before, after);
        }
    }

    fn finish_list(&mut self, sections: &[Touched]) {
        for section in sections.iter().filter(|section| !section.changed.is_empty()) {
            self.note_edited_cells(section.changed.bounds(section.pos), section.effects);
        }
    }

    fn check_list<'a>(&self, edits: &'a [Edit]) -> Result<EditList<'a>> {
        let mut list = EditList::default();
        let mut indices = HashMap::default();
        let mut growth = GrowthCheck::default();
        for edits in edits.chunk_by(|(one, _), (next, _)| one.section() == next.section()) {
            let (first, _) = edits[0];
            let pos = first.section();
            let section = *indices.entry(pos).or_insert(list.sections.len());
            if section == list.sections.len() {
                // Either all cells of a section may be edited, or none.
                self.check_edit(BlockBox::new(first, first))?;
                growth.check(section * SLOT_BYTES)?;
                list.sections.push(Touched::new(pos));
            }
            for &(_, block) in edits {
                self.map.check_block(block)?;
                list.sections[section].may_grow |= block != BlockId::AIR;
            }
            list.stretches.push(Stretch { edits, section });
        }
        Ok(list)
    }

    fn put_stretch(&mut self, edits: &[Edit], section: &mut Touched) -> Result {
        for &(position, after) in edits {
            self.put_and(position, after, |world, before| {
                world.append_to_list(position, before, after, section);
            })?;
        }
        Ok(())
    }
}
