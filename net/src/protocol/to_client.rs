//! What a server sends.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use voxrt_core::internal::BiomesExt;
use voxrt_core::{Biomes, BlockId, BlockPos, ColumnPos, SectionPos};
use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodyId, BodySize, MAX_BODY_SIZE, Pose};
use voxrt_runtime::internal::CompressedSection;
use voxrt_runtime::{Dimension, View};
use voxrt_updates::FallingBlock;
use voxrt_updates::internal::FallingBlockExt;

use crate::{Item, Mining, Slot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    /// The last message, with the reason. Every version has it first.
    Goodbye(String),
    Welcome {
        reach: f64,
        worlds: Vec<String>,
        /// Whether edits follow the rules of block updates.
        updates: bool,
    },
    Batch(Box<WorldBatch>),
    State(PlayerState),
    /// The other bodies in view, in the order of their ids. Their positions count from the origin of
    /// a section.
    Bodies {
        tick: u64,
        origin: SectionPos,
        bodies: Vec<VisibleBody>,
    },
    /// Every player in the world: the id of its body and its name, in the order of the ids.
    Players(Vec<(u64, String)>),
    Item(Slot, Item),
    Mining(Mining),
    Chat {
        from: Option<String>,
        text: String,
    },
    Custom(#[serde(with = "serde_bytes")] Vec<u8>),
}

impl ToClient {
    /// A line of chat from the server itself.
    pub fn notice(text: impl Into<String>) -> Self {
        Self::Chat { from: None, text: text.into() }
    }
}

/// One step of the stream of a world, whose parts apply in the order of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldBatch {
    /// Rises when the stream starts again, which outdates all batches before.
    pub generation: u32,
    /// Counts from 1 in each generation.
    pub revision: u64,
    /// In the first of a generation.
    pub world: Option<WorldHeader>,
    /// The hash that jitters biomes, in the first of a generation and when it has changed.
    pub biome_seed: Option<u64>,
    /// The packs that the world has loaded since the last batch: each file with its name.
    pub packs: Vec<Arc<[(String, String)]>>,
    /// The name of each id that this generation has not used yet.
    pub names: Vec<(BlockId, String)>,
    /// The centre and the radii of the view. What lies outside it is dropped.
    pub window: Option<(SectionPos, View)>,
    /// Sections that have come into view, or that have changed in many cells.
    pub runs: Vec<SectionRun>,
    /// Cells that have changed, each by its index in its section.
    pub edits: Vec<(SectionPos, Vec<(u16, BlockId)>)>,
    /// Sections whose shared data has changed, each with all of it.
    pub data: Vec<(SectionPos, Arc<SharedData>)>,
    /// All the falling blocks in view, if any has changed.
    pub falling: Option<Vec<SentFalling>>,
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

/// The data that a section shares, each piece by the index of its cell.
pub type SharedData = Vec<(u16, ByteBuf)>;

/// A falling block, which is in the middle of its cell's column.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentFalling {
    pub id: u64,
    pub block: BlockId,
    pub x: i32,
    pub y: f64,
    pub z: i32,
    pub last_drop: f32,
    pub age: u16,
}

impl SentFalling {
    pub fn of(falling: &FallingBlock) -> Self {
        let FallingBlock { id, block, position, last_drop, age, .. } = *falling;
        let BlockPos { x, z, .. } = BlockPos::containing(position);
        Self { id, block, x, y: position[1], z, last_drop: last_drop as f32, age }
    }

    /// The falling block, given the receiver's id of its block, unless it has a value that none can have.
    pub fn to_falling(self, block: BlockId) -> Option<FallingBlock> {
        let position = [f64::from(self.x) + 0.5, self.y, f64::from(self.z) + 0.5];
        FallingBlock::restored(self.id, block, position, self.last_drop.into(), self.age)
    }
}

/// Sections of a column, from the lowest up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SectionRun {
    pub lowest: SectionPos,
    pub sections: Vec<Arc<CompressedSection<BlockId>>>,
    /// Their biomes, each with the number of sections in a row that have them.
    pub biomes: Vec<(u32, Option<Biomes>)>,
}

impl SectionRun {
    /// Adds a section at the top.
    pub fn push(&mut self, blocks: Arc<CompressedSection<BlockId>>, biomes: Option<&Biomes>) {
        self.sections.push(blocks);
        match self.biomes.last_mut() {
            Some((count, last)) if last.as_ref() == biomes => *count += 1,
            _ => self.biomes.push((1, biomes.cloned())),
        }
    }

    /// The biomes of each section, unless they are not as many as the sections.
    pub fn each_biomes(&self) -> Option<impl Iterator<Item = Option<&Biomes>>> {
        let total: u64 = self.biomes.iter().map(|(count, _)| u64::from(*count)).sum();
        let each = self
            .biomes
            .iter()
            .flat_map(|(count, biomes)| std::iter::repeat_n(biomes.as_ref(), *count as usize));
        (total == self.sections.len() as u64).then_some(each)
    }

    /// About the bytes that it takes on a connection.
    pub fn sent_bytes(&self) -> usize {
        let blocks = self.sections.iter().map(|section| section.sent_bytes());
        let biomes = self.biomes.iter().filter_map(|(_, biomes)| biomes.as_ref());
        blocks.chain(biomes.map(Biomes::serialised_bytes)).sum()
    }
}

/// A player's own body at the end of a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerState {
    pub tick: u64,
    /// Rises whenever the controls that are on their way become void, as at a teleport.
    pub epoch: u32,
    /// The number of the last control that the body has in it.
    pub applied: u64,
    /// The generation and the revision of the last batch that was sent.
    pub generation: u32,
    pub revision: u64,
    /// The body's id in its world.
    pub id: u64,
    #[serde(with = "serde_bytes")]
    pub body: Vec<u8>,
}

/// Another body, as coarsely as is enough to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VisibleBody {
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

const POSITION_STEPS_PER_BLOCK: f64 = 1024.0;
const SIZE_STEPS_PER_BLOCK: f32 = 256.0;
const YAW_STEPS_PER_TURN: f32 = 256.0;

impl VisibleBody {
    /// A body, with its position counted from the least corner of `origin`.
    pub fn of(id: BodyId, body: &Body, origin: SectionPos, swings: u8) -> Self {
        let offset = DVec3::from(body.position) - least_corner(origin);
        let yaw_steps = f64::from(body.yaw) / 360.0 * f64::from(YAW_STEPS_PER_TURN);
        let size_steps = |side: f32| (side.min(MAX_BODY_SIZE) * SIZE_STEPS_PER_BLOCK) as u16;
        let has_players_size = body.size.is_none() && body.attributes.scale == 1.0;
        let size = [body.size().width, body.size().height].map(size_steps);
        Self {
            id: id.0,
            position: offset
                .to_array()
                .map(|blocks| (blocks * POSITION_STEPS_PER_BLOCK).round() as i32),
            yaw: yaw_steps.round().rem_euclid(YAW_STEPS_PER_TURN.into()) as u8,
            pitch: body.pitch.round() as i8,
            pose: body.pose,
            size: if has_players_size { None } else { Some(size) },
            swings,
        }
    }

    /// The body, unless it has a value that none can have.
    pub fn to_body(self, origin: SectionPos) -> Option<Body> {
        let offset = DVec3::from(self.position.map(f64::from)) / POSITION_STEPS_PER_BLOCK;
        let side = |steps: u16| f32::from(steps) / SIZE_STEPS_PER_BLOCK;
        let body = Body::default().with(|body| {
            body.position = (least_corner(origin) + offset).into();
            body.yaw = f32::from(self.yaw) * 360.0 / YAW_STEPS_PER_TURN;
            body.pitch = self.pitch.into();
            body.pose = self.pose;
            body.size = self.size.map(|[width, height]| BodySize::new(side(width), side(height)));
        });
        body.ok()
    }
}

/// In floats, as a section from the other side of a connection may lie anywhere.
pub fn least_corner(section: SectionPos) -> DVec3 {
    DVec3::from(section.to_array().map(f64::from)) * 16.0
}
