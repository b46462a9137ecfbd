//! Turning and mirroring the cells of a clip.

use foldhash::HashMap;

use super::headroom::Headroom;
use crate::blocks::Motion;
use crate::internal::{ClipExt, SectionExt};
use crate::kernel::sorted_sections;
use crate::{
    Axis, BlockBox, BlockId, BlockPos, Clip, EditError, SECTION_VOLUME, Section, SectionPos,
};

/// Where a motion takes the cells of a box, whose least corner stays where it is.
///
/// Each motion is at most a swap of x and z, and then a reversal of some axes.
struct Layout {
    corner: BlockPos,
    /// The box after the motion.
    bounds: BlockBox,
    swaps: bool,
    reverses: [bool; 3],
}

impl Layout {
    fn new(before: BlockBox, motion: Motion) -> Self {
        let (swaps, reverses) = match motion {
            Motion::Turn(quarters) => match quarters.rem_euclid(4) {
                0 => (false, [false; 3]),
                1 => (true, [true, false, false]),
                2 => (false, [true, false, true]),
                _ => (true, [false, false, true]),
            },
            Motion::Mirror(axis) => (false, [axis == Axis::X, axis == Axis::Y, axis == Axis::Z]),
        };
        let mut layout = Self { corner: before.min(), bounds: before, swaps, reverses };
        layout.bounds = BlockBox::new(before.min(), layout.swapped(before.max()));
        layout
    }

    fn swapped(&self, cell: BlockPos) -> BlockPos {
        let BlockPos { x, z, .. } = self.corner;
        if self.swaps { BlockPos::new(x + (cell.z - z), cell.y, z + (cell.x - x)) } else { cell }
    }

    fn reversed(&self, cell: BlockPos) -> BlockPos {
        let [min, max] = [self.bounds.min().to_array(), self.bounds.max().to_array()];
        let mut cell = cell.to_array();
        for axis in 0..3 {
            if self.reverses[axis] {
                cell[axis] = min[axis] + (max[axis] - cell[axis]);
            }
        }
        cell.into()
    }

    /// Where a cell goes.
    fn target(&self, cell: BlockPos) -> BlockPos {
        self.reversed(self.swapped(cell))
    }

    /// Where a cell has come from.
    fn source(&self, cell: BlockPos) -> BlockPos {
        self.swapped(self.reversed(cell))
    }

    /// A section of the moved clip, with the ids that the clip had.
    fn section(&self, clip: &Clip, pos: SectionPos) -> Section {
        let Some(part) = pos.blocks().intersection(self.bounds) else { return Section::default() };
        let source = BlockBox::new(self.source(part.min()), self.source(part.max()));
        if part == pos.blocks()
            && let Some(block) = clip.only_block_in(source)
        {
            return Section::uniform(block);
        }
        let mut cells = [BlockId::AIR; SECTION_VOLUME];
        for from in source.sections() {
            if let (Some(section), Some(piece)) =
                (clip.section(from), source.intersection(from.blocks()))
            {
                for cell in piece.cells() {
                    cells[self.target(cell).local().index()] = section.get(cell.local());
                }
            }
        }
        Section::from_ids(&cells)
    }
}

/// Moving the cells of a clip.
#[easy_ext::ext(ClipTurningExt)]
pub impl Clip {
    /// The clip with its cells and their data where a motion takes them, and with other ids. It has
    /// no names, and nothing that lies outside its bounds.
    fn moved(&self, motion: Motion, ids: &HashMap<BlockId, BlockId>) -> Result<Clip, EditError> {
        let layout = Layout::new(self.bounds().checked()?, motion);
        layout.bounds.checked()?;
        let mut headroom = Headroom::new();
        let mut targets = Vec::new();
        for (pos, _) in self.sections() {
            let Some(part) = pos.blocks().intersection(self.bounds()) else { continue };
            let landed = BlockBox::new(layout.target(part.min()), layout.target(part.max()));
            landed.sections().try_for_each(|pos| headroom.push(&mut targets, pos, 0))?;
        }
        let mut sections = Vec::new();
        for pos in sorted_sections(targets) {
            let section = layout.section(self, pos);
            let heap_bytes = section.heap_bytes();
            headroom.push(&mut sections, (pos, section), heap_bytes)?;
        }
        // The ids change in a copy.
        headroom.expect(sections.iter().map(|(_, section)| section.heap_bytes()).sum())?;
        let mut data = Vec::new();
        for (cell, bytes) in self.data() {
            headroom.push(&mut data, (layout.target(*cell), bytes.clone()), 0)?;
        }
        Ok(Clip::new(layout.bounds, sections).with_data(data).renumbered(ids))
    }
}
