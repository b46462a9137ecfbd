//! The vector operations in plain code: the reference, and the fallback.

#![cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), allow(dead_code))]

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Isa, Rows};

#[derive(Clone, Copy)]
pub struct Scalar;

#[derive(Clone, Copy)]
pub struct ScalarRows([u16; 16]);

/// A number whose bits below `count` are set where `test` holds.
#[inline]
fn bits_where(count: usize, test: impl Fn(usize) -> bool) -> u64 {
    (0..count).fold(0, |bits, bit| bits | (u64::from(test(bit)) << bit))
}

impl Isa for Scalar {
    type Rows = ScalarRows;

    #[inline(never)]
    fn outlined<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    fn load(self, rows: &[u16; 16]) -> ScalarRows {
        ScalarRows(*rows)
    }

    #[inline]
    fn splat(self, row: u16) -> ScalarRows {
        ScalarRows([row; 16])
    }

    #[inline]
    fn add_four(self, left: [u32; 4], right: [u32; 4]) -> [u32; 4] {
        from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    fn equal_bytes(self, left: &[u8; 64], right: &[u8; 64]) -> u64 {
        bits_where(64, |byte| left[byte] == right[byte])
    }

    fn select_bytes(self, indices: &[u8; 64], table: &[u8; 16]) -> u64 {
        bits_where(64, |byte| table[usize::from(indices[byte]) % 16] >= 0x80)
    }

    fn test_bytes(self, indices: &[u8; 16], bits: &[u8; 16], table: &[u8; 16]) -> u16 {
        let entry = |byte: usize| table[usize::from(indices[byte]) % 16];
        bits_where(16, |byte| entry(byte) & bits[byte] == bits[byte]) as u16
    }

    fn select_bits(self, indices: &[u8; 64], table: &[u8; 16]) -> u64 {
        bits_where(64, |byte| {
            let index = usize::from(indices[byte]);
            (table[index % 16] >> (index / 16)) & 1 == 1
        })
    }
}

impl Rows for ScalarRows {
    #[inline]
    fn rows(self) -> [u16; 16] {
        self.0
    }

    fn shift_left(self, bits: u32) -> Self {
        Self(self.0.map(|row| row << bits))
    }

    fn shift_right(self, bits: u32) -> Self {
        Self(self.0.map(|row| row >> bits))
    }

    fn wrapping_add(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row].wrapping_add(other.0[row])))
    }

    fn wrapping_mul(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row].wrapping_mul(other.0[row])))
    }

    fn permute(self, from: [u8; 4]) -> Self {
        let first_of_group = |row: usize| row / 4 * 4;
        Self(from_fn(|row| self.0[first_of_group(row) + usize::from(from[row % 4] % 4)]))
    }

    fn previous_rows(self, before: Self) -> Self {
        Self(from_fn(|row| if row == 0 { before.0[15] } else { self.0[row - 1] }))
    }

    fn next_rows(self, after: Self) -> Self {
        Self(from_fn(|row| if row == 15 { after.0[0] } else { self.0[row + 1] }))
    }

    fn any(self) -> bool {
        self.0 != [0; 16]
    }

    fn empty_rows(self) -> u16 {
        bits_where(16, |row| self.0[row] == 0) as u16
    }

    fn used_words(self) -> u8 {
        bits_where(4, |word| self.0.as_chunks::<4>().0[word] != [0; 4]) as u8
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for ScalarRows {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|row| self.0[row].$method(other.0[row])))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for ScalarRows {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(|row| !row))
    }
}
