//! Seeded terrain: sea, beaches, rivers, hills, snowy mountains, woods, meadows, caves and ores.
//!
//! Any section generates alone and in any order, with the same blocks on every target. That is
//! because every choice follows from the seed and a position, and none from a neighbour's blocks.
//!
//! ```text
//!        ♣♣♣      "         once a column:   1. relief: the land's height, from noise
//!         |    ▒▒▒▒▒▒                        2. ground: bumps, and what covers each plot
//!   ~~~▒▒▒▒▒▒▒▒██████                        3. trees: where they stand; and the biomes
//!   ▒▒▒██████████o███       each section:    4. strata of rock, soil and water
//!   ██o███      █████                        5. ores, then caves
//!   ██████████   ████                        6. trunks, crowns and plants
//! ```
//!
//! ```
//! use voxrt_core::{BlockPos, BlockTable, SectionMap};
//! use voxrt_worldgen::Terrain;
//!
//! let mut map = SectionMap::new(BlockTable::builtin());
//! let terrain = Terrain::new(7, map.table())?;
//! let feet = BlockPos::containing(terrain.spawn());
//!
//! // The sections of a column share its heights, so ask for them together.
//! let pos = feet.section().column();
//! let column = terrain.column(pos);
//! for y in -4..20 {
//!     map.insert(pos.section(y), column.section(y))?;
//! }
//! assert_eq!(map.block(feet.offset([0, -1, 0])), map.table().id("grass_block")?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod biomes;
mod canvas;
mod caves;
mod column;
mod ground;
mod noise;
mod ores;
mod perlin;
mod random;
mod relief;
mod strata;
mod terrain;
mod trees;

pub use column::TerrainColumn;
pub use terrain::{Terrain, TerrainError};
