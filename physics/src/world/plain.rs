//! Surroundings of nothing but plain blocks, which is where most ticks happen. They answer from the
//! bits of [`NearbyCells`].

use std::cell::Cell;

use glam::DVec3;
use voxrt_core::{BlockId, BlockPos, BlockTable, SectionMap};

use super::cell_set::CellSet;
use super::nearby::block_solid;
use super::{CUBE, FluidCell, Influences, NearbyCells, Solid, SolidKind, StillWater, Surroundings};
use crate::aabb::{Aabb, round};

/// With `WET`, some of the cells may hold water.
pub(crate) struct PlainBlocks<'world, const WET: bool> {
    map: &'world SectionMap,
    cells: &'world NearbyCells,
    /// Whether a question went beyond the cells, so that its answer is not to be trusted.
    was_asked_outside: Cell<bool>,
}

impl<'world, const WET: bool> PlainBlocks<'world, WET> {
    #[inline(always)]
    pub fn new(map: &'world SectionMap, cells: &'world NearbyCells) -> Self {
        Self { map, cells, was_asked_outside: Cell::new(false) }
    }

    /// The cells that an area overlaps, which must lie within the window.
    #[inline(always)]
    fn cells_in(&self, area: &Aabb) -> CellSet {
        let [min, max] = area.corner_cells();
        CellSet::between(self.cells.place_of(min), self.cells.place_of(max))
    }

    #[inline(always)]
    fn solids_in(&self, area: &Aabb) -> CellSet {
        self.cells.solids & self.cells_in(area)
    }

    /// Whether an area lies within the cells that were read.
    #[inline(always)]
    pub fn covers(&self, area: &Aabb) -> bool {
        self.cells.window.contains(area)
    }

    pub fn was_asked_outside(&self) -> bool {
        self.was_asked_outside.get()
    }
}

impl<'world, const WET: bool> Surroundings<'world> for PlainBlocks<'world, WET> {
    const PLAIN: bool = true;
    const DRY: bool = !WET;

    #[inline(always)]
    fn table(&self) -> &'world BlockTable {
        self.map.table()
    }

    #[cold]
    fn block(&self, cell: BlockPos) -> BlockId {
        self.map.block(cell)
    }

    fn fluid(&self, _cell: BlockPos, block: BlockId) -> Option<FluidCell> {
        FluidCell::of_block(self.table(), block)
    }

    #[inline(always)]
    fn influences(&self, _area: &Aabb) -> Influences {
        Influences { water: WET, ..Influences::NONE }
    }

    #[inline(always)]
    fn is_known_source(&self, cell: BlockPos) -> bool {
        WET && self.cells.water.contains(self.cells.place_of(cell))
    }

    #[inline(always)]
    fn is_known_dry(&self, cell: BlockPos) -> bool {
        WET && self.covers(&Aabb::of_cell(cell)) && !self.is_known_source(cell)
    }

    #[inline(always)]
    fn still_water(&self, area: &Aabb) -> Option<StillWater> {
        if !WET || !self.covers(area) {
            return None;
        }
        let water = self.cells.water;
        let wet = water & self.cells_in(area);
        if wet == CellSet::EMPTY {
            return Some(StillWater::Absent);
        }
        let top_layer = wet.height() - 1;
        let has_no_current = wet & water.without_rim() == wet;
        // Above the window there may be more.
        let is_in_sight = f64::from(self.cells.origin.y + top_layer + 1) < self.cells.window.max.y;
        if !has_no_current || !is_in_sight {
            return None;
        }
        let is_full = (wet & CellSet::layer(top_layer)).raised() & water != CellSet::EMPTY;
        let height = if is_full { 1.0 } else { FluidCell::WATER_SOURCE.height };
        Some(StillWater::UpTo(f64::from(self.cells.origin.y + top_layer) + f64::from(height)))
    }

    #[inline(always)]
    fn has_only_usual_friction(&self) -> bool {
        !self.cells.has_other_friction
    }

    #[inline(always)]
    fn is_known_free(&self, area: &Aabb) -> bool {
        self.covers(area)
            && (area.min.y >= self.cells.top || self.solids_in(area) == CellSet::EMPTY)
    }

    #[inline(always)]
    fn cube_underfoot(&self, feet: DVec3) -> Option<BlockPos> {
        /// Nearer to an edge than this, rounding could make the next cube as near as this one.
        const INNER_HALF_WIDTH: f64 = 0.4999;
        let (top, above_top) = round(feet.y);
        if above_top != 0.0 || self.cells.shaped != CellSet::EMPTY {
            return None;
        }
        let (x, off_centre_x) = round(feet.x - 0.5);
        let (z, off_centre_z) = round(feet.z - 0.5);
        let cell = BlockPos::new(x, top - 1, z);
        let is_inside =
            off_centre_x.abs() < INNER_HALF_WIDTH && off_centre_z.abs() < INNER_HALF_WIDTH;
        if is_inside && self.cells.solids.contains(self.cells.place_of(cell)) {
            Some(cell)
        } else {
            None
        }
    }

    #[inline(always)]
    fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'world>) -> bool) -> bool {
        if !self.covers(area) {
            self.was_asked_outside.set(true);
            return false;
        }
        let mut solids = self.solids_in(area);
        while let Some(place) = solids.take_first() {
            let cell = self.cells.origin.offset(place);
            let is_met = if !self.cells.shaped.contains(place) {
                test(&Solid {
                    cell,
                    kind: SolidKind::Block,
                    boxes: CUBE,
                    offset: None,
                    bounds: Aabb::of_cell(cell),
                })
            } else {
                block_solid(self.map, cell, area).is_some_and(|solid| test(&solid))
            };
            if is_met {
                return true;
            }
        }
        false
    }
}
