//! Coordinates: right-handed, +Y up, one unit a block.

mod face;
mod pos;

pub use face::{Axis, Face};
pub use pos::{BlockBox, BlockPos, COORDINATE_LIMIT, ColumnPos, LocalPos, OutOfRange, SectionPos};
