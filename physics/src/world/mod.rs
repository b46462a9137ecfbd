//! Reading a scene: its cells, the solids in them, and how far a box can move among those.

mod cells;
mod cubes;
mod solid;
mod space;
mod survey;
mod sweep;

use voxrt_core::{Behaviour, BlockId, BlockPos, BlockTable, ShapeBox, Traits};

pub(crate) use cells::{Cells, FluidCell};
pub(crate) use cubes::Cubes;
pub(crate) use solid::{Solid, SolidKind, is_cube};
pub(crate) use space::{Footing, Space};
pub(crate) use survey::Survey;
pub(crate) use sweep::{Contact, SKIN};

use crate::HostGeometry;
use crate::aabb::Aabb;

/// What is around a body. The rules are written once, and compiled for each of two readers:
/// [`Survey`], which copes with anything, and [`Cubes`], for which most of them fold away.
pub(crate) trait Surroundings<'a> {
    fn table(&self) -> &'a BlockTable;

    fn geometry(&self) -> Option<&'a HostGeometry> {
        None
    }

    /// The block in a cell, which may be unknown.
    fn block(&self, cell: BlockPos) -> BlockId;

    /// What the block in a cell does, if that is known without reading it.
    fn known_behaviour(&self, _cell: BlockPos) -> Option<&'a Behaviour> {
        None
    }

    /// The boxes of the host's mask for a cell.
    fn mask(&self, _cell: BlockPos) -> Option<&'a [ShapeBox]> {
        None
    }

    /// The fluid in a cell that holds `block`.
    fn fluid(&self, cell: BlockPos, block: BlockId) -> Option<FluidCell>;

    /// Whether it is already known that nothing in an area wets a body or acts on it.
    fn is_uneventful(&self, area: &Aabb) -> bool;

    /// Whether `test` holds for a solid that overlaps an area. They come in order of rank.
    fn any_solid(&self, area: &Aabb, test: impl FnMut(&Solid<'a>) -> bool) -> bool;
}

/// Whether a block wets a body that is in its cell, or acts on it.
#[inline(always)]
fn acts_inside(traits: &Traits, behaviour: &Behaviour) -> bool {
    traits.fluid.is_some()
        | behaviour.slowdown.is_some()
        | behaviour.bubbles.is_some()
        | behaviour.wall_slide
}
