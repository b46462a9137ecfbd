//! Greedy merging of a whole section's faces in one direction, without a branch for each face.
//!
//! Faces first join into runs along one axis. A run then stacks on the run before it along the
//! other axis if the two start and end together. What is left of the runs' ends are the quads.

use std::ops::Range;

use voxrt_core::kernel::{
    Isa, Mask, MaskedSection, Plane, Rows, palette, transpose_bits, unpack_indices,
};
use voxrt_core::{Axis, BlockId, Face, SECTION_VOLUME};

use super::breaks::Breaks;
use super::listing::CellList;
use crate::PackedQuad;

/// Which block each cell holds, in the forms that merging needs.
#[repr(C, align(64))]
pub struct Blocks {
    /// Each cell's palette index, after room for a layer below the first.
    indices: [u8; 256 + SECTION_VOLUME],
    palette: [BlockId; 256],
    /// For each axis, the cells that hold the same block as the one before them.
    pub same: [Mask; 3],
    /// Whether indices take more than a byte, so that `palette` is of no use.
    pub is_wide: bool,
}

impl Default for Blocks {
    fn default() -> Self {
        Self { indices: [0; _], palette: [BlockId::AIR; _], same: [Mask::EMPTY; 3], is_wide: false }
    }
}

impl Blocks {
    #[inline(always)]
    pub fn read<I: Isa>(&mut self, isa: I, section: &MaskedSection, layers: &Range<usize>) {
        let Some(mixed) = section.as_mixed() else {
            self.palette.fill(section.as_uniform().unwrap_or_default());
            (self.same, self.is_wide) = ([Mask::FULL; 3], false);
            return;
        };
        let blocks = &palette(mixed)[..palette(mixed).len().min(256)];
        self.palette[..blocks.len()].copy_from_slice(blocks);
        self.is_wide = false;
        for high in [true, false] {
            let cells = self.indices[256..].as_mut_array().expect("a section's cells");
            if !unpack_indices(mixed, high, cells) {
                continue;
            }
            for (same, back) in self.same.iter_mut().zip([1, 256, 16]) {
                for y in layers.clone().map(|y| y & 15) {
                    let start = 256 + 256 * y;
                    let here = self.indices[start..start + 256].as_chunks().0;
                    let before = self.indices[start - back..start - back + 256].as_chunks().0;
                    let earlier = same[y];
                    let bits: &mut [u64; 4] = bytemuck::cast_mut(&mut same[y]);
                    for group in 0..4 {
                        bits[group] = isa.equal_bytes(&here[group], &before[group]);
                    }
                    if self.is_wide {
                        same[y] = same[y] & earlier;
                    }
                }
            }
            self.is_wide |= high;
        }
    }
}

/// What may keep faces from merging.
#[derive(Clone, Copy)]
pub struct Joins<'a> {
    /// For each axis, the cells whose face may join that of the cell before them.
    pub same: [&'a Mask; 3],
    /// Changes in what is averaged at corners, and in what is taken from one cell.
    pub smooth: Option<&'a Breaks>,
    pub flat: Option<&'a Breaks>,
}

#[repr(C, align(64))]
pub struct Merger {
    /// The first word of each quad, and its corners.
    places: [u32; SECTION_VOLUME],
    pub corners: [u64; SECTION_VOLUME],
    /// Room for shading to work in.
    pub starts: [u16; SECTION_VOLUME],
    /// The faces that continue a run, and those that may stack. One layer of padding at each end.
    continues: [Plane; 18],
    stacks: [Plane; 18],
    /// Where one of those two is clear, with y and x exchanged: bit y of row z of plane x.
    columns: Mask,
    /// The last cell of each quad, as a mask and as a list.
    ends: Mask,
    pub cells: CellList,
}

impl Default for Merger {
    fn default() -> Self {
        Self {
            continues: [Plane::EMPTY; _],
            stacks: [Plane::EMPTY; _],
            columns: Mask::EMPTY,
            ends: Mask::EMPTY,
            cells: CellList::default(),
            places: [0; _],
            corners: [0; _],
            starts: [0; _],
        }
    }
}

impl Merger {
    /// Merges the given faces, which all lie in `layers`, into quads that have no corners yet.
    #[inline(always)]
    pub fn merge<I: Isa>(
        &mut self,
        isa: I,
        (face, faces): (Face, &Mask),
        layers: &Range<usize>,
        joins: &Joins,
    ) {
        let layers = layers.start.min(16)..layers.end.min(16);
        macro_rules! for_each_face {
            ($($face:ident)*) => {
                match face {$(
                    Face::$face => isa.outlined(#[inline(always)] || {
                        self.find_joins(isa, Face::$face, faces, &layers, joins);
                        self.find_ends(isa, Face::$face.axis(), faces, &layers);
                        self.find_places(isa, Face::$face);
                    }),
                )*}
            };
        }
        for_each_face!(Down Up North South West East)
    }

    /// The quads of the last merge, once they have their corners.
    #[inline(always)]
    pub fn quads<'a>(
        &'a self,
        face: Face,
        blocks: &'a Blocks,
    ) -> impl Iterator<Item = PackedQuad> + 'a {
        let words = self.places.iter().zip(&self.corners);
        self.cells.cells().iter().zip(words).map(
            #[inline(always)]
            move |(&cell, (&place, &corners))| {
                let index = blocks.indices[256 + usize::from(cell) % SECTION_VOLUME];
                let what = blocks.palette[usize::from(index)].0 | (face as u32) << 20;
                PackedQuad { place, what, corners }
            },
        )
    }

    /// Runs go along x, or along y on faces that look along x. They stack along the other axis.
    #[inline(always)]
    fn find_joins<I: Isa>(
        &mut self,
        isa: I,
        face: Face,
        faces: &Mask,
        layers: &Range<usize>,
        joins: &Joins,
    ) {
        let none = isa.splat(0);
        let axes =
            [[Axis::Y, Axis::Z], [Axis::X, Axis::Z], [Axis::X, Axis::Y]][face.axis() as usize];
        let mut below = none;
        for y in layers.clone() {
            let here = isa.load(&faces[y]);
            let mut joined = [none; 2];
            for (joined, axis) in joined.iter_mut().zip(axes) {
                let before = match axis {
                    Axis::X => here.up(1),
                    Axis::Y => below,
                    Axis::Z => here.previous_rows(none),
                };
                *joined = here & before & isa.load(&joins.same[axis as usize][y]);
            }
            for (breaks, smooth) in [(joins.smooth, true), (joins.flat, false)] {
                if let Some(breaks) = breaks {
                    let [first, second] = breaks.of_faces(isa, face, y, smooth);
                    joined = [joined[0] & !first, joined[1] & !second];
                }
            }
            (self.continues[y + 1], self.stacks[y + 1]) =
                (Plane::of(joined[0]), Plane::of(joined[1]));
            below = here;
        }
        self.continues[layers.end + 1] = Plane::EMPTY;
    }

    /// Leaves in `stacks` the ends of the runs that do stack, and lists the ends of quads.
    #[inline(always)]
    fn find_ends<I: Isa>(&mut self, isa: I, normal: Axis, faces: &Mask, layers: &Range<usize>) {
        let none = isa.splat(0);
        let mut carry = none;
        self.ends = Mask::EMPTY;
        let (mut starts_below, mut ends_below, mut inner_below) = (none, none, none);
        for y in layers.clone() {
            let (here, continues) = (isa.load(&faces[y]), isa.load(&self.continues[y + 1]));
            let inner = if normal == Axis::X {
                isa.load(&self.continues[y + 2])
            } else {
                continues.down(1)
            };
            let (starts, ends) = (here & !continues, here & !inner);
            let (starts_before, ends_before, inner_before) = match normal {
                Axis::Z => (starts_below, ends_below, inner_below),
                _ => (
                    starts.previous_rows(none),
                    ends.previous_rows(none),
                    inner.previous_rows(none),
                ),
            };
            let candidates = starts & starts_before & isa.load(&self.stacks[y + 1]);
            let shared = inner & inner_before;
            // A candidate is carried along the cells that are inner to both runs, and lands where
            // the first of them ends. Along x an addition does that; along y, this loop.
            let landed =
                if normal == Axis::X { candidates | carry } else { candidates.plus(shared) };
            carry = landed & shared;
            let stacked = landed & ends & ends_before;
            self.stacks[y + 1] = Plane::of(stacked);
            // A quad is the last run of its stack, which along y is known a layer later.
            match normal {
                Axis::Z => self.ends[y.wrapping_sub(1) & 15] = Plane::of(ends_below & !stacked),
                _ => self.ends[y] = Plane::of(ends & !stacked.next_rows(none)),
            }
            (starts_below, ends_below, inner_below) = (starts, ends, inner);
        }
        if normal == Axis::Z {
            self.ends[layers.end.wrapping_sub(1) & 15] = Plane::of(ends_below);
        }
        self.cells.fill(isa, &self.ends, layers);
    }

    /// Works out where the quad of each listed cell starts, in a loop with no branch but its own.
    #[inline(always)]
    fn find_places<I: Isa>(&mut self, isa: I, face: Face) {
        /// How many cells a quad reaches back: the clear bits from `at` downward. Bit 0 is set.
        #[inline(always)]
        fn reach(stops: u16, at: usize) -> u32 {
            (u32::from(stops) << (31 - at)).leading_zeros()
        }
        /// For each x, that bit in every row.
        static COLUMNS: [Plane; 16] = {
            let (mut all, mut x) = ([Plane::EMPTY; 16], 0);
            while x < 16 {
                all[x] = Plane([1 << x; 16]);
                x += 1;
            }
            all
        };
        if self.cells.cells().is_empty() {
            return;
        }
        let (runs, stacks) = (layers_of(&self.continues), layers_of(&self.stacks));
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(simd) = isa.avx512() {
            let (cells, places) = (self.cells.in_groups(), self.places.as_chunks_mut().0);
            return super::wide::find_places(simd, face, [runs, stacks], cells, places);
        }
        if face.axis() != Axis::Y {
            let mut planes = [isa.splat(0); 16];
            for (plane, stored) in
                planes.iter_mut().zip(if face.axis() == Axis::X { runs } else { stacks })
            {
                *plane = isa.load(stored);
            }
            transpose_bits(isa, &mut planes);
            for (stored, plane) in self.columns.iter_mut().zip(planes) {
                *stored = Plane::of(!plane);
            }
        }
        let continues: &[u16; 256] = bytemuck::cast_ref(runs);
        for (&cell, place) in self.cells.cells().iter().zip(&mut self.places) {
            let cell = usize::from(cell) % SECTION_VOLUME;
            let (x, y, z) = (cell & 15, cell >> 8, cell >> 4 & 15);
            let mut back = [0; 3];
            if face.axis() != Axis::X {
                back[0] = reach(!continues[cell >> 4], x);
            }
            if face.axis() != Axis::Y {
                back[1] = reach(self.columns[x][z], y);
            }
            if face.axis() != Axis::Z {
                back[2] = reach((isa.load(&stacks[y]) & isa.load(&COLUMNS[x])).empty_rows(), z);
            }
            *place = PackedQuad::place_of(cell, back, face);
        }
    }
}

#[inline(always)]
fn layers_of(padded: &[Plane; 18]) -> &[Plane; 16] {
    padded[1..17].as_array().expect("16 layers")
}
