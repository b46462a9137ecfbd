//! The header's rules for pointers, texts and structs that grow.
//!
//! Each unsafe function here needs its pointer to be NULL, or to lead to as much as the header says.

use std::ffi::{CStr, CString, c_char};
use std::marker::PhantomData;
use std::{ptr, slice};

use crate::error::{Error, Result, VXH_ERROR_NULL_POINTER, VXH_ERROR_UNSUPPORTED};

/// No struct will grow past this, so a greater struct_size was never set.
const MOST_STRUCT_BYTES: usize = 4096;
/// The bytes of struct_size itself.
const SIZE_BYTES: usize = size_of::<u32>();

/// A struct that begins with struct_size.
///
/// # Safety
/// It must be `repr(C)`, with no padding, and any bits must be a value of it.
pub(crate) unsafe trait Growing: Default {}

/// Checks that a pointer can lead to a value.
pub(crate) fn require<Value>(name: &str, pointer: *const Value) -> Result {
    if pointer.is_null() {
        return Err(Error::new(VXH_ERROR_NULL_POINTER, format!("`{name}` is NULL")));
    }
    if !pointer.is_aligned() {
        return Err(Error::invalid(format!("`{name}` is not aligned")));
    }
    Ok(())
}

/// Checks that an array can have so many items.
pub(crate) fn require_array<Item>(name: &str, items: *const Item, count: usize) -> Result {
    if count > isize::MAX as usize / size_of::<Item>() {
        return Err(Error::invalid(format!("`{name}` cannot have {count} items")));
    }
    if count == 0 { Ok(()) } else { require(name, items) }
}

pub(crate) unsafe fn array<'call, Item>(
    name: &str,
    items: *const Item,
    count: usize,
) -> Result<&'call [Item]> {
    require_array(name, items, count)?;
    Ok(if count == 0 { &[] } else { slice::from_raw_parts(items, count) })
}

pub(crate) unsafe fn text<'call>(name: &str, text: *const c_char) -> Result<&'call str> {
    require(name, text)?;
    CStr::from_ptr(text).to_str().map_err(|_| Error::invalid(format!("`{name}` is not UTF-8")))
}

/// Reads a struct that grows. The fields that the caller does not have take their defaults.
pub(crate) unsafe fn read<Struct: Growing>(name: &str, from: *const Struct) -> Result<Struct> {
    let bytes = slice::from_raw_parts(from.cast::<u8>(), struct_size(name, from)?);
    let (known, unknown) = bytes.split_at(bytes.len().min(size_of::<Struct>()));
    if unknown.iter().any(|&byte| byte != 0) {
        let problem = format!("`{name}` sets a field that this release does not know");
        return Err(Error::new(VXH_ERROR_UNSUPPORTED, problem));
    }
    let mut value = Struct::default();
    ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut value).cast(), known.len());
    Ok(value)
}

/// A caller's struct that has been checked, so that a call takes nothing that it cannot hand out.
pub(crate) struct Output<Struct> {
    start: *mut u8,
    size: usize,
    _struct: PhantomData<Struct>,
}

impl<Struct: Growing> Output<Struct> {
    /// For one whose struct_size is set.
    pub(crate) unsafe fn new(out: *mut Struct) -> Result<Self> {
        Self::of_size(out, struct_size("out", out)?)
    }

    /// For one that an _init function fills in.
    pub(crate) unsafe fn of_size(out: *mut Struct, size: usize) -> Result<Self> {
        require("out", out)?;
        Ok(Self { start: out.cast(), size: checked_size("out", size)?, _struct: PhantomData })
    }

    /// Writes the fields that the caller has, and zeros for those that only the caller has.
    pub(crate) fn write(self, value: Struct) {
        let known = self.size.min(size_of::<Struct>());
        // SAFETY: whoever made `self` has promised `size` bytes at `start`, which is aligned.
        unsafe {
            ptr::copy_nonoverlapping((&raw const value).cast(), self.start, known);
            self.start.add(known).write_bytes(0, self.size - known);
            self.start.cast::<u32>().write(self.size as u32);
        }
    }
}

unsafe fn struct_size<Struct: Growing>(name: &str, pointer: *const Struct) -> Result<usize> {
    require(name, pointer)?;
    checked_size(name, pointer.cast::<u32>().read() as usize)
}

fn checked_size(name: &str, size: usize) -> Result<usize> {
    if !(SIZE_BYTES..=MOST_STRUCT_BYTES).contains(&size) || !size.is_multiple_of(SIZE_BYTES) {
        return Err(Error::invalid(format!("the struct_size of `{name}` cannot be {size}")));
    }
    Ok(size)
}

/// Lends a list: NULL if it is empty.
pub(crate) fn lend<Item>(items: &[Item]) -> *const Item {
    if items.is_empty() { ptr::null() } else { items.as_ptr() }
}

/// The protocol allows no NUL in a text. One that comes from elsewhere is left out.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}
