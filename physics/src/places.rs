//! An index of boxes by place: a *hierarchical loose grid*.
//!
//! Each *level* is a grid whose cells are four times as wide as those of the one before. A box is
//! listed once, in the finest level whose cells are as large as it is, under the cell of its least
//! corner. So a search looks at the cells of its area, and as far back as the level's largest box.
//!
//! ```text
//!   +----+----+----+
//!   |  +---+  |    |      A is listed in the left cell and reaches into the next. So a search of
//!   |  | A |  |    |      the middle cell also looks at the left one.
//!   +--+---+--+----+
//! ```

use foldhash::HashMap;
use glam::DVec3;
use voxrt_core::internal::{shrink_if_sparse, table_bytes};
use voxrt_core::{BlockBox, BlockPos};

use crate::aabb::{Aabb, cell_at};
use crate::limits::EXTENT;

const LEVELS: usize = 7;
/// The side of a cell of the finest level, in blocks.
const FINEST_SIDE: f64 = 4.0;
/// Looking up one cell takes about as long as testing this many boxes.
const TESTS_PER_LOOKUP: u64 = 4;
/// A ray is searched in stretches of this length, so that it ends early and its box stays slim.
const STRETCH: f64 = 8.0;
/// About what the lookups of one stretch cost, in tests of a box.
const TESTS_PER_STRETCH: f64 = 64.0;
/// Ends a list.
const NO_SLOT: u32 = u32::MAX;

/// Boxes, each under a *slot*: its index in a dense array that the owner keeps in step with this.
///
/// The order of a search follows from the calls that were made, and never from a hash table's.
#[derive(Clone, Debug, Default)]
pub struct PlaceIndex {
    entries: Vec<Entry>,
    /// The first slot of each cell's list.
    cells: HashMap<GridCell, u32>,
    levels: [Level; LEVELS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct GridCell {
    level: u8,
    position: BlockPos,
}

/// A box, as a link in the list of its cell.
#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Aabb,
    cell: GridCell,
    previous: u32,
    next: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Level {
    boxes: usize,
    /// The greatest size along each axis of any box since the level was last empty.
    largest: DVec3,
}

impl PlaceIndex {
    /// Adds a box under the next slot.
    pub fn push(&mut self, min: [f64; 3], max: [f64; 3]) {
        let bounds = Aabb::between(min, max);
        let cell = GridCell::of(&bounds);
        self.entries.push(Entry { bounds, cell, previous: NO_SLOT, next: NO_SLOT });
        self.link(self.entries.len() - 1);
    }

    /// Gives a slot another box.
    pub fn set(&mut self, slot: usize, min: [f64; 3], max: [f64; 3]) {
        let bounds = Aabb::between(min, max);
        let cell = GridCell::of(&bounds);
        self.entries[slot].bounds = bounds;
        if cell == self.entries[slot].cell {
            return self.levels[usize::from(cell.level)].make_room_for(&bounds);
        }
        self.unlink(slot);
        self.entries[slot].cell = cell;
        self.link(slot);
    }

    /// Removes a box, and gives its slot to the last one.
    pub fn swap_remove(&mut self, slot: usize) {
        let last = self.entries.len() - 1;
        self.unlink(slot);
        if slot != last {
            self.unlink(last);
        }
        self.entries.swap_remove(slot);
        if slot != last {
            self.link(slot);
        }
        shrink_if_sparse(&mut self.cells);
        shrink_if_mostly_empty(&mut self.entries);
    }

    /// Visits the slot of each box that touches the one between two corners.
    pub fn each_in(&self, min: [f64; 3], max: [f64; 3], visit: &mut dyn FnMut(usize)) {
        self.each_touching(&Aabb::between(min, max), visit);
    }

    /// Visits at least the boxes that a ray meets, some more than once. Its direction has length 1.
    /// Each visit gives the distance beyond which nothing matters any more.
    pub fn each_along(
        &self,
        origin: [f64; 3],
        direction: [f64; 3],
        mut reach: f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) {
        let point_at = |distance: f64| DVec3::from(origin) + DVec3::from(direction) * distance;
        let are_few = self.entries.len() as f64 <= reach / STRETCH * TESTS_PER_STRETCH;
        let stretch = if are_few { reach } else { STRETCH };
        let mut start = 0.0;
        loop {
            let end = reach.min(start + stretch);
            let ends = [start, end].map(|distance| Aabb::of_point(point_at(distance)));
            // The margin makes up for rounding.
            let area = ends[0].union(&ends[1]).grown(1e-6);
            self.each_touching(&area, &mut |slot| reach = reach.min(visit(slot)));
            if end >= reach {
                return;
            }
            start = end;
        }
    }

    /// The bytes that it holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>()
            + table_bytes::<(GridCell, u32)>(self.cells.capacity())
    }

    pub(crate) fn each_touching(&self, area: &Aabb, visit: &mut dyn FnMut(usize)) {
        let mut visit_if_touching = |slot: usize| {
            if self.entries[slot].bounds.touches(area) {
                visit(slot);
            }
        };
        let Some(searches) = self.cells_to_search(area) else {
            return (0..self.entries.len()).for_each(visit_if_touching);
        };
        for (level, cells) in searches.into_iter().enumerate() {
            for position in cells.into_iter().flat_map(|cells| cells.cells()) {
                let cell = GridCell { level: level as u8, position };
                let mut slot = self.cells.get(&cell).copied().unwrap_or(NO_SLOT);
                while slot != NO_SLOT {
                    visit_if_touching(slot as usize);
                    slot = self.entries[slot as usize].next;
                }
            }
        }
    }

    /// The cells of each level that may list a box in an area, unless testing every box is quicker.
    fn cells_to_search(&self, area: &Aabb) -> Option<[Option<BlockBox>; LEVELS]> {
        let mut lookups_left = (self.entries.len() as u64 / TESTS_PER_LOOKUP).checked_sub(2)?;
        let mut searches = [None; LEVELS];
        for (index, level) in self.levels.iter().enumerate().filter(|(_, level)| level.boxes > 0) {
            let first = position_in(index, area.min - level.largest - 1e-6);
            let cells = BlockBox::new(first, position_in(index, area.max));
            let lookups = cells.size().into_iter().fold(1, u64::saturating_mul);
            lookups_left = lookups_left.checked_sub(lookups)?;
            searches[index] = Some(cells);
        }
        Some(searches)
    }

    /// Puts an entry first in the list of its cell.
    fn link(&mut self, slot: usize) {
        let Entry { cell, bounds, .. } = self.entries[slot];
        let next = self.cells.insert(cell, slot as u32).unwrap_or(NO_SLOT);
        self.entries[slot].previous = NO_SLOT;
        self.entries[slot].next = next;
        if next != NO_SLOT {
            self.entries[next as usize].previous = slot as u32;
        }
        let level = &mut self.levels[usize::from(cell.level)];
        level.boxes += 1;
        level.make_room_for(&bounds);
    }

    fn unlink(&mut self, slot: usize) {
        let Entry { cell, previous, next, .. } = self.entries[slot];
        if next != NO_SLOT {
            self.entries[next as usize].previous = previous;
        }
        match (previous, next) {
            (NO_SLOT, NO_SLOT) => _ = self.cells.remove(&cell),
            (NO_SLOT, _) => _ = self.cells.insert(cell, next),
            _ => self.entries[previous as usize].next = next,
        }
        let level = &mut self.levels[usize::from(cell.level)];
        level.boxes -= 1;
        if level.boxes == 0 {
            *level = Level::default();
        }
    }
}

impl Level {
    fn make_room_for(&mut self, bounds: &Aabb) {
        self.largest = self.largest.max(bounds.max - bounds.min);
    }
}

impl GridCell {
    fn of(bounds: &Aabb) -> Self {
        let size = (bounds.max - bounds.min).max_element();
        let level = (0..LEVELS).find(|&level| size <= side_of(level)).unwrap_or(LEVELS - 1);
        Self { level: level as u8, position: position_in(level, bounds.min) }
    }
}

fn side_of(level: usize) -> f64 {
    FINEST_SIDE * f64::from(4_u32.pow(level as u32))
}

/// The cell of a level that holds a point. All that lies far outside space shares the outermost.
fn position_in(level: usize, point: DVec3) -> BlockPos {
    let limit = DVec3::splat(2.0 * EXTENT);
    cell_at(point.max(-limit).min(limit) / side_of(level))
}

/// Gives back the memory of a list that has lost most of its items.
pub fn shrink_if_mostly_empty<T>(list: &mut Vec<T>) {
    if list.len() * 4 <= list.capacity() {
        list.shrink_to(list.len() * 2);
    }
}
