//! The places for a call's results.
//!
//! An export checks them before its call runs, and the call fills them last, so that a failure
//! changes nothing. Their memory may be uninitialised, so they are written through raw pointers.
//!
//! # Safety
//! For each `unsafe fn` here, the pointer must be null or valid for writing until the export returns.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::ptr::NonNull;

use super::*;

/// A place for one result. Each way to fill it gives `Ok`, to end a call with.
pub struct Out<'a, T: Described> {
    /// Where it starts, and its size in the caller's program.
    place: Option<(NonNull<u8>, usize)>,
    lender: Lender<'a>,
    of: PhantomData<T>,
}

/// One that C may do without.
pub type Optional<'a, T> = Out<'a, T>;
/// One that JavaScript may get `null` in, from [`Out::set_or_zero`] or [`Error::nothing`].
pub type OrNull<'a, T> = Out<'a, T>;
/// One that holds an argument too.
pub type InOut<'a, T> = Out<'a, T>;

impl<'a, T: Described> Out<'a, T> {
    #[inline]
    pub unsafe fn new(name: &str, pointer: *mut T::C, lender: Lender<'a>) -> Result<Self> {
        Ok(Self { place: Some(sized::<T>(name, pointer)?), lender, of: PhantomData })
    }

    #[inline]
    pub unsafe fn optional(name: &str, pointer: *mut T::C, lender: Lender<'a>) -> Result<Self> {
        if pointer.is_null() {
            return Ok(Self { place: None, lender, of: PhantomData });
        }
        Self::new(name, pointer, lender)
    }

    #[inline]
    pub fn set(self, value: impl Gives<T>) -> Result {
        if let Some((start, size)) = self.place {
            let mut loan = Loan::default();
            // SAFETY: whoever made `self` vouched for the place.
            unsafe { write_sized::<T>(start, size, value.give(&mut loan)) };
            self.lender.keep(loan);
        }
        Ok(())
    }

    /// Where there is no value, C gets one that is all zero.
    #[inline]
    pub fn set_or_zero(self, value: Option<impl Gives<T>>) -> Result {
        match (value, self.place) {
            (Some(value), _) => return self.set(value),
            (None, _) if IS_JAVASCRIPT => return Err(Error::nothing(VXR_OK, "")),
            // SAFETY: as in `set`.
            (None, Some((start, size))) => unsafe { write_sized::<T>(start, size, zeroed::<T>()) },
            (None, None) => {}
        }
        Ok(())
    }
}

impl<T: FromC> InOut<'_, T> {
    /// What it holds before the call.
    pub fn get(&self, name: &str) -> Result<T> {
        let pointer = self.place.map_or(std::ptr::null(), |(start, _)| start.as_ptr().cast_const());
        // SAFETY: whoever made `self` vouched for the place, and the header says that it is read.
        unsafe { record(name, pointer.cast()) }
    }
}

/// A place for an array whose length the caller can tell beforehand.
///
/// JavaScript brings no room. It gives the place for an address and a length, and is lent the array.
pub struct Room<'a, T: Described> {
    name: &'static str,
    start: NonNull<u8>,
    capacity: usize,
    stride: usize,
    lender: Lender<'a>,
    of: PhantomData<T>,
}

impl<'a, T: Described> Room<'a, T> {
    pub unsafe fn new(
        name: &'static str,
        pointer: *mut T::C,
        capacity: usize,
        stride: Option<usize>,
        lender: Lender<'a>,
    ) -> Result<Self> {
        let (start, stride) = if IS_JAVASCRIPT {
            (checked(name, pointer)?.cast(), size_of::<T::C>())
        } else {
            strided::<T>(name, pointer, capacity, stride)?
        };
        Ok(Self { name, start, capacity, stride, lender, of: PhantomData })
    }

    /// Whether C has brought no room, as it may for a result that is called optional.
    pub fn is_absent(&self) -> bool {
        self.capacity == 0
    }

    /// The number of items, if they fit.
    pub fn check(&self, items: impl TryInto<u128>) -> Result<usize> {
        let needed = items.try_into().unwrap_or(u128::MAX);
        if IS_JAVASCRIPT && needed > MAX_JAVASCRIPT_ITEMS {
            let why = format_args!("an array holds at most {MAX_JAVASCRIPT_ITEMS} items");
            return Err(Error::new(VXR_ERROR_TOO_LARGE, why));
        }
        if !IS_JAVASCRIPT && needed > self.capacity as u128 {
            let Self { name, capacity, .. } = self;
            let why = format_args!("`{name}` needs room for {needed}, and has it for {capacity}");
            return Err(Error::new(VXR_ERROR_BUFFER_TOO_SHORT, why));
        }
        Ok(needed as usize)
    }

    pub fn set(
        self,
        items: impl IntoIterator<Item: Gives<T>, IntoIter: ExactSizeIterator>,
    ) -> Result {
        let items = items.into_iter();
        let length = self.check(items.len())?;
        let mut loan = Loan::default();
        let start = self.prepare(length, &mut loan)?;
        for (index, item) in (0..length).zip(items) {
            // SAFETY: there is room for `length` items.
            unsafe {
                write_sized::<T>(start.add(index * self.stride), self.stride, item.give(&mut loan))
            };
        }
        self.lender.keep(loan);
        Ok(())
    }

    /// Like [`Self::check`], for a result that C may do without.
    pub fn check_optional(&self, items: usize) -> Result {
        if self.is_absent() { Ok(()) } else { self.check(items).map(drop) }
    }

    /// Like [`Self::set`], for a result that C may do without.
    pub fn set_optional(
        self,
        items: impl IntoIterator<Item: Gives<T>, IntoIter: ExactSizeIterator>,
    ) -> Result {
        if self.is_absent() { Ok(()) } else { self.set(items) }
    }

    /// Where `length` items go, which have been checked to fit.
    fn prepare(&self, length: usize, loan: &mut Loan) -> Result<NonNull<u8>> {
        if !IS_JAVASCRIPT {
            return Ok(self.start);
        }
        let start = loan.try_room(length.saturating_mul(self.stride))?;
        // SAFETY: whoever made `self` vouched for the two words.
        unsafe {
            self.start.cast::<[usize; 2]>().write([start.as_ptr().expose_provenance(), length])
        };
        Ok(start)
    }
}

impl<T: Plain> Room<'_, T> {
    /// Has the library write straight into it. The items are first made zero, so `fill` should fail
    /// only for what has been checked already.
    pub fn fill<R>(
        self,
        items: impl TryInto<u128>,
        fill: impl FnOnce(&mut [T]) -> Result<R>,
    ) -> Result<R> {
        let length = self.check(items)?;
        let mut loan = Loan::default();
        let start = self.prepare(length, &mut loan)?.cast::<T>();
        // SAFETY: there is room for them, and once they are zero they are valid.
        let items = unsafe {
            start.write_bytes(0, length);
            std::slice::from_raw_parts_mut(start.as_ptr(), length)
        };
        let outcome = fill(items);
        self.lender.keep(loan);
        outcome
    }
}

impl Room<'_, u8> {
    /// Writes some bytes, and leaves the others alone. It is for C only.
    pub fn write_at(&mut self, offset: usize, bytes: &[u8]) {
        assert!(!IS_JAVASCRIPT && offset + bytes.len() <= self.capacity);
        // SAFETY: they lie within the room.
        unsafe {
            self.start.as_ptr().add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len())
        };
    }
}

/// So many that asking for them cannot use up WebAssembly's memory.
const MAX_JAVASCRIPT_ITEMS: u128 = 1 << 26;

/// A place for a list and for its length.
pub struct List<'a, T: Described>(Room<'a, T>, Out<'a, usize>);

impl<'a, T: Described> List<'a, T> {
    pub unsafe fn new(room: Room<'a, T>, count: *mut usize) -> Result<Self> {
        Ok(Self(room, Out::new("count", count, Lender::NONE)?))
    }

    /// Writes all of a list. With no room at all, it writes only the length.
    pub fn set(
        self,
        items: impl IntoIterator<Item: Gives<T>, IntoIter: ExactSizeIterator>,
    ) -> Result {
        let Self(room, count) = self;
        let items = items.into_iter();
        count.set(items.len())?;
        room.set_optional(items)
    }
}

/// A place for as many items of a queue as fit.
pub struct Take<'a, T: Described>(List<'a, T>);

impl<'a, T: Described> Take<'a, T> {
    pub unsafe fn new(room: Room<'a, T>, count: *mut usize) -> Result<Self> {
        List::new(room, count).map(Self)
    }

    pub fn limit(&self) -> usize {
        self.0.0.capacity
    }

    /// Draws as many items as fit, and no more.
    pub fn set(self, items: impl IntoIterator<Item: Gives<T>>) -> Result {
        let taken = Vec::from_iter(items.into_iter().take(self.limit()));
        self.0.set(taken)
    }
}

/// What the library has given, and the host has not yet had room for.
pub struct Queue<T>(VecDeque<T>);

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Queue<T> {
    /// The first items, up to a limit. If there are too few, it first asks for `more`.
    pub fn take(&mut self, limit: usize, more: impl FnOnce() -> Vec<T>) -> impl Iterator<Item = T> {
        if self.0.len() < limit {
            self.0.extend(more());
        }
        std::iter::from_fn(|| self.0.pop_front()).take(limit)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> From<Vec<T>> for Queue<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items.into())
    }
}

/// Fills a struct with its defaults.
pub unsafe fn init<T: Described>(pointer: *mut T::C, size: usize) -> Result {
    let start = checked("out", pointer.cast::<u32>())?.cast();
    check_size("out", "size", size)?;
    write_sized::<T>(start, size, T::defaults());
    Ok(())
}

/// A value as a callback is shown it, with its `struct_size` filled in.
pub fn shown<T: ToC>(value: &T, loan: &mut Loan) -> T::C {
    let mut c = zeroed::<T>();
    // SAFETY: `c` has the size that is given.
    unsafe { write_sized::<T>(NonNull::from(&mut c).cast(), size_of::<T::C>(), value.to_c(loan)) };
    c
}

/// Writes `size` bytes: as much of a value as fits, and zeros for any fields that we do not have.
#[inline]
unsafe fn write_sized<T: Described>(start: NonNull<u8>, size: usize, value: T::C) {
    if !T::HAS_STRUCT_SIZE {
        return start.cast::<T::C>().write(value);
    }
    let known = size.min(size_of::<T::C>());
    start.as_ptr().copy_from_nonoverlapping((&raw const value).cast(), known);
    start.add(known).write_bytes(0, size - known);
    start.cast::<u32>().write_unaligned(size as u32);
}
