//! The marks of a body, and the lists that they say it is on.

use std::sync::atomic::{AtomicU8, Ordering};

use voxrt_physics::BodyId;
use voxrt_physics::internal::shrink_if_mostly_empty;

use super::BodyStore;
use crate::Motion;

/// A set of bits. It is atomic only so that a search, which shares the store, can clear one.
pub struct Marks(AtomicU8);

impl Marks {
    /// It is on the list of the index by place.
    pub const UNINDEXED: u8 = 1;
    /// It is on the list for saving, if one is kept.
    pub const UNSAVED: u8 = 2;
    /// It is on the list for a server, if one is kept.
    pub const UNREPORTED: u8 = 4;
    /// It is not at rest.
    pub const AWAKE: u8 = 8;
    /// It is no projectile.
    pub const WALKS: u8 = 16;
    /// Only the host moves it.
    pub const STEPPED: u8 = 32;
    /// It is on the list of those that a tick moves, which one with the last mark never needs.
    pub const ACTIVE: u8 = 64;

    pub fn of_new_body() -> Self {
        Self(Self::AWAKE.into())
    }

    /// Whether it has all but the last, so that a change needs no note.
    #[inline]
    pub fn are_all_set(&mut self) -> bool {
        *self.0.get_mut() == Self::ACTIVE - 1
    }

    #[inline]
    pub fn has(&self, mark: u8) -> bool {
        self.0.load(Ordering::Relaxed) & mark != 0
    }

    /// Sets a mark, and says whether it is new.
    pub fn set(&mut self, mark: u8) -> bool {
        let is_new = !self.has(mark);
        *self.0.get_mut() |= mark;
        is_new
    }

    pub fn clear(&self, mark: u8) {
        self.0.store(self.0.load(Ordering::Relaxed) & !mark, Ordering::Relaxed);
    }
}

impl BodyStore {
    /// Whether a body is a projectile.
    #[inline]
    pub fn flies(&self, slot: usize) -> bool {
        !self.marks[slot].has(Marks::WALKS)
    }

    /// Wakes a body that is about to change, and puts it on each list but those of `spared` marks.
    #[inline(never)]
    pub(super) fn note_change(&mut self, slot: usize, spared: u8) {
        self.wake(slot);
        let id = self.ids[slot];
        let marks = &mut self.marks[slot];
        match self.details[slot].info.motion {
            Motion::Stepped => _ = marks.set(Marks::WALKS | Marks::STEPPED),
            Motion::Passive => _ = marks.set(Marks::WALKS),
            Motion::Projectile(_) => {}
        }
        let mut is_to_list = |mark: u8| spared & mark == 0 && marks.set(mark);
        if is_to_list(Marks::UNINDEXED) {
            self.places.get_mut().moved.push(id);
        }
        for (mark, list) in
            [(Marks::UNSAVED, &mut self.unsaved), (Marks::UNREPORTED, &mut self.unreported)]
        {
            if is_to_list(mark)
                && let Some(list) = list
            {
                list.push(id);
            }
        }
    }

    /// Lists a body for the next tick, if that moves it.
    pub fn activate(&mut self, slot: usize) {
        if self.details[slot].info.motion != Motion::Stepped && self.marks[slot].set(Marks::ACTIVE)
        {
            self.active.push(self.ids[slot]);
        }
    }

    pub fn has_active(&self) -> bool {
        !self.active.is_empty()
    }

    /// The bodies that a tick must move, oldest first. Each is listed again when it changes.
    pub fn take_active(&mut self) -> Vec<BodyId> {
        let listed = std::mem::take(&mut self.active);
        let mut slots = self.unmark(&listed, Marks::ACTIVE);
        slots.retain(|&slot| self.marks[slot].has(Marks::AWAKE));
        self.sorted_by_age(slots).into_iter().map(|slot| self.ids[slot]).collect()
    }

    /// From now on, keeps a list of the bodies that have changed since they were saved.
    pub fn list_unsaved(&mut self) {
        self.unsaved = Some(Vec::new());
    }

    /// How many are on that list, at most.
    pub fn unsaved_count(&self) -> usize {
        self.unsaved.as_ref().map_or(0, Vec::len)
    }

    /// The slots of up to so many of them, those first that have waited longest.
    pub fn take_unsaved(&mut self, most: usize) -> Vec<usize> {
        let Some(list) = &mut self.unsaved else { return Vec::new() };
        let taken = Vec::from_iter(list.drain(..most.min(list.len())));
        shrink_if_mostly_empty(list);
        self.unmark(&taken, Marks::UNSAVED)
    }

    pub fn is_unsaved(&self, slot: usize) -> bool {
        self.marks[slot].has(Marks::UNSAVED)
    }

    /// Each body that has come, changed or gone since the last call. The first gives all.
    pub fn take_unreported(&mut self) -> Vec<BodyId> {
        let listed = self.unreported.replace(Vec::new()).unwrap_or_else(|| self.ids.clone());
        self.unmark(&listed, Marks::UNREPORTED);
        listed
    }

    /// Keeps the lists that no one empties from growing with every body that comes and goes.
    pub(super) fn drop_gone_from_lists(&mut self) {
        let longest = 2 * self.ids.len();
        let lists =
            [Some(&mut self.active), self.unsaved.as_mut(), Some(&mut self.places.get_mut().moved)];
        for list in lists.into_iter().flatten().filter(|list| list.len() > longest) {
            list.retain(|id| self.slots.contains_key(&id.0));
            shrink_if_mostly_empty(list);
        }
    }

    /// Clears a mark of those listed bodies that are here and have it, and gives their slots.
    fn unmark(&self, listed: &[BodyId], mark: u8) -> Vec<usize> {
        let mut slots = Vec::with_capacity(listed.len());
        for slot in listed.iter().filter_map(|&id| self.slot_of(id).ok()) {
            if self.marks[slot].has(mark) {
                self.marks[slot].clear(mark);
                slots.push(slot);
            }
        }
        slots
    }
}
