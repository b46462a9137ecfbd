//! A world's colliders and regions on their way to a client, and a client's regions on theirs to a server.

use serde::{Deserialize, Serialize};
use voxrt_core::SectionPos;
use voxrt_physics::Collider;
use voxrt_physics::internal::RegionPiece;

use super::{decode, encode_after};
use crate::NetError;
use crate::error::Result;

/// The bytes that give the length of a [`HostShape`].
const LENGTH_BYTES: usize = size_of::<u32>();
/// No [`HostShape`] is longer. That is more than the largest region has in one section.
const MAX_SHAPE_BYTES: usize = 128 << 20;

const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

/// The part of a batch that has the host's geometry. Its fields apply in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GeometryUpdate {
    /// The colliders that have been removed or are out of view.
    pub gone: Vec<u64>,
    /// The next bytes of a stream of [`HostShape`]s, each after its length. One may take many batches.
    #[serde(with = "serde_bytes")]
    pub shapes: Vec<u8>,
    /// The colliders that have moved in this tick, or have just been described.
    pub moves: Vec<SentMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HostShape {
    /// It is added with its first move.
    Collider { id: u64, boxes: Vec<[[f64; 3]; 2]>, triangles: Vec<[[f64; 3]; 3]> },
    /// All that regions have in a section, which may be nothing.
    Regions { section: SectionPos, pieces: Vec<RegionPiece> },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentMove {
    pub id: u64,
    pub pose: SentPose,
    /// Whether it has come from its last pose in one tick, and so may be expected to go on like that.
    pub is_steady: bool,
}

/// Where a collider is, to the last bit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentPose {
    pub position: [f64; 3],
    /// `None` if it is not turned.
    rotation: Option<[f64; 4]>,
}

impl HostShape {
    pub fn of_collider(id: u64, collider: &Collider) -> Self {
        let boxes = collider.boxes().iter().map(|part| [part.min, part.max]).collect();
        Self::Collider { id, boxes, triangles: collider.triangles().into() }
    }

    /// Its bytes after their length, unless they are too many.
    pub fn framed(&self) -> Option<Vec<u8>> {
        let mut bytes = encode_after(vec![0; LENGTH_BYTES], self);
        let length =
            Some(bytes.len() - LENGTH_BYTES).filter(|&length| length <= MAX_SHAPE_BYTES)?;
        bytes[..LENGTH_BYTES].copy_from_slice(&(length as u32).to_le_bytes());
        Some(bytes)
    }
}

/// Cuts a stream of bytes into [`HostShape`]s.
#[derive(Debug, Default)]
pub struct ShapeReader {
    /// The start of a shape whose end has yet to come.
    unfinished: Vec<u8>,
}

impl ShapeReader {
    /// Takes in the next bytes, and gives the shapes that end in them.
    pub fn read(&mut self, more: &[u8]) -> Result<Vec<HostShape>> {
        let mut bytes = std::mem::take(&mut self.unfinished);
        bytes.extend_from_slice(more);
        let mut rest = bytes.as_slice();
        let mut shapes = Vec::new();
        while let Some((&length, after)) = rest.split_first_chunk::<LENGTH_BYTES>() {
            let length = u32::from_le_bytes(length) as usize;
            if length > MAX_SHAPE_BYTES {
                return Err(NetError::Protocol("a message has a shape that is too large".into()));
            }
            let Some((shape, after)) = after.split_at_checked(length) else { break };
            shapes.push(decode(shape, MAX_SHAPE_BYTES)?);
            rest = after;
        }
        self.unfinished = if rest.len() == bytes.len() { bytes } else { rest.to_vec() };
        Ok(shapes)
    }
}

impl SentPose {
    pub fn of(collider: &Collider) -> Self {
        let rotation = Some(collider.rotation()).filter(|&rotation| rotation != NO_ROTATION);
        Self { position: collider.position(), rotation }
    }

    pub fn rotation(&self) -> [f64; 4] {
        self.rotation.unwrap_or(NO_ROTATION)
    }

    /// About the bytes that a move to it takes.
    pub fn sent_bytes(&self) -> usize {
        if self.rotation.is_some() { 60 } else { 28 }
    }
}
