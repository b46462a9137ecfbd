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

use super::grid::{CELLS, ROWS, STRIDES};
use crate::corners::{LIGHT_MASK, OCCLUSION_SHIFT, at_corners, each_corner, from_corners};

/// Where a value has its flag for being solid, and a sum its count of solid cells.
pub const SOLID_SHIFT: u32 = 12;
pub const SOLID_FLAG: u16 = 1 << SOLID_SHIFT;
pub const SHADES_FLAG: u16 = 1 << OCCLUSION_SHIFT;
/// The bits of a count of up to three cells.
pub const COUNT_MASK: u16 = 0b11;

/// The values, by [`index`](super::grid::index). There is room after them to read the 3×3 cells from any index.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct LightField(pub [u16; CELLS + 5 * ROWS]);

impl LightField {
    #[inline(always)]
    pub fn get(&self, index: usize) -> u16 {
        self.0[index % CELLS]
    }

    #[inline(always)]
    pub fn is_solid(&self, index: usize) -> bool {
        self.get(index) & SOLID_FLAG != 0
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
}
