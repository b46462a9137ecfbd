//! The size of the overlay, and drawing in *dots*: squares of a whole number of its pixels.

use voxrt_bridge::limits::MAX_OVERLAY;

use super::canvas::{Canvas, Colour, Rect, faded, rgb};
use super::font::Glyph;
use super::sprites::Sprite;

/// The dots that must fit across and down before they grow by a pixel.
const LEAST_DOTS: [i32; 2] = [400, 340];
/// A cursor further than this many dots from the overlay counts as that far.
const FARTHEST_CURSOR: f32 = 1e5;

pub const TEXT: Colour = rgb(0xf4f4f0);
pub const DIM_TEXT: Colour = rgb(0x9aa3b2);
pub const ACCENT: Colour = rgb(0xffd866);
pub const INK: Colour = rgb(0x0e1117);
/// What lies behind text over the world.
pub const BACKING: Colour = faded(INK, 150);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gui {
    viewport: [u32; 2],
    /// The whole overlay, in pixels.
    pub pixels: Rect,
    /// The pixels along a side of a dot.
    pub scale: i32,
    /// The dots across it.
    pub width: i32,
    /// The dots down it.
    pub height: i32,
}

impl Gui {
    /// For an overlay of a viewport's shape, with at most so many pixels.
    pub fn new(viewport: [u32; 2], most_pixels: usize) -> Self {
        let [width, height] = overlay_size(viewport, most_pixels);
        let scale = (width / LEAST_DOTS[0]).min(height / LEAST_DOTS[1]).max(1);
        let pixels = Rect::new(0, 0, width, height);
        Self { viewport, pixels, scale, width: width / scale, height: height / scale }
    }

    /// The dot under a pixel of the viewport, if that is a number.
    pub fn dot_at(&self, pixel: [f32; 2]) -> Option<[i32; 2]> {
        let sides = [self.pixels.width(), self.pixels.height()];
        let dot = [0, 1].map(|axis| {
            let share = pixel[axis] / self.viewport[axis] as f32;
            (share * sides[axis] as f32 / self.scale as f32)
                .clamp(-FARTHEST_CURSOR, FARTHEST_CURSOR)
        });
        dot.iter().all(|along| along.is_finite()).then(|| dot.map(|along| along.floor() as i32))
    }

    /// A rectangle of dots in the middle from left to right.
    pub fn centred(&self, top: i32, width: i32, height: i32) -> Rect {
        Rect::new((self.width - width) / 2, top, width, height)
    }

    /// A pen on a clear canvas, which covers the part of some dots that is on the overlay.
    pub fn pen(&self, dots: Rect) -> Pen {
        Pen { canvas: Canvas::new(scaled(dots, self.scale).within(self.pixels)), scale: self.scale }
    }
}

fn overlay_size(viewport: [u32; 2], most_pixels: usize) -> [i32; 2] {
    let most_pixels = (most_pixels as f64).min(f64::from(MAX_OVERLAY[0] * MAX_OVERLAY[1]));
    let [width, height] = viewport.map(f64::from);
    let by_area = (most_pixels / (width * height)).sqrt();
    let by_side = f64::from(u16::MAX) / width.max(height);
    let shrinking = by_area.min(by_side).min(1.0);
    let size = [width, height].map(|side| (side * shrinking) as i32);
    if size.contains(&0) { [0; 2] } else { size }
}

fn scaled(dots: Rect, scale: i32) -> Rect {
    Rect::new(dots.left * scale, dots.top * scale, dots.width() * scale, dots.height() * scale)
}

/// Draws on a canvas. All places are dots of the overlay.
pub struct Pen {
    pub canvas: Canvas,
    scale: i32,
}

impl Pen {
    pub fn fill(&mut self, dots: Rect, colour: Colour) {
        self.canvas.fill(scaled(dots, self.scale), colour);
    }

    /// Fills all of a rectangle but the dots at its corners.
    pub fn fill_rounded(&mut self, dots: Rect, colour: Colour) {
        let inner = dots.inset(1);
        self.fill(Rect { top: dots.top, bottom: inner.top, ..inner }, colour);
        self.fill(Rect { top: inner.top, bottom: inner.bottom, ..dots }, colour);
        self.fill(Rect { top: inner.bottom, bottom: dots.bottom, ..inner }, colour);
    }

    /// Draws the outermost dots of a rectangle, but for its corners.
    pub fn frame_rounded(&mut self, dots: Rect, colour: Colour) {
        let inner = dots.inset(1);
        self.fill(Rect { top: dots.top, bottom: inner.top, ..inner }, colour);
        self.fill(Rect { top: inner.bottom, bottom: dots.bottom, ..inner }, colour);
        self.fill(Rect { left: dots.left, right: inner.left, ..inner }, colour);
        self.fill(Rect { left: inner.right, right: dots.right, ..inner }, colour);
    }

    /// Draws all the outermost dots of a rectangle.
    pub fn frame(&mut self, dots: Rect, colour: Colour) {
        self.frame_rounded(dots, colour);
        for x in [dots.left, dots.right - 1] {
            for y in [dots.top, dots.bottom - 1] {
                self.fill(Rect::new(x, y, 1, 1), colour);
            }
        }
    }

    /// Writes a line with a shadow, from its top left.
    pub fn text(&mut self, [left, top]: [i32; 2], text: &str, colour: Colour) {
        self.glyphs([left + 1, top + 1], text, faded(INK, colour[3]));
        self.glyphs([left, top], text, colour);
    }

    pub fn sprite(&mut self, [left, top]: [i32; 2], sprite: &Sprite) {
        for ([x, y], colour) in sprite.dots() {
            self.fill(Rect::new(left + x, top + y, 1, 1), colour);
        }
    }

    /// Lays a picture at its own size, with its origin at a dot.
    pub fn picture(&mut self, corner: [i32; 2], picture: &Canvas) {
        self.canvas.lay(picture, corner.map(|along| along * self.scale));
    }

    fn glyphs(&mut self, [mut left, top]: [i32; 2], text: &str, colour: Colour) {
        for glyph in text.chars().map(Glyph::of) {
            for [x, y] in glyph.dots() {
                self.fill(Rect::new(left + x, top + y, 1, 1), colour);
            }
            left += glyph.advance;
        }
    }
}
