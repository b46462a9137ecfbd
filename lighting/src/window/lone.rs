//! The shortest way to put out a light that meets no other, such as a torch in the open.
//!
//! Its light lies within a diamond around it. If no emitter is in there and the rim is dark, then all
//! light in there is its own, and is wiped with no rounds and no look at any shape.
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

use voxrt_core::internal::{Isa, LightMapExt, Plane, Rows, SectionMapExt, set_bits};
use voxrt_core::{BlockBox, BlockPos, SectionPos};

use super::{ChangedCells, StoredLight};
use crate::columns::Stage;
use crate::flood::digits;

/// The layer of the lamp, in a [`Survey`].
const MIDDLE_LAYER: i32 = 15;

/// Wipes the light of a lamp that has gone, and that had this level, if it can tell that from all
/// other light. Says whether it did.
#[inline(always)]
pub fn wipe_lone<I: Isa>(isa: I, stored: &mut StoredLight, lamp: BlockPos, level: u8) -> bool {
    let reach = BlockBox::new(lamp, lamp).grown(level.into());
    let least = reach.min().section();
    let greatest = reach.max().section();
    let mut survey = Survey::default();
    let mut lit_sections = [(least, 0); 27];
    let mut count = 0;
    for y in least.y..=greatest.y {
        for z in least.z..=greatest.z {
            for x in least.x..=greatest.x {
                let pos = SectionPos::new(x, y, z);
                let Some(lit) = survey.add(isa, stored, Diamond::new(lamp, level, pos)) else {
                    return false;
                };
                lit_sections[count % 27] = (pos, lit);
                count += usize::from(lit != 0);
            }
        }
    }
    // No light crosses a dark layer, so what lies beyond one, as in a cave below, is left alone.
    let own_layers = run_through_middle(survey.lit);
    if survey.foreign & own_layers != 0 {
        return false;
    }
    for &(pos, lit) in &lit_sections[..count] {
        let diamond = Diamond::new(lamp, level, pos);
        let layers = diamond.in_section(lit & own_layers);
        if layers != 0 {
            diamond.wipe(isa, stored, layers);
        }
    }
    true
}

/// What there is in a diamond and on its rim. Each has a bit for each layer, from [`MIDDLE_LAYER`]
/// below the lamp on.
#[derive(Default)]
struct Survey {
    lit: u32,
    /// Where some of the light must be another source's.
    foreign: u32,
}

impl Survey {
    /// Takes in one section's part, and returns the layers in which that has light. It gives `None` if
    /// the section's light is not known.
    #[inline(always)]
    fn add<I: Isa>(&mut self, isa: I, stored: &StoredLight, diamond: Diamond) -> Option<u32> {
        let pos = diamond.section;
        let within_reach = diamond.layers_within_reach();
        if within_reach == 0 {
            return Some(0);
        }
        if stored.columns.stage(pos).is_some_and(|stage| stage != Stage::Lit) {
            return None;
        }
        let levels = stored.light.get(pos).levels(stored.channel);
        let layers = within_reach & !levels.layers_of_level(0);
        if layers == 0 {
            return Some(0);
        }
        let emitters = stored.map.masked(pos).emitters();
        let mut lit_here = 0;
        for y in set_bits(layers) {
            let steps = diamond.steps_in(y);
            let lit = digits::lit(levels.load(isa, y)) & diamond.cells(isa, steps + 1);
            let foreign = lit & (!diamond.cells(isa, steps) | isa.load(emitters.layer(y)));
            lit_here |= u32::from(lit.any()) << diamond.survey_layer(y);
            self.foreign |= u32::from(foreign.any()) << diamond.survey_layer(y);
        }
        self.lit |= lit_here;
        Some(lit_here)
    }
}

/// The middle layer, and those of a set that are joined to it with no gap.
#[inline(always)]
fn run_through_middle(layers: u32) -> u32 {
    let layers = layers | (1 << MIDDLE_LAYER);
    let below = (layers << (31 - MIDDLE_LAYER)).leading_ones() as i32 - 1;
    let above = (layers >> MIDDLE_LAYER).trailing_ones() as i32 - 1;
    (u32::MAX << (MIDDLE_LAYER - below)) & (u32::MAX >> (31 - MIDDLE_LAYER - above))
}

/// The cells that a lamp can light, within one section.
#[derive(Clone, Copy)]
struct Diamond {
    section: SectionPos,
    /// The lamp, from the section's least cell.
    lamp: BlockPos,
    level: i32,
}

/// Entry n has the cells of a layer that are fewer than n steps from the first cell of its middle
/// row, on the east of that. Each has a section's worth of spare rows before and after them.
static EAST_HALVES: [[u16; HALF_ROWS]; 17] = half_diamonds(true);
/// The same to the west of the last cell of that row.
static WEST_HALVES: [[u16; HALF_ROWS]; 17] = half_diamonds(false);
const HALF_ROWS: usize = 64;

const fn half_diamonds(is_east: bool) -> [[u16; HALF_ROWS]; 17] {
    let mut halves = [[0; _]; _];
    let mut index = 0;
    while index < 17 * HALF_ROWS {
        let [steps, row] = [index / HALF_ROWS, index % HALF_ROWS];
        let width = steps.saturating_sub(row.abs_diff(HALF_ROWS / 2));
        let east = ((1_u32 << width) - 1) as u16;
        halves[steps][row] = if is_east { east } else { east.reverse_bits() };
        index += 1;
    }
    halves
}

impl Diamond {
    #[inline(always)]
    fn new(lamp: BlockPos, level: u8, section: SectionPos) -> Self {
        let origin = section.origin();
        Self { section, lamp: lamp.offset([-origin.x, -origin.y, -origin.z]), level: level.into() }
    }

    /// The layers of the section that the diamond or its rim touches.
    #[inline(always)]
    fn layers_within_reach(self) -> u16 {
        // Each step sideways to the section is one that the light cannot take up or down.
        let steps_to = |at: i32| (-at).max(at - 15).max(0);
        let reach = self.level - steps_to(self.lamp.x) - steps_to(self.lamp.z);
        let below = |y: i32| ((1_u32 << y.clamp(0, 16)) - 1) as u16;
        below(self.lamp.y + reach + 1) & !below(self.lamp.y - reach)
    }

    /// The light that the lamp can give to the cell above or below it, in a layer within reach.
    #[inline(always)]
    fn steps_in(self, y: usize) -> usize {
        (self.level - (y as i32 - self.lamp.y).abs()) as usize % 16
    }

    #[inline(always)]
    fn survey_layer(self, y: usize) -> u32 {
        (y as i32 - self.lamp.y + MIDDLE_LAYER) as u32
    }

    /// The section's own layers among some of a survey's.
    #[inline(always)]
    fn in_section(self, survey_layers: u32) -> u16 {
        ((u64::from(survey_layers) << 16) >> (16 + MIDDLE_LAYER - self.lamp.y)) as u16
    }

    /// The cells of a layer that are fewer than so many steps from the lamp's column.
    #[inline(always)]
    fn cells<I: Isa>(self, isa: I, steps: usize) -> I::Rows {
        let first_row = ((HALF_ROWS / 2) as i32 - self.lamp.z) as usize;
        let rows_of =
            |half: &[u16; HALF_ROWS]| Plane(*half[first_row..].first_chunk().expect("spare rows"));
        let east = isa.load(&rows_of(&EAST_HALVES[steps]));
        let west = isa.load(&rows_of(&WEST_HALVES[steps]));
        match self.lamp.x {
            x @ ..0 => east.shift_right(x.unsigned_abs()),
            x @ 16.. => west.shift_left(x as u32 - 15),
            x => east.shift_left(x as u32) | west.shift_right(15 - x as u32),
        }
    }

    #[inline(always)]
    fn wipe<I: Isa>(self, isa: I, stored: &mut StoredLight, layers: u16) {
        stored.change(
            self.section,
            #[inline(always)]
            |levels| {
                let mut changed = ChangedCells::none(isa);
                for y in set_bits(layers) {
                    let old = levels.as_ref().load(isa, y);
                    let inside = self.cells(isa, self.steps_in(y));
                    levels.store(y, digits::select(inside, [isa.splat(0); 4], old));
                    changed.add(y, digits::lit(old) & inside);
                }
                changed.seen_from(isa)
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_layers_ends_at_the_first_gap_on_each_side() {
        assert_eq!(run_through_middle(0b1101_0101 << 12), 0b0001_1100 << 12);
        assert_eq!(run_through_middle(u32::MAX), u32::MAX);
        assert_eq!(run_through_middle(0), 1 << MIDDLE_LAYER);
    }
}
