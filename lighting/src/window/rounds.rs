//! The rounds of a repair, one for each level.

use voxrt_core::internal::Isa;

use super::gather::Gatherer;
use super::overflow::Overflow;
use super::place::{LAYERS, Place, WindowLayers};
use super::sheet::{self, EMPTY, Sheet, StoredSheet, inset};
use super::{Damage, StoredLight, Unrepairable, WindowLayer};
use crate::flood::emission;

/// The cells that a window may change. The ring around them is only read.
static INTERIOR: StoredSheet = inset(1);
/// Those of them whose neighbours it may change too.
static CORE: StoredSheet = inset(2);

pub struct Rounds<'a> {
    pub stored: &'a StoredLight<'a>,
    pub place: Place,
    pub layers: &'a mut [WindowLayer; LAYERS],
    pub gatherer: Gatherer<'a>,
    pub overflow: Option<Overflow>,
}

impl Rounds<'_> {
    /// Returns the layers in which the light has changed.
    #[inline(always)]
    pub fn run<I: Isa>(&mut self, isa: I, damage: &Damage) -> Result<WindowLayers, Unrepairable> {
        let damaged = self.place.layers_of(damage.cells).grown();
        let mut changed = WindowLayers::NONE;
        // Of the last round: the layers that it worked out, and those in which it found a difference.
        let mut worked_out = WindowLayers::NONE;
        let mut differing = WindowLayers::NONE;
        for level in (1..=*damage.levels.end()).rev() {
            let mut active = differing.grown();
            if damage.levels.contains(&level) {
                active = active.with(damaged);
            }
            if active.is_empty() {
                break;
            }
            self.gatherer.gather(isa, active.grown(), self.layers)?;
            if self.gatherer.lit.is_empty() {
                break;
            }
            let mut as_before = active.grown().without(worked_out);
            while let Some(layer) = as_before.pop() {
                let cells = self.had_at_least(isa, layer, level + 1);
                self.layers[layer].reached[parity(level + 1)] = cells.stored();
            }
            // Two loops keep the common one short, and so in registers.
            let Gatherer { walled, with_emitters, .. } = self.gatherer;
            let intricate = active.among(walled.with_those_below().with(with_emitters));
            differing = self.round::<I, false>(isa, level, active.without(intricate));
            if !intricate.is_empty() {
                differing = differing.with(self.round::<I, true>(isa, level, intricate));
            }
            worked_out = active;
            changed = changed.with(differing);
        }
        Ok(changed)
    }

    /// Works out which cells of some layers have at least a level, and returns the layers in which
    /// that differs from the old light. Only if `INTRICATE` does it heed walls and emitters.
    #[inline(always)]
    fn round<I: Isa, const INTRICATE: bool>(
        &mut self,
        isa: I,
        level: u8,
        mut active: WindowLayers,
    ) -> WindowLayers {
        let mut differing = WindowLayers::NONE;
        let mut in_any = Sheet::empty(isa);
        while let Some(number) = active.pop() {
            let brighter = Sheet::load(isa, &self.layers[number].reached[parity(level + 1)]);
            let offered = self.offered::<I, INTRICATE>(isa, number, brighter, parity(level + 1));
            let layer = &self.layers[number];
            let before = self.had_at_least(isa, number, level);
            let lit = brighter | (offered & !layer.dense.load(isa));
            let mut difference = (lit ^ before) & Sheet::load(isa, &INTERIOR);
            if INTRICATE && self.gatherer.with_emitters.contains(number) {
                let unlit_emitters = difference & before & layer.emitters.load(isa);
                if unlit_emitters.any() {
                    let shining = self.shining(number, level, unlit_emitters.stored());
                    difference = difference & !Sheet::load(isa, &shining);
                }
            }
            let layer = &mut self.layers[number];
            layer.reached[parity(level)] = (before ^ difference).stored();
            let flips = &mut layer.flips.digits[level.trailing_zeros() as usize % 4];
            *flips = (Sheet::load(isa, flips) ^ difference).stored();
            differing.insert_if(number, difference.any());
            in_any = in_any | difference;
        }
        let at_edge = in_any & !Sheet::load(isa, &CORE);
        if level > 1 && at_edge.any() {
            Overflow::note(&mut self.overflow, at_edge.stored(), differing, level);
        }
        differing
    }

    /// The cells of a layer that have a neighbour in the last round's set, with no wall between.
    #[inline(always)]
    fn offered<I: Isa, const INTRICATE: bool>(
        &self,
        isa: I,
        number: usize,
        here: Sheet<I::Rows>,
        last_round: usize,
    ) -> Sheet<I::Rows> {
        let layer_above = &self.layers[(number + 1) % LAYERS];
        let below = Sheet::load(isa, &self.layers[(number - 1) % LAYERS].reached[last_round]);
        let mut above = Sheet::load(isa, &layer_above.reached[last_round]);
        if INTRICATE && self.gatherer.walled.contains(number + 1) {
            let [_, ceilings, _] = &layer_above.walls;
            above = above & !ceilings.load(isa);
        }
        if !INTRICATE || !self.gatherer.walled.contains(number) {
            let along_x = here.moved_east() | here.moved_west();
            return above | below | along_x | here.moved_south() | here.moved_north();
        }
        let [west, floors, north] = &self.layers[number].walls;
        let open_to_west = !west.load(isa);
        let along_x = (here.moved_east() & open_to_west) | (here & open_to_west).moved_west();
        let open_to_north = !north.load(isa);
        let along_z = (here.moved_south() & open_to_north) | (here & open_to_north).moved_north();
        above | (below & !floors.load(isa)) | along_x | along_z
    }

    /// The cells of a layer whose old level is at least this one.
    #[inline(always)]
    fn had_at_least<I: Isa>(&self, isa: I, layer: usize, level: u8) -> Sheet<I::Rows> {
        if !self.gatherer.lit.contains(layer) {
            return Sheet::empty(isa);
        }
        // A comparison from the lowest digit up. Where the level has a 1, a cell needs one too, and
        // where it has a 0, a 1 is enough whatever the lower digits say.
        let mut cells = !Sheet::empty(isa);
        for (number, digit) in self.layers[layer].old.iter().enumerate() {
            let digit = digit.load(isa);
            cells = if (level >> number) & 1 == 1 { cells & digit } else { cells | digit };
        }
        cells
    }

    /// Those of some emitters in a layer that give at least a level themselves.
    #[inline(never)]
    fn shining(&self, layer: usize, level: u8, emitters: StoredSheet) -> StoredSheet {
        let StoredLight { map, channel, .. } = *self.stored;
        let mut blocks = map.reader();
        let mut shining = EMPTY;
        for cell in sheet::cells(emitters) {
            if emission(map.table(), channel, blocks.block(self.place.cell(cell, layer))) >= level {
                sheet::set_cell(&mut shining, cell);
            }
        }
        shining
    }
}

#[inline(always)]
fn parity(level: u8) -> usize {
    usize::from(level % 2)
}
