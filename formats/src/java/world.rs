//! A Java world as it has been read.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use voxrt_core::{BlockId, BlockPos, CellData, ColumnPos, Section, SectionPos};
use voxrt_runtime::Dimension;
use voxrt_runtime::storage::{Record, RecordKey};

use super::light::{ChunkLight, StoredLight};
use super::region;
use super::ticks::StoredTick;
use crate::block_entity::BlockEntities;

/// The blocks and biomes of one dimension of a Java Edition world.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JavaWorld {
    /// The fully generated chunks, sorted by x and then z.
    pub chunks: Vec<JavaChunk>,
    /// The y of the lowest cells, such as -64.
    pub min_y: i32,
    /// The number of cells from there up, such as 384. It is 0 if there are no chunks.
    pub height: u32,
    /// The settings of its dimension, such as whether it has a sky.
    pub dimension: Dimension,
    /// The world's seed, for [`World::set_biome_seed`](voxrt_runtime::World::set_biome_seed). Only
    /// a world folder with its `level.dat` has one.
    pub seed: Option<u64>,
    /// Whether [`JavaOptions::area`](crate::JavaOptions::area) has left any of the world out.
    pub is_cut: bool,
    /// The chunks and region files that could not be read.
    pub skipped: Vec<SkippedChunk>,
    /// The number of chunks left out because the game had not finished generating them.
    pub unfinished_chunks: usize,
    /// The blocks that the table lacked, sorted. Their states are now placeholders.
    pub unknown_blocks: Vec<String>,
}

/// A column of sections.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JavaChunk {
    /// The x of its sections.
    pub x: i32,
    /// The z of its sections.
    pub z: i32,
    /// Every section of the world's height, from the bottom up, those of air included.
    pub sections: Vec<(SectionPos, Section)>,
    /// What the game keeps on some of its cells.
    pub block_entities: BlockEntities,
    /// The data version of the game that saved it last.
    pub data_version: i32,
    /// Whether the game had finished lighting it.
    pub is_lit: bool,
    /// The ticks that the game had booked, if
    /// [`JavaOptions::stored_ticks`](crate::JavaOptions::stored_ticks) was on.
    pub stored_ticks: Vec<StoredTick>,
    pub(super) light: Option<ChunkLight>,
}

/// A chunk that is damaged, or a whole region file that is unreadable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkippedChunk {
    /// Its x and z, counted in chunks, or `None` for a whole file. If neither the file's name nor
    /// any of its chunks tells where the region lies, they count from the region's corner.
    pub chunk: Option<[i32; 2]>,
    /// The name of its region file. It is empty for bytes.
    pub file: String,
    /// What is wrong.
    pub cause: String,
}

impl JavaWorld {
    pub(super) fn chunk(&self, column: ColumnPos) -> Option<&JavaChunk> {
        let found = self.chunks.binary_search_by_key(&(column.x, column.z), |it| (it.x, it.z));
        Some(&self.chunks[found.ok()?])
    }

    /// The y of its sections.
    pub(super) fn layers(&self) -> Range<i32> {
        self.min_y / 16..(self.min_y + self.height as i32) / 16
    }

    /// Also tells its chunks' stored light whether there is a sky.
    pub(super) fn set_dimension(&mut self, dimension: Dimension) {
        self.dimension = dimension;
        for light in self.chunks.iter_mut().filter_map(|chunk| chunk.light.as_mut()) {
            light.has_sky = dimension.sky;
        }
    }

    /// The chunks that are lit, as are all eight around them. Only in these does the stored light
    /// follow from the blocks that were imported.
    pub fn comparable_chunks(&self) -> impl Iterator<Item = &JavaChunk> {
        let is_lit = |column| self.chunk(column).is_some_and(|chunk| chunk.is_lit);
        let chunks = self.chunks.iter();
        chunks.filter(move |chunk| chunk.column().and_neighbours().into_iter().all(is_lit))
    }
}

impl JavaChunk {
    pub(crate) fn column(&self) -> ColumnPos {
        ColumnPos::new(self.x, self.z)
    }

    /// Its section at a y, if that is within the world's height.
    pub(super) fn section(&self, y: i32) -> Option<&Section> {
        let (lowest, _) = self.sections.first()?;
        Some(&self.sections.get(usize::try_from(y - lowest.y).ok()?)?.1)
    }

    /// The block in one of its cells. Beyond the world's height it is air.
    pub(super) fn block(&self, cell: BlockPos) -> BlockId {
        self.section(cell.section().y).map_or(BlockId::AIR, |section| section.get(cell.local()))
    }

    /// The block entities in its section at a y, in the order of their cells.
    pub(super) fn data_in(&self, y: i32) -> Vec<(BlockPos, CellData)> {
        let all = self.block_entities.data.iter();
        all.filter(|(cell, _)| cell.section().y == y).cloned().collect()
    }

    /// The light that the game stored for the section at `section_y`, if
    /// [`JavaOptions::stored_light`](crate::JavaOptions::stored_light) was on.
    pub fn stored_light(&self, section_y: i32) -> Option<StoredLight<'_>> {
        self.light.as_ref().map(|light| light.section(section_y))
    }
}

impl SkippedChunk {
    /// The record that keeps one of its columns unknown.
    pub(crate) fn to_record(&self, column: ColumnPos) -> Record {
        Record { key: RecordKey::Missing(column).to_string(), value: self.to_string().into() }
    }

    /// The columns that it leaves unread: that of the chunk, or all 32 by 32 of a region file. There
    /// are none for a file whose name does not say where it lies.
    pub fn columns(&self) -> Vec<ColumnPos> {
        if let Some([x, z]) = self.chunk {
            return vec![ColumnPos::new(x, z)];
        }
        let Some(corner) = region::corner(self.file.as_ref()) else { return Vec::new() };
        let chunks = (0..region::SLOTS).map(|slot| region::chunk_in_slot(corner, slot));
        chunks.map(|[x, z]| ColumnPos::new(x, z)).collect()
    }
}

impl fmt::Display for SkippedChunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.chunk, &*self.file) {
            (Some([x, z]), "") => write!(f, "chunk ({x}, {z}): {}", self.cause),
            (Some([x, z]), file) => write!(f, "chunk ({x}, {z}) in {file}: {}", self.cause),
            (None, file) => write!(f, "{file}: {}", self.cause),
        }
    }
}
