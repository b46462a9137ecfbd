//! Rectangles of pixels, in sRGB that is already multiplied by alpha.

pub type Colour = [u8; 4];

pub const CLEAR: Colour = [0; 4];
pub const OPAQUE: u8 = u8::MAX;

/// An opaque colour, written as `0xrrggbb`.
pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, OPAQUE]
}

/// The product of two bytes, where 255 is 1.
#[inline]
pub const fn times(one: u8, other: u8) -> u8 {
    let product = one as u16 * other as u16 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// A colour of which only a share shows.
#[inline]
pub const fn faded([red, green, blue, alpha]: Colour, share: u8) -> Colour {
    [times(red, share), times(green, share), times(blue, share), times(alpha, share)]
}

/// One colour laid over another.
#[inline]
pub fn over(top: Colour, bottom: Colour) -> Colour {
    let shown = faded(bottom, OPAQUE - top[3]);
    std::array::from_fn(|channel| top[channel].saturating_add(shown[channel]))
}

/// A rectangle, without its right and its bottom edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub fn contains(self, [x, y]: [i32; 2]) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The part that lies in both, which has no width if there is none.
    pub fn within(self, other: Self) -> Self {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        if shared.is_empty() { Self::default() } else { shared }
    }

    /// The least rectangle around both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// With each edge moved inward, or outward if the margin is negative.
    pub fn inset(self, margin: i32) -> Self {
        Self {
            left: self.left + margin,
            top: self.top + margin,
            right: self.right - margin,
            bottom: self.bottom - margin,
        }
    }
}

/// The pixels of a rectangle. What is drawn outside it is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    pub rect: Rect,
    /// Row by row from the top.
    pub pixels: Vec<Colour>,
}

impl Canvas {
    /// A clear one.
    pub fn new(rect: Rect) -> Self {
        if rect.is_empty() {
            return Self::default();
        }
        Self { rect, pixels: vec![CLEAR; rect.width() as usize * rect.height() as usize] }
    }

    /// Where the pixels of one row of a rectangle within it lie.
    pub fn span(&self, part: Rect, y: i32) -> std::ops::Range<usize> {
        let row = (y - self.rect.top) as usize * self.rect.width() as usize;
        let start = row + (part.left - self.rect.left) as usize;
        start..start + part.width() as usize
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        let part = rect.within(self.rect);
        for y in part.top..part.bottom {
            let span = self.span(part, y);
            let row = &mut self.pixels[span];
            if colour[3] == OPAQUE {
                row.fill(colour);
            } else {
                row.iter_mut().for_each(|pixel| *pixel = over(colour, *pixel));
            }
        }
    }

    /// Lays another over it, moved by an offset.
    pub fn lay(&mut self, top: &Canvas, [right, down]: [i32; 2]) {
        let [width, height] = [top.rect.width(), top.rect.height()];
        let moved = Rect::new(top.rect.left + right, top.rect.top + down, width, height);
        let part = moved.within(self.rect);
        let source = Rect::new(part.left - right, part.top - down, part.width(), part.height());
        for y in part.top..part.bottom {
            let span = self.span(part, y);
            let laid = &top.pixels[top.span(source, y - down)];
            for (pixel, &colour) in self.pixels[span].iter_mut().zip(laid) {
                *pixel = over(colour, *pixel);
            }
        }
    }

    /// At half the size and at the origin, where each pixel is the mean of four.
    pub fn halved(&self) -> Self {
        let width = self.rect.width() as usize;
        let mut half = Self::new(Rect::new(0, 0, self.rect.width() / 2, self.rect.height() / 2));
        for (index, pixel) in half.pixels.iter_mut().enumerate() {
            let first = 2 * (index / (width / 2) * width + index % (width / 2));
            let four = [0, 1, width, width + 1].map(|step| self.pixels[first + step]);
            let sum = |channel: usize| four.iter().map(|it| u16::from(it[channel])).sum::<u16>();
            *pixel = std::array::from_fn(|channel| (sum(channel) / 4) as u8);
        }
        half
    }
}
