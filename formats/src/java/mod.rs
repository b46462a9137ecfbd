//! Worlds of Minecraft Java Edition, from 1.8 on.
//!
//! A world is a folder of *region* files, each with up to 32 by 32 *chunks*. A chunk is a column of
//! sections, stored as compressed NBT.
//!
//! ```text
//!   files ──► folders ──► reader ──► region ──► chunk ──► import ──► JavaWorld
//!                                                                       │
//!                     a world's base ◄── base ◄─────────────────────────┤
//!   patched regions ◄── write ◄── relight, or a world's edits ◄─────────┘
//! ```

pub(crate) mod base;
mod biomes;
mod chunk;
pub(crate) mod chunk_range;
mod dimension;
mod entities;
pub(crate) mod files;
mod folders;
mod import;
mod level;
mod light;
mod lit_tile;
mod numeric;
mod open;
mod palettes;
pub(crate) mod piecemeal;
mod reader;
pub(crate) mod region;
pub(crate) mod relight;
mod spawn;
mod survey;
mod tags;
pub(crate) mod threads;
mod ticks;
mod world;
pub(crate) mod write;

pub use self::light::StoredLight;
pub use self::reader::JavaReader;
pub use self::relight::{LightMismatch, LightReport, LightTally, RelightOptions};
pub use self::ticks::StoredTick;
pub use self::world::{JavaChunk, JavaWorld, SkippedChunk};
pub use self::write::WriteReport;
