//! From merged faces to packed quads.
//!
//! Most quads are a single face: two in three, and with light nineteen in twenty. So every quad is
//! first written as the face of its last cell, and only those that have more are then stretched.
//! A quad's size along an axis is the number of faces back from its last that join the one before:
//!
//! ```text
//!   joins the face before    0 1 1 0 1 1 1 0      a quad ends at ↑
//!                                        ↑        three set bits back from there: four cells long
//! ```

use voxrt_core::internal::{Isa, Mask, Plane, Rows};
use voxrt_core::{Axis, LocalPos};

use super::cell_blocks::CellBlocks;
use super::facing::Facing;
use super::grid::{STRIDES, index};
use super::merge::MergedFaces;
use super::words::{WORD, WORDS, WORDS_IN_LAYER, take_lowest_bit, words_of};
use crate::corners::DAYLIGHT;
use crate::{MeshOptions, PackedQuad};

impl MergedFaces {
    /// Appends the quads in the order of their last cells. If they are to be shaded, the word of
    /// their corners holds the index of the cell in front of that, and otherwise full daylight.
    #[inline(always)]
    pub fn emit<I: Isa>(
        &self,
        isa: I,
        facing: Facing,
        blocks: &CellBlocks,
        options: MeshOptions,
        out: &mut Vec<PackedQuad>,
    ) {
        let cell_parts = &CELL_PARTS[usize::from(options.is_shaded())];
        let first_front = facing.in_front_of(index([0; 3])) as u64;
        let corners = if options.is_shaded() { first_front } else { DAYLIGHT };
        let facing_part = PackedQuad::facing_part(facing.face, corners);
        let mut words = self.words_with_ends;
        out.reserve(words.count_ones() as usize * WORD);
        let first = out.as_mut_ptr();
        let mut next = first.wrapping_add(out.len());
        while words != 0 {
            let word = take_lowest_bit(&mut words);
            let word_part = facing_part.plus(isa, cell_parts.of_word[word]);
            let ends = words_of(&self.ends)[word];
            let mut bits = ends;
            while bits != 0 {
                let bit = take_lowest_bit(&mut bits);
                let block_part = blocks.block_part(word * WORD + bit);
                // SAFETY: there is room for as many quads as the words have bits.
                unsafe {
                    next.write(word_part.plus(isa, cell_parts.of_bit[bit]).plus(isa, block_part))
                };
                next = next.wrapping_add(1);
            }
            let mut large = ends & (words_of(&self.continues)[word] | words_of(&self.stacks)[word]);
            while large != 0 {
                let bit = take_lowest_bit(&mut large);
                let from_here_on = (ends >> bit).count_ones() as usize;
                // SAFETY: a quad has just been written for each bit of `ends`, of which this is one.
                let quad = unsafe { &mut *next.sub(from_here_on) };
                quad.stretch_back(self.stretch_of(isa, facing, word, bit));
            }
        }
        // SAFETY: every quad before `next` has been written.
        unsafe { out.set_len(next.offset_from_unsigned(first)) };
    }

    /// How the quad that ends at one bit of one word differs from its last face.
    #[inline(always)]
    fn stretch_of<I: Isa>(&self, isa: I, facing: Facing, word: usize, bit: usize) -> u32 {
        let [run_axis, stack_axis] = facing.merge_axes();
        let along_run = reach_along(isa, run_axis, &self.continues, word, bit);
        let along_stack = reach_along(isa, stack_axis, &self.stacks, word, bit);
        along_run * PackedQuad::stretch_per_cell(run_axis, facing.has_runs_first())
            + along_stack * PackedQuad::stretch_per_cell(stack_axis, !facing.has_runs_first())
    }
}

/// How many faces in a row are among `joins`, back along an axis from one bit of one word. The
/// first face on any axis never is.
#[inline(always)]
fn reach_along<I: Isa>(isa: I, axis: Axis, joins: &Mask, word: usize, bit: usize) -> u32 {
    let words = words_of(joins);
    match axis {
        Axis::X => (!words[word] << (WORD - 1 - bit)).leading_zeros(),
        Axis::Y => {
            let mut reach = 0;
            let mut word = word;
            while (words[word] >> bit) & 1 == 1 {
                word = word.wrapping_sub(WORDS_IN_LAYER) % WORDS;
                reach += 1;
            }
            reach
        }
        Axis::Z => {
            let column = isa.load(&joins[word / WORDS_IN_LAYER]) & isa.load(&CELLS_AT_X[bit % 16]);
            let z = word % WORDS_IN_LAYER * 4 + bit / 16;
            (u32::from(column.empty_rows()) << (31 - z)).leading_zeros()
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

/// The [`PackedQuad::cell_part`] of each word's first cell, and what each of its bits adds to that.
#[repr(align(64))]
struct CellParts {
    of_word: [PackedQuad; WORDS],
    of_bit: [PackedQuad; WORD],
}

/// Without grid offsets, and with them.
static CELL_PARTS: [CellParts; 2] = [CellParts::new([0; 3]), CellParts::new(STRIDES)];

impl CellParts {
    const fn new(strides: [usize; 3]) -> Self {
        Self { of_word: Self::of_every(WORD, strides), of_bit: Self::of_every(1, strides) }
    }

    const fn of_every(step: usize, strides: [usize; 3]) -> [PackedQuad; 64] {
        let mut parts = [PackedQuad::cell_part([0; 3], 0); _];
        let mut number = 0;
        while number < parts.len() {
            let cell = LocalPos::from_index(number * step);
            let offset = cell.x() * strides[0] + cell.y() * strides[1] + cell.z() * strides[2];
            parts[number] =
                PackedQuad::cell_part([cell.x() as u32, cell.y() as u32, cell.z() as u32], offset);
            number += 1;
        }
        parts
    }
}
