//! Which way a fluid goes: toward the nearest *hole*, a cell from which it could fall.
//!
//! The game scores each of the four candidates by a search of its own. One search from all of them at
//! once finds the same. It goes out ring by ring, each cell carries the candidates that reach it
//! first, and it stops at the first ring that has a hole.
//!
//! ```text
//!       n              The ticked cell is ·, and the letters are the candidates that a cell carries.
//!    nw n ne           The hole ○ is in the second ring, and is reached from south and east. So
//!   w w · e e          the fluid pours into those two.
//!    sw s ○
//!       s
//! ```

use voxrt_core::internal::{FlowPace, Room, set_bits};
use voxrt_core::{BlockPos, Face};

use super::supply::Spread;
use crate::direction::{BESIDE, step};
use crate::state::State;

/// How far from the ticked cell a search can come.
const RADIUS: usize = FlowPace::MAX_REACH as usize + 1;
const SIDE: usize = 2 * RADIUS + 1;
/// The cells within that many steps.
const MOST_CELLS: usize = 2 * RADIUS * (RADIUS + 1);

/// A cell of the square around the ticked one, as `x + SIDE * z`.
#[derive(Clone, Copy)]
struct Spot(u16);

impl Spot {
    const MIDDLE: Spot = Spot((RADIUS + SIDE * RADIUS) as u16);

    fn index(self) -> usize {
        self.0.into()
    }

    fn neighbour(self, side: Face) -> Spot {
        let [x, _, z] = step(side);
        Spot((i32::from(self.0) + x + SIDE as i32 * z) as u16)
    }

    fn cell(self, middle: BlockPos) -> BlockPos {
        let [x, z] = [self.index() % SIDE, self.index() / SIDE].map(|at| at as i32 - RADIUS as i32);
        middle.offset([x, 0, z])
    }
}

/// A bit for each of the sides [`BESIDE`] a cell.
pub type Sides = u16;

/// What the search knows of a cell.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// The ring that it is in, counted from 1, or 0 if it has not been reached.
    ring: u8,
    /// The candidates that reach it in that many steps.
    candidates: Sides,
    is_hole: bool,
}

struct Search<'a, 'map> {
    spread: &'a Spread<'a, 'map>,
    middle: BlockPos,
    marks: [Mark; SIDE * SIDE],
    /// The cells that have been reached, ring after ring.
    reached: [Spot; MOST_CELLS],
    count: usize,
    /// The candidates that have reached a hole.
    nearest: Sides,
}

impl Spread<'_, '_> {
    /// Those of the `wanted` candidates that are as few steps from a hole as any candidate is. With
    /// no hole in reach, that is all of them. `neighbours` has the states [`BESIDE`] the cell.
    pub fn nearest_to_a_hole(
        &self,
        cell: BlockPos,
        neighbours: &[State; 4],
        candidates: Sides,
        wanted: Sides,
    ) -> Sides {
        if wanted == 0 || candidates.is_power_of_two() {
            return wanted;
        }
        let mut search = Search {
            spread: self,
            middle: cell,
            marks: [Mark::default(); SIDE * SIDE],
            reached: [Spot::MIDDLE; MOST_CELLS],
            count: 0,
            nearest: 0,
        };
        // No way leads back through the ticked cell.
        search.marks[Spot::MIDDLE.index()].ring = 1;
        // The wanted ones lead each ring, so that the last can mostly be cut short.
        for group in [wanted, candidates & !wanted] {
            for index in set_bits(group) {
                search.reach(
                    Spot::MIDDLE.neighbour(BESIDE[index]),
                    &neighbours[index],
                    1,
                    1 << index,
                );
            }
        }
        let mut ring_start = 0;
        for _ in 0..self.pace.reach {
            if search.nearest != 0 {
                break;
            }
            for index in std::mem::replace(&mut ring_start, search.count)..search.count {
                search.step_out(search.reached[index]);
                if search.nearest & wanted == wanted {
                    return wanted;
                }
            }
        }
        if search.nearest == 0 { wanted } else { search.nearest & wanted }
    }
}

impl Search<'_, '_> {
    /// Adds the neighbours of a cell to the next ring, where the fluid could step into them.
    #[inline]
    fn step_out(&mut self, spot: Spot) {
        let Spread { cells, fluid, .. } = *self.spread;
        let Mark { ring, candidates, .. } = self.marks[spot.index()];
        let cell = spot.cell(self.middle);
        let own = cells.state(cell);
        for side in BESIDE {
            let next_spot = spot.neighbour(side);
            if (1..=ring).contains(&self.marks[next_spot.index()].ring) {
                continue;
            }
            let next = cells.state(cell.offset(step(side)));
            let has_room = next.room == Room::Open && !next.is_source_of(fluid);
            if has_room && cells.has_gap(cell, &own, side, &next) {
                self.reach(next_spot, &next, ring + 1, candidates);
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn reach(&mut self, spot: Spot, state: &State, ring: u8, candidates: Sides) {
        let mark = &mut self.marks[spot.index()];
        if mark.ring == 0 {
            let cell = spot.cell(self.middle);
            let below = self.spread.cells.state(cell.neighbour(Face::Down));
            mark.ring = ring;
            mark.is_hole = self.spread.takes_a_fall(&below)
                && self.spread.cells.has_gap(cell, state, Face::Down, &below);
            self.reached[self.count] = spot;
            self.count += 1;
        }
        mark.candidates |= candidates;
        if mark.is_hole {
            self.nearest |= candidates;
        }
    }
}
