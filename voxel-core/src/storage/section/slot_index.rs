//! Finding a block in a palette that is too long to search.

use foldhash::HashMap;

use crate::BlockId;

#[derive(Clone, Debug)]
pub struct SlotIndex {
    slots: HashMap<BlockId, u16>,
    /// The slots that no cell uses, the lowest last.
    free: Vec<u16>,
}

impl SlotIndex {
    pub fn of(palette: &[BlockId], counts: &[u16]) -> Self {
        let slots = HashMap::with_capacity_and_hasher(palette.len(), Default::default());
        let mut index = Self { slots, free: Vec::with_capacity(palette.len()) };
        for (slot, &count) in counts.iter().enumerate().rev() {
            if count == 0 {
                index.free.push(slot as u16);
            } else {
                index.slots.insert(palette[slot], slot as u16);
            }
        }
        index
    }

    pub fn slot_of(&self, block: BlockId) -> Option<usize> {
        self.slots.get(&block).map(|&slot| slot.into())
    }

    /// The slot that [`Self::claim`] takes next.
    pub fn free_slot(&self) -> Option<usize> {
        self.free.last().map(|&slot| slot.into())
    }

    /// Gives that slot to a block.
    pub fn claim(&mut self, block: BlockId) {
        if let Some(slot) = self.free.pop() {
            self.slots.insert(block, slot);
        }
    }

    /// Frees a block's slot, which is then the next to be claimed.
    pub fn release(&mut self, block: BlockId, slot: usize) {
        self.slots.remove(&block);
        self.free.push(slot as u16);
    }

    /// About what the index of a palette with so many slots holds on the heap.
    pub fn bytes_for(slots: usize) -> usize {
        // Their number is a power of two, which a hash table must double to have room to spare.
        size_of::<Self>() + 2 * slots * (size_of::<(BlockId, u16)>() + 1) + slots * size_of::<u16>()
    }
}
