//! Repairing the light around an edit, in a *window* of 32×32 cells with the edit in its middle.
//!
//! The cells that have at least a level follow from those that have at least the level above: they
//! are those, the open cells next to them, and the emitters of that level. So a repair goes down the
//! levels in *rounds*, and in each works out that set anew, in the layers next to where the last
//! round found a difference from the old light. It ends when a round finds none. Light that is
//! added and light that is lost are the same work, and other lamps need no care.
//!
//! ```text
//!   old light         1 2 3 2 1 2 1      the lamp of 3 has gone, and that of 2 stays
//!   at least 3        . . - . . . .
//!   at least 2        . - - - . x .      x  as before
//!   at least 1        - - - - x x x      -  no longer
//!   new light         0 0 0 0 1 2 1
//! ```
//!
//! The old light is only read until the end. A cell's level is the number of these sets that it is
//! in, so a difference in the set of level k flips the digits that change between k − 1 and k.

mod gather;
mod lone;
mod place;
mod scatter;
mod sheet;
mod stored;

use std::ops::RangeInclusive;

use bytemuck::Zeroable;
use voxrt_core::BlockBox;
use voxrt_core::internal::Isa;

use self::gather::Gatherer;
pub use self::lone::wipe_lone;
pub use self::place::MAX_BOX;
use self::place::{LAYERS, Place, WindowLayers};
use self::scatter::{Flips, scatter};
use self::sheet::{EMPTY, PaddedSheet, SIDE, Sheet, StoredSheet, inset};
pub use self::stored::{ChangedCells, StoredLight};
use crate::flood::emission;

/// The cells that a window may change. The ring around them is only read.
static INTERIOR: StoredSheet = inset(1);
/// Those of them whose neighbours it may change too.
static CORE: StoredSheet = inset(2);

/// Cells whose light may not follow from their neighbours'.
#[derive(Clone, Debug)]
pub struct Damage {
    /// They lie in this box, or next to it.
    pub cells: BlockBox,
    /// The levels from 1 to 14 that they may wrongly have or lack. Others are wrong only where these make them so.
    pub levels: RangeInclusive<u8>,
}

/// A window has met what it cannot work with: a section that is not lit, or a block whose opacity
/// is from 2 to 14, which the game has none of. Nothing has been changed.
pub struct Unrepairable;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct WindowLayer {
    /// The cells that light does not enter.
    dense: PaddedSheet,
    /// The digits of the stored light.
    old: [PaddedSheet; 4],
    /// The cells that have at least the level of a round, for even and for odd levels.
    reached: [StoredSheet; 2],
    /// The cells that light cannot cross into from each of [`gather::WALL_SIDES`], nor out of that way.
    walls: [PaddedSheet; 3],
    emitters: PaddedSheet,
    /// Until the rounds are over, entry n has the differences in the levels that end in n zeros.
    flips: Flips,
}

/// The working memory of repairs.
#[derive(Default)]
pub struct Window(Option<Box<[WindowLayer; LAYERS]>>);

impl Window {
    pub fn memory_bytes(&self) -> usize {
        self.0.as_deref().map_or(0, size_of_val)
    }

    /// Repairs damage whose box is at most [`MAX_BOX`]. Where the repair reaches the edge of the
    /// window, it adds to `further` the damage that is left beyond it, which is at lower levels.
    #[inline(always)]
    pub fn repair<I: Isa>(
        &mut self,
        isa: I,
        stored: &mut StoredLight,
        damage: &Damage,
        further: &mut Vec<Damage>,
    ) -> Result<(), Unrepairable> {
        let layers = &mut **self.0.get_or_insert_with(bytemuck::zeroed_box);
        let place = Place::around(damage.cells);
        let gatherer =
            Gatherer::new(stored.map, stored.columns, stored.light, stored.channel, place);
        let mut rounds = Rounds { stored, place, layers, gatherer, overflow: None };
        let changed = rounds.run(isa, damage)?;
        if let Some(overflow) = rounds.overflow {
            overflow.add_damage(place, further);
        }
        if !changed.is_empty() {
            scatter(isa, stored, place, layers, changed);
        }
        Ok(())
    }
}

struct Rounds<'a> {
    stored: &'a StoredLight<'a>,
    place: Place,
    layers: &'a mut [WindowLayer; LAYERS],
    gatherer: Gatherer<'a>,
    overflow: Option<Overflow>,
}

impl Rounds<'_> {
    /// Returns the layers in which the light has changed.
    #[inline(always)]
    fn run<I: Isa>(&mut self, isa: I, damage: &Damage) -> Result<WindowLayers, Unrepairable> {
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
            differing = self.round(isa, level, active);
            worked_out = active;
            changed = changed.with(differing);
        }
        Ok(changed)
    }

    /// Works out which cells of some layers have at least a level, and returns the layers in which
    /// that differs from the old light.
    #[inline(always)]
    fn round<I: Isa>(&mut self, isa: I, level: u8, mut active: WindowLayers) -> WindowLayers {
        let mut differing = WindowLayers::NONE;
        let mut in_any = Sheet::empty(isa);
        while let Some(number) = active.pop() {
            let brighter = Sheet::load(isa, &self.layers[number].reached[parity(level + 1)]);
            let offered = self.offered(isa, number, brighter, parity(level + 1));
            let layer = &self.layers[number];
            let before = self.had_at_least(isa, number, level);
            let lit = brighter | (offered & !layer.dense.load(isa));
            let mut difference = (lit ^ before) & Sheet::load(isa, &INTERIOR);
            if self.gatherer.with_emitters.contains(number) {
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
    fn offered<I: Isa>(
        &self,
        isa: I,
        number: usize,
        here: Sheet<I::Rows>,
        last_round: usize,
    ) -> Sheet<I::Rows> {
        let layer_above = &self.layers[(number + 1) % LAYERS];
        let below = Sheet::load(isa, &self.layers[(number - 1) % LAYERS].reached[last_round]);
        let mut above = Sheet::load(isa, &layer_above.reached[last_round]);
        if self.gatherer.walled.contains(number + 1) {
            let [_, ceilings, _] = &layer_above.walls;
            above = above & !ceilings.load(isa);
        }
        if !self.gatherer.walled.contains(number) {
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

/// The changes that have reached the edge of a window's interior, and may go on beyond it.
struct Overflow {
    cells: StoredSheet,
    layers: WindowLayers,
    /// The levels of the cells beyond that may follow from them.
    levels: RangeInclusive<u8>,
}

impl Overflow {
    #[cold]
    fn note(overflow: &mut Option<Self>, cells: StoredSheet, layers: WindowLayers, level: u8) {
        let first = Self { cells, layers, levels: level - 1..=level - 1 };
        let overflow = overflow.get_or_insert(first);
        for (plane, new) in overflow.cells.iter_mut().zip(cells) {
            *plane = *plane | new;
        }
        overflow.layers = overflow.layers.with(layers);
        overflow.levels = level - 1..=*overflow.levels.end();
    }

    /// Adds a box around its cells on each side of the window that has any.
    #[cold]
    fn add_damage(self, place: Place, further: &mut Vec<Damage>) {
        let [lowest, highest] = self.layers.ends();
        let mut sides: [Option<BlockBox>; 4] = [None; 4];
        for cell in sheet::cells(self.cells) {
            let column = BlockBox::new(place.cell(cell, lowest), place.cell(cell, highest));
            let [x, z] = cell;
            let is_on_side = [x == 1, x == SIDE - 2, z == 1, z == SIDE - 2];
            let side = &mut sides[is_on_side.iter().position(|&is_on| is_on).unwrap_or(0)];
            *side = Some(side.map_or(column, |cells| cells.union(column)));
        }
        for cells in sides.into_iter().flatten() {
            further.push(Damage { cells, levels: self.levels.clone() });
        }
    }
}
