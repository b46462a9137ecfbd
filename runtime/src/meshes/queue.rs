//! The sections that need a mesh: each at most once, small edits first, then nearest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use voxrt_core::internal::table_bytes;
use voxrt_core::{ColumnPos, SectionPos};

use crate::Ticket;

/// Sections further than this from a viewer along an axis rank alike, so that no square overflows.
const MAX_RANKED_DISTANCE: u32 = 1 << 15;

/// Why a section needs a mesh. The more urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A small edit, which a player waits to see.
    Edit,
    /// Loading, or a large edit.
    Bulk,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Queued,
    /// It waits for light that a host's job is working out.
    Parked,
    /// It is in a host's job, and has not changed since.
    InJob(Ticket),
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    state: State,
    urgency: Urgency,
}

/// A section's place in the queue: the fields compare in turn, and the least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    urgency: Urgency,
    /// From the nearest viewer, in sections.
    distance_squared: u32,
    /// Its position, with y last so that the sections of a column are meshed together.
    x_z_y: [i32; 3],
}

#[derive(Default)]
pub struct Queue {
    entries: HashMap<SectionPos, Entry>,
    /// Has every section that is queued. Its other items are skipped when they come up.
    heap: BinaryHeap<Reverse<Rank>>,
    /// The y of the parked sections in each column.
    parked: HashMap<ColumnPos, Vec<i32>>,
    /// Where the viewers were when the heap was ranked.
    viewer_sections: Vec<SectionPos>,
}

impl Queue {
    /// The sections that have no up-to-date mesh, wherever they wait.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn contains(&self, pos: SectionPos) -> bool {
        self.entries.contains_key(&pos)
    }

    /// Whether [`Self::pop`] may have a section to give.
    pub fn has_next(&self) -> bool {
        !self.heap.is_empty()
    }

    /// Whether [`Self::pop`] may have a section of a small edit to give.
    pub fn has_edit(&self) -> bool {
        self.heap.peek().is_some_and(|Reverse(rank)| rank.urgency == Urgency::Edit)
    }

    pub fn has_parked(&self) -> bool {
        !self.parked.is_empty()
    }

    /// Queues a section. A job that holds it becomes stale.
    pub fn push(&mut self, pos: SectionPos, urgency: Urgency) {
        let mut is_new = false;
        let entry = self.entries.entry(pos).or_insert_with(|| {
            is_new = true;
            Entry { state: State::Queued, urgency }
        });
        let needs_rank = match entry.state {
            State::Queued => is_new || urgency < entry.urgency,
            State::Parked => false,
            State::InJob(_) => true,
        };
        entry.urgency = entry.urgency.min(urgency);
        if needs_rank {
            entry.state = State::Queued;
            self.heap.push(rank(&self.viewer_sections, pos, entry.urgency));
        }
    }

    pub fn remove(&mut self, pos: SectionPos) {
        self.entries.remove(&pos);
    }

    /// Takes out the section whose turn it is.
    pub fn pop(&mut self) -> Option<(SectionPos, Urgency)> {
        loop {
            let Reverse(Rank { urgency, x_z_y: [x, z, y], .. }) = self.heap.pop()?;
            let pos = SectionPos::new(x, y, z);
            if self.take(pos, urgency) {
                return Some((pos, urgency));
            }
        }
    }

    /// Takes out a section before its turn, if it is queued with this urgency.
    pub fn take(&mut self, pos: SectionPos, urgency: Urgency) -> bool {
        let is_queued = self.entries.get(&pos) == Some(&Entry { state: State::Queued, urgency });
        if is_queued {
            self.entries.remove(&pos);
        }
        is_queued
    }

    /// Sets a section that was taken out aside, until [`Self::wake`].
    pub fn park(&mut self, pos: SectionPos, urgency: Urgency) {
        self.entries.insert(pos, Entry { state: State::Parked, urgency });
        self.parked.entry(pos.column()).or_default().push(pos.y);
    }

    /// Queues the parked sections of the columns that pass a test.
    pub fn wake(&mut self, test: impl Fn(ColumnPos) -> bool) {
        let woken: Vec<_> = self.parked.extract_if(|&column, _| test(column)).collect();
        for (column, layers) in woken {
            for y in layers {
                let pos = column.section(y);
                if let Some(urgency) = self.take_in_state(pos, State::Parked) {
                    self.push(pos, urgency);
                }
            }
        }
    }

    /// Records that a section that was taken out is in a host's job.
    pub fn lend(&mut self, pos: SectionPos, urgency: Urgency, ticket: Ticket) {
        self.entries.insert(pos, Entry { state: State::InJob(ticket), urgency });
    }

    /// Takes a section back from a job, unless it has changed meanwhile.
    pub fn reclaim(&mut self, pos: SectionPos, ticket: Ticket) -> Option<Urgency> {
        self.take_in_state(pos, State::InJob(ticket))
    }

    /// Ranks the sections by their distance from the nearest viewer, and frees unused room.
    pub fn rank_from(&mut self, viewer_sections: impl Iterator<Item = SectionPos> + Clone) {
        let has_moved = !viewer_sections.clone().eq(self.viewer_sections.iter().copied());
        let is_mostly_unused = self.heap.capacity() > 4 * self.entries.len() + 256;
        if !has_moved && !is_mostly_unused {
            return;
        }
        self.viewer_sections.clear();
        self.viewer_sections.extend(viewer_sections);
        self.entries.shrink_to(64);
        self.parked.shrink_to_fit();
        let queued = self.entries.iter().filter(|(_, entry)| entry.state == State::Queued);
        self.heap =
            queued.map(|(&pos, entry)| rank(&self.viewer_sections, pos, entry.urgency)).collect();
    }

    pub fn memory_bytes(&self) -> usize {
        table_bytes::<(SectionPos, Entry)>(self.entries.capacity())
            + self.heap.capacity() * size_of::<Rank>()
    }

    /// Takes out a section if it is in this state.
    fn take_in_state(&mut self, pos: SectionPos, state: State) -> Option<Urgency> {
        if self.entries.get(&pos)?.state != state {
            return None;
        }
        self.entries.remove(&pos).map(|entry| entry.urgency)
    }
}

fn rank(viewer_sections: &[SectionPos], pos: SectionPos, urgency: Urgency) -> Reverse<Rank> {
    let squared = |from: i32, to: i32| from.abs_diff(to).min(MAX_RANKED_DISTANCE).pow(2);
    let distances = viewer_sections.iter().map(|viewer| {
        squared(viewer.x, pos.x) + squared(viewer.y, pos.y) + squared(viewer.z, pos.z)
    });
    let distance_squared = distances.min().unwrap_or(0);
    Reverse(Rank { urgency, distance_squared, x_z_y: [pos.x, pos.z, pos.y] })
}
