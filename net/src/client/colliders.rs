//! A client's copies of its server's colliders, which it predicts together with its body.
//!
//! A client's body is some controls ahead of the server's. So each collider that is moving is taken to
//! go on as it did in the server's last tick, by one such move for each of those controls.

use foldhash::HashMap;
use glam::{DQuat, DVec3};
use voxrt_core::internal::sorted_by;
use voxrt_physics::internal::ColliderMoveExt;
use voxrt_physics::{Body, Collider, ColliderId, ColliderMove};
use voxrt_runtime::World;
use voxrt_runtime::internal::sort_key;

use super::prediction::{faded, with_glide};
use crate::error::Result;
use crate::protocol::SentMove;

/// If the server falls silent, a collider stops after this many ticks.
const MOST_TICKS_AHEAD: u32 = 20;

/// A collider in view, where it should be drawn in this frame. Its shape is in the client's world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnCollider {
    /// Its id, in the server's world and in the client's.
    pub id: ColliderId,
    /// Where its origin is.
    pub position: [f64; 3],
    /// How it is turned: the x, y, z and w of a quaternion.
    pub rotation: [f64; 4],
}

#[derive(Debug, Default)]
pub struct Colliders {
    tracks: HashMap<u64, Track>,
    /// Those that move, or that have yet to settle where the server has them. The rest cost nothing.
    lively: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    position: DVec3,
    rotation: DQuat,
}

#[derive(Debug)]
struct Track {
    /// Where the server last had it, and a tick before that.
    latest: Pose,
    previous: Pose,
    /// Whether `latest` has come since the last state.
    is_news: bool,
    /// Whether it has been teleported since then.
    has_jumped: bool,
    is_lively: bool,
    /// Where the client's world has it, and had it a tick before.
    now: Pose,
    earlier: Pose,
    ticks_ahead: u32,
    /// Where that world had it before the last replay.
    overruled: Pose,
    /// From where it is to where it is drawn.
    offset: DVec3,
}

impl Colliders {
    pub fn add(&mut self, world: &mut World, id: u64, shape: Collider, first: &SentMove) -> Result {
        self.remove(world, id);
        let pose = place(world, shape.with_id(ColliderId(id)), first)?;
        let track = Track {
            latest: pose,
            previous: pose,
            is_news: false,
            has_jumped: false,
            is_lively: false,
            now: pose,
            earlier: pose,
            ticks_ahead: 0,
            overruled: pose,
            offset: DVec3::ZERO,
        };
        self.tracks.insert(id, track);
        Ok(())
    }

    pub fn remove(&mut self, world: &mut World, id: u64) {
        _ = world.remove_collider(ColliderId(id));
        if self.tracks.remove(&id).is_some_and(|track| track.is_lively) {
            self.lively.retain(|&other| other != id);
        }
    }

    pub fn clear(&mut self, world: &mut World) {
        for id in std::mem::take(self).tracks.into_keys() {
            _ = world.remove_collider(ColliderId(id));
        }
    }

    /// Notes where the server has a collider. That takes effect with the state of its tick.
    pub fn hear(&mut self, sent: &SentMove) -> Result {
        let Some(track) = self.tracks.get_mut(&sent.id) else { return Ok(()) };
        let pose = Pose::checked(sent)?;
        track.previous = if sent.is_steady { track.latest } else { pose };
        track.latest = pose;
        track.is_news = true;
        track.has_jumped |= !sent.is_steady;
        if !std::mem::replace(&mut track.is_lively, true) {
            self.lively.push(sent.id);
        }
        Ok(())
    }

    /// Puts each where the server had it in the tick of a state.
    pub fn rewind(&mut self, world: &mut World) {
        self.each_lively(|id, track| {
            if !std::mem::take(&mut track.is_news) {
                track.previous = track.latest;
            }
            track.overruled = track.now;
            track.now = track.latest;
            track.earlier = track.previous;
            track.ticks_ahead = 0;
            _ = world.geometry_mut().move_collider(id, track.now.as_move().teleport(true));
        });
    }

    /// Moves each on by a tick, and has it shove the body.
    pub fn advance(&mut self, world: &mut World, body: &mut Body) {
        self.each_lively(|id, track| {
            track.earlier = track.now;
            if track.previous == track.latest
                || track.is_news
                || track.ticks_ahead == MOST_TICKS_AHEAD
            {
                return;
            }
            let next = track.now.moved_as(&track.previous, &track.latest);
            if let Ok(shove) = world.geometry_mut().move_collider(id, next.as_move()) {
                world.scene().shove(body, &shove);
                track.now = next;
                track.ticks_ahead += 1;
            }
        });
    }

    /// Ends a replay. Each stays where it was drawn, and glides from there to where it now is.
    pub fn finish_replay(&mut self) {
        self.each_lively(|_, track| {
            let glide = with_glide(track.offset, track.overruled.position - track.now.position);
            track.offset = if std::mem::take(&mut track.has_jumped) { DVec3::ZERO } else { glide };
            let is_still = track.previous == track.latest && track.overruled == track.now;
            track.is_lively = !is_still || track.offset != DVec3::ZERO;
        });
        self.lively.retain(|id| self.tracks.get(id).is_some_and(|track| track.is_lively));
    }

    /// How far the last replay has moved a point that is fixed to a collider.
    pub fn shift_of(&self, id: ColliderId, point: [f64; 3]) -> DVec3 {
        let Some(Track { overruled, now, .. }) = self.tracks.get(&id.0) else { return DVec3::ZERO };
        let local = overruled.rotation.conjugate() * (DVec3::from(point) - overruled.position);
        now.position + now.rotation * local - DVec3::from(point)
    }

    pub fn fade(&mut self, seconds: f64) {
        self.each_lively(|_, track| track.offset = faded(track.offset, seconds));
    }

    /// All of them by their ids, a fraction of the way through a tick.
    pub fn drawn(&self, fraction: f64) -> Vec<DrawnCollider> {
        let drawn =
            self.tracks.iter().map(|(&id, Track { earlier, now, offset, .. })| DrawnCollider {
                id: ColliderId(id),
                position: (earlier.position.lerp(now.position, fraction) + *offset).into(),
                rotation: earlier.rotation.lerp(now.rotation, fraction).to_array(),
            });
        sorted_by(drawn, |drawn| sort_key(drawn.id.0))
    }

    fn each_lively(&mut self, mut visit: impl FnMut(ColliderId, &mut Track)) {
        for id in &self.lively {
            if let Some(track) = self.tracks.get_mut(id) {
                visit(ColliderId(*id), track);
            }
        }
    }
}

impl Pose {
    /// The pose of a move, if a collider can have it.
    fn checked(sent: &SentMove) -> Result<Self> {
        let (position, rotation) =
            ColliderMove::to(sent.pose.position).rotation(sent.pose.rotation()).checked_pose()?;
        Ok(Self { position: position.into(), rotation: DQuat::from_array(rotation) })
    }

    fn as_move(&self) -> ColliderMove {
        ColliderMove::to(self.position.into()).rotation(self.rotation.to_array())
    }

    /// Where the move between two poses leads from this one.
    fn moved_as(&self, from: &Self, to: &Self) -> Self {
        let position = self.position + (to.position - from.position);
        if from.rotation == to.rotation {
            return Self { position, ..*self };
        }
        Self {
            position,
            rotation: (to.rotation * from.rotation.conjugate() * self.rotation).normalize(),
        }
    }
}

/// Adds a collider to a world where a move has it.
fn place(world: &mut World, shape: Collider, sent: &SentMove) -> Result<Pose> {
    let pose = Pose::checked(sent)?;
    let id = world.add_collider(shape)?;
    world.geometry_mut().move_collider(id, pose.as_move().teleport(true))?;
    Ok(pose)
}
