//! A ray's search for its hit.
//!
//! The ray follows its [`Path`]. It tests the shapes in the cells that it enters, and stops once the
//! next cell begins beyond the nearest hit so far.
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
//! Most cells on the way are empty, and a [`Scout`] finds how far the ray may leap over them.
//!
//! A fence's shape reaches out of its cell. So near a section that has such blocks, or host geometry,
//! the ray goes cell by cell, and the cells beside its own are tested too.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use glam::DVec3;
use voxrt_core::internal::{BlockTableExt, Class, MapSettingsExt, SectionMapExt, TraitsExt};
use voxrt_core::{Absent, Axis, BlockId, BlockPos, Face, Offset, SectionMap, SectionPos, ShapeBox};

use super::path::{Path, axis_of_least};
use super::scout::{Scout, StopCause, any_section};
use crate::aabb::{Aabb, X, Y, Z, cell_at, corner};
use crate::host::Triangle;
use crate::scene::BlockStore;
use crate::world::{CUBE, CellReader};
use crate::{HitKind, Ray, RayHit, RayShape, Scene};

pub(super) struct March<'world> {
    reader: CellReader<'world>,
    blocks: BlockStore<'world>,
    pub ray: Ray,
    pub origin: DVec3,
    /// The ray's direction, of unit length.
    pub direction: DVec3,
    /// Beyond this distance no cell matters: the ray's reach, or less if only sky is left.
    horizon: f64,
    pub nearest: Option<RayHit>,
}

impl<'world> March<'world> {
    /// For a ray that has been checked, and its direction at unit length.
    #[inline]
    pub fn new(scene: &Scene<'world>, ray: &Ray, direction: DVec3) -> Self {
        let regions = scene.geometry.filter(|geometry| geometry.has_any_in_cells());
        Self {
            reader: CellReader::new(&Scene { geometry: regions, ..*scene }),
            blocks: scene.blocks,
            ray: *ray,
            origin: ray.origin.into(),
            direction,
            horizon: ray.reach,
            nearest: None,
        }
    }

    /// Finds the nearest hit among the blocks and the regions.
    #[inline]
    pub fn walk_cells(&mut self) {
        let mut path = Path::new(self.origin, self.direction);
        self.horizon = self.horizon.min(self.distance_to_open_sky());
        loop {
            match self.blocks {
                BlockStore::Sections(map) if !self.is_near_reaching_out(map, path.cell()) => {
                    if self.leap_and_test(map, &mut path).is_break() {
                        break;
                    }
                }
                _ => self.test_cell_and_neighbours(&path),
            }
            if !path.step(self.limit()) {
                break;
            }
        }
    }

    /// The nearest hit of all.
    #[inline]
    pub fn finish(&self) -> Option<RayHit> {
        let hit = self.nearest?;
        Some(if hit.kind == HitKind::Block { self.with_face_of_opening(hit) } else { hit })
    }

    /// The distance beyond which nothing matters any more.
    #[inline]
    fn limit(&self) -> f64 {
        self.nearest.as_ref().map_or(self.horizon, |hit| hit.distance)
    }

    /// How far the ray goes before it has risen above all blocks, and all that reaches out of them.
    #[inline]
    fn distance_to_open_sky(&self) -> f64 {
        let BlockStore::Sections(map) = self.blocks else { return f64::INFINITY };
        if self.reader.geometry.is_some() {
            return f64::INFINITY;
        }
        let highest_layer = match map.absent() {
            Absent::Air => map.summary().highest_layer(),
            _ => map.height().end().div_euclid(16),
        };
        let above_overhangs = (f64::from(highest_layer) + 1.0) * 16.0 + 1.0;
        let distance = ((above_overhangs - self.origin.y) / self.direction.y).max(0.0);
        select_unpredictable(self.direction.y > 0.0, distance, f64::INFINITY)
    }

    /// Takes the path over the empty cells ahead, and tests the cell where that ends. It breaks if
    /// all is empty up to the limit.
    #[inline]
    fn leap_and_test(&mut self, map: &SectionMap, path: &mut Path) -> ControlFlow<()> {
        // A ray that is in water or in cave air is likely to meet more of it.
        let medium = map.block(path.cell());
        if !self.passes_through(medium) {
            self.test_cell(path.cell(), medium);
            return ControlFlow::Continue(());
        }
        let is_empty = |block| (block == BlockId::AIR) | (block == medium);
        let scout = Scout::new(path);
        let mut stop = scout.pass_empty(map, is_empty, self.limit());
        if self.any_may_reach_out(map) {
            stop = scout.stop_near(stop, |pos| self.reaches_out(map, pos)).unwrap_or(stop);
        }
        match stop.cause {
            StopCause::Block(cell, block) => {
                path.leap_into(cell);
                self.test_cell(cell, block);
            }
            StopCause::Unsure => path.leap_to(stop.clear_distance()),
            StopCause::OutOfReach => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    /// Whether a section has what a scout would miss: a shape that leaves its cell, or host geometry.
    #[inline]
    fn reaches_out(&self, map: &SectionMap, pos: SectionPos) -> bool {
        map.masked(pos).has(Class::OVERHANGS)
            || self.reader.geometry.is_some_and(|geometry| !geometry.pieces(pos).is_empty())
    }

    /// Whether the scene may have such a section at all.
    #[inline]
    fn any_may_reach_out(&self, map: &SectionMap) -> bool {
        map.summary().may_have(Class::OVERHANGS) || self.reader.geometry.is_some()
    }

    /// Whether such a section is within one cell of this one.
    #[inline]
    fn is_near_reaching_out(&self, map: &SectionMap, cell: BlockPos) -> bool {
        if !self.any_may_reach_out(map) {
            return false;
        }
        let first = cell.offset([-1; 3]).section();
        let last = cell.offset([1; 3]).section();
        let reaches_out = |pos| self.reaches_out(map, pos);
        if first == last { reaches_out(first) } else { any_section(first, last, &reaches_out) }
    }

    /// Whether a block has nothing that stops this ray.
    #[inline]
    fn passes_through(&self, block: BlockId) -> bool {
        if block == BlockId::AIR {
            return true;
        }
        block != BlockId::UNKNOWN && self.shape(block).is_empty() && !self.stops_at_fluid_of(block)
    }

    #[inline]
    fn stops_at_fluid_of(&self, block: BlockId) -> bool {
        let Ray { fluids, sources, .. } = self.ray;
        (fluids || sources)
            && self
                .reader
                .table
                .traits(block)
                .fluid
                .is_some_and(|fluid| fluids || fluid.is_source())
    }

    #[inline(never)]
    fn test_cell_and_neighbours(&mut self, path: &Path) {
        self.test_cell(path.cell(), self.reader.block(path.cell()));
        let neighbours = path.new_neighbours();
        if self.reader.may_overhang(neighbours) {
            neighbours.cells().for_each(|neighbour| self.test_overhang(neighbour));
        }
    }

    /// Tests all that is in a cell which holds `block`.
    fn test_cell(&mut self, cell: BlockPos, block: BlockId) {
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
        if self.ray.fluids || self.stops_at_fluid_of(block) {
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
        if block == BlockId::AIR {
            return;
        }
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

    fn offset_of(&self, block: BlockId) -> Option<Offset> {
        self.reader.table.traits(block).shape_offset
    }

    fn test_boxes(&mut self, kind: HitKind, cell: BlockPos, block: BlockId, boxes: &[ShapeBox]) {
        let offset = if kind == HitKind::Block { self.offset_of(block) } else { None };
        for shape in boxes {
            if let Some(hit) = self.enter_box(&Aabb::in_cell(shape, cell, offset)) {
                self.keep_if_nearer(RayHit { kind, position: cell, block, ..hit });
            }
        }
    }

    fn test_triangles(&mut self, cell: BlockPos) {
        let Some(geometry) = self.reader.geometry else { return };
        geometry.each_triangle_near(&Aabb::of_cell(cell), &mut |triangle, window| {
            if let Some(hit) = self.meet_triangle(triangle)
                && window.grown(1e-7).contains(&Aabb::of_point(hit.point.into()))
            {
                self.keep_if_nearer(hit);
            }
        });
    }

    pub fn meet_triangle(&self, triangle: &Triangle) -> Option<RayHit> {
        let distance = triangle.distance(self.origin, self.direction)?;
        let normal = triangle.normal_against(self.direction);
        let axis = longest_axis(normal);
        let face = face_on(axis, normal[axis] > 0.0);
        Some(surface_hit(self.origin + self.direction * distance, normal, face, distance))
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
            let placed = Aabb::in_cell(shape, hit.position, self.offset_of(hit.block));
            if let Some(opening) = self.enter_box(&placed)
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
    #[inline]
    pub fn enter_box(&self, target: &Aabb) -> Option<RayHit> {
        let mut entry = f64::NEG_INFINITY;
        let mut exit = f64::INFINITY;
        let mut entry_axis = X;
        let mut near_planes = [0.0; 3];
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
            let near = select_unpredictable(rate > 0.0, min, max);
            let far = select_unpredictable(rate > 0.0, max, min);
            exit = exit.min((far - start) / rate);
            let to_near = (near - start) / rate;
            let is_later = to_near > entry;
            entry = select_unpredictable(is_later, to_near, entry);
            entry_axis = select_unpredictable(is_later, axis, entry_axis);
            near_planes[axis] = near;
        }
        if entry > exit || exit <= 0.0 || entry > self.ray.reach {
            return None;
        }
        if entry < 0.0 {
            return Some(self.hit_from_inside());
        }
        let mut point = (self.origin + self.direction * entry).to_array();
        point[entry_axis] = near_planes[entry_axis];
        // Adding zero turns −0 into 0.
        Some(self.hit_across(entry_axis, point.into(), entry + 0.0))
    }

    #[inline]
    pub fn hit_from_inside(&self) -> RayHit {
        RayHit { inside: true, ..self.hit_across(longest_axis(self.direction), self.origin, 0.0) }
    }

    /// A hit on a side that lies across an axis, and faces the ray.
    #[inline]
    fn hit_across(&self, axis: usize, point: DVec3, distance: f64) -> RayHit {
        let face = face_on(axis, self.direction.to_array()[axis] < 0.0);
        surface_hit(point, corner(face.normal().into()), face, distance)
    }
}

/// A hit on host geometry. Other kinds of hit are made from it.
#[inline]
fn surface_hit(point: DVec3, normal: DVec3, face: Face, distance: f64) -> RayHit {
    let just_behind = point - normal * 1e-6;
    RayHit {
        kind: HitKind::Geometry,
        position: cell_at(just_behind),
        block: BlockId::AIR,
        point: point.into(),
        normal: normal.into(),
        face,
        distance,
        inside: false,
        body: None,
        collider: None,
    }
}

fn face_on(axis: usize, is_positive: bool) -> Face {
    Face::on_axis([Axis::X, Axis::Y, Axis::Z][axis], is_positive)
}

fn longest_axis(vector: DVec3) -> usize {
    axis_of_least((-vector.abs()).into())
}
