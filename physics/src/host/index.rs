//! The triangles that touch a box, sorted into buckets of 4³ cells.

use voxrt_core::{BlockBox, BlockPos};

use super::{Triangle, cells_touching};

/// Up to this many triangles are searched without buckets.
const FEW_TRIANGLES: usize = 16;
/// The cells along each side of a bucket, and the buckets along each side of a section.
const BUCKET_SIDE: i32 = 4;
/// The entries in buckets that take the place of one copy of a triangle, in a budget.
const ENTRIES_PER_COPY: usize = 32;

#[derive(Debug)]
pub(super) struct TriangleIndex {
    /// The box, which nearly always lies within one section.
    pub cells: BlockBox,
    /// Whole triangles, each of which touches the box.
    triangles: Vec<Triangle>,
    /// The indices of the triangles near each bucket. Without any, all are searched.
    buckets: Vec<Vec<u32>>,
}

impl TriangleIndex {
    /// It has buckets only if they take less room than `budget` copies of a triangle.
    pub fn new(cells: BlockBox, triangles: Vec<Triangle>, budget: usize) -> Self {
        let mut buckets = Vec::new();
        if triangles.len() > FEW_TRIANGLES && cells.section_count() == 1 {
            buckets =
                fill_buckets(cells, &triangles, budget * ENTRIES_PER_COPY).unwrap_or_default();
        }
        Self { cells, triangles, buckets }
    }

    /// Visits the triangles that may touch some cells of one section. One may come more than once.
    pub fn each_near(&self, cells: BlockBox, mut visit: impl FnMut(&Triangle)) {
        if self.buckets.is_empty() {
            return self.triangles.iter().for_each(visit);
        }
        for bucket in buckets_of(cells) {
            for &index in &self.buckets[bucket] {
                visit(&self.triangles[index as usize]);
            }
        }
    }
}

/// `None` if the buckets would have more entries than there is `room` for.
fn fill_buckets(cells: BlockBox, triangles: &[Triangle], mut room: usize) -> Option<Vec<Vec<u32>>> {
    let mut buckets = vec![Vec::new(); BUCKET_SIDE.pow(3) as usize];
    for (index, triangle) in triangles.iter().enumerate() {
        let Some(near) = cells_touching(&triangle.bounds).intersection(cells) else { continue };
        for bucket in buckets_of(near) {
            room = room.checked_sub(1)?;
            buckets[bucket].push(index as u32);
        }
    }
    Some(buckets)
}

/// The buckets of a box of cells within one section.
fn buckets_of(cells: BlockBox) -> impl Iterator<Item = usize> {
    let bucket_at = |cell: BlockPos| cell.to_array().map(|axis| axis.rem_euclid(16) / BUCKET_SIDE);
    let buckets = BlockBox::new(bucket_at(cells.min()), bucket_at(cells.max()));
    buckets.cells().map(|at| (at.x + BUCKET_SIDE * (at.z + BUCKET_SIDE * at.y)) as usize)
}
