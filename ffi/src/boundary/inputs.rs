//! The caller's arguments, checked.
//!
//! # Safety
//! For each `unsafe fn` here, the pointer must be null or valid, for the length given, until the
//! export returns. A record's length is its `struct_size`, or in an array, the stride.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

use super::*;

/// No struct will ever be this long, so a greater size is a mistake.
const MAX_STRUCT_BYTES: usize = 4096;

#[inline]
pub(super) fn checked<T>(name: &str, pointer: *const T) -> Result<NonNull<T>> {
    if IS_JAVASCRIPT {
        // SAFETY: the package gives an address that the module has allocated.
        return Ok(unsafe { NonNull::new_unchecked(pointer.cast_mut()) });
    }
    if !pointer.is_aligned() {
        return Err(Error::invalid(format_args!("`{name}` is not aligned")));
    }
    let null = || Error::new(VXR_ERROR_NULL_POINTER, format_args!("`{name}` is NULL"));
    NonNull::new(pointer.cast_mut()).ok_or_else(null)
}

#[inline]
pub unsafe fn object<'a, T>(name: &str, pointer: *const T) -> Result<&'a T> {
    Ok(checked(name, pointer)?.as_ref())
}

/// The start of an array whose items lie `stride` bytes apart.
#[inline]
pub(super) fn array_start<T>(
    name: &str,
    pointer: *const T,
    length: usize,
    stride: usize,
) -> Result<NonNull<T>> {
    if length == 0 {
        return Ok(NonNull::dangling());
    }
    if !IS_JAVASCRIPT && length.checked_mul(stride).is_none_or(|bytes| bytes > isize::MAX as usize)
    {
        return Err(Error::invalid(format_args!("`{name}` cannot have {length} items")));
    }
    checked(name, pointer)
}

/// An array that is read where it lies.
#[inline]
pub unsafe fn slice<'a, T: Plain>(name: &str, pointer: *const T, length: usize) -> Result<&'a [T]> {
    const { assert!(size_of::<T>() == size_of::<T::C>()) };
    let start = array_start(name, pointer, length, size_of::<T>())?;
    Ok(std::slice::from_raw_parts(start.as_ptr(), length))
}

/// An array whose items are each converted. One of records has a `stride`.
pub unsafe fn list<T: FromC>(
    name: &str,
    pointer: *const T::C,
    length: usize,
    stride: Option<usize>,
) -> Result<Vec<T>> {
    let (start, stride) = strided::<T>(name, pointer, length, stride)?;
    let mut items = with_room(length)?;
    for index in 0..length {
        let item = read_sized::<T>(name, start.add(index * stride), stride)?;
        items.push(T::from_c(name, &item)?);
    }
    Ok(items)
}

/// The first byte of an array, and the bytes from one item to the next.
pub(super) fn strided<T: Described>(
    name: &str,
    pointer: *const T::C,
    length: usize,
    stride: Option<usize>,
) -> Result<(NonNull<u8>, usize)> {
    match stride {
        Some(stride) if length > 0 => {
            check_size(name, "stride", stride)?;
            Ok((array_start(name, pointer.cast::<u8>(), length, stride)?, stride))
        }
        _ => Ok((array_start(name, pointer, length, size_of::<T::C>())?.cast(), size_of::<T::C>())),
    }
}

/// The same items, if they are as many as a call needs.
pub fn exactly<'a, T, const N: usize>(name: &str, items: &'a [T]) -> Result<&'a [T; N]> {
    let wrong =
        |_| Error::invalid(format_args!("`{name}` must have {N} items, not {}", items.len()));
    items.try_into().map_err(wrong)
}

/// C ends its text with a NUL. JavaScript's may hold one, and so begins with its length.
pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    let start = checked(name, pointer)?.as_ptr();
    let bytes = if IS_JAVASCRIPT {
        let length = start.cast::<u32>().read() as usize;
        std::slice::from_raw_parts(start.add(size_of::<u32>()).cast(), length)
    } else {
        CStr::from_ptr(start).to_bytes()
    };
    str::from_utf8(bytes)
        .map_err(|error| Error::invalid(format_args!("`{name}` is not UTF-8: {error}")))
}

/// The text, if any, that a callback has returned.
pub unsafe fn reply(pointer: *const c_char) -> Option<String> {
    if pointer.is_null() {
        None
    } else if IS_JAVASCRIPT {
        text("", pointer).ok().map(String::from)
    } else {
        Some(CStr::from_ptr(pointer).to_string_lossy().into())
    }
}

#[inline]
pub unsafe fn record<T: FromC>(name: &str, pointer: *const T::C) -> Result<T> {
    let (start, size) = sized::<T>(name, pointer)?;
    T::from_c(name, &read_sized::<T>(name, start, size)?)
}

/// Like [`record`], but null stands for the defaults.
pub unsafe fn record_or_defaults<T: FromC>(name: &str, pointer: *const T::C) -> Result<T> {
    if pointer.is_null() { T::from_c(name, &T::defaults()) } else { record(name, pointer) }
}

/// Where a value starts, and its size in the caller's program, which may be older or newer than ours.
#[inline]
pub(super) unsafe fn sized<T: Described>(
    name: &str,
    pointer: *const T::C,
) -> Result<(NonNull<u8>, usize)> {
    if !T::HAS_STRUCT_SIZE {
        return Ok((checked(name, pointer)?.cast(), size_of::<T::C>()));
    }
    let struct_size = checked(name, pointer.cast::<u32>())?;
    let size = struct_size.read() as usize;
    check_size(name, "struct_size", size)?;
    Ok((struct_size.cast(), size))
}

pub(super) fn check_size(name: &str, what: &str, size: usize) -> Result {
    if !IS_JAVASCRIPT && (!(4..=MAX_STRUCT_BYTES).contains(&size) || !size.is_multiple_of(4)) {
        let why = format_args!("the {what} of `{name}` is {size}, and must be the struct's sizeof");
        return Err(Error::invalid(why));
    }
    Ok(())
}

/// Reads `size` bytes. The fields that they lack take their defaults.
#[inline]
unsafe fn read_sized<T: Described>(name: &str, start: NonNull<u8>, size: usize) -> Result<T::C> {
    if !T::HAS_STRUCT_SIZE || size == size_of::<T::C>() {
        return Ok(start.cast::<T::C>().read_unaligned());
    }
    let mut value = T::defaults();
    let known = size.min(size_of::<T::C>());
    start.as_ptr().copy_to_nonoverlapping((&raw mut value).cast(), known);
    let unknown = std::slice::from_raw_parts(start.as_ptr().add(known), size - known);
    if unknown.iter().any(|&byte| byte != 0) {
        let why = format_args!("`{name}` sets a field that this release of voxrt does not have");
        return Err(Error::new(VXR_ERROR_UNSUPPORTED, why));
    }
    Ok(value)
}

/// Bytes that fill a gap may become fields, and so must be zero as those past the end must.
#[inline]
pub fn check_reserved(bytes: &[u8]) -> Result {
    if bytes.iter().any(|&byte| byte != 0) {
        return Err(Error::new(VXR_ERROR_UNSUPPORTED, "`reserved` must be 0"));
    }
    Ok(())
}
