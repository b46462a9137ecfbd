//! Sections that wait to be sent.

use std::collections::VecDeque;

use foldhash::HashSet;
use voxrt_core::SectionPos;

/// Sections in the order in which they were added, each at most once.
#[derive(Debug, Default)]
pub struct SectionQueue {
    order: VecDeque<SectionPos>,
    members: HashSet<SectionPos>,
}

impl SectionQueue {
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn contains(&self, pos: SectionPos) -> bool {
        self.members.contains(&pos)
    }

    pub fn push(&mut self, pos: SectionPos) {
        if self.members.insert(pos) {
            self.order.push_back(pos);
        }
    }

    /// Takes a section out of its turn, and says whether it was waiting.
    pub fn remove(&mut self, pos: SectionPos) -> bool {
        let was_waiting = self.members.remove(&pos);
        if was_waiting {
            self.order.retain(|&other| other != pos);
        }
        was_waiting
    }

    pub fn pop(&mut self) -> Option<SectionPos> {
        let pos = self.order.pop_front()?;
        self.members.remove(&pos);
        if self.is_empty() {
            // A large edit must not leave its room behind for as long as the player stays.
            *self = Self::default();
        }
        Some(pos)
    }
}
