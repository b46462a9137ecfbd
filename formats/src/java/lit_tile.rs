//! A few chunks of a Java world with the light that their blocks give.
//!
//! Light reaches less far than a chunk. So a world of any size is lit one *tile* after another, each
//! with a margin of one chunk.

use std::ops::Range;

use voxrt_core::{Absent, BlockTable, ColumnPos, Light, LocalPos, SECTION_VOLUME};
use voxrt_runtime::{World, WorldBuilder, WorldError};

use super::world::{JavaChunk, JavaWorld};

/// In chunks. With its margin and the light that the game stored, a tile takes about 50 MB.
pub(super) const TILE_SIDE: i32 = 16;

/// The light of a section's cells.
pub(super) type SectionLight = [Light; SECTION_VOLUME];

pub(super) struct LitTile {
    pub world: World,
    /// The sections that have light: as in the game, also the one below and the one above the blocks.
    pub layers: Range<i32>,
}

impl LitTile {
    /// Lights the chunks of `java` in some layers. What lies beside them is unknown, and gives no light.
    pub fn new(
        java: &JavaWorld,
        layers: Range<i32>,
        table: BlockTable,
        builder: WorldBuilder,
    ) -> Result<Self, WorldError> {
        let layers = layers.start - 1..layers.end + 1;
        let builder = builder.blocks(table).dimension(java.dimension).meshing(false);
        let height = layers.start * 16..=layers.end * 16 - 1;
        let mut world = builder.absent(Absent::Unknown).height(height).build()?;
        for chunk in &java.chunks {
            for y in layers.clone() {
                let section = chunk.section(y).cloned().unwrap_or_default();
                world.load_section(chunk.column().section(y), section)?;
            }
        }
        world.update_light()?;
        Ok(Self { world, layers })
    }

    /// The light of each of a column's layers, from the lowest up.
    pub fn light_of(&self, column: ColumnPos) -> Result<Vec<SectionLight>, WorldError> {
        let mut sections = vec![[Light::default(); SECTION_VOLUME]; self.layers.len()];
        for (y, cells) in self.layers.clone().zip(&mut sections) {
            self.world.read_light(column.section(y).blocks(), cells)?;
        }
        Ok(sections)
    }

    /// The same as the game has stored it.
    pub fn stored_light_of(&self, chunk: &JavaChunk) -> Vec<SectionLight> {
        let cells_at = |y| match chunk.stored_light(y) {
            Some(stored) => std::array::from_fn(|index| stored.get(LocalPos::from_index(index))),
            None => [Light::default(); SECTION_VOLUME],
        };
        self.layers.clone().map(cells_at).collect()
    }
}
