//! What is left of one region within one section.

use std::sync::Arc;

use voxrt_core::{BlockBox, BlockPos, ShapeBox};

use super::Triangle;
use crate::aabb::Aabb;

/// Up to this many triangles are searched without an index.
const FEW: usize = 16;

pub(super) type Masks = foldhash::HashMap<BlockPos, Arc<[ShapeBox]>>;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub cells: BlockBox,
    /// Whole triangles, of which only the part within `cells` counts.
    triangles: Vec<Triangle>,
    /// The triangles near each 4³ part of the section. Empty if there are few.
    buckets: Vec<Vec<u32>>,
    masks: Masks,
    /// The surface in each column, with x changing fastest. Empty if all are dry.
    water: Vec<f64>,
}

impl Piece {
    pub fn new(cells: BlockBox, triangles: Vec<Triangle>, masks: Masks, water: Vec<f64>) -> Self {
        let mut buckets = Vec::new();
        if triangles.len() > FEW {
            buckets.resize(64, Vec::new());
            for (index, triangle) in (0..).zip(&triangles) {
                let near = triangle.bounds.shrunk(-1e-6).cells().intersection(cells);
                near.into_iter().flat_map(buckets_of).for_each(|at| buckets[at].push(index));
            }
        }
        let wet = water.iter().any(|&surface| surface > f64::from(cells.min().y));
        Self { cells, triangles, buckets, masks, water: if wet { water } else { Vec::new() } }
    }

    pub fn triangles_near(&self, cells: BlockBox) -> impl Iterator<Item = &Triangle> {
        let shared = self.cells.intersection(cells);
        let indexed = !self.buckets.is_empty();
        let all = shared.filter(|_| !indexed).into_iter().flat_map(|_| &self.triangles);
        let buckets = shared.filter(|_| indexed).into_iter().flat_map(buckets_of);
        let listed = buckets.flat_map(|bucket| &self.buckets[bucket]);
        all.chain(listed.map(|&index| &self.triangles[index as usize]))
    }

    pub fn mask(&self, cell: BlockPos) -> Option<&[ShapeBox]> {
        self.masks.get(&cell).map(|boxes| &**boxes).filter(|boxes| !boxes.is_empty())
    }

    /// The y of the water's surface in the column of one of the piece's cells.
    pub fn surface(&self, cell: BlockPos) -> Option<f64> {
        let (min, max) = (self.cells.min(), self.cells.max());
        self.water.get((cell.x - min.x + (cell.z - min.z) * (max.x - min.x + 1)) as usize).copied()
    }

    /// The pieces, at most six, that remain around a hole which overlaps this one.
    pub fn without(&self, hole: BlockBox) -> Vec<Piece> {
        let (mut min, mut max) = (self.cells.min().to_array(), self.cells.max().to_array());
        let (hole_min, hole_max) = (hole.min().to_array(), hole.max().to_array());
        let mut rest = Vec::new();
        for axis in 0..3 {
            if min[axis] < hole_min[axis] {
                let mut end = max;
                end[axis] = hole_min[axis] - 1;
                rest.push(self.part(BlockBox::new(min, end)));
                min[axis] = hole_min[axis];
            }
            if max[axis] > hole_max[axis] {
                let mut start = min;
                start[axis] = hole_max[axis] + 1;
                rest.push(self.part(BlockBox::new(start, max)));
                max[axis] = hole_max[axis];
            }
        }
        rest
    }

    fn part(&self, cells: BlockBox) -> Piece {
        let window = Aabb::of_cells(cells);
        let triangles = self.triangles.iter().filter(|t| t.part_in(&window).is_some());
        let masks = self.masks.iter().filter(|(cell, _)| cells.contains(**cell));
        let (min, max) = (cells.min(), cells.max());
        let columns = BlockBox::new(min, [max.x, min.y, max.z]).cells();
        Piece::new(
            cells,
            triangles.copied().collect(),
            masks.map(|(&cell, boxes)| (cell, boxes.clone())).collect(),
            columns.map_while(|column| self.surface(column)).collect(),
        )
    }
}

/// The buckets of a box of cells within one section.
fn buckets_of(cells: BlockBox) -> impl Iterator<Item = usize> {
    let [min, max] = [cells.min(), cells.max()].map(|cell| cell.to_array().map(|c| c >> 2 & 3));
    BlockBox::new(min, max).cells().map(|at| (at.x + 4 * at.z + 16 * at.y) as usize)
}
