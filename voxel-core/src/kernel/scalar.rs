//! The vector operations in plain code: the reference, and the fallback.

#![cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), allow(dead_code))]

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Isa, Rows};

#[derive(Clone, Copy)]
pub struct Scalar;

#[derive(Clone, Copy)]
pub struct ScalarRows([u16; 16]);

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

    fn equal_bytes(self, a: &[u8; 64], b: &[u8; 64]) -> u64 {
        (0..64).fold(0, |bits, at| bits | u64::from(a[at] == b[at]) << at)
    }

    fn select_bytes(self, indices: &[u8; 64], table: &[u8; 16]) -> u64 {
        (0..64).fold(0, |bits, at| bits | u64::from(table[indices[at] as usize & 15] >> 7) << at)
    }
}

impl Rows for ScalarRows {
    #[inline]
    fn rows(self) -> [u16; 16] {
        self.0
    }

    fn up(self, bits: u32) -> Self {
        Self(self.0.map(|row| row << bits))
    }

    fn down(self, bits: u32) -> Self {
        Self(self.0.map(|row| row >> bits))
    }

    fn plus(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at].wrapping_add(other.0[at])))
    }

    fn times(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at].wrapping_mul(other.0[at])))
    }

    fn pick(self, from: [u8; 4]) -> Self {
        Self(from_fn(|at| self.0[at & !3 | usize::from(from[at & 3] & 3)]))
    }

    fn previous_rows(self, before: Self) -> Self {
        Self(from_fn(|at| if at == 0 { before.0[15] } else { self.0[at - 1] }))
    }

    fn next_rows(self, after: Self) -> Self {
        Self(from_fn(|at| if at == 15 { after.0[0] } else { self.0[at + 1] }))
    }

    fn interleave(self, other: Self) -> (Self, Self) {
        let half = |start: usize| Self(from_fn(|at| [self, other][at & 1].0[start + at / 2]));
        (half(0), half(8))
    }

    fn any(self) -> bool {
        self.0 != [0; 16]
    }

    fn empty_rows(self) -> u16 {
        (0..16).fold(0, |bits, at| bits | u16::from(self.0[at] == 0) << at)
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for ScalarRows {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|at| self.0[at].$method(other.0[at])))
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
