//! A world's bodies, in dense arrays. A body's index in those is its *slot*, which changes when
//! another is removed.
//!
//! Several parts follow the bodies: the index by place, saving, and a server. None is told of each
//! step. The first change of a body puts its id on each one's list and sets a *mark*, and later
//! changes find the marks set. So a step costs one comparison, and a body that stays still nothing.

mod marks;
mod places;
mod rest;

use foldhash::HashMap;
use voxrt_core::ColumnPos;
use voxrt_core::internal::{shrink_if_sparse, sorted_by, table_bytes};
use voxrt_physics::internal::shrink_if_mostly_empty;
use voxrt_physics::{Body, BodyId, StepEvents};

use self::marks::Marks;
use self::places::LazyPlaces;
use self::rest::Sleepers;
use crate::error::Result;
use crate::{BodyInfo, Motion, NewBody, WorldError};

#[derive(Default)]
pub struct BodyStore {
    ids: Vec<BodyId>,
    bodies: Vec<Body>,
    marks: Vec<Marks>,
    details: Vec<Details>,
    slots: HashMap<u64, u32>,
    /// The greatest id that has been used, here or in the world's save.
    pub last_id: u64,
    /// What the kinds and the data hold on the heap.
    info_bytes: usize,
    places: LazyPlaces,
    sleepers: Sleepers,
    /// The bodies that a tick moves, and that are not at rest.
    active: Vec<BodyId>,
    /// Those that have changed since they were last saved. `None` until someone asks.
    unsaved: Option<Vec<BodyId>>,
    /// The same for a server, with those that have gone.
    unreported: Option<Vec<BodyId>>,
}

/// What a step does not read.
struct Details {
    info: BodyInfo,
    /// The column under which a save has it.
    saved_in: Option<ColumnPos>,
    /// What each of its steps gives while it is at rest.
    rest_events: StepEvents,
}

impl BodyStore {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn add(&mut self, new: NewBody) -> BodyId {
        let id = BodyId(self.last_id + 1);
        self.insert(id, new, None);
        id
    }

    /// Adds a body under an id that no other has here.
    pub fn insert(&mut self, id: BodyId, new: NewBody, saved_in: Option<ColumnPos>) {
        let NewBody { body, info } = new;
        let slot = self.len();
        self.last_id = self.last_id.max(id.0);
        self.info_bytes += info.heap_bytes();
        self.slots.insert(id.0, slot as u32);
        self.places.get_mut().push(&body);
        self.ids.push(id);
        self.bodies.push(body);
        self.marks.push(Marks::of_new_body());
        self.details.push(Details { info, saved_in, rest_events: StepEvents::default() });
        self.note_change(slot, Marks::UNINDEXED | Marks::UNSAVED);
    }

    /// Removes a body, and also gives the column under which a save has it.
    pub fn remove(&mut self, id: BodyId) -> Result<(NewBody, Option<ColumnPos>)> {
        let slot = self.slot_of(id)?;
        self.note_change(slot, Marks::UNINDEXED | Marks::UNSAVED);
        self.ids.swap_remove(slot);
        self.marks.swap_remove(slot);
        self.places.get_mut().swap_remove(slot);
        let body = self.bodies.swap_remove(slot);
        let Details { info, saved_in, .. } = self.details.swap_remove(slot);
        self.slots.remove(&id.0);
        if let Some(moved) = self.ids.get(slot) {
            self.slots.insert(moved.0, slot as u32);
        }
        self.info_bytes -= info.heap_bytes();
        self.give_back_memory();
        Ok((NewBody { body, info }, saved_in))
    }

    #[inline]
    pub fn slot_of(&self, id: BodyId) -> Result<usize> {
        // Ids count up by one, so until a body is removed, each is this far from the end.
        let from_end = self.last_id.wrapping_sub(id.0) as usize;
        let likely = self.len().wrapping_sub(from_end).wrapping_sub(1);
        if self.ids.get(likely) == Some(&id) {
            return Ok(likely);
        }
        self.slots.get(&id.0).map(|&slot| slot as usize).ok_or(WorldError::NoSuchBody(id))
    }

    pub fn id_at(&self, slot: usize) -> BodyId {
        self.ids[slot]
    }

    #[inline]
    pub fn at(&self, slot: usize) -> &Body {
        &self.bodies[slot]
    }

    #[inline]
    pub fn at_mut(&mut self, slot: usize) -> &mut Body {
        if !self.marks[slot].are_all_set() {
            self.note_change(slot, 0);
        }
        &mut self.bodies[slot]
    }

    /// The bodies in some slots, which must rise, to change them all at once.
    pub fn all_at_mut(&mut self, slots: &[usize]) -> impl Iterator<Item = &mut Body> {
        for &slot in slots {
            self.at_mut(slot);
        }
        let mut rest = self.bodies.iter_mut();
        let mut next_slot = 0;
        slots.iter().map(move |&slot| {
            let skipped = slot - std::mem::replace(&mut next_slot, slot + 1);
            rest.nth(skipped).expect("the slots rise")
        })
    }

    pub fn info_at(&self, slot: usize) -> &BodyInfo {
        &self.details[slot].info
    }

    pub fn set_info_at(&mut self, slot: usize, info: BodyInfo) {
        self.info_bytes += info.heap_bytes();
        let old = std::mem::replace(&mut self.details[slot].info, info);
        self.info_bytes -= old.heap_bytes();
        self.marks[slot].clear(Marks::WALKS | Marks::STEPPED);
        self.note_change(slot, 0);
    }

    /// How a body moves, to count a projectile's ticks in.
    pub fn motion_at_mut(&mut self, slot: usize) -> &mut Motion {
        &mut self.details[slot].info.motion
    }

    /// The column under which a save has a body.
    pub fn saved_in(&mut self, slot: usize) -> &mut Option<ColumnPos> {
        &mut self.details[slot].saved_in
    }

    /// Every slot, in the order of the ids.
    pub fn slots_by_age(&self) -> Vec<usize> {
        self.sorted_by_age(Vec::from_iter(0..self.len()))
    }

    pub fn memory_bytes(&self) -> usize {
        let listed = [Some(&self.active), self.unsaved.as_ref(), self.unreported.as_ref()];
        let ids: usize = listed.into_iter().flatten().map(Vec::capacity).sum();
        (self.ids.capacity() + ids) * size_of::<BodyId>()
            + self.bodies.capacity() * size_of::<Body>()
            + self.marks.capacity() * size_of::<Marks>()
            + self.details.capacity() * size_of::<Details>()
            + table_bytes::<(u64, u32)>(self.slots.capacity())
            + self.info_bytes
            + self.places.memory_bytes()
            + self.sleepers.memory_bytes()
    }

    fn sorted_by_age(&self, slots: Vec<usize>) -> Vec<usize> {
        if slots.is_sorted_by_key(|&slot| self.ids[slot]) {
            return slots;
        }
        sorted_by(slots, |&slot| sort_key(self.ids[slot].0))
    }

    fn give_back_memory(&mut self) {
        shrink_if_mostly_empty(&mut self.ids);
        shrink_if_mostly_empty(&mut self.bodies);
        shrink_if_mostly_empty(&mut self.marks);
        shrink_if_mostly_empty(&mut self.details);
        shrink_if_sparse(&mut self.slots);
        self.drop_gone_from_lists();
    }
}

/// A number as a key for [`sorted_by`].
pub fn sort_key(number: u64) -> [i32; 3] {
    const PART_BITS: u32 = 22;
    [2, 1, 0].map(|part| (number >> (part * PART_BITS)) as i32 & ((1 << PART_BITS) - 1))
}
