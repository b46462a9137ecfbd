//! The ticks that are booked.
//!
//! Each section has a table of its bookings, which says whether a cell has one already and is what
//! gets saved. A *calendar* lists them again by the time when they are due. Unloading a section drops
//! only its table, so an entry of a calendar counts only while that table agrees with it.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::mem::take;

use foldhash::HashMap;
use voxrt_core::internal::{shrink_if_sparse, sorted_by, table_bytes};
use voxrt_core::{BlockId, BlockPos, LocalPos, SectionPos};

/// How many entries that no longer count are worth a sweep.
const FEW_STALE_ENTRIES: usize = 1024;

/// What a tick is for. A cell has at most one booking of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TickKind {
    /// A block's own rule, such as falling. The block is named by its first state.
    Block(BlockId),
    /// A source of a fluid, or a block that holds one. The fluid is named by its source.
    Source(BlockId),
    /// Any other amount of a fluid.
    Flowing(BlockId),
    /// A rule of the host's own, for a block that is named by its first state.
    Host(BlockId),
    /// The cell was written, and has yet to tell all its neighbours.
    Announce,
    /// The cell has yet to look at its neighbours.
    Wake,
}

impl TickKind {
    fn queue(self) -> Queue {
        match self {
            Self::Source(_) | Self::Flowing(_) => Queue::Fluids,
            _ => Queue::Blocks,
        }
    }
}

/// A tick that is booked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Booking {
    /// Its cell.
    pub position: BlockPos,
    /// What it is for.
    pub kind: TickKind,
    /// The engine's time at which it runs. It is overdue if that has passed.
    pub due: i64,
    /// Of two that are due together, the one with the lesser number runs first.
    pub order: u64,
}

/// A game tick runs one queue and then the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    Blocks,
    Fluids,
}

#[derive(Default)]
pub struct Schedule {
    pub time: i64,
    /// It also numbers the falling blocks.
    pub last_order: u64,
    sections: HashMap<SectionPos, SectionBookings>,
    /// By [`Queue`].
    calendars: [Calendar; 2],
    /// The ticks that have come due and need an unknown section, by that section.
    waiting: HashMap<SectionPos, Vec<Booking>>,
    /// The bookings in `sections`.
    booked: usize,
    /// Those of them that are `waiting`.
    parked: usize,
    /// The entries of the calendars and of `waiting` that no longer count.
    stale: usize,
    /// The sections whose bookings have changed, each once.
    touched: Vec<SectionPos>,
}

#[derive(Default)]
struct SectionBookings {
    slots: HashMap<(LocalPos, TickKind), Slot>,
    is_touched: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    due: i64,
    order: u64,
    is_parked: bool,
}

#[derive(Default)]
struct Calendar {
    by_time: HashMap<i64, Vec<Booking>>,
    due: VecDeque<Booking>,
}

impl Schedule {
    /// How many ticks are booked, apart from those that wait for a section.
    pub fn active(&self) -> usize {
        self.booked - self.parked
    }

    /// Whether a game tick may find anything in the calendars.
    pub fn has_entries(&self) -> bool {
        self.active() + self.stale > 0
    }

    pub fn parked(&self) -> usize {
        self.parked
    }

    pub fn next_order(&mut self) -> u64 {
        self.last_order += 1;
        self.last_order
    }

    /// Books a tick, unless its cell has one of that kind already. It says whether it did.
    #[inline]
    pub fn book(&mut self, position: BlockPos, kind: TickKind, delay: u32) -> bool {
        let due = self.time + i64::from(delay);
        let booking = Booking { position, kind, due, order: self.last_order + 1 };
        self.add(booking)
    }

    /// Does the same for a booking that has its time and its number already.
    pub fn add(&mut self, booking: Booking) -> bool {
        let is_new = self.claim_slot(&booking, false);
        if is_new {
            self.last_order = self.last_order.max(booking.order);
            self.enter(booking);
        }
        is_new
    }

    /// Has a tick wait until a section is loaded.
    pub fn park(&mut self, booking: Booking, awaited: SectionPos) {
        if self.claim_slot(&booking, true) {
            self.parked += 1;
            self.waiting.entry(awaited).or_default().push(booking);
        }
    }

    /// Lets the ticks that wait for a section run with the next that are due.
    pub fn release(&mut self, loaded: SectionPos) {
        for booking in self.waiting.remove(&loaded).unwrap_or_default() {
            match slot_of(&mut self.sections, &booking).filter(|slot| slot.is_parked) {
                Some(slot) => {
                    slot.is_parked = false;
                    self.parked -= 1;
                    self.enter(booking);
                }
                None => self.stale -= 1,
            }
        }
        shrink_if_sparse(&mut self.waiting);
    }

    /// The sections that ticks wait for, in no particular order.
    pub fn awaited(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.waiting.keys().copied()
    }

    /// Takes out up to so many of a queue's ticks that are due, in the order in which they run.
    pub fn take_due(&mut self, queue: Queue, most: usize) -> Vec<Booking> {
        let mut taken = Vec::new();
        let calendar = &mut self.calendars[queue as usize];
        calendar.turn_to(self.time);
        while taken.len() < most
            && let Some(booking) = calendar.due.pop_front()
        {
            let key = (booking.position.local(), booking.kind);
            if let Some(section) = self.sections.get_mut(&booking.position.section())
                && let Entry::Occupied(slot) = section.slots.entry(key)
                && slot.get().is_of(&booking)
                && !slot.get().is_parked
            {
                slot.remove();
                section.touch(booking.position.section(), &mut self.touched);
                taken.push(booking);
            } else {
                self.stale -= 1;
            }
        }
        self.booked -= taken.len();
        if calendar.due.is_empty() {
            calendar.due = VecDeque::new();
        }
        taken
    }

    /// Notes that something else which is saved with a section's bookings has changed.
    pub fn touch(&mut self, pos: SectionPos) {
        self.sections.entry(pos).or_default().touch(pos, &mut self.touched);
    }

    /// The sections that have been touched since the last call.
    pub fn take_touched(&mut self) -> Vec<SectionPos> {
        for &pos in &self.touched {
            if let Entry::Occupied(mut section) = self.sections.entry(pos) {
                section.get_mut().is_touched = false;
                if section.get().slots.is_empty() {
                    section.remove();
                }
            }
        }
        shrink_if_sparse(&mut self.sections);
        take(&mut self.touched)
    }

    /// The sections that have bookings, in no particular order.
    pub fn sections(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.sections.keys().copied()
    }

    /// The bookings of one section, in no particular order.
    pub fn in_section(&self, pos: SectionPos) -> impl Iterator<Item = Booking> + '_ {
        let slots = self.sections.get(&pos).into_iter().flat_map(|section| &section.slots);
        slots.map(move |(&(cell, kind), &Slot { due, order, .. })| Booking {
            position: pos.block(cell),
            kind,
            due,
            order,
        })
    }

    /// Drops the bookings of a section.
    pub fn forget(&mut self, pos: SectionPos) {
        let Some(section) = self.sections.remove(&pos) else { return };
        self.booked -= section.slots.len();
        self.stale += section.slots.len();
        self.parked -= section.slots.values().filter(|slot| slot.is_parked).count();
        if self.stale > FEW_STALE_ENTRIES.max(self.booked) || self.booked == 0 {
            self.sweep();
        }
    }

    pub fn memory_bytes(&self) -> usize {
        /// A slot in a table that is half full, and an entry in a list that is.
        const BOOKING_BYTES: usize =
            2 * (size_of::<((LocalPos, TickKind), Slot)>() + size_of::<Booking>());
        (self.booked + self.stale) * BOOKING_BYTES
            + table_bytes::<(SectionPos, SectionBookings)>(self.sections.capacity())
    }

    #[inline]
    fn claim_slot(&mut self, booking: &Booking, is_parked: bool) -> bool {
        let Booking { position, kind, due, order } = *booking;
        let section = self.sections.entry(position.section()).or_default();
        let Entry::Vacant(slot) = section.slots.entry((position.local(), kind)) else {
            return false;
        };
        slot.insert(Slot { due, order, is_parked });
        section.touch(position.section(), &mut self.touched);
        self.booked += 1;
        true
    }

    /// Enters a booking in its calendar. One that is overdue joins those of the next tick.
    #[inline]
    fn enter(&mut self, booking: Booking) {
        let calendar = &mut self.calendars[booking.kind.queue() as usize];
        calendar.by_time.entry(booking.due.max(self.time + 1)).or_default().push(booking);
    }

    /// Lists every booking afresh. Those that wait are tried again, and find out what for.
    fn sweep(&mut self) {
        self.calendars = Default::default();
        self.waiting = HashMap::default();
        self.stale = 0;
        self.parked = 0;
        for section in self.sections.values_mut() {
            section.slots.values_mut().for_each(|slot| slot.is_parked = false);
        }
        let bookings: Vec<_> = self.sections().flat_map(|pos| self.in_section(pos)).collect();
        bookings.into_iter().for_each(|booking| self.enter(booking));
    }
}

impl SectionBookings {
    #[inline]
    fn touch(&mut self, pos: SectionPos, touched: &mut Vec<SectionPos>) {
        if !self.is_touched {
            self.is_touched = true;
            touched.push(pos);
        }
    }
}

impl Slot {
    fn is_of(&self, booking: &Booking) -> bool {
        (self.due, self.order) == (booking.due, booking.order)
    }
}

fn slot_of<'a>(
    sections: &'a mut HashMap<SectionPos, SectionBookings>,
    booking: &Booking,
) -> Option<&'a mut Slot> {
    let section = sections.get_mut(&booking.position.section())?;
    let slot = section.slots.get_mut(&(booking.position.local(), booking.kind))?;
    slot.is_of(booking).then_some(slot)
}

impl Calendar {
    /// Puts the bookings of a time behind those that are due already.
    fn turn_to(&mut self, time: i64) {
        let Some(mut bookings) = self.by_time.remove(&time) else { return };
        shrink_if_sparse(&mut self.by_time);
        // Only bookings that were restored or have waited come out of order.
        if !bookings.is_sorted_by_key(|booking| (booking.due, booking.order)) {
            bookings = in_running_order(bookings, time);
        }
        if self.due.is_empty() {
            self.due = bookings.into();
        } else {
            self.due.extend(bookings);
        }
    }
}

/// Bookings by their times and then by their numbers. `now` is any time near theirs.
pub fn in_running_order(bookings: impl IntoIterator<Item = Booking>, now: i64) -> Vec<Booking> {
    // A saved number may come twice, so the cells decide first.
    let bookings = sorted_by(bookings, |booking| booking.position.to_array());
    sorted_by(bookings, |booking| {
        let delay = (booking.due - now).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        sort_key(delay, booking.order)
    })
}

/// A key for [`sorted_by`] that goes by a rank, and then by a booking's number or a falling block's id.
pub fn sort_key(rank: i32, number: u64) -> [i32; 3] {
    [rank, (number >> 31) as i32, number as i32 & i32::MAX]
}
