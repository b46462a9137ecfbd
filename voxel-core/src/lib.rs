//! What every part of voxrt shares: positions, the block table and palette sections.

mod blocks;
#[doc(hidden)]
pub mod kernel;
mod pack_files;
mod simd;
mod space;
mod storage;

pub use blocks::*;
pub use pack_files::PackFiles;
pub use simd::Simd;
pub use space::*;
pub use storage::*;
