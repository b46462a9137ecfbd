//! Tells the settings of a dimension, which a region file does not state.

use voxrt_core::{BlockId, BlockPos, BlockTable};
use voxrt_runtime::Dimension;

use super::folders::{END, NETHER};
use super::world::JavaChunk;
use crate::versions::SKY_IN_THE_END;

/// Where the Nether has its roof of bedrock.
pub(super) const NETHER_ROOF_Y: i32 = 127;

/// What the chunks that have been read say of their dimension.
#[derive(Default)]
pub(super) struct Clues {
    chunks: usize,
    roofed_chunks: usize,
    has_sky_light: bool,
    /// Whether a chunk that the game had finished lighting stores sky light.
    has_finished_sky_light: bool,
    /// Whether such a chunk has blocks. One of only air stores no light, even under a sky.
    has_lit_blocks: bool,
    newest_version: i32,
}

impl Clues {
    /// `stores_sky` says whether any of the chunk's sections has an array of sky light.
    pub fn add(&mut self, chunk: &JavaChunk, stores_sky: bool, table: &BlockTable) {
        self.chunks += 1;
        self.roofed_chunks += usize::from(has_nether_roof(chunk, table));
        self.has_sky_light |= stores_sky;
        self.has_finished_sky_light |= stores_sky && chunk.is_lit;
        self.has_lit_blocks |= chunk.is_lit && chunk.has_blocks();
        self.newest_version = self.newest_version.max(chunk.data_version);
    }

    /// `name` is the dimension's by its folder.
    pub fn dimension(&self, name: &str) -> Dimension {
        let is_nether = name == NETHER || self.roofed_chunks * 2 > self.chunks;
        let is_dark_end = name == END && self.newest_version < SKY_IN_THE_END;
        let mut dimension = Dimension::default();
        dimension.sky = if self.has_finished_sky_light || self.has_lit_blocks {
            self.has_finished_sky_light
        } else {
            self.has_sky_light || !(is_nether || is_dark_end)
        };
        dimension.fast_lava = is_nether && !dimension.sky;
        dimension
    }
}

impl JavaChunk {
    pub(super) fn has_blocks(&self) -> bool {
        self.sections.iter().any(|(_, section)| section.as_uniform() != Some(BlockId::AIR))
    }
}

/// Only the Nether has bedrock all over that height.
pub(super) fn has_nether_roof(chunk: &JavaChunk, table: &BlockTable) -> bool {
    let roof = BlockPos::new(chunk.x * 16, NETHER_ROOF_Y, chunk.z * 16);
    let section = chunk.sections.iter().find(|(pos, _)| *pos == roof.section());
    section.is_some_and(|(_, section)| table.block_name(section.get(roof.local())) == "bedrock")
}
