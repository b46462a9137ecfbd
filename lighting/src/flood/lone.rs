//! The shortest way to put out a light that meets no other, such as a torch in the open.
//!
//! Its light lies within a diamond around it. If no other emitter is in there and the rim is dark,
//! then all light in there is its own, and is wiped with no flood and no look at any shape.
//!
//! ```text
//!         ·
//!       · 1 ·
//!     · 1 2 1 ·
//!   · 1 2 3 # · ·      one layer around a light of level 3, with a block (#) beside it:
//!     · 1 2 1 ·        whatever the blocks are, it lights nothing on or past the rim
//!       · 1 ·
//!         ·
//! ```

use std::ops::Range;

use voxrt_core::internal::{Class, Isa, LightMapExt, Rows, SectionMapExt};

use super::column::{LayerChange, SLAB_SECTIONS, SeedColumn, WindowPart};
use super::window::{MARGIN, MIDDLE_BIT, MIDDLE_ROW, Placement, Sheet};
use super::{Flood, StoredLight, digits};

/// The sections that the window of one cell can overlap: three slabs.
const SECTIONS: usize = 3 * SLAB_SECTIONS;

/// Entry n has the cells of a window's layer that are fewer than n steps from its middle.
static DIAMONDS: [Sheet; 17] = {
    let mut diamonds = [[0; _]; _];
    let mut steps = 0;
    while steps < diamonds.len() {
        diamonds[steps] = diamond(steps);
        steps += 1;
    }
    diamonds
};

const fn diamond(steps: usize) -> Sheet {
    let mut sheet: Sheet = [0; _];
    let mut row = 0;
    while row < sheet.len() {
        let rows_away = row.abs_diff(MIDDLE_ROW);
        if rows_away < steps {
            let each_side = steps - rows_away - 1;
            sheet[row] = bits_between(MIDDLE_BIT - each_side, MIDDLE_BIT + each_side);
        }
        row += 1;
    }
    sheet
}

/// The bits from `lowest` to `highest`, both included.
#[inline(always)]
const fn bits_between(lowest: usize, highest: usize) -> u32 {
    (u32::MAX << lowest) & (u32::MAX >> (31 - highest))
}

/// Some of the 32 layers of the window around one cell: bit n stands for layer n.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct WindowLayers(u32);

impl WindowLayers {
    /// Adds a layer if `condition` holds, without a branch.
    #[inline(always)]
    fn insert_if(&mut self, layer: usize, condition: bool) {
        self.0 |= u32::from(condition) << layer;
    }

    #[inline(always)]
    fn union(sets: &[Self]) -> Self {
        Self(sets.iter().fold(0, |all, set| all | set.0))
    }

    #[inline(always)]
    fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// A layer, and those of the set that are joined to it with no gap.
    #[inline(always)]
    fn run_through(mut self, layer: usize) -> Self {
        self.insert_if(layer, true);
        let downward = (self.0 << (31 - layer)).leading_ones() as usize;
        let upward = (self.0 >> layer).trailing_ones() as usize;
        Self(bits_between(layer + 1 - downward, layer + upward - 1))
    }

    /// From its lowest layer to its highest. It must have one.
    #[inline(always)]
    fn span(self) -> Range<usize> {
        self.0.trailing_zeros() as usize..self.0.ilog2() as usize + 1
    }
}

/// Where there is light in the diamond or on its rim.
#[derive(Default)]
struct Survey {
    /// For each section, the layers that have any.
    lit: [WindowLayers; SECTIONS],
    /// The layers in which some of it must be another source's.
    foreign: WindowLayers,
}

impl Flood {
    /// Wipes the light of one cell if it can tell that from all other light, and says whether it did.
    #[inline(always)]
    pub(super) fn wipe_lone<I: Isa>(
        &mut self,
        isa: I,
        stored: &mut StoredLight,
        lamp: &SeedColumn,
    ) -> bool {
        let survey = self.survey(isa, stored, lamp);
        // No light crosses a dark layer, so what lies beyond one, as in a cave below, is left alone.
        let own = WindowLayers::union(&survey.lit).run_through(MARGIN);
        if !survey.foreign.among(own).is_empty() {
            return false;
        }
        for (number, lit) in survey.lit.iter().enumerate() {
            let layers = lit.among(own);
            if layers.is_empty() {
                continue;
            }
            let WindowPart { pos, placement, .. } = numbered_part(lamp, number);
            stored.change(
                &mut self.graph,
                pos,
                #[inline(always)]
                |levels| {
                    lamp.change_layers(
                        isa,
                        layers.span(),
                        levels,
                        #[inline(always)]
                        |layer, old| {
                            let inside = Diamond::new(isa, lamp, layer, placement).inside;
                            LayerChange {
                                cells: digits::lit(old) & inside,
                                light: [isa.splat(0); 4],
                            }
                        },
                    )
                },
            );
        }
        true
    }

    #[inline(always)]
    fn survey<I: Isa>(&self, isa: I, stored: &StoredLight, lamp: &SeedColumn) -> Survey {
        let mut survey = Survey::default();
        for (number, lit_layers) in survey.lit.iter_mut().enumerate() {
            let WindowPart { pos, placement, layers } = numbered_part(lamp, number);
            if layers.is_empty() {
                continue;
            }
            let light = stored.light.get(pos);
            let levels = match self.graph.find(pos) {
                Some(id) => &self.graph.levels[id],
                None if light.as_uniform(stored.channel) == Some(0) => continue,
                None => light.levels(stored.channel),
            };
            let emitters = stored.map.masked(pos).mask(Class::EMITS);
            for layer in layers {
                let y = lamp.y_in_section(layer);
                let diamond = Diamond::new(isa, lamp, layer, placement);
                let lit = digits::lit(levels.load(isa, y)) & diamond.with_rim;
                let foreign = lit & (!diamond.inside | isa.load(&emitters[y]));
                lit_layers.insert_if(layer, lit.any());
                survey.foreign.insert_if(layer, foreign.any());
            }
        }
        survey
    }
}

#[inline(always)]
fn numbered_part(lamp: &SeedColumn, number: usize) -> WindowPart {
    lamp.part(number / SLAB_SECTIONS, number % SLAB_SECTIONS)
}

/// One layer of a lamp's diamond, within one section.
struct Diamond<R> {
    /// The cells that its light could reach.
    inside: R,
    /// Those, and the cells next to them.
    with_rim: R,
}

impl<R> Diamond<R> {
    #[inline(always)]
    fn new<I: Isa<Rows = R>>(
        isa: I,
        lamp: &SeedColumn,
        layer: usize,
        placement: Placement,
    ) -> Self {
        // `% 16` changes no value, and saves a bounds check.
        let steps = (lamp.level - layer.abs_diff(MARGIN)) % 16;
        Self {
            inside: isa.load(&placement.cut(&DIAMONDS[steps])),
            with_rim: isa.load(&placement.cut(&DIAMONDS[steps + 1])),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_layers_ends_at_the_first_gap_on_each_side() {
        assert_eq!(WindowLayers(0b1101_0101).run_through(3), WindowLayers(0b0001_1100));
        assert_eq!(WindowLayers(u32::MAX).run_through(16).span(), 0..32);
        assert_eq!(WindowLayers(0).run_through(16).span(), 16..17);
    }

    #[test]
    fn a_diamond_has_the_cells_within_its_steps() {
        assert_eq!(DIAMONDS[0], [0; 64]);
        let rows = &DIAMONDS[2][MIDDLE_ROW - 2..=MIDDLE_ROW + 2];
        assert_eq!(rows, [0, 0b010, 0b111, 0b010, 0].map(|row| row << (MIDDLE_BIT - 1)));
    }
}
