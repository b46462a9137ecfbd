//! The hand, the HUD and the screens, as pixels.
//!
//! In each frame, every part of the overlay says what it shows, as a small value. Only a part whose value
//! has changed is painted again, and only a changed picture is given to the host.
//!
//! ```text
//!   hand, bars, chat, inventory ──► layers ──► patches
//!              │ paint with
//!   painter: gui and font for dots and text, raster for blocks, sprites for tools
//! ```

mod bars;
mod canvas;
mod chat;
mod font;
mod gui;
mod hand;
mod icons;
mod inventory;
mod layers;
mod painter;
mod patches;
mod raster;
mod sprites;
#[cfg(test)]
mod tests;

use voxrt_bridge::{Control, Overlay, Screen};
use voxrt_net::{Client, Item};

use self::chat::Chat;
use self::gui::Gui;
use self::inventory::Inventory;
use self::layers::Layers;
use self::painter::Painter;
use crate::tool::Tool;

/// A longer frame counts as this many seconds.
const LONGEST_FRAME: f64 = 60.0;
/// The seconds for which the name of a newly held item shows, and for which hearts blink.
const TITLE_SECONDS: f64 = 2.0;
const FLINCH_SECONDS: f64 = 0.6;

/// What the host and the guest say of a frame. Any numbers will do.
#[derive(Clone, Copy, Debug)]
pub struct HudView<'a> {
    /// The length of the frame.
    pub seconds: f64,
    /// The host's width and height in pixels.
    pub viewport: [u32; 2],
    /// The most pixels that the overlay may have. A larger viewport is scaled down.
    pub most_pixels: usize,
    /// The time of day, from 0 to 24.
    pub hour: f32,
    /// From 0 to 1. With less than 0 there are no hearts.
    pub health: f32,
    /// That of the host's character that is pointed at.
    pub target_health: Option<f32>,
    /// What the player should know, such as `Waiting for the ground`.
    pub status: Option<&'a str>,
}

/// Draws the overlay, and takes the input that its screens need.
#[derive(Default)]
pub struct Hud {
    screen: Screen,
    /// The pixel of the viewport that the cursor is at.
    cursor: Option<[f32; 2]>,
    chat: Chat,
    inventory: Inventory,
    painter: Painter,
    layers: Layers,
    /// The size of the overlay that the host has, if it has one.
    given_size: Option<[u32; 2]>,

    /// The seconds of all frames so far. The times below are by this clock.
    now: f64,
    /// One of what the main hand holds.
    held: Item,
    title_until: f64,
    flinch_until: f64,
    /// When no item was last in use.
    unused_at: f64,
}

impl Hud {
    /// A HUD that knows these tools, and offers them in a creative world.
    pub fn new(tools: Vec<Tool>) -> Self {
        let mut hud = Self::default();
        hud.painter.tools = tools;
        hud
    }

    /// The screen that is open.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Closes any screen. What was typed for the chat is dropped.
    pub fn close(&mut self) {
        self.screen = Screen::None;
        self.chat.close();
        self.inventory.close();
    }

    /// Offers it a control that has gone down, and says whether it took it. An open screen takes all.
    /// `held` has the [bits](Control::bit) of those that are down.
    pub fn press(&mut self, client: &mut Client, control: Control, held: u32) -> bool {
        match (self.screen, control) {
            (Screen::None, Control::Inventory) => self.screen = Screen::Inventory,
            (Screen::None, Control::Chat) => self.screen = Screen::Chat,
            (Screen::Chat | Screen::Inventory, Control::Cancel) => self.close(),
            (Screen::Chat, Control::Erase) => self.chat.erase(),
            (Screen::Chat, Control::Confirm) => {
                self.chat.send(client, self.now);
                self.close();
            }
            (Screen::Chat, _) => {}
            (Screen::Inventory, Control::Inventory) if !self.inventory.library.is_focused => {
                self.close();
            }
            (Screen::Inventory, _) => {
                let is_shifted = held & Control::Sneak.bit() != 0;
                let cursor = self.cursor_dot();
                self.inventory.press(client, &self.painter, cursor, control, is_shifted);
            }
            _ => return false,
        }
        true
    }

    /// Puts the cursor at a pixel of the viewport.
    pub fn move_cursor(&mut self, pixel: [f32; 2]) {
        self.cursor = Some(pixel);
    }

    /// Offers it a turn of the wheel away from the player, and says whether a screen took it.
    pub fn turn_wheel(&mut self, notches: i32) -> bool {
        match self.screen {
            Screen::Inventory => self.inventory.scroll_up(notches),
            Screen::Chat => self.chat.scroll_back(notches),
            _ => return false,
        }
        true
    }

    /// Types into the chat or the search field, as far as there is room.
    pub fn type_text(&mut self, text: &str) {
        match self.screen {
            Screen::Inventory => self.inventory.library.type_text(text),
            Screen::Chat => self.chat.type_text(text),
            _ => {}
        }
    }

    /// Shows a line of chat or a notice for some seconds.
    pub fn show_line(&mut self, text: &str) {
        self.chat.add(text, self.now);
    }

    /// Has the hearts blink, since the player was hit.
    pub fn flinch(&mut self) {
        self.flinch_until = self.now + FLINCH_SECONDS;
    }

    /// Has the next call of [`Self::draw`] give an overlay, for a host that has lost the last.
    pub fn forget(&mut self) {
        self.given_size = None;
    }

    /// The overlay of a frame that the client has just run, unless it is the same as the last.
    pub fn draw(&mut self, client: &mut Client, view: &HudView) -> Option<Overlay> {
        self.pass_time(client, view.seconds);
        self.painter.follow(client, Gui::new(view.viewport, view.most_pixels));
        let has_changed = self.paint_layers(client, view);
        let pixels = self.painter.gui.pixels;
        let size = [pixels.width() as u32, pixels.height() as u32];
        let is_new_size = self.given_size.replace(size) != Some(size);
        (has_changed || is_new_size).then(|| Overlay { size, patches: self.layers.patches() })
    }

    fn pass_time(&mut self, client: &Client, seconds: f64) {
        self.now += if seconds > 0.0 { seconds.min(LONGEST_FRAME) } else { 0.0 };
        let hands = client.hands();
        if hands.in_use.is_none() {
            self.unused_at = self.now;
        }
        let held = hands.items[hands.selected.index()].clone().count(1);
        if held != self.held {
            self.title_until = if held.is_empty() { self.now } else { self.now + TITLE_SECONDS };
            self.held = held;
        }
    }

    /// The dot of the last overlay that the cursor is at.
    fn cursor_dot(&self) -> Option<[i32; 2]> {
        self.painter.gui.dot_at(self.cursor?)
    }
}
