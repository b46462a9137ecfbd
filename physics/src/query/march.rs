//! A ray's walk from cell to cell (Amanatides and Woo, 1987).

use glam::DVec3;
use voxrt_core::{Axis, BlockBox, BlockId, BlockPos, Face, ShapeBox};

use crate::aabb::{Aabb, cell_at, corner};
use crate::angle::unit_direction;
use crate::error::{Result, near_space, within};
use crate::world::Cells;
use crate::{Body, BodyId, HitKind, MAX_REACH, Ray, RayHit, RayShape, Scene};

pub(super) struct March<'a> {
    cells: Cells<'a>,
    ray: Ray,
    origin: DVec3,
    /// Of unit length.
    direction: DVec3,
    nearest: Option<RayHit>,
}

impl<'a> March<'a> {
    pub fn new(scene: &Scene<'a>, ray: &Ray) -> Result<Self> {
        near_space("origin", ray.origin)?;
        within("reach", ray.reach, 0.0, MAX_REACH)?;
        let (origin, direction) = (ray.origin.into(), unit_direction(ray.direction)?);
        Ok(Self { cells: Cells::new(scene), ray: *ray, origin, direction, nearest: None })
    }

    pub fn test_body(&mut self, id: BodyId, body: &Body) {
        if let Some(hit) = self.meet(&body.size().box_at(body.position.into())) {
            self.offer(RayHit { kind: HitKind::Body, body: Some(id), ..hit });
        }
    }

    pub fn finish(mut self) -> Option<RayHit> {
        let mut cell = cell_at(self.origin).to_array();
        // The cells that have just come within one cell of the ray's own.
        let mut fresh = BlockBox::new(cell, cell).grown(1);
        loop {
            self.test_cell(cell.into());
            if self.cells.may_overhang(fresh) {
                fresh.cells().for_each(|beside| self.test_overhang(beside));
            }
            // Each exit is worked out from the origin, so that no error builds up on a long ray.
            let exits = [0, 1, 2].map(|axis| match self.direction[axis] {
                0.0 => f64::INFINITY,
                rate => (f64::from(cell[axis] + i32::from(rate > 0.0)) - self.origin[axis]) / rate,
            });
            let axis = least(exits);
            if exits[axis] > self.nearest.map_or(self.ray.reach, |hit| hit.distance) {
                return self.nearest;
            }
            let step = if self.direction[axis] > 0.0 { 1 } else { -1 };
            cell[axis] += step;
            let (mut min, mut max) = (cell.map(|c| c - 1), cell.map(|c| c + 1));
            (min[axis], max[axis]) = (cell[axis] + step, cell[axis] + step);
            fresh = BlockBox::new(min, max);
        }
    }

    fn test_cell(&mut self, cell: BlockPos) {
        const CELL: ShapeBox = ShapeBox { min: [0.0; 3], max: [1.0; 3] };
        let block = self.cells.block(cell);
        if block == BlockId::UNKNOWN {
            return self.test_boxes(HitKind::Unknown, cell, block, &[CELL]);
        }
        if block != BlockId::AIR {
            self.test_boxes(HitKind::Block, cell, block, self.shape(block));
        }
        if self.cells.geometry.is_some() {
            let mask = self.cells.mask(cell).unwrap_or_default();
            self.test_boxes(HitKind::Geometry, cell, BlockId::AIR, mask);
            self.test_triangles(cell);
        }
        if self.ray.fluids
            && let Some(fluid) = self.cells.fluid(cell, block)
        {
            let above = cell.neighbour(Face::Up);
            let over = self.cells.fluid(above, self.cells.block(above));
            let covered = over.is_some_and(|over| over.kind == fluid.kind);
            let max = [1.0, if covered { 1.0 } else { fluid.height.into() }, 1.0];
            let block = if fluid.still { BlockId::AIR } else { block };
            self.test_boxes(HitKind::Fluid, cell, block, &[ShapeBox { max, ..CELL }]);
        }
    }

    fn test_overhang(&mut self, cell: BlockPos) {
        let block = self.cells.block(cell);
        let traits = self.cells.table.traits(block);
        if traits.collision_overhangs || traits.outline_overhangs {
            self.test_boxes(HitKind::Block, cell, block, self.shape(block));
        }
    }

    fn shape(&self, block: BlockId) -> &'a [ShapeBox] {
        match self.ray.shape {
            RayShape::Outline => self.cells.table.outline(block),
            RayShape::Collision => self.cells.table.collision(block),
        }
    }

    fn test_boxes(&mut self, kind: HitKind, cell: BlockPos, block: BlockId, boxes: &[ShapeBox]) {
        for shape in boxes {
            if let Some(hit) = self.meet(&Aabb::placed(shape, corner(cell))) {
                self.offer(RayHit { kind, position: cell, block, ..hit });
            }
        }
    }

    fn test_triangles(&mut self, cell: BlockPos) {
        let Some(geometry) = self.cells.geometry else { return };
        geometry.triangles(&Aabb::of_cell(cell), |triangle, window| {
            let Some(distance) = triangle.distance(self.origin, self.direction) else { return };
            let point = self.origin + self.direction * distance;
            if window.shrunk(-1e-7).contains(&Aabb { min: point, max: point }) {
                self.offer(hit(point, triangle.normal_against(self.direction), distance));
            }
        });
    }

    /// Of two things at one distance, the first offered stays, unless it is only unknown or fluid.
    fn offer(&mut self, hit: RayHit) {
        let vague = |hit: &RayHit| matches!(hit.kind, HitKind::Unknown | HitKind::Fluid);
        let nearer = match &self.nearest {
            Some(old) => (hit.distance, vague(&hit)) < (old.distance, vague(old)),
            None => hit.distance <= self.ray.reach,
        };
        if nearer {
            self.nearest = Some(hit);
        }
    }

    /// Where the ray enters a box. A ray in the plane of a side is within only the lower sides.
    fn meet(&self, target: &Aabb) -> Option<RayHit> {
        let (origin, direction) = (self.origin, self.direction);
        let (mut enter, mut leave, mut side) = (f64::NEG_INFINITY, f64::INFINITY, (0, 0.0));
        for axis in 0..3 {
            let (min, max, rate) = (target.min[axis], target.max[axis], direction[axis]);
            if rate == 0.0 {
                (min..max).contains(&origin[axis]).then_some(())?;
                continue;
            }
            let (near, far) = if rate > 0.0 { (min, max) } else { (max, min) };
            leave = leave.min((far - origin[axis]) / rate);
            if (near - origin[axis]) / rate > enter {
                (enter, side) = ((near - origin[axis]) / rate, (axis, near));
            }
        }
        if enter > leave || leave <= 0.0 || enter > self.ray.reach {
            return None;
        }
        let against = |axis: usize| corner(face_of(axis, direction[axis] < 0.0).normal().into());
        if enter < 0.0 {
            let normal = against(least((-direction.abs()).into()));
            return Some(RayHit { inside: true, ..hit(origin, normal, 0.0) });
        }
        let mut point = origin + direction * enter;
        point[side.0] = side.1;
        Some(hit(point, against(side.0), enter + 0.0))
    }
}

fn hit(point: DVec3, normal: DVec3, distance: f64) -> RayHit {
    let axis = least((-normal.abs()).into());
    RayHit {
        kind: HitKind::Geometry,
        position: cell_at(point - normal * 1e-6),
        block: BlockId::AIR,
        point: point.into(),
        normal: normal.into(),
        face: face_of(axis, normal[axis] > 0.0),
        distance,
        inside: false,
        body: None,
    }
}

fn face_of(axis: usize, positive: bool) -> Face {
    Face::on_axis([Axis::X, Axis::Y, Axis::Z][axis], positive)
}

/// The index of the least of three numbers.
fn least([x, y, z]: [f64; 3]) -> usize {
    if y <= x && y <= z { 1 } else { 2 * usize::from(z < x) }
}
