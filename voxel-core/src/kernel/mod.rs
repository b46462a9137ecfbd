//! What the light and mesh kernels share: bit masks, and vectors to work on them.

mod class;
mod edit_effects;
mod fill_masks;
mod grouping;
mod indices;
mod isa;
mod layer_set;
mod levels;
mod masked;
mod neighbour_set;
mod packed_levels;
mod plane;
mod runs;
pub(crate) mod scalar;
mod slices;
mod sort;
mod sparse_mask;
pub(crate) mod vector;

pub use class::{Class, Classes};
pub use edit_effects::EditEffects;
pub use indices::{unpack_high_bytes, unpack_low_bytes};
pub use isa::{Isa, Kernel, Rows};
pub use layer_set::LayerSet;
pub use levels::Levels;
pub use masked::MaskedSection;
pub use neighbour_set::NeighbourSet;
pub use packed_levels::{LevelsMut, LevelsRef, LightLayer, PackedLevels, SpareLayers};
pub use plane::{Mask, Plane, beside, set_bits, sideways};
pub use runs::SectionRuns;
pub use slices::Slices;
pub use sort::{sorted_by, sorted_sections};
pub use sparse_mask::SparseMaskRef;
