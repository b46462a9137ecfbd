//! What every part of voxrt shares: positions, the block table and palette sections.

mod blocks;
mod space;

pub use blocks::*;

pub use space::*;
