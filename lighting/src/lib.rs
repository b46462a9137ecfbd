//! Block and sky light, exactly as Minecraft Java Edition spreads them.
//!
//! [`LightEngine`] keeps the light of a [`SectionMap`](voxrt_core::SectionMap) up to date through
//! edits, loads and unloads. A world, which has one of these, also streams and uses threads.
//!
//! A cell's level is that of its own source, or that of its brightest neighbour less one, or less
//! its opacity if that is more. Levels are kept as bit planes, so that one operation works on a
//! whole layer of a section, whether it lights sections afresh or repairs the light around an edit:
//!
//! ```text
//!   a few blocks change ──────────────► edits: repair, in windows ─────┐
//!                                                                      ├─► stored light
//!   sections change ─► plan ─► tasks ─► first light, then stitch ──────┘
//!                       │
//!                       └─ sky: where direct sky light gets to in each column
//! ```

mod array;
mod changes;
mod columns;
mod damage;
mod edit_queue;
mod edits;
mod engine;
mod first_light;
mod flood;
#[doc(hidden)]
pub mod internal;
mod plan;
mod raw;
mod read;
mod relit;
mod run_map;
mod schedule;
mod shared_flood;
mod sky;
mod sources;
mod steps;
mod stitch;
mod task;
mod tile;
mod window;

pub use array::light_array;
pub use engine::{LightEngine, LightOptions, OPEN_SKY};
pub use read::LightSample;
