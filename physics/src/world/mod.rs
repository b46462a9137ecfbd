//! Reading a scene: its cells, the solids around a body, and how far a box can move among them.

mod cells;
mod space;
mod sweep;

pub(crate) use cells::{Cells, FluidCell};
pub(crate) use space::{Footing, Solid, SolidKind, Space, is_cube};
pub(crate) use sweep::{Contact, SKIN};
