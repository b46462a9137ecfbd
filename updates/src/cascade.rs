//! A write, and all that its neighbours do about it at once.
//!
//! A write *prods* its own cell and the six around it, which concerns only fluids. It then *reshapes*
//! those six, which concerns all other blocks. A neighbour that answers with a write of its own finishes
//! that, with all it causes, before the next has its turn.

use std::cell::Cell;

use voxrt_core::internal::{Breaking, Family, PropertiesExt};
use voxrt_core::{BlockId, BlockPos, Face, SectionMap};

use crate::cells::{Awaited, Cells};
use crate::direction::{PROD_ORDER, RESHAPE_ORDER, step};
use crate::limits::{MAX_ANSWERS, MAX_CHAIN};
use crate::schedule::{Booking, Schedule, TickKind};
use crate::state::State;
use crate::{Obstacles, UpdateOptions, falling, fluid, remains, shapes, support};

/// One write that has changed a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellChange {
    /// The cell.
    pub position: BlockPos,
    /// The block that was there.
    pub before: BlockId,
    /// The block that took its place.
    pub after: BlockId,
    /// Whether the map had no section there until this write.
    pub makes_section: bool,
}

/// Whom a write tells.
#[derive(Clone, Copy, PartialEq)]
enum Telling {
    /// It prods and reshapes its neighbours.
    All,
    /// It only reshapes them, as it is itself only a change of shape.
    Shapes,
}

/// What a reshaped block does.
enum Answer {
    Nothing,
    Become(BlockId),
    Break,
    BookTick(u32),
}

/// One call of the engine at work.
pub struct Run<'a> {
    pub map: &'a mut SectionMap,
    pub obstacles: &'a dyn Obstacles,
    pub has_ground: bool,
    pub cache: &'a [Cell<State>],
    pub schedule: &'a mut Schedule,
    pub options: UpdateOptions,
    pub changes: Vec<CellChange>,
    /// How many writes, each in answer to the one before, are under way.
    pub chain: u32,
    /// How many writes in this call have been answers.
    pub answers: usize,
}

impl Run<'_> {
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        Cells::with_cache(self.map, self.obstacles, self.has_ground, self.cache)
    }

    /// Stores a block in a known cell and tells no one. It says whether that has changed anything,
    /// which it does not outside the world.
    #[inline]
    pub fn store(&mut self, position: BlockPos, after: BlockId) -> bool {
        let sections = self.map.len();
        match self.map.set_block(position, after) {
            Ok(before) if before != after => {
                let makes_section = self.map.len() > sections;
                self.changes.push(CellChange { position, before, after, makes_section });
                true
            }
            _ => false,
        }
    }

    /// Writes as the game does.
    pub fn write(&mut self, cell: BlockPos, block: BlockId) {
        if self.store(cell, block) {
            self.announce(cell, block);
        }
    }

    /// Does all that follows the storing of a block.
    pub fn announce(&mut self, cell: BlockPos, block: BlockId) {
        self.tell(cell, block, Telling::All);
    }

    /// Has a cell act as if each of its neighbours had been written.
    pub fn wake(&mut self, cell: BlockPos) {
        let state = self.cells().state(cell);
        self.prod(cell, &state);
        for side in RESHAPE_ORDER {
            let cells = self.cells();
            let [own, neighbour] = [cell, cell.offset(step(side))].map(|cell| cells.state(cell));
            self.reshape(cell, &own, side, &neighbour);
        }
    }

    /// Books the tick of the fluid that a state holds.
    #[inline]
    pub fn book_fluid(&mut self, cell: BlockPos, state: &State) {
        let delay = fluid::pace(self.map.table(), state.fluid, self.options).delay;
        self.schedule.book(cell, fluid::tick_kind(state), delay.into());
    }

    pub fn book_block(&mut self, cell: BlockPos, block: BlockId, delay: u32) {
        let kind = TickKind::Block(self.map.table().first_state(block));
        self.schedule.book(cell, kind, delay);
    }

    /// Leaves something for when a section is loaded.
    fn postpone(&mut self, position: BlockPos, kind: TickKind, Awaited(section): Awaited) {
        let order = self.schedule.next_order();
        self.schedule.park(Booking { position, kind, due: self.schedule.time, order }, section);
    }

    fn tell(&mut self, cell: BlockPos, block: BlockId, telling: Telling) {
        let own = self.cells().state_of(block);
        if self.act_on_arrival(cell, &own) {
            return;
        }
        let mut around = self.neighbours(cell);
        let mut changes_when_read = self.changes.len();
        let mut neighbour = |run: &mut Self, side: Face| {
            if run.changes.len() != changes_when_read {
                around = run.neighbours(cell);
                changes_when_read = run.changes.len();
            }
            around[side as usize]
        };
        if telling == Telling::All {
            for side in PROD_ORDER {
                let state = neighbour(self, side);
                self.prod(cell.offset(step(side)), &state);
            }
        }
        for side in RESHAPE_ORDER {
            let state = neighbour(self, side);
            // A prod has booked all that a fluid would.
            if !(state.flows && telling == Telling::All) {
                self.reshape(cell.offset(step(side)), &state, side.opposite(), &own);
            }
        }
    }

    /// The states around a cell, by [`Face`]. If one is unknown, the cell tells them again later.
    #[inline]
    fn neighbours(&mut self, cell: BlockPos) -> [State; 6] {
        let cells = self.cells();
        let mut around = [State::BLANK; 6];
        for side in Face::ALL {
            around[side as usize] = cells.state(cell.offset(step(side)));
        }
        if let Err(awaited) = cells.known(()) {
            self.postpone(cell, TickKind::Announce, awaited);
        }
        around
    }

    /// What a block does on being written. It says whether it has turned into another.
    #[inline]
    fn act_on_arrival(&mut self, cell: BlockPos, own: &State) -> bool {
        if !own.follows_neighbours || self.options.fluids_only {
            return self.prod(cell, own);
        }
        let cells = self.cells();
        let answer = answer_of_falling(&cells, cell, own.id);
        let is_replaced = matches!(answer, Answer::Become(_));
        self.carry_out(cell, own.id, cells.known(answer));
        is_replaced
    }

    /// Has a fluid harden, or else book its tick. It says whether it has hardened.
    #[inline]
    pub fn prod(&mut self, cell: BlockPos, state: &State) -> bool {
        state.flows && self.prod_fluid(cell, state)
    }

    fn prod_fluid(&mut self, cell: BlockPos, state: &State) -> bool {
        if fluid::can_harden(self.map.table(), state.fluid) {
            let cells = self.cells();
            match cells.known(fluid::hardened(&cells, cell, state)) {
                Ok(Some(block)) => {
                    self.answer(cell, block, Telling::All);
                    return true;
                }
                Ok(None) => {}
                Err(awaited) => self.postpone(cell, TickKind::Wake, awaited),
            }
        }
        self.book_fluid(cell, state);
        false
    }

    /// Tells a cell that its neighbour on one side has been written.
    #[inline]
    fn reshape(&mut self, cell: BlockPos, own: &State, side: Face, written: &State) {
        if own.is_source() || (own.flows && written.is_source()) {
            self.book_fluid(cell, own);
        }
        if own.follows_neighbours && !self.options.fluids_only {
            self.follow_neighbour(cell, own.id, side);
        }
    }

    #[inline(never)]
    fn follow_neighbour(&mut self, cell: BlockPos, block: BlockId, side: Face) {
        let cells = self.cells();
        let answer = cells.known(answer_to_write(&cells, cell, block, side));
        let fall_delay = cells.rules(block).falls.as_ref().map(|fall| fall.delay);
        if let Some(delay) = fall_delay {
            self.book_block(cell, block, delay.into());
        }
        self.carry_out(cell, block, answer);
    }

    fn carry_out(&mut self, cell: BlockPos, block: BlockId, answer: Result<Answer, Awaited>) {
        match answer {
            Ok(Answer::Nothing) => {}
            Ok(Answer::Become(other)) => self.answer(cell, other, Telling::Shapes),
            Ok(Answer::Break) => self.answer(cell, remains(self.map.table(), block), Telling::All),
            Ok(Answer::BookTick(delay)) => self.book_block(cell, block, delay),
            Err(awaited) => self.postpone(cell, TickKind::Wake, awaited),
        }
    }

    /// Writes in answer to another write. Past the limits, the neighbours hear of it a tick later.
    fn answer(&mut self, cell: BlockPos, block: BlockId, telling: Telling) {
        if !self.store(cell, block) {
            return;
        }
        self.answers += 1;
        if self.chain == MAX_CHAIN || self.answers > MAX_ANSWERS {
            self.schedule.book(cell, TickKind::Announce, 1);
            return;
        }
        self.chain += 1;
        self.tell(cell, block, telling);
        self.chain -= 1;
    }
}

/// What a block that falls does whenever it is written or reshaped.
fn answer_of_falling(cells: &Cells, cell: BlockPos, block: BlockId) -> Answer {
    let Some(fall) = &cells.rules(block).falls else { return Answer::Nothing };
    match falling::set_by_water(cells, cell, block) {
        Some(set) => Answer::Become(set),
        None => Answer::BookTick(fall.delay.into()),
    }
}

/// What a block does when its neighbour on one side has been written.
fn answer_to_write(cells: &Cells, cell: BlockPos, block: BlockId, side: Face) -> Answer {
    let table = cells.table;
    let rules = cells.rules(block);
    if let Some(needed) = &rules.support
        && needed.breaks != Breaking::Never
        && support::concerns(needed, side)
        && !support::is_held(cells, cell, block)
    {
        return if needed.breaks == Breaking::NextTick {
            Answer::BookTick(1)
        } else {
            Answer::Break
        };
    }
    if let Some((toward_other, other_half)) = support::other_half(table, block)
        && toward_other == side
    {
        let found = cells.block(cell.offset(step(side)));
        if !support::is_same_half(table, found, other_half) {
            return Answer::Break;
        }
        if rules.family == Some(Family::Door) {
            let own_half = support::other_half(table, found).map(|(_, own_half)| own_half);
            return own_half.map_or(Answer::Nothing, Answer::Become);
        }
    }
    if let Some(set) = falling::set_by_water(cells, cell, block) {
        return Answer::Become(set);
    }
    if rules.family == Some(Family::Leaves) {
        let is_at_log = cells.rules(cells.block(cell.offset(step(side)))).feeds_leaves;
        let is_settled = is_at_log && table.property(block, "distance") == Some("1");
        return if is_settled { Answer::Nothing } else { Answer::BookTick(1) };
    }
    match shapes::reshaped(cells, cell, block, side) {
        Some(shape) => Answer::Become(shape),
        None => Answer::Break,
    }
}
