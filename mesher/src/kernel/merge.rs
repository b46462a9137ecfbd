//! Greedy merging of a whole section's faces in one direction, without a branch for each face.
//!
//! Faces first join into runs along one axis. A run then stacks on the run before it along the
//! other axis if the two start and end together. What is left of the runs' ends are the quads.

use std::hint::select_unpredictable;
use std::ops::Range;

use voxrt_core::kernel::{
    Isa, Mask, MaskedSection, Plane, Rows, palette, transpose_bits, unpack_indices,
};
use voxrt_core::{Axis, BlockId, Face, SECTION_VOLUME};

use super::breaks::Breaks;
use crate::PackedQuad;

/// Which block each cell holds, in the forms that merging needs.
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
                    let bits: &mut [u32; 8] = bytemuck::cast_mut(&mut same[y]);
                    for group in 0..8 {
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

pub struct Merger {
    /// The faces that continue a run, and those that may stack. One layer of padding at each end.
    continues: [Plane; 18],
    stacks: [Plane; 18],
    /// One of those two with y and x exchanged: bit y of row z of plane x.
    columns: Mask,
    /// The words of run ends that have quads, and the index of each word's first cell.
    words: [u64; 128],
    firsts: [u16; 128],
    quads: [PackedQuad; SECTION_VOLUME],
}

impl Default for Merger {
    fn default() -> Self {
        Self {
            continues: [Plane::EMPTY; _],
            stacks: [Plane::EMPTY; _],
            columns: Mask::EMPTY,
            words: [0; _],
            firsts: [0; _],
            quads: [PackedQuad::default(); _],
        }
    }
}

impl Merger {
    /// Merges the given faces, which all lie in `layers`. Returns how many
    /// [`Self::quads`] it made; they have no shading yet.
    #[inline(always)]
    pub fn merge<I: Isa>(
        &mut self,
        isa: I,
        (face, faces): (Face, &Mask),
        layers: &Range<usize>,
        joins: &Joins,
        blocks: &Blocks,
    ) -> usize {
        let layers = layers.start.min(16)..layers.end.min(16);
        macro_rules! for_each_face {
            ($($face:ident)*) => {
                match face {$(
                    Face::$face => isa.outlined(#[inline(always)] || {
                        self.find_joins(isa, Face::$face, faces, &layers, joins);
                        let words = self.find_ends(isa, Face::$face.axis(), faces, &layers);
                        self.emit(isa, Face::$face, words, blocks)
                    }),
                )*}
            };
        }
        for_each_face!(Down Up North South West East)
    }

    #[inline(always)]
    pub fn quads(&mut self, count: usize) -> &mut [PackedQuad] {
        &mut self.quads[..count]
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

    /// Leaves in `stacks` the ends of the runs that do stack, and lists the words of quads' ends.
    #[inline(always)]
    fn find_ends<I: Isa>(
        &mut self,
        isa: I,
        normal: Axis,
        faces: &Mask,
        layers: &Range<usize>,
    ) -> usize {
        let none = isa.splat(0);
        let (mut words, mut carry) = (0, none);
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
            words = match normal {
                Axis::Z => self.list(words, y.wrapping_sub(1), ends_below & !stacked),
                _ => self.list(words, y, ends & !stacked.next_rows(none)),
            };
            (starts_below, ends_below, inner_below) = (starts, ends, inner);
        }
        if normal == Axis::Z {
            words = self.list(words, layers.end.wrapping_sub(1), ends_below);
        }
        if normal != Axis::Y && words != 0 {
            let along_y = if normal == Axis::X { &self.continues } else { &self.stacks };
            let mut planes = [none; 16];
            for (plane, stored) in planes.iter_mut().zip(&along_y[1..]) {
                *plane = isa.load(stored);
            }
            transpose_bits(isa, &mut planes);
            for (stored, plane) in self.columns.iter_mut().zip(planes) {
                *stored = Plane::of(plane);
            }
        }
        words
    }

    /// Appends a plane's words, and counts only those that are not empty.
    #[inline(always)]
    fn list(&mut self, mut len: usize, y: usize, ends: impl Rows) -> usize {
        for (at, word) in Plane::of(ends).words().into_iter().enumerate() {
            self.words[len % 128] = word;
            self.firsts[len % 128] = ((y & 15) * 256 + at * 64) as u16;
            len += usize::from(word != 0);
        }
        len
    }

    #[inline(always)]
    fn emit<I: Isa>(&mut self, isa: I, face: Face, words: usize, blocks: &Blocks) -> usize {
        /// How many cells a quad reaches back: the set bits from `at` downward.
        #[inline(always)]
        fn reach(bits: u16, at: usize) -> u32 {
            (!(u32::from(bits) << (31 - at))).leading_zeros()
        }
        let (mut count, mut next, mut word) = (0, 0, self.words[0]);
        while next < words {
            let cell = usize::from(self.firsts[next % 128]) + word.trailing_zeros() as usize;
            // Moving on to the next word by selects keeps the one branch that of the loop.
            word &= word - 1;
            let following = self.words[(next + 1) % 128];
            next += usize::from(word == 0);
            word = select_unpredictable(word == 0, following, word);

            let (x, y, z) = (cell & 15, cell >> 8 & 15, cell >> 4 & 15);
            let mut back = [0; 3];
            if face.axis() != Axis::X {
                back[0] = reach(self.continues[y + 1][z], x);
            }
            if face.axis() != Axis::Y {
                back[1] = reach(self.columns[x][z], y);
            }
            if face.axis() != Axis::Z {
                back[2] = reach(isa.load(&self.stacks[y + 1]).up(15 - x as u32).top_bits(), z);
            }
            let least = [x as u32 - back[0], y as u32 - back[1], z as u32 - back[2]];
            let [first, last] = face.edges();
            let size = [back[first as usize] + 1, back[last as usize] + 1];
            let block = blocks.palette[usize::from(blocks.indices[256 + cell % SECTION_VOLUME])];
            self.quads[count % SECTION_VOLUME] =
                PackedQuad::new(least, size, face as usize, block, face as usize);
            count += 1;
        }
        count
    }
}
