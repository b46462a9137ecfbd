//! The first words of 32 quads at once, with AVX-512.
//!
//! A whole mask fits in eight registers. It is turned so that its bits run along the axis on which
//! faces join. Then a permute fetches each quad's row, and counting leading zeros gives its size:
//!
//! ```text
//!   joins the face before    0 1 1 0 1 1 1 0      a quad ends at ↑
//!                                        ↑        three set bits back from there: four cells long
//! ```

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::cast;
use voxrt_core::Axis;
use voxrt_core::internal::Plane;

use crate::kernel::facing::Facing;
use crate::quad::{CELL, EXTRA_CELLS, FACING};

/// The 256 rows of a mask, numbered `16 × plane + row`.
type MaskRegisters = [__m512i; 8];

/// A vector of lanes of one type, each a function of its number.
macro_rules! lanes {
    ($type:ty, |$number:ident| $value:expr) => {
        cast::<_, __m512i>(
            const {
                let mut all = [0; 64 / size_of::<$type>()];
                let mut $number = 0;
                while $number < all.len() {
                    all[$number] = ($value) as $type;
                    $number += 1;
                }
                all
            },
        )
    };
}

fearless_simd::kernel!(
    /// For each cell, the first word of the quad that ends there. `continues` has the faces that
    /// continue a run, and `stacks` the last cells of the runs that stack.
    #[inline(always)]
    pub fn find_geometry(
        simd: Avx512,
        facing: Facing,
        continues: &[Plane; 16],
        stacks: &[Plane; 16],
        cells: &[[u16; 32]],
        out: &mut [[u32; 32]],
    ) {
        let axes = facing.merge_axes();
        let joins = [with_bits_along(axes[0], continues), with_bits_along(axes[1], stacks)];
        for (cells, out) in cells.iter().zip(out) {
            let last = coordinates(cast(*cells));
            let mut least = last;
            let mut reach = [_mm512_setzero_si512(); 3];
            for (axis, joins) in axes.into_iter().zip(&joins) {
                let rows = look_up(joins, row_numbers(axis, cast(*cells), last));
                let axis = axis as usize;
                reach[axis] = set_bits_down_from(rows, last[axis]);
                least[axis] = _mm512_sub_epi16(last[axis], reach[axis]);
            }
            *out = cast(pack_geometry(facing, least, reach));
        }
    }
);

/// The x, y and z of 32 cells, each given as `x + 16z + 256y`.
#[inline]
#[target_feature(enable = "avx512bw")]
fn coordinates(cells: __m512i) -> [__m512i; 3] {
    let four_bits = _mm512_set1_epi16(15);
    let x = _mm512_and_si512(cells, four_bits);
    let y = _mm512_srli_epi16::<8>(cells);
    let z = _mm512_and_si512(_mm512_srli_epi16::<4>(cells), four_bits);
    [x, y, z]
}

/// A mask, turned so that the bits of each row run along an axis.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi,gfni")]
fn with_bits_along(axis: Axis, mask: &[Plane; 16]) -> MaskRegisters {
    match axis {
        Axis::X => cast(*mask),
        Axis::Y => exchange_rows_and_bits(exchange_planes_and_rows(cast(*mask))),
        Axis::Z => exchange_rows_and_bits(cast(*mask)),
    }
}

/// The row that holds each cell, in a mask that [`with_bits_along`] has turned.
#[inline]
#[target_feature(enable = "avx512bw")]
fn row_numbers(axis: Axis, cells: __m512i, [x, y, z]: [__m512i; 3]) -> __m512i {
    match axis {
        Axis::X => _mm512_srli_epi16::<4>(cells),
        Axis::Y => _mm512_or_si512(_mm512_slli_epi16::<4>(z), x),
        Axis::Z => _mm512_or_si512(_mm512_slli_epi16::<4>(y), x),
    }
}

/// Makes the low and the high halves of 32 first words, and zips them. A z below 16 lies wholly
/// in the low half.
#[inline]
#[target_feature(enable = "avx512bw")]
fn pack_geometry(facing: Facing, [x, y, z]: [__m512i; 3], reach: [__m512i; 3]) -> [__m512i; 2] {
    /// The truth table of `a | b | c`.
    const ANY_OF_THREE: i32 = 0xFE;
    let [run_axis, stack_axis] = facing.merge_axes();
    let mut along_edges = [reach[run_axis as usize], reach[stack_axis as usize]];
    if !facing.has_runs_first() {
        along_edges.reverse();
    }
    let low = _mm512_ternarylogic_epi32::<ANY_OF_THREE>(
        x,
        _mm512_slli_epi16::<{ CELL[1].shift }>(y),
        _mm512_slli_epi16::<{ CELL[2].shift }>(z),
    );
    let high = _mm512_ternarylogic_epi32::<ANY_OF_THREE>(
        _mm512_slli_epi16::<{ EXTRA_CELLS[0].shift - 16 }>(along_edges[0]),
        _mm512_slli_epi16::<{ EXTRA_CELLS[1].shift - 16 }>(along_edges[1]),
        _mm512_set1_epi16((facing.face as i16) << (FACING.shift - 16)),
    );
    zip(low, high)
}

/// The 16-bit lanes of two vectors, taken alternately.
#[inline]
#[target_feature(enable = "avx512bw")]
fn zip(even: __m512i, odd: __m512i) -> [__m512i; 2] {
    // In a permute of two vectors, the lanes of the second are numbered from 32.
    let first_halves = lanes!(u16, |lane| lane / 2 + lane % 2 * 32);
    let second_halves = lanes!(u16, |lane| lane / 2 + lane % 2 * 32 + 16);
    [
        _mm512_permutex2var_epi16(even, first_halves, odd),
        _mm512_permutex2var_epi16(even, second_halves, odd),
    ]
}

/// The row of a mask for each of 32 numbers. A permute reaches 64 rows, and blends choose among four.
#[inline]
#[target_feature(enable = "avx512bw")]
fn look_up(mask: &MaskRegisters, numbers: __m512i) -> __m512i {
    let from_quarter = |quarter: usize| {
        _mm512_permutex2var_epi16(mask[2 * quarter], numbers, mask[2 * quarter + 1])
    };
    let has_bit = |bit| _mm512_test_epi16_mask(numbers, _mm512_set1_epi16(bit));
    let from_half = |half: usize| {
        _mm512_mask_blend_epi16(has_bit(64), from_quarter(2 * half), from_quarter(2 * half + 1))
    };
    _mm512_mask_blend_epi16(has_bit(128), from_half(0), from_half(1))
}

/// How many bits of each lane are set, from bit `from` down to the first that is clear.
#[inline]
#[target_feature(enable = "avx512bw,avx512cd")]
fn set_bits_down_from(bits: __m512i, from: __m512i) -> __m512i {
    let stops = _mm512_xor_si512(bits, _mm512_set1_epi16(-1));
    let fifteen_less_from = _mm512_xor_si512(from, _mm512_set1_epi16(15));
    let stops = _mm512_sllv_epi16(stops, fifteen_less_from);
    // Zeros can be counted only in pairs of lanes. Bit 0 is a stop, so a count stays in its lane.
    let odd_lanes = _mm512_lzcnt_epi32(stops);
    let even_lanes = _mm512_lzcnt_epi32(_mm512_slli_epi32::<16>(stops));
    _mm512_or_si512(_mm512_slli_epi32::<16>(odd_lanes), even_lanes)
}

/// Transposes each plane. GFNI's product of a matrix and the identity transposes 8×8 bits, with
/// the rows read in reverse. So each plane is cut into four such blocks, and joined again after.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi,gfni")]
fn exchange_rows_and_bits(mut mask: MaskRegisters) -> MaskRegisters {
    /// Where a byte of the blocks comes from, in two planes of 16 rows of two bytes.
    const fn cut(byte: usize) -> usize {
        let plane = byte / 32;
        let half_of_row = byte / 16 % 2;
        let half_of_plane = byte / 8 % 2;
        let row = half_of_plane * 8 + (7 - byte % 8);
        plane * 32 + row * 2 + half_of_row
    }
    /// Where a byte of the planes comes from. Two blocks in a row make eight whole rows.
    const fn join(byte: usize) -> usize {
        let pair_of_blocks = byte / 16;
        let row = byte / 2 % 8;
        let half_of_row = byte % 2;
        pair_of_blocks * 16 + half_of_row * 8 + row
    }
    let identity = lanes!(u8, |lane| 1 << (lane % 8));
    for two_planes in &mut mask {
        let blocks = _mm512_permutexvar_epi8(lanes!(u8, |lane| cut(lane)), *two_planes);
        let transposed = _mm512_gf2p8affine_epi64_epi8::<0>(identity, blocks);
        *two_planes = _mm512_permutexvar_epi8(lanes!(u8, |lane| join(lane)), transposed);
    }
    mask
}

/// Zipping the two halves of a mask rotates the eight binary digits of each row's number by one,
/// and so four times exchange the upper four, which are its plane, with the lower.
#[inline]
#[target_feature(enable = "avx512bw")]
fn exchange_planes_and_rows(mut mask: MaskRegisters) -> MaskRegisters {
    for _ in 0..4 {
        let before = mask;
        for (index, pair) in mask.as_chunks_mut().0.iter_mut().enumerate() {
            *pair = zip(before[index], before[index + 4]);
        }
    }
    mask
}
