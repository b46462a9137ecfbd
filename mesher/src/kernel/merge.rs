//! Greedy merging of a whole section's faces in one direction, without a branch for each face.
//!
//! Faces first join into *runs* along one axis: x, or y for faces that look along x. A run then
//! *stacks* on the run before it along the other axis, if the two start and end together. Each run
//! that nothing stacks on ends a quad.
//!
//! ```text
//!   faces         runs          stacks        ends of quads
//!   # # # . #     [───] . ▪     [───] . ▪     . . . . .
//!   # # # . #     [───] . ▪     [─↑─] . ↑     . . E . E      3 × 2, and 1 × 2
//!   # # . . .     [─] . . .     [─] . . .     . E . . .      2 × 1
//! ```

use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::Axis;
use voxrt_core::internal::{Isa, Mask, Plane, Rows};

use super::facing::Facing;
use super::words::used_words;

/// The faces of one direction, merged. Only the layers that were merged mean anything.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct MergedFaces {
    /// The faces that continue a run.
    pub continues: Mask,
    /// The last cell of each run that stacks.
    pub stacks: Mask,
    /// The last cell of each quad.
    pub ends: Mask,
    /// A bit for each word of `ends` that has any.
    pub words_with_ends: u64,
}

/// The faces of one layer, and those of them that may join the face before.
#[derive(Clone, Copy)]
struct Joins<R> {
    faces: R,
    /// Along the axis of runs.
    continues: R,
    /// Along the axis of stacking.
    may_stack: R,
}

impl MergedFaces {
    /// Merges the given faces, which all lie in `layers`. For each of the [`Facing::merge_axes`],
    /// `may_join` has the cells whose face may join that of the cell before them.
    #[inline(always)]
    pub fn merge<I: Isa>(
        &mut self,
        isa: I,
        facing: Facing,
        faces: &Mask,
        layers: &Range<usize>,
        may_join: [&Mask; 2],
    ) {
        // These change no value, and save bounds checks.
        let lowest = layers.start % 16;
        let highest = (layers.end - 1) % 16;
        let none = isa.splat(0);
        let mut walk = Walk {
            here: Joins::of_layer(isa, facing, faces, may_join, lowest, none),
            from_below: none,
            words_with_ends: 0,
        };
        for y in lowest..highest {
            let above = Joins::of_layer(isa, facing, faces, may_join, y + 1, walk.here.faces);
            self.finish_layer(isa, facing, y, &mut walk, above);
        }
        let nothing = Joins { faces: none, continues: none, may_stack: none };
        self.finish_layer(isa, facing, highest, &mut walk, nothing);
        self.words_with_ends = walk.words_with_ends;
    }

    #[inline(always)]
    fn finish_layer<I: Isa>(
        &mut self,
        isa: I,
        facing: Facing,
        y: usize,
        walk: &mut Walk<I::Rows>,
        above: Joins<I::Rows>,
    ) {
        let none = isa.splat(0);
        let here = walk.here;
        let (stacks, ends) = match facing.axis {
            Axis::X => here.along_y_stacked_along_z(above, &mut walk.from_below, none),
            Axis::Y => here.along_x_stacked_along_z(none),
            Axis::Z => here.along_x_stacked_along_y(above, &mut walk.from_below),
        };
        self.continues[y] = Plane::of(here.continues);
        self.stacks[y] = Plane::of(stacks);
        self.ends[y] = Plane::of(ends);
        walk.words_with_ends |= used_words(ends, y);
        walk.here = above;
    }
}

/// What merging carries from each layer to the one above.
struct Walk<R> {
    here: Joins<R>,
    /// What the layer below has found out about this one.
    from_below: R,
    words_with_ends: u64,
}

impl<R: Rows> Joins<R> {
    /// `below` has the faces of the layer under `y`.
    #[inline(always)]
    fn of_layer<I: Isa<Rows = R>>(
        isa: I,
        facing: Facing,
        faces: &Mask,
        may_join: [&Mask; 2],
        y: usize,
        below: R,
    ) -> Self {
        let here = isa.load(&faces[y]);
        let [run_axis, stack_axis] = facing.merge_axes();
        let before_in_run = if run_axis == Axis::X { here.shift_left(1) } else { below };
        let before_in_stack =
            if stack_axis == Axis::Z { here.previous_rows(isa.splat(0)) } else { below };
        Self {
            faces: here,
            continues: here & before_in_run & isa.load(&may_join[0][y]),
            may_stack: here & before_in_stack & isa.load(&may_join[1][y]),
        }
    }
}

/// The three ways to merge a layer. Each gives the last cells of its runs that stack, and the last
/// cells of its quads.
///
/// A run that starts together with the one before sends a bit along the cells after which both go
/// on. The bit lands where the shorter ends, and the run stacks if both end there.
impl<R: Rows> Joins<R> {
    #[inline(always)]
    fn along_x_stacked_along_z(self, none: R) -> (R, R) {
        let stacks = self.stacks_of_runs_along_x(self.continues.previous_rows(none));
        (stacks, self.ends_of_runs_along_x() & !stacks.next_rows(none))
    }

    /// `stacks_ahead` has this layer's stacks, and is given those of the layer above.
    #[inline(always)]
    fn along_x_stacked_along_y(self, above: Self, stacks_ahead: &mut R) -> (R, R) {
        let stacks = *stacks_ahead;
        *stacks_ahead = above.stacks_of_runs_along_x(self.continues);
        (stacks, self.ends_of_runs_along_x() & !*stacks_ahead)
    }

    /// `carried` has the bits that were sent up to this layer, and is given those that go on.
    #[inline(always)]
    fn along_y_stacked_along_z(self, above: Self, carried: &mut R, none: R) -> (R, R) {
        let either_continues = self.continues | self.continues.previous_rows(none);
        let arrived = *carried | (self.may_stack & !either_continues);
        let goes_on = above.continues;
        let other_goes_on = goes_on.previous_rows(none);
        *carried = arrived & goes_on & other_goes_on;
        let stacks = arrived & !(goes_on | other_goes_on);
        (stacks, self.faces & !goes_on & !stacks.next_rows(none))
    }

    /// Along x, the carry of an addition sends the bit. `other` has the faces that continue the
    /// runs on which these may stack.
    #[inline(always)]
    fn stacks_of_runs_along_x(self, other: R) -> R {
        let either_continues = self.continues | other;
        let start_together = self.may_stack & !either_continues;
        let both_go_on = (self.continues & other).shift_right(1);
        start_together.wrapping_add(both_go_on) & !either_continues.shift_right(1)
    }

    #[inline(always)]
    fn ends_of_runs_along_x(self) -> R {
        self.faces & !self.continues.shift_right(1)
    }
}
