//! Surroundings of any kind, read once for all the questions of a tick.

use arrayvec::ArrayVec;
use voxrt_core::{Behaviour, BlockBox, BlockId, BlockPos, BlockTable, ShapeBox, Traits};

use super::solid::{CUBE, TALLEST};
use super::{Cells, FluidCell, Solid, SolidKind, Surroundings};
use crate::aabb::Aabb;
use crate::{HostGeometry, Scene};

/// The most cells that a survey reads. Larger bodies and faster moves read as they go.
const SURVEY_CELLS: u64 = 128;

pub(crate) struct Survey<'a> {
    cells: Cells<'a>,
    /// A body must allow for what an unknown cell might hold. A box query takes it as a cube.
    for_body: bool,
    /// The cells that `near` and `eventful` speak for.
    surveyed: Aabb,
    near: ArrayVec<Solid<'a>, 40>,
    near_bounds: Aabb,
    /// Whether a surveyed cell holds fluid, acts on a body inside it, or is unknown.
    eventful: bool,
}

impl<'a> Survey<'a> {
    #[inline]
    pub fn new(scene: &Scene<'a>, for_body: bool) -> Self {
        Self {
            cells: Cells::new(scene),
            for_body,
            surveyed: Aabb::EMPTY,
            near: ArrayVec::new(),
            near_bounds: Aabb::EMPTY,
            eventful: true,
        }
    }

    /// Reads the cells of an area, so that later questions within it read none. No answer changes.
    pub fn read(&mut self, area: &Aabb) {
        let cells = area.cells();
        if cells.size().iter().product::<u64>() > SURVEY_CELLS {
            return;
        }
        let (near, bounds) = (&mut self.near, &mut self.near_bounds);
        let (eventful, overflowed) = read(&self.cells, cells, self.for_body, |solid| {
            *bounds = bounds.union(&solid.bounds);
            near.try_push(solid).is_err()
        });
        if !overflowed {
            (self.surveyed, self.eventful) = (Aabb::of_cells(cells), eventful);
        }
    }

    #[inline(never)]
    fn any_unsurveyed(&self, area: &Aabb, test: &mut dyn FnMut(&Solid<'a>) -> bool) -> bool {
        read(&self.cells, area.cells(), self.for_body, |solid| test(&solid)).1
    }
}

impl<'a> Surroundings<'a> for Survey<'a> {
    #[inline]
    fn table(&self) -> &'a BlockTable {
        self.cells.table
    }

    #[inline]
    fn geometry(&self) -> Option<&'a HostGeometry> {
        self.cells.geometry
    }

    #[inline]
    fn block(&self, cell: BlockPos) -> BlockId {
        self.cells.block(cell)
    }

    fn mask(&self, cell: BlockPos) -> Option<&'a [ShapeBox]> {
        self.cells.mask(cell)
    }

    #[inline]
    fn fluid(&self, cell: BlockPos, block: BlockId) -> Option<FluidCell> {
        self.cells.fluid(cell, block)
    }

    #[inline]
    fn is_uneventful(&self, area: &Aabb) -> bool {
        !self.eventful && self.surveyed.contains(area)
    }

    #[inline]
    fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'a>) -> bool) -> bool {
        let mut visit = |solid: &Solid<'a>| solid.overlaps(area) && test(solid);
        if self.surveyed.contains(area) {
            self.near_bounds.overlaps(area) && self.near.iter().any(visit)
        } else {
            self.any_unsurveyed(area, &mut visit)
        }
    }
}

/// Whether a block wets a body that is in its cell, or acts on it.
#[inline(always)]
fn acts_inside(traits: &Traits, behaviour: &Behaviour) -> bool {
    traits.fluid.is_some()
        | behaviour.slowdown.is_some()
        | behaviour.bubbles.is_some()
        | behaviour.wall_slide
}

/// Offers `found` each solid that may reach into `inner`, until it returns true.
///
/// Returns whether any cell read was eventful, and whether `found` ended the search.
#[inline]
fn read<'a>(
    cells: &Cells<'a>,
    inner: BlockBox,
    for_body: bool,
    mut found: impl FnMut(Solid<'a>) -> bool,
) -> (bool, bool) {
    let ring = inner.grown(1);
    let overhangs = cells.may_overhang(ring);
    let range = if overhangs { ring } else { inner };
    let (min, max) = (range.min(), range.max());
    let mut eventful = false;
    let mut section = min.section();
    let mut slot = cells.slot(section);
    for z in min.z..max.z + 1 {
        for y in min.y..max.y + 1 {
            for x in min.x..max.x + 1 {
                let cell = BlockPos::new(x, y, z);
                if cell.section() != section {
                    section = cell.section();
                    slot = cells.slot(section);
                }
                let block = cells.block_in(&slot, cell);
                if block == BlockId::AIR && slot.pieces.is_empty() {
                    continue;
                }
                let traits = cells.table.traits(block);
                let within = !overhangs || inner.contains(cell);
                if !(within || traits.collision_overhangs || block == BlockId::UNKNOWN) {
                    continue;
                }
                let behaviour = cells.table.behaviour(block);
                let (kind, boxes) = match block {
                    BlockId::UNKNOWN => (SolidKind::Unknown, if for_body { TALLEST } else { CUBE }),
                    _ if behaviour.powder => (SolidKind::Powder, CUBE),
                    _ if behaviour.scaffold => (SolidKind::Scaffold, cells.table.collision(block)),
                    _ => (SolidKind::Block, cells.table.collision(block)),
                };
                if !boxes.is_empty() && found(Solid::new(cell, block, kind, boxes)) {
                    return (eventful, true);
                }
                if !within {
                    continue;
                }
                eventful |= acts_inside(traits, behaviour) | (kind == SolidKind::Unknown);
                if !slot.pieces.is_empty() {
                    eventful |= slot.pieces.water(cell).is_some();
                    let solid = |boxes| Solid::new(cell, BlockId::AIR, SolidKind::Mask, boxes);
                    if slot.pieces.mask(cell).map(solid).is_some_and(&mut found) {
                        return (eventful, true);
                    }
                }
            }
        }
    }
    (eventful, false)
}
