//! A player's slots, and the changes that it can ask for. A server makes them and a client predicts
//! them, by this one piece of code.

use std::mem::take;

use serde::{Deserialize, Serialize};

use crate::{Item, Slot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory(Box<[Item; Slot::COUNT]>);

/// What a player asks to do with its slots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ItemChange {
    /// Only in a creative world.
    Set(Slot, Item),
    Move {
        from: Slot,
        to: Slot,
        count: u8,
    },
    Drop {
        slot: Slot,
        count: u8,
    },
}

impl Default for Inventory {
    fn default() -> Self {
        Self(Box::new([Item::NONE; Slot::COUNT]))
    }
}

impl Inventory {
    pub fn items(&self) -> &[Item] {
        &*self.0
    }

    pub fn get(&self, slot: Slot) -> &Item {
        &self.0[slot.index()]
    }

    pub fn set(&mut self, slot: Slot, item: Item) {
        self.0[slot.index()] = item;
    }

    /// The slots that are not empty, with their items.
    pub fn filled(&self) -> impl Iterator<Item = (Slot, &Item)> {
        Slot::all().zip(self.items()).filter(|(_, item)| !item.is_empty())
    }

    /// The slots in which another inventory differs.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Slot> + 'a {
        Slot::all().filter(|&slot| self.get(slot) != other.get(slot))
    }

    /// Makes a change. What is dropped is just gone: a server puts that in its world.
    pub fn apply(&mut self, change: &ItemChange) {
        match *change {
            ItemChange::Set(slot, ref item) => self.set(slot, item.clone()),
            ItemChange::Move { from, to, count } => self.move_items(from, to, count),
            ItemChange::Drop { slot, count } => _ = self.take(slot, count),
        }
    }

    /// Takes up to so many items out of a slot.
    pub fn take(&mut self, slot: Slot, count: u8) -> Item {
        let stack = take(&mut self.0[slot.index()]);
        let count = count.min(stack.count);
        self.set(slot, stack.clone().count(stack.count - count));
        stack.count(count)
    }

    /// Adds items to the stacks of their kind, and then to the first empty slot but the off hand.
    /// Gives those for which there is no room.
    pub fn add(&mut self, mut items: Item) -> Item {
        for slot in Slot::all() {
            if self.get(slot).stacks_with(&items) {
                items = self.fill(slot, items);
            }
        }
        let is_free = |&slot: &Slot| slot != Slot::OFF_HAND && self.get(slot).is_empty();
        match Slot::all().find(is_free) {
            Some(slot) => self.fill(slot, items),
            None => items,
        }
    }

    /// How many of some items there is room for.
    pub fn room_for(&self, items: &Item) -> u8 {
        let room_in = |slot: Slot| match self.get(slot) {
            stack if stack.stacks_with(items) => Item::MAX_COUNT - stack.count,
            stack if stack.is_empty() && slot != Slot::OFF_HAND => Item::MAX_COUNT,
            _ => 0,
        };
        Slot::all().map(room_in).fold(0, u8::saturating_add).min(items.count)
    }

    /// Moves items to an empty slot or onto a stack of their kind. A whole stack swaps with any other.
    fn move_items(&mut self, from: Slot, to: Slot, count: u8) {
        let target = self.get(to);
        if target.is_empty() || target.stacks_with(self.get(from)) {
            let moved = self.take(from, count);
            let left_over = self.fill(to, moved);
            self.fill(from, left_over);
        } else if (1..=count).contains(&self.get(from).count) {
            self.0.swap(from.index(), to.index());
        }
    }

    /// Puts items in a slot that is empty or has their kind, and gives those that do not fit.
    fn fill(&mut self, slot: Slot, items: Item) -> Item {
        let before = self.get(slot).count;
        let fitting = items.count.min(Item::MAX_COUNT - before);
        if fitting > 0 {
            self.set(slot, items.clone().count(before + fitting));
        }
        let left_over = items.count - fitting;
        items.count(left_over)
    }
}
