//! The inventory screen, and what its clicks and keys do.

mod carrying;
pub mod layout;
mod library;
mod painting;

use voxrt_bridge::Control;
use voxrt_net::{Client, Item, Slot};

use self::carrying::{Carried, Click, stack_in};
use self::layout::{COLUMNS, Layout, Place, all_slots};
use self::library::Library;
pub use self::painting::{AtCursor, Panel};
use super::painter::{Painter, Stack};

#[derive(Default)]
pub struct Inventory {
    carried: Option<Carried>,
    pub library: Library,
}

impl Inventory {
    /// Lets go of what is carried, which has never left its slot.
    pub fn close(&mut self) {
        self.carried = None;
        self.library.is_focused = false;
    }

    pub fn scroll_up(&mut self, rows: i32) {
        self.library.scroll = self.library.scroll.saturating_sub_signed(rows as isize);
    }

    /// Acts on a control, with the cursor at a dot.
    pub fn press(
        &mut self,
        client: &mut Client,
        painter: &Painter,
        cursor: Option<[i32; 2]>,
        control: Control,
        is_shifted: bool,
    ) {
        let layout = self.refresh(client, painter);
        let place = cursor.map_or(Place::Panel, |dot| layout.place_at(dot));
        match control {
            Control::Attack | Control::Use => {
                let click = if control == Control::Attack { Click::Left } else { Click::Right };
                self.library.is_focused = place == Place::Search;
                match self.carried.take() {
                    Some(carried) => self.carried = put(carried, client, place, click),
                    None if is_shifted => self.shift_click(client, place),
                    None => self.click(client, &layout, place, click),
                }
            }
            Control::Erase => self.library.erase(),
            Control::Confirm => self.library.is_focused = false,
            // The other keys are letters of the query, or wait until the cursor is empty.
            _ if self.library.is_focused || self.carried.is_some() => {}
            Control::Drop => {
                if let Place::Slot(slot) = place {
                    _ = client.drop_items(slot, 1);
                }
            }
            Control::SwapHands => self.send_to(client, place, Slot::OFF_HAND),
            _ => {
                if let Some(Ok(slot)) = control.slot().map(Slot::try_from) {
                    self.send_to(client, place, slot);
                }
            }
        }
    }

    /// The panel, and what is shown at the cursor.
    pub fn shown(
        &mut self,
        client: &mut Client,
        painter: &mut Painter,
        cursor: Option<[i32; 2]>,
    ) -> (Panel, Option<AtCursor>) {
        let layout = self.refresh(client, painter);
        let place = cursor.map_or(Place::Panel, |dot| layout.place_at(dot));
        let items = Vec::from_iter(all_slots().map(|slot| self.left_in(client, slot)));
        let offered = self.library.shown().iter().take(layout.library_rows() * COLUMNS);
        let offered = offered.filter_map(|item| painter.stack_of(client, item));
        let library = offered.map(|stack| Stack { count: 1, ..stack }).collect();
        let panel = Panel {
            layout,
            slots: items.iter().map(|item| painter.stack_of(client, item)).collect(),
            selected: client.hands().selected,
            hovered: match place {
                Place::Slot(slot) => Some(layout.slot(slot)),
                Place::Library(index) => Some(layout.library_cell(index)),
                _ => None,
            },
            library,
            scroll: self.library.scroll,
            rows: self.library.rows(),
            query: self.library.query.clone(),
            is_focused: self.library.is_focused,
        };
        (panel, cursor.and_then(|dot| self.at_cursor(client, painter, place, dot)))
    }

    /// Catches up with the client, and gives the layout that its world needs.
    fn refresh(&mut self, client: &Client, painter: &Painter) -> Layout {
        let is_creative = client.session().is_creative;
        let layout = Layout::new(&painter.gui, is_creative);
        self.carried = self.carried.take().and_then(|carried| carried.checked(client));
        if is_creative {
            let blocks = client.world().blocks();
            self.library.refresh(blocks, &painter.tools, painter.style, layout.library_rows());
        } else {
            self.library = Library::default();
            self.carried.take_if(|carried| carried.source.is_none());
        }
        layout
    }

    /// A click with an empty cursor.
    fn click(&mut self, client: &Client, layout: &Layout, place: Place, click: Click) {
        match place {
            Place::Slot(slot) => self.carried = Carried::from_slot(client, slot, click),
            Place::Library(index) => {
                self.carried = self.offered(index).and_then(|it| Carried::from_library(&it, click));
            }
            Place::Search if click == Click::Right => self.library.query.clear(),
            Place::ScrollBar(depth) => {
                let row =
                    self.library.rows() * depth as usize / layout.scroll_bar.height() as usize;
                self.library.scroll = row.saturating_sub(layout.library_rows() / 2);
            }
            Place::Search | Place::Panel | Place::Outside => {}
        }
    }

    fn shift_click(&self, client: &mut Client, place: Place) {
        if let Place::Slot(slot) = place {
            carrying::move_across(client, slot);
        } else if let Place::Library(index) = place
            && let Some(stack) = self.offered(index)
        {
            carrying::take_new(client, stack);
        }
    }

    /// Brings what is under the cursor to a slot.
    fn send_to(&self, client: &mut Client, place: Place, target: Slot) {
        if let Place::Slot(slot) = place {
            carrying::swap(client, slot, target);
        } else if let Place::Library(index) = place
            && let Some(stack) = self.offered(index)
        {
            _ = client.set_item(target, stack);
        }
    }

    fn offered(&self, index: usize) -> Option<Item> {
        self.library.shown().get(index).cloned()
    }

    /// What a slot has besides what is carried.
    fn left_in(&self, client: &Client, slot: Slot) -> Item {
        let stack = stack_in(client, slot);
        let carried = self.carried.as_ref().filter(|carried| carried.source == Some(slot));
        let left = stack.count.saturating_sub(carried.map_or(0, |carried| carried.items.count));
        stack.count(left)
    }

    fn at_cursor(
        &self,
        client: &mut Client,
        painter: &mut Painter,
        place: Place,
        dot: [i32; 2],
    ) -> Option<AtCursor> {
        if let Some(carried) = &self.carried {
            return Some(AtCursor::Stack(dot, painter.stack_of(client, &carried.items)?));
        }
        let item = match place {
            Place::Slot(slot) => stack_in(client, slot),
            Place::Library(index) => self.offered(index)?,
            _ => return None,
        };
        (!item.is_empty()).then(|| AtCursor::Tooltip(dot, painter.title_of(&item)))
    }
}

/// A click while something is carried. It gives what is still carried.
fn put(carried: Carried, client: &mut Client, place: Place, click: Click) -> Option<Carried> {
    match place {
        Place::Slot(slot) => carried.put(client, slot, click),
        Place::Outside => carried.throw(client, click),
        Place::Library(_) => {
            carried.destroy(client);
            None
        }
        Place::Search | Place::ScrollBar(_) | Place::Panel => Some(carried),
    }
}
