//! Water and lava: how deep a body is in them, and where they carry it.

use glam::DVec3;
use voxrt_core::{BlockPos, Face, FluidKind, ShapeBox};

use super::Tick;
use super::controls::LEAST_SPEED;
use crate::aabb::{Aabb, EPSILON, cell_at, cells_in_xyz_order, corner};
use crate::rules::Change;
use crate::world::{FluidCell, StillWater, Surroundings, is_cube};

/// A cell's horizontal neighbours, in the order in which the game sums a current.
const SIDES: [Face; 4] = [Face::North, Face::East, Face::South, Face::West];

/// What each current adds to a body's speed in a tick.
const WATER_PUSH: f64 = 0.014;
const LAVA_PUSH: f64 = 0.0023333333333333335;
const FAST_LAVA_PUSH: f64 = 0.007;
/// A current pushes a body at rest at least this hard, or the push would be dropped as drift.
const LEAST_PUSH: f64 = 0.0045000000000000005;

/// In fluid no deeper than this, a body jumps and does not swim, and currents are weaker.
const SHALLOW: f64 = 0.4;
/// The height of a source block's surface.
const SOURCE_HEIGHT: f32 = 0.8888889;
/// A body's box must reach this far into a cell to touch its fluid.
const FLUID_MARGIN: f64 = 0.001;

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    /// Finds what the body and its eyes are in, and adds the currents to the velocity.
    pub(super) fn scan_fluids(&mut self) {
        let eye_y = self.eye_probe_y();
        let mut body_and_eyes = self.bounds;
        body_and_eyes.min.y = body_and_eyes.min.y.min(eye_y);
        body_and_eyes.max.y = body_and_eyes.max.y.max(eye_y + FLUID_MARGIN);
        let near = self.space.surroundings.influences(&body_and_eyes);
        if near.water {
            self.scan_water();
        } else {
            self.water_depth = 0.0;
            self.body.in_water = false;
        }
        if near.lava {
            self.scan_lava();
        } else {
            self.lava_depth = 0.0;
            self.body.in_lava = false;
        }
        self.body.eyes_in_water = near.water && self.eyes_are_in_water();
    }

    /// Notices the water that a move has brought the body into.
    pub(super) fn rescan_fluids(&mut self) {
        if self.has(Change::ExactFluidScan) {
            self.scan_fluids();
        } else if self.space.surroundings.influences(&self.bounds).water {
            self.scan_water();
        }
    }

    fn scan_water(&mut self) {
        let depth = self.scan(FluidKind::Water, WATER_PUSH);
        self.body.in_water = depth.is_some();
        self.water_depth = depth.unwrap_or(0.0);
        if self.body.in_water {
            self.set_fall_distance(0.0);
        }
    }

    fn scan_lava(&mut self) {
        let strength = if self.settings.fast_lava { FAST_LAVA_PUSH } else { LAVA_PUSH };
        self.lava_depth = self.scan(FluidKind::Lava, strength).unwrap_or(0.0);
        self.body.in_lava = self.lava_depth > 0.0;
    }

    /// Adds one fluid's current to the velocity. Gives the body's depth in it, if it touches it.
    fn scan(&mut self, kind: FluidKind, strength: f64) -> Option<f64> {
        let inner = self.bounds.shrunk(FLUID_MARGIN);
        let bottom = if self.has(Change::ExactFluidScan) { self.position.y } else { inner.min.y };
        let surroundings = self.space.surroundings;
        match surroundings.still_water(&inner).filter(|_| kind == FluidKind::Water) {
            Some(StillWater::UpTo(surface)) if surface >= inner.min.y => {
                return Some(surface - bottom);
            }
            Some(_) => return None,
            None => {}
        }
        let mut depth = 0.0_f64;
        let mut wet_cells = 0;
        let mut total_flow = DVec3::ZERO;
        for cell in cells_in_xyz_order(inner.cells()) {
            let Some(fluid) = self.fluid_of(kind, cell) else { continue };
            let surface = self.surface_y(cell, fluid);
            if surface < inner.min.y {
                continue;
            }
            depth = depth.max(surface - bottom);
            wet_cells += 1;
            if !self.body.flying {
                let weight = if depth < SHALLOW { depth } else { 1.0 };
                total_flow += self.flow(cell, fluid) * weight;
            }
        }
        if wet_cells == 0 {
            return None;
        }
        self.drift_with_current(total_flow, wet_cells, strength);
        Some(depth)
    }

    #[inline]
    fn drift_with_current(&mut self, total_flow: DVec3, wet_cells: u32, strength: f64) {
        let squared = total_flow.length_squared();
        let is_felt =
            if self.has(Change::ExactFluidScan) { squared >= EPSILON } else { squared > 0.0 };
        if !is_felt {
            return;
        }
        let mut push = total_flow * (1.0 / f64::from(wet_cells)) * strength;
        let is_at_rest = self.velocity.x.abs() < LEAST_SPEED && self.velocity.z.abs() < LEAST_SPEED;
        if is_at_rest && push.length() < LEAST_PUSH {
            push = self.normalised(push) * LEAST_PUSH;
        }
        self.velocity += push;
    }

    /// The deepest fluid in which the body still wades: none, for a player scaled to be lower.
    pub(super) fn wading_depth(&self) -> f64 {
        let is_player = self.body.size.is_none();
        if is_player && f64::from(self.size.eye_height) < SHALLOW { 0.0 } else { SHALLOW }
    }

    pub(super) fn fluid_of(&self, kind: FluidKind, cell: BlockPos) -> Option<FluidCell> {
        self.space.fluid(cell).filter(|fluid| fluid.kind == kind)
    }

    fn surface_y(&self, cell: BlockPos, fluid: FluidCell) -> f64 {
        let height = self.space.fluid_height(cell, fluid);
        if self.has(Change::ExactFluidScan) {
            f64::from(cell.y) + f64::from(height)
        } else {
            f64::from(cell.y as f32 + height)
        }
    }

    /// The direction of the current in a cell: toward where the surface is lower.
    fn flow(&self, cell: BlockPos, fluid: FluidCell) -> DVec3 {
        if fluid.is_host_water {
            return DVec3::ZERO;
        }
        let block = self.space.block(cell);
        let mut sum = DVec3::ZERO;
        for side in SIDES {
            let beside = cell.neighbour(side);
            // The same block has the same surface, as all over a lake.
            let is_source = |cell| self.space.surroundings.is_known_source(cell);
            if (is_source(cell) && is_source(beside)) || self.space.block(beside) == block {
                continue;
            }
            if let Some(height) = self.neighbouring_height(fluid.kind, beside) {
                sum += corner(side.normal().into()) * f64::from(fluid.height - height);
            }
        }
        if fluid.falling && SIDES.into_iter().any(|side| self.has_wall(cell, side)) {
            sum = self.normalised(sum) + DVec3::new(0.0, -6.0, 0.0);
        }
        if sum == DVec3::ZERO { DVec3::ZERO } else { self.normalised(sum) }
    }

    /// The height of the surface in a cell that a fluid can flow into. Over a drop it is that of the
    /// cell below, and so at most 0.
    #[inline(always)]
    fn neighbouring_height(&self, kind: FluidKind, cell: BlockPos) -> Option<f32> {
        if let Some(fluid) = self.space.fluid(cell) {
            return if fluid.kind == kind { Some(fluid.height) } else { None };
        }
        let surroundings = self.space.surroundings;
        let is_solid = surroundings.table().behaviour(self.space.block(cell)).solid;
        if is_solid || surroundings.mask(cell).is_some() {
            return None;
        }
        let below = self.fluid_of(kind, cell.neighbour(Face::Down))?;
        Some(below.height - SOURCE_HEIGHT)
    }

    /// Whether falling fluid has a wall on one side, at its own height or just above.
    fn has_wall(&self, cell: BlockPos, side: Face) -> bool {
        let beside = cell.neighbour(side);
        self.draws_fluid_down(beside, side.opposite())
            || self.draws_fluid_down(beside.neighbour(Face::Up), side.opposite())
    }

    fn draws_fluid_down(&self, cell: BlockPos, side: Face) -> bool {
        let table = self.space.surroundings.table();
        let block = self.space.block(cell);
        let (boxes, offset) = match self.space.surroundings.mask(cell) {
            Some(boxes) => (boxes, None),
            None => (table.collision(block), table.traits(block).shape_offset),
        };
        let shift = offset.map_or(DVec3::ZERO, |offset| offset.at(cell).into());
        !table.behaviour(block).sheds_fluid
            && ((offset.is_none() && is_cube(boxes)) || covers_side(boxes, shift, side))
    }

    /// The height at which the eyes are tested.
    fn eye_probe_y(&self) -> f64 {
        let eye_y = self.position.y + f64::from(self.size.eye_height);
        if self.has(Change::ExactFluidScan) { eye_y } else { eye_y - f64::from(0.11111111_f32) }
    }

    fn eyes_are_in_water(&self) -> bool {
        let eye_y = self.eye_probe_y();
        let cell = cell_at(self.position.with_y(eye_y));
        let Some(water) = self.fluid_of(FluidKind::Water, cell) else { return false };
        let surface = self.surface_y(cell, water);
        if self.has(Change::ExactFluidScan) { surface >= eye_y } else { surface > eye_y }
    }

    pub(super) fn update_swimming(&mut self, was_underwater: bool) {
        let body = &self.body;
        self.body.swimming = if body.flying || !body.sprinting {
            false
        } else if body.swimming {
            body.in_water
        } else {
            was_underwater && self.fluid_of(FluidKind::Water, self.feet_cell).is_some()
        };
    }
}

/// Whether shifted boxes cover one side of their cell, judged at the middle of each of its 16×16
/// texels.
fn covers_side(boxes: &[ShapeBox], shift: DVec3, side: Face) -> bool {
    let [first_edge, second_edge] = side.edges().map(|axis| axis as usize);
    let is_covered = |column: u8, row: u8| {
        let mut point = DVec3::splat(if side.is_positive() { 1.0 } else { 0.0 });
        point[first_edge] = (f64::from(column) + 0.5) / 16.0;
        point[second_edge] = (f64::from(row) + 0.5) / 16.0;
        boxes.iter().any(|shape| Aabb::placed(shape, shift).contains(&Aabb::of_point(point)))
    };
    (0..16).all(|row| (0..16).all(|column| is_covered(column, row)))
}
