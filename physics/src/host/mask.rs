//! The solid part of a cell, in eighths.

use std::ops::Range;

use voxrt_core::{BlockPos, ShapeBox};

/// The parts along each side of a cell.
const SIDE: usize = 8;

/// Which of a cell's 8×8×8 parts are solid. Bodies treat it as a block of that shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellMask {
    /// The cell.
    pub cell: BlockPos,
    /// One layer for each eighth of the height, from the bottom. Bit `x + 8z` is set where solid.
    pub layers: [u64; 8],
}

impl CellMask {
    /// The mask that is solid where `solid(x, y, z)` holds, with each from 0 to 7.
    pub fn from_fn(cell: impl Into<BlockPos>, solid: impl Fn(u32, u32, u32) -> bool) -> Self {
        let mut layers = [0; SIDE];
        for (y, layer) in layers.iter_mut().enumerate() {
            for z in 0..SIDE {
                for x in 0..SIDE {
                    if solid(x as u32, y as u32, z as u32) {
                        *layer |= row_bits(x..x + 1, z);
                    }
                }
            }
        }
        Self { cell: cell.into(), layers }
    }

    /// The mask that [`Self::boxes`] has given these for.
    pub(super) fn of_boxes(cell: BlockPos, boxes: &[ShapeBox]) -> Self {
        let mut layers = [0; SIDE];
        for part in boxes {
            let [xs, ys, zs] = [0, 1, 2].map(|axis| {
                let in_parts = |blocks: f64| (blocks * SIDE as f64) as usize;
                in_parts(part.min[axis])..in_parts(part.max[axis])
            });
            let rectangle: u64 = zs.map(|z| row_bits(xs.clone(), z)).sum();
            layers[ys].iter_mut().for_each(|layer| *layer |= rectangle);
        }
        Self { cell, layers }
    }

    /// Covers the mask with few boxes, growing each along x, then z, then y, as a greedy mesher does.
    pub(super) fn boxes(&self) -> Box<[ShapeBox]> {
        let mut uncovered = self.layers;
        let mut boxes = Vec::new();
        for y in 0..SIDE {
            while uncovered[y] != 0 {
                let layer = uncovered[y];
                let first_bit = layer.trailing_zeros() as usize;
                let x = first_bit % SIDE;
                let z = first_bit / SIDE;
                let x_end = end_of_run(x, |x| has_all(layer, row_bits(x..x + 1, z)));
                let z_end = end_of_run(z, |z| has_all(layer, row_bits(x..x_end, z)));
                let rectangle: u64 = (z..z_end).map(|z| row_bits(x..x_end, z)).sum();
                let y_end = end_of_run(y, |y| has_all(uncovered[y], rectangle));
                for layer in &mut uncovered[y..y_end] {
                    *layer &= !rectangle;
                }
                let in_blocks = |parts: usize| parts as f64 / SIDE as f64;
                boxes.push(ShapeBox {
                    min: [x, y, z].map(in_blocks),
                    max: [x_end, y_end, z_end].map(in_blocks),
                });
            }
        }
        boxes.into()
    }
}

/// The bits of a layer for some parts of the row at `z`.
fn row_bits(x: Range<usize>, z: usize) -> u64 {
    ((1 << x.len()) - 1) << (x.start + SIDE * z)
}

fn has_all(layer: u64, bits: u64) -> bool {
    layer & bits == bits
}

/// The first part from `start` on that is not solid, or the end of the cell.
fn end_of_run(start: usize, is_solid: impl Fn(usize) -> bool) -> usize {
    (start..SIDE).find(|&part| !is_solid(part)).unwrap_or(SIDE)
}
