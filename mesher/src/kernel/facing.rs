//! A [`Face`] whose axis the compiler knows, so that the two faces of an axis can share their code.

use voxrt_core::{Axis, Face};

use super::grid::STRIDES;

#[derive(Clone, Copy)]
pub struct Facing {
    pub axis: Axis,
    pub face: Face,
}

impl Facing {
    /// The axis along which faces join into runs, and the one along which runs stack.
    #[inline(always)]
    pub fn merge_axes(self) -> [Axis; 2] {
        match self.axis {
            Axis::X => [Axis::Y, Axis::Z],
            Axis::Y => [Axis::X, Axis::Z],
            Axis::Z => [Axis::X, Axis::Y],
        }
    }

    /// Whether the face's first edge lies along its runs, and so its last along its stacks.
    #[inline(always)]
    pub fn has_runs_first(self) -> bool {
        self.face.is_positive() != (self.axis == Axis::Y)
    }

    /// The index in the grid of the cell in front of another.
    #[inline(always)]
    pub fn in_front_of(self, index: usize) -> usize {
        let stride = STRIDES[self.axis as usize];
        if self.face.is_positive() { index + stride } else { index - stride }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_merge_axes_are_the_edges_in_one_order_or_the_other() {
        for face in Face::ALL {
            let facing = Facing { axis: face.axis(), face };
            let [runs, stacks] = facing.merge_axes();
            let edges = if facing.has_runs_first() { [runs, stacks] } else { [stacks, runs] };
            assert_eq!(edges, face.edges());
        }
    }
}
