//! Biomes: which one each 4×4×4 cells have, and the colours that they give to blocks.

mod cells;
mod grid;
mod jitter;
mod palette;
mod sampler;
mod store;
mod swamp;
mod table;

pub use cells::{BiomeError, Biomes, BiomesExt};
pub use palette::BiomePalette;
pub use sampler::{TintRoom, TintSampler};
pub(crate) use store::{BiomeHandle, BiomeStore};
