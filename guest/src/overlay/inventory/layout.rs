//! Where the parts of the inventory screen lie, in dots.
//!
//! ```text
//!   ┌───────────────────────────┐
//!   │ search                    │   only in a
//!   │ library                  ▐│   creative world
//!   │ heading          off hand │
//!   │ storage                   │
//!   │ hotbar                    │
//!   └───────────────────────────┘
//! ```

use voxrt_net::Slot;

use crate::overlay::canvas::Rect;
use crate::overlay::gui::Gui;
use crate::overlay::painter::SLOT;

pub const COLUMNS: usize = 9;
const STORAGE_ROWS: i32 = 3;
const MOST_LIBRARY_ROWS: i32 = 5;
const PADDING: i32 = 10;
const GAP: i32 = 4;
const SEARCH_HEIGHT: i32 = 16;
const WIDTH: i32 = COLUMNS as i32 * SLOT;
/// From the top of the heading to the bottom of the hotbar.
const SLOTS_HEIGHT: i32 = (STORAGE_ROWS + 2) * SLOT + 2 * GAP;

#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub panel: Rect,
    /// The row that has the title and the off hand.
    pub heading: Rect,
    /// These three are empty where there is no library.
    pub search: Rect,
    pub library: Rect,
    pub scroll_bar: Rect,
}

/// What a cursor is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Slot(Slot),
    /// A cell of the library, counted from the first that shows.
    Library(usize),
    Search,
    /// So many dots below the top of the scroll bar.
    ScrollBar(i32),
    Panel,
    Outside,
}

pub fn all_slots() -> impl Iterator<Item = Slot> {
    (0..).map_while(|index: u8| Slot::try_from(index).ok())
}

impl Layout {
    pub fn new(gui: &Gui, has_library: bool) -> Self {
        let around_library = SEARCH_HEIGHT + 2 * GAP;
        let room = gui.height - 2 * PADDING - SLOTS_HEIGHT - around_library;
        let library_height = (room / SLOT).clamp(1, MOST_LIBRARY_ROWS) * SLOT;
        let upper_height = if has_library { library_height + around_library } else { 0 };
        let height = upper_height + SLOTS_HEIGHT;
        let inner = gui.centred((gui.height - height) / 2, WIDTH, height);

        let search = Rect::new(inner.left, inner.top, WIDTH, SEARCH_HEIGHT);
        let library = Rect::new(inner.left, search.bottom + GAP, WIDTH, library_height);
        let scroll_bar =
            Rect { left: library.right, right: library.right + PADDING - 2, ..library };
        let if_any = |rect: Rect| if has_library { rect } else { Rect::default() };
        Self {
            panel: inner.inset(-PADDING),
            heading: Rect::new(inner.left, inner.top + upper_height, WIDTH, SLOT),
            search: if_any(search),
            library: if_any(library),
            scroll_bar: if_any(scroll_bar),
        }
    }

    pub fn slot(&self, slot: Slot) -> Rect {
        let Rect { left, top, right, bottom } = self.heading;
        let storage_top = bottom + GAP;
        let first_stored = Slot::OFF_HAND.index() + 1;
        match slot.index().checked_sub(first_stored) {
            Some(stored) => cell([left, storage_top], stored),
            None if slot == Slot::OFF_HAND => Rect::new(right - SLOT, top, SLOT, SLOT),
            None => cell([left, storage_top + STORAGE_ROWS * SLOT + GAP], slot.index()),
        }
    }

    pub fn library_rows(&self) -> usize {
        (self.library.height() / SLOT) as usize
    }

    pub fn library_cell(&self, index: usize) -> Rect {
        cell([self.library.left, self.library.top], index)
    }

    pub fn place_at(&self, dot: [i32; 2]) -> Place {
        let mut cells = 0..self.library_rows() * COLUMNS;
        if let Some(slot) = all_slots().find(|&slot| self.slot(slot).contains(dot)) {
            Place::Slot(slot)
        } else if let Some(index) = cells.find(|&index| self.library_cell(index).contains(dot)) {
            Place::Library(index)
        } else if self.search.contains(dot) {
            Place::Search
        } else if self.scroll_bar.contains(dot) {
            Place::ScrollBar(dot[1] - self.scroll_bar.top)
        } else if self.panel.contains(dot) {
            Place::Panel
        } else {
            Place::Outside
        }
    }
}

/// A cell of a grid that starts at a corner.
fn cell([left, top]: [i32; 2], index: usize) -> Rect {
    let [column, row] = [index % COLUMNS, index / COLUMNS].map(|steps| steps as i32 * SLOT);
    Rect::new(left + column, top + row, SLOT, SLOT)
}
