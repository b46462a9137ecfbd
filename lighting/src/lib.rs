//! Block and sky light, exactly as Minecraft Java Edition spreads them.
//!
//! [`LightEngine`] keeps the light of a [`SectionMap`](voxrt_core::SectionMap) up to date through
//! edits, loads and unloads.

mod columns;
mod edits;
mod engine;
mod flood;
mod plan;
mod raw;
mod read;
mod sky;
mod stitch;
mod task;

pub use engine::{LightEngine, LightOptions, OPEN_SKY};
#[doc(hidden)]
pub use raw::RawTask;
pub use read::{LightSample, light_array};
#[doc(hidden)]
pub use task::{LightResult, LightScratch, LightTask};

/// About what a B-tree of this many entries holds on the heap: nodes of 11, mostly half full.
fn tree_bytes<Entry>(len: usize) -> usize {
    let nodes = if len <= 11 { len.min(1) } else { len / 6 + 1 };
    nodes * (11 * size_of::<Entry>() + 16)
}
