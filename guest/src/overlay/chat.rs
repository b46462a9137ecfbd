//! The lines of chat and notices, and the line that is being typed.

use std::collections::VecDeque;

use voxrt_net::Client;
use voxrt_net::limits::MAX_CHAT;

use super::bars::{self, opacity_with};
use super::canvas::{Canvas, Rect, faded};
use super::font::{self, LINE_HEIGHT};
use super::gui::{ACCENT, BACKING, Gui, INK, TEXT};

/// The dots of text in a row.
const WIDTH: i32 = 240;
const MARGIN: i32 = 4;
const PADDING: i32 = 3;
const ROW_HEIGHT: i32 = LINE_HEIGHT + 1;
const FIELD_HEIGHT: i32 = LINE_HEIGHT + 4;
/// The rows that show at once, and those that are kept to scroll back to.
const SHOWN_ROWS: usize = 10;
const KEPT_ROWS: usize = 100;
/// A line of chat fits, with the name of who has said it.
const MOST_CHARACTERS: usize = 2 * MAX_CHAT;
const SHOWN_SECONDS: f64 = 10.0;

#[derive(Default)]
pub struct Chat {
    /// The newest first, each with the time at which it has faded.
    rows: VecDeque<(String, f64)>,
    /// How many rows there have ever been.
    total: u64,
    typed: String,
    /// The rows by which it is scrolled back.
    scroll: usize,
}

/// All that the picture of the chat follows from.
#[derive(PartialEq)]
pub struct ShownChat {
    total: u64,
    scroll: usize,
    /// Of each row that shows, from the bottom.
    opacities: Vec<u8>,
    /// What is being typed, while it is open.
    typed: Option<String>,
}

impl Chat {
    pub fn add(&mut self, untrusted: &str, now: f64) {
        let mut text = String::new();
        font::append(&mut text, untrusted, MOST_CHARACTERS);
        for row in font::wrapped(&text, WIDTH) {
            self.rows.push_front((row.into(), now + SHOWN_SECONDS));
            self.total += 1;
        }
        self.rows.truncate(KEPT_ROWS);
    }

    pub fn type_text(&mut self, text: &str) {
        font::append(&mut self.typed, text, MAX_CHAT);
    }

    pub fn erase(&mut self) {
        self.typed.pop();
    }

    pub fn scroll_back(&mut self, rows: i32) {
        let most = self.rows.len().saturating_sub(SHOWN_ROWS);
        self.scroll = self.scroll.saturating_add_signed(rows as isize).min(most);
    }

    /// Says what was typed, or shows why it cannot be said.
    pub fn send(&mut self, client: &mut Client, now: f64) {
        if !self.typed.trim().is_empty()
            && let Err(error) = client.chat(&self.typed)
        {
            self.add(&error.to_string(), now);
        }
    }

    pub fn close(&mut self) {
        self.typed.clear();
        self.scroll = 0;
    }

    /// While it is open, no row fades.
    pub fn shown_open(&self) -> ShownChat {
        let opacities = vec![u8::MAX; self.rows.len().min(SHOWN_ROWS)];
        let typed = Some(self.typed.clone());
        ShownChat { total: self.total, scroll: self.scroll, opacities, typed }
    }

    pub fn shown_closed(&self, now: f64) -> Option<ShownChat> {
        let newest = self.rows.iter().take(SHOWN_ROWS).map(|(_, end)| opacity_with(end - now));
        let opacities = Vec::from_iter(newest.take_while(|&opacity| opacity > 0));
        let has_any = !opacities.is_empty();
        has_any.then_some(ShownChat { total: self.total, scroll: 0, opacities, typed: None })
    }

    pub fn paint(&self, gui: &Gui, shown: &ShownChat) -> Canvas {
        let rows = Vec::from_iter(self.rows.iter().skip(shown.scroll).zip(&shown.opacities));
        let widest = rows.iter().map(|((text, _), _)| font::width_of(text)).max().unwrap_or(0);
        let width = if shown.typed.is_some() { WIDTH } else { widest } + 2 * PADDING;
        let field =
            Rect::new(MARGIN, gui.height - bars::HEIGHT - FIELD_HEIGHT, width, FIELD_HEIGHT);
        let bottom = field.top - 2;
        let list = Rect { top: bottom - rows.len() as i32 * ROW_HEIGHT, bottom, ..field };
        let mut pen = gui.pen(if shown.typed.is_some() { list.union(field) } else { list });

        for (((text, _), &opacity), place) in rows.into_iter().zip(1..) {
            let row = Rect::new(MARGIN, bottom - place * ROW_HEIGHT, width, ROW_HEIGHT);
            pen.fill(row, faded(BACKING, opacity));
            pen.text([row.left + PADDING, row.top], text, faded(TEXT, opacity));
        }
        if let Some(typed) = &shown.typed {
            let end = font::end_of(typed, WIDTH - 1);
            let [left, top] = [field.left + PADDING, field.top + 2];
            pen.fill_rounded(field, faded(INK, 210));
            pen.text([left, top], end, TEXT);
            pen.fill(Rect::new(left + font::width_of(end), top, 1, LINE_HEIGHT), ACCENT);
        }
        pen.canvas
    }
}
