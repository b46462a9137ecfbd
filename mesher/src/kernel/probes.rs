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

use voxrt_core::Face;

use super::grid::{CELLS, STRIDES};
use crate::corners::{OCCLUSION_SHIFT, each_corner, from_corners};

/// From a point on the border of two half cells to the middle of either, in blocks.
const QUARTER: f32 = 0.25;

/// For each cell of the grid, a bit for each octant that shades. There is room for any cell's index
/// together with any sample's offset.
pub type OctantGrid = [u8; CELLS + SAMPLE_REACH];

/// More than any [`Samples::offsets`].
const SAMPLE_REACH: usize = 1024;
/// From the least of the 27 cells around one to that one.
const TO_MIDDLE: usize = STRIDES[0] + STRIDES[1] + STRIDES[2];

/// The octants that shade the corners of one quad.
#[derive(Clone, Copy)]
pub struct Probes {
    one_side: Samples,
    other_side: Samples,
    diagonal: Samples,
}

/// One octant for each corner.
#[derive(Clone, Copy)]
struct Samples {
    /// Its cell, from the least of the 27 around the quad's own.
    offsets: [u16; 4],
    /// Its bit in that cell.
    bits: [u16; 4],
}

impl Probes {
    /// Those of a quad whose corners are given in blocks from its cell's least corner.
    pub const fn new(face: Face, corners: &[[f32; 3]; 4]) -> Self {
        let normal = face.axis() as usize;
        let outward = if face.is_positive() { QUARTER } else { -QUARTER };
        let front = HalfCell::holding(normal, corners[0][normal] + outward);
        let [first_edge, last_edge] = face.edges();
        let none = Samples { offsets: [0; 4], bits: [0; 4] };
        let mut probes = Self { one_side: none, other_side: none, diagonal: none };
        let mut corner = 0;
        while corner < 4 {
            let [inside_first, outside_first] =
                HalfCell::around(corners, corner, first_edge as usize);
            let [inside_last, outside_last] = HalfCell::around(corners, corner, last_edge as usize);
            probes.one_side.set(corner, [front, outside_first, inside_last]);
            probes.other_side.set(corner, [front, inside_first, outside_last]);
            probes.diagonal.set(corner, [front, outside_first, outside_last]);
            corner += 1;
        }
        probes
    }

    /// The occlusion bits of the four corners, for a quad in the cell with the index `own`.
    #[inline(always)]
    pub fn occlusion(&self, grid: &OctantGrid, own: usize) -> u64 {
        let around = grid[own.wrapping_sub(TO_MIDDLE) % CELLS..].first_chunk().expect("room");
        let one_side = self.one_side.read(around);
        let other_side = self.other_side.read(around);
        // Behind two sides that shade, the diagonal counts as shading too.
        let diagonal = self.diagonal.read(around) | (one_side & other_side);
        (one_side + other_side + diagonal) << (OCCLUSION_SHIFT - u8::BITS)
    }
}

impl Samples {
    const fn set(&mut self, corner: usize, [a, b, c]: [HalfCell; 3]) {
        self.offsets[corner] = (TO_MIDDLE as i32 + a.offset + b.offset + c.offset) as u16;
        self.bits[corner] = 1 << (a.octant + b.octant + c.octant);
    }

    /// Bit 8 of each corner whose octant shades.
    #[inline(always)]
    fn read(&self, around: &[u8; SAMPLE_REACH]) -> u64 {
        let cell =
            |corner: usize| u16::from(around[usize::from(self.offsets[corner]) % SAMPLE_REACH]);
        let found = from_corners([cell(0), cell(1), cell(2), cell(3)]) & from_corners(self.bits);
        // Any bit of the low byte carries into the next.
        (found + each_corner(0xFF)) & each_corner(0x100)
    }
}

/// Where a half cell lies along one axis, from a quad's own cell.
#[derive(Clone, Copy)]
struct HalfCell {
    /// What it adds to the index of the cell.
    offset: i32,
    /// What it adds to the number of the octant.
    octant: i32,
}

impl HalfCell {
    /// The one that holds a coordinate, kept within the cells next to the quad's own.
    const fn holding(axis: usize, coordinate: f32) -> Self {
        /// An octant's number is `x + 2z + 4y`.
        const OCTANT_STRIDES: [i32; 3] = [1, 4, 2];
        /// Added before the cast, which rounds toward zero, so that it rounds down.
        const BIAS: i32 = 8;
        let halves = match (coordinate * 2.0 + BIAS as f32) as i32 - BIAS {
            ..-2 => -2,
            4.. => 3,
            halves => halves,
        };
        let cells = halves >> 1;
        let upper_half = halves & 1;
        Self { offset: cells * STRIDES[axis] as i32, octant: upper_half * OCTANT_STRIDES[axis] }
    }

    /// Along an edge from one corner, the half cell toward the quad's middle and the one away from it.
    const fn around(corners: &[[f32; 3]; 4], corner: usize, axis: usize) -> [Self; 2] {
        let here = corners[corner][axis];
        let opposite = corners[(corner + 2) % 4][axis];
        let inward = if opposite > here { QUARTER } else { -QUARTER };
        [Self::holding(axis, here + inward), Self::holding(axis, here - inward)]
    }
}

/// The probes of whole sides of a cell, by [`Face`].
pub const SIDE_PROBES: [Probes; 6] = {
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
