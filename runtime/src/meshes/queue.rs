//! The sections that need a mesh: each at most once, small edits first, then nearest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use voxrt_core::{ColumnPos, SectionPos, table_bytes};

use crate::Ticket;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Edit,
    Bulk,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Queued,
    /// It waits for light that a host's job is working out.
    Parked,
    /// It is in a host's job, and has not changed since.
    Out(Ticket),
}

/// Urgency, the distance squared, then x, z and y, so that neighbours are meshed together.
type Rank = Reverse<(Urgency, u32, [i32; 3])>;

#[derive(Default)]
pub struct Queue {
    states: HashMap<SectionPos, (State, Urgency)>,
    /// Has every section that is queued. Its other entries are skipped when they come up.
    heap: BinaryHeap<Rank>,
    parked: HashMap<ColumnPos, Vec<i32>>,
    /// Where the viewers were when the heap was ranked.
    foci: Vec<SectionPos>,
}

impl Queue {
    /// The sections that have no up-to-date mesh, wherever they wait.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn contains(&self, pos: SectionPos) -> bool {
        self.states.contains_key(&pos)
    }

    /// Whether [`Self::pop`] may have a section to give.
    pub fn has_next(&self) -> bool {
        !self.heap.is_empty()
    }

    /// Whether [`Self::pop`] may have a section of a small edit to give.
    pub fn has_edit(&self) -> bool {
        matches!(self.heap.peek(), Some(Reverse((Urgency::Edit, ..))))
    }

    pub fn has_parked(&self) -> bool {
        !self.parked.is_empty()
    }

    /// Queues a section. A job that holds it becomes stale.
    pub fn push(&mut self, pos: SectionPos, urgency: Urgency) {
        let entry = self.states.entry(pos).or_insert((State::Out(Ticket(0)), urgency));
        let (state, was) = *entry;
        if state == State::Parked {
            entry.1 = urgency.min(was);
        } else if state != State::Queued || urgency < was {
            *entry = (State::Queued, urgency.min(was));
            self.heap.push(rank(&self.foci, pos, urgency.min(was)));
        }
    }

    pub fn remove(&mut self, pos: SectionPos) {
        self.states.remove(&pos);
    }

    /// Takes out the section whose turn it is.
    pub fn pop(&mut self) -> Option<(SectionPos, Urgency)> {
        loop {
            let Reverse((urgency, _, [x, z, y])) = self.heap.pop()?;
            let pos = SectionPos::new(x, y, z);
            if self.take(pos, urgency) {
                return Some((pos, urgency));
            }
        }
    }

    /// Takes out a section before its turn, if it is queued with this urgency.
    pub fn take(&mut self, pos: SectionPos, urgency: Urgency) -> bool {
        self.take_if(pos, |entry| entry == (State::Queued, urgency)).is_some()
    }

    /// Sets a section that was taken out aside, until [`Self::wake`].
    pub fn park(&mut self, pos: SectionPos, urgency: Urgency) {
        self.states.insert(pos, (State::Parked, urgency));
        self.parked.entry(pos.column()).or_default().push(pos.y);
    }

    /// Queues the parked sections of the columns that pass a test.
    pub fn wake(&mut self, test: impl Fn(ColumnPos) -> bool) {
        let woken: Vec<_> = self.parked.extract_if(|&column, _| test(column)).collect();
        for pos in woken.iter().flat_map(|(column, ys)| ys.iter().map(|&y| column.section(y))) {
            if let Some(urgency) = self.take_if(pos, |(state, _)| state == State::Parked) {
                self.push(pos, urgency);
            }
        }
    }

    /// Records that a section that was taken out is in a host's job.
    pub fn lend(&mut self, pos: SectionPos, urgency: Urgency, ticket: Ticket) {
        self.states.insert(pos, (State::Out(ticket), urgency));
    }

    /// Takes a section back from a job, unless it has changed meanwhile.
    pub fn reclaim(&mut self, pos: SectionPos, ticket: Ticket) -> Option<Urgency> {
        self.take_if(pos, |(state, _)| state == State::Out(ticket))
    }

    /// Ranks the sections by their distance from the nearest of these, and frees unused room.
    pub fn focus(&mut self, foci: impl Iterator<Item = SectionPos> + Clone) {
        let has_moved = !foci.clone().eq(self.foci.iter().copied());
        if has_moved || self.heap.capacity() > 4 * self.states.len() + 256 {
            self.foci.clear();
            self.foci.extend(foci);
            self.states.shrink_to(64);
            self.parked.shrink_to_fit();
            let queued = self.states.iter().filter(|(_, (state, _))| *state == State::Queued);
            self.heap =
                queued.map(|(&pos, &(_, urgency))| rank(&self.foci, pos, urgency)).collect();
        }
    }

    pub fn memory_bytes(&self) -> usize {
        table_bytes::<(SectionPos, (State, Urgency))>(self.states.capacity())
            + self.heap.capacity() * size_of::<Rank>()
    }

    fn take_if(
        &mut self,
        pos: SectionPos,
        test: impl Fn((State, Urgency)) -> bool,
    ) -> Option<Urgency> {
        self.states.get(&pos).filter(|&&entry| test(entry))?;
        self.states.remove(&pos).map(|(_, urgency)| urgency)
    }
}

fn rank(foci: &[SectionPos], pos: SectionPos, urgency: Urgency) -> Rank {
    let distance = |focus: &SectionPos| {
        let gaps = pos.to_array().into_iter().zip(focus.to_array());
        gaps.map(|(at, from)| at.abs_diff(from).min(1 << 15).pow(2)).sum()
    };
    Reverse((urgency, foci.iter().map(distance).min().unwrap_or(0), [pos.x, pos.z, pos.y]))
}
