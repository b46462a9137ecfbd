//! Going from a cell to the one beside it, where the side is not known until run time.

use voxrt_core::{Face, LocalPos};

use super::grid::neighbour;

/// A step toward one side, as arithmetic that is the same for every side.
#[derive(Clone, Copy)]
pub struct Step {
    /// What it adds to an index of the grid, wrapping.
    pub in_grid: usize,
    /// What it adds to a cell's coordinate, modulo 16, where that lies in the cell's own index.
    addend: u16,
    /// The bits of that coordinate.
    coordinate: u16,
    /// Their value in the cells from which the step leaves the section.
    at_border: u16,
}

/// By [`Face`].
pub static STEPS: [Step; 6] = {
    const STRIDES: [u16; 3] = [1, 256, 16];
    let mut steps = [Step { in_grid: 0, addend: 0, coordinate: 0, at_border: 0 }; 6];
    let mut side = 0;
    while side < 6 {
        let face = Face::ALL[side];
        let stride = STRIDES[face.axis() as usize];
        let coordinate = 15 * stride;
        steps[side] = Step {
            in_grid: neighbour(0, face),
            addend: if face.is_positive() { stride } else { 15 * stride },
            coordinate,
            at_border: if face.is_positive() { coordinate } else { 0 },
        };
        side += 1;
    }
    steps
};

impl Step {
    /// The cell that it leads to, and whether that is in the next section.
    #[inline(always)]
    pub fn from(&self, cell: LocalPos) -> (LocalPos, bool) {
        let index = cell.index() as u16;
        let next = (index & !self.coordinate) | ((index + self.addend) & self.coordinate);
        (LocalPos::from_index(next.into()), index & self.coordinate == self.at_border)
    }
}
