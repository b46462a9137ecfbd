//! Turns running out of memory into an error, where a caller chose the size.
//!
//! Rust aborts when an allocation fails, unless it was made with `try_reserve`. A large edit makes a
//! few small allocations for each section, and those cannot be tried. So after each megabyte it tries
//! to allocate two more, and frees them at once: if that works, the next megabyte will too.

use std::collections::TryReserveError;
use std::hint::black_box;

use crate::EditError;

/// The bytes that may be allocated between two tries.
const STRIDE: usize = 1 << 20;
/// An edit that allocates less than this makes no try at all.
const SMALL_EDIT: usize = 64 << 10;

pub(super) fn out_of_memory(_: TryReserveError) -> EditError {
    EditError::OutOfMemory
}

/// Whether the allocator can give this many bytes in one piece. They are given back untouched.
#[inline(never)]
pub fn try_allocating(bytes: usize) -> Result<(), EditError> {
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(bytes);
    // The compiler may leave out an allocation that nothing uses, and take it to have succeeded.
    black_box(&mut trial);
    outcome.map_err(out_of_memory)
}

/// The bytes that an edit may still allocate before it must try again.
pub struct Headroom(usize);

impl Headroom {
    /// For an edit that has allocated nothing yet.
    #[expect(clippy::new_without_default, reason = "it is not API")]
    pub fn new() -> Self {
        Self(SMALL_EDIT)
    }

    /// Checks that these bytes can be allocated, with room to spare.
    pub fn expect(&mut self, bytes: usize) -> Result<(), EditError> {
        if self.deduct(bytes) { Ok(()) } else { self.renew(bytes) }
    }

    /// Adds an item to a list, and counts the bytes that it has on the heap.
    pub fn push<T>(
        &mut self,
        list: &mut Vec<T>,
        item: T,
        heap_bytes: usize,
    ) -> Result<(), EditError> {
        let old_capacity = list.capacity();
        list.try_reserve(1).map_err(out_of_memory)?;
        list.push(item);
        let growth = (list.capacity() - old_capacity) * size_of::<T>();
        if self.deduct(growth + heap_bytes) { Ok(()) } else { self.renew(0) }
    }

    fn deduct(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.0;
        self.0 = self.0.saturating_sub(bytes);
        fits
    }

    #[cold]
    fn renew(&mut self, expected: usize) -> Result<(), EditError> {
        try_allocating(expected.saturating_add(2 * STRIDE))?;
        self.0 = STRIDE;
        Ok(())
    }
}
