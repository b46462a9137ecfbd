//! What the light and mesh kernels share: bit masks, and vectors to work on them.
//!
//! This module serves voxrt's own crates. It is not part of the stable API.

mod class;
mod indices;
mod isa;
mod levels;
mod masked;
mod plane;
mod reach;
mod runs;
pub(crate) mod scalar;
mod sort;
pub(crate) mod vector;

pub use class::{Class, Classes};
pub use indices::{palette, unpack_indices};
pub use isa::{Isa, Kernel, Rows};
pub use levels::Levels;
pub use masked::MaskedSection;
pub use plane::{Mask, Plane, beside, set_bits, sideways, transpose_bits, transpose_rows};
pub use reach::Reach;
pub use runs::Runs;
pub use sort::{sorted_by, sorted_sections};

pub use crate::storage::raw::{RawLight, RawSection};
