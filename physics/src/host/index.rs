//! The triangles that touch a box, sorted into buckets of 4³ cells.

use arrayvec::ArrayVec;
use voxrt_core::{BlockBox, BlockPos};

use super::ledger::{Charge, Ledger};
use super::{Triangle, cells_touching};
use crate::aabb::Aabb;

/// Up to this many triangles are searched without buckets.
const FEW_TRIANGLES: usize = 16;
/// The cells along each side of a bucket, and the buckets along each side of a section.
const BUCKET_SIDE: i32 = 4;
/// The entries in buckets that take the place of one copy of a triangle, in a budget.
const ENTRIES_PER_COPY: usize = 32;

/// The indices of so few triangles.
pub(super) type FewTriangles = ArrayVec<u32, FEW_TRIANGLES>;

#[derive(Debug)]
pub(super) struct TriangleIndex {
    /// The box, which nearly always lies within one section.
    cells: BlockBox,
    /// Whole triangles, each of which touches the box.
    triangles: Vec<Triangle>,
    /// The indices of the triangles near each bucket. Without any, all are searched.
    buckets: Vec<Vec<u32>>,
    _charge: Charge,
}

impl TriangleIndex {
    /// It has buckets only if they take less room than `budget` copies of a triangle.
    pub fn new(cells: BlockBox, triangles: Vec<Triangle>, budget: usize, ledger: &Ledger) -> Self {
        let mut buckets = Vec::new();
        if triangles.len() > FEW_TRIANGLES && cells.section_count() == 1 {
            buckets =
                fill_buckets(cells, &triangles, budget * ENTRIES_PER_COPY).unwrap_or_default();
        }
        let entries: usize = buckets.iter().map(Vec::capacity).sum();
        let bytes = size_of::<Self>()
            + triangles.capacity() * size_of::<Triangle>()
            + size_of_val(buckets.as_slice())
            + entries * size_of::<u32>();
        Self { cells, triangles, buckets, _charge: ledger.charge(bytes) }
    }

    /// The corners of the triangles that touch a part of its box, in the host's order.
    pub fn corners_in(&self, part: BlockBox) -> Vec<[[f64; 3]; 3]> {
        let window = Aabb::of_cells(part);
        let touching = self.triangles.iter().filter(|triangle| triangle.touches(&window));
        touching.map(|triangle| triangle.corners.map(Into::into)).collect()
    }

    /// The triangles that touch a part of its box, if they are few.
    pub fn few_in(&self, part: BlockBox) -> Option<FewTriangles> {
        let window = Aabb::of_cells(part);
        let mut few = FewTriangles::new();
        for (index, triangle) in self.triangles.iter().enumerate() {
            if triangle.touches(&window) {
                few.try_push(index as u32).ok()?;
            }
        }
        Some(few)
    }

    /// Visits the triangles that touch `part`, a box within one section, and whose bounds touch an
    /// area. One may come more than once.
    ///
    /// Ties between triangles go by this order, so it is that of an index of just the part: the host's
    /// own if the part has few triangles, and otherwise bucket by bucket.
    pub fn each_near(
        &self,
        part: BlockBox,
        few: Option<&FewTriangles>,
        area: &Aabb,
        visit: &mut dyn FnMut(&Triangle),
    ) {
        let Some(cells) = cells_touching(area).intersection(part) else { return };
        let window = Aabb::of_cells(part);
        let is_whole = part == self.cells;
        let is_near = |triangle: &&Triangle| {
            triangle.bounds.touches(area) && (is_whole || triangle.touches(&window))
        };
        if let Some(few) = few {
            let triangles = few.iter().map(|&index| &self.triangles[index as usize]);
            return triangles.filter(is_near).for_each(visit);
        }
        for bucket in buckets_of(cells) {
            let listed = self.buckets.get(bucket);
            let is_listed_exactly = is_whole && listed.is_some();
            for place in 0..listed.map_or(self.triangles.len(), Vec::len) {
                let triangle = &self.triangles[listed.map_or(place, |list| list[place] as usize)];
                if is_near(&triangle) && (is_listed_exactly || is_in_bucket(triangle, part, bucket))
                {
                    visit(triangle);
                }
            }
        }
    }
}

/// Whether a triangle would be in a bucket of an index of these cells.
fn is_in_bucket(triangle: &Triangle, cells: BlockBox, bucket: usize) -> bool {
    let near = cells_touching(&triangle.bounds).intersection(cells);
    near.is_some_and(|near| buckets_of(near).any(|other| other == bucket))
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
