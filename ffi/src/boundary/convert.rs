//! How a Rust type appears on the other side. The generator implements these traits for each type of
//! the description, and this file for numbers and text.

use std::ffi::c_char;

use voxrt::{BlockId, Light, SectionPos};

use super::{Loan, Result, text};

/// A `u64` of which all bits matter, and which JavaScript therefore has as a BigInt.
pub type Wide = u64;
/// An `f64` that is not negative, and may be infinite.
pub type Limit = f64;

/// A type that crosses the boundary.
pub trait Described {
    /// Its form on the other side. Any bits make a valid one.
    type C: Copy;

    /// Whether that form begins with `struct_size`.
    const HAS_STRUCT_SIZE: bool = false;

    /// What stands for the fields that a caller has not given.
    #[inline]
    fn defaults() -> Self::C {
        zeroed::<Self>()
    }
}

/// A type that can be a result.
pub trait ToC: Described {
    /// What the result points to goes into `loan`.
    fn to_c(&self, loan: &mut Loan) -> Self::C;
}

/// A type that can be an argument.
pub trait FromC: Described + Sized {
    /// Any pointer in `c` must be null or valid. An error calls the argument `name`.
    unsafe fn from_c(name: &str, c: &Self::C) -> Result<Self>;
}

/// What can be given where a `T` is wanted: a value, a reference to one, or an owner.
pub trait Gives<T: Described> {
    fn give(self, loan: &mut Loan) -> T::C;
}

impl<T: ToC> Gives<T> for T {
    #[inline]
    fn give(self, loan: &mut Loan) -> T::C {
        self.to_c(loan)
    }
}

impl<T: ToC> Gives<T> for &T {
    #[inline]
    fn give(self, loan: &mut Loan) -> T::C {
        self.to_c(loan)
    }
}

/// A type that both sides lay out alike, so that an array of it needs no conversion.
///
/// # Safety
/// It must have the size and the alignment of its `C`, no padding, and be valid whatever its bits.
pub unsafe trait Plain: Described + Copy {}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Described for $number {
            type C = Self;
        }

        impl ToC for $number {
            #[inline]
            fn to_c(&self, _: &mut Loan) -> Self {
                *self
            }
        }

        impl FromC for $number {
            #[inline]
            unsafe fn from_c(_: &str, c: &Self) -> Result<Self> {
                Ok(*c)
            }
        }

        // SAFETY: it is its own form on the other side.
        unsafe impl Plain for $number {}
    )*};
}

numbers!(*const u8, u8, i8, u16, u32, i32, u64, usize, f32, f64);

// SAFETY: each is `repr(C)` or transparent, and made of the same numbers as its description.
unsafe impl Plain for BlockId {}
// SAFETY: as above.
unsafe impl Plain for Light {}
// SAFETY: as above.
unsafe impl Plain for SectionPos {}

impl Described for bool {
    type C = u8;
}

impl ToC for bool {
    #[inline]
    fn to_c(&self, _: &mut Loan) -> u8 {
        u8::from(*self)
    }
}

impl Described for String {
    type C = *const c_char;
}

impl ToC for String {
    fn to_c(&self, loan: &mut Loan) -> *const c_char {
        loan.text(self)
    }
}

impl Gives<String> for &str {
    fn give(self, loan: &mut Loan) -> *const c_char {
        loan.text(self)
    }
}

impl FromC for String {
    unsafe fn from_c(name: &str, c: &*const c_char) -> Result<Self> {
        Ok(text(name, *c)?.to_owned())
    }
}

/// Describes an array that is an item of a list, such as the three corners of a triangle.
macro_rules! arrays {
    ($([$item:ty; $length:literal]),*) => {$(
        impl Described for [$item; $length] {
            type C = Self;
        }

        impl FromC for [$item; $length] {
            unsafe fn from_c(_: &str, c: &Self) -> Result<Self> {
                Ok(*c)
            }
        }
    )*};
}

arrays!([f32; 3], [f32; 4], [[f64; 3]; 3]);

#[inline]
pub fn zeroed<T: Described + ?Sized>() -> T::C {
    // SAFETY: any bits make a valid `C`, which holds only numbers and pointers.
    unsafe { std::mem::zeroed() }
}

#[inline]
pub fn is_zero<Number: Default + PartialEq>(number: Number) -> bool {
    number == Number::default()
}

/// A whole number of another width. One that is too great becomes the greatest that fits, which as
/// a limit means none, and as an id names nothing.
#[inline]
pub fn saturated<To: Whole>(number: impl TryInto<To>) -> To {
    number.try_into().unwrap_or(To::MAX)
}

pub trait Whole {
    const MAX: Self;
}

macro_rules! whole {
    ($($number:ty),*) => {$(
        impl Whole for $number {
            const MAX: Self = <$number>::MAX;
        }
    )*};
}

whole!(u8, i8, u16, u32, i32, u64, usize);
