//! Water and lava: how deep a body is in them, and where they carry it.

use glam::DVec3;
use voxrt_core::{BlockPos, Face, FluidKind};

use super::Tick;
use crate::aabb::{Aabb, cell_at, cells_by_x, corner};
use crate::rules::Change;
use crate::world::{FluidCell, Surroundings, is_cube};

const SIDES: [Face; 4] = [Face::North, Face::East, Face::South, Face::West];

impl<'a, S: Surroundings<'a>> Tick<'a, '_, S> {
    /// Finds what the body and its eyes are in, and adds the currents to the velocity.
    pub(super) fn scan_fluids(&mut self) {
        let mut reach = self.bounds;
        let eye = self.eye_probe();
        (reach.min.y, reach.max.y) = (reach.min.y.min(eye), reach.max.y.max(eye + 0.001));
        if self.space.near.is_uneventful(&reach) {
            (self.water_depth, self.lava_depth) = (0.0, 0.0);
            (self.body.in_water, self.body.in_lava, self.body.eyes_in_water) = Default::default();
            return;
        }
        self.scan_water();
        let strength = if self.fast_lava { 0.007 } else { 0.0023333333333333335 };
        self.lava_depth = self.scan(FluidKind::Lava, strength).unwrap_or(0.0);
        self.body.in_lava = self.lava_depth > 0.0;
        self.body.eyes_in_water = self.eyes_are_in_water();
    }

    /// Notices the water that a move has brought the body into.
    pub(super) fn rescan_fluids(&mut self) {
        if self.has(Change::ExactFluidScan) {
            self.scan_fluids();
        } else if !self.space.near.is_uneventful(&self.bounds) {
            self.scan_water();
        }
    }

    fn scan_water(&mut self) {
        let depth = self.scan(FluidKind::Water, 0.014);
        (self.body.in_water, self.water_depth) = (depth.is_some(), depth.unwrap_or(0.0));
        if self.body.in_water {
            self.set_fall_distance(0.0);
        }
    }

    /// The body's depth in one fluid, if it touches it.
    fn scan(&mut self, kind: FluidKind, strength: f64) -> Option<f64> {
        let exact = self.has(Change::ExactFluidScan);
        let inner = self.bounds.shrunk(0.001);
        let bottom = if exact { self.position.y } else { inner.min.y };
        let (mut depth, mut count, mut sum) = (0.0_f64, 0_u32, DVec3::ZERO);
        for cell in cells_by_x(inner.cells()) {
            let Some(fluid) = self.fluid_of(kind, cell) else { continue };
            let top = self.surface(cell, fluid);
            if top >= inner.min.y {
                depth = depth.max(top - bottom);
                count += 1;
                if !self.body.flying {
                    sum += self.flow(cell, fluid) * if depth < 0.4 { depth } else { 1.0 };
                }
            }
        }
        let squared = sum.length_squared();
        if if exact { squared >= f64::from(1e-5_f32) } else { squared > 0.0 } {
            const LEAST: f64 = 0.0045000000000000005;
            let push = sum * (1.0 / f64::from(count)) * strength;
            let resting = self.velocity.x.abs() < 0.003 && self.velocity.z.abs() < 0.003;
            let weak = resting && push.length() < LEAST;
            self.velocity += if weak { self.unit(push) * LEAST } else { push };
        }
        (count > 0).then_some(depth)
    }

    pub(super) fn fluid_of(&self, kind: FluidKind, cell: BlockPos) -> Option<FluidCell> {
        self.space.fluid(cell).filter(|fluid| fluid.kind == kind)
    }

    fn surface(&self, cell: BlockPos, fluid: FluidCell) -> f64 {
        let height = self.space.fluid_height(cell, fluid);
        if self.has(Change::ExactFluidScan) {
            f64::from(cell.y) + f64::from(height)
        } else {
            f64::from(cell.y as f32 + height)
        }
    }

    /// The direction of the current in a cell.
    fn flow(&self, cell: BlockPos, fluid: FluidCell) -> DVec3 {
        if fluid.still {
            return DVec3::ZERO;
        }
        let mut sum = DVec3::ZERO;
        for side in SIDES {
            let beside = cell.neighbour(side);
            let drop = match self.space.fluid(beside) {
                Some(other) if other.kind == fluid.kind => fluid.height - other.height,
                Some(_) => continue,
                None if self.space.behaviour(beside).solid => continue,
                None if self.space.near.mask(beside).is_some() => continue,
                None => match self.fluid_of(fluid.kind, beside.neighbour(Face::Down)) {
                    Some(below) => fluid.height - (below.height - 0.8888889),
                    None => continue,
                },
            };
            sum += corner(side.normal().into()) * f64::from(drop);
        }
        let walled = |side: Face| {
            let beside = cell.neighbour(side);
            [beside, beside.neighbour(Face::Up)].iter().any(|&at| self.is_wall(at, side.opposite()))
        };
        if fluid.falling && SIDES.into_iter().any(walled) {
            sum = self.unit(sum) + DVec3::new(0.0, -6.0, 0.0);
        }
        self.unit(sum)
    }

    /// Whether a cell's side is wholly solid, and so draws falling fluid down along it.
    fn is_wall(&self, cell: BlockPos, side: Face) -> bool {
        let (table, block) = (self.space.near.table(), self.space.block(cell));
        let boxes = self.space.near.mask(cell).unwrap_or(table.collision(block));
        let [u, v] = side.edges().map(|axis| axis as usize);
        let mut point = DVec3::splat(side.is_positive().into());
        let mut covered = |at: u8| {
            (point[u], point[v]) = (f64::from(at & 15), f64::from(at >> 4));
            (point[u], point[v]) = ((point[u] + 0.5) / 16.0, (point[v] + 0.5) / 16.0);
            let spot = Aabb { min: point, max: point };
            boxes.iter().any(|shape| Aabb::placed(shape, DVec3::ZERO).contains(&spot))
        };
        !table.behaviour(block).sheds_fluid && (is_cube(boxes) || (0..=255).all(&mut covered))
    }

    /// The height at which the eyes are tested.
    fn eye_probe(&self) -> f64 {
        let eye = self.position.y + f64::from(self.body.size().eye_height);
        if self.has(Change::ExactFluidScan) { eye } else { eye - f64::from(0.11111111_f32) }
    }

    fn eyes_are_in_water(&self) -> bool {
        let eye = self.eye_probe();
        let cell = cell_at(self.position.with_y(eye));
        self.fluid_of(FluidKind::Water, cell).is_some_and(|water| {
            let top = self.surface(cell, water);
            top > eye || (top == eye && self.has(Change::ExactFluidScan))
        })
    }

    pub(super) fn update_swimming(&mut self, underwater: bool) {
        let body = &self.body;
        let starts = || underwater && self.fluid_of(FluidKind::Water, self.feet_cell).is_some();
        let wet = || if body.swimming { body.in_water } else { starts() };
        self.body.swimming = !body.flying && body.sprinting && wet();
    }
}
