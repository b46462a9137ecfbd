//! Reading and writing whole boxes: as flat arrays, and as clips to paste elsewhere.

use foldhash::HashMap;

use crate::kernel::{sorted_by, sorted_sections};
use crate::{
    BlockBox, BlockId, BlockPos, EditError, LocalPos, MAX_SECTIONS_PER_CALL, Section, SectionMap,
    SectionPos,
};

/// A box of blocks apart from any world: a copy for undo, or a model from a file.
///
/// Its ids are those of the block table that it came from. A copy also knows their names, so it
/// pastes the same blocks into any world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    bounds: BlockBox,
    /// Sorted. Those that are missing are air.
    sections: Vec<(SectionPos, Section)>,
    /// The name of each block that a copy holds, by id.
    names: Vec<(BlockId, String)>,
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
        Self { bounds, sections, names: Vec::new() }
    }

    /// Where it was copied from. Pasting at the least corner puts it back.
    pub fn bounds(&self) -> BlockBox {
        self.bounds
    }

    /// The block at a position within the bounds. Outside them it is air.
    pub fn block(&self, pos: BlockPos) -> BlockId {
        let section = self.section(pos.section()).filter(|_| self.bounds.contains(pos));
        section.map_or(BlockId::AIR, |section| section.get(pos.local()))
    }

    /// The sections that hold anything but air. They may reach past the bounds.
    pub fn sections(&self) -> impl ExactSizeIterator<Item = (SectionPos, &Section)> {
        self.sections.iter().map(|(pos, section)| (*pos, section))
    }

    /// The id and the name of each block that a copy holds.
    #[doc(hidden)]
    pub fn names(&self) -> &[(BlockId, String)] {
        &self.names
    }

    /// The same clip with other ids. Those that are not listed stay.
    #[doc(hidden)]
    pub fn renumbered(&self, ids: &HashMap<BlockId, BlockId>) -> Self {
        let new_id = |block| ids.get(&block).copied().unwrap_or(block);
        let sections = self.sections().map(|(pos, section)| (pos, section.renumbered(new_id)));
        Self::new(self.bounds, sections)
    }

    fn section(&self, pos: SectionPos) -> Option<&Section> {
        Some(&self.sections[self.sections.binary_search_by_key(&pos, |(at, _)| *at).ok()?].1)
    }
}

impl SectionMap {
    /// Reads a box into an array, with x changing fastest, then z, then y. Unknown cells read as
    /// [`BlockId::UNKNOWN`].
    pub fn read_box(&self, area: BlockBox, out: &mut [BlockId]) -> Result<(), EditError> {
        area.checked()?.check_length(out.len())?;
        for pos in area.sections() {
            let section = self.masked(pos);
            area.cells_within(pos).for_each(|(at, cell)| out[at] = section.get(cell));
        }
        Ok(())
    }

    /// Writes a box from an array in the order of [`Self::read_box`].
    pub fn write_box(&mut self, area: BlockBox, blocks: &[BlockId]) -> Result<(), EditError> {
        area.check_length(blocks.len())?;
        self.check_edit(area)?;
        self.check_block(blocks.iter().copied().max().unwrap_or_default())?;
        for pos in area.sections() {
            let mut cells = self.masked(pos).to_section().to_ids();
            for (start, first, len) in rows(area, pos) {
                cells[first..first + len].copy_from_slice(&blocks[start..start + len]);
            }
            self.insert(pos, Section::from_ids(&cells))?;
        }
        Ok(())
    }

    /// Copies a box, all of which must be known.
    pub fn copy(&self, area: BlockBox) -> Result<Clip, EditError> {
        if area.checked()?.section_count() > MAX_SECTIONS_PER_CALL {
            return Err(EditError::TooManySections(area.section_count()));
        }
        if let Some(unknown) = area.sections().find(|&pos| self.is_unknown(pos)) {
            return Err(EditError::NotLoaded(unknown));
        }
        let sections = area.sections().filter_map(|pos| Some((pos, self.section(pos)?)));
        let mut clip = Clip::new(area, sections);
        let mut names = HashMap::default();
        for (block, _) in clip.sections().flat_map(|(_, section)| section.counts()) {
            names.entry(block).or_insert_with(|| self.table().name(block));
        }
        clip.names = sorted_by(names, |(block, _)| [block.0 as i32, 0, 0]);
        Ok(clip)
    }

    /// Checks a paste with its least corner at `at`, but for whether its sections are loaded, and
    /// gives the box and the sections that it lands on. With `keep_under_air`, the clip's air leaves
    /// the cells that it lands on as they are.
    #[doc(hidden)]
    pub fn paste_targets(
        &self,
        clip: &Clip,
        at: BlockPos,
        keep_under_air: bool,
    ) -> Result<(BlockBox, Vec<SectionPos>), EditError> {
        let by = shift(clip.bounds.checked()?.min(), at.checked()?);
        let area = moved(clip.bounds, by);
        self.check_box(area)?;
        let mut blocks = clip.sections().flat_map(|(_, section)| section.counts());
        blocks.try_for_each(|(block, _)| self.check_block(block))?;
        let targets = if keep_under_air {
            let parts =
                clip.sections().filter_map(|(pos, _)| pos.blocks().intersection(clip.bounds));
            parts.flat_map(|part| moved(part, by).sections()).collect()
        } else {
            self.check_extent(area)?;
            area.sections().collect()
        };
        Ok((area, sorted_sections(targets)))
    }

    /// Pastes a clip where [`Self::paste_targets`] says, and returns the sections that it changed.
    #[doc(hidden)]
    pub fn paste(
        &mut self,
        clip: &Clip,
        area: BlockBox,
        targets: Vec<SectionPos>,
        keep_under_air: bool,
    ) -> Result<Vec<SectionPos>, EditError> {
        let by = shift(clip.bounds.min(), area.min());
        if !keep_under_air {
            self.check_edit(area)?;
        } else if let Some(&unknown) = targets.iter().find(|&&pos| self.is_unknown(pos)) {
            return Err(EditError::NotLoaded(unknown));
        }
        let mut changed = Vec::new();
        for pos in targets {
            let Some(part) = area.intersection(pos.blocks()) else { continue };
            let (old, source) = (self.masked(pos).to_section(), moved(part, by.map(|step| -step)));
            let new = pasted(&old, clip, (source, by), keep_under_air);
            if new != old {
                self.insert(pos, new)?;
                changed.push(pos);
            }
        }
        Ok(changed)
    }
}

/// The steps along each axis from one cell to another.
fn shift(from: BlockPos, to: BlockPos) -> [i32; 3] {
    [to.x - from.x, to.y - from.y, to.z - from.z]
}

fn moved(area: BlockBox, by: [i32; 3]) -> BlockBox {
    BlockBox::new(area.min().offset(by), area.max().offset(by))
}

/// A section after the cells of `source` in a clip, moved by `by`, have landed in it.
fn pasted(
    old: &Section,
    clip: &Clip,
    (source, by): (BlockBox, [i32; 3]),
    keep_under_air: bool,
) -> Section {
    let air = Section::default();
    let section = |pos| clip.section(pos).unwrap_or(&air);
    let is_kept = |block| keep_under_air && block == BlockId::AIR;
    if let Some(block) = section(source.min().section()).as_uniform()
        && source.sections().all(|pos| section(pos).as_uniform() == Some(block))
    {
        if is_kept(block) || old.as_uniform() == Some(block) {
            return old.clone();
        } else if source.volume() == 4096 {
            return Section::uniform(block);
        }
    }
    let mut cells = old.to_ids();
    for pos in source.sections() {
        let from = section(pos);
        for cell in source.intersection(pos.blocks()).into_iter().flat_map(BlockBox::cells) {
            let block = from.get(cell.local());
            if !is_kept(block) {
                cells[cell.offset(by).local().index()] = block;
            }
        }
    }
    Section::from_ids(&cells)
}

#[doc(hidden)]
impl BlockBox {
    /// Whether an array of this length has one entry for each cell.
    pub fn check_length(self, len: usize) -> Result<(), EditError> {
        let cells = self.volume();
        if cells == len as u128 { Ok(()) } else { Err(EditError::ArrayLength { cells, len }) }
    }

    /// Each cell of the box that lies in one section, with its index in the box's array.
    #[inline]
    pub fn cells_within(self, pos: SectionPos) -> impl Iterator<Item = (usize, LocalPos)> {
        rows(self, pos).flat_map(|(start, first, len)| {
            (0..len).map(move |x| (start + x, LocalPos::from_index(first + x)))
        })
    }
}

/// For each row of a box within one section: where it starts in the box's array, where it starts
/// in the section, and its length.
fn rows(area: BlockBox, pos: SectionPos) -> impl Iterator<Item = (usize, usize, usize)> {
    let [width, _, depth] = area.size().map(|cells| cells as usize);
    area.intersection(pos.blocks()).into_iter().flat_map(move |part| {
        let starts = BlockBox::new(part.min(), BlockPos { x: part.min().x, ..part.max() });
        starts.cells().map(move |cell| {
            let [x, y, z] = [0, 1, 2]
                .map(|axis| (cell.to_array()[axis] - area.min().to_array()[axis]) as usize);
            ((y * depth + z) * width + x, cell.local().index(), part.size()[0] as usize)
        })
    })
}
