//! The colours that biomes give to the quads of one section.

use voxrt_core::internal::{BiomeTint, TintRoom, TintSampler};
use voxrt_core::{SectionMap, SectionPos};

use super::block::TintedQuad;
use crate::extras::TintWord;

/// What one tint is like throughout the section.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    Even(TintWord),
    Varying { in_plains: TintWord },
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
        self.spread(tint) == Spread::Even(TintWord::AS_IN_PLAINS)
    }

    /// The colour of a tint, if that is sure to be one throughout.
    #[inline]
    pub fn even_colour(&mut self, tint: BiomeTint) -> Option<TintWord> {
        match self.spread(tint) {
            Spread::Even(colour) => Some(colour),
            Spread::Varying { .. } => None,
        }
    }

    /// The word of a quad's extras, unless it must be cut because its cells differ in colour.
    #[inline(always)]
    pub fn worn_colour(&mut self, tinted: TintedQuad) -> Option<TintWord> {
        let first = self.colour(tinted);
        let is_even = matches!(self.spreads[tinted.tint as usize], Some(Spread::Even(_)));
        let has_one = is_even || tinted.quad.size() == [1, 1] || self.is_all(tinted, first);
        has_one.then_some(if tinted.wears_tint { first } else { TintWord::AS_IN_PLAINS })
    }

    /// The colour of a quad's least cell.
    #[inline(always)]
    pub fn colour(&mut self, tinted: TintedQuad) -> TintWord {
        match self.spread(tinted.tint) {
            Spread::Varying { in_plains } => {
                let [x, y, z] = tinted.quad.cell();
                let y = y as i32 - i32::from(tinted.is_upper_half);
                let colour = self.sampler.colour(tinted.tint, x as usize, y, z as usize);
                TintWord::of(colour).unless(in_plains)
            }
            Spread::Even(colour) => colour,
        }
    }

    /// The colour of the cell that lies so far along a quad's edges.
    #[inline(always)]
    pub fn colour_along(&mut self, tinted: TintedQuad, along: [u32; 2]) -> TintWord {
        self.colour(TintedQuad { quad: tinted.quad.part(along, [1, 1]), ..tinted })
    }

    #[inline(never)]
    fn is_all(&mut self, tinted: TintedQuad, colour: TintWord) -> bool {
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
        let in_plains = TintWord::of(self.sampler.in_plains(tint));
        let spread = match self.sampler.uniform(tint) {
            Some(colour) => Spread::Even(TintWord::of(colour).unless(in_plains)),
            None => Spread::Varying { in_plains },
        };
        *self.spreads[tint as usize].insert(spread)
    }
}
