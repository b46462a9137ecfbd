//! Blocks as data: the table of states, and the packs that fill it.
//!
//! The build script compiles this module too, to turn the built-in pack into a blob. So apart from
//! `builtin` and `excerpt`, it may use nothing of the crate but its coordinates.

mod added;
mod behaviour;
pub(crate) mod blob;
#[cfg(builtin_pack)]
mod builtin;
mod chance;
mod dressing;
mod entities;
mod error;
#[cfg(builtin_pack)]
mod excerpt;
mod expand;
mod growth;
mod history;
mod likeness;
mod model;
mod names;
mod pack;
mod parts;
mod properties;
mod rules;
mod state;
mod table;
mod turning;

pub use behaviour::{Barrier, Behaviour, Bubbles};
pub(crate) use chance::Dice;
pub use chance::Offset;
pub use dressing::{
    BlockLooks, Case, Condition, DressingExt, FormerTexture, Misfit, PackFace, PackShape,
    PackTexture, Piece, PieceSlot, Pixels, TextureTurn, Tile, TileExt, Wardrobe,
};
pub use entities::{EntitiesExt, EntityBox, Limb};
pub use error::BlockError;
#[cfg(builtin_pack)]
pub use excerpt::{ExcerptReader, TableExcerpt};
pub use growth::{Material, ResolvingExt};
pub use history::HistoryExt;
pub use model::{Choices, FaceMask, Model, ModelExt, ModelQuad, ModelQuadExt, Surface, SurfaceExt};
pub use names::StateName;
pub use pack::PackChanges;
pub use properties::PropertiesExt;
pub use rules::{
    Breaking, Fall, Family, Flow, FlowPace, Forms, Hardening, Need, PlacementStep, Room, Support,
    UpdateRules,
};
pub use state::{BlockId, Fluid, FluidKind, Layer, LightShape, ShapeBox, Traits, TraitsExt};
pub use table::{BlockTable, BlockTableExt, PackTexts};
pub use turning::{Motion, TurningExt};
