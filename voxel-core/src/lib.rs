//! What every part of voxrt shares: positions, the block table and palette sections.

mod biomes;
mod blocks;
mod collections;
#[doc(hidden)]
pub mod internal;
mod kernel;
mod pack_files;
mod simd;
mod space;
mod srgb;
mod storage;

pub use biomes::{BiomeError, Biomes};
pub use blocks::{
    Barrier, Behaviour, BlockError, BlockId, BlockTable, Bubbles, Fluid, FluidKind, Layer,
    Material, Model, ModelQuad, Offset, PackChanges, ShapeBox, Surface, Tile, Traits,
};
pub use pack_files::PackFiles;
pub use simd::Simd;
pub use space::{
    Axis, BiomeTint, BlockBox, BlockPos, COORDINATE_LIMIT, ColumnPos, Face, LocalPos, OutOfRange,
    SectionPos, Volume,
};
pub use storage::{
    Absent, BlockReader, CellData, Clip, EditError, Light, LightMap, MAX_SECTIONS_PER_CALL,
    SECTION_VOLUME, Section, SectionError, SectionMap,
};
