//! Light and shade of a section and one cell around it, as one 16-bit value a cell.
//!
//! A value has its light where a quad's corner has it, with two spare bits above each level and
//! one above each flag. So adding the four values around a corner gives that corner, all at once:
//!
//! ```text
//!                   shades  solid     sky    block
//!   front cell          00     00  001111   000010
//!   beside it           00     00  001110   000011
//!   beside it           01     01  000000   000000     stone
//!   diagonal            00     00  001101   000100
//!   front again         00     00  001111   000010     in place of each solid cell
//!   sum                 01         111001   001011     occlusion 1, sky 57 / 4, block 11 / 4
//! ```

use bytemuck::Zeroable;
use voxrt_core::Face;
use voxrt_core::internal::{Isa, Rows};

use super::grid::{CELLS, ROWS, STRIDE_X, STRIDE_Y, STRIDES, index, neighbour};
use crate::corners::{LIGHT_MASK, OCCLUSION_SHIFT, at_corners, each_corner, from_corners};

/// Where a value has its flag for being solid, and a sum its count of solid cells.
pub const SOLID_SHIFT: u32 = 12;
pub const SOLID_FLAG: u16 = 1 << SOLID_SHIFT;
pub const SHADES_FLAG: u16 = 1 << OCCLUSION_SHIFT;
/// The bits of a count of up to three cells.
const COUNT_MASK: u16 = 0b11;

/// The values, by [`index`]. There is room after them to read the 3×3 cells from any index.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct LightField(pub [u16; CELLS + 2 * ROWS + 64]);

impl LightField {
    #[inline(always)]
    pub fn get(&self, index: usize) -> u16 {
        self.0[index % CELLS]
    }

    #[inline(always)]
    pub fn is_solid(&self, index: usize) -> bool {
        self.get(index) & SOLID_FLAG != 0
    }

    #[inline(always)]
    pub fn shades(&self, index: usize) -> bool {
        self.get(index) & SHADES_FLAG != 0
    }

    /// The light of one cell, in quarters, at all four corners.
    #[inline(always)]
    pub fn flat(&self, index: usize) -> u64 {
        each_corner(self.get(index) & LIGHT_MASK) * 4
    }

    /// The four corners of a face, from the cell in front of it and the eight around that.
    ///
    /// ```text
    ///   3 ─── 2    ↑ last edge
    ///   │     │
    ///   0 ─── 1    → first edge
    /// ```
    #[inline(always)]
    pub fn corners(&self, front: usize, face: Face) -> u64 {
        let [first_edge, last_edge] = face.edges();
        let cell = |along_first: isize, along_last: isize| {
            let offset = along_first * STRIDES[first_edge as usize] as isize
                + along_last * STRIDES[last_edge as usize] as isize;
            self.get(front.wrapping_add_signed(offset))
        };
        let along_first = at_corners(cell(-1, 0), [true, false, false, true])
            + at_corners(cell(1, 0), [false, true, true, false]);
        let along_last = at_corners(cell(0, -1), [true, true, false, false])
            + at_corners(cell(0, 1), [false, false, true, true]);
        let diagonal = from_corners([cell(-1, -1), cell(1, -1), cell(1, 1), cell(-1, 1)]);

        // Behind two solid cells the diagonal counts as solid, so no light leaks through the edge,
        // and likewise for shading.
        let shared_flags = along_first & along_last & each_corner(SOLID_FLAG | SHADES_FLAG);
        let walled_off = shared_flags & each_corner(SOLID_FLAG);
        // The flag, less one, is all the bits below it: those of the light.
        let hidden_light = walled_off - (walled_off >> SOLID_SHIFT);
        let sum = along_first + along_last + ((diagonal & !hidden_light) | shared_flags);

        // Solid cells hold no light, and take that of the front cell instead.
        let solid_cells = (sum >> SOLID_SHIFT) & each_corner(COUNT_MASK);
        let front_light = u64::from(cell(0, 0) & LIGHT_MASK) * (solid_cells + each_corner(1));
        (sum & !each_corner(COUNT_MASK << SOLID_SHIFT)) + front_light
    }

    /// Gives what [`Self::corners`] does for one side of each of a list of cells, four to a vector.
    /// `starts` is scratch, as long as the list.
    #[inline(always)]
    pub fn corners_of_all<I: Isa>(
        &self,
        isa: I,
        cells: &[[u16; 16]],
        face: Face,
        starts: &mut [u16],
        out: &mut [u64],
    ) {
        let lines = LineLayout::of(face);
        // Storing the indices, and not picking them out of a vector, makes each one plain load.
        let starts = &mut starts.as_chunks_mut().0[..cells.len()];
        let start_of_origin = neighbour(index([0; 3]), face) - lines.within - lines.between;
        for (starts, cells) in starts.iter_mut().zip(cells) {
            *starts = grid_offsets(isa, isa.load(cells))
                .wrapping_add(isa.splat(start_of_origin as u16))
                .rows();
        }
        let starts = starts.as_flattened().as_chunks::<4>().0;
        for (starts, out) in starts.iter().zip(out.as_chunks_mut::<4>().0) {
            *out = sum_corners(isa, self.read_lines(starts, lines), lines);
        }
    }

    /// For each of the three lines, its cells in front of each of four faces.
    #[inline(always)]
    fn read_lines(&self, starts: &[u16; 4], layout: LineLayout) -> [[u64; 4]; 3] {
        let mut lines = [[0; 4]; 3];
        for (quad, &start) in starts.iter().enumerate() {
            let square = &self.0[usize::from(start) % CELLS..];
            for (number, line) in lines.iter_mut().enumerate() {
                let cells = &square[number * layout.between..];
                line[quad] = match layout.within {
                    // The fourth cell is never used, and makes this a single load.
                    1 => bytemuck::cast([cells[0], cells[1], cells[2], cells[3]]),
                    step => from_corners([cells[0], cells[step], cells[2 * step], 0]),
                };
            }
        }
        lines
    }
}

/// How the 3×3 cells in front of a face are read as three lines. The lines run along whichever of
/// the face's edges has its cells closer together in memory.
#[derive(Clone, Copy)]
struct LineLayout {
    run_along_first_edge: bool,
    /// The distance between the cells of a line.
    within: usize,
    /// The distance between lines.
    between: usize,
}

impl LineLayout {
    #[inline(always)]
    fn of(face: Face) -> Self {
        let [first_edge, last_edge] = face.edges();
        let first = STRIDES[first_edge as usize];
        let last = STRIDES[last_edge as usize];
        Self {
            run_along_first_edge: first < last,
            within: first.min(last),
            between: first.max(last),
        }
    }
}

/// For 16 cells, each given as `x + 16z + 256y`, the distance in the grid from the cell at 0, 0, 0.
#[inline(always)]
fn grid_offsets<I: Isa>(isa: I, cells: I::Rows) -> I::Rows {
    let coordinate = isa.splat(15);
    let x = cells & coordinate;
    let z = cells.shift_right(4) & coordinate;
    let y = cells.shift_right(8) & coordinate;
    x.wrapping_mul(isa.splat(STRIDE_X as u16))
        .wrapping_add(y.wrapping_mul(isa.splat(STRIDE_Y as u16)))
        .wrapping_add(z)
}

/// The sums of [`LightField::corners`] for four faces, from the three lines in front of each.
#[inline(always)]
fn sum_corners<I: Isa>(isa: I, lines: [[u64; 4]; 3], layout: LineLayout) -> [u64; 4] {
    const MIDDLE_CELL: [u8; 4] = [1; 4];
    let before = isa.load(&bytemuck::cast(lines[0]));
    let middle = isa.load(&bytemuck::cast(lines[1]));
    let after = isa.load(&bytemuck::cast(lines[2]));
    // For each corner, the end of a line that it touches, and whether it touches the line after.
    let (end_cell, touches_after) = if layout.run_along_first_edge {
        ([0, 2, 2, 0], [false, false, true, true])
    } else {
        ([0, 0, 2, 2], [false, true, true, false])
    };
    let use_after = isa.load(&bytemuck::cast([at_corners(u16::MAX, touches_after); 4]));
    let in_line = middle.permute(end_cell);
    let across =
        (before.permute(MIDDLE_CELL) & !use_after) | (after.permute(MIDDLE_CELL) & use_after);
    let diagonal = (before.permute(end_cell) & !use_after) | (after.permute(end_cell) & use_after);

    let shared_flags = in_line & across & isa.splat(SOLID_FLAG | SHADES_FLAG);
    let is_walled_off = shared_flags.shift_right(SOLID_SHIFT) & isa.splat(1);
    let hidden_light = is_walled_off.wrapping_mul(isa.splat(LIGHT_MASK));
    let sum = in_line.wrapping_add(across).wrapping_add((diagonal & !hidden_light) | shared_flags);

    let solid_cells = sum.shift_right(SOLID_SHIFT) & isa.splat(COUNT_MASK);
    let front = middle.permute(MIDDLE_CELL) & isa.splat(LIGHT_MASK);
    let front_light = front.wrapping_mul(solid_cells.wrapping_add(isa.splat(1)));
    bytemuck::cast((sum & isa.splat(!(COUNT_MASK << SOLID_SHIFT))).wrapping_add(front_light).rows())
}
