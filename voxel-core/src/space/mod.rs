//! Coordinates: right-handed, +Y up, one unit a block.

mod biome_tint;
mod block_box;
mod face;
mod pos;
mod volume;

pub use biome_tint::BiomeTint;
pub use block_box::BlockBox;
pub use face::{Axis, Face, FaceExt};
pub use pos::{
    BlockPos, COORDINATE_LIMIT, ColumnPos, LocalPos, LocalPosExt, OutOfRange, SectionPos,
};
pub use volume::Volume;
