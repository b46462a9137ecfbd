//! The solids around a body, read once for all the questions of a tick.

use std::cell::Cell;

use arrayvec::ArrayVec;
use glam::DVec3;
use voxrt_core::{Behaviour, BlockBox, BlockId, BlockPos, SectionPos, ShapeBox};

use super::{Cells, FluidCell, SKIN};
use crate::Scene;
use crate::aabb::{Aabb, corner};

const fn column(height: f64) -> [ShapeBox; 1] {
    [ShapeBox { min: [0.0; 3], max: [1.0, height, 1.0] }]
}

const CUBE: &[ShapeBox] = &column(1.0);
/// Powder snow, to a body that falls on it from a height.
const CRUST: &[ShapeBox] = &column(0.9_f32 as f64);
/// An unknown cell, to a body. It might hold a fence.
const TALLEST: &[ShapeBox] = &column(1.5);

/// The most cells that a survey reads. Larger bodies and faster moves read as they go.
const SURVEY_CELLS: u64 = 128;

pub(crate) fn is_cube(boxes: &[ShapeBox]) -> bool {
    boxes == CUBE
}

pub(crate) struct Space<'a> {
    pub cells: Cells<'a>,
    /// The body that asks, on which some shapes depend. A box query has none.
    pub footing: Option<Footing>,
    /// The first unknown section on which an answer has depended.
    pub waiting: Cell<Option<SectionPos>>,
    /// Whether a triangle has cut a sweep short.
    pub met_triangle: Cell<bool>,
    /// The cells that `near` and `eventful` speak for.
    surveyed: Aabb,
    near: ArrayVec<Solid<'a>, 40>,
    near_bounds: Aabb,
    /// Whether a surveyed cell holds fluid, acts on a body inside it, or is unknown.
    eventful: bool,
}

/// What scaffolding and powder snow need to know of a body.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub feet_y: f64,
    pub sneaking: bool,
    pub plummeting: bool,
    pub snow_boots: bool,
}

/// The collision shape in one cell.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub cell: BlockPos,
    pub block: BlockId,
    pub kind: SolidKind,
    pub boxes: &'a [ShapeBox],
    /// Around all the boxes, in the world.
    pub bounds: Aabb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolidKind {
    Block,
    Scaffold,
    Powder,
    Mask,
    Unknown,
}

impl<'a> Solid<'a> {
    #[inline]
    fn new(cell: BlockPos, block: BlockId, kind: SolidKind, boxes: &'a [ShapeBox]) -> Self {
        let origin = corner(cell);
        let bounds = match boxes {
            [only] => Aabb::placed(only, origin),
            _ => boxes.iter().fold(Aabb::EMPTY, |all, one| all.union(&Aabb::placed(one, origin))),
        };
        Self { cell, block, kind, boxes, bounds }
    }

    #[inline]
    pub fn world_boxes(&self) -> impl Iterator<Item = Aabb> + Clone {
        let origin = corner(self.cell);
        self.boxes.iter().map(move |shape| Aabb::placed(shape, origin))
    }

    #[inline]
    pub fn overlaps(&self, area: &Aabb) -> bool {
        self.bounds.overlaps(area)
            && (self.boxes.len() == 1 || self.world_boxes().any(|part| part.overlaps(area)))
    }

    /// Its place in the order in which the game gathers blocks.
    #[inline]
    pub fn rank(&self) -> [i32; 4] {
        [self.cell.z, self.cell.y, self.cell.x, (self.kind == SolidKind::Mask).into()]
    }
}

impl<'a> Space<'a> {
    #[inline]
    pub fn new(scene: &Scene<'a>, footing: Option<Footing>) -> Self {
        Self {
            cells: Cells::new(scene),
            footing,
            waiting: Cell::new(None),
            met_triangle: Cell::new(false),
            surveyed: Aabb::EMPTY,
            near: ArrayVec::new(),
            near_bounds: Aabb::EMPTY,
            eventful: true,
        }
    }

    /// Reads the cells of an area, so that later questions within it read none. No answer changes.
    pub fn survey(&mut self, area: &Aabb) {
        let cells = area.cells();
        if cells.size().iter().product::<u64>() > SURVEY_CELLS {
            return;
        }
        let (near, bounds) = (&mut self.near, &mut self.near_bounds);
        let (eventful, overflowed) = read(&self.cells, cells, self.footing.is_some(), |solid| {
            *bounds = bounds.union(&solid.bounds);
            near.try_push(solid).is_err()
        });
        if !overflowed {
            (self.surveyed, self.eventful) = (Aabb::of_cells(cells), eventful);
        }
    }

    /// Whether it is already known that nothing in an area wets a body or acts on it.
    #[inline]
    pub fn is_uneventful(&self, area: &Aabb) -> bool {
        !self.eventful && self.surveyed.contains(area)
    }

    /// Whether `test` holds for a solid that overlaps an area. They come in order of rank.
    #[inline]
    pub fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'a>) -> bool) -> bool {
        let mut visit = |solid: &Solid<'a>| {
            solid.overlaps(area)
                && match solid.kind {
                    SolidKind::Scaffold | SolidKind::Powder => {
                        self.as_felt(solid).is_some_and(|felt| felt.overlaps(area) && test(&felt))
                    }
                    _ => test(solid),
                }
        };
        if self.surveyed.contains(area) {
            self.near_bounds.overlaps(area) && self.near.iter().any(visit)
        } else {
            self.any_unsurveyed(area, &mut visit)
        }
    }

    #[inline]
    pub fn each_solid(&self, area: &Aabb, mut visit: impl FnMut(&Solid<'a>)) {
        self.any_solid(area, |solid| {
            visit(solid);
            false
        });
    }

    #[inline(never)]
    fn any_unsurveyed(&self, area: &Aabb, test: &mut dyn FnMut(&Solid<'a>) -> bool) -> bool {
        read(&self.cells, area.cells(), self.footing.is_some(), |solid| test(&solid)).1
    }

    /// The shape that scaffolding or powder snow has for this body, if any.
    #[cold]
    fn as_felt(&self, solid: &Solid<'a>) -> Option<Solid<'a>> {
        let Some(body) = self.footing else {
            return (solid.kind == SolidKind::Scaffold).then_some(*solid);
        };
        let top = f64::from(solid.cell.y) + 1.0;
        let atop = body.feet_y > top - f64::from(1e-5_f32) && !body.sneaking;
        match solid.kind {
            SolidKind::Powder if body.plummeting => {
                Some(Solid::new(solid.cell, solid.block, solid.kind, CRUST))
            }
            SolidKind::Powder => (atop && body.snow_boots).then_some(*solid),
            _ => atop.then_some(*solid),
        }
    }

    /// Whether an area overlaps nothing solid.
    #[inline]
    pub fn is_free(&self, area: &Aabb) -> bool {
        let mut unknown = None;
        let blocked = self.any_solid(area, |solid| {
            unknown = unknown.or((solid.kind == SolidKind::Unknown).then_some(solid.cell));
            solid.kind != SolidKind::Unknown
        });
        if blocked || self.touches_triangle(&area.shrunk(2.0 * SKIN)) {
            return false;
        }
        unknown.inspect(|&cell| self.wait_for(cell)).is_none()
    }

    #[inline]
    pub fn touches_triangle(&self, area: &Aabb) -> bool {
        self.cells.geometry.is_some_and(|geometry| {
            let mut found = false;
            geometry.triangles(area, |triangle, window| {
                found = found || triangle.part_in(&area.intersection(window)).is_some();
            });
            found
        })
    }

    #[cold]
    pub fn wait_for(&self, cell: BlockPos) {
        self.waiting.set(self.waiting.get().or(Some(cell.section())));
    }

    /// The block in a cell. An unknown one voids the tick, which runs to its end as if on air.
    #[inline]
    pub fn block(&self, cell: BlockPos) -> BlockId {
        match self.cells.block(cell) {
            BlockId::UNKNOWN => {
                self.wait_for(cell);
                BlockId::AIR
            }
            block => block,
        }
    }

    #[inline]
    pub fn behaviour(&self, cell: BlockPos) -> &'a Behaviour {
        self.cells.table.behaviour(self.block(cell))
    }

    pub fn fluid(&self, cell: BlockPos) -> Option<FluidCell> {
        self.cells.fluid(cell, self.block(cell))
    }

    /// The share of its cell that a fluid fills: all of it, under more of the same.
    pub fn fluid_height(&self, cell: BlockPos, fluid: FluidCell) -> f32 {
        let above = self.fluid(cell.offset([0, 1, 0]));
        if above.is_some_and(|above| above.kind == fluid.kind) { 1.0 } else { fluid.height }
    }

    pub fn is_air(&self, cell: BlockPos) -> bool {
        self.cells.table.traits(self.block(cell)).is_air && self.cells.mask(cell).is_none()
    }

    /// Whether the host has sent geometry that touches the soles of a body.
    pub fn is_host_ground(&self, feet: DVec3, half_width: f64) -> bool {
        let reach = DVec3::new(half_width, 0.5, half_width);
        self.touches_triangle(&Aabb { min: feet - reach, max: feet + reach })
    }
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
                eventful |= traits.fluid.is_some()
                    | behaviour.slowdown.is_some()
                    | behaviour.bubbles.is_some()
                    | behaviour.wall_slide
                    | (kind == SolidKind::Unknown);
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
