//! What older versions of the game stored, in today's terms.
//!
//! Until 1.12 a block was a *numeric id* with four bits of *data*. The rest of its state lay in a block
//! entity, or was worked out from its neighbours whenever it was drawn. The *flattening* of 1.13 gave
//! every state a name and properties, some of which have changed since.
//!
//! ```text
//!   id and data ──► of_numeric ──► resolve ──► with_block_entity ──► restore_shapes
//!   a name ───────► upgraded ────► resolve
//! ```

mod biomes;
mod entities;
mod numeric;
mod renames;
mod shapes;
mod state;
#[cfg(test)]
mod tests;
mod upgrade;

pub(crate) use self::biomes::{numeric_biome, upgraded_biome};
pub(crate) use self::entities::with_block_entity;
pub(crate) use self::shapes::restore_shapes;
pub(crate) use self::state::SavedState;
