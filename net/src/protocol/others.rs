//! The stream that tells a client of the other bodies in its view, and of its world's players.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodySize, MAX_BODY_SIZE, Pose};
use voxrt_runtime::{BodyInfo, Motion};

use super::SentCrack;

const POSITION_STEPS_PER_BLOCK: f64 = 1024.0;
const SIZE_STEPS_PER_BLOCK: f32 = 256.0;
const YAW_STEPS_PER_TURN: f32 = 256.0;

/// A short number for a body in view. It is given to another body once this one has gone.
pub type Handle = u32;

/// What has changed since the last such message. Its parts apply in the order of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OthersUpdate {
    /// Counts from 1 on each connection.
    pub number: u64,
    /// If the stream starts again: the handle and the id of each body that may stay on screen. The
    /// client forgets every other body, and all players.
    pub restart: Option<Vec<(Handle, u64)>>,
    pub players: Option<Arc<RosterChange>>,
    /// The bodies that have left the view or the world.
    pub gone: Vec<Handle>,
    /// One [`Description`] after another. They are bytes, so that each is encoded once for all clients.
    #[serde(with = "serde_bytes")]
    pub descriptions: Vec<u8>,
    pub moves: Vec<Moves>,
}

impl OthersUpdate {
    pub fn is_empty(&self) -> bool {
        // A description comes with a move.
        self.restart.is_none()
            && self.players.is_none()
            && self.gone.is_empty()
            && self.moves.iter().all(|moves| moves.bytes.is_empty())
    }

    /// Empties it, and keeps the room of its bytes.
    pub fn clear(&mut self) {
        self.restart = None;
        self.players = None;
        self.gone.clear();
        self.descriptions.clear();
        self.moves.iter_mut().for_each(|moves| moves.bytes.clear());
    }
}

/// The players that have come to a world, changed their names and left, each by the id of its body.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RosterChange {
    pub joined: Vec<(u64, String)>,
    pub renamed: Vec<(u64, String)>,
    /// Sorted.
    pub left: Vec<u64>,
}

/// Bodies that are sent equally often.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    /// About the ticks until they are sent again, if they keep moving.
    pub interval: u8,
    /// One [`Move`] after another, likewise encoded once.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// What seldom changes of a body.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub handle: Handle,
    pub id: u64,
    /// The point that its moves count from.
    pub anchor: Steps,
    pub shape: Shape,
    /// Counts its swings.
    pub swings: u8,
    pub kind: String,
    /// Its name, if it is a player.
    pub name: Option<String>,
    /// The names of the blocks in its main hand and its off hand. A dropped item holds itself.
    pub held: [Option<String>; 2],
    pub crack: Option<SentCrack>,
    /// The number of its skin, or 0 for the default.
    pub skin: u32,
}

/// A point of the world, in 1024ths of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps([i64; 3]);

impl Steps {
    pub fn nearest(position: [f64; 3]) -> Self {
        Self(position.map(|blocks| (blocks * POSITION_STEPS_PER_BLOCK).round() as i64))
    }

    pub fn position(self) -> DVec3 {
        DVec3::from(self.0.map(|steps| steps as f64)) / POSITION_STEPS_PER_BLOCK
    }
}

/// The room that a body takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub pose: Pose,
    /// The width and the height in 256ths of a block, unless it has a player's.
    size: Option<[u16; 2]>,
    /// A projectile or a dropped item takes none: it stops no ray, and is in the way of no block.
    pub takes_no_room: bool,
}

impl Shape {
    pub fn of(body: &Body, info: &BodyInfo) -> Self {
        let steps = |side: f32| (side.min(MAX_BODY_SIZE) * SIZE_STEPS_PER_BLOCK) as u16;
        let has_own_size = body.size.is_some() || body.attributes.scale != 1.0;
        let size = has_own_size.then(|| [body.size().width, body.size().height].map(steps));
        Self { pose: body.pose, size, takes_no_room: matches!(info.motion, Motion::Projectile(_)) }
    }

    pub fn is_a_players(self) -> bool {
        self.size.is_none()
    }

    /// A body of this shape, unless none can have it or be there.
    pub fn body_at(self, position: [f64; 3]) -> Option<Body> {
        let side = |steps: u16| f32::from(steps) / SIZE_STEPS_PER_BLOCK;
        let body = Body::default().with(|body| {
            body.position = position;
            body.pose = self.pose;
            body.size = self.size.map(|[width, height]| BodySize::new(side(width), side(height)));
        });
        body.ok()
    }
}

/// Where a body is and looks, as coarsely as is enough to draw it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub handle: Handle,
    /// From its anchor, in 1024ths of a block. Each is a little-endian `i16`.
    offset: [[u8; 2]; 3],
    /// In 256ths of a turn.
    yaw: u8,
    /// In degrees.
    pitch: i8,
}

impl Move {
    /// The most bytes that one takes.
    pub const MOST_BYTES: usize = 13;

    /// The move of a body, unless it has strayed too far from the anchor.
    pub fn of(handle: Handle, body: &Body, anchor: Steps) -> Option<Self> {
        let Steps(position) = Steps::nearest(body.position);
        let along = |axis: usize| i16::try_from(position[axis] - anchor.0[axis]).ok();
        let yaw_steps = f64::from(body.yaw) / 360.0 * f64::from(YAW_STEPS_PER_TURN);
        Some(Self {
            handle,
            offset: [along(0)?, along(1)?, along(2)?].map(i16::to_le_bytes),
            yaw: yaw_steps.round().rem_euclid(YAW_STEPS_PER_TURN.into()) as u8,
            pitch: body.pitch.round() as i8,
        })
    }

    pub fn position(self, anchor: Steps) -> DVec3 {
        let offset = Steps(self.offset.map(|bytes| i16::from_le_bytes(bytes).into()));
        anchor.position() + offset.position()
    }

    /// In degrees, from 0 to 360.
    pub fn yaw(self) -> f32 {
        f32::from(self.yaw) * 360.0 / YAW_STEPS_PER_TURN
    }

    /// In degrees.
    pub fn pitch(self) -> f32 {
        self.pitch.clamp(-90, 90).into()
    }
}
