//! Copying a box of blocks, and pasting it elsewhere.

use foldhash::HashMap;

use super::headroom::Headroom;
use super::map::Staged;
use crate::internal::{EditChecksExt, SectionMapExt};
use crate::kernel::{sorted_by, sorted_sections};
use crate::{
    BlockBox, BlockId, BlockPos, BlockTable, CellData, EditError, MAX_SECTIONS_PER_CALL,
    SECTION_VOLUME, Section, SectionMap, SectionPos,
};

/// The most bytes that listing and sorting take for each section that a paste lands on.
const BYTES_PER_TARGET: usize = 64;

/// A box of blocks apart from any world: a copy for undo, or a model from a file.
///
/// Its ids are those of the block table that it came from. A copy also knows their names, so it
/// pastes the same blocks into any world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    bounds: BlockBox,
    /// Its sections, sorted by position. Those that are missing are air.
    sections: Vec<(SectionPos, Section)>,
    /// The name of each block that a copy holds, by id.
    names: Vec<(BlockId, String)>,
    /// The data of its cells.
    data: Vec<(BlockPos, CellData)>,
}

impl Clip {
    /// A clip of the cells within `bounds`, with the ids of the world that it will be pasted into.
    /// Where no section is given it is air.
    pub fn new(
        bounds: BlockBox,
        sections: impl IntoIterator<Item = (SectionPos, Section)>,
    ) -> Self {
        let matters = |(pos, section): &(SectionPos, Section)| {
            let touches = || pos.blocks().intersection(bounds).is_some();
            section.as_uniform() != Some(BlockId::AIR) && pos.checked().is_ok() && touches()
        };
        let given: Vec<_> = sections.into_iter().filter(matters).collect();
        // Of a section that is given twice, the last counts.
        let mut sections = sorted_by(given.into_iter().rev(), |(pos, _)| pos.to_array());
        sections.dedup_by_key(|(pos, _)| *pos);
        Self { bounds, sections, names: Vec::new(), data: Vec::new() }
    }

    /// Where it was copied from. Pasting at the least corner puts it back.
    pub fn bounds(&self) -> BlockBox {
        self.bounds
    }

    /// The block at a position within the bounds. Outside them it is air.
    pub fn block(&self, pos: BlockPos) -> BlockId {
        match self.section(pos.section()) {
            Some(section) if self.bounds.contains(pos) => section.get(pos.local()),
            _ => BlockId::AIR,
        }
    }

    /// The cells that have data, each with that data.
    pub fn data(&self) -> &[(BlockPos, CellData)] {
        &self.data
    }

    /// The block, if all the sections that a box touches are uniformly of one.
    pub(super) fn only_block_in(&self, area: BlockBox) -> Option<BlockId> {
        let uniform_block = |pos| self.section(pos).map_or(Some(BlockId::AIR), Section::as_uniform);
        let first = uniform_block(area.min().section())?;
        area.sections().all(|pos| uniform_block(pos) == Some(first)).then_some(first)
    }
}

/// What pasting needs of a clip.
#[easy_ext::ext(ClipExt)]
pub impl Clip {
    /// The sections that hold anything but air. They may reach past the bounds.
    fn sections(&self) -> impl ExactSizeIterator<Item = (SectionPos, &Section)> {
        self.sections.iter().map(|(pos, section)| (*pos, section))
    }

    /// One of those.
    fn section(&self, pos: SectionPos) -> Option<&Section> {
        let index = self.sections.binary_search_by_key(&pos, |(held, _)| *held).ok()?;
        Some(&self.sections[index].1)
    }

    /// The same clip, which knows what a table calls its blocks.
    fn named_by(self, table: &BlockTable) -> Result<Clip, EditError> {
        let names = names_in(table, &self.sections, &mut Headroom::new())?;
        Ok(Self { names, ..self })
    }

    /// The id and the name of each block that a copy holds.
    fn names(&self) -> &[(BlockId, String)] {
        &self.names
    }

    /// The same clip with data on some of its cells.
    fn with_data(self, data: Vec<(BlockPos, CellData)>) -> Self {
        Self { data, ..self }
    }

    /// The same clip with other ids. Those that are not listed stay.
    fn renumbered(&self, ids: &HashMap<BlockId, BlockId>) -> Self {
        let new_id = |block| ids.get(&block).copied().unwrap_or(block);
        let sections = self.sections().map(|(pos, section)| (pos, section.renumbered(new_id)));
        Self::new(self.bounds, sections).with_data(self.data.clone())
    }
}

/// The id and the name of each block in some sections, by id.
fn names_in(
    table: &BlockTable,
    sections: &[(SectionPos, Section)],
    headroom: &mut Headroom,
) -> Result<Vec<(BlockId, String)>, EditError> {
    headroom.expect(table.len() / 8)?;
    // One bit for each state of the table.
    let mut held = vec![0_u64; table.len().div_ceil(64)];
    for (_, section) in sections {
        for (BlockId(id), _) in section.counts() {
            held[id as usize / 64] |= 1 << (id % 64);
        }
    }
    let mut names = Vec::new();
    for (word, mut bits) in held.into_iter().enumerate() {
        while bits != 0 {
            let bit = bits.trailing_zeros();
            bits ^= 1 << bit;
            let block = BlockId(word as u32 * 64 + bit);
            let name = table.name(block);
            let heap_bytes = name.capacity();
            headroom.push(&mut names, (block, name), heap_bytes)?;
        }
    }
    Ok(names)
}

/// Copying from a map, and pasting into it.
#[easy_ext::ext(ClipboardExt)]
pub impl SectionMap {
    /// Copies a box, all of which must be known.
    fn copy(&self, area: BlockBox) -> Result<Clip, EditError> {
        if area.checked()?.section_count() > MAX_SECTIONS_PER_CALL {
            return Err(EditError::TooManySections(area.section_count()));
        }
        if let Some(unknown) = area.sections().find(|&pos| self.is_unknown(pos)) {
            return Err(EditError::NotLoaded(unknown));
        }
        let mut headroom = Headroom::new();
        let mut sections = Vec::new();
        let first = area.min().section();
        let last = area.max().section();
        // This order is that of a clip, so there is nothing to sort.
        for x in first.x..=last.x {
            for y in first.y..=last.y {
                for z in first.z..=last.z {
                    let pos = SectionPos::new(x, y, z);
                    let held = self.masked(pos);
                    if held.as_uniform() != Some(BlockId::AIR) {
                        headroom.push(
                            &mut sections,
                            (pos, held.to_section()),
                            held.heap_bytes(),
                        )?;
                    }
                }
            }
        }
        let names = names_in(self.table(), &sections, &mut headroom)?;
        Ok(Clip { bounds: area, sections, names, data: Vec::new() })
    }

    /// Checks a paste with its least corner at `at`, but for whether its sections are loaded. With
    /// `keep_under_air`, the clip's air leaves the cells that it lands on as they are.
    fn plan_paste<'a>(
        &self,
        clip: &'a Clip,
        at: BlockPos,
        keep_under_air: bool,
    ) -> Result<PastePlan<'a>, EditError> {
        let offset = offset_between(clip.bounds.checked()?.min(), at.checked()?);
        let area = moved(clip.bounds, offset);
        self.check_box(area)?;
        for (_, section) in clip.sections() {
            section.counts().try_for_each(|(block, _)| self.check_block(block))?;
        }
        let mut headroom = Headroom::new();
        let mut targets = Vec::new();
        let mut add_targets = |part: BlockBox| {
            part.sections().try_for_each(|pos| headroom.push(&mut targets, pos, 0))
        };
        if keep_under_air {
            for (pos, _) in clip.sections() {
                if let Some(part) = pos.blocks().intersection(clip.bounds) {
                    add_targets(moved(part, offset))?;
                }
            }
        } else {
            self.check_extent(area)?;
            add_targets(area)?;
        }
        headroom.expect(targets.len().saturating_mul(BYTES_PER_TARGET))?;
        let paste = Paste { clip, offset, keep_under_air };
        Ok(PastePlan { area, targets: sorted_sections(targets), paste })
    }

    /// Makes a paste, and returns the sections that it changed.
    fn paste(&mut self, plan: PastePlan<'_>) -> Result<Vec<SectionPos>, EditError> {
        let PastePlan { area, mut targets, paste } = plan;
        if !paste.keep_under_air {
            self.check_edit(area)?;
        } else {
            self.check_known(&targets)?;
        }
        let mut staged = Staged::new();
        for &pos in &targets {
            let Some(part) = area.intersection(pos.blocks()) else { continue };
            let old = self.masked(pos).to_section();
            let new = paste.onto(&old, part);
            if new != old {
                staged.add(pos, self.add_masks(new)?)?;
            }
        }
        // The list of changed sections is no longer, and so needs no new memory.
        targets.clear();
        targets.extend(staged.positions());
        self.commit(staged)?;
        Ok(targets)
    }
}

fn offset_between(from: BlockPos, to: BlockPos) -> [i32; 3] {
    [to.x - from.x, to.y - from.y, to.z - from.z]
}

fn moved(area: BlockBox, offset: [i32; 3]) -> BlockBox {
    BlockBox::new(area.min().offset(offset), area.max().offset(offset))
}

/// A paste that has been checked. A world loads the sections that it lands on, and then makes it.
pub struct PastePlan<'a> {
    /// The cells that it lands on.
    pub area: BlockBox,
    /// The sections that it may change, sorted.
    pub targets: Vec<SectionPos>,
    paste: Paste<'a>,
}

struct Paste<'a> {
    clip: &'a Clip,
    /// From a cell of the clip to where it lands.
    offset: [i32; 3],
    keep_under_air: bool,
}

impl Paste<'_> {
    /// A section after the clip has landed on a part of it.
    fn onto(&self, old: &Section, part: BlockBox) -> Section {
        let source = moved(part, self.offset.map(|step| -step));
        if let Some(block) = self.clip.only_block_in(source) {
            if self.is_left_out(block) || old.as_uniform() == Some(block) {
                return old.clone();
            }
            if part.volume() == SECTION_VOLUME as u128 {
                return Section::uniform(block);
            }
        }
        let air = Section::default();
        let mut cells = old.to_ids();
        for pos in source.sections() {
            let section = self.clip.section(pos).unwrap_or(&air);
            let Some(piece) = source.intersection(pos.blocks()) else { continue };
            for cell in piece.cells() {
                let block = section.get(cell.local());
                if !self.is_left_out(block) {
                    cells[cell.offset(self.offset).local().index()] = block;
                }
            }
        }
        Section::from_ids(&cells)
    }

    fn is_left_out(&self, block: BlockId) -> bool {
        self.keep_under_air && block == BlockId::AIR
    }
}
