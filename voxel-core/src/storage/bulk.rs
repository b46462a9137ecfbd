//! Reading and writing whole boxes as flat arrays.

use super::map::Staged;
use crate::internal::{EditChecksExt, SectionMapExt};
use crate::{BlockBox, BlockId, BlockPos, EditError, LocalPos, Section, SectionMap, SectionPos};

/// Boxes of a map as flat arrays.
#[easy_ext::ext(BoxArraysExt)]
pub impl SectionMap {
    /// Reads a box into an array, with x changing fastest, then z, then y. Unknown cells read as
    /// [`BlockId::UNKNOWN`].
    fn read_box(&self, area: BlockBox, out: &mut [BlockId]) -> Result<(), EditError> {
        area.checked()?.check_length(out.len())?;
        for pos in area.sections() {
            let section = self.masked(pos);
            for Row { box_start, section_start, len } in rows(area, pos) {
                let row = &mut out[box_start..][..len];
                let Some(mixed) = section.as_mixed() else {
                    row.fill(section.get(LocalPos::default()));
                    continue;
                };
                for (index, block) in (section_start..).zip(row) {
                    *block = mixed.get(LocalPos::from_index(index));
                }
            }
        }
        Ok(())
    }

    /// Writes a box from an array in the order of [`Self::read_box`].
    fn write_box(&mut self, area: BlockBox, blocks: &[BlockId]) -> Result<(), EditError> {
        area.check_length(blocks.len())?;
        self.check_edit(area)?;
        self.check_block(blocks.iter().copied().max().unwrap_or_default())?;
        let mut staged = Staged::new();
        for pos in area.sections() {
            let mut cells = self.masked(pos).to_section().to_ids();
            for Row { box_start, section_start, len } in rows(area, pos) {
                cells[section_start..][..len].copy_from_slice(&blocks[box_start..][..len]);
            }
            staged.add(pos, self.add_masks(Section::from_ids(&cells))?)?;
        }
        self.commit(staged)
    }
}

/// Where a box's cells lie in a flat array.
#[easy_ext::ext(BlockBoxExt)]
pub impl BlockBox {
    /// Whether an array of this length has one entry for each cell.
    fn check_length(self, len: usize) -> Result<(), EditError> {
        let cells = self.volume();
        if cells == len as u128 { Ok(()) } else { Err(EditError::ArrayLength { cells, len }) }
    }

    /// Each cell of the box that lies in one section, with its index in the box's array.
    #[inline]
    fn cells_within(self, pos: SectionPos) -> impl Iterator<Item = (usize, LocalPos)> {
        rows(self, pos).flat_map(|row| {
            (0..row.len)
                .map(move |x| (row.box_start + x, LocalPos::from_index(row.section_start + x)))
        })
    }
}

/// The part of a box's row along x that lies in one section.
struct Row {
    /// The index of its first cell in the box's array.
    box_start: usize,
    /// The index of that cell in the section.
    section_start: usize,
    len: usize,
}

fn rows(area: BlockBox, pos: SectionPos) -> impl Iterator<Item = Row> {
    let [width, _, depth] = area.size().map(|cells| cells as usize);
    area.intersection(pos.blocks()).into_iter().flat_map(move |part| {
        let len = part.size()[0] as usize;
        let first_cells = BlockBox::new(part.min(), BlockPos { x: part.min().x, ..part.max() });
        first_cells.cells().map(move |cell| {
            let x = (cell.x - area.min().x) as usize;
            let y = (cell.y - area.min().y) as usize;
            let z = (cell.z - area.min().z) as usize;
            Row { box_start: (y * depth + z) * width + x, section_start: cell.local().index(), len }
        })
    })
}
