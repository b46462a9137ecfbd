//! Where each box of an avatar lies in a skin.
//!
//! A box is unfolded into a *net*, whose top left corner is all that tells where it lies:
//!
//! ```text
//!           ┌───────┬───────┐
//!           │  top  │bottom │                 as high as the box is deep
//!   ┌───────┼───────┼───────┼───────┐
//!   │ right │ front │ left  │ back  │         as high as the box
//!   └───────┴───────┴───────┴───────┘
//! ```

use voxrt_core::Face;

/// The texels along each side of a skin, and of every other sheet.
pub const SIDE: usize = 64;

/// A rectangle of texels.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub const fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self { left, top, width, height }
    }

    /// The index of one of its texels in a sheet.
    pub fn index(self, x: usize, y: usize) -> usize {
        (self.top + y) * SIDE + self.left + x
    }

    /// The indices of all of them.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..self.width * self.height).map(move |at| self.index(at % self.width, at / self.width))
    }
}

/// The unfolded faces of one box.
#[derive(Clone, Copy, Debug)]
pub struct Net {
    corner: [usize; 2],
    /// The box's width, height and depth.
    pub size: [usize; 3],
}

impl Net {
    /// The rectangle of a face, for a figure that faces south.
    pub fn rect(self, face: Face) -> Rect {
        let [left, top] = self.corner;
        let [width, height, depth] = self.size;
        match face {
            Face::Up => Rect::new(left + depth, top, width, depth),
            Face::Down => Rect::new(left + depth + width, top, width, depth),
            Face::West => Rect::new(left, top + depth, depth, height),
            Face::South => Rect::new(left + depth, top + depth, width, height),
            Face::East => Rect::new(left + depth + width, top + depth, depth, height),
            Face::North => Rect::new(left + 2 * depth + width, top + depth, width, height),
        }
    }

    /// The indices of the texels of all its faces.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        Face::ALL.into_iter().flat_map(move |face| self.rect(face).indices())
    }
}

/// A part of an avatar. Each is a box, with a slightly larger one around it: its overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Head,
    Trunk,
    RightArm,
    LeftArm,
    RightLeg,
    LeftLeg,
}

impl Part {
    pub const ALL: [Self; 6] =
        [Self::Head, Self::Trunk, Self::RightArm, Self::LeftArm, Self::RightLeg, Self::LeftLeg];

    pub fn base(self, is_slim: bool) -> Net {
        let corner = match self {
            Self::Head => [0, 0],
            Self::Trunk => [16, 16],
            Self::RightArm => [40, 16],
            Self::LeftArm => [32, 48],
            Self::RightLeg => [0, 16],
            Self::LeftLeg => [16, 48],
        };
        Net { corner, size: self.size(is_slim) }
    }

    pub fn overlay(self, is_slim: bool) -> Net {
        let corner = match self {
            Self::Head => [32, 0],
            Self::Trunk => [16, 32],
            Self::RightArm => [40, 32],
            Self::LeftArm => [48, 48],
            Self::RightLeg => [0, 32],
            Self::LeftLeg => [0, 48],
        };
        Net { corner, size: self.size(is_slim) }
    }

    /// The texels by which its overlay stands off from it.
    pub fn overlay_gap(self) -> f64 {
        if self == Self::Head { 0.5 } else { 0.25 }
    }

    fn size(self, is_slim: bool) -> [usize; 3] {
        match self {
            Self::Head => [8, 8, 8],
            Self::Trunk => [8, 12, 4],
            Self::RightArm | Self::LeftArm if is_slim => [3, 12, 4],
            _ => [4, 12, 4],
        }
    }
}
