//! How much a server does in one tick to send sections, for all of its players together.
//!
//! Effort is counted in bytes sent. When many players join at once, each gets its view more slowly,
//! and the tick stays short.

use super::options::DEFAULT_BYTES_PER_TICK;

/// The effort of one tick. A server that sends each player more than the default has more.
const EFFORT_PER_TICK: usize = 1 << 20;
/// The sections that it compresses in one tick, at a few microseconds each. Likewise.
const COMPRESSIONS_PER_TICK: usize = 1024;
/// What it takes to look a section up, beside its bytes.
const EFFORT_PER_SECTION: usize = 64;
/// The least share of a player who gets any: a few columns.
const LEAST_SHARE: usize = 16 << 10;

/// What is left of a tick's effort.
pub struct SharedEffort {
    left: usize,
    share: usize,
    compressions_left: usize,
}

/// One player's part of it.
pub struct Effort {
    allowed: usize,
    spent: usize,
    pub compressions_left: usize,
}

impl SharedEffort {
    /// For a tick in which this many players wait for sections.
    pub fn new(bytes_per_tick: usize, waiting: usize) -> Self {
        let scale = bytes_per_tick.div_ceil(DEFAULT_BYTES_PER_TICK);
        let left = EFFORT_PER_TICK * scale;
        let share = (left / waiting.max(1)).max(LEAST_SHARE);
        Self { left, share, compressions_left: COMPRESSIONS_PER_TICK * scale }
    }

    /// What the next player may spend.
    pub fn share(&self) -> Effort {
        let allowed = self.share.min(self.left);
        Effort { allowed, spent: 0, compressions_left: self.compressions_left }
    }

    /// Takes off what it has spent.
    pub fn settle(&mut self, effort: &Effort) {
        self.left = self.left.saturating_sub(effort.spent);
        self.compressions_left = effort.compressions_left;
    }
}

impl Effort {
    /// Whether a section that has changed may be sent.
    pub fn may_send(&self) -> bool {
        self.spent < self.allowed
    }

    /// Whether a column that has come into view may.
    pub fn may_send_new(&self) -> bool {
        self.may_send() && self.compressions_left > 0
    }

    pub fn spend(&mut self, sections: usize, bytes: usize) {
        self.spent += sections * EFFORT_PER_SECTION + bytes;
    }
}
