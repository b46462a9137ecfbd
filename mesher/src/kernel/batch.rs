//! Quads of models that look one way, which are lit four to a vector.
//!
//! Each first gets the light at the corners of a whole side, as a cube's would. The light at its own
//! corners is then blended from that:
//!
//! ```text
//!   15 ─────── 13      the corners of a whole side
//!    │         │
//!   14 ─────── 12      and those of a slab's, half way up
//!    │  slab   │
//!   13 ─────── 11
//! ```

use bytemuck::Zeroable;
use voxrt_core::Face;
use voxrt_core::internal::{Isa, Rows};

use super::baked::BakedQuad;
use super::shading::{FILLER, Shading};
use crate::PackedQuad;
use crate::corners::{LEVEL_MASK, SKY_SHIFT};
use crate::packed::GROUPS;

const CAPACITY: usize = 32;

/// What a batch has of each quad. It is kept between sections, since clearing it takes a while.
#[derive(Zeroable)]
#[repr(C, align(32))]
pub struct BatchArrays {
    /// The word of each one's corners has the index of the cell that lights it. There is room to
    /// fill up the last group of four.
    quads: [PackedQuad; CAPACITY + 4],
    /// The index in the grid of each one's own cell.
    cells: [u16; CAPACITY],
    groups: [u8; CAPACITY],
    /// For each edge, each one's [`BakedQuad::sixteenths`].
    sixteenths: [[[u16; 4]; CAPACITY]; 2],
    occlusion: [u64; CAPACITY],
}

/// A quad that has no corners yet.
pub struct Unshaded<'a> {
    pub quad: PackedQuad,
    pub baked: &'a BakedQuad,
    /// The index in the grid of its own cell, and of the cell that lights it.
    pub cell: usize,
    pub lit_from: usize,
    /// The group of the mesh that it belongs to.
    pub group: usize,
}

/// The part of a batch that borrows from the table. The rest is in its [`BatchArrays`].
pub struct Batch<'a> {
    baked: [Option<&'a BakedQuad>; CAPACITY],
    len: usize,
}

impl<'a> Batch<'a> {
    pub const EMPTY: Self = Self { baked: [None; _], len: 0 };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len == CAPACITY
    }

    /// Adds a quad. The batch must not be full.
    #[inline(always)]
    pub fn push(&mut self, arrays: &mut BatchArrays, unshaded: Unshaded<'a>) {
        let Unshaded { quad, baked, cell, lit_from, group } = unshaded;
        let number = self.len % CAPACITY;
        arrays.quads[number] = quad;
        arrays.quads[number].set_shading(lit_from as u64);
        arrays.cells[number] = cell as u16;
        arrays.groups[number] = group as u8;
        self.baked[number] = Some(baked);
        self.len = number + 1;
    }

    /// Shades its quads, and moves them to their groups.
    #[inline(always)]
    pub fn finish<I: Isa>(
        &mut self,
        isa: I,
        face: Face,
        arrays: &mut BatchArrays,
        shading: &Shading,
        groups: &mut [Vec<PackedQuad>; GROUPS],
    ) {
        isa.outlined(
            #[inline(always)]
            || {
                let len = std::mem::take(&mut self.len).min(CAPACITY);
                let first_group = arrays.groups[0];
                let mut is_one_group = true;
                let grid = &shading.octants.grid;
                let normal = face.axis();
                for number in 0..len {
                    let baked = self.baked[number].expect("one for each quad");
                    arrays.sixteenths[0][number] = baked.sixteenths[0];
                    arrays.sixteenths[1][number] = baked.sixteenths[1];
                    arrays.occlusion[number] =
                        baked.probes.occlusion(isa, normal, grid, arrays.cells[number].into());
                    is_one_group &= arrays.groups[number] == first_group;
                }
                if !shading.options.ambient_occlusion {
                    arrays.occlusion = [0; _];
                }
                arrays.light(isa, face, shading, len);
                if is_one_group {
                    return groups[usize::from(first_group)]
                        .extend_from_slice(&arrays.quads[..len]);
                }
                for number in 0..len {
                    groups[usize::from(arrays.groups[number])].push(arrays.quads[number]);
                }
            },
        );
    }
}

impl BatchArrays {
    /// Gives the first `len` quads their light, together with their occlusion.
    #[inline(always)]
    fn light<I: Isa>(&mut self, isa: I, face: Face, shading: &Shading, len: usize) {
        self.quads[len..len + 3].fill(FILLER);
        let fours = &mut self.quads.as_chunks_mut().0[..len.div_ceil(4)];
        shading.light_sides(isa, face, fours);
        let sixteenths: &[[[u16; 16]; CAPACITY / 4]; 2] = bytemuck::cast_ref(&self.sixteenths);
        let occlusion: &[[u16; 16]; CAPACITY / 4] = bytemuck::cast_ref(&self.occlusion);
        for number in 0..fours.len() {
            let four = &mut fours[number];
            let [a, b, c, d] = &*four;
            let sides = isa.load(&bytemuck::cast([
                a.corners_word(),
                b.corners_word(),
                c.corners_word(),
                d.corners_word(),
            ]));
            let along = [isa.load(&sixteenths[0][number]), isa.load(&sixteenths[1][number])];
            let block = blend(isa, sides, along);
            let sky = blend(isa, sides.shift_right(SKY_SHIFT), along);
            let corners = isa.load(&occlusion[number]) | block | sky.shift_left(SKY_SHIFT);
            let corners: [u64; 4] = bytemuck::cast(corners.rows());
            for which in 0..4 {
                four[which].set_shading(corners[which]);
            }
        }
    }
}

/// The level at the corners of four quads, from the lowest bits of the corners of their `sides`.
#[inline(always)]
fn blend<I: Isa>(isa: I, sides: I::Rows, [along_first, along_last]: [I::Rows; 2]) -> I::Rows {
    /// Each of the two steps multiplies by 16.
    const SCALE: u16 = 16 * 16;
    let levels = sides & isa.splat(LEVEL_MASK);
    let near = between(isa, levels.permute([0; 4]), levels.permute([1; 4]), along_first);
    let far = between(isa, levels.permute([3; 4]), levels.permute([2; 4]), along_first);
    between(isa, near, far, along_last)
        .wrapping_add(isa.splat(SCALE / 2))
        .shift_right(SCALE.ilog2())
}

/// 16 times the value that lies so many sixteenths of the way from one to another.
#[inline(always)]
fn between<I: Isa>(isa: I, from: I::Rows, to: I::Rows, sixteenths: I::Rows) -> I::Rows {
    // The complement of a number is −1 less it.
    let rest = (!sixteenths).wrapping_add(isa.splat(17));
    from.wrapping_mul(rest).wrapping_add(to.wrapping_mul(sixteenths))
}
