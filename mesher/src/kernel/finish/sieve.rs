//! Finding the quads of a few blocks among many, with no branch for each quad.

use std::ops::Range;

use voxrt_core::BlockId;

use crate::PackedQuad;

/// Passes the quads of some blocks that look in some directions. Like a Bloom filter, it also passes
/// a few others: those of blocks that share a slot with one of these.
pub struct Sieve {
    /// For each slot, a bit for each facing that passes.
    slots: [u8; 256],
    /// The same for all slots together.
    any_slot: u8,
}

impl Sieve {
    pub const ALL_FACINGS: u8 = u8::MAX;

    pub fn new() -> Self {
        Self { slots: [0; _], any_slot: 0 }
    }

    /// `facings` has a bit for each facing's number.
    pub fn let_pass(&mut self, block: BlockId, facings: u8) {
        self.slots[slot_of(block)] |= facings;
        self.any_slot |= facings;
    }

    #[inline(always)]
    pub fn may_pass_any(&self, facing: usize) -> bool {
        (self.any_slot >> facing) & 1 != 0
    }

    /// Takes up to 64 indices from the start of `rest`, and gives those whose quads pass. All of those
    /// quads have one facing.
    #[inline(always)]
    pub fn sift(
        &self,
        quads: &[PackedQuad],
        rest: &mut Range<usize>,
        facing: usize,
    ) -> impl Iterator<Item = usize> + use<> {
        let first = rest.start;
        rest.start = rest.end.min(first + u64::BITS as usize);
        let mut passed = 0_u64;
        for quad in quads[first..rest.start].iter().rev() {
            let passes = (u64::from(self.slots[slot_of(quad.block())]) >> facing) & 1;
            passed = 2 * passed + passes;
        }
        std::iter::from_fn(move || {
            let lowest = (passed != 0).then_some(first + passed.trailing_zeros() as usize);
            passed &= passed.wrapping_sub(1);
            lowest
        })
    }
}

#[inline(always)]
fn slot_of(block: BlockId) -> usize {
    usize::from(block.0 as u8)
}
