//! Shade from blocks that fill only a part of their cell, or reach out of it.
//!
//! Occlusion is sampled on a grid of half cells, of which a cell has eight: its *octants*. For whole
//! cubes that gives just what the field's sums give, so this slower way is taken only near partial
//! blocks.
//!
//! ```text
//!    d │ s            the four half cells in front of a quad's corner (+):
//!   ───+━━━━━━━       two at its sides (s) and one diagonal (d) can shade it
//!    s ┃ the quad
//! ```

use voxrt_core::internal::{Class, Mask, MaskedSection, ModelExt, set_bits};
use voxrt_core::{BlockTable, Face, LocalPos};

use super::field::LightField;
use super::grid::{CELLS, STRIDES, coordinates, index, index_of};
use super::neighbourhood::{Neighbourhood, OFFSETS};
use crate::corners::{OCCLUSION_SHIFT, from_corners};

/// From a point on the border of two half cells to the middle of either, in blocks.
const QUARTER: f32 = 0.25;

pub struct Octants {
    /// A bit for each octant that a partial block fills, by [`index`].
    cells: Box<[u8; CELLS]>,
    /// The indices that are not zero.
    written: Vec<u16>,
    /// The section's cells that have a partial block among the 27 around them.
    pub near: Mask,
}

impl Default for Octants {
    fn default() -> Self {
        Self { cells: bytemuck::zeroed_box(), written: Vec::new(), near: Mask::EMPTY }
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
    #[inline(always)]
    fn holding(axis: usize, coordinate: f32) -> Self {
        /// An octant's number is `x + 2z + 4y`.
        const OCTANT_STRIDES: [i32; 3] = [1, 4, 2];
        /// Added before the cast, which rounds toward zero, so that it rounds down.
        const BIAS: i32 = 8;
        let halves = ((coordinate * 2.0 + BIAS as f32) as i32).clamp(BIAS - 2, BIAS + 3) - BIAS;
        let cells = halves >> 1;
        let upper_half = halves & 1;
        Self { offset: cells * STRIDES[axis] as i32, octant: upper_half * OCTANT_STRIDES[axis] }
    }
}

impl Octants {
    pub const HEAP_BYTES: usize = CELLS;

    /// Whether there is no partial block.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    pub fn clear(&mut self) {
        if self.is_empty() {
            return;
        }
        self.near = Mask::EMPTY;
        for index in self.written.drain(..) {
            self.cells[usize::from(index)] = 0;
        }
    }

    /// Collects the partial blocks within two cells of the section: one more than the field holds,
    /// since a block may reach into the next cell.
    pub fn gather(&mut self, around: &Neighbourhood) {
        for (section, offset) in around.sections.iter().zip(&OFFSETS) {
            if section.has(Class::SHADES_PARTLY) {
                self.gather_section(around.table, section, *offset);
            }
        }
    }

    fn gather_section(&mut self, table: &BlockTable, section: &MaskedSection, offset: [i32; 3]) {
        // Along each axis, a bit for each coordinate that is within two cells of the middle section.
        let [xs, ys, zs] = offset.map(|side| match side {
            -1 => 0b11 << 14,
            0 => u16::MAX,
            _ => 0b11,
        });
        let partial = section.mask(Class::SHADES_PARTLY);
        for y in set_bits(ys) {
            for z in set_bits(zs) {
                for x in set_bits(partial[y][z] & xs) {
                    let local = LocalPos::new(x, y, z);
                    let model = table.model(section.get(local));
                    let cell = [0, 1, 2].map(|axis| coordinates(local)[axis] + 16 * offset[axis]);
                    self.add(cell, model.octants());
                    for (reach, octants) in model.overhang() {
                        self.add(
                            [0, 1, 2].map(|axis| cell[axis] + i32::from(reach[axis])),
                            *octants,
                        );
                    }
                }
            }
        }
    }

    fn add(&mut self, cell: [i32; 3], octants: u8) {
        let is_in_grid = cell.iter().all(|coordinate| (-1..=16).contains(coordinate));
        if octants == 0 || !is_in_grid {
            return;
        }
        self.cells[index(cell)] |= octants;
        self.written.push(index(cell) as u16);
        let [x, y, z] = cell;
        let within_one = |middle: i32| (middle - 1).max(0) as usize..(middle + 2).min(16) as usize;
        // Bits x − 1 to x + 1, less those that fall off either end of a row.
        let xs = ((0b111u32 << (x + 1)) >> 2) as u16;
        for y in within_one(y) {
            for z in within_one(z) {
                self.near[y].0[z] |= xs;
            }
        }
    }

    /// The occlusion bits of a quad's four corners, which are given in blocks from `cell`.
    #[inline]
    pub fn occlusion(
        &self,
        field: &LightField,
        cell: LocalPos,
        face: Face,
        corners: &[[f32; 3]; 4],
    ) -> u64 {
        let own = index_of(cell);
        let normal = face.axis() as usize;
        let outward = if face.is_positive() { QUARTER } else { -QUARTER };
        let front = HalfCell::holding(normal, corners[0][normal] + outward);
        let shades = |first: HalfCell, last: HalfCell| {
            let index =
                own.wrapping_add_signed((front.offset + first.offset + last.offset) as isize);
            let octant = front.octant | first.octant | last.octant;
            field.shades(index) | ((self.cells[index % CELLS] >> octant) & 1 == 1)
        };
        let mut counts = [0; 4];
        for (number, corner) in corners.iter().enumerate() {
            let opposite = &corners[(number + 2) % 4];
            // Along an edge, the half cell toward the quad's middle and the one away from it.
            let inside_and_outside = |axis: usize| {
                let inward = if opposite[axis] > corner[axis] { QUARTER } else { -QUARTER };
                [
                    HalfCell::holding(axis, corner[axis] + inward),
                    HalfCell::holding(axis, corner[axis] - inward),
                ]
            };
            let [first_edge, last_edge] = face.edges();
            let [inside_first, outside_first] = inside_and_outside(first_edge as usize);
            let [inside_last, outside_last] = inside_and_outside(last_edge as usize);
            let one_side = shades(outside_first, inside_last);
            let other_side = shades(inside_first, outside_last);
            // Behind two sides that shade, the diagonal counts as shading too.
            let diagonal = shades(outside_first, outside_last) | (one_side & other_side);
            counts[number] = u16::from(one_side) + u16::from(other_side) + u16::from(diagonal);
        }
        from_corners(counts) << OCCLUSION_SHIFT
    }
}

/// The corners of a whole side of a cell, in the order that quads have.
#[inline(always)]
pub fn side_corners(face: Face) -> [[f32; 3]; 4] {
    static BY_FACE: [[[f32; 3]; 4]; 6] = {
        let mut all = [[[0.0; 3]; 4]; 6];
        let mut side = 0;
        while side < 6 {
            all[side] = corners_of(Face::ALL[side]);
            side += 1;
        }
        all
    };
    BY_FACE[face as usize]
}

const fn corners_of(face: Face) -> [[f32; 3]; 4] {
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
