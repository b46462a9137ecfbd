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
use voxrt_core::Face;
use voxrt_core::internal::{Isa, Rows};

use super::field::LightField;
use super::grid::{
    BEFORE, ROWS, STRIDE_X, STRIDE_Y, STRIDE_Z, in_row, load_at, row, row_vectors, store_at,
};
use super::staging::{EAST_BORDER, Inputs, Staging, WEST_BORDER};

/// For each row of the grid, a bit for each x.
type RowBits = [u16; ROWS];

/// The cells that differ from the one before them on one axis.
#[derive(Zeroable)]
struct Changes {
    /// Where the cell itself does.
    here: RowBits,
    /// Where it or either cell beside it in x does.
    near: RowBits,
}

/// The same for y or z, which faces that look along x also need for the cell in front of them.
#[derive(Zeroable)]
struct CrossChanges {
    changes: Changes,
    /// Where the cell to its west does.
    to_west: RowBits,
    /// Where the cell to its east does.
    to_east: RowBits,
}

#[derive(Zeroable)]
pub struct Breaks {
    along_x: Changes,
    along_y: CrossChanges,
    along_z: CrossChanges,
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
    /// All ones if earlier breaks are kept, and otherwise zero.
    kept: I::Rows,
}

impl Breaks {
    /// Finds where some inputs of a field change. `staging` is what has just filled the field.
    #[inline(always)]
    pub fn find<I: Isa>(
        &mut self,
        isa: I,
        field: &LightField,
        staging: &Staging,
        inputs: Inputs,
        layers: &Range<usize>,
        earlier: Earlier,
    ) {
        isa.outlined(
            #[inline(always)]
            || {
                let inputs = inputs.among(staging.used);
                let compared = isa.splat(inputs.value_bits());
                let kept = isa.splat(if earlier == Earlier::Keep { u16::MAX } else { 0 });
                for first_row in row_vectors(layers) {
                    self.find_in(
                        RowVector { isa, field, first_row, compared, kept },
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
        vector.store(&mut self.along_x.here, along_x);
        vector.store(&mut self.along_x.near, along_x | along_x.shift_left(1) | to_east);
        self.along_y.store(vector, along_y, STRIDE_Y);
        self.along_z.store(vector, along_z, STRIDE_Z);
    }

    /// The faces of layer `y` that cannot merge with the one before, along each of the two axes of
    /// their plane in the order x, y, z, if each takes its light from the one cell in front of it.
    #[inline(always)]
    pub fn of_flat_faces<I: Isa>(&self, isa: I, face: Face, y: usize) -> [I::Rows; 2] {
        let [first, second] = self.in_front(face, |changes| &changes.here);
        let front = row_in_front(face, y);
        [load_at(isa, first, front), load_at(isa, second, front)]
    }

    /// The same, if each takes it from the 3×3 cells in front of it.
    #[inline(always)]
    pub fn of_smooth_faces<I: Isa>(&self, isa: I, face: Face, y: usize) -> [I::Rows; 2] {
        let [first, second] = self.in_front(face, |changes| &changes.near);
        let front = row_in_front(face, y);
        // The cells beside along x are in the bits already. Those along y and z are in other rows.
        let strides = match face {
            Face::Down | Face::Up => [STRIDE_Z, 0],
            Face::North | Face::South => [STRIDE_Y, 0],
            Face::West | Face::East => [STRIDE_Z, STRIDE_Y],
        };
        [union_around(isa, first, front, strides), union_around(isa, second, front, strides)]
    }

    /// The changes in front of a face along the two axes of its plane.
    #[inline(always)]
    fn in_front(&self, face: Face, pick: impl Fn(&Changes) -> &RowBits) -> [&RowBits; 2] {
        match face {
            Face::Down | Face::Up => [pick(&self.along_x), pick(&self.along_z.changes)],
            Face::North | Face::South => [pick(&self.along_x), pick(&self.along_y.changes)],
            Face::West => [&self.along_y.to_west, &self.along_z.to_west],
            Face::East => [&self.along_y.to_east, &self.along_z.to_east],
        }
    }
}

impl CrossChanges {
    /// `here` has the cells that differ from the one that lies `stride` before them.
    #[inline(always)]
    fn store<I: Isa>(&mut self, vector: RowVector<I>, here: I::Rows, stride: usize) {
        let to_west = here.shift_left(1) | vector.differs_at(WEST_BORDER, stride);
        let to_east = here.shift_right(1) | vector.differs_at(EAST_BORDER, stride).shift_left(15);
        vector.store(&mut self.changes.here, here);
        vector.store(&mut self.changes.near, here | to_west | to_east);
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
    fn store(self, bits: &mut RowBits, found: I::Rows) {
        let earlier = load_at(self.isa, bits, self.first_row) & self.kept;
        store_at(bits, self.first_row, earlier | found);
    }
}

/// The row in front of the faces at z = 0 of layer `y`.
#[inline(always)]
fn row_in_front(face: Face, y: usize) -> usize {
    let [_, dy, dz] = face.normal();
    row((y % 16) as i32 + dy, dz)
}

/// The union of each of 16 rows with those a step before and after it, along two strides at once.
/// A stride of 0 adds nothing.
#[inline(always)]
fn union_around<I: Isa>(
    isa: I,
    bits: &RowBits,
    first_row: usize,
    [inner, outer]: [usize; 2],
) -> I::Rows {
    let mut union = isa.splat(0);
    for middle in [first_row - outer, first_row, first_row + outer] {
        union = union
            | load_at(isa, bits, middle - inner)
            | load_at(isa, bits, middle)
            | load_at(isa, bits, middle + inner);
    }
    union
}
