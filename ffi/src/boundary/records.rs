//! Structs that can grow: the caller's may be shorter or longer than ours.
//!
//! # Safety
//! As in the module `memory`, with the struct's size or the array's stride as the length.

use std::ptr::NonNull;

use super::memory::{checked, fits, start};
use super::{Error, Out, Result, VXR_ERROR_UNSUPPORTED};

/// No struct will ever be this long, so a greater size is a mistake.
const MAX_BYTES: usize = 4096;

/// A struct that begins with `struct_size`.
///
/// # Safety
/// It must be `repr(C)`, begin with a `u32`, have no padding, and be valid whatever its bits.
pub unsafe trait Record: Copy + Default {}

macro_rules! records {
    ($($name:ty),*) => {$(
        // SAFETY: its fields are numbers and pointers. The C tests compile the header with
        // `-Wpadded`, and check where each `struct_size` lies.
        unsafe impl $crate::boundary::Record for $name {}
    )*};
}
pub(crate) use records;

fn check_size(name: &str, what: &str, size: usize) -> Result<usize> {
    if !(4..=MAX_BYTES).contains(&size) || !size.is_multiple_of(4) {
        let why = format_args!("the {what} of `{name}` is {size}, and must be the struct's sizeof");
        return Err(Error::invalid(why));
    }
    Ok(size)
}

#[inline]
unsafe fn sized<T: Record>(name: &str, pointer: *const T) -> Result<(NonNull<u8>, usize)> {
    let first = checked(name, pointer.cast::<u32>())?;
    // SAFETY: a record begins with its size.
    Ok((first.cast(), check_size(name, "struct_size", unsafe { first.read() } as usize)?))
}

#[inline]
unsafe fn read<T: Record>(name: &str, from: NonNull<u8>, size: usize) -> Result<T> {
    let (mut value, known) = (T::default(), size.min(size_of::<T>()));
    // SAFETY: the caller has `size` bytes, and any bits make a valid record.
    let unknown = unsafe {
        from.as_ptr().copy_to_nonoverlapping((&raw mut value).cast(), known);
        std::slice::from_raw_parts(from.as_ptr().add(known), size - known)
    };
    if unknown.iter().any(|&byte| byte != 0) {
        let why = format_args!("`{name}` sets a field that this release of voxrt does not have");
        return Err(Error::new(VXR_ERROR_UNSUPPORTED, why));
    }
    Ok(value)
}

#[inline]
unsafe fn write<T: Record>(to: NonNull<u8>, size: usize, value: T) {
    let known = size.min(size_of::<T>());
    // SAFETY: the caller has room for `size` bytes, which are at least four.
    unsafe {
        to.as_ptr().copy_from_nonoverlapping((&raw const value).cast(), known);
        to.add(known).write_bytes(0, size - known);
        to.cast::<u32>().write_unaligned(size as u32);
    }
}

#[inline]
pub unsafe fn record<T: Record>(name: &str, pointer: *const T) -> Result<T> {
    // SAFETY: passed on from the caller.
    unsafe { sized(name, pointer).and_then(|(from, size)| read(name, from, size)) }
}

/// Like [`record`], but null stands for the defaults.
pub unsafe fn definition<T: Record>(pointer: *const T) -> Result<T> {
    // SAFETY: passed on from the caller.
    if pointer.is_null() { Ok(T::default()) } else { unsafe { record("def", pointer) } }
}

/// A record with its `struct_size` filled in, to show to a callback.
pub fn whole<T: Record>(mut value: T) -> T {
    // SAFETY: a record begins with its size.
    unsafe { (&raw mut value).cast::<u32>().write(size_of::<T>() as u32) };
    value
}

/// Fills a struct with its defaults.
pub unsafe fn init<T: Record>(name: &str, pointer: *mut T, size: usize) -> Result {
    let to = checked(name, pointer.cast::<u32>())?.cast();
    // SAFETY: passed on from the caller.
    unsafe { write(to, check_size(name, "size", size)?, T::default()) };
    Ok(())
}

/// Reads an array of records, and converts each.
pub unsafe fn record_array<T: Record, R>(
    name: &str,
    (pointer, length, stride): (*const T, usize, usize),
    convert: impl Fn(T) -> Result<R>,
) -> Result<Vec<R>> {
    let first = array_start(name, pointer, length, stride)?;
    // SAFETY: each lies within the array, for which the caller vouches.
    (0..length).map(|at| convert(unsafe { read(name, first.add(at * stride), stride) }?)).collect()
}

fn array_start<T>(name: &str, at: *const T, length: usize, stride: usize) -> Result<NonNull<u8>> {
    if length > 0 {
        check_size(name, "stride", stride)?;
    }
    start(name, at.cast(), length, stride)
}

/// A place for records, which may be one or none.
pub struct Records<T> {
    first: NonNull<T>,
    capacity: usize,
    stride: usize,
}

impl<T: Record> Records<T> {
    #[inline]
    pub unsafe fn one(name: &str, pointer: *mut T) -> Result<Self> {
        // SAFETY: passed on from the caller.
        let (first, stride) = unsafe { sized(name, pointer) }?;
        Ok(Self { first: first.cast(), capacity: 1, stride })
    }

    #[inline]
    pub unsafe fn optional(name: &str, pointer: *mut T) -> Result<Self> {
        // SAFETY: passed on from the caller.
        unsafe {
            if pointer.is_null() {
                Self::array(name, pointer, 0, 0)
            } else {
                Self::one(name, pointer)
            }
        }
    }

    pub unsafe fn array(
        name: &str,
        pointer: *mut T,
        capacity: usize,
        stride: usize,
    ) -> Result<Self> {
        Ok(Self { first: array_start(name, pointer, capacity, stride)?.cast(), capacity, stride })
    }

    /// Gives `Ok`, to end an export with.
    #[inline]
    pub fn set(self, value: impl Into<T>) -> Result {
        self.fill([value]).map(drop)
    }

    /// Draws as many items as fit, and gives their number.
    #[inline]
    pub fn fill(self, list: impl IntoIterator<Item: Into<T>>) -> Result<usize> {
        let mut count = 0;
        for (at, item) in (0..self.capacity).zip(list) {
            // SAFETY: it lies within the array, for which whoever made `self` vouched.
            unsafe {
                write(self.first.cast::<u8>().add(at * self.stride), self.stride, item.into())
            };
            count += 1;
        }
        Ok(count)
    }
}

/// A place for a list of records and for its length.
pub struct RecordList<T>(Records<T>, Out<usize>);

impl<T: Record> RecordList<T> {
    pub unsafe fn new(
        out: *mut T,
        capacity: usize,
        stride: usize,
        count: *mut usize,
    ) -> Result<Self> {
        // SAFETY: passed on from the caller.
        unsafe {
            Ok(Self(Records::array("out", out, capacity, stride)?, Out::new("count", count)?))
        }
    }

    /// Writes all of a list, or else only its length.
    pub fn set(self, list: impl ExactSizeIterator<Item: Into<T>>) -> Result {
        if fits(self.1, self.0.capacity, list.len())? {
            self.0.fill(list)?;
        }
        Ok(())
    }
}

/// Bytes that fill a gap may become fields, and so must be zero as those past the end must.
pub fn check_reserved(bytes: &[u8]) -> Result {
    if bytes.iter().any(|&byte| byte != 0) {
        return Err(Error::new(VXR_ERROR_UNSUPPORTED, "`reserved` must be 0"));
    }
    Ok(())
}
