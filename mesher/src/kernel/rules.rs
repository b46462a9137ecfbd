//! What keeps faces from merging.

use std::ops::Range;

use voxrt_core::internal::{Isa, Mask};

use super::breaks::Breaks;
use super::facing::Facing;

#[derive(Clone, Copy)]
pub struct MergeRules<'a> {
    /// For each axis, the cells whose face may join that of the cell before them.
    pub may_merge: [&'a Mask; 3],
    /// Changes in what is averaged at corners.
    pub smooth: Option<&'a Breaks>,
    /// Changes in what is taken from one cell.
    pub flat: Option<&'a Breaks>,
}

impl<'a> MergeRules<'a> {
    /// For each of the [`Facing::merge_axes`], the cells of `layers` that no rule parts from the one before.
    /// `scratch` may hold the result.
    #[inline(always)]
    pub fn may_join<I: Isa>(
        &self,
        isa: I,
        facing: Facing,
        layers: &Range<usize>,
        scratch: &'a mut [Mask; 2],
    ) -> [&'a Mask; 2] {
        let [run_axis, stack_axis] = facing.merge_axes();
        let by_blocks = [self.may_merge[run_axis as usize], self.may_merge[stack_axis as usize]];
        match self.smooth {
            Some(breaks) => breaks.part_smooth_faces(isa, facing, layers, by_blocks, scratch),
            None if self.flat.is_some() => *scratch = [*by_blocks[0], *by_blocks[1]],
            None => return by_blocks,
        }
        if let Some(breaks) = self.flat {
            breaks.part_flat_faces(facing, layers, scratch);
        }
        scratch.each_ref()
    }
}
