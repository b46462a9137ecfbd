//! The colours that biomes give to the quads of one section.

use voxrt_core::internal::{BiomeTint, TintRoom, TintSampler};
use voxrt_core::{SectionMap, SectionPos};

use super::block::TintedQuad;

/// In sRGB, or `None` for the colour that a tint has in plains.
pub type Colour = Option<[u8; 3]>;

/// What one tint is like throughout the section.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    Even(Colour),
    Varying { in_plains: [u8; 3] },
}

pub struct SectionTints<'a> {
    sampler: TintSampler<'a>,
    /// By [`BiomeTint`], once they have been asked for.
    spreads: [Option<Spread>; 4],
}

impl<'a> SectionTints<'a> {
    pub fn new(map: &'a SectionMap, pos: SectionPos, room: &mut TintRoom) -> Self {
        let sampler = TintSampler::with_room(map, pos, std::mem::take(room));
        Self { sampler, spreads: [None; _] }
    }

    pub fn into_room(self) -> TintRoom {
        self.sampler.into_room()
    }

    /// Whether a tint is sure to be as in plains throughout.
    #[inline]
    pub fn is_plains(&mut self, tint: BiomeTint) -> bool {
        self.spread(tint) == Spread::Even(None)
    }

    /// The colour of all of a quad's cells, if they have one.
    #[inline(always)]
    pub fn only_colour(&mut self, tinted: TintedQuad) -> Option<Colour> {
        if let Spread::Even(colour) = self.spread(tinted.tint) {
            return Some(colour);
        }
        let first = self.colour(tinted);
        (tinted.quad.size() == [1, 1] || self.is_all(tinted, first)).then_some(first)
    }

    /// The colour of a quad's least cell.
    #[inline(always)]
    pub fn colour(&mut self, tinted: TintedQuad) -> Colour {
        match self.spread(tinted.tint) {
            Spread::Varying { in_plains } => {
                let [x, y, z] = tinted.quad.cell();
                let y = y as i32 - i32::from(tinted.is_upper_half);
                let colour = self.sampler.colour(tinted.tint, x as usize, y, z as usize);
                (colour != in_plains).then_some(colour)
            }
            Spread::Even(colour) => colour,
        }
    }

    /// The colour of the cell that lies so far along a quad's edges.
    #[inline(always)]
    pub fn colour_along(&mut self, tinted: TintedQuad, along: [u32; 2]) -> Colour {
        self.colour(TintedQuad { quad: tinted.quad.part(along, [1, 1]), ..tinted })
    }

    #[inline(never)]
    fn is_all(&mut self, tinted: TintedQuad, colour: Colour) -> bool {
        let [width, height] = tinted.quad.size();
        (0..height)
            .all(|row| (0..width).all(|column| self.colour_along(tinted, [column, row]) == colour))
    }

    #[inline(always)]
    fn spread(&mut self, tint: BiomeTint) -> Spread {
        self.spreads[tint as usize].unwrap_or_else(|| self.look_at(tint))
    }

    #[inline(never)]
    fn look_at(&mut self, tint: BiomeTint) -> Spread {
        let in_plains = self.sampler.in_plains(tint);
        let spread = match self.sampler.uniform(tint) {
            Some(colour) => Spread::Even((colour != in_plains).then_some(colour)),
            None => Spread::Varying { in_plains },
        };
        *self.spreads[tint as usize].insert(spread)
    }
}
