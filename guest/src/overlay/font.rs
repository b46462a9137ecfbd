//! A proportional font, made by trimming the glyphs of a fixed one. It has the letters of Latin-1.

use std::convert::Infallible;
use std::sync::LazyLock;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_6X10;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};

pub const LINE_HEIGHT: i32 = 10;
const SPACE_WIDTH: i32 = 4;

static GLYPHS: LazyLock<Vec<Glyph>> =
    LazyLock::new(|| (0..=u8::MAX).map(|code| Glyph::draw(code.into())).collect());

#[derive(Clone, Copy, Default)]
pub struct Glyph {
    /// From the top, with the leftmost dot in the lowest bit.
    rows: [u8; LINE_HEIGHT as usize],
    /// How far it is to the next glyph.
    pub advance: i32,
}

impl Glyph {
    /// A letter that the font lacks is a question mark.
    pub fn of(letter: char) -> Self {
        GLYPHS[usize::from(u8::try_from(letter).unwrap_or(b'?'))]
    }

    /// The x and the y of each of its dots.
    pub fn dots(self) -> impl Iterator<Item = [i32; 2]> {
        self.rows.into_iter().zip(0..).flat_map(move |(row, y)| {
            (0..self.advance).filter(move |x| row >> x & 1 == 1).map(move |x| [x, y])
        })
    }

    fn draw(letter: char) -> Self {
        let mut glyph = Self::default();
        let style = MonoTextStyle::new(&FONT_6X10, BinaryColor::On);
        let text = letter.to_string();
        let Ok(_) =
            Text::with_baseline(&text, Point::zero(), style, Baseline::Top).draw(&mut glyph);
        let columns = glyph.rows.iter().fold(0, |all, row| all | row);
        if columns == 0 {
            return Self { advance: SPACE_WIDTH, ..glyph };
        }
        let blank = columns.trailing_zeros();
        let width = (columns >> blank).ilog2() as i32 + 1;
        Self { rows: glyph.rows.map(|row| row >> blank), advance: width + 1 }
    }
}

impl OriginDimensions for Glyph {
    fn size(&self) -> Size {
        FONT_6X10.character_size
    }
}

impl DrawTarget for Glyph {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<Dots>(&mut self, dots: Dots) -> Result<(), Infallible>
    where
        Dots: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(Point { x, y }, colour) in dots {
            if let (true, Some(row)) = (colour.is_on(), self.rows.get_mut(y as usize)) {
                *row |= 1u8.checked_shl(x as u32).unwrap_or(0);
            }
        }
        Ok(())
    }
}

/// The width of a line, with the gap after its last glyph.
pub fn width_of(text: &str) -> i32 {
    text.chars().map(|letter| Glyph::of(letter).advance).sum()
}

/// The longest start of a text that fits a width.
pub fn start_of(text: &str, width: i32) -> &str {
    let mut room = width;
    let first_left_out = text.char_indices().find(|&(_, letter)| {
        room -= Glyph::of(letter).advance;
        room < 0
    });
    &text[..first_left_out.map_or(text.len(), |(at, _)| at)]
}

/// The longest end of a text that fits a width.
pub fn end_of(text: &str, width: i32) -> &str {
    let mut room = width;
    let last_left_out = text.char_indices().rfind(|&(_, letter)| {
        room -= Glyph::of(letter).advance;
        room < 0
    });
    &text[last_left_out.map_or(0, |(at, letter)| at + letter.len_utf8())..]
}

/// Breaks a text into lines, at spaces where it can.
pub fn wrapped(mut text: &str, width: i32) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some(first) = text.chars().next() {
        let fitting = start_of(text, width);
        let last_space = fitting.rfind(' ').filter(|_| fitting.len() < text.len());
        let (line, rest) = text.split_at(last_space.unwrap_or(fitting.len()).max(first.len_utf8()));
        lines.push(line);
        text = rest.trim_start();
    }
    lines
}

/// Adds what was typed to a field of at most so many characters, but for control characters.
pub fn append(field: &mut String, typed: &str, most: usize) {
    let room = most.saturating_sub(field.chars().count());
    field.extend(typed.chars().filter(|letter| !letter.is_control()).take(room));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_or_else_within_a_word() {
        assert_eq!(wrapped("one two three", width_of("one two t")), ["one two", "three"]);
        assert_eq!(wrapped("äääää", width_of("ää")), ["ää", "ää", "ä"]);
        assert_eq!(wrapped("日本", 0), ["日", "本"]);
    }

    #[test]
    fn a_text_is_cut_between_characters() {
        assert_eq!(start_of("é日x", width_of("é?")), "é日");
        assert_eq!(end_of("é日x", width_of("x")), "x");
        assert!(width_of("i") < width_of("m"));
    }
}
