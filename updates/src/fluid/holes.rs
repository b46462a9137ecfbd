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

use voxrt_core::internal::{FlowPace, Room};
use voxrt_core::{BlockPos, Face};

use super::supply::Spread;
use crate::direction::BESIDE;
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
        let [x, _, z] = side.normal();
        Spot((i32::from(self.0) + x + SIDE as i32 * z) as u16)
    }

    fn cell(self, middle: BlockPos) -> BlockPos {
        let [x, z] = [self.index() % SIDE, self.index() / SIDE].map(|at| at as i32 - RADIUS as i32);
        middle.offset([x, 0, z])
    }
}

/// What the search knows of a cell.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// The ring that it is in, counted from 1, or 0 if it has not been reached.
    ring: u8,
    /// A bit for each candidate that reaches it in that many steps.
    candidates: u8,
}

struct Search {
    marks: [Mark; SIDE * SIDE],
    /// The cells that have been reached, ring after ring.
    reached: [Spot; MOST_CELLS],
    count: usize,
}

impl Search {
    fn reach(&mut self, spot: Spot, ring: u8, candidates: u8) {
        let mark = &mut self.marks[spot.index()];
        if mark.ring == 0 {
            self.reached[self.count] = spot;
            self.count += 1;
        }
        *mark = Mark { ring, candidates: mark.candidates | candidates };
    }
}

impl Spread<'_, '_> {
    /// Those of the candidates [`BESIDE`] a cell that are fewest steps from a hole. With no hole in
    /// reach, that is all of them.
    pub fn nearest_to_a_hole(&self, cell: BlockPos, candidates: [bool; 4]) -> [bool; 4] {
        if candidates.into_iter().filter(|&is_candidate| is_candidate).count() < 2 {
            return candidates;
        }
        let marks = [Mark::default(); SIDE * SIDE];
        let mut search = Search { marks, reached: [Spot::MIDDLE; MOST_CELLS], count: 0 };
        // No way leads back through the ticked cell.
        search.marks[Spot::MIDDLE.index()].ring = 1;
        for (index, side) in BESIDE.into_iter().enumerate() {
            if candidates[index] {
                search.reach(Spot::MIDDLE.neighbour(side), 1, 1 << index);
            }
        }
        let mut ring_start = 0;
        for ring in 1..=self.pace.reach + 1 {
            let in_ring = ring_start..search.count;
            ring_start = search.count;
            let mut nearest = 0;
            for &spot in &search.reached[in_ring.clone()] {
                if self.is_hole(spot.cell(cell)) {
                    nearest |= search.marks[spot.index()].candidates;
                }
            }
            if nearest != 0 {
                return std::array::from_fn(|index| nearest & (1 << index) != 0);
            }
            if ring <= self.pace.reach {
                in_ring.for_each(|index| self.step_out(search.reached[index], cell, &mut search));
            }
        }
        candidates
    }

    #[inline]
    fn is_hole(&self, cell: BlockPos) -> bool {
        let below = self.cells.state(cell.neighbour(Face::Down));
        self.takes_a_fall(&below)
            && self.cells.has_gap(cell, &self.cells.state(cell), Face::Down, &below)
    }

    /// Adds the neighbours of a cell to the next ring, where the fluid could step into them.
    #[inline]
    fn step_out(&self, spot: Spot, middle: BlockPos, search: &mut Search) {
        let Mark { ring, candidates } = search.marks[spot.index()];
        let cell = spot.cell(middle);
        let own = self.cells.state(cell);
        for side in BESIDE {
            let next_spot = spot.neighbour(side);
            if (1..=ring).contains(&search.marks[next_spot.index()].ring) {
                continue;
            }
            let next = self.cells.state(cell.neighbour(side));
            if self.can_step_into(&next) && self.cells.has_gap(cell, &own, side, &next) {
                search.reach(next_spot, ring + 1, candidates);
            }
        }
    }

    #[inline]
    fn can_step_into(&self, state: &State) -> bool {
        state.room == Room::Open && !state.is_source_of(self.fluid)
    }
}
