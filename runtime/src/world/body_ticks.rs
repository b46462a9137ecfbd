//! The bodies that a world's tick moves: passive ones, and projectiles.

use voxrt_physics::internal::{StepEventsExt, StuckExt, may_rest};
use voxrt_physics::{BodyId, Flight, HitKind, Input, Projectile, RayHit, StepEvents};

use super::{World, WorldTick};
use crate::error::Result;
use crate::{BodyInfo, Motion};

/// A projectile's arrival.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileHit {
    /// The projectile. It has been removed, unless it is stuck.
    pub projectile: BodyId,
    /// Its kind and its data, and its shooter.
    pub info: BodyInfo,
    /// The block, region, collider or body that it has hit.
    pub hit: RayHit,
    /// The velocity that it came with.
    pub velocity: [f64; 3],
    /// Whether it stays where it has hit.
    pub is_stuck: bool,
}

/// The second half of a tick alone, for a server whose blocks do not act.
#[easy_ext::ext(BodyTicksExt)]
pub impl World {
    /// Moves the passive bodies, and then the projectiles.
    fn tick_bodies(&mut self) -> Result<WorldTick> {
        self.wake_where_geometry_changed();
        let mut report = WorldTick::default();
        if !self.bodies.has_active() {
            return Ok(report);
        }
        let mut steps = Vec::new();
        let mut projectiles = Vec::new();
        for id in self.bodies.take_active() {
            match self.body_info(id)?.motion {
                Motion::Stepped => {}
                Motion::Passive => steps.push((id, Input::new())),
                Motion::Projectile(projectile) => projectiles.push((id, projectile)),
            }
        }
        report.awake = steps.len() + projectiles.len();
        for (&(id, _), events) in steps.iter().zip(self.step_all(&steps)?) {
            if !events.is_quiet() {
                report.events.push((id, events));
            }
        }
        for (id, projectile) in projectiles {
            self.tick_projectile(id, &projectile, &mut report)?;
        }
        Ok(report)
    }
}

impl World {
    fn tick_projectile(
        &mut self,
        id: BodyId,
        projectile: &Projectile,
        report: &mut WorldTick,
    ) -> Result {
        let slot = self.bodies.slot_of(id)?;
        let mut body = *self.bodies.at(slot);
        if self.scene().holds_stuck(&body) {
            self.put_to_rest(slot, StepEvents::default());
            return Ok(());
        }
        if projectile.lifetime == 0 {
            report.expired.push(id);
            return self.remove_for_good(id).map(drop);
        }
        match self.scene().fly(&mut body, projectile)? {
            Flight::Waiting(_) if may_rest(&body) => self.put_to_rest(slot, StepEvents::default()),
            Flight::Waiting(_) => self.bodies.activate(slot),
            Flight::Hit(hit) => {
                let is_stuck = projectile.sticks && hit.kind != HitKind::Body;
                let info = self.bodies.info_at(slot).clone();
                report.hits.push(ProjectileHit {
                    projectile: id,
                    info,
                    hit,
                    velocity: body.velocity,
                    is_stuck,
                });
                if !is_stuck {
                    return self.remove_for_good(id).map(drop);
                }
                body.edit(|body| {
                    body.velocity = [0.0; 3];
                    body.on_ground = true;
                })?;
                *self.bodies.at_mut(slot) = body;
            }
            _ => {
                *self.bodies.at_mut(slot) = body;
                if let Motion::Projectile(projectile) = self.bodies.motion_at_mut(slot) {
                    projectile.lifetime -= 1;
                }
            }
        }
        Ok(())
    }
}
