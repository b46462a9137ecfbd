//! The questions that a body or a box asks of its surroundings.

use std::cell::Cell;

use voxrt_core::{Behaviour, BlockId, BlockPos, Face, SectionPos};

use super::{FluidCell, SKIN, ShapeContext, Solid, SolidKind, Surroundings};
use crate::ColliderId;
use crate::aabb::Aabb;

/// Surroundings as one body or box meets them, with notes of what its questions came upon.
pub(crate) struct Space<'tick, S> {
    pub surroundings: &'tick S,
    /// The body that asks, on which some shapes depend. A box query has none.
    pub context: Option<ShapeContext>,
    /// The first unknown section on which an answer has depended.
    pub waiting: Cell<Option<SectionPos>>,
    /// Whether a triangle has cut a sweep short.
    pub met_triangle: Cell<bool>,
    /// The collider that is left out, because it is the one that shoves the body.
    pub ignored: Option<ColliderId>,
}

impl<'tick, 'world, S: Surroundings<'world>> Space<'tick, S> {
    #[inline(always)]
    pub fn new(surroundings: &'tick S) -> Self {
        Self {
            surroundings,
            context: None,
            waiting: Cell::new(None),
            met_triangle: Cell::new(false),
            ignored: None,
        }
    }

    /// Whether `test` holds for a solid that overlaps an area. They come in
    /// [`Solid::gather_order`].
    #[inline(always)]
    pub fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'world>) -> bool) -> bool {
        self.surroundings.any_solid(
            area,
            #[inline(always)]
            |solid| {
                if !solid.depends_on_body() {
                    return test(solid);
                }
                let met = solid.as_met_by(self.context.as_ref());
                met.is_some_and(|met| met.overlaps(area) && test(&met))
            },
        )
    }

    #[inline(always)]
    pub fn each_solid(&self, area: &Aabb, mut visit: impl FnMut(&Solid<'world>)) {
        self.any_solid(area, |solid| {
            visit(solid);
            false
        });
    }

    /// Whether an area overlaps nothing solid. An unknown cell is waited for only if all else is free.
    #[inline(always)]
    pub fn is_free(&self, area: &Aabb) -> bool {
        let mut first_unknown = None;
        let is_blocked = self.any_solid(area, |solid| {
            if solid.kind != SolidKind::Unknown {
                return true;
            }
            first_unknown.get_or_insert(solid.cell);
            false
        });
        if is_blocked || self.touches_geometry(&area.shrunk(2.0 * SKIN)) {
            return false;
        }
        if let Some(cell) = first_unknown {
            self.wait_for(cell);
            return false;
        }
        true
    }

    /// Whether a region's triangle or a collider is in an area.
    #[inline(always)]
    pub fn touches_geometry(&self, area: &Aabb) -> bool {
        let Some(geometry) = self.surroundings.geometry() else { return false };
        let mut touches = false;
        geometry.each_triangle_near(area, &mut |triangle, window| {
            touches = touches || triangle.part_in(&area.intersection(window)).is_some();
        });
        touches || self.collider_in(area).is_some()
    }

    #[cold]
    pub fn wait_for(&self, cell: BlockPos) {
        if self.waiting.get().is_none() {
            self.waiting.set(Some(cell.section()));
        }
    }

    /// The block in a cell. An unknown one voids the tick, which runs to its end as if on air.
    #[inline(always)]
    pub fn block(&self, cell: BlockPos) -> BlockId {
        let block = self.surroundings.block(cell);
        if block == BlockId::UNKNOWN {
            self.wait_for(cell);
            return BlockId::AIR;
        }
        block
    }

    #[inline(always)]
    pub fn behaviour(&self, cell: BlockPos) -> &'world Behaviour {
        if S::PLAIN {
            return &Behaviour::NONE;
        }
        self.surroundings.table().behaviour(self.block(cell))
    }

    pub fn fluid(&self, cell: BlockPos) -> Option<FluidCell> {
        if self.surroundings.is_known_source(cell) {
            Some(FluidCell::WATER_SOURCE)
        } else if self.surroundings.is_known_dry(cell) {
            None
        } else {
            self.surroundings.fluid(cell, self.block(cell))
        }
    }

    /// The share of its cell that a fluid fills.
    pub fn fluid_height(&self, cell: BlockPos, fluid: FluidCell) -> f32 {
        fluid.height_under(self.fluid(cell.neighbour(Face::Up)))
    }

    pub fn is_air(&self, cell: BlockPos) -> bool {
        let traits = self.surroundings.table().traits(self.block(cell));
        traits.is_air && self.surroundings.mask(cell).is_none()
    }
}
