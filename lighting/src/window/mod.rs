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
mod overflow;
mod place;
mod rounds;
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
use self::place::{LAYERS, Place};
use self::rounds::Rounds;
use self::scatter::{Flips, scatter};
use self::sheet::{PaddedSheet, StoredSheet};
pub use self::stored::{ChangedCells, StoredLight};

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
