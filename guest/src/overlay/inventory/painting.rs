//! The picture of the inventory screen.

use voxrt_net::Slot;

use super::layout::{COLUMNS, Layout, all_slots};
use crate::overlay::canvas::{Canvas, Colour, Rect, rgb};
use crate::overlay::font::{self, LINE_HEIGHT};
use crate::overlay::gui::{ACCENT, DIM_TEXT, INK, Pen, TEXT};
use crate::overlay::painter::{Painter, SLOT, Stack};

const PANEL: Colour = rgb(0x232936);
const EDGE: Colour = rgb(0x566178);
const WELL: Colour = rgb(0x3d4659);
const HOVERED_WELL: Colour = rgb(0x74819e);
const FIELD: Colour = rgb(0x151922);
/// The dots between a frame and its text.
const PADDING: i32 = 4;

/// All that the picture of the panel follows from.
#[derive(PartialEq)]
pub struct Panel {
    pub layout: Layout,
    pub slots: Vec<Option<Stack>>,
    pub selected: Slot,
    pub hovered: Option<Rect>,
    /// The items of the library that show.
    pub library: Vec<Stack>,
    /// The first row of it that shows, and how many it has.
    pub scroll: usize,
    pub rows: usize,
    pub query: String,
    pub is_focused: bool,
}

impl Panel {
    pub fn paint(&self, painter: &mut Painter) -> Canvas {
        let Layout { panel, heading, .. } = self.layout;
        let mut pen = painter.gui.pen(panel);
        paint_card(&mut pen, panel, PANEL);

        let top = heading.top + (SLOT - LINE_HEIGHT) / 2;
        let label = "Off hand";
        let label_left = heading.right - SLOT - PADDING - font::width_of(label);
        pen.text([heading.left + 1, top], "Inventory", TEXT);
        pen.text([label_left, top], label, DIM_TEXT);
        pen.fill_rounded(self.layout.slot(self.selected), ACCENT);
        for (slot, &stack) in all_slots().zip(&self.slots) {
            self.paint_slot(&mut pen, painter, self.layout.slot(slot), stack);
        }
        if !self.layout.library.is_empty() {
            self.paint_search(&mut pen);
            self.paint_scroll_bar(&mut pen);
            for index in 0..self.layout.library_rows() * COLUMNS {
                let stack = self.library.get(index).copied();
                self.paint_slot(&mut pen, painter, self.layout.library_cell(index), stack);
            }
        }
        pen.canvas
    }

    fn paint_slot(&self, pen: &mut Pen, painter: &mut Painter, slot: Rect, stack: Option<Stack>) {
        pen.fill_rounded(
            slot.inset(1),
            if self.hovered == Some(slot) { HOVERED_WELL } else { WELL },
        );
        if let Some(stack) = stack {
            painter.paint_stack(pen, slot, stack);
        }
    }

    fn paint_search(&self, pen: &mut Pen) {
        let field = self.layout.search.inset(1);
        pen.fill_rounded(field, FIELD);
        pen.frame_rounded(field, if self.is_focused { ACCENT } else { WELL });
        let [left, top] = [field.left + PADDING, field.top + (field.height() - LINE_HEIGHT) / 2];
        let end = font::end_of(&self.query, field.width() - 2 * PADDING);
        pen.text([left, top], end, TEXT);
        if self.is_focused {
            pen.fill(Rect::new(left + font::width_of(end), top, 1, LINE_HEIGHT), TEXT);
        } else if end.is_empty() {
            pen.text([left, top], "Click to search", DIM_TEXT);
        }
    }

    fn paint_scroll_bar(&self, pen: &mut Pen) {
        const LEAST_THUMB: i32 = 10;
        let hidden_rows = self.rows.saturating_sub(self.layout.library_rows()) as i32;
        if hidden_rows == 0 {
            return;
        }
        let bar = self.layout.scroll_bar;
        let track = Rect::new(bar.left + 2, bar.top + 1, 3, bar.height() - 2);
        let shown_height = track.height() * self.layout.library_rows() as i32 / self.rows as i32;
        let height = shown_height.max(LEAST_THUMB);
        let top = track.top + (track.height() - height) * self.scroll as i32 / hidden_rows;
        pen.fill(track, FIELD);
        pen.fill(Rect::new(track.left, top, track.width(), height), DIM_TEXT);
    }
}

/// What follows the cursor, which is at a dot.
#[derive(PartialEq)]
pub enum AtCursor {
    Stack([i32; 2], Stack),
    Tooltip([i32; 2], String),
}

impl AtCursor {
    pub fn paint(&self, painter: &mut Painter) -> Canvas {
        /// Where a tooltip's bottom left is from the cursor.
        const OFFSET: [i32; 2] = [6, -3];
        let gui = painter.gui;
        match self {
            Self::Stack([x, y], stack) => {
                let slot = Rect::new(x - SLOT / 2, y - SLOT / 2, SLOT, SLOT);
                let mut pen = gui.pen(slot);
                painter.paint_stack(&mut pen, slot, *stack);
                pen.canvas
            }
            Self::Tooltip([x, y], title) => {
                let title = font::start_of(title, gui.width);
                let width = font::width_of(title) + 2 * (PADDING + 1);
                let height = LINE_HEIGHT + 2 * PADDING;
                let left = (x + OFFSET[0]).min(gui.width - width).max(0);
                let card = Rect::new(left, (y + OFFSET[1] - height).max(0), width, height);
                let mut pen = gui.pen(card);
                paint_card(&mut pen, card, FIELD);
                pen.text([card.left + PADDING + 1, card.top + PADDING], title, TEXT);
                pen.canvas
            }
        }
    }
}

/// Fills a rectangle, within a dark and a light edge.
fn paint_card(pen: &mut Pen, card: Rect, colour: Colour) {
    pen.frame_rounded(card, INK);
    pen.frame(card.inset(1), EDGE);
    pen.fill(card.inset(2), colour);
}
