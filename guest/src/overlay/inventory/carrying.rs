//! Moving items with the cursor.
//!
//! A client's items are always in slots. So what the cursor *carries* stays where it is until it is put
//! down, and is only shown as if it had left. A request that the client refuses changes nothing.

use voxrt_net::{Client, Item, Slot};

use super::layout::all_slots;
use crate::stacks::{HOTBAR_SLOTS, are_alike};

/// Which button has clicked.
#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    /// It takes or puts all.
    Left,
    /// It takes half, or puts one.
    Right,
}

#[derive(Clone)]
pub struct Carried {
    pub items: Item,
    /// The slot that still has them, unless they are from the library.
    pub source: Option<Slot>,
}

impl Carried {
    pub fn from_slot(client: &Client, slot: Slot, click: Click) -> Option<Self> {
        let stack = stack_in(client, slot);
        let count = if click == Click::Left { stack.count } else { stack.count.div_ceil(2) };
        Self { items: stack, source: Some(slot) }.with_count(count)
    }

    pub fn from_library(stack: &Item, click: Click) -> Option<Self> {
        let count = if click == Click::Left { stack.count } else { 1 };
        Self { items: stack.clone(), source: None }.with_count(count)
    }

    /// What is left of it, now that the server may have changed its slot.
    pub fn checked(self, client: &Client) -> Option<Self> {
        let Some(source) = self.source else { return Some(self) };
        let stack = stack_in(client, source);
        let left = if are_alike(&stack, &self.items) { stack.count } else { 0 };
        let count = self.items.count.min(left);
        self.with_count(count)
    }

    /// Puts items in a slot, and gives what is still carried.
    pub fn put(self, client: &mut Client, slot: Slot, click: Click) -> Option<Self> {
        let there = stack_in(client, slot);
        let count = self.count_for(click);
        if self.source == Some(slot) {
            return self.without(count);
        }
        if there.is_empty() || are_alike(&there, &self.items) {
            let fitting = count.min(Item::MAX_COUNT.saturating_sub(there.count));
            _ = match self.source {
                Some(source) => client.move_items(source, slot, fitting),
                None => client.set_item(slot, self.items.clone().count(there.count + fitting)),
            };
            return self.without(fitting);
        }
        match self.source {
            // A part of a stack cannot swap, as the other stack would have no slot to go to.
            Some(source) if self.items.count < stack_in(client, source).count => Some(self),
            Some(source) => client.move_items(source, slot, self.items.count).err().map(|_| self),
            None => {
                client.set_item(slot, self.items).ok()?;
                Some(Self { items: there, source: None })
            }
        }
    }

    /// Throws items into the world. Those from the library only vanish.
    pub fn throw(self, client: &mut Client, click: Click) -> Option<Self> {
        let count = self.count_for(click);
        if let Some(source) = self.source {
            _ = client.drop_items(source, count);
        }
        self.without(count)
    }

    /// Gives it back to the library.
    pub fn destroy(self, client: &mut Client) {
        if let Some(source) = self.source {
            let stack = stack_in(client, source);
            let left = stack.count.saturating_sub(self.items.count);
            _ = client.set_item(source, stack.count(left));
        }
    }

    fn count_for(&self, click: Click) -> u8 {
        if click == Click::Left { self.items.count } else { 1 }
    }

    fn without(self, count: u8) -> Option<Self> {
        let left = self.items.count.saturating_sub(count);
        self.with_count(left)
    }

    fn with_count(self, count: u8) -> Option<Self> {
        let items = self.items.count(count);
        (!items.is_empty()).then_some(Self { items, ..self })
    }
}

/// Moves a stack from the hotbar to the storage, or from elsewhere to the hotbar. It fills up stacks
/// of its kind first.
pub fn move_across(client: &mut Client, from: Slot) {
    let moved = stack_in(client, from);
    let targets = all_slots().filter(|&slot| slot != Slot::OFF_HAND);
    let targets = Vec::from_iter(targets.filter(|&slot| is_in_hotbar(slot) != is_in_hotbar(from)));
    let has_room = |stack: &Item| are_alike(stack, &moved) && stack.count < Item::MAX_COUNT;
    let partners = targets.iter().filter(|&&slot| has_room(&stack_in(client, slot)));
    let empty = targets.iter().find(|&&slot| stack_in(client, slot).is_empty());
    for target in Vec::from_iter(partners.chain(empty).copied()) {
        if !stack_in(client, from).is_empty() {
            _ = client.move_items(from, target, Item::MAX_COUNT);
        }
    }
}

/// Puts a stack from the library in the first empty slot, or else in the selected one.
pub fn take_new(client: &mut Client, stack: Item) {
    let is_free = |&slot: &Slot| slot != Slot::OFF_HAND && stack_in(client, slot).is_empty();
    let slot = all_slots().find(is_free).unwrap_or(client.hands().selected);
    _ = client.set_item(slot, stack);
}

/// Exchanges the stacks of two slots. Two of one kind are joined in the second.
pub fn swap(client: &mut Client, one: Slot, other: Slot) {
    let [from, to] = if stack_in(client, one).is_empty() { [other, one] } else { [one, other] };
    if from != to {
        _ = client.move_items(from, to, Item::MAX_COUNT);
    }
}

pub fn stack_in(client: &Client, slot: Slot) -> Item {
    client.hands().items[slot.index()].clone()
}

fn is_in_hotbar(slot: Slot) -> bool {
    slot.index() < HOTBAR_SLOTS
}
