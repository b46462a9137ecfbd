//! A ray's walk from cell to cell (Amanatides and Woo, 1987).
//!
//! From each cell, the ray goes on through whichever side it reaches first. It tests the shapes in
//! every cell that it enters, and stops once the next cell begins beyond the nearest hit so far.
//!
//! ```text
//!   +-----+-----+-----+-----+
//!   |     |  3  |4  ##|  5  |     The ray from o enters cells 1 to 4. It passes over the slab in
//!   |     |   _.+--x##|     |     cell 2, and hits the door in cell 4 at x. Cell 5 begins beyond
//!   +-----+.-'--+-----+-----+     x, and so is never read.
//!   | 1_.-|  2  |     |     |
//!   |o'   |#####|     |     |
//!   +-----+-----+-----+-----+
//! ```
//!
//! A fence's shape reaches out of its cell. So where a section has such blocks, the cells beside the
//! ray's own are tested too.

use glam::DVec3;
use voxrt_core::internal::{BlockTableExt, TraitsExt};
use voxrt_core::{Axis, BlockBox, BlockId, BlockPos, Face, ShapeBox};

use crate::aabb::{Aabb, X, Y, Z, cell_at, corner};
use crate::angle::unit_direction;
use crate::error::{Result, near_space, within};
use crate::world::{CUBE, CellReader};
use crate::{Body, BodyId, HitKind, MAX_REACH, Ray, RayHit, RayShape, Scene};

pub(super) struct March<'world> {
    reader: CellReader<'world>,
    ray: Ray,
    origin: DVec3,
    /// The ray's direction, of unit length.
    direction: DVec3,
    nearest: Option<RayHit>,
}

impl<'world> March<'world> {
    pub fn new(scene: &Scene<'world>, ray: &Ray) -> Result<Self> {
        near_space("origin", ray.origin)?;
        within("reach", ray.reach, 0.0, MAX_REACH)?;
        Ok(Self {
            reader: CellReader::new(scene),
            ray: *ray,
            origin: ray.origin.into(),
            direction: unit_direction(ray.direction)?,
            nearest: None,
        })
    }

    pub fn test_body(&mut self, id: BodyId, body: &Body) {
        if let Some(hit) = self.enter_box(&body.size().box_at(body.position.into())) {
            self.keep_if_nearer(RayHit { kind: HitKind::Body, body: Some(id), ..hit });
        }
    }

    /// Walks the cells, and gives the nearest hit of all.
    pub fn finish(mut self) -> Option<RayHit> {
        self.walk();
        let hit = self.nearest?;
        Some(if hit.kind == HitKind::Block { self.with_face_of_opening(hit) } else { hit })
    }

    fn walk(&mut self) {
        let mut cell = cell_at(self.origin).to_array();
        let mut new_neighbours = BlockBox::new(cell, cell).grown(1);
        loop {
            self.test_cell(cell.into());
            if self.reader.may_overhang(new_neighbours) {
                new_neighbours.cells().for_each(|neighbour| self.test_overhang(neighbour));
            }
            let exits = [X, Y, Z].map(|axis| self.distance_to_leave(cell[axis], axis));
            let axis = axis_of_least(exits);
            if exits[axis] > self.nearest.map_or(self.ray.reach, |hit| hit.distance) {
                return;
            }
            let step = if self.direction[axis] > 0.0 { 1 } else { -1 };
            cell[axis] += step;
            new_neighbours = slice_ahead(cell, axis, step);
        }
    }

    /// How far the ray goes before it leaves the cells that have this coordinate. It is worked out
    /// from the origin each time, so that no error builds up on a long ray.
    #[inline]
    fn distance_to_leave(&self, coordinate: i32, axis: usize) -> f64 {
        let rate = self.direction[axis];
        if rate == 0.0 {
            return f64::INFINITY;
        }
        let side = coordinate + i32::from(rate > 0.0);
        (f64::from(side) - self.origin[axis]) / rate
    }

    fn test_cell(&mut self, cell: BlockPos) {
        let block = self.reader.block(cell);
        if block == BlockId::UNKNOWN {
            return self.test_boxes(HitKind::Unknown, cell, block, CUBE);
        }
        if block != BlockId::AIR {
            self.test_boxes(HitKind::Block, cell, block, self.shape(block));
        }
        if self.reader.geometry.is_some() {
            let mask = self.reader.mask(cell).unwrap_or_default();
            self.test_boxes(HitKind::Geometry, cell, BlockId::AIR, mask);
            self.test_triangles(cell);
        }
        if self.ray.fluids {
            self.test_fluid(cell, block);
        }
    }

    fn test_fluid(&mut self, cell: BlockPos, block: BlockId) {
        let Some(fluid) = self.reader.fluid(cell, block) else { return };
        let above = cell.neighbour(Face::Up);
        let height = fluid.height_under(self.reader.fluid(above, self.reader.block(above)));
        let shape = ShapeBox { min: [0.0; 3], max: [1.0, height.into(), 1.0] };
        let block = if fluid.is_host_water { BlockId::AIR } else { block };
        self.test_boxes(HitKind::Fluid, cell, block, &[shape]);
    }

    fn test_overhang(&mut self, cell: BlockPos) {
        let block = self.reader.block(cell);
        let traits = self.reader.table.traits(block);
        if traits.collision_overhangs() || traits.outline_overhangs() {
            self.test_boxes(HitKind::Block, cell, block, self.shape(block));
        }
    }

    fn shape(&self, block: BlockId) -> &'world [ShapeBox] {
        match self.ray.shape {
            RayShape::Outline => self.reader.table.outline(block),
            RayShape::Collision => self.reader.table.collision(block),
        }
    }

    fn test_boxes(&mut self, kind: HitKind, cell: BlockPos, block: BlockId, boxes: &[ShapeBox]) {
        for shape in boxes {
            if let Some(hit) = self.enter_box(&Aabb::placed(shape, corner(cell))) {
                self.keep_if_nearer(RayHit { kind, position: cell, block, ..hit });
            }
        }
    }

    fn test_triangles(&mut self, cell: BlockPos) {
        let Some(geometry) = self.reader.geometry else { return };
        geometry.each_triangle_near(&Aabb::of_cell(cell), |triangle, window| {
            let Some(distance) = triangle.distance(self.origin, self.direction) else { return };
            let point = self.origin + self.direction * distance;
            if window.grown(1e-7).contains(&Aabb::of_point(point)) {
                let normal = triangle.normal_against(self.direction);
                self.keep_if_nearer(surface_hit(point, normal, distance));
            }
        });
    }

    /// Of two things at one distance, the first stays, unless it is only unknown or fluid.
    fn keep_if_nearer(&mut self, hit: RayHit) {
        let yields = |hit: &RayHit| matches!(hit.kind, HitKind::Unknown | HitKind::Fluid);
        let is_nearer = match &self.nearest {
            Some(old) if hit.distance == old.distance => yields(old) && !yields(&hit),
            Some(old) => hit.distance < old.distance,
            None => hit.distance <= self.ray.reach,
        };
        if is_nearer {
            self.nearest = Some(hit);
        }
    }

    /// A ray that met a block's interaction shape on its way to the hit takes its face from there. So
    /// one that came in at a hopper's mouth reports the top, wherever inside it ends.
    fn with_face_of_opening(&self, mut hit: RayHit) -> RayHit {
        let mut least_distance = hit.distance;
        for shape in self.reader.table.interaction_shape(hit.block) {
            if let Some(opening) = self.enter_box(&Aabb::placed(shape, corner(hit.position)))
                && opening.distance < least_distance
            {
                least_distance = opening.distance;
                hit.face = opening.face;
                hit.normal = opening.normal;
            }
        }
        hit
    }

    /// Where the ray enters a box: the last of the three places where it comes between a pair of
    /// opposite sides. A ray in the plane of a side is within only the lower sides.
    fn enter_box(&self, target: &Aabb) -> Option<RayHit> {
        let mut entry = f64::NEG_INFINITY;
        let mut exit = f64::INFINITY;
        let mut entry_axis = X;
        let mut entry_plane = 0.0;
        for axis in [X, Y, Z] {
            let min = target.min[axis];
            let max = target.max[axis];
            let start = self.origin[axis];
            let rate = self.direction[axis];
            if rate == 0.0 {
                if (min..max).contains(&start) {
                    continue;
                }
                return None;
            }
            let (near, far) = if rate > 0.0 { (min, max) } else { (max, min) };
            exit = exit.min((far - start) / rate);
            let to_near = (near - start) / rate;
            if to_near > entry {
                entry = to_near;
                entry_axis = axis;
                entry_plane = near;
            }
        }
        if entry > exit || exit <= 0.0 || entry > self.ray.reach {
            return None;
        }
        if entry < 0.0 {
            let normal = self.normal_against_ray(longest_axis(self.direction));
            return Some(RayHit { inside: true, ..surface_hit(self.origin, normal, 0.0) });
        }
        let mut point = self.origin + self.direction * entry;
        point[entry_axis] = entry_plane;
        // Adding zero turns −0 into 0.
        Some(surface_hit(point, self.normal_against_ray(entry_axis), entry + 0.0))
    }

    fn normal_against_ray(&self, axis: usize) -> DVec3 {
        corner(face_on(axis, self.direction[axis] < 0.0).normal().into())
    }
}

/// The 3×3 cells that a step into `cell` has brought within one cell of the ray.
#[inline]
fn slice_ahead(cell: [i32; 3], axis: usize, step: i32) -> BlockBox {
    let mut min = cell.map(|coordinate| coordinate - 1);
    let mut max = cell.map(|coordinate| coordinate + 1);
    min[axis] = cell[axis] + step;
    max[axis] = cell[axis] + step;
    BlockBox::new(min, max)
}

/// A hit on host geometry. Other kinds of hit are made from it.
fn surface_hit(point: DVec3, normal: DVec3, distance: f64) -> RayHit {
    let axis = longest_axis(normal);
    let just_behind = point - normal * 1e-6;
    RayHit {
        kind: HitKind::Geometry,
        position: cell_at(just_behind),
        block: BlockId::AIR,
        point: point.into(),
        normal: normal.into(),
        face: face_on(axis, normal[axis] > 0.0),
        distance,
        inside: false,
        body: None,
    }
}

fn face_on(axis: usize, is_positive: bool) -> Face {
    Face::on_axis([Axis::X, Axis::Y, Axis::Z][axis], is_positive)
}

fn longest_axis(vector: DVec3) -> usize {
    axis_of_least((-vector.abs()).into())
}

/// Ties go to y, and then to x.
fn axis_of_least([x, y, z]: [f64; 3]) -> usize {
    if y <= x && y <= z {
        Y
    } else if z < x {
        Z
    } else {
        X
    }
}
