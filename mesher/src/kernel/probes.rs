//! Where a quad's corners look for what shades them.
//!
//! Occlusion is sampled on a grid of half cells, of which a cell has eight: its *octants*. Which
//! octants a quad samples follows from its shape alone, and so is worked out once.
//!
//! ```text
//!    d │ s            the four half cells in front of a quad's corner (+):
//!   ───+━━━━━━━       two at its sides (s) and one diagonal (d) can shade it
//!    s ┃ the quad
//! ```

use voxrt_core::internal::Isa;
use voxrt_core::{Axis, Face};

use super::grid::{CELLS, STRIDE_X, STRIDE_Y, STRIDES};
use crate::corners::OCCLUSION_SHIFT;

/// From a point on the border of two half cells to the middle of either, in blocks.
const QUARTER: f32 = 0.25;

/// For each cell of the grid, a bit for each octant that shades. There is room to read a square of
/// cells from any index.
pub type OctantGrid = [u8; CELLS + SQUARE_REACH];

/// The bytes from the least of 3×3 cells on, as far as any line of them is read.
const SQUARE_REACH: usize = 2 * (STRIDE_X + STRIDE_Y) + LINE;
/// The 3×3 cells that are probed are copied as three lines of this many bytes.
const LINE: usize = 4;

/// The octants that shade the corners of one quad. All lie in one square of 3×3 cells.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Probes {
    /// Three for each corner: its two sides, and its diagonal. Each is a byte of the square's lines.
    cells: [u8; 16],
    /// Each one's bit in its cell.
    bits: [u8; 16],
    /// From the index of the quad's own cell to that of the square's least.
    to_least_cell: i16,
}

impl Probes {
    /// Those of a quad whose corners are given in blocks from its cell's least corner.
    pub const fn new(face: Face, corners: &[[f32; 3]; 4]) -> Self {
        let normal = face.axis() as usize;
        let outward = if face.is_positive() { QUARTER } else { -QUARTER };
        let front = HalfCell::holding(normal, corners[0][normal] + outward);
        let [between, within] = match face.axis() {
            Axis::X => [1, 2],
            Axis::Y => [0, 2],
            Axis::Z => [0, 1],
        };
        let to_least_of_27 = -((STRIDES[0] + STRIDES[1] + STRIDES[2]) as i16);
        let to_least_cell = to_least_of_27 + front.cell as i16 * STRIDES[normal] as i16;
        let mut probes = Self { cells: [0; _], bits: [0; _], to_least_cell };
        let mut number = 0;
        while number < 12 {
            let corner = number / 3;
            // For each of its three probes, whether that lies outside the quad on each axis.
            let is_outside = [[true, false], [false, true], [true, true]][number % 3];
            let line = HalfCell::at_corner(corners, corner, between, is_outside[0]);
            let place = HalfCell::at_corner(corners, corner, within, is_outside[1]);
            probes.cells[number] = line.cell * LINE as u8 + place.cell;
            probes.bits[number] = 1 << (front.octant + line.octant + place.octant);
            number += 1;
        }
        probes
    }

    /// The occlusion bits of the four corners, for a quad in the cell with the index `own`.
    /// `normal` is the axis that it looks along.
    #[inline(always)]
    pub fn occlusion<I: Isa>(&self, isa: I, normal: Axis, grid: &OctantGrid, own: usize) -> u64 {
        let least = own.wrapping_add_signed(self.to_least_cell.into()) % CELLS;
        let square: &[u8; SQUARE_REACH] = grid[least..].first_chunk().expect("room");
        let mut lines = [0; 4];
        if normal == Axis::Z {
            for line in 0..3 {
                let cell = |place: usize| square[line * STRIDE_X + place * STRIDE_Y];
                lines[line] = u32::from_le_bytes([cell(0), cell(1), cell(2), 0]);
            }
        } else {
            // These lines run along z, where cells follow each other.
            let between = if normal == Axis::X { STRIDE_Y } else { STRIDE_X };
            for line in 0..3 {
                lines[line] =
                    u32::from_le_bytes(*square[line * between..].first_chunk().expect("room"));
            }
        }
        let shading = usize::from(isa.test_bytes(&self.cells, &self.bits, &bytemuck::cast(lines)));
        let two_corners = |probes: usize| u64::from(TWO_CORNERS[probes % 64]);
        two_corners(shading) | (two_corners(shading >> 6) << 32)
    }
}

/// The occlusion bits of two corners, by which of their six probes shade.
static TWO_CORNERS: [u32; 64] = {
    const fn one_corner(probes: u32) -> u32 {
        const BOTH_SIDES: u32 = 0b011;
        // Behind two sides that shade, the diagonal counts as shading too.
        let count = if probes & BOTH_SIDES == BOTH_SIDES { 3 } else { probes.count_ones() };
        count << OCCLUSION_SHIFT
    }
    let mut all = [0; 64];
    let mut probes = 0;
    while probes < 64 {
        all[probes as usize] = one_corner(probes % 8) | (one_corner(probes / 8) << 16);
        probes += 1;
    }
    all
};

/// Where a half cell lies along one axis.
#[derive(Clone, Copy)]
struct HalfCell {
    /// 0 in the cell before the quad's own, 1 in that, and 2 in the one after.
    cell: u8,
    /// What it adds to the number of the octant.
    octant: u8,
}

impl HalfCell {
    /// The one that holds a coordinate, kept within the cells next to the quad's own.
    const fn holding(axis: usize, coordinate: f32) -> Self {
        /// An octant's number is `x + 2z + 4y`.
        const OCTANT_STRIDES: [u8; 3] = [1, 4, 2];
        /// Added before the cast, which rounds toward zero, so that it rounds down.
        const BIAS: i32 = 8;
        let from_cell_before = match (coordinate * 2.0 + BIAS as f32) as i32 - BIAS {
            ..-2 => 0,
            4.. => 5,
            halves => (halves + 2) as u8,
        };
        Self { cell: from_cell_before / 2, octant: from_cell_before % 2 * OCTANT_STRIDES[axis] }
    }

    /// From one corner along an edge, the half cell toward the quad's middle or away from it.
    const fn at_corner(
        corners: &[[f32; 3]; 4],
        corner: usize,
        axis: usize,
        is_outside: bool,
    ) -> Self {
        let here = corners[corner][axis];
        let is_least = corners[(corner + 2) % 4][axis] > here;
        Self::holding(axis, if is_least == is_outside { here - QUARTER } else { here + QUARTER })
    }
}

/// The probes of whole sides of a cell, by [`Face`].
pub static SIDE_PROBES: [Probes; 6] = {
    let mut all = [Probes::new(Face::Down, &corners_of(Face::Down)); 6];
    let mut side = 0;
    while side < 6 {
        all[side] = Probes::new(Face::ALL[side], &corners_of(Face::ALL[side]));
        side += 1;
    }
    all
};

/// The corners of a whole side of a cell, in the order that quads have.
pub const fn corners_of(face: Face) -> [[f32; 3]; 4] {
    let [first_edge, last_edge] = face.edges();
    let mut least = [0.0; 3];
    least[face.axis() as usize] = if face.is_positive() { 1.0 } else { 0.0 };
    let mut corners = [least; 4];
    corners[1][first_edge as usize] = 1.0;
    corners[2][first_edge as usize] = 1.0;
    corners[2][last_edge as usize] = 1.0;
    corners[3][last_edge as usize] = 1.0;
    corners
}
