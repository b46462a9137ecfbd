//! Reading a scene: its cells, the solids in them, and how far a box can move among those.

mod cells;
mod cubes;
mod solid;
mod space;
mod survey;
mod sweep;

use voxrt_core::{BlockId, BlockPos, BlockTable, ShapeBox};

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
    /// Whether every block that the body touches acts as air does, apart from being in its way.
    const PLAIN: bool = false;

    fn table(&self) -> &'a BlockTable;

    fn geometry(&self) -> Option<&'a HostGeometry> {
        None
    }

    /// The block in a cell, which may be unknown.
    fn block(&self, cell: BlockPos) -> BlockId;

    /// The boxes of the host's mask for a cell.
    fn mask(&self, _cell: BlockPos) -> Option<&'a [ShapeBox]> {
        None
    }

    /// The fluid in a cell that holds `block`.
    fn fluid(&self, cell: BlockPos, block: BlockId) -> Option<FluidCell>;

    /// Whether it is already known that nothing in an area wets a body or acts on it.
    fn is_uneventful(&self, area: &Aabb) -> bool;

    /// Whether it is already known that nothing solid within the body's reach rises above a height.
    fn is_clear_above(&self, _height: f64) -> bool {
        false
    }

    /// Whether `test` holds for a solid that overlaps an area. They come in order of rank.
    fn any_solid(&self, area: &Aabb, test: impl FnMut(&Solid<'a>) -> bool) -> bool;
}
