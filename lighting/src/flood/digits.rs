//! Arithmetic on 256 light levels at once, each held as four binary digits in four planes.
//!
//! ```text
//!   levels    15  14   9   2   0
//!   digit 0    1   0   1   0   0      Each row here is one plane, so one
//!   digit 1    1   1   0   1   0      logical operation works on a digit
//!   digit 2    1   1   0   0   0      of all 256 cells of a layer.
//!   digit 3    1   1   1   0   0
//! ```

use voxrt_core::internal::{Isa, Levels, Plane, Rows};

/// The light of one layer: a plane for each binary digit, lowest first.
pub type Digits<R> = [R; 4];

/// The digits of one level, in every cell.
#[inline(always)]
pub fn splat<I: Isa>(isa: I, level: u8) -> Digits<I::Rows> {
    let [ones, twos, fours, eights] = Levels::uniform_layer(level);
    [isa.load(ones), isa.load(twos), isa.load(fours), isa.load(eights)]
}

/// Writes layer `y` of a section's light.
#[inline(always)]
pub fn store<R: Rows>(levels: &mut Levels, y: usize, digits: Digits<R>) {
    for (stored, digit) in levels.0[y % 16].iter_mut().zip(digits) {
        *stored = Plane::of(digit);
    }
}

/// The cells where `left` is less than `right`: those where subtracting borrows past the last digit.
#[inline(always)]
pub fn less<R: Rows>(left: Digits<R>, right: Digits<R>) -> R {
    let mut borrow = !left[0] & right[0];
    for digit in 1..4 {
        // Where the digits differ, the borrow is the right one's digit; elsewhere it is passed on.
        borrow = choose(left[digit] ^ right[digit], right[digit], borrow);
    }
    borrow
}

/// The cells whose level is not 0.
#[inline(always)]
pub fn lit<R: Rows>([ones, twos, fours, eights]: Digits<R>) -> R {
    ones | twos | fours | eights
}

/// The cells whose level is 2 or more, and so can light a neighbour.
#[inline(always)]
pub fn above_one<R: Rows>([_, twos, fours, eights]: Digits<R>) -> R {
    twos | fours | eights
}

/// The cells whose level is 15.
#[inline(always)]
pub fn full<R: Rows>([ones, twos, fours, eights]: Digits<R>) -> R {
    ones & twos & fours & eights
}

/// The cells where two levels differ.
#[inline(always)]
pub fn unequal<R: Rows>(left: Digits<R>, right: Digits<R>) -> R {
    (left[0] ^ right[0]) | (left[1] ^ right[1]) | (left[2] ^ right[2]) | (left[3] ^ right[3])
}

/// The cells where `from` is more than one above `to`, so that light would cross between them.
#[inline(always)]
pub fn exceeds_by_two<R: Rows>(from: Digits<R>, to: Digits<R>) -> R {
    let [ones, twos, fours, eights] = to;
    // Adding one flips each digit that has only ones below it. 15 wraps round, and is left out.
    let to_plus_one = [!ones, twos ^ ones, fours ^ (ones & twos), eights ^ (ones & twos & fours)];
    less(to_plus_one, from) & !full(to)
}

/// `then` in the given cells, and `otherwise` in the rest.
#[inline(always)]
pub fn select<R: Rows>(cells: R, then: Digits<R>, mut otherwise: Digits<R>) -> Digits<R> {
    for digit in 0..4 {
        otherwise[digit] = choose(cells, then[digit], otherwise[digit]);
    }
    otherwise
}

/// The bits of `then` in the given cells, and of `otherwise` in the rest.
#[inline(always)]
fn choose<R: Rows>(cells: R, then: R, otherwise: R) -> R {
    otherwise ^ ((otherwise ^ then) & cells)
}
