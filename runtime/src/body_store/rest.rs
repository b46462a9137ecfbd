//! Bodies at rest, which are passed over until they or their surroundings change.

use foldhash::HashMap;
use voxrt_core::internal::{shrink_if_sparse, table_bytes};
use voxrt_core::{BlockBox, BlockPos, SectionPos};
use voxrt_physics::internal::{REST_MARGIN, surroundings};
use voxrt_physics::{Body, StepEvents};

use super::{BodyStore, Marks};

/// For each section, how many bodies at rest depend on it. So most edits need no search.
#[derive(Default)]
pub struct Sleepers(HashMap<SectionPos, u32>);

impl Sleepers {
    pub fn memory_bytes(&self) -> usize {
        table_bytes::<(SectionPos, u32)>(self.0.capacity())
    }

    fn add(&mut self, body: &Body) {
        for section in cells_around(body).sections() {
            *self.0.entry(section).or_default() += 1;
        }
    }

    fn remove(&mut self, body: &Body) {
        for section in cells_around(body).sections() {
            match self.0.get_mut(&section) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = self.0.remove(&section),
            }
        }
        shrink_if_sparse(&mut self.0);
    }
}

impl BodyStore {
    /// What each step of a body gives, if it is at rest.
    #[inline]
    pub fn rest_events(&self, slot: usize) -> Option<StepEvents> {
        let is_awake = self.marks[slot].has(Marks::AWAKE);
        if is_awake { None } else { Some(self.details[slot].rest_events) }
    }

    pub fn put_to_rest(&mut self, slot: usize, events: StepEvents) {
        if self.marks[slot].has(Marks::AWAKE) {
            self.marks[slot].clear(Marks::AWAKE);
            self.details[slot].rest_events = events;
            self.sleepers.add(&self.bodies[slot]);
        }
    }

    /// Wakes the bodies that depend on a section, which has changed.
    #[inline]
    pub fn wake_near_section(&mut self, section: SectionPos) {
        if !self.sleepers.0.is_empty() && self.sleepers.0.contains_key(&section) {
            let min = section.origin().to_array().map(f64::from);
            self.wake_near(min, min.map(|coordinate| coordinate + 16.0));
        }
    }

    /// The same for a box.
    pub fn wake_near(&mut self, min: [f64; 3], max: [f64; 3]) {
        if self.sleepers.0.is_empty() {
            return;
        }
        let searched = (min.map(|side| side - REST_MARGIN), max.map(|side| side + REST_MARGIN));
        for slot in self.slots_in(searched.0, searched.1) {
            let (least, greatest) = surroundings(&self.bodies[slot]);
            if (0..3).all(|axis| least[axis] <= max[axis] && min[axis] <= greatest[axis]) {
                self.wake(slot);
            }
        }
    }

    pub fn wake_all(&mut self) {
        self.wake_near([f64::NEG_INFINITY; 3], [f64::INFINITY; 3]);
    }

    pub(super) fn wake(&mut self, slot: usize) {
        if self.marks[slot].set(Marks::AWAKE) {
            self.sleepers.remove(&self.bodies[slot]);
        }
        self.activate(slot);
    }
}

fn cells_around(body: &Body) -> BlockBox {
    let (min, max) = surroundings(body);
    BlockBox::new(BlockPos::containing(min), BlockPos::containing(max))
}
