//! Blocks as data: the table of states, and the packs that fill it.

mod behaviour;
mod model;
mod state;
mod table;

pub use behaviour::{Barrier, Behaviour, Bubbles};
pub use model::{FaceMask, Model, ModelQuad, Surface};
pub use state::{BlockId, Fluid, FluidKind, Layer, LightShape, ShapeBox, Traits};
pub use table::{BlockError, BlockTable};
