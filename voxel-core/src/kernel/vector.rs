//! The vector operations on SIMD registers: one for a plane from AVX2 on, and two otherwise.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x16, u8x32, u8x64, u16x16, u32x4, u64x4};

use super::{Isa, Rows};

#[derive(Clone, Copy)]
pub struct Vector<S>(pub S);

#[derive(Clone, Copy)]
pub struct VectorRows<S: Simd>(u16x16<S>);

impl<S: Simd> Isa for Vector<S> {
    type Rows = VectorRows<S>;

    #[inline(never)]
    fn outlined<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn load(self, rows: &[u16; 16]) -> Self::Rows {
        VectorRows(u16x16::load_array_ref(self.0, rows))
    }

    #[inline(always)]
    fn splat(self, row: u16) -> Self::Rows {
        VectorRows(u16x16::splat(self.0, row))
    }

    #[inline(always)]
    fn add_four(self, left: [u32; 4], right: [u32; 4]) -> [u32; 4] {
        (u32x4::load_array(self.0, left) + u32x4::load_array(self.0, right)).to_array()
    }

    #[inline(always)]
    fn equal_bytes(self, left: &[u8; 64], right: &[u8; 64]) -> u64 {
        u8x64::load_array_ref(self.0, left)
            .simd_eq(u8x64::load_array_ref(self.0, right))
            .to_bitmask()
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    fn avx2(self) -> Option<fearless_simd::Avx2> {
        self.0.level().as_avx2()
    }

    #[inline(always)]
    fn select_bytes(self, indices: &[u8; 64], table: &[u8; 16]) -> u64 {
        let table = u8x64::block_splat(u8x16::load_array_ref(self.0, table));
        let found = table.swizzle_dyn_within_blocks(u8x64::load_array_ref(self.0, indices));
        found.bitcast::<i8x64<S>>().simd_lt(0).to_bitmask()
    }

    #[inline(always)]
    fn test_bytes(self, indices: &[u8; 16], bits: &[u8; 16], table: &[u8; 16]) -> u16 {
        let table = u8x16::load_array_ref(self.0, table);
        let entries = table.swizzle_dyn_within_blocks(u8x16::load_array_ref(self.0, indices));
        let bits = u8x16::load_array_ref(self.0, bits);
        (entries & bits).simd_eq(bits).to_bitmask() as u16
    }

    #[inline(always)]
    fn select_bits(self, indices: &[u8; 64], table: &[u8; 16]) -> u64 {
        const SINGLE_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let indices = u8x64::load_array_ref(self.0, indices);
        let table = u8x64::block_splat(u8x16::load_array_ref(self.0, table));
        let single_bits = u8x64::block_splat(u8x16::load_array(self.0, SINGLE_BITS));
        let entries = table.swizzle_dyn_within_blocks(indices & 15);
        let bits = single_bits.swizzle_dyn_within_blocks(indices >> 4);
        (entries & bits).simd_eq(bits).to_bitmask()
    }
}

impl<S: Simd> Rows for VectorRows<S> {
    #[inline(always)]
    fn rows(self) -> [u16; 16] {
        self.0.to_array()
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn wrapping_mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    #[inline(always)]
    fn permute(self, from: [u8; 4]) -> Self {
        // The shuffle moves bytes within blocks of 16, each of which is two groups of four rows. Row r
        // is the bytes 2r and 2r + 1, which one product and one sum work out for all four at once.
        const TWICE_IN_BOTH_BYTES: u64 = 0x0202;
        const ONE_IN_HIGH_BYTES: u64 = 0x0100_0100_0100_0100;
        const NEXT_GROUP: u64 = 0x0808_0808_0808_0808;
        let rows = u64::from_le_bytes([from[0], 0, from[1], 0, from[2], 0, from[3], 0]);
        let first = rows * TWICE_IN_BOTH_BYTES + ONE_IN_HIGH_BYTES;
        let second = first + NEXT_GROUP;
        let bytes =
            u8x32::load_array(self.0.token(), bytemuck::cast([first, second, first, second]));
        Self(self.0.bitcast::<u8x32<S>>().swizzle_dyn_within_blocks(bytes).bitcast())
    }

    #[inline(always)]
    fn previous_rows(self, before: Self) -> Self {
        Self(before.0.slide::<15>(self.0))
    }

    #[inline(always)]
    fn next_rows(self, after: Self) -> Self {
        Self(self.0.slide::<1>(after.0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.bitcast::<u8x32<S>>().simd_eq(0).any_false()
    }

    #[inline(always)]
    fn empty_rows(self) -> u16 {
        self.0.simd_eq(0).to_bitmask() as u16
    }

    #[inline(always)]
    fn used_words(self) -> u8 {
        self.0.bitcast::<u64x4<S>>().simd_eq(0).to_bitmask() as u8 ^ 0b1111
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for VectorRows<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for VectorRows<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
