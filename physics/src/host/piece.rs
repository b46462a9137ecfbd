//! What is left of one region within one section.

use std::sync::{Arc, OnceLock};

use voxrt_core::internal::table_bytes;
use voxrt_core::{BlockBox, BlockPos, ShapeBox};

use super::index::{FewTriangles, TriangleIndex};
use super::ledger::{Charge, Ledger};
use super::{CellMask, RegionPiece, Stamp, Triangle, cells_touching};
use crate::aabb::Aabb;

pub(super) type Masks = foldhash::HashMap<BlockPos, Box<[ShapeBox]>>;

/// A box, and what was sent for it. The pieces that are cut from one share its contents, so a cut costs
/// the same whatever those are.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// The box that it speaks for. Nothing outside it counts.
    pub cells: BlockBox,
    pub stamp: Stamp,
    contents: Arc<Contents>,
    /// Its triangles if they are few, which is found out when they are first asked for.
    few_triangles: OnceLock<Option<FewTriangles>>,
    /// For its own size.
    _charge: Charge,
}

/// What a region has in one section.
#[derive(Debug)]
struct Contents {
    cells: BlockBox,
    triangles: Arc<TriangleIndex>,
    masks: Masks,
    /// The y of the water's surface in each column, with x changing fastest. Empty if all are dry.
    water: Vec<f64>,
    _charge: Charge,
}

impl Piece {
    pub fn new(
        cells: BlockBox,
        triangles: Arc<TriangleIndex>,
        masks: Masks,
        mut water: Vec<f64>,
        ledger: &Ledger,
    ) -> Self {
        let bottom = f64::from(cells.min().y);
        if water.iter().all(|&surface| surface <= bottom) {
            water = Vec::new();
        }
        let box_bytes: usize = masks.values().map(|boxes| size_of_val(&**boxes)).sum();
        let bytes = size_of::<Contents>()
            + table_bytes::<(BlockPos, Box<[ShapeBox]>)>(masks.capacity())
            + box_bytes
            + water.capacity() * size_of::<f64>();
        let contents = Contents { cells, triangles, masks, water, _charge: ledger.charge(bytes) };
        let _charge = ledger.charge(size_of::<Self>());
        Self {
            cells,
            stamp: Stamp::new(),
            contents: Arc::new(contents),
            few_triangles: OnceLock::new(),
            _charge,
        }
    }

    /// Visits its triangles whose bounds touch an area. One may come more than once.
    pub fn each_triangle_near(&self, area: &Aabb, visit: &mut dyn FnMut(&Triangle, &Aabb)) {
        if self.cells.intersection(cells_touching(area)).is_none() {
            return;
        }
        let window = Aabb::of_cells(self.cells);
        let index = &self.contents.triangles;
        let few = self.few_triangles.get_or_init(|| index.few_in(self.cells));
        index.each_near(self.cells, few.as_ref(), area, &mut |triangle| visit(triangle, &window));
    }

    /// The mask of one of the piece's cells.
    pub fn mask(&self, cell: BlockPos) -> Option<&[ShapeBox]> {
        self.contents.masks.get(&cell).map(|boxes| &**boxes).filter(|boxes| !boxes.is_empty())
    }

    /// The y of the water's surface in the column of one of the piece's cells.
    pub fn water_surface(&self, cell: BlockPos) -> Option<f64> {
        self.contents.water.get(column_index(self.contents.cells, cell)).copied()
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

    /// What a region would be given to make a piece like it.
    pub fn to_plain(&self) -> RegionPiece {
        let Contents { cells, triangles, masks, water, .. } = &*self.contents;
        let cells_with_masks = self.cells.cells().filter(|_| !masks.is_empty());
        let mask_of = |cell| Some((cell, CellMask::of_boxes(cell, masks.get(&cell)?).layers));
        RegionPiece {
            min: self.cells.min(),
            max: self.cells.max(),
            triangles: triangles.corners_in(self.cells),
            masks: cells_with_masks.filter_map(mask_of).collect(),
            water: water_in_part(water, *cells, self.cells),
        }
    }

    /// A new piece for some of its cells.
    pub fn part(&self, cells: BlockBox) -> Piece {
        Piece { cells, stamp: Stamp::new(), few_triangles: OnceLock::new(), ..self.clone() }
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
