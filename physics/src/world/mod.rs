//! Reading a scene: its cells, the solids in them, and how far a box can move among those.
//!
//! ```text
//! Space           asks: is this box free, how far can it move, what is in this cell?
//!   Surroundings  answers from cells that were read once, at the start of the tick:
//!     PlainBlocks   a bit for each cell that is solid or wet, from NearbyCells, or
//!     Survey        a list of solids of any kind, from a
//!       CellReader    over sections or a host's storage, and the host's geometry
//! ```

mod cell_set;
mod colliders;
mod nearby;
mod plain;
mod reader;
mod rows;
mod solid;
mod space;
mod survey;
mod sweep;

use glam::DVec3;
use voxrt_core::{BlockId, BlockPos, BlockTable, ShapeBox};

pub(crate) use nearby::NearbyCells;
pub(crate) use plain::PlainBlocks;
pub(crate) use reader::{CellReader, FluidCell};
pub(crate) use solid::{CUBE, ShapeContext, Solid, SolidKind, is_cube};
pub(crate) use space::Space;
pub(crate) use survey::{Asker, Survey};
pub(crate) use sweep::{AxisMove, Contact, SEARCH_RADIUS, SKIN};

use crate::HostGeometry;
use crate::aabb::Aabb;

/// What some cells hold that acts on a body inside them. An unknown cell may hold anything.
#[derive(Clone, Copy)]
pub(crate) struct Influences {
    pub water: bool,
    pub lava: bool,
    /// Cobwebs, bubbles and the like.
    pub block_effects: bool,
}

impl Influences {
    pub const NONE: Self = Self { water: false, lava: false, block_effects: false };
    pub const ALL: Self = Self { water: true, lava: true, block_effects: true };
}

/// The water in an area that has no current.
#[derive(Clone, Copy)]
pub(crate) enum StillWater {
    Absent,
    /// The y of the highest surface of any of the area's cells.
    UpTo(f64),
}

/// What is around a body. The rules are written once, and compiled for each of two readers:
/// [`Survey`], which copes with anything, and [`PlainBlocks`], for which most of them fold away.
pub(crate) trait Surroundings<'world> {
    /// Whether every block that the body touches acts as air or a source of water does, apart from
    /// being in its way and from its friction, and the ends of space are far off.
    const PLAIN: bool = false;
    /// Whether none of those blocks holds water.
    const DRY: bool = false;

    fn table(&self) -> &'world BlockTable;

    fn geometry(&self) -> Option<&'world HostGeometry> {
        None
    }

    /// The block in a cell, which may be unknown.
    fn block(&self, cell: BlockPos) -> BlockId;

    /// The boxes of the host's mask for a cell.
    fn mask(&self, _cell: BlockPos) -> Option<&'world [ShapeBox]> {
        None
    }

    /// The fluid in a cell that holds `block`.
    fn fluid(&self, cell: BlockPos, block: BlockId) -> Option<FluidCell>;

    /// What an area may hold, as far as that is known with no look at its cells.
    fn influences(&self, area: &Aabb) -> Influences;

    /// Whether it is already known that a cell holds a source of water.
    fn is_known_source(&self, _cell: BlockPos) -> bool {
        false
    }

    /// Whether it is already known that a cell holds no fluid.
    fn is_known_dry(&self, _cell: BlockPos) -> bool {
        false
    }

    /// The water in an area, if it is known at a glance to have no current.
    fn still_water(&self, _area: &Aabb) -> Option<StillWater> {
        None
    }

    /// Whether it is already known that every block near the body has the friction of air.
    fn has_only_usual_friction(&self) -> bool {
        false
    }

    /// Whether it is already known that no solid overlaps an area.
    fn is_known_free(&self, _area: &Aabb) -> bool {
        false
    }

    /// The cube on whose top a point lies, well within its edges, if that is known at a glance and
    /// nothing but cubes is near. It stops a body that has its feet there, and holds it up.
    fn cube_underfoot(&self, _feet: DVec3) -> Option<BlockPos> {
        None
    }

    /// Whether `test` holds for a solid that overlaps an area. They come in
    /// [`Solid::gather_order`].
    fn any_solid(&self, area: &Aabb, test: impl FnMut(&Solid<'world>) -> bool) -> bool;
}
