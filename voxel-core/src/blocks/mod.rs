//! Blocks as data: the table of states, and the packs that fill it.
//!
//! The build script compiles this module too, to turn the built-in pack into a blob. So apart from
//! `builtin`, it may use nothing of the crate but its coordinates.

mod behaviour;
pub(crate) mod blob;
#[cfg(builtin_pack)]
mod builtin;
mod error;
mod expand;
mod growth;
mod lineage;
mod model;
mod names;
mod pack;
mod parts;
mod state;
mod table;

pub use behaviour::Behaviour;
#[doc(hidden)]
pub use behaviour::{Barrier, Bubbles};
pub use error::BlockError;
pub use growth::Material;
#[doc(hidden)]
pub use lineage::Growth;
#[doc(hidden)]
pub use model::FaceMask;
pub use model::{Model, ModelQuad, Surface};
pub use pack::PackChanges;
#[doc(hidden)]
pub use state::LightShape;
pub use state::{BlockId, Fluid, FluidKind, Layer, ShapeBox, Traits};
pub use table::BlockTable;
