//! Running the ticks that have come due.

use voxrt_core::internal::{Breaking, Family};
use voxrt_core::{BlockId, BlockPos};

use crate::cascade::Run;
use crate::cells::Awaited;
use crate::direction::CommonProperties;
use crate::falling::FallingBlocks;
use crate::limits::MAX_TICKS_PER_QUEUE;
use crate::schedule::{Booking, Queue, TickKind};
use crate::{DueTick, TickReport, remains, shapes, support};

impl Run<'_> {
    /// Runs what is due of one queue. All of it is taken out first, so a tick that has yet to run
    /// can be booked again.
    pub fn run_queue(
        &mut self,
        queue: Queue,
        falling: &mut FallingBlocks,
        report: &mut TickReport,
    ) {
        for booking in self.schedule.take_due(queue, MAX_TICKS_PER_QUEUE) {
            let (outcome, count) = match queue {
                Queue::Fluids => {
                    (self.fluid_tick(booking.position, booking.kind), &mut report.fluid_ticks)
                }
                Queue::Blocks => {
                    (self.run_tick(&booking, falling, &mut report.due), &mut report.block_ticks)
                }
            };
            match outcome {
                Ok(()) => *count += 1,
                Err(Awaited(section)) => self.schedule.park(booking, section),
            }
        }
    }

    /// A tick is skipped if its cell no longer holds what it was booked for.
    fn run_tick(
        &mut self,
        booking: &Booking,
        falling: &mut FallingBlocks,
        due: &mut Vec<DueTick>,
    ) -> Result<(), Awaited> {
        let Booking { position, kind, .. } = *booking;
        let cells = self.cells();
        let state = cells.known(cells.state(position))?;
        let is_there = |block: BlockId| cells.table.is_same_block(state.id, block);
        match kind {
            TickKind::Block(block) if is_there(block) => {
                return self.block_tick(position, state.id, falling);
            }
            TickKind::Host(_) if self.obstacles.pauses(position.section()) => {
                return Err(Awaited(position.section()));
            }
            TickKind::Host(block) if is_there(block) => {
                due.push(DueTick { position, block: state.id })
            }
            TickKind::Announce => self.announce(position, state.id),
            TickKind::Wake => self.wake(position),
            _ => {}
        }
        Ok(())
    }

    fn block_tick(
        &mut self,
        cell: BlockPos,
        block: BlockId,
        falling: &mut FallingBlocks,
    ) -> Result<(), Awaited> {
        let cells = self.cells();
        let rules = cells.rules(block);
        let may_break = rules.support.as_ref().is_some_and(|it| it.breaks != Breaking::Never);
        if cells.known(may_break && !support::is_held(&cells, cell, block))? {
            self.write(cell, remains(cells.table, block));
        } else if rules.falls.is_some() {
            self.fall_if_free(cell, block, falling)?;
        } else if rules.family == Some(Family::Leaves) {
            let counted = cells.known(shapes::with_distance(&cells, cell, block))?;
            self.write(cell, counted);
        }
        Ok(())
    }
}
