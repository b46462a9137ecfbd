//! The caller's pointers, checked.
//!
//! # Safety
//! For each `unsafe fn` here, the pointer must be null or valid, for the length given, until the
//! export returns. An export makes its outputs first and fills them last, so that a failure
//! changes nothing.

use std::ffi::{CStr, CString, c_char};
use std::ptr::NonNull;

use super::{Error, Result, VXR_ERROR_BUFFER_TOO_SHORT, VXR_ERROR_NULL_POINTER};

#[inline]
pub(super) fn checked<T>(name: &str, pointer: *const T) -> Result<NonNull<T>> {
    let null = || Error::new(VXR_ERROR_NULL_POINTER, format_args!("`{name}` is NULL"));
    if !pointer.is_aligned() {
        return Err(Error::invalid(format_args!("`{name}` is not aligned")));
    }
    NonNull::new(pointer.cast_mut()).ok_or_else(null)
}

/// The start of an array whose items lie `stride` bytes apart.
#[inline]
pub(super) fn start<T>(
    name: &str,
    pointer: *const T,
    length: usize,
    stride: usize,
) -> Result<NonNull<T>> {
    if length.checked_mul(stride).is_none_or(|bytes| bytes > isize::MAX as usize) {
        return Err(Error::invalid(format_args!("`{name}` cannot have {length} items")));
    }
    if length == 0 { Ok(NonNull::dangling()) } else { checked(name, pointer) }
}

#[inline]
pub unsafe fn object<'a, T>(name: &str, pointer: *const T) -> Result<&'a T> {
    // SAFETY: it is aligned and not null, and the caller vouches for the rest.
    Ok(unsafe { checked(name, pointer)?.as_ref() })
}

#[inline]
pub unsafe fn slice<'a, T>(name: &str, pointer: *const T, length: usize) -> Result<&'a [T]> {
    let start = start(name, pointer, length, size_of::<T>())?;
    // SAFETY: it is aligned, not null and not too long, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(start.as_ptr(), length) })
}

#[inline]
pub unsafe fn slice_mut<'a, T>(name: &str, pointer: *mut T, length: usize) -> Result<&'a mut [T]> {
    let start = start(name, pointer, length, size_of::<T>())?;
    // SAFETY: as in `slice`.
    Ok(unsafe { std::slice::from_raw_parts_mut(start.as_ptr(), length) })
}

/// An input whose length is fixed, and which C passes along with it.
pub unsafe fn array<'a, T, const N: usize>(
    name: &str,
    pointer: *const T,
    length: usize,
) -> Result<&'a [T; N]> {
    let wrong = |_| Error::invalid(format_args!("`{name}` must have {N} items, not {length}"));
    // SAFETY: passed on from the caller.
    unsafe { slice(name, pointer, length) }?.try_into().map_err(wrong)
}

/// The first `needed` items of an output whose length the caller knows.
pub unsafe fn room<'a, T>(
    name: &str,
    pointer: *mut T,
    capacity: usize,
    needed: u128,
) -> Result<&'a mut [T]> {
    // SAFETY: passed on from the caller.
    let all = unsafe { slice_mut(name, pointer, capacity) }?;
    let part = usize::try_from(needed).ok().and_then(|needed| all.get_mut(..needed));
    part.ok_or_else(|| too_short(name, capacity, needed))
}

fn too_short(name: &str, capacity: usize, needed: u128) -> Error {
    let why = format_args!("`{name}` needs room for {needed}, and has it for {capacity}");
    Error::new(VXR_ERROR_BUFFER_TOO_SHORT, why)
}

pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    // SAFETY: it is not null, and the caller vouches for its NUL.
    let text = unsafe { CStr::from_ptr(checked(name, pointer)?.as_ptr()) };
    text.to_str().map_err(|error| Error::invalid(format_args!("`{name}` is not UTF-8: {error}")))
}

pub unsafe fn optional_text<'a>(name: &str, pointer: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: passed on from the caller.
    (!pointer.is_null()).then(|| unsafe { text(name, pointer) }).transpose()
}

/// The text, if any, that a callback has returned.
pub unsafe fn reply(pointer: *const c_char) -> Option<String> {
    // SAFETY: it is not null, and the caller vouches for its NUL.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into())
}

/// Text for C, in which a NUL of its own is replaced.
pub fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Frees what [`Out::own`] handed out.
pub unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller frees it only once.
        super::call(|| Ok(drop(unsafe { Box::from_raw(pointer) })));
    }
}

/// A place for one result.
pub struct Out<T>(Option<NonNull<T>>);

impl<T> Out<T> {
    #[inline]
    pub unsafe fn new(name: &str, pointer: *mut T) -> Result<Self> {
        checked(name, pointer).map(|pointer| Self(Some(pointer)))
    }

    #[inline]
    pub unsafe fn optional(name: &str, pointer: *mut T) -> Result<Self> {
        (!pointer.is_null()).then(|| checked(name, pointer)).transpose().map(Self)
    }

    /// Gives `Ok`, to end an export with.
    #[inline]
    pub fn set(self, value: impl Into<T>) -> Result {
        if let Some(pointer) = self.0 {
            // SAFETY: whoever made `self` vouched for the pointer.
            unsafe { pointer.write(value.into()) };
        }
        Ok(())
    }
}

impl<T> Out<*mut T> {
    /// Hands out an owner.
    pub fn own(self, value: T) -> Result {
        if self.0.is_some() { self.set(Box::into_raw(Box::new(value))) } else { Ok(()) }
    }
}

/// A place for a list and for its length.
pub struct List<'a, T> {
    items: &'a mut [T],
    count: Out<usize>,
}

impl<T> List<'_, T> {
    pub unsafe fn new(out: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        // SAFETY: passed on from the caller.
        unsafe {
            Ok(Self { items: slice_mut("out", out, capacity)?, count: Out::new("count", count)? })
        }
    }

    pub fn capacity(&self) -> usize {
        self.items.len()
    }

    /// Writes all of a list, or else only its length.
    pub fn set(self, list: impl ExactSizeIterator<Item: Into<T>>) -> Result {
        if fits(self.count, self.items.len(), list.len())? {
            self.items.iter_mut().zip(list).for_each(|(place, item)| *place = item.into());
        }
        Ok(())
    }

    /// Draws as many items as fit, and no more.
    pub fn take(self, list: impl IntoIterator<Item: Into<T>>) -> Result {
        let mut count = 0usize;
        for (place, item) in self.items.iter_mut().zip(list) {
            *place = item.into();
            count += 1;
        }
        self.count.set(count)
    }
}

impl<T> List<'_, *mut T> {
    /// Like [`Self::take`], for owners.
    pub fn take_owners(self, list: impl IntoIterator<Item = T>) -> Result {
        self.take(list.into_iter().map(|item| Box::into_raw(Box::new(item))))
    }
}

impl List<'_, c_char> {
    /// Writes text and its NUL.
    pub fn set_text(self, text: &str) -> Result {
        let bytes = text.as_bytes();
        self.set((0..bytes.len() + 1).map(|at| bytes.get(at).map_or(0, |&byte| byte as c_char)))
    }
}

/// Reports a list's length, and says whether to write it.
pub(super) fn fits(count: Out<usize>, capacity: usize, length: usize) -> Result<bool> {
    count.set(length)?;
    match capacity {
        _ if length <= capacity => Ok(true),
        0 => Ok(false),
        _ => Err(too_short("out", capacity, length as u128)),
    }
}
