//! Finding bodies by place. The index catches up with those that have moved only when it is searched,
//! so a host that never searches does not pay for it.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use voxrt_core::{BlockPos, ColumnPos};
use voxrt_physics::internal::PlaceIndex;
use voxrt_physics::{Body, BodyId, BodySource};

use super::{BodyStore, Marks};

#[derive(Default)]
pub struct Places {
    boxes: PlaceIndex,
    /// The feet as seen from above, once a column has been asked for.
    footprints: Option<PlaceIndex>,
    /// The bodies that may be elsewhere than these say.
    pub moved: Vec<BodyId>,
}

/// Places that a search can bring up to date although it only shares them. They are in one of the two
/// fields, or in neither while there has never been a body. Searches after the first take no lock.
#[derive(Default)]
pub struct LazyPlaces {
    current: OnceLock<Box<Places>>,
    behind: Mutex<Option<Box<Places>>>,
}

impl Places {
    pub fn push(&mut self, body: &Body) {
        let (min, max) = body.bounds();
        self.boxes.push(min, max);
        if let Some(footprints) = &mut self.footprints {
            footprints.push(footprint(body), footprint(body));
        }
    }

    pub fn swap_remove(&mut self, slot: usize) {
        self.boxes.swap_remove(slot);
        if let Some(footprints) = &mut self.footprints {
            footprints.swap_remove(slot);
        }
    }

    fn set(&mut self, slot: usize, body: &Body) {
        let (min, max) = body.bounds();
        self.boxes.set(slot, min, max);
        if let Some(footprints) = &mut self.footprints {
            footprints.set(slot, footprint(body), footprint(body));
        }
    }

    fn memory_bytes(&self) -> usize {
        self.boxes.memory_bytes()
            + self.footprints.as_ref().map_or(0, PlaceIndex::memory_bytes)
            + self.moved.capacity() * size_of::<BodyId>()
    }
}

impl LazyPlaces {
    pub fn get_mut(&mut self) -> &mut Places {
        let behind = self.behind.get_mut().unwrap_or_else(PoisonError::into_inner);
        behind.get_or_insert_with(|| self.current.take().unwrap_or_default())
    }

    pub fn memory_bytes(&self) -> usize {
        match self.current.get() {
            Some(places) => places.memory_bytes(),
            None => self.behind().as_ref().map_or(0, |places| places.memory_bytes()),
        }
    }

    fn behind(&self) -> MutexGuard<'_, Option<Box<Places>>> {
        self.behind.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BodyStore {
    /// The slots of the bodies whose boxes touch one, oldest first.
    pub fn slots_in(&self, min: [f64; 3], max: [f64; 3]) -> Vec<usize> {
        let mut slots = Vec::new();
        self.current_places().boxes.each_in(min, max, &mut |slot| slots.push(slot));
        self.sorted_by_age(slots)
    }

    /// The bodies whose feet are in a column, at any height, oldest first.
    pub fn ids_in_column(&mut self, column: ColumnPos) -> Vec<BodyId> {
        if self.ids.is_empty() {
            return Vec::new();
        }
        self.places.get_mut().footprints.get_or_insert_with(|| {
            let mut footprints = PlaceIndex::default();
            for point in self.bodies.iter().map(footprint) {
                footprints.push(point, point);
            }
            footprints
        });
        let [x, z] = [column.x, column.z].map(|coordinate| f64::from(coordinate) * 16.0);
        let mut slots = Vec::new();
        if let Some(footprints) = &self.current_places().footprints {
            footprints
                .each_in([x, 0.0, z], [x + 16.0, 0.0, z + 16.0], &mut |slot| slots.push(slot));
        }
        slots.retain(|&slot| self.column_at(slot) == column);
        self.sorted_by_age(slots).into_iter().map(|slot| self.ids[slot]).collect()
    }

    pub fn column_at(&self, slot: usize) -> ColumnPos {
        BlockPos::containing(self.bodies[slot].position).section().column()
    }

    fn current_places(&self) -> &Places {
        self.places.current.get_or_init(|| {
            let mut places = self.places.behind().take().unwrap_or_default();
            while let Some(id) = places.moved.pop() {
                if let Ok(slot) = self.slot_of(id) {
                    places.set(slot, &self.bodies[slot]);
                    self.marks[slot].clear(Marks::UNINDEXED);
                }
            }
            places
        })
    }
}

/// Projectiles are left out: they stop no ray, and are in the way of no block.
impl BodySource for BodyStore {
    fn for_each_body_in(&self, min: [f64; 3], max: [f64; 3], visit: &mut dyn FnMut(BodyId, &Body)) {
        self.current_places().boxes.each_in(min, max, &mut |slot| {
            if !self.flies(slot) {
                visit(self.ids[slot], &self.bodies[slot]);
            }
        });
    }

    fn for_each_body_along(
        &self,
        origin: [f64; 3],
        direction: [f64; 3],
        reach: f64,
        visit: &mut dyn FnMut(BodyId, &Body) -> f64,
    ) {
        self.current_places().boxes.each_along(origin, direction, reach, &mut |slot| {
            if self.flies(slot) { reach } else { visit(self.ids[slot], &self.bodies[slot]) }
        });
    }
}

fn footprint(body: &Body) -> [f64; 3] {
    let [x, _, z] = body.position;
    [x, 0.0, z]
}
