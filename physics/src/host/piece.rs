//! What is left of one region within one section.

use std::sync::Arc;

use voxrt_core::{BlockBox, BlockPos, ShapeBox};

use super::{Triangle, cells_touching};
use crate::aabb::Aabb;

/// Up to this many triangles are searched without an index.
const FEW_TRIANGLES: usize = 16;
/// The cells along each side of a bucket of that index, and the buckets along each side of a section.
const BUCKET_SIDE: i32 = 4;

pub(super) type Masks = foldhash::HashMap<BlockPos, Arc<[ShapeBox]>>;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// The box that it speaks for.
    pub cells: BlockBox,
    /// Whole triangles, of which only the part within `cells` counts.
    triangles: Vec<Triangle>,
    /// The indices of the triangles near each 4³ cells of the section. Empty if there are few.
    buckets: Vec<Vec<u32>>,
    masks: Masks,
    /// The y of the water's surface in each column, with x changing fastest. Empty if all are dry.
    water: Vec<f64>,
}

impl Piece {
    pub fn new(
        cells: BlockBox,
        triangles: Vec<Triangle>,
        masks: Masks,
        mut water: Vec<f64>,
    ) -> Self {
        let mut buckets = Vec::new();
        if triangles.len() > FEW_TRIANGLES {
            buckets.resize(BUCKET_SIDE.pow(3) as usize, Vec::new());
            for (index, triangle) in triangles.iter().enumerate() {
                let Some(near) = cells_touching(&triangle.bounds).intersection(cells) else {
                    continue;
                };
                for bucket in buckets_of(near) {
                    buckets[bucket].push(index as u32);
                }
            }
        }
        let bottom = f64::from(cells.min().y);
        if water.iter().all(|&surface| surface <= bottom) {
            water = Vec::new();
        }
        Self { cells, triangles, buckets, masks, water }
    }

    /// Visits the triangles that may touch some cells. One may come more than once.
    pub fn each_triangle_near(&self, cells: BlockBox, mut visit: impl FnMut(&Triangle)) {
        let Some(shared) = self.cells.intersection(cells) else { return };
        if self.buckets.is_empty() {
            return self.triangles.iter().for_each(visit);
        }
        for bucket in buckets_of(shared) {
            for &index in &self.buckets[bucket] {
                visit(&self.triangles[index as usize]);
            }
        }
    }

    pub fn mask(&self, cell: BlockPos) -> Option<&[ShapeBox]> {
        self.masks.get(&cell).map(|boxes| &**boxes).filter(|boxes| !boxes.is_empty())
    }

    /// The y of the water's surface in the column of one of the piece's cells.
    pub fn water_surface(&self, cell: BlockPos) -> Option<f64> {
        self.water.get(column_index(self.cells, cell)).copied()
    }

    /// The pieces, at most six, that remain around a hole which overlaps this one.
    pub fn without(&self, hole: BlockBox) -> Vec<Piece> {
        // The box shrinks to the hole as each slab beside it is taken off.
        let mut min = self.cells.min().to_array();
        let mut max = self.cells.max().to_array();
        let hole_min = hole.min().to_array();
        let hole_max = hole.max().to_array();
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
        let triangles =
            self.triangles.iter().filter(|triangle| triangle.part_in(&window).is_some());
        let masks = self.masks.iter().filter(|(cell, _)| cells.contains(**cell));
        Piece::new(
            cells,
            triangles.copied().collect(),
            masks.map(|(&cell, boxes)| (cell, boxes.clone())).collect(),
            water_in_part(&self.water, self.cells, cells),
        )
    }
}

/// Where a cell's column comes in a list of a box's columns.
fn column_index(cells: BlockBox, cell: BlockPos) -> usize {
    let width = cells.size()[0] as usize;
    (cell.x - cells.min().x) as usize + (cell.z - cells.min().z) as usize * width
}

/// The water surfaces of a part of a box, given those of the whole.
pub(super) fn water_in_part(water: &[f64], whole: BlockBox, part: BlockBox) -> Vec<f64> {
    if water.is_empty() {
        return Vec::new();
    }
    let lowest_layer = BlockBox::new(part.min(), BlockPos { y: part.min().y, ..part.max() });
    lowest_layer.cells().map(|cell| water[column_index(whole, cell)]).collect()
}

/// The buckets of a box of cells within one section.
fn buckets_of(cells: BlockBox) -> impl Iterator<Item = usize> {
    let bucket_at = |cell: BlockPos| cell.to_array().map(|axis| axis.rem_euclid(16) / BUCKET_SIDE);
    let buckets = BlockBox::new(bucket_at(cells.min()), bucket_at(cells.max()));
    buckets.cells().map(|at| (at.x + BUCKET_SIDE * (at.z + BUCKET_SIDE * at.y)) as usize)
}
