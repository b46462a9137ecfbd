//! What is under way in a section, for a world to save and to bring back.

use voxrt_core::SectionPos;
use voxrt_core::internal::{sorted_by, sorted_sections};

use crate::falling::FallingBlockExt;
use crate::limits::MAX_FALLING_BLOCKS;
use crate::schedule::{in_running_order, sort_key};
use crate::{Booking, FallingBlock, UpdateEngine};

/// The ticks that are booked in a section, and the blocks that are falling through it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pending {
    /// In the order in which they run.
    pub bookings: Vec<Booking>,
    /// Oldest first.
    pub falling: Vec<FallingBlock>,
}

impl Pending {
    /// Whether nothing is under way.
    pub fn is_empty(&self) -> bool {
        self.bookings.is_empty() && self.falling.is_empty()
    }
}

/// The engine's state, section by section.
#[easy_ext::ext(PendingExt)]
pub impl UpdateEngine {
    /// Whether anything is booked or falling, even if it waits.
    fn has_pending(&self) -> bool {
        !self.is_idle() || self.schedule.parked() > 0
    }

    /// The sections whose [`Pending`] the last call has changed, or any call since.
    fn take_touched(&mut self) -> Vec<SectionPos> {
        self.schedule.take_touched()
    }

    /// The sections in which anything is under way, sorted.
    fn pending_sections(&self) -> Vec<SectionPos> {
        let of_falling = self.falling.iter().map(FallingBlock::section);
        sorted_sections(self.schedule.sections().chain(of_falling).collect())
    }

    /// The sections that ticks wait for, in no particular order.
    fn awaited_sections(&self) -> Vec<SectionPos> {
        self.schedule.awaited().collect()
    }

    /// What is under way in a section.
    fn pending_in(&self, pos: SectionPos) -> Pending {
        Pending {
            bookings: in_running_order(self.schedule.in_section(pos), self.time()),
            falling: self.falling.iter().filter(|block| block.section() == pos).copied().collect(),
        }
    }

    /// Has an engine that has not ticked yet go on from the time of a save.
    fn resume_at(&mut self, time: i64) {
        self.schedule.time = time;
    }

    /// Drops what is under way in a section.
    fn forget(&mut self, pos: SectionPos) {
        self.schedule.forget(pos);
        self.falling.retain(|block| block.section() != pos);
    }

    /// Adds what was under way somewhere. That does not count as touching it.
    fn restore(&mut self, pending: Pending) {
        for booking in pending.bookings {
            self.schedule.add(booking);
        }
        self.schedule.take_touched();
        if pending.falling.is_empty() {
            return;
        }
        let room = (2 * MAX_FALLING_BLOCKS).saturating_sub(self.falling.len());
        for mut block in pending.falling.into_iter().take(room) {
            self.schedule.last_order = self.schedule.last_order.max(block.id);
            // The bytes of one section may be loaded in two places.
            if block.id == 0 || self.falling.iter().any(|other| other.id == block.id) {
                block.id = self.schedule.next_order();
            }
            self.falling.push(block);
        }
        let by_id = |block: &FallingBlock| sort_key(0, block.id);
        self.falling = sorted_by(std::mem::take(&mut self.falling), by_id);
    }

    /// Puts the falling blocks of a server in place of its own, for a client that only draws them.
    fn show_falling(&mut self, blocks: Vec<FallingBlock>) {
        self.falling = blocks;
    }

    /// Drops every booking, for a client whose server runs them.
    fn forget_bookings(&mut self) {
        self.schedule = Default::default();
    }
}
