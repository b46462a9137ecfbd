//! Worlds of Minecraft Java Edition, from 1.18 on.
//!
//! A world is a folder of *region* files, each with up to 32 by 32 *chunks*. A chunk is a column of
//! sections, stored as compressed NBT.

mod biomes;
mod chunk;
mod entities;
mod folders;
mod import;
mod light;
mod numeric;
mod open;
mod palettes;
pub(crate) mod region;
mod seed;
mod tags;
mod threads;
mod ticks;
mod world;

pub use self::light::StoredLight;
pub use self::ticks::StoredTick;
pub use self::world::{JavaChunk, JavaWorld, SkippedChunk};
