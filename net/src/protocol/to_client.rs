//! What a server sends.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use voxrt_core::internal::BiomesExt;
use voxrt_core::{Biomes, BlockId, BlockPos, ColumnPos, SectionPos};
use voxrt_runtime::internal::CompressedSection;
use voxrt_runtime::{Dimension, View};
use voxrt_updates::FallingBlock;
use voxrt_updates::internal::FallingBlockExt;

use super::{GeometryUpdate, OthersUpdate, OwnGroundState, SentSkin, SentSound, decode_next};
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
        /// The greatest radius of a view, in sections.
        max_radius: u32,
    },
    Batch(Box<WorldBatch>),
    State(PlayerState),
    Others(OthersUpdate),
    Skin {
        /// The id of the body that wears it.
        body: u64,
        number: u32,
        skin: Arc<SentSkin>,
    },
    Mining(Mining),
    Chat {
        from: Option<String>,
        text: String,
    },
    Custom(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The name that the player has from now on.
    Renamed(String),
    /// Why it keeps the one that it has.
    RenameRefused(String),
}

impl ToClient {
    /// A line of chat from the server itself.
    pub fn notice(text: impl Into<String>) -> Self {
        Self::Chat { from: None, text: text.into() }
    }

    /// About the bytes that it takes, so that most messages are written with one allocation.
    pub fn likely_bytes(&self) -> usize {
        const SMALL_FIELDS: usize = 64;
        let large_fields = match self {
            Self::Batch(batch) => batch.runs.iter().map(SectionRun::sent_bytes).sum(),
            Self::State(state) => state.body.len(),
            Self::Others(OthersUpdate { descriptions, moves, .. }) => {
                descriptions.len() + moves.iter().map(|moves| moves.bytes.len()).sum::<usize>()
            }
            _ => 0,
        };
        SMALL_FIELDS + large_fields
    }

    /// If a message is a batch, that batch with only its place in the stream and its world.
    pub fn head_of_batch(message: &[u8]) -> Option<Self> {
        const BATCH: u8 = 2;
        let mut fields = message.strip_prefix(&[BATCH])?;
        let (generation, revision, world) = decode_next(&mut fields).ok()?;
        Some(Self::Batch(WorldBatch { generation, revision, world, ..Default::default() }.into()))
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
    /// What has changed of the colliders and the regions in view.
    pub geometry: GeometryUpdate,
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
    /// Whether a cell in no region is unknown ground.
    pub awaits_regions: bool,
    /// Whether players may bring their own ground.
    pub host_ground: bool,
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
    /// The number of the last update of the others that was sent.
    pub others: u64,
    /// The body's id in its world.
    pub id: u64,
    #[serde(with = "serde_bytes")]
    pub body: Vec<u8>,
    /// Whether its world is creative.
    pub is_creative: bool,
    /// Unless the client has acknowledged all of it.
    pub inventory: Option<InventoryNews>,
    /// Those of the edits near it that have been confirmed in this tick.
    pub sounds: Vec<SentSound>,
    /// If the client has its own ground.
    pub own_ground: Option<OwnGroundState>,
}

/// What has changed of a player's inventory since the last state that its client has acknowledged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InventoryNews {
    /// The number of the world that it was loaded for.
    pub world: u32,
    /// The last action whose effects it has.
    pub answered: u64,
    pub slots: Vec<(Slot, Item)>,
}

/// In floats, as a section from the other side of a connection may lie anywhere.
pub fn least_corner(section: SectionPos) -> DVec3 {
    DVec3::from(section.to_array().map(f64::from)) * 16.0
}
