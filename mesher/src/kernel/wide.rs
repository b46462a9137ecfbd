//! The places of 32 quads at once, with AVX-512. `Merger::find_places` is its plain twin.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::cast;
use voxrt_core::kernel::Plane;
use voxrt_core::{Axis, Face};

/// The 256 rows of a mask.
type Table = [__m512i; 8];

/// A vector of lanes of one type, each a function of its number.
macro_rules! lanes {
    ($lane:ty, |$at:ident| $value:expr) => {
        cast::<_, __m512i>(
            const {
                let (mut all, mut $at) = ([0; 64 / size_of::<$lane>()], 0);
                while $at < all.len() {
                    all[$at] = ($value) as $lane;
                    $at += 1;
                }
                all
            },
        )
    };
}

fearless_simd::kernel!(
    /// For each cell, the first word of the quad that ends there. `joins` has the faces that go on
    /// from the one before them: along runs, and from stack to stack.
    #[inline(always)]
    pub fn find_places(
        simd: Avx512,
        face: Face,
        joins: [&[Plane; 16]; 2],
        cells: &[[u16; 32]],
        places: &mut [[u32; 32]],
    ) {
        // Each table is turned so that its bits run along the axis that it joins on.
        let [runs, stacks]: [Table; 2] = [cast(*joins[0]), cast(*joins[1])];
        let (axes, tables) = match face.axis() {
            Axis::X => ([Axis::Y, Axis::Z], [swap_x_z(swap_y_z(runs)), swap_x_z(stacks)]),
            Axis::Y => ([Axis::X, Axis::Z], [runs, swap_x_z(stacks)]),
            Axis::Z => ([Axis::X, Axis::Y], [runs, swap_x_z(swap_y_z(stacks))]),
        };
        for (cells, places) in cells.iter().zip(places) {
            let (cell, digit) = (cast(*cells), _mm512_set1_epi16(15));
            let row = _mm512_srli_epi16::<4>(cell);
            let (x, y, z) = (
                _mm512_and_si512(cell, digit),
                _mm512_srli_epi16::<8>(cell),
                _mm512_and_si512(row, digit),
            );
            let (mut least, mut back) = ([x, y, z], [x; 3]);
            for (axis, table) in axes.into_iter().zip(&tables) {
                let row = match axis {
                    Axis::X => row,
                    Axis::Y => _mm512_or_si512(_mm512_slli_epi16::<4>(z), x),
                    Axis::Z => _mm512_or_si512(_mm512_slli_epi16::<4>(y), x),
                };
                let at = &mut least[axis as usize];
                back[axis as usize] = reach(look_up(table, row), *at);
                *at = _mm512_sub_epi16(*at, back[axis as usize]);
            }
            let ([x, y, z], [first, last]) = (least, face.edges());
            let or = |a, b, c| _mm512_ternarylogic_epi32::<0xFE>(a, b, c);
            let low = or(x, _mm512_slli_epi16::<6>(y), _mm512_slli_epi16::<12>(z));
            let high = or(
                _mm512_slli_epi16::<2>(back[first as usize]),
                _mm512_slli_epi16::<6>(back[last as usize]),
                _mm512_set1_epi16((face as i16) << 10),
            );
            *places = cast([
                _mm512_permutex2var_epi16(low, lanes!(u16, |at| at / 2 + at % 2 * 32), high),
                _mm512_permutex2var_epi16(low, lanes!(u16, |at| at / 2 + at % 2 * 32 + 16), high),
            ]);
        }
    }
);

/// The row of a table for each of 32 indices. A permute reaches 64 rows, and blends choose among four.
#[inline]
#[target_feature(enable = "avx512bw")]
fn look_up(table: &Table, rows: __m512i) -> __m512i {
    let quarter = |at: usize| _mm512_permutex2var_epi16(table[2 * at], rows, table[2 * at + 1]);
    let has = |bit| _mm512_test_epi16_mask(rows, _mm512_set1_epi16(bit));
    let half = |at: usize| _mm512_mask_blend_epi16(has(64), quarter(2 * at), quarter(2 * at + 1));
    _mm512_mask_blend_epi16(has(128), half(0), half(1))
}

/// The set bits in each lane from bit `at` downward. Bit 0 is clear, so a count stays in its lane.
#[inline]
#[target_feature(enable = "avx512bw,avx512cd")]
fn reach(bits: __m512i, at: __m512i) -> __m512i {
    let stops = _mm512_xor_si512(bits, _mm512_set1_epi16(-1));
    let stops = _mm512_sllv_epi16(stops, _mm512_xor_si512(at, _mm512_set1_epi16(15)));
    let (odd, even) =
        (_mm512_lzcnt_epi32(stops), _mm512_lzcnt_epi32(_mm512_slli_epi32::<16>(stops)));
    _mm512_or_si512(_mm512_slli_epi32::<16>(odd), even)
}

/// Transposes each plane. GFNI's product of a matrix and the identity transposes 8×8 bits, with
/// the rows read in reverse; the permutes cut a plane into four such blocks, and join them again.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi,gfni")]
fn swap_x_z(mut table: Table) -> Table {
    let cut = lanes!(u8, |at| at / 32 * 32 + (at / 8 % 2 * 8 + 7 - at % 8) * 2 + at / 16 % 2);
    let join = lanes!(u8, |at| at / 16 * 16 + at % 2 * 8 + at / 2 % 8);
    for planes in &mut table {
        let blocks = _mm512_permutexvar_epi8(cut, *planes);
        let turned = _mm512_gf2p8affine_epi64_epi8::<0>(lanes!(u8, |at| 1 << (at % 8)), blocks);
        *planes = _mm512_permutexvar_epi8(join, turned);
    }
    table
}

/// Exchanges the numbers of planes and rows. Dealing the two halves together rotates the eight
/// digits of a row's index by one, and so four times exchange the upper four with the lower.
#[inline]
#[target_feature(enable = "avx512bw")]
fn swap_y_z(mut table: Table) -> Table {
    let low = lanes!(u16, |at| at / 2 + at % 2 * 32);
    let high = lanes!(u16, |at| at / 2 + at % 2 * 32 + 16);
    for _ in 0..4 {
        let before = table;
        for at in 0..4 {
            table[2 * at] = _mm512_permutex2var_epi16(before[at], low, before[at + 4]);
            table[2 * at + 1] = _mm512_permutex2var_epi16(before[at], high, before[at + 4]);
        }
    }
    table
}
