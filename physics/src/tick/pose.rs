//! Whether a body stands, crouches or lies flat.

use super::Tick;
use crate::Pose;
use crate::aabb::CONTACT;
use crate::world::Surroundings;

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    /// Takes the pose that the body wants, or a lower one where that does not fit.
    pub(super) fn update_pose(&mut self) {
        for pose in [self.wanted_pose(), Pose::Crouching, Pose::Swimming] {
            if self.fits(pose) {
                self.body.pose = pose;
                return;
            }
        }
    }

    #[inline(always)]
    fn wanted_pose(&self) -> Pose {
        let body = &self.body;
        if body.gliding {
            Pose::Gliding
        } else if body.swimming {
            Pose::Swimming
        } else if body.sneak_held && !body.flying {
            Pose::Crouching
        } else {
            Pose::Standing
        }
    }

    /// Whether the body crouches or crawls, which slows it.
    pub(super) fn is_crouching_or_crawling(&self) -> bool {
        let body = &self.body;
        let is_flat = body.pose == Pose::Swimming || (body.pose == Pose::Gliding && !body.gliding);
        if is_flat && !body.in_water {
            return true;
        }
        if body.flying || body.swimming {
            return false;
        }
        (body.sneak_held || !self.fits(Pose::Standing)) && self.fits(Pose::Crouching)
    }

    #[inline(always)]
    fn fits(&self, pose: Pose) -> bool {
        (S::PLAIN && self.has_room && pose == self.body.pose) || self.has_room_for(pose)
    }

    #[inline(never)]
    fn has_room_for(&self, pose: Pose) -> bool {
        let bounds = self.body.size_in(pose).box_at(self.position);
        self.space.is_free(&bounds.shrunk(CONTACT))
    }
}
