//! Tables, sets and queues in which no single call takes long, however large they are.

mod cube;
mod nearest_queue;
mod section_set;
mod sharded;
mod spares;

pub use cube::Cube;
pub use nearest_queue::NearestQueue;
pub use section_set::SectionSet;
pub use sharded::{Keyed, ShardedMap, ShardedTable};
pub use spares::Spares;
