//! Which blocks a body stands on, climbs, or is stuck in.

use glam::DVec3;
use voxrt_core::{Barrier, Behaviour, BlockPos, Face};

use super::Tick;
use crate::aabb::{Aabb, CONTACT, cell_at, corner, floor};
use crate::rules::Change;
use crate::world::{Solid, SolidKind, Surroundings, is_cube};

impl<'a, S: Surroundings<'a>> Tick<'a, '_, S> {
    /// The block that gives friction, and the factors of speed and jump.
    pub(super) fn floor_block(&self) -> &'a Behaviour {
        if !self.has(Change::SupportingBlock) {
            return self.space.behaviour(self.cell_below(0.5000001));
        }
        let cell = self.supported_cell(0.500001, |barrier| barrier != Barrier::Fence);
        self.space.behaviour(cell)
    }

    /// The cell whose block bounces a body and slows its steps.
    pub(super) fn landing_cell(&self) -> BlockPos {
        if self.has(Change::SupportingBlock) {
            return self.supported_cell(0.2, |_| true);
        }
        let cell = self.cell_below(0.2_f32.into());
        let under = cell.neighbour(Face::Down);
        let on_barrier = self.space.is_air(cell) && self.space.behaviour(under).barrier.is_some();
        if on_barrier { under } else { cell }
    }

    fn cell_below(&self, depth: f64) -> BlockPos {
        BlockPos { y: floor(self.position.y - depth), ..self.feet_cell }
    }

    /// The cell at a depth in the support's column, or the support if it is a barrier that counts.
    #[inline]
    fn supported_cell(&self, depth: f32, counts: impl Fn(Barrier) -> bool) -> BlockPos {
        let below = self.cell_below(depth.into());
        match self.body.memory.support {
            Some(support) if support.y == below.y => support,
            Some(support) if self.space.behaviour(support).barrier.is_some_and(counts) => support,
            Some(support) => BlockPos { y: below.y, ..support },
            None => below,
        }
    }

    /// Finds the block that holds the body up after it has `moved`.
    pub(super) fn update_support(&mut self, moved: DVec3) {
        let mut support = None;
        if self.body.on_ground {
            let Aabb { min, max } = self.bounds;
            let soles = Aabb { min: min.with_y(min.y - 1e-6), max: max.with_y(min.y) };
            support = self.nearest_solid(&soles);
            if support.is_none() && !self.body.memory.unsupported {
                support = self.nearest_solid(&soles.shifted(DVec3::new(-moved.x, 0.0, -moved.z)));
            }
        }
        self.body.memory.support = support;
        self.body.memory.unsupported = self.body.on_ground && support.is_none();
    }

    fn nearest_solid(&self, area: &Aabb) -> Option<BlockPos> {
        let (mut nearest, mut least) = (None, f64::INFINITY);
        let order = |cell: BlockPos| (cell.y, cell.z, cell.x);
        self.space.each_solid(area, |solid| {
            let distance = (corner(solid.cell) + 0.5 - self.position).length_squared();
            let wins_tie = || nearest.is_some_and(|other| order(solid.cell) > order(other));
            if distance < least || (distance == least && wins_tie()) {
                (nearest, least) = (Some(solid.cell), distance);
            }
        });
        nearest
    }

    #[inline]
    pub(super) fn is_climbing(&self) -> bool {
        let ladder_below = || self.space.behaviour(self.feet_cell.neighbour(Face::Down)).ladder;
        let hatch = self.feet.open_hatch;
        (self.feet.climbable || (hatch.is_some() && hatch == ladder_below()))
            && !(self.body.flying && self.has(Change::FlightIgnoresLadders))
    }

    pub(super) fn update_frost(&mut self) {
        let frozen = self.body.frozen_ticks.min(140);
        let half_width = f64::from(self.body.size().width) / 2.0;
        let grounded = || {
            !self.space.is_air(self.landing_cell())
                || (self.body.on_ground && self.space.is_host_ground(self.position, half_width))
        };
        let chilled = frozen > 0 && grounded();
        self.body.memory.frost = if chilled { -0.05 * (frozen as f32 / 140.0) } else { 0.0 };
    }

    /// Nudges a body that is inside a wall toward the nearest way out.
    pub(super) fn push_out_of_blocks(&mut self) {
        if self.space.near.is_clear_above(self.position.y) {
            return;
        }
        let inset = f64::from(self.body.size().width) * 0.35;
        let offset = DVec3::new(inset, 0.0, inset);
        let [min, max] = [self.position - offset, self.position + offset].map(cell_at);
        if !self.columns_suffocate(min, max) {
            return;
        }
        for (x, z) in [(-inset, inset), (-inset, -inset), (inset, -inset), (inset, inset)] {
            let probe = self.position + DVec3::new(x, 0.0, z);
            let cell = cell_at(probe);
            if !self.columns_suffocate(cell, cell) {
                continue;
            }
            let (mut exit, mut least) = (None, f64::INFINITY);
            for side in [Face::West, Face::East, Face::North, Face::South] {
                let within = (probe - corner(cell))[side.axis() as usize];
                let distance = if side.is_positive() { 1.0 - within } else { within };
                let beyond = cell.neighbour(side);
                if distance < least && !self.columns_suffocate(beyond, beyond) {
                    (exit, least) = (Some(side), distance);
                }
            }
            if let Some(side) = exit {
                self.velocity[side.axis() as usize] = if side.is_positive() { 0.1 } else { -0.1 };
            }
        }
    }

    /// Whether a suffocating block is in any of these columns, at the height of the body.
    fn columns_suffocate(&self, from: BlockPos, to: BlockPos) -> bool {
        let columns = Aabb {
            min: corner(from).with_y(self.bounds.min.y),
            max: (corner(to) + 1.0).with_y(self.bounds.max.y),
        };
        self.space.any_solid(&columns.shrunk(CONTACT), |solid: &Solid| match solid.kind {
            SolidKind::Mask => is_cube(solid.boxes),
            SolidKind::Unknown => {
                self.space.wait_for(solid.cell);
                false
            }
            _ => self.space.near.table().behaviour(solid.block).suffocating,
        })
    }
}
