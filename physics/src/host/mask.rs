//! The solid part of a cell, in eighths.

use voxrt_core::{BlockPos, ShapeBox};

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
        let layer =
            |y| (0..64).map(|bit| u64::from(solid(bit & 7, y as u32, bit >> 3)) << bit).sum();
        Self { cell: cell.into(), layers: std::array::from_fn(layer) }
    }

    /// Covers the mask with few boxes, growing each along x, then z, then y.
    pub(super) fn boxes(&self) -> Box<[ShapeBox]> {
        let mut layers = self.layers;
        let mut boxes = Vec::new();
        for y in 0..8 {
            while layers[y] != 0 {
                let first = layers[y].trailing_zeros() as usize;
                let (x, z) = (first & 7, first >> 3);
                let width = ((layers[y] >> first).trailing_ones() as usize).min(8 - x);
                let row = |z: usize| ((1_u64 << width) - 1) << (x + 8 * z);
                let z_end = (z..8).find(|&z| layers[y] & row(z) != row(z)).unwrap_or(8);
                let plate: u64 = (z..z_end).map(row).sum();
                let y_end = (y..8).find(|&y| layers[y] & plate != plate).unwrap_or(8);
                layers[y..y_end].iter_mut().for_each(|layer| *layer &= !plate);
                let [min, max] =
                    [[x, y, z], [x + width, y_end, z_end]].map(|at| at.map(|c| c as f64 / 8.0));
                boxes.push(ShapeBox { min, max });
            }
        }
        boxes.into()
    }
}
