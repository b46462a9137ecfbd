//! A priority queue of what a search has yet to do.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::places::PlaceId;

/// What is to be done from a place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    /// To reach another by a move that is sure.
    Enter(PlaceId),
    /// The same, if a rehearsal shows that the move works.
    Rehearse(PlaceId),
    /// To list the leaps over the neighbouring columns whose bits are set, as
    /// [`AROUND`](super::moves::AROUND) counts them.
    ListLeaps(u16),
    /// To go on into what is not loaded.
    EnterUnknown,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The bits of the whole way's estimated cost, which sort as the number does.
    priority: u64,
    pub from: PlaceId,
    /// What the way has cost, once the task is done.
    pub cost: f32,
    pub task: Task,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Queue(BinaryHeap<Entry>);

impl Queue {
    /// Adds a task. `rest` is an estimate of what the way costs after it.
    #[inline]
    pub fn push(&mut self, from: PlaceId, task: Task, cost: f64, rest: f64) {
        self.0.push(Entry { priority: (cost + rest).to_bits(), from, cost: cost as f32, task });
    }

    /// Takes the task of the way that seems cheapest.
    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        self.0.pop()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Ord for Entry {
    /// The cheapest is the greatest.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority)
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.priority == other.priority
    }
}

impl Eq for Entry {}
