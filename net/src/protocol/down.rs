//! What a server sends.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use voxrt_core::{BlockId, ColumnPos, SectionPos};
use voxrt_physics::Pose;
use voxrt_runtime::Dimension;
use voxrt_runtime::internal::CompressedSection;

use super::Radii;
use crate::{Item, Mining, Slot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Down {
    /// The last message, with the reason. Every version has it first.
    Goodbye(String),
    Welcome {
        reach: f64,
        worlds: Vec<String>,
    },
    Batch(Batch),
    State(State),
    /// The other bodies in view. Their positions count from the origin of a section.
    Bodies {
        tick: u64,
        origin: SectionPos,
        bodies: Vec<Seen>,
    },
    /// Every player in the world: its body and its name.
    Players(Vec<(u64, String)>),
    Item(Slot, Item),
    Mining(Mining),
    Chat {
        from: Option<String>,
        text: String,
    },
    Custom(#[serde(with = "serde_bytes")] Vec<u8>),
}

/// One step of the stream of a world, whose parts apply in the order of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// Rises when the stream starts again, which outdates all batches before.
    pub generation: u32,
    /// Counts from 1 in each generation.
    pub revision: u64,
    /// In the first of a generation.
    pub world: Option<WorldHeader>,
    pub packs: Vec<Arc<[(String, String)]>>,
    /// The name of each id that this generation has not used yet.
    pub names: Vec<(BlockId, String)>,
    /// The centre and the radii of the view. What lies outside it is dropped.
    pub window: Option<(SectionPos, Radii)>,
    pub runs: Vec<Run>,
    pub edits: Vec<(SectionPos, Vec<(u16, BlockId)>)>,
    /// Sky heights, as the step from each to the next.
    pub skies: Vec<(ColumnPos, Vec<i32>)>,
    /// The last action whose effects the client now has.
    pub answered: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldHeader {
    pub name: String,
    pub height: (i32, i32),
    pub dimension: Dimension,
}

/// Sections of a column, from the lowest up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub lowest: SectionPos,
    pub sections: Vec<Arc<CompressedSection<BlockId>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub tick: u64,
    pub epoch: u32,
    /// The number of the last control that the body has in it.
    pub applied: u64,
    /// Those of the last batch that was sent.
    pub generation: u32,
    pub revision: u64,
    pub id: u64,
    #[serde(with = "serde_bytes")]
    pub body: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    pub id: u64,
    /// In 1024ths of a block.
    pub position: [i32; 3],
    /// In 256ths of a turn.
    pub yaw: u8,
    /// In degrees.
    pub pitch: i8,
    pub pose: Pose,
    /// The width and the height in 256ths of a block, unless it has a player's.
    pub size: Option<[u16; 2]>,
    /// Counts its swings.
    pub swings: u8,
}
