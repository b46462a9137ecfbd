//! The engine: what is booked and what is falling, and the calls that act on a map.

use std::fmt;

use voxrt_core::internal::{EditChecksExt, PropertiesExt, SectionMapExt};
use voxrt_core::{BlockBox, BlockId, BlockPos, EditError, SectionMap, SectionPos};

use crate::cascade::Run;
use crate::cells::{Awaited, Cells, StateCache};
use crate::direction::CommonProperties;
use crate::falling::FallingBlocks;
use crate::limits::MAX_WOKEN_CELLS;
use crate::schedule::{Queue, Schedule, in_running_order};
use crate::state::State;
use crate::{Booking, CellChange, FallingBlock, Obstacles, TickKind, UpdateError, fluid};

/// What differs between worlds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UpdateOptions {
    /// Whether fluids take their fast pace, as lava does in the Nether.
    pub fast_lava: bool,
    /// Whether only fluids act, so that nothing falls, breaks or changes its shape.
    pub fluids_only: bool,
}

/// A tick that a host has booked, and that has come due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DueTick {
    /// Its cell.
    pub position: BlockPos,
    /// The state that is there, which is of the block that it was booked for.
    pub block: BlockId,
}

/// What a game tick has done, and what it has left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickReport {
    /// Its writes, in order.
    pub changes: Vec<CellChange>,
    /// The host's own ticks that have come due, in order.
    pub due: Vec<DueTick>,
    /// How many ticks of fluids it has run.
    pub fluid_ticks: usize,
    /// How many others it has run.
    pub block_ticks: usize,
    /// How many are booked for later.
    pub booked: usize,
    /// How many more wait for a section that is unknown.
    pub waiting: usize,
    /// How many blocks are falling.
    pub falling: usize,
}

/// The block updates of one [`SectionMap`]. It holds the ticks that are booked and the blocks that are
/// falling, and nothing for cells that are at rest.
#[derive(Default)]
pub struct UpdateEngine {
    /// They may be changed at any time.
    pub options: UpdateOptions,
    pub(crate) schedule: Schedule,
    pub(crate) falling: FallingBlocks,
    cache: StateCache,
}

impl UpdateEngine {
    /// An engine at the time 0, with nothing booked.
    pub fn new(options: UpdateOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// How many game ticks it has run.
    pub fn time(&self) -> i64 {
        self.schedule.time
    }

    /// Whether ticks would do nothing, until a block is written or a section is loaded.
    pub fn is_idle(&self) -> bool {
        self.schedule.active() == 0 && self.falling.is_empty()
    }

    /// The blocks that are falling, oldest first.
    pub fn falling_blocks(&self) -> &[FallingBlock] {
        &self.falling
    }

    /// Every tick that is booked, by due time and then in the order of booking.
    pub fn bookings(&self) -> Vec<Booking> {
        let all = self.schedule.sections().flat_map(|pos| self.schedule.in_section(pos));
        in_running_order(all, self.time())
    }

    /// Writes blocks as the game does, and gives all that has changed. All are stored before any
    /// neighbour is told, so the two halves of a door can be written together.
    ///
    /// # Errors
    /// If a cell is out of range or unknown, or a block is not in the table.
    pub fn write(
        &mut self,
        map: &mut SectionMap,
        obstacles: &dyn Obstacles,
        writes: &[(BlockPos, BlockId)],
    ) -> Result<Vec<CellChange>, UpdateError> {
        for &(cell, block) in writes {
            known_state(map, obstacles, cell)?;
            map.check_block(block)?;
        }
        let (mut run, _) = self.run(map, obstacles);
        for &(cell, block) in writes {
            run.store(cell, block);
        }
        for index in 0..run.changes.len() {
            let CellChange { position, before, after, .. } = run.changes[index];
            // An earlier one's neighbours may have changed this cell again.
            let block = run.map.block(position);
            run.announce(position, block);
            let table = run.map.table();
            if table.traits(before).fluid.is_none() && table.is_same_block(before, after) {
                run.book_if_waterlogged(position, block);
            }
        }
        Ok(run.changes)
    }

    /// Runs one game tick of 50 ms: the ticks of blocks that are due, then those of fluids, and then
    /// the falling blocks.
    pub fn tick(&mut self, map: &mut SectionMap, obstacles: &dyn Obstacles) -> TickReport {
        self.schedule.time += 1;
        let mut report = TickReport::default();
        if self.schedule.has_entries() || !self.falling.is_empty() {
            let (mut run, falling) = self.run(map, obstacles);
            run.run_queue(Queue::Blocks, falling, &mut report);
            run.run_queue(Queue::Fluids, falling, &mut report);
            falling.retain_mut(|block| run.move_falling(block));
            falling.shrink_to(2 * falling.len());
            report.changes = run.changes;
        }
        report.booked = self.schedule.active();
        report.waiting = self.schedule.parked();
        report.falling = self.falling.len();
        report
    }

    /// Has every block of a box look at its neighbours in the next tick, as if they had been written.
    /// Unknown sections are passed over.
    ///
    /// # Errors
    /// If the box is out of range, or has more than [`MAX_WOKEN_CELLS`].
    pub fn wake(&mut self, map: &SectionMap, area: BlockBox) -> Result<(), UpdateError> {
        if area.checked()?.volume() > MAX_WOKEN_CELLS {
            return Err(UpdateError::TooManyCells(area.volume()));
        }
        let cells = Cells::with_cache(map, &(), false, self.cache.for_table(map.table()));
        let can_act = |state: State| state.holds_fluid() || state.follows_neighbours;
        for pos in area.sections() {
            if !map.masked(pos).counts().any(|(block, _)| can_act(cells.state_of(block))) {
                continue;
            }
            for cell in area.intersection(pos.blocks()).into_iter().flat_map(BlockBox::cells) {
                let state = cells.state(cell);
                if can_act(state) && !fluid::is_deep_in_sources(&cells, cell, &state) {
                    self.schedule.book(cell, TickKind::Wake, 1);
                }
            }
        }
        Ok(())
    }

    /// Books a tick of the host's own for the block in a cell, at least 1 tick from now. It comes due
    /// only if that block is still there. It says whether the cell had no such booking yet: if it had,
    /// the earlier one stands.
    ///
    /// # Errors
    /// If the cell is out of range or unknown.
    pub fn book_tick(
        &mut self,
        map: &SectionMap,
        cell: BlockPos,
        delay: u32,
    ) -> Result<bool, UpdateError> {
        let block = map.table().first_state(known_state(map, &(), cell)?.id);
        Ok(self.schedule.book(cell, TickKind::Host(block), delay.max(1)))
    }

    /// Does the same for the tick of the fluid in a cell, if it holds one.
    pub fn book_fluid_tick(
        &mut self,
        map: &SectionMap,
        cell: BlockPos,
        delay: u32,
    ) -> Result<bool, UpdateError> {
        let state = known_state(map, &(), cell)?;
        Ok(state.holds_fluid() && self.schedule.book(cell, fluid::tick_kind(&state), delay.max(1)))
    }

    /// Takes note that a section has been loaded, so that the ticks which wait for it run.
    pub fn section_loaded(&mut self, pos: SectionPos) {
        self.schedule.release(pos);
    }

    /// Drops all that is booked or falling, and goes back to the time 0.
    pub fn clear(&mut self) {
        self.schedule = Schedule::default();
        self.falling = FallingBlocks::new();
    }

    /// About the bytes that it holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        self.schedule.memory_bytes()
            + self.falling.capacity() * size_of::<FallingBlock>()
            + self.cache.memory_bytes()
    }

    fn run<'a>(
        &'a mut self,
        map: &'a mut SectionMap,
        obstacles: &'a dyn Obstacles,
    ) -> (Run<'a>, &'a mut FallingBlocks) {
        // A host that has no use for this list must not have it grow.
        self.schedule.take_touched();
        let run = Run {
            cache: self.cache.for_table(map.table()),
            map,
            obstacles,
            has_ground: obstacles.has_ground(),
            schedule: &mut self.schedule,
            options: self.options,
            changes: Vec::new(),
            chain: 0,
            answers: 0,
        };
        (run, &mut self.falling)
    }
}

/// The state in a cell that can be written.
fn known_state(
    map: &SectionMap,
    obstacles: &dyn Obstacles,
    cell: BlockPos,
) -> Result<State, EditError> {
    map.check_box(BlockBox::new(cell, cell))?;
    let cells = Cells::new(map, obstacles);
    cells.known(cells.state(cell)).map_err(|Awaited(section)| EditError::NotLoaded(section))
}

impl fmt::Debug for UpdateEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UpdateEngine").field("time", &self.time()).finish_non_exhaustive()
    }
}
