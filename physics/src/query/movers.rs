//! A ray against what moves: colliders and bodies. They are searched after the cells, and only as
//! far as the ray got there.

use super::march::March;
use crate::collider::{ColliderSet, Part};
use crate::{BodySource, HitKind, RayHit};

impl March<'_> {
    #[inline(never)]
    pub(super) fn test_colliders(&mut self, colliders: &ColliderSet) {
        let (origin, direction) = (self.origin, self.direction);
        colliders.each_part_along(origin, direction, self.reach_left(), &mut |id, part| {
            let named = |hit| RayHit { kind: HitKind::Collider, collider: Some(id), ..hit };
            if let Part::Box(bounds) = part {
                self.keep_mover(self.enter_box(bounds).map(named));
            } else if part.encloses(origin) {
                self.keep_mover(Some(named(self.hit_from_inside())));
            } else {
                part.each_triangle(Some(direction), &mut |triangle| {
                    self.keep_mover(self.meet_triangle(triangle).map(named));
                });
            }
            self.reach_left()
        });
    }

    #[inline(never)]
    pub(super) fn test_bodies(&mut self, bodies: &dyn BodySource) {
        let (origin, direction) = (self.origin.into(), self.direction.into());
        bodies.for_each_body_along(origin, direction, self.reach_left(), &mut |id, body| {
            if Some(id) != self.ray.caster {
                let hit = self.enter_box(&body.size().box_at(body.position.into()));
                self.keep_mover(hit.map(|hit| RayHit {
                    kind: HitKind::Body,
                    body: Some(id),
                    ..hit
                }));
            }
            self.reach_left()
        });
    }

    fn reach_left(&self) -> f64 {
        self.nearest.map_or(self.ray.reach, |hit| hit.distance)
    }

    /// At one distance, a body comes before a collider and that before a cell. Of two of one kind, the
    /// lesser id does, so that the order of the search does not matter.
    fn keep_mover(&mut self, hit: Option<RayHit>) {
        let rank = |hit: &RayHit| {
            let body = hit.body.map_or(u64::MAX, |id| id.0);
            (hit.distance, body, hit.collider.map_or(u64::MAX, |id| id.0))
        };
        if let Some(hit) = hit
            && hit.distance <= self.ray.reach
            && self.nearest.is_none_or(|nearest| rank(&hit) < rank(&nearest))
        {
            self.nearest = Some(hit);
        }
    }
}
