//! Greedy merging of a whole section's faces in one direction, without a branch for each face.
//!
//! Faces first join into *runs* along one axis: x, or y for faces that look along x. A run then
//! *stacks* on the run before it along the other axis, if the two start and end together. Each run
//! that nothing stacks on ends a quad, and counting bits back from its last cell gives the size.
//!
//! ```text
//!   faces         runs          stacks        ends of quads
//!   # # # . #     [───] . ▪     [───] . ▪     . . . . .
//!   # # # . #     [───] . ▪     [─↑─] . ↑     . . E . E      3 × 2, and 1 × 2
//!   # # . . .     [─] . . .     [─] . . .     . E . . .      2 × 1
//! ```

use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::internal::{Isa, Mask, Plane, Rows, transpose_bits};
use voxrt_core::{Axis, Face, SECTION_VOLUME};

use super::breaks::Breaks;
use super::cell_blocks::CellBlocks;
use super::listing::CellList;
use crate::PackedQuad;

/// What may keep faces from merging.
#[derive(Clone, Copy)]
pub struct MergeRules<'a> {
    /// For each axis, the cells whose face may join that of the cell before them.
    pub may_merge: [&'a Mask; 3],
    /// Changes in what is averaged at corners.
    pub smooth: Option<&'a Breaks>,
    /// Changes in what is taken from one cell.
    pub flat: Option<&'a Breaks>,
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Merger {
    /// The first word of each quad.
    geometry: [u32; SECTION_VOLUME],
    /// The corners of each quad, which shading fills in.
    pub corners: [u64; SECTION_VOLUME],
    /// Room for shading to work in.
    pub shading_scratch: [u16; SECTION_VOLUME],
    /// The faces that continue a run, with an empty layer above the last.
    continues: [Plane; 17],
    /// At first the faces that may join the one before on the axis of stacking. Then the last cell
    /// of each run that does stack.
    stacks: Mask,
    /// The faces that do not go on from the one below, with x and y exchanged: bit y of row z of
    /// plane x.
    stops_along_y: Mask,
    /// The last cell of each quad, as a mask and as a list.
    ends: Mask,
    pub cells: CellList,
}

/// The runs that pass through one layer.
#[derive(Clone, Copy)]
struct RunCells<R> {
    /// The first cell of each.
    first: R,
    /// The last cell of each.
    last: R,
    /// All but the last.
    inner: R,
}

impl<R: Rows> RunCells<R> {
    /// The runs one row before along z, laid over these.
    #[inline(always)]
    fn previous_rows(self, none: R) -> Self {
        Self {
            first: self.first.previous_rows(none),
            last: self.last.previous_rows(none),
            inner: self.inner.previous_rows(none),
        }
    }
}

/// The axis along which faces join into runs, and the one along which runs stack.
#[inline(always)]
pub fn merge_axes(face: Face) -> [Axis; 2] {
    match face.axis() {
        Axis::X => [Axis::Y, Axis::Z],
        Axis::Y => [Axis::X, Axis::Z],
        Axis::Z => [Axis::X, Axis::Y],
    }
}

impl Merger {
    /// Merges the given faces, which all lie in `layers`, into quads that have no corners yet.
    #[inline(always)]
    pub fn merge<I: Isa>(
        &mut self,
        isa: I,
        face: Face,
        faces: &Mask,
        layers: &Range<usize>,
        rules: &MergeRules,
    ) {
        specialised_for_face!(isa, face, {
            // `min` changes no value, and saves bounds checks.
            let layers = layers.start.min(16)..layers.end.min(16);
            self.find_joins(isa, face, faces, &layers, rules);
            self.find_ends(isa, face, faces, &layers);
            self.cells.fill(isa, &self.ends, &layers);
            self.find_geometry(isa, face);
        })
    }

    /// The quads of the last merge, once they have their corners.
    #[inline(always)]
    pub fn quads<'a>(
        &'a self,
        face: Face,
        blocks: &'a CellBlocks,
    ) -> impl Iterator<Item = PackedQuad> + 'a {
        let words = self.geometry.iter().zip(&self.corners);
        self.cells.cells().iter().zip(words).map(
            #[inline(always)]
            move |(&cell, (&geometry, &corners))| {
                PackedQuad::cube_side(geometry, blocks.block(cell), face, corners)
            },
        )
    }

    /// Finds the faces that may join the one before them, along each of the [`merge_axes`].
    #[inline(always)]
    fn find_joins<I: Isa>(
        &mut self,
        isa: I,
        face: Face,
        faces: &Mask,
        layers: &Range<usize>,
        rules: &MergeRules,
    ) {
        let none = isa.splat(0);
        let mut below = none;
        for y in layers.clone() {
            let here = isa.load(&faces[y]);
            let mut joins = [none; 2];
            for (joins, axis) in joins.iter_mut().zip(merge_axes(face)) {
                let before = match axis {
                    Axis::X => here.shift_left(1),
                    Axis::Y => below,
                    Axis::Z => here.previous_rows(none),
                };
                *joins = here & before & isa.load(&rules.may_merge[axis as usize][y]);
            }
            if let Some(breaks) = rules.smooth {
                joins = without(joins, breaks.of_smooth_faces(isa, face, y));
            }
            if let Some(breaks) = rules.flat {
                joins = without(joins, breaks.of_flat_faces(isa, face, y));
            }
            self.continues[y] = Plane::of(joins[0]);
            self.stacks[y] = Plane::of(joins[1]);
            below = here;
        }
        self.continues[layers.end] = Plane::EMPTY;
    }

    /// Finds the runs that do stack, and from them the ends of quads.
    ///
    /// A run that starts together with the one before sends a bit along the cells that are inner to
    /// both. The bit lands where the shorter ends, and the run stacks if both end there.
    #[inline(always)]
    fn find_ends<I: Isa>(&mut self, isa: I, face: Face, faces: &Mask, layers: &Range<usize>) {
        let [run_axis, stack_axis] = merge_axes(face);
        let none = isa.splat(0);
        let mut below = RunCells { first: none, last: none, inner: none };
        let mut carried_up = none;
        self.ends = Mask::EMPTY;
        for y in layers.clone() {
            let runs = self.runs_in_layer(isa, run_axis, faces, y);
            let before = if stack_axis == Axis::Y { below } else { runs.previous_rows(none) };
            let start_together = runs.first & before.first & isa.load(&self.stacks[y]);
            let inner_to_both = runs.inner & before.inner;
            // Along y this loop carries the bit. Along x, the carry of an addition does.
            let arrived = if run_axis == Axis::Y {
                start_together | carried_up
            } else {
                start_together.wrapping_add(inner_to_both)
            };
            carried_up = arrived & inner_to_both;
            let stacked = arrived & runs.last & before.last;
            self.stacks[y] = Plane::of(stacked);
            // A quad ends in the last run of its stack, which along y is known a layer later.
            if stack_axis == Axis::Y {
                self.ends[layer_below(y)] = Plane::of(below.last & !stacked);
            } else {
                self.ends[y] = Plane::of(runs.last & !stacked.next_rows(none));
            }
            below = runs;
        }
        if stack_axis == Axis::Y {
            self.ends[layer_below(layers.end)] = Plane::of(below.last);
        }
    }

    #[inline(always)]
    fn runs_in_layer<I: Isa>(
        &self,
        isa: I,
        run_axis: Axis,
        faces: &Mask,
        y: usize,
    ) -> RunCells<I::Rows> {
        let here = isa.load(&faces[y]);
        let continues = isa.load(&self.continues[y]);
        let inner = if run_axis == Axis::Y {
            isa.load(&self.continues[y + 1])
        } else {
            continues.shift_right(1)
        };
        RunCells { first: here & !continues, last: here & !inner, inner }
    }

    /// Works out where the quad of each listed cell starts, in a loop with no branch but its own.
    #[inline(always)]
    fn find_geometry<I: Isa>(&mut self, isa: I, face: Face) {
        if self.cells.cells().is_empty() {
            return;
        }
        let continues: &[Plane; 16] = self.continues[..16].as_array().expect("16 layers");
        let stacks = &self.stacks.0;
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(simd) = isa.avx512() {
            let geometry = self.geometry.as_chunks_mut().0;
            return super::avx512::find_geometry(
                simd,
                face,
                continues,
                stacks,
                self.cells.in_groups(),
                geometry,
            );
        }
        let [run_axis, stack_axis] = merge_axes(face);
        let merges_along_y = face.axis() != Axis::Y;
        if merges_along_y {
            let joins = if run_axis == Axis::Y { continues } else { stacks };
            invert_and_exchange_x_y(isa, joins, &mut self.stops_along_y);
        }
        // By 16y + z, which is a cell's index without its x.
        let continuing_rows: &[u16; 256] = bytemuck::cast_ref(continues);
        for (&cell, geometry) in self.cells.cells().iter().zip(&mut self.geometry) {
            let last = usize::from(cell) % SECTION_VOLUME;
            let x = last % 16;
            let z = last / 16 % 16;
            let y = last / 256;
            let mut reach = [0; 3];
            if run_axis == Axis::X {
                reach[0] = steps_back_to_stop(!continuing_rows[last / 16], x);
            }
            if merges_along_y {
                reach[1] = steps_back_to_stop(self.stops_along_y[x][z], y);
            }
            if stack_axis == Axis::Z {
                let stops = (isa.load(&stacks[y]) & isa.load(&CELLS_AT_X[x])).empty_rows();
                reach[2] = steps_back_to_stop(stops, z);
            }
            *geometry = PackedQuad::merged_geometry(last, reach, face);
        }
    }
}

/// For each x, the cells of a layer that have it.
static CELLS_AT_X: [Plane; 16] = {
    let mut planes = [Plane::EMPTY; 16];
    let mut x = 0;
    while x < 16 {
        planes[x] = Plane([1 << x; 16]);
        x += 1;
    }
    planes
};

/// The clear bits from bit `from` down to the first that is set. Bit 0 must be set.
#[inline(always)]
fn steps_back_to_stop(stops: u16, from: usize) -> u32 {
    (u32::from(stops) << (31 - from)).leading_zeros()
}

/// Below the first layer this wraps round to the last, which is then written nothing but zeros.
#[inline(always)]
fn layer_below(y: usize) -> usize {
    y.wrapping_sub(1) % 16
}

#[inline(always)]
fn without<R: Rows>(joins: [R; 2], breaks: [R; 2]) -> [R; 2] {
    [joins[0] & !breaks[0], joins[1] & !breaks[1]]
}

#[inline(always)]
fn invert_and_exchange_x_y<I: Isa>(isa: I, layers: &[Plane; 16], out: &mut Mask) {
    let mut planes = [isa.splat(0); 16];
    for (plane, layer) in planes.iter_mut().zip(layers) {
        *plane = isa.load(layer);
    }
    transpose_bits(isa, &mut planes);
    for (out, plane) in out.iter_mut().zip(planes) {
        *out = Plane::of(!plane);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quad_reaches_back_to_the_nearest_stop() {
        let stops = 0b0010_0001;
        assert_eq!([0, 4, 5, 15].map(|from| steps_back_to_stop(stops, from)), [0, 4, 0, 10]);
    }
}
