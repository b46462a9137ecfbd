//! Small sets that fit in one integer: of a section's layers, and of its six sides.

use std::ops::{BitAnd, BitOr, BitOrAssign, Range};

use voxrt_core::Face;
use voxrt_core::internal::{Isa, Rows, set_bits};

/// Some of the 16 layers of a section: bit y stands for layer y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers(pub u16);

impl Layers {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);
    const BOTTOM: Self = Self::only(0);
    const TOP: Self = Self::only(15);

    #[inline(always)]
    pub const fn only(y: usize) -> Self {
        Self(1 << y)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn contains(self, y: usize) -> bool {
        (self.0 >> y) & 1 == 1
    }

    /// Adds a layer if `condition` holds, without a branch.
    #[inline(always)]
    pub fn insert_if(&mut self, y: usize, condition: bool) {
        self.0 |= u16::from(condition) << y;
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// These layers, and those just above them.
    #[inline(always)]
    pub fn with_those_above(self) -> Self {
        Self(self.0 | (self.0 << 1))
    }

    /// These layers, and those just above and below them.
    #[inline(always)]
    pub fn grown(self) -> Self {
        Self(self.0 | (self.0 << 1) | (self.0 >> 1))
    }

    /// The layers of a section that touch these layers of its neighbour on the side `face`.
    #[inline(always)]
    pub fn across(self, face: Face) -> Self {
        match face {
            Face::Down => Self(self.0 >> 15),
            Face::Up => Self(self.0 << 15),
            _ => self,
        }
    }

    /// By [`Face`], the layers of each neighbour that these layers touch, if they touch it at all.
    #[inline(always)]
    pub fn in_neighbours(self) -> [Self; 6] {
        [Self::TOP, Self::BOTTOM, self, self, self, self]
    }

    /// Each y, rising.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        set_bits(self.0)
    }

    /// Takes out the lowest run of consecutive layers.
    #[inline(always)]
    pub fn pop_run(&mut self) -> Option<Range<usize>> {
        if self.is_empty() {
            return None;
        }
        // `% 16` and `min` change no value. They let the compiler drop its callers' bounds checks.
        let start = self.0.trailing_zeros() as usize % 16;
        let end = (start + (self.0 >> start).trailing_ones() as usize).min(16);
        // Adding one at the run's start carries through all of it, and so clears it.
        self.0 &= self.0.wrapping_add(1 << start);
        Some(start..end)
    }
}

impl BitAnd for Layers {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Layers {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Layers {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Some of the six sides of a section: a bit for each, in the order of [`Face`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(u16);

impl Sides {
    /// The sides on which some cells lie. `union` is the union of the cells over their `layers`.
    #[inline(always)]
    pub fn touched_by<I: Isa>(isa: I, layers: Layers, union: I::Rows) -> Self {
        const FIRST: u16 = 1;
        const LAST: u16 = 1 << 15;
        let used_rows = !union.empty_rows();
        let mut sides = Self::default();
        sides.insert_if(Face::Down, layers.contains(0));
        sides.insert_if(Face::Up, layers.contains(15));
        sides.insert_if(Face::North, used_rows & FIRST != 0);
        sides.insert_if(Face::South, used_rows & LAST != 0);
        sides.insert_if(Face::West, (union & isa.splat(FIRST)).any());
        sides.insert_if(Face::East, (union & isa.splat(LAST)).any());
        sides
    }

    /// Adds a side if `condition` holds, without a branch.
    #[inline(always)]
    pub fn insert_if(&mut self, face: Face, condition: bool) {
        self.0 |= u16::from(condition) << face as u16;
    }

    #[inline(always)]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The number of each side, as an index into [`Face::ALL`].
    #[inline(always)]
    pub fn indices(self) -> impl Iterator<Item = usize> {
        set_bits(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_come_out_from_the_lowest_up() {
        let mut layers = Layers(0b1110_0000_0001_1001);
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| layers.pop_run())), [0..1, 3..5, 13..16]);
        assert_eq!({ Layers::ALL }.pop_run(), Some(0..16));
    }

    #[test]
    fn only_the_outermost_layer_touches_the_section_above_or_below() {
        assert_eq!(Layers::ALL.across(Face::Down), Layers::BOTTOM);
        assert_eq!(Layers::BOTTOM.across(Face::Up), Layers::TOP);
        assert_eq!(Layers::only(14).across(Face::Down), Layers::NONE);
        assert_eq!(Layers::only(14).across(Face::East), Layers::only(14));
    }
}
