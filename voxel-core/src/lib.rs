//! What every part of voxrt shares: positions, the block table and palette sections.

mod blocks;
#[doc(hidden)]
pub mod kernel;
mod simd;
mod space;
mod storage;

pub use blocks::*;
pub use simd::Simd;
pub use space::*;
pub use storage::*;
