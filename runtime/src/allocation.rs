//! Turning a lack of memory into an error, where the caller has chosen how much a call needs.
//!
//! Rust aborts the process when an allocation fails, and a large call makes thousands of small ones
//! that cannot each be checked. So it first asks the allocator for all that it may need in one piece,
//! and gives that back untouched. If the allocator refuses, the call fails with nothing changed.

use voxrt_core::internal::try_allocating;

use crate::WorldError;
use crate::error::Result;

/// Calls that need less than this are not checked: any call may need as much.
pub(crate) const LARGE_BYTES: usize = 1 << 20;

/// Whether the allocator can give this many bytes.
#[inline]
pub fn check_allocatable(bytes: usize) -> Result {
    if bytes < LARGE_BYTES {
        return Ok(());
    }
    try_allocating(bytes).map_err(|_| WorldError::OutOfMemory)
}

/// Whether the allocator can give room for so many items of a size.
#[inline]
pub(crate) fn check_allocatable_items(count: usize, item_bytes: usize) -> Result {
    check_allocatable(count.saturating_mul(item_bytes))
}

/// Checks ahead for a call that learns only as it goes how much it needs.
#[derive(Debug, Default)]
pub struct GrowthCheck {
    /// The call may hold this many bytes before the allocator is asked again.
    checked_bytes: usize,
}

impl GrowthCheck {
    /// Whether a call that holds this many bytes may go on. The allocator is asked each time that
    /// they have grown by half, for enough to grow so again and to move a list that outgrows its place.
    pub fn check(&mut self, held_bytes: usize) -> Result {
        if held_bytes > self.checked_bytes {
            self.checked_bytes = held_bytes.saturating_add(held_bytes / 2);
            check_allocatable(self.checked_bytes)?;
        }
        Ok(())
    }
}
