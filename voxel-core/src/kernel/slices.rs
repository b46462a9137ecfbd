//! The least box around some of a section's cells, found without keeping the cells.

use super::Plane;
use crate::{BlockBox, LocalPos, SectionPos};

/// For each axis, a bit for each of a section's 16 slices that has some of a set of cells.
#[derive(Clone, Copy, Default)]
pub struct Slices([u16; 3]);

impl Slices {
    /// Those of the cells where some columns meet some layers, which have a bit for each y.
    #[inline]
    pub fn of_columns(columns: Plane, layers: u16) -> Self {
        let xs = columns.iter().fold(0, |all, row| all | row);
        let zs = (0..16).fold(0, |all, z| all | (u16::from(columns[z] != 0) << z));
        Self([xs, layers, zs])
    }

    /// Whether the set has no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.contains(&0)
    }

    /// Adds a cell to the set.
    #[inline]
    pub fn add(&mut self, cell: LocalPos) {
        self.0[0] |= 1 << cell.x();
        self.0[1] |= 1 << cell.y();
        self.0[2] |= 1 << cell.z();
    }

    /// The least box around the cells, of which there must be some.
    #[inline]
    pub fn bounds(self, pos: SectionPos) -> BlockBox {
        let origin = pos.blocks().min();
        let min = self.0.map(|slices| slices.trailing_zeros() as i32);
        let max = self.0.map(|slices| slices.ilog2() as i32);
        BlockBox::new(origin.offset(min), origin.offset(max))
    }
}
