//! Block updates as in Minecraft Java Edition: fluids flow, sand falls, fences join, torches drop
//! off, and a placed block takes the state that the game would give it.
//!
//! Nothing happens unprompted. A *write* stores a block and tells its neighbours. Some answer at
//! once, as a fence does. Others *book* a tick, which a later call of [`UpdateEngine::tick`] runs:
//!
//! ```text
//! write ──► prod the cell and its neighbours ──► a fluid hardens, or books a tick ──┐
//!   ▲   └─► reshape the neighbours ──┬─► a fence joins, a torch breaks ──► write    │
//!   │                                └─► sand and leaves book a tick ───────────────┤
//!   └────────────────────── a tick comes due, and pours or drops ◄──────────────────┘
//! ```
//!
//! What each block does is data in its pack. The engine works on a
//! [`SectionMap`](voxrt_core::SectionMap), and is handed all else that is in the way as [`Obstacles`].
//!
//! ```
//! use voxrt_core::{BlockBox, BlockPos, BlockTable, SectionMap};
//! use voxrt_updates::{UpdateEngine, UpdateOptions};
//!
//! let table = BlockTable::builtin();
//! let mut map = SectionMap::new(table.clone());
//! map.fill(BlockBox::new([-9, -1, -9], [9, -1, 9]), table.id("stone")?)?;
//!
//! let mut engine = UpdateEngine::new(UpdateOptions::default());
//! engine.write(&mut map, &(), &[(BlockPos::new(0, 0, 0), table.id("water")?)])?;
//! while !engine.is_idle() {
//!     engine.tick(&mut map, &());
//! }
//! assert_eq!(table.name(map.block(BlockPos::new(7, 0, 0))), "water[level=7]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cascade;
mod cells;
mod direction;
mod engine;
mod error;
mod explosion;
mod falling;
mod fluid;
#[doc(hidden)]
pub mod internal;
pub mod limits;
mod obstacles;
mod pending;
mod placing;
mod schedule;
mod shapes;
mod state;
mod support;
mod ticks;
mod using;

pub use cascade::CellChange;
pub use engine::{DueTick, TickReport, UpdateEngine, UpdateOptions};
pub use error::UpdateError;
pub use explosion::{Blast, blasted_cells};
pub use falling::FallingBlock;
pub use obstacles::Obstacles;
pub use placing::{Click, Placement, placement};
pub use schedule::{Booking, TickKind};
pub use shapes::{ShapeFamily, shaped};
pub use using::{remains, used, without_source};
