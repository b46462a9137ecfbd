//! Where a map keeps the biomes of its sections.
//!
//! A section has only a handle of four bytes, which fits in the padding of its entry in the map. The
//! handle of one built-in biome says which, and any other leads to a slot here.

use super::table::BUILT_IN_COUNT;
use super::{Biomes, BiomesExt};

/// Stands for the biomes of a section, in one [`BiomeStore`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BiomeHandle(u32);

impl BiomeHandle {
    /// That of a section with no biomes.
    pub const NONE: Self = Self(u32::MAX);

    /// The id of the biome, if there is only one and it is built in.
    #[inline]
    pub fn only_built_in(self) -> Option<u8> {
        ((self.0 as usize) < BUILT_IN_COUNT).then_some(self.0 as u8)
    }

    fn of_slot(slot: usize) -> Self {
        Self((BUILT_IN_COUNT + slot) as u32)
    }

    #[inline]
    fn slot(self) -> Option<usize> {
        if self == Self::NONE { None } else { (self.0 as usize).checked_sub(BUILT_IN_COUNT) }
    }
}

/// The biomes of those sections that have more than one, or one that is not built in.
#[derive(Clone, Debug, Default)]
pub struct BiomeStore {
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
    /// What the biomes in the slots hold on the heap.
    heap_bytes: usize,
}

#[derive(Clone, Debug)]
struct Slot {
    /// `None` in a free slot.
    biomes: Option<Biomes>,
    /// How many sections have its handle.
    users: u32,
}

impl BiomeStore {
    #[inline]
    pub fn get(&self, handle: BiomeHandle) -> Option<&Biomes> {
        match handle.slot() {
            Some(slot) => self.slots[slot].biomes.as_ref(),
            None => handle.only_built_in().map(Biomes::built_in),
        }
    }

    /// A handle for one more section. It is one of those that `nearby` gives, if that has the same.
    pub fn add(
        &mut self,
        biomes: &Biomes,
        nearby: impl FnOnce() -> [BiomeHandle; 2],
    ) -> BiomeHandle {
        if let Some(id) = biomes.only_built_in() {
            return BiomeHandle(id.into());
        }
        for slot in nearby().into_iter().filter_map(BiomeHandle::slot) {
            if self.slots[slot].biomes.as_ref() == Some(biomes) {
                self.slots[slot].users += 1;
                return BiomeHandle::of_slot(slot);
            }
        }
        self.heap_bytes += biomes.heap_bytes();
        let filled = Slot { biomes: Some(biomes.clone()), users: 1 };
        if let Some(slot) = self.free_slots.pop() {
            self.slots[slot as usize] = filled;
            return BiomeHandle::of_slot(slot as usize);
        }
        self.slots.push(filled);
        BiomeHandle::of_slot(self.slots.len() - 1)
    }

    /// Takes back the handle of one section.
    pub fn release(&mut self, handle: BiomeHandle) {
        let Some(slot) = handle.slot() else { return };
        self.slots[slot].users -= 1;
        if self.slots[slot].users > 0 {
            return;
        }
        self.heap_bytes -= self.slots[slot].biomes.take().map_or(0, |gone| gone.heap_bytes());
        self.free_slots.push(slot as u32);
        if self.free_slots.len() == self.slots.len() {
            *self = Self::default();
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let slots = self.slots.capacity() * size_of::<Slot>();
        slots + self.free_slots.capacity() * size_of::<u32>() + self.heap_bytes
    }
}
