//! Where light or shade changes from one cell to the next, which is where faces cannot merge.
//!
//! Two smoothly shaded faces merge along an axis only if the 3×3 cells in front of each are constant
//! along it. Then the merged quad's corners give every face its own shading, exactly.
//!
//! ```text
//!   light in front       15 15 15 15 14 14 14 14
//!   changes here          .  .  .  .  x  .  .  .
//!   or in a cell beside   .  .  .  x  x  x  .  .     these faces start a new quad
//!   quads                [────────][─][─][───────]
//! ```

use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::internal::{Isa, Mask, Plane, Rows};
use voxrt_core::{Axis, Face};

use super::facing::Facing;
use super::field::LightField;
use super::grid::{
    BEFORE, ROWS, STRIDE_X, STRIDE_Y, STRIDE_Z, in_row, load_at, row, row_vectors, store_at,
};
use super::staging::{EAST_BORDER, Inputs, Staging, WEST_BORDER};

/// For each row of the grid, a bit for each x.
type RowBits = [u16; ROWS];

/// Where the cells in front of faces differ from the ones before them along y or z.
#[derive(Zeroable)]
struct CrossChanges {
    /// For faces that do not look along x: where the cell does, or one that is [`Span`]ned with it.
    spanned: RowBits,
    /// Where the cell to its west does.
    to_west: RowBits,
    /// Where the cell to its east does.
    to_east: RowBits,
}

#[derive(Zeroable)]
#[repr(align(64))]
pub struct Breaks {
    /// As [`CrossChanges::spanned`].
    along_x: RowBits,
    along_y: CrossChanges,
    along_z: CrossChanges,
}

/// The cells along x that a face takes its shading from.
#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    /// The one in front, as flat light does.
    One,
    /// That one and those on either side.
    Three,
}

/// What to look for in a field.
#[derive(Clone, Copy)]
pub struct Search {
    pub inputs: Inputs,
    pub span: Span,
    pub earlier: Earlier,
}

/// What becomes of the breaks that were found before.
#[derive(Clone, Copy, PartialEq)]
pub enum Earlier {
    Replace,
    Keep,
}

/// Compares and stores one vector of 16 rows.
#[derive(Clone, Copy)]
struct RowVector<'a, I: Isa> {
    isa: I,
    field: &'a LightField,
    first_row: usize,
    /// The bits of a value that count.
    compared: I::Rows,
    /// All ones for [`Span::Three`], and otherwise zero.
    spans_three: I::Rows,
    earlier: Earlier,
}

impl Breaks {
    /// Finds where some inputs of a field change. `staging` is what has just filled the field.
    #[inline(always)]
    pub fn find<I: Isa>(
        &mut self,
        isa: I,
        field: &LightField,
        staging: &Staging,
        layers: &Range<usize>,
        Search { inputs, span, earlier }: Search,
    ) {
        isa.outlined(
            #[inline(always)]
            || {
                let inputs = inputs.among(staging.used);
                let compared = isa.splat(inputs.value_bits());
                let spans_three = isa.splat(if span == Span::Three { u16::MAX } else { 0 });
                for first_row in row_vectors(layers) {
                    self.find_in(
                        RowVector { isa, field, first_row, compared, spans_three, earlier },
                        staging,
                        inputs,
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn find_in<I: Isa>(&mut self, vector: RowVector<I>, staging: &Staging, inputs: Inputs) {
        let isa = vector.isa;
        let start = BEFORE + vector.first_row;
        let mut along_x = isa.splat(0);
        let mut along_y = isa.splat(0);
        let mut along_z = isa.splat(0);
        for input in inputs.iter() {
            let rows = staging.rows(input);
            let here = load_at(isa, rows, start);
            along_x = along_x | (here ^ here.shift_left(1));
            along_y = along_y | (here ^ load_at(isa, rows, start - STRIDE_Y));
            along_z = along_z | (here ^ load_at(isa, rows, start - STRIDE_Z));
        }
        // The rows have no bit for the borders, so there the field's values are compared.
        const ALL_BUT_FIRST: u16 = !1;
        let along_x = (along_x & isa.splat(ALL_BUT_FIRST)) | vector.differs_at(0, STRIDE_X);
        let to_east =
            along_x.shift_right(1) | vector.differs_at(EAST_BORDER, STRIDE_X).shift_left(15);
        let beside = along_x.shift_left(1) | to_east;
        vector.store(&mut self.along_x, along_x | (beside & vector.spans_three));
        self.along_y.store(vector, along_y, STRIDE_Y);
        self.along_z.store(vector, along_z, STRIDE_Z);
    }

    /// Takes out of `joins` the faces that cannot merge with the one before, along each of the two
    /// axes of their plane in the order x, y, z, if each is lit by the one cell in front of it.
    #[inline(never)]
    pub fn part_flat_faces(&self, facing: Facing, layers: &Range<usize>, joins: &mut [Mask; 2]) {
        for (joins, changes) in joins.iter_mut().zip(self.in_front(facing)) {
            for y in layers.clone() {
                let breaks = changes[row_in_front(facing, y)..].first_chunk().expect("16 rows");
                joins[y] = joins[y] & !Plane(*breaks);
            }
        }
    }

    /// The same, from `joins` into `out`, if each is lit by the 3×3 cells in front of it.
    #[inline(always)]
    pub fn part_smooth_faces<I: Isa>(
        &self,
        isa: I,
        facing: Facing,
        layers: &Range<usize>,
        joins: [&Mask; 2],
        out: &mut [Mask; 2],
    ) {
        let changes = self.in_front(facing);
        // The cells beside along x are in the bits already. Those along y and z are in other rows.
        let spans_y = facing.axis != Axis::Y;
        let z_step = if facing.axis == Axis::Z { 0 } else { STRIDE_Z };
        let lowest = layers.start % 16;
        let first_row = row_in_front(facing, lowest);
        // Each layer is read once, as the one above, and then handed down.
        let mut below = [isa.splat(0); 2];
        let mut level = below;
        if spans_y {
            below = union_around(isa, changes, first_row - STRIDE_Y, z_step);
            level = union_around(isa, changes, first_row, z_step);
        }
        for y in lowest..layers.end.min(16) {
            let ahead = row_in_front(facing, y) + if spans_y { STRIDE_Y } else { 0 };
            let above = union_around(isa, changes, ahead, z_step);
            for axis in 0..2 {
                let breaks = below[axis] | level[axis] | above[axis];
                out[axis][y] = Plane::of(isa.load(&joins[axis][y]) & !breaks);
            }
            if spans_y {
                below = level;
                level = above;
            }
        }
    }

    /// The changes in front of a face along the two axes of its plane.
    #[inline(always)]
    fn in_front(&self, facing: Facing) -> [&RowBits; 2] {
        match facing.axis {
            Axis::Y => [&self.along_x, &self.along_z.spanned],
            Axis::Z => [&self.along_x, &self.along_y.spanned],
            Axis::X if facing.face == Face::West => [&self.along_y.to_west, &self.along_z.to_west],
            Axis::X => [&self.along_y.to_east, &self.along_z.to_east],
        }
    }
}

impl CrossChanges {
    /// `here` has the cells that differ from the one that lies `stride` before them.
    #[inline(always)]
    fn store<I: Isa>(&mut self, vector: RowVector<I>, here: I::Rows, stride: usize) {
        let to_west = here.shift_left(1) | vector.differs_at(WEST_BORDER, stride);
        let to_east = here.shift_right(1) | vector.differs_at(EAST_BORDER, stride).shift_left(15);
        vector.store(&mut self.spanned, here | ((to_west | to_east) & vector.spans_three));
        vector.store(&mut self.to_west, to_west);
        vector.store(&mut self.to_east, to_east);
    }
}

impl<I: Isa> RowVector<'_, I> {
    /// 1 for each row whose value at `x` differs from the one `stride` before it, and otherwise 0.
    #[inline(always)]
    fn differs_at(self, x: i32, stride: usize) -> I::Rows {
        let start = in_row(self.first_row, x);
        let here = load_at(self.isa, &self.field.0, start);
        let before = load_at(self.isa, &self.field.0, start - stride);
        // The values fit in 15 bits, so adding this sets the top bit of those that are not zero.
        let carry_to_top = self.isa.splat(0x7FFF);
        ((here ^ before) & self.compared).wrapping_add(carry_to_top).shift_right(15)
    }

    #[inline(always)]
    fn store(self, bits: &mut RowBits, mut found: I::Rows) {
        if self.earlier == Earlier::Keep {
            found = found | load_at(self.isa, bits, self.first_row);
        }
        store_at(bits, self.first_row, found);
    }
}

/// The row in front of the faces at z = 0 of layer `y`.
#[inline(always)]
fn row_in_front(facing: Facing, y: usize) -> usize {
    let own = row(0, 0) + y * STRIDE_Y;
    // For faces that look along x, the bits have been moved instead.
    if facing.axis == Axis::X { own } else { facing.in_front_of(own) }
}

/// In each of two arrays, the union of each of 16 rows with those a step before and after it.
#[inline(always)]
fn union_around<I: Isa>(
    isa: I,
    arrays: [&RowBits; 2],
    first_row: usize,
    step: usize,
) -> [I::Rows; 2] {
    let mut unions = [isa.splat(0); 2];
    for which in 0..2 {
        let bits = arrays[which];
        unions[which] = load_at(isa, bits, first_row - step)
            | load_at(isa, bits, first_row)
            | load_at(isa, bits, first_row + step);
    }
    unions
}
