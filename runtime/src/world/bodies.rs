//! The bodies in a world: adding, reading and finding them.

use voxrt_physics::internal::check_area;
use voxrt_physics::{Body, BodyId};

use super::World;
use super::obstacles::length;
use crate::allocation::check_allocatable_items;
use crate::error::Result;
use crate::{BodyInfo, NewBody};

/// Some fields of many bodies, in flat arrays. Each has an item for each body that was asked for.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyArrays {
    /// The centres of the feet.
    pub positions: Vec<[f64; 3]>,
    /// In blocks per tick.
    pub velocities: Vec<[f64; 3]>,
    /// In degrees.
    pub yaws: Vec<f32>,
    /// In degrees.
    pub pitches: Vec<f32>,
    /// Whether the ground stopped the last move.
    pub on_ground: Vec<bool>,
}

impl World {
    /// Adds a body. Unless it is [temporary](NewBody::temporary), it is saved with the world, and a
    /// world from [`Self::open`] unloads and loads it with its column, under the same id.
    pub fn add_body(&mut self, body: impl Into<NewBody>) -> BodyId {
        self.add_new_body(body.into())
    }

    /// Removes a body, also from the save, and returns it.
    pub fn remove_body(&mut self, id: BodyId) -> Result<Body> {
        Ok(self.remove_for_good(id)?.body)
    }

    /// A body, to read or to copy.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        Ok(self.bodies.at(self.bodies.slot_of(id)?))
    }

    /// A body, to teleport, push or restore.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<&mut Body> {
        let slot = self.bodies.slot_of(id)?;
        Ok(self.bodies.at_mut(slot))
    }

    /// A body's kind and data, and how the world treats it.
    pub fn body_info(&self, id: BodyId) -> Result<&BodyInfo> {
        Ok(self.bodies.info_at(self.bodies.slot_of(id)?))
    }

    /// Replaces that. It is saved as an edit is.
    ///
    /// # Errors
    /// If the kind or the data is too long, a number is out of range, or the world has no room for it.
    pub fn set_body_info(&mut self, id: BodyId, info: BodyInfo) -> Result {
        let slot = self.bodies.slot_of(id)?;
        info.check()?;
        let growth = info.heap_bytes().saturating_sub(self.bodies.info_at(slot).heap_bytes());
        self.check_room_if_needed(growth)?;
        info.give_size_to(self.bodies.at_mut(slot))?;
        self.bodies.set_info_at(slot, info);
        self.save_body(slot);
        Ok(())
    }

    /// Every body that is loaded, oldest first.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (BodyId, &Body)> {
        let slots = self.bodies.slots_by_age().into_iter();
        slots.map(|slot| (self.bodies.id_at(slot), self.bodies.at(slot)))
    }

    /// The bodies whose boxes overlap or touch the one between two corners, oldest first. The cost
    /// follows from those that are near.
    ///
    /// # Errors
    /// If a number is NaN, or `max` is less than `min`.
    pub fn bodies_in(&self, min: [f64; 3], max: [f64; 3]) -> Result<Vec<BodyId>> {
        check_area(min, max)?;
        Ok(self.bodies.slots_in(min, max).into_iter().map(|slot| self.bodies.id_at(slot)).collect())
    }

    /// The bodies of whose boxes any part is within a distance of a point, oldest first.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    pub fn bodies_near(&self, point: [f64; 3], radius: f64) -> Result<Vec<BodyId>> {
        voxrt_physics::internal::check_ball(point, radius)?;
        let mut slots =
            self.bodies.slots_in(point.map(|at| at - radius), point.map(|at| at + radius));
        slots.retain(|&slot| {
            let (min, max) = self.bodies.at(slot).bounds();
            let gap = |axis: usize| point[axis] - point[axis].clamp(min[axis], max[axis]);
            length([0, 1, 2].map(gap)) <= radius
        });
        Ok(slots.into_iter().map(|slot| self.bodies.id_at(slot)).collect())
    }

    /// Reads many bodies in one call, for a host that draws them.
    pub fn read_bodies(&self, ids: &[BodyId]) -> Result<BodyArrays> {
        check_allocatable_items(ids.len(), 2 * size_of::<BodyArrays>())?;
        let bodies = ids.iter().map(|&id| self.body(id)).collect::<Result<Vec<_>>>()?;
        Ok(BodyArrays {
            positions: bodies.iter().map(|body| body.position).collect(),
            velocities: bodies.iter().map(|body| body.velocity).collect(),
            yaws: bodies.iter().map(|body| body.yaw).collect(),
            pitches: bodies.iter().map(|body| body.pitch).collect(),
            on_ground: bodies.iter().map(|body| body.on_ground).collect(),
        })
    }

    fn add_new_body(&mut self, new: NewBody) -> BodyId {
        let id = self.bodies.add(new);
        self.save_body(self.bodies.len() - 1);
        id
    }

    pub(super) fn remove_for_good(&mut self, id: BodyId) -> Result<NewBody> {
        let (removed, saved_in) = self.bodies.remove(id)?;
        if let Some(column) = saved_in {
            self.write_body_record(column, id, None);
        }
        Ok(removed)
    }
}

/// Following a world's bodies, for a server.
#[easy_ext::ext(BodiesExt)]
pub impl World {
    /// Each body that has been added, loaded, changed, unloaded or removed since the last call. The first
    /// call gives all. One that has gone and come again may be listed twice.
    fn take_changed_bodies(&mut self) -> Vec<BodyId> {
        self.bodies.take_unreported()
    }

    /// Whether the world's limit on memory leaves room for a body's kind and data.
    fn check_room_for_body(&self, info: &BodyInfo) -> Result {
        self.check_room_if_needed(info.heap_bytes())
    }
}
