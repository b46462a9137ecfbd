//! Where host geometry has changed, for a world to wake the bodies that rest there.

use arrayvec::ArrayVec;

use crate::aabb::Aabb;

/// More boxes than this are merged into one.
const MOST_AREAS: usize = 8;

/// Boxes around all that has changed since they were last taken.
#[derive(Debug)]
pub(super) struct ChangedAreas(ArrayVec<Aabb, MOST_AREAS>);

impl ChangedAreas {
    pub fn add(&mut self, area: Aabb) {
        if self.0.is_full() {
            let all = self.0.drain(..).fold(Aabb::EMPTY, |all, one| all.union(&one));
            self.0.push(all);
        }
        self.0.push(area);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pop(&mut self) -> Option<Aabb> {
        self.0.pop()
    }
}

/// A new geometry may be put in the place of any other, and so differs everywhere.
impl Default for ChangedAreas {
    fn default() -> Self {
        Self(ArrayVec::from_iter([Aabb::EVERYWHERE]))
    }
}

/// So may a copy.
impl Clone for ChangedAreas {
    fn clone(&self) -> Self {
        Self::default()
    }
}
