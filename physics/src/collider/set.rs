//! The colliders of a scene, by id and by place.

use foldhash::HashMap;
use glam::DVec3;
use voxrt_core::internal::{shrink_if_sparse, table_bytes};

use super::{Collider, ColliderId, ColliderMove, Part, Shove};
use crate::aabb::Aabb;
use crate::error::Result;
use crate::host::Stamp;
use crate::places::{PlaceIndex, shrink_if_mostly_empty};
use crate::{PhysicsError, Problem};

#[derive(Clone, Debug, Default)]
pub(crate) struct ColliderSet {
    /// Dense, and in step with `places`.
    colliders: Vec<(ColliderId, Collider)>,
    places: PlaceIndex,
    slots: HashMap<u64, u32>,
    /// The last id that the set has chosen itself.
    last_id: u64,
    shape_bytes: usize,
}

impl ColliderSet {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ColliderId, &Collider)> {
        self.colliders.iter().map(|(id, collider)| (*id, collider))
    }

    pub fn get(&self, id: ColliderId) -> Result<&Collider> {
        Ok(&self.colliders[self.slot_of(id)?].1)
    }

    pub fn add(&mut self, mut collider: Collider) -> Result<ColliderId> {
        let id = match collider.id {
            Some(ColliderId(0)) => return Err(PhysicsError::new("id", Problem::Zero)),
            Some(id) if self.slots.contains_key(&id.0) => {
                return Err(PhysicsError::new("id", Problem::TakenId(id)));
            }
            Some(id) => id,
            None => self.unused_id(),
        };
        let (min, max) = collider.bounds();
        collider.arrival = Stamp::new();
        self.places.push(min, max);
        self.slots.insert(id.0, self.colliders.len() as u32);
        self.shape_bytes += collider.shape.memory_bytes();
        self.colliders.push((id, collider));
        Ok(id)
    }

    pub fn remove(&mut self, id: ColliderId) -> Result<Collider> {
        let slot = self.slot_of(id)?;
        let (_, collider) = self.colliders.swap_remove(slot);
        self.places.swap_remove(slot);
        self.slots.remove(&id.0);
        if let Some((moved, _)) = self.colliders.get(slot) {
            self.slots.insert(moved.0, slot as u32);
        }
        self.shape_bytes -= collider.shape.memory_bytes();
        shrink_if_sparse(&mut self.slots);
        shrink_if_mostly_empty(&mut self.colliders);
        Ok(collider)
    }

    /// Removes all. Their ids are not chosen again.
    pub fn clear(&mut self) {
        *self = Self { last_id: self.last_id, ..Self::default() };
    }

    pub fn move_to(&mut self, id: ColliderId, to: &ColliderMove) -> Result<Shove> {
        let slot = self.slot_of(id)?;
        let collider = &mut self.colliders[slot].1;
        let end = collider.transform.moved(to)?;
        let start = if to.teleport { end } else { collider.transform };
        let shove = Shove::new(id, collider.shape.clone(), start, end)?;
        collider.transform = end;
        if to.teleport {
            collider.arrival = Stamp::new();
        }
        let (min, max) = collider.bounds();
        self.places.set(slot, min, max);
        Ok(shove)
    }

    /// Visits the colliders whose bounds touch an area.
    pub fn each_near(&self, area: &Aabb, visit: &mut dyn FnMut(ColliderId, &Collider)) {
        self.places.each_touching(area, &mut |slot| {
            let (id, collider) = &self.colliders[slot];
            visit(*id, collider);
        });
    }

    /// Visits at least the parts that touch an area, but for those of one collider.
    pub fn each_part_near(
        &self,
        area: &Aabb,
        ignored: Option<ColliderId>,
        visit: &mut dyn FnMut(ColliderId, &Part),
    ) {
        self.each_near(area, &mut |id, collider| {
            if Some(id) != ignored {
                collider.placed().each_part_near(area, &mut |part| visit(id, part));
            }
        });
    }

    /// Visits at least the parts that a ray meets. Each visit gives how far the ray still matters.
    pub fn each_part_along(
        &self,
        origin: DVec3,
        direction: DVec3,
        mut reach: f64,
        visit: &mut dyn FnMut(ColliderId, &Part) -> f64,
    ) {
        self.places.each_along(origin.into(), direction.into(), reach, &mut |slot| {
            let (id, collider) = &self.colliders[slot];
            collider.placed().each_part_along(origin, direction, reach, &mut |part| {
                reach = visit(*id, part);
                reach
            });
            reach
        });
    }

    /// The least id of the colliders that overlap an area, but for one.
    pub fn overlapping(&self, area: &Aabb, ignored: Option<ColliderId>) -> Option<ColliderId> {
        let mut least: Option<ColliderId> = None;
        self.each_part_near(area, ignored, &mut |id, part| {
            if least.is_none_or(|least| id < least) && part.overlaps(area) {
                least = Some(id);
            }
        });
        least
    }

    pub fn memory_bytes(&self) -> usize {
        self.shape_bytes
            + self.colliders.capacity() * size_of::<(ColliderId, Collider)>()
            + self.places.memory_bytes()
            + table_bytes::<(u64, u32)>(self.slots.capacity())
    }

    fn slot_of(&self, id: ColliderId) -> Result<usize> {
        let slot = self.slots.get(&id.0).map(|&slot| slot as usize);
        slot.ok_or(PhysicsError::new("id", Problem::NoSuchCollider(id)))
    }

    fn unused_id(&mut self) -> ColliderId {
        self.last_id += 1;
        while self.slots.contains_key(&self.last_id) {
            self.last_id += 1;
        }
        ColliderId(self.last_id)
    }
}

impl Collider {
    pub(crate) fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.shape.memory_bytes()
    }
}
