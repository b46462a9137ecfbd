//! What meshing needs to know of the blocks that it meets, gathered from the table once a section.

use voxrt_core::internal::TraitsExt;
use voxrt_core::{BlockId, BlockTable, Layer};

use super::baked::BakedModel;

#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub block: BlockId,
    pub model: &'a BakedModel,
    pub cull_group: u32,
    pub layer: Layer,
    /// Whether no light enters its own cell.
    pub is_dark: bool,
    /// Whether it [hides](Self::hides) what it covers of another of itself.
    pub hides_its_twin: bool,
}

impl Look<'_> {
    /// Whether it hides what it covers of a neighbour, whose cull group is asked for only if need be.
    #[inline(always)]
    pub fn hides(&self, neighbour: impl FnOnce() -> u32) -> bool {
        self.layer == Layer::Opaque || (self.cull_group != 0 && self.cull_group == neighbour())
    }
}

const SLOTS: usize = 64;

/// The looks that were last asked for.
pub struct Looks<'a> {
    table: &'a BlockTable,
    slots: [Option<Look<'a>>; SLOTS],
}

impl<'a> Looks<'a> {
    #[inline(always)]
    pub fn new(table: &'a BlockTable) -> Self {
        Self { table, slots: [None; _] }
    }

    #[inline(always)]
    pub fn get(&mut self, block: BlockId) -> &Look<'a> {
        let slot = &mut self.slots[block_slot::<SLOTS>(block)];
        if slot.as_ref().is_none_or(|look| look.block != block) {
            return Self::refill(slot, self.table, block);
        }
        slot.as_ref().expect("just checked")
    }

    #[inline(never)]
    fn refill<'s>(
        slot: &'s mut Option<Look<'a>>,
        table: &'a BlockTable,
        block: BlockId,
    ) -> &'s Look<'a> {
        let traits = table.traits(block);
        slot.insert(Look {
            block,
            model: BakedModel::of(table.model(block)),
            cull_group: traits.cull_group(),
            layer: traits.layer,
            hides_its_twin: traits.layer == Layer::Opaque || traits.cull_group() != 0,
            is_dark: traits.opacity >= 15,
        })
    }
}

/// Where a block belongs in a cache of so many slots, which is a power of two.
#[inline(always)]
pub fn block_slot<const SLOTS: usize>(block: BlockId) -> usize {
    /// 2³² divided by the golden ratio, for Fibonacci hashing.
    const SPREAD: u32 = 0x9E37_79B9;
    (block.0.wrapping_mul(SPREAD) >> (u32::BITS - SLOTS.ilog2())) as usize
}
