//! A client that plays inside another game, its *host*, and walks on that game's level.

use voxrt_core::{BlockId, BlockPos};
use voxrt_physics::{Body, ColliderId, ColliderMove, HitKind, HostGeometry, Ray, RayHit, Scene};
use voxrt_runtime::BodyId;

use super::Client;
use super::own_ground::CAN_BRING_GROUND;
use crate::Button;
use crate::error::Result;

/// The bit that is set in the id of each stand-in, and of no body of a server's.
const STAND_IN: u64 = 1 << 63;
/// The touches, the releases and the edits that are kept for the host. Past that, the oldest are dropped.
const MOST_KEPT: usize = 64;
/// Protected ground that is no more than this behind the target is the target.
const SAME_DISTANCE: f64 = 1e-6;

/// A press of a button on something of the host's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Attack or use.
    pub button: Button,
    /// The stand-in, the ground or the collider that the player pointed at.
    pub hit: RayHit,
}

#[derive(Debug, Default)]
pub struct Hosted {
    pub brings_ground: bool,
    pub is_held: bool,
    stand_ins: Vec<(BodyId, Body)>,
    protected: HostGeometry,
    touches: Vec<Touch>,
    releases: Vec<(u32, u32)>,
    edited: Vec<(BlockPos, BlockId)>,
}

/// A client that brings its own ground, to worlds with [`host_ground`](crate::WorldRules::host_ground).
#[easy_ext::ext(HostedExt)]
pub impl Client {
    /// Has it bring its own ground. Call this before [`Client::connect`]. A blind client brings none,
    /// and nor does one in WebAssembly.
    fn bring_ground(&mut self) {
        self.hosted.brings_ground = CAN_BRING_GROUND;
    }

    /// Whether it brings ground, has its body, and is in a world that allows that. Otherwise it is an
    /// ordinary client, and nothing of its host's has any effect.
    fn has_own_ground(&self) -> bool {
        self.predictor.steps_itself && self.mirror.ground.is_in_world()
    }

    /// The host's regions, water and colliders. They outlast worlds and connections.
    fn ground(&self) -> &HostGeometry {
        self.mirror.ground.get(&self.mirror.world)
    }

    /// The same, to change. The server is sent the regions that are in view.
    fn ground_mut(&mut self) -> &mut HostGeometry {
        self.mirror.ground.get_mut(&mut self.mirror.world)
    }

    /// Moves one of the host's colliders, which carries or pushes the player's body at once.
    fn move_own_collider(&mut self, id: ColliderId, to: ColliderMove) -> Result {
        let shove = self.ground_mut().move_collider(id, to)?;
        if self.has_own_ground() {
            self.predictor.shove(&self.mirror.world.scene(), &shove);
        }
        Ok(())
    }

    /// Its body, to teleport or to push, if it has its own ground. The server decides its abilities,
    /// effects and attributes, and puts its own back.
    fn own_body_mut(&mut self) -> Option<&mut Body> {
        self.has_own_ground().then(|| self.predictor.lend_body())
    }

    /// Whether the server has sent the sections around its body.
    fn has_surroundings(&self) -> bool {
        self.mirror.has_surroundings(&self.predictor.body)
    }

    /// How much of its next tick has passed, from 0 to just under 1.
    fn tick_fraction(&self) -> f64 {
        self.clock.fraction()
    }

    /// Sets whether ticks only turn the body. It keeps its velocity, and the view still follows it.
    fn hold(&mut self, is_held: bool) {
        self.hosted.is_held = is_held;
    }

    /// Sets the host's characters: bodies that are not drawn, that the player can point at, and that are
    /// in the way of placed blocks. The top bit of each id is set, if it was not.
    fn set_stand_ins(&mut self, mut bodies: Vec<(BodyId, Body)>) {
        for (id, _) in &mut bodies {
            id.0 |= STAND_IN;
        }
        self.hosted.stand_ins = bodies;
    }

    /// The presses since the last call that are for the host: of attack on a stand-in, and of use on a
    /// stand-in, the ground or a collider, unless an item placed, took or started anything.
    fn take_touches(&mut self) -> Vec<Touch> {
        std::mem::take(&mut self.hosted.touches)
    }

    /// For each sustained item that the player has let go of with the button since the last call, the
    /// item's id and the ticks that it was in use.
    fn take_releases(&mut self) -> Vec<(u32, u32)> {
        std::mem::take(&mut self.hosted.releases)
    }

    /// For each edit that it has sent since the last call, the cell and the block that was there.
    fn take_edited(&mut self) -> Vec<(BlockPos, BlockId)> {
        std::mem::take(&mut self.hosted.edited)
    }

    /// Copies of the triangles against which nothing may be placed.
    fn protected_ground_mut(&mut self) -> &mut HostGeometry {
        &mut self.hosted.protected
    }
}

impl Client {
    /// The bodies that may be within a distance of a point, the host's included.
    pub(super) fn bodies_near(&self, point: [f64; 3], distance: f64) -> Vec<(BodyId, Body)> {
        let mut bodies = self.others.near(point, distance);
        if self.has_own_ground() {
            bodies.extend_from_slice(&self.hosted.stand_ins);
        }
        bodies
    }

    /// Whether the player points at a stand-in.
    pub(super) fn points_at_stand_in(&self) -> bool {
        let body = self.hands.target.and_then(|hit| hit.body);
        self.has_own_ground() && body.is_some_and(|id| id.0 & STAND_IN != 0)
    }

    /// Whether protected ground is what the player points at, or lies before that.
    pub(super) fn points_at_protected_ground(&self) -> bool {
        let Some(target) = self.hands.target.filter(|_| self.has_own_ground()) else {
            return false;
        };
        let no_blocks = |_: BlockPos| BlockId::AIR;
        let scene = Scene::from_source(&no_blocks, self.mirror.world.blocks());
        let eye = self.predictor.body.eye();
        let ray = Ray::new(eye, self.predictor.look.direction(), target.distance + SAME_DISTANCE);
        matches!(scene.with_geometry(&self.hosted.protected).raycast(&ray), Ok(Some(_)))
    }

    /// Keeps a press for the host, if the player points at something of the host's.
    pub(super) fn note_touch(&mut self, button: Button) {
        let Some(hit) = self.hands.target.filter(|_| self.has_own_ground()) else { return };
        if matches!(hit.kind, HitKind::Geometry | HitKind::Collider) || self.points_at_stand_in() {
            keep(&mut self.hosted.touches, Touch { button, hit });
        }
    }

    /// Keeps the block of a cell for the host, before a prediction replaces it.
    pub(super) fn note_edit(&mut self, cell: BlockPos) {
        if CAN_BRING_GROUND && self.hosted.brings_ground {
            keep(&mut self.hosted.edited, (cell, self.mirror.world.get_block(cell)));
        }
    }

    /// Keeps it for the host that the player has let go of the item in use.
    pub(super) fn note_release(&mut self) {
        if CAN_BRING_GROUND && self.hosted.brings_ground {
            keep(&mut self.hosted.releases, (self.hands.used_item, self.hands.use_ticks));
        }
    }
}

fn keep<T>(kept: &mut Vec<T>, latest: T) {
    if kept.len() == MOST_KEPT {
        kept.remove(0);
    }
    kept.push(latest);
}
