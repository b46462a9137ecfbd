//! Many edits of single cells in one call.
//!
//! Each cell is written and goes into the feed in its turn. But the world's own parts hear of each
//! section only once, at the end, with a box around its cells that have changed.

use foldhash::HashMap;
use voxrt_core::internal::{EditChecksExt, EditEffects};
use voxrt_core::{BlockBox, BlockId, BlockPos, SectionPos};

use super::World;
use super::edits::MIXED_BYTES;
use super::loading::SLOT_BYTES;
use crate::allocation::{GrowthCheck, check_allocatable_items};
use crate::error::Result;

/// About what the feed keeps of one changed cell.
const ENTRY_BYTES: usize = 64;

type Edit = (BlockPos, BlockId);

/// A section that a list of edits has cells in.
struct Touched {
    pos: SectionPos,
    /// Whether it gets anything but air.
    may_grow: bool,
    /// A box around the cells that have changed so far.
    changed: Option<BlockBox>,
    effects: EditEffects,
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
        for Touched { changed, effects, .. } in sections {
            if let Some(cells) = changed {
                self.note_edited_cells(cells, effects);
            }
        }
        written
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
                let effects = EditEffects::default();
                list.sections.push(Touched { pos, may_grow: false, changed: None, effects });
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
                let cell = BlockBox::new(position, position);
                let is_first = section.changed.is_none();
                section.changed = Some(section.changed.map_or(cell, |cells| cells.union(cell)));
                section.effects |= EditEffects::of(world.blocks(), before, after);
                world.append_listed_cell(position, before, after, is_first);
            })?;
        }
        Ok(())
    }
}
