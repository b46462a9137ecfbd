//! The layers of the overlay, and which of them show when.

use voxrt_bridge::{Patch, Screen};
use voxrt_net::{Client, Hand, Slot};

use super::bars::{Caption, Crosshair, Hearts, Hotbar, opacity_with};
use super::chat::ShownChat;
use super::hand::ShownHand;
use super::inventory::{AtCursor, Panel};
use super::patches::{Cached, patches_of};
use super::{Hud, HudView};

/// The seconds for which blinking hearts are bright, and then dark.
const BLINK_SECONDS: f64 = 0.12;

/// From the lowest to the highest.
#[derive(Default)]
pub struct Layers {
    off_hand: Cached<ShownHand>,
    main_hand: Cached<ShownHand>,
    crosshair: Cached<Crosshair>,
    hotbar: Cached<Hotbar>,
    hearts: Cached<Hearts>,
    title: Cached<Caption>,
    chat: Cached<ShownChat>,
    status: Cached<Caption>,
    panel: Cached<Panel>,
    at_cursor: Cached<AtCursor>,
}

impl Layers {
    pub fn patches(&self) -> Vec<Patch> {
        patches_of(&[
            &self.off_hand.canvas,
            &self.main_hand.canvas,
            &self.crosshair.canvas,
            &self.hotbar.canvas,
            &self.hearts.canvas,
            &self.title.canvas,
            &self.chat.canvas,
            &self.status.canvas,
            &self.panel.canvas,
            &self.at_cursor.canvas,
        ])
    }
}

impl Hud {
    /// Brings every layer up to date. This and the methods below say whether any pixel has changed.
    pub(super) fn paint_layers(&mut self, client: &mut Client, view: &HudView) -> bool {
        let changes = [
            self.paint_hands(client, view),
            self.paint_hotbar(client),
            self.paint_gauges(view),
            self.paint_texts(view),
            self.paint_inventory(client),
        ];
        changes.contains(&true)
    }

    fn paint_hands(&mut self, client: &mut Client, view: &HudView) -> bool {
        let painter = &mut self.painter;
        let used_for = self.now - self.unused_at;
        let layers =
            [(Hand::Off, &mut self.layers.off_hand), (Hand::Main, &mut self.layers.main_hand)];
        let mut has_changed = false;
        for (hand, layer) in layers {
            let shown = match client.camera().is_first_person {
                true => ShownHand::of(client, painter, hand, view.hour, used_for),
                false => None,
            };
            has_changed |= layer.show(painter.style, shown, |shown| shown.paint(client, painter));
        }
        has_changed
    }

    fn paint_hotbar(&mut self, client: &mut Client) -> bool {
        let painter = &mut self.painter;
        let selected = client.hands().selected.index();
        let mut stack_in = |index: usize| {
            let item = client.hands().items[index].clone();
            painter.stack_of(client, &item)
        };
        let off_hand = stack_in(Slot::OFF_HAND.index());
        let hotbar = Hotbar { stacks: std::array::from_fn(stack_in), off_hand, selected };
        self.layers.hotbar.show(painter.style, Some(hotbar), |hotbar| hotbar.paint(painter))
    }

    /// The hearts, and the crosshair with its target's health.
    fn paint_gauges(&mut self, view: &HudView) -> bool {
        let (gui, style) = (&self.painter.gui, self.painter.style);
        let blinks_left = ((self.flinch_until - self.now) / BLINK_SECONDS).ceil().max(0.0) as u32;
        let hearts = Hearts::of(view.health, blinks_left % 2 == 1);
        let crosshair =
            (self.screen != Screen::Inventory).then(|| Crosshair::of(view.target_health));
        self.layers.hearts.show(style, hearts, |hearts| hearts.paint(gui))
            | self.layers.crosshair.show(style, crosshair, |crosshair| crosshair.paint(gui))
    }

    fn paint_texts(&mut self, view: &HudView) -> bool {
        let (gui, style) = (&self.painter.gui, self.painter.style);
        let is_covered = self.screen == Screen::Inventory;
        let title = match opacity_with(self.title_until - self.now) {
            opacity if opacity == 0 || is_covered => None,
            opacity => Caption::over_hotbar(gui, &self.painter.title_of(&self.held), opacity),
        };
        let status = view.status.filter(|_| !is_covered).and_then(|it| Caption::status(gui, it));
        let chat = match self.screen {
            Screen::Chat => Some(self.chat.shown_open()),
            _ => self.chat.shown_closed(self.now),
        };
        self.layers.title.show(style, title, |title| title.paint(gui))
            | self.layers.status.show(style, status, |status| status.paint(gui))
            | self.layers.chat.show(style, chat, |shown| self.chat.paint(gui, shown))
    }

    fn paint_inventory(&mut self, client: &mut Client) -> bool {
        let cursor = self.cursor_dot();
        let painter = &mut self.painter;
        let is_open = self.screen == Screen::Inventory;
        let shown = is_open.then(|| self.inventory.shown(client, painter, cursor));
        let (panel, at_cursor) = shown.unzip();
        self.layers.panel.show(painter.style, panel, |panel| panel.paint(painter))
            | self.layers.at_cursor.show(painter.style, at_cursor.flatten(), |it| it.paint(painter))
    }
}
