//! Adding, moving and removing the colliders of a host's geometry.

use super::{HostGeometry, Stamp};
use crate::aabb::Aabb;
use crate::error::Result;
use crate::{Collider, ColliderId, ColliderMove, Shove};

impl HostGeometry {
    /// Adds a collider, and gives its id. A body that it overlaps can walk out of it.
    ///
    /// # Errors
    /// If it was given an id that is 0 or in use, or its world has no room for it.
    pub fn add_collider(&mut self, collider: Collider) -> Result<ColliderId> {
        self.check_memory_limit("a collider", collider.memory_bytes())?;
        let bounds = collider.bounds();
        let id = self.colliders.add(collider)?;
        self.note_change(bounds);
        Ok(id)
    }

    /// Moves a collider. No body moves until [`Scene::shove`](crate::Scene::shove) is given the result.
    ///
    /// # Errors
    /// If there is no such collider, a number is not finite or out of range, or a move that is no
    /// teleport is longer than [`MAX_SPEED`](crate::MAX_SPEED).
    pub fn move_collider(&mut self, id: ColliderId, to: impl Into<ColliderMove>) -> Result<Shove> {
        let pose_of = |collider: &Collider| (collider.position(), collider.rotation());
        let before = self.colliders.get(id)?.clone();
        let shove = self.colliders.move_to(id, &to.into())?;
        let after = self.colliders.get(id)?;
        if pose_of(after) != pose_of(&before) {
            self.note_change(after.bounds());
            self.note_change(before.bounds());
        }
        Ok(shove)
    }

    /// Removes a collider, and returns it.
    pub fn remove_collider(&mut self, id: ColliderId) -> Result<Collider> {
        let collider = self.colliders.remove(id)?;
        self.note_change(collider.bounds());
        Ok(collider)
    }

    /// A collider, to read where it is.
    pub fn collider(&self, id: ColliderId) -> Result<&Collider> {
        self.colliders.get(id)
    }

    /// Every collider.
    pub fn colliders(&self) -> impl ExactSizeIterator<Item = (ColliderId, &Collider)> {
        self.colliders.iter()
    }

    fn note_change(&mut self, (min, max): ([f64; 3], [f64; 3])) {
        self.changes.add(Aabb::between(min, max));
        self.colliders_stamp = Stamp::new();
    }
}
