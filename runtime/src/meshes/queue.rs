//! The sections that need a mesh: those of small edits in turn, and the rest nearest first.

use std::collections::VecDeque;

use foldhash::HashSet;
use voxrt_core::SectionPos;
use voxrt_core::internal::{Cube, NearestQueue, SectionSet, ShardedMap, table_bytes};

use super::KEPT_CAPACITY;
use crate::Ticket;

/// The most sections that are urgent at once. More are the work of a program, and not of a player.
const MAX_URGENT: usize = 512;

/// Why a section needs a mesh. The more urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A small edit, which a player waits to see.
    Edit,
    /// Loading, or a large edit.
    Bulk,
}

/// A section that needs a mesh.
#[derive(Clone, Copy)]
pub struct WaitingSection {
    pub pos: SectionPos,
    pub urgency: Urgency,
}

/// The jobs that a host has of one section. Tickets rise, so a greater one has later blocks.
#[derive(Clone, Copy)]
struct Loan {
    /// The meshes of jobs before this one are older than one that has been published.
    first_useful: u64,
    last: u64,
    urgency: Urgency,
}

#[derive(Default)]
pub struct Queue {
    urgent: HashSet<SectionPos>,
    /// The same sections, the oldest first.
    urgent_order: VecDeque<SectionPos>,
    bulk: NearestQueue,
    /// The sections that are set aside while a host's job works out their light.
    parked: SectionSet,
    /// The same, by the ticket of that task of light. Its other items are skipped.
    parked_for: ShardedMap<u64, Vec<WaitingSection>>,
    lent: ShardedMap<SectionPos, Loan>,
}

impl Queue {
    /// Whether every mesh is up to date.
    pub fn is_empty(&self) -> bool {
        !self.has_next() && self.parked.is_empty() && self.lent.is_empty()
    }

    /// The sections that have no up-to-date mesh, wherever they wait.
    pub fn count(&self) -> usize {
        let mut others = SectionSet::default();
        let lent = self.lent.iter().map(|&(pos, _)| pos);
        for pos in self.urgent.iter().copied().chain(self.parked.iter()).chain(lent) {
            if !self.bulk.sections().contains(pos) {
                others.insert(pos);
            }
        }
        self.bulk.sections().len() + others.len()
    }

    /// Whether a section has no up-to-date mesh.
    pub fn contains(&self, pos: SectionPos) -> bool {
        self.urgency_of(pos).is_some() || self.parked.contains(pos) || self.lent.contains(pos)
    }

    /// How urgent a section is, if it waits for its turn.
    pub fn urgency_of(&self, pos: SectionPos) -> Option<Urgency> {
        if self.urgent.contains(&pos) {
            return Some(Urgency::Edit);
        }
        self.bulk.sections().contains(pos).then_some(Urgency::Bulk)
    }

    /// Whether a small edit of a section would leave the queue as it is.
    #[inline]
    pub fn expects_edit_of(&self, pos: SectionPos) -> bool {
        let is_crowded = self.urgent.len() >= MAX_URGENT;
        (is_crowded && self.bulk.sections().contains(pos)) || self.urgent.contains(&pos)
    }

    /// Whether any section waits for its turn.
    pub fn has_next(&self) -> bool {
        self.has_urgent() || !self.bulk.sections().is_empty()
    }

    pub fn has_urgent(&self) -> bool {
        !self.urgent.is_empty()
    }

    /// Has a section wait for its turn.
    pub fn push(&mut self, WaitingSection { pos, urgency }: WaitingSection) {
        if self.urgent.contains(&pos) {
            return;
        }
        if urgency == Urgency::Edit && self.urgent.len() < MAX_URGENT {
            self.urgent.insert(pos);
            self.urgent_order.push_back(pos);
            self.bulk.remove(pos);
        } else {
            self.bulk.insert(pos);
        }
    }

    /// Has the sections in a mask of a least cube wait, with no urgency.
    pub fn push_parts(&mut self, cube: Cube, parts: u64) {
        self.bulk.insert_parts(cube, parts);
    }

    /// Brings the order up to date with the sections, and with where each of the viewers is.
    pub fn rank_from(&mut self, viewers: usize, section_of: &dyn Fn(usize) -> SectionPos) {
        self.bulk.rank_from(viewers, section_of);
    }

    /// The section whose turn it is among those of an urgency. It stays in the queue.
    pub fn peek(&mut self, urgency: Urgency) -> Option<WaitingSection> {
        let pos = match urgency {
            Urgency::Edit => *self.urgent_order.front()?,
            Urgency::Bulk => self.bulk.peek()?,
        };
        let urgency = if self.urgent.contains(&pos) { Urgency::Edit } else { urgency };
        Some(WaitingSection { pos, urgency })
    }

    /// Takes a section out of its turn, as it is about to be meshed.
    pub fn take(&mut self, pos: SectionPos) {
        self.bulk.remove(pos);
        self.parked.remove(pos);
        if !self.urgent.remove(&pos) {
            return;
        }
        if let Some(index) = self.urgent_order.iter().position(|&waiting| waiting == pos) {
            self.urgent_order.remove(index);
        }
        if self.urgent.is_empty() {
            self.urgent.shrink_to(KEPT_CAPACITY);
            self.urgent_order.shrink_to(KEPT_CAPACITY);
        }
    }

    /// Sets a section aside, until the task of light with this ticket is back.
    pub fn park(&mut self, section: WaitingSection, light_ticket: u64) {
        self.take(section.pos);
        self.parked.insert(section.pos);
        self.parked_for.get_or_default(light_ticket).push(section);
    }

    /// Queues the sections that were set aside for a task of light.
    pub fn wake(&mut self, light_ticket: u64) {
        for section in self.parked_for.remove(light_ticket).unwrap_or_default() {
            if self.parked.remove(section.pos) {
                self.push(section);
            }
        }
    }

    /// Records that a section that was taken out is in a host's job.
    pub fn lend(&mut self, WaitingSection { pos, urgency }: WaitingSection, Ticket(last): Ticket) {
        let first_useful = self.lent.get(pos).map_or(last, |loan| loan.first_useful);
        self.lent.insert(pos, Loan { first_useful, last, urgency });
    }

    /// Records that a job has meshed a section, and gives its urgency if no later mesh has been
    /// published. A section that has changed since is in the queue again, or in a later job.
    pub fn accept(&mut self, pos: SectionPos, Ticket(ticket): Ticket) -> Option<Urgency> {
        let loan = self.lent.get_mut(pos)?;
        if !(loan.first_useful..=loan.last).contains(&ticket) {
            return None;
        }
        loan.first_useful = ticket + 1;
        let Loan { last, urgency, .. } = *loan;
        if ticket == last {
            self.lent.remove(pos);
        }
        Some(urgency)
    }

    /// Takes a section back from a job that has not meshed it.
    pub fn take_back(&mut self, pos: SectionPos, Ticket(ticket): Ticket) {
        if let Some(&Loan { last, urgency, .. }) = self.lent.get(pos)
            && last == ticket
        {
            self.lent.remove(pos);
            self.push(WaitingSection { pos, urgency });
        }
    }

    /// Has the meshes dropped that the jobs which are out will bring for a section.
    #[inline]
    pub fn write_off_jobs(&mut self, pos: SectionPos) {
        if !self.lent.is_empty() {
            self.lent.remove(pos);
        }
    }

    /// About the bytes that it holds on the heap, in constant time.
    pub fn memory_bytes(&self) -> usize {
        let urgent = table_bytes::<SectionPos>(self.urgent.capacity())
            + self.urgent_order.capacity() * size_of::<SectionPos>();
        let parked = self.parked.memory_bytes()
            + self.parked_for.memory_bytes()
            + self.parked.len() * size_of::<WaitingSection>();
        urgent + self.bulk.memory_bytes() + parked + self.lent.memory_bytes()
    }
}
