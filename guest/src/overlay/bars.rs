//! What shows while the player plays: the crosshair, the hotbar, the hearts and the captions.

use super::canvas::{Canvas, Rect, faded, rgb};
use super::font::{self, LINE_HEIGHT};
use super::gui::{ACCENT, BACKING, Gui, INK, Pen, TEXT};
use super::painter::{Painter, SLOT, Stack};
use super::sprites::Sprite;
use crate::stacks::HOTBAR_SLOTS;

/// The dots under the hotbar's slots, and between them and the off hand's.
const BOTTOM_MARGIN: i32 = 5;
const OFF_HAND_GAP: i32 = 8;
/// The dots by which frames stand out from the slots.
const RIM: i32 = 2;
const HEARTS: i32 = 10;
const HEART_SIZE: [i32; 2] = [9, 8];
/// The dots from the middle of the crosshair to each of its ends.
const CROSSHAIR_ARM: i32 = 4;
const TARGET_BAR_WIDTH: i32 = 31;
/// The dots from the bottom of the overlay to the top of all that stands on the hotbar.
pub const HEIGHT: i32 = 58;

#[derive(PartialEq)]
pub struct Hotbar {
    pub stacks: [Option<Stack>; HOTBAR_SLOTS],
    pub off_hand: Option<Stack>,
    pub selected: usize,
}

fn hotbar_rect(gui: &Gui) -> Rect {
    gui.centred(gui.height - BOTTOM_MARGIN - SLOT, HOTBAR_SLOTS as i32 * SLOT, SLOT)
}

impl Hotbar {
    pub fn paint(&self, painter: &mut Painter) -> Canvas {
        let bar = hotbar_rect(&painter.gui);
        let slot = |index: usize| Rect::new(bar.left + index as i32 * SLOT, bar.top, SLOT, SLOT);
        let off_hand = Rect::new(bar.left - OFF_HAND_GAP - SLOT, bar.top, SLOT, SLOT);
        let whole = if self.off_hand.is_some() { bar.union(off_hand) } else { bar };
        let mut pen = painter.gui.pen(whole.inset(-RIM));

        paint_tray(&mut pen, bar);
        let selected = slot(self.selected);
        pen.fill(selected, faded(TEXT, 40));
        pen.frame_rounded(selected.inset(-RIM), INK);
        pen.frame(selected.inset(-1), TEXT);
        pen.frame(selected, ACCENT);
        for (index, stack) in self.stacks.iter().enumerate() {
            if let Some(stack) = *stack {
                painter.paint_stack(&mut pen, slot(index), stack);
            }
        }
        if let Some(stack) = self.off_hand {
            paint_tray(&mut pen, off_hand);
            painter.paint_stack(&mut pen, off_hand, stack);
        }
        pen.canvas
    }
}

/// Paints a row of empty slots.
fn paint_tray(pen: &mut Pen, slots: Rect) {
    pen.fill_rounded(slots.inset(-1), faded(INK, 215));
    for left in (slots.left..slots.right).step_by(SLOT as usize) {
        let well = Rect::new(left, slots.top, SLOT, SLOT).inset(1);
        pen.fill_rounded(well, faded(rgb(0xc8d4e8), 44));
    }
}

#[derive(PartialEq)]
pub struct Hearts {
    halves: i32,
    is_flashing: bool,
}

impl Hearts {
    /// There are none for a health that is negative or no number.
    pub fn of(health: f32, is_flashing: bool) -> Option<Self> {
        (health >= 0.0).then(|| Self { halves: steps_of(health, 2 * HEARTS), is_flashing })
    }

    pub fn paint(&self, gui: &Gui) -> Canvas {
        let [width, height] = HEART_SIZE;
        let bar = hotbar_rect(gui);
        let row = Rect::new(bar.left - 1, bar.top - RIM - 1 - height, HEARTS * width, height);
        let mut pen = gui.pen(row);
        for heart in 0..HEARTS {
            let sprite = Sprite::heart(self.halves - 2 * heart, self.is_flashing);
            pen.sprite([row.left + heart * width, row.top], &sprite);
        }
        pen.canvas
    }
}

/// A share as one of so many steps. Only none at all is 0.
fn steps_of(share: f32, steps: i32) -> i32 {
    let nearest = (share.clamp(0.0, 1.0) * steps as f32).round() as i32;
    nearest.max(i32::from(share > 0.0))
}

#[derive(PartialEq)]
pub struct Crosshair {
    /// The dots of the bar that are full, if a character is pointed at.
    target_health: Option<i32>,
}

impl Crosshair {
    pub fn of(target_health: Option<f32>) -> Self {
        let known = target_health.filter(|&health| health >= 0.0);
        Self { target_health: known.map(|health| steps_of(health, TARGET_BAR_WIDTH)) }
    }

    pub fn paint(&self, gui: &Gui) -> Canvas {
        let [x, y] = [gui.width / 2, gui.height / 2];
        let length = 2 * CROSSHAIR_ARM + 1;
        let across = Rect::new(x - CROSSHAIR_ARM, y, length, 1);
        let down = Rect::new(x, y - CROSSHAIR_ARM, 1, length);
        let bar = Rect::new(x - TARGET_BAR_WIDTH / 2, down.bottom + 6, TARGET_BAR_WIDTH, 2);
        let cross = across.union(down);
        let whole = if self.target_health.is_some() { cross.union(bar) } else { cross };
        let mut pen = gui.pen(whole.inset(-1));

        // Its dark edge shows against snow and sky.
        for arm in [across, down] {
            pen.fill_rounded(arm.inset(-1), faded(INK, 70));
        }
        pen.fill(across, TEXT);
        pen.fill(down, TEXT);
        if let Some(full) = self.target_health {
            pen.fill_rounded(bar.inset(-1), faded(INK, 210));
            pen.fill(Rect { right: bar.left + full, ..bar }, rgb(0xe8323f));
        }
        centre(&mut pen.canvas, gui, [x, y]);
        pen.canvas
    }
}

/// Moves a canvas by less than a dot, so that the middle of one of its dots is that of the overlay.
fn centre(canvas: &mut Canvas, gui: &Gui, [x, y]: [i32; 2]) {
    let right = (gui.pixels.width() - gui.scale) / 2 - x * gui.scale;
    let down = (gui.pixels.height() - gui.scale) / 2 - y * gui.scale;
    let rect = canvas.rect;
    let moved = Rect::new(rect.left + right, rect.top + down, rect.width(), rect.height());
    if moved.within(gui.pixels) == moved {
        canvas.rect = moved;
    }
}

/// A line of text in the middle of a row.
#[derive(PartialEq)]
pub struct Caption {
    text: String,
    top: i32,
    /// How much of it shows.
    opacity: u8,
}

impl Caption {
    const PADDING: [i32; 2] = [5, 2];
    const MOST_CHARACTERS: usize = 120;

    /// The name of what is held, over the hearts.
    pub fn over_hotbar(gui: &Gui, text: &str, opacity: u8) -> Option<Self> {
        Self::new(text, gui.height - HEIGHT + 2, opacity)
    }

    /// What the guest is waiting for, well above the crosshair.
    pub fn status(gui: &Gui, text: &str) -> Option<Self> {
        Self::new(text, gui.height / 5, u8::MAX)
    }

    fn new(untrusted: &str, top: i32, opacity: u8) -> Option<Self> {
        let mut text = String::new();
        font::append(&mut text, untrusted, Self::MOST_CHARACTERS);
        (opacity > 0 && !text.is_empty()).then_some(Self { text, top, opacity })
    }

    pub fn paint(&self, gui: &Gui) -> Canvas {
        let [across, down] = Self::PADDING;
        let text = font::start_of(&self.text, gui.width - 2 * across);
        let rect = gui.centred(self.top, font::width_of(text) + 2 * across, LINE_HEIGHT + 2 * down);
        let mut pen = gui.pen(rect);
        pen.fill_rounded(rect, faded(BACKING, self.opacity));
        pen.text([rect.left + across, rect.top + down], text, faded(TEXT, self.opacity));
        pen.canvas
    }
}

/// How much shows of what is to last for so many more seconds. It fades in a few steps.
pub fn opacity_with(seconds_left: f64) -> u8 {
    const FADE_SECONDS: f64 = 0.5;
    const STEPS: f64 = 8.0;
    let share = (seconds_left / FADE_SECONDS).clamp(0.0, 1.0);
    ((share * STEPS).ceil() / STEPS * 255.0) as u8
}
