//! The corners of whole sides of cells, four sides to a vector.
//!
//! It gives what [`LightField::corners`] does. The 3×3 cells in front of each side are read as
//! three *lines*, and shuffles lay out what each corner adds up.
//!
//! ```text
//!   after      a0 a1 a2       a corner touches the middle cell (m1), an end of its line,
//!   middle     m0 m1 m2       the middle of another line, and that line's end:
//!   before     b0 b1 b2       m1 + m0 + b1 + b0, and so on
//! ```

use voxrt_core::internal::{Isa, Rows};

use super::facing::Facing;
use super::field::{COUNT_MASK, LightField, SHADES_FLAG, SOLID_FLAG, SOLID_SHIFT};
use super::grid::{CELLS, STRIDE_X, STRIDE_Y, STRIDES};
use crate::PackedQuad;
use crate::corners::{LIGHT_MASK, at_corners, from_corners};

/// The field from the least of the 3×3 cells in front of a side on, as far as any line is read.
pub type Square = [u16; 2 * (STRIDE_X + STRIDE_Y) + 8];

/// Gives each quad its corners. Until then their word holds the index of the cell in front.
#[inline(always)]
pub fn average_corners<I: Isa>(
    isa: I,
    field: &LightField,
    facing: Facing,
    quads: &mut [[PackedQuad; 4]],
) {
    let layout = LineLayout::of(facing);
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let reader = super::avx2_lines::LineReader::new(isa, layout);
    for four in quads {
        let squares = [
            layout.square(field, &four[0]),
            layout.square(field, &four[1]),
            layout.square(field, &four[2]),
            layout.square(field, &four[3]),
        ];
        let touched = cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => match &reader {
                Some(reader) => reader.touched_cells(isa, squares),
                None => layout.touched_cells(isa, squares),
            },
            _ => layout.touched_cells(isa, squares),
        };
        let mut corners = touched.sum(isa);
        if layout.run_along_last_edge {
            corners = corners.permute(MIRRORED);
        }
        let corners: [u64; 4] = bytemuck::cast(corners.rows());
        for which in 0..4 {
            four[which].set_shading(corners[which]);
        }
    }
}

/// How the 3×3 cells in front of a face are read as three lines. The lines run along the axis on
/// which runs stack, whose cells lie closer together in memory.
#[derive(Clone, Copy)]
pub struct LineLayout {
    /// Whether they run along the face's last edge, and not its first.
    run_along_last_edge: bool,
    /// The distance between the cells of a line.
    pub within: usize,
    /// The distance between lines.
    pub between: usize,
}

/// For each corner, the middle cell of a line.
pub const MIDDLE_CELL: [u8; 4] = [1; 4];
/// For each corner, the end of a line that it touches, if lines run along the first edge.
pub const END_CELL: [u8; 4] = [0, 2, 2, 0];
/// The corners as they are numbered if the two edges change places.
const MIRRORED: [u8; 4] = [0, 3, 2, 1];

impl LineLayout {
    #[inline(always)]
    fn of(facing: Facing) -> Self {
        let [run_axis, stack_axis] = facing.merge_axes();
        Self {
            run_along_last_edge: facing.has_runs_first(),
            within: STRIDES[stack_axis as usize],
            between: STRIDES[run_axis as usize],
        }
    }

    #[inline(always)]
    fn square<'a>(self, field: &'a LightField, quad: &PackedQuad) -> &'a Square {
        let least = (quad.corners_word() as usize).wrapping_sub(self.within + self.between);
        // Unlike a remainder, this test keeps the four indices out of vectors, from which they are
        // slow to fetch.
        assert!(least < CELLS);
        field.0[least..].first_chunk().expect("room after the last cell")
    }

    #[inline(always)]
    fn touched_cells<I: Isa>(self, isa: I, squares: [&Square; 4]) -> TouchedCells<I::Rows> {
        let before = self.read_line(isa, squares, 0);
        let middle = self.read_line(isa, squares, 1);
        let after = self.read_line(isa, squares, 2);
        TouchedCells {
            front: middle.permute(MIDDLE_CELL),
            in_line: middle.permute(END_CELL),
            across: touched_line(isa, before.permute(MIDDLE_CELL), after.permute(MIDDLE_CELL)),
            diagonal: touched_line(isa, before.permute(END_CELL), after.permute(END_CELL)),
        }
    }

    /// One line of each square.
    #[inline(always)]
    fn read_line<I: Isa>(self, isa: I, squares: [&Square; 4], line: usize) -> I::Rows {
        let first = line * self.between;
        let mut lines = [0; 4];
        for which in 0..4 {
            let cells = &squares[which][first..];
            lines[which] = match self.within {
                // The fourth cell is never used, and makes this a single load.
                1 => bytemuck::cast([cells[0], cells[1], cells[2], cells[3]]),
                step => from_corners([cells[0], cells[step], cells[2 * step], 0]),
            };
        }
        isa.load(&bytemuck::cast::<[u64; 4], _>(lines))
    }
}

/// Of something from the line before and from the line after, what each corner touches.
#[inline(always)]
pub fn touched_line<I: Isa>(isa: I, before: I::Rows, after: I::Rows) -> I::Rows {
    let use_after =
        isa.load(&bytemuck::cast([at_corners(u16::MAX, [false, false, true, true]); 4]));
    (before & !use_after) | (after & use_after)
}

/// For each corner of four sides, the four cells that it touches.
pub struct TouchedCells<R> {
    /// The one in front of the side.
    pub front: R,
    /// The one beside that in its own line, and the one in another line.
    pub in_line: R,
    pub across: R,
    pub diagonal: R,
}

impl<R: Rows> TouchedCells<R> {
    /// The sums of [`LightField::corners`].
    #[inline(always)]
    fn sum<I: Isa<Rows = R>>(self, isa: I) -> R {
        let Self { front, in_line, across, diagonal } = self;
        let shared_flags = in_line & across & isa.splat(SOLID_FLAG | SHADES_FLAG);
        let is_walled_off = shared_flags.shift_right(SOLID_SHIFT) & isa.splat(1);
        let hidden_light = is_walled_off.wrapping_mul(isa.splat(LIGHT_MASK));
        let sum =
            in_line.wrapping_add(across).wrapping_add((diagonal & !hidden_light) | shared_flags);

        let solid_cells = sum.shift_right(SOLID_SHIFT) & isa.splat(COUNT_MASK);
        let front_light =
            (front & isa.splat(LIGHT_MASK)).wrapping_mul(solid_cells.wrapping_add(isa.splat(1)));
        (sum & isa.splat(!(COUNT_MASK << SOLID_SHIFT))).wrapping_add(front_light)
    }
}
