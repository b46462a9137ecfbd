//! Arithmetic on 256 light levels at once, each held as four binary digits in four planes.

use voxrt_core::kernel::{Isa, Levels, Rows};

/// The digits of one level, in every cell.
#[inline(always)]
pub fn splat<I: Isa>(isa: I, level: u8) -> [I::Rows; 4] {
    Levels::constant(level).load(isa, 0)
}

/// The cells where `a` is less than `b`: those where subtracting `b` borrows past the last digit.
#[inline(always)]
pub fn less<R: Rows>(a: [R; 4], b: [R; 4]) -> R {
    let mut borrow = !a[0] & b[0];
    for digit in 1..4 {
        // Where the digits differ, the borrow is b's digit; elsewhere it is passed on.
        borrow = borrow ^ ((borrow ^ b[digit]) & (a[digit] ^ b[digit]));
    }
    borrow
}

/// The cells whose level is not 0.
#[inline(always)]
pub fn any<R: Rows>([a, b, c, d]: [R; 4]) -> R {
    a | b | c | d
}

/// The cells where `a` and `b` differ.
#[inline(always)]
pub fn unequal<R: Rows>(a: [R; 4], b: [R; 4]) -> R {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])
}

/// The cells where `a` is more than one above `b`, so that light would cross from one to the other.
#[inline(always)]
pub fn exceeds_by_two<R: Rows>(a: [R; 4], b: [R; 4]) -> R {
    let (two, three) = (b[0] & b[1], b[0] & b[1] & b[2]);
    let b_plus_one = [!b[0], b[1] ^ b[0], b[2] ^ two, b[3] ^ three];
    less(b_plus_one, a) & !(three & b[3])
}

/// `then` in the given cells, and `otherwise` in the rest.
#[inline(always)]
pub fn select<R: Rows>(cells: R, then: [R; 4], mut otherwise: [R; 4]) -> [R; 4] {
    for digit in 0..4 {
        otherwise[digit] = otherwise[digit] ^ ((otherwise[digit] ^ then[digit]) & cells);
    }
    otherwise
}
