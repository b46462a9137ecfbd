//! The questions that a body or a box asks of its surroundings.

use std::cell::Cell;

use glam::DVec3;
use voxrt_core::{Behaviour, BlockId, BlockPos, SectionPos};

use super::solid::CRUST;
use super::{FluidCell, SKIN, Solid, SolidKind, Surroundings};
use crate::aabb::Aabb;

pub(crate) struct Space<'s, S> {
    pub near: &'s S,
    /// The body that asks, on which some shapes depend. A box query has none.
    pub footing: Option<Footing>,
    /// The first unknown section on which an answer has depended.
    pub waiting: Cell<Option<SectionPos>>,
    /// Whether a triangle has cut a sweep short.
    pub met_triangle: Cell<bool>,
}

/// What scaffolding and powder snow need to know of a body.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub feet_y: f64,
    pub sneaking: bool,
    pub plummeting: bool,
    pub snow_boots: bool,
}

impl<'s, 'a, S: Surroundings<'a>> Space<'s, S> {
    #[inline(always)]
    pub fn new(near: &'s S) -> Self {
        Self { near, footing: None, waiting: Cell::new(None), met_triangle: Cell::new(false) }
    }

    /// Whether `test` holds for a solid that overlaps an area. They come in order of rank.
    #[inline(always)]
    pub fn any_solid(&self, area: &Aabb, mut test: impl FnMut(&Solid<'a>) -> bool) -> bool {
        self.near.any_solid(
            area,
            #[inline(always)]
            |solid| match solid.kind {
                SolidKind::Scaffold | SolidKind::Powder => {
                    self.as_felt(solid).is_some_and(|felt| felt.overlaps(area) && test(&felt))
                }
                _ => test(solid),
            },
        )
    }

    #[inline(always)]
    pub fn each_solid(&self, area: &Aabb, mut visit: impl FnMut(&Solid<'a>)) {
        self.any_solid(area, |solid| {
            visit(solid);
            false
        });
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
    #[inline(always)]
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

    #[inline(always)]
    pub fn touches_triangle(&self, area: &Aabb) -> bool {
        self.near.geometry().is_some_and(|geometry| {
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
    #[inline(always)]
    pub fn block(&self, cell: BlockPos) -> BlockId {
        match self.near.block(cell) {
            BlockId::UNKNOWN => {
                self.wait_for(cell);
                BlockId::AIR
            }
            block => block,
        }
    }

    #[inline(always)]
    pub fn behaviour(&self, cell: BlockPos) -> &'a Behaviour {
        if S::PLAIN { &Behaviour::NONE } else { self.near.table().behaviour(self.block(cell)) }
    }

    pub fn fluid(&self, cell: BlockPos) -> Option<FluidCell> {
        self.near.fluid(cell, self.block(cell))
    }

    /// The share of its cell that a fluid fills: all of it, under more of the same.
    pub fn fluid_height(&self, cell: BlockPos, fluid: FluidCell) -> f32 {
        let above = self.fluid(cell.offset([0, 1, 0]));
        if above.is_some_and(|above| above.kind == fluid.kind) { 1.0 } else { fluid.height }
    }

    pub fn is_air(&self, cell: BlockPos) -> bool {
        self.near.table().traits(self.block(cell)).is_air && self.near.mask(cell).is_none()
    }

    /// Whether the host has sent geometry that touches the soles of a body.
    pub fn is_host_ground(&self, feet: DVec3, half_width: f64) -> bool {
        let reach = DVec3::new(half_width, 0.5, half_width);
        self.touches_triangle(&Aabb { min: feet - reach, max: feet + reach })
    }
}
