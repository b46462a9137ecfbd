//! A client's inventory: what the server has last said, and on that the changes that it has yet to answer.

use std::collections::VecDeque;

use super::Client;
use crate::error::Result;
use crate::inventory::{Inventory, ItemChange};
use crate::protocol::{PlayerState, ToServer};
use crate::{ClientEvent, Hand, Item, NetError, Slot};

/// A change that has no answer after this many ticks was lost, and is no longer shown.
const PATIENCE_TICKS: u64 = 100;

#[derive(Debug)]
pub struct Items {
    /// What the player is shown.
    pub predicted: Inventory,
    pub is_creative: bool,
    confirmed: Inventory,
    /// The earliest first.
    pending: VecDeque<Pending>,
    /// What the host has set while there was no session, to ask for when there is one.
    unsent: Vec<(Slot, Item)>,
    /// The id of the world whose inventory has last come on this connection.
    world: Option<u32>,
    /// The tick of the last State that was taken in.
    tick: u64,
}

#[derive(Debug)]
struct Pending {
    action: u64,
    change: ItemChange,
    /// The States that have come since it was asked for.
    age: u64,
}

impl Default for Items {
    fn default() -> Self {
        Self {
            predicted: Inventory::default(),
            is_creative: true,
            confirmed: Inventory::default(),
            pending: VecDeque::new(),
            unsent: Vec::new(),
            world: None,
            tick: 0,
        }
    }
}

impl Items {
    /// Starts on a new connection. The slots stay as they are shown until the server has sent its own.
    pub fn restart(&mut self) {
        self.confirmed = self.predicted.clone();
        self.pending.clear();
        self.world = None;
        self.tick = 0;
    }

    /// Shows a change until the server has answered an action.
    pub fn predict(&mut self, action: u64, change: ItemChange) {
        self.predicted.apply(&change);
        self.pending.push_back(Pending { action, change, age: 0 });
    }

    fn replay(&self) -> Inventory {
        let mut inventory = self.confirmed.clone();
        self.pending.iter().for_each(|pending| inventory.apply(&pending.change));
        inventory
    }
}

impl Client {
    /// Puts an item in a slot, in a creative world. A server that refuses it puts its own back. Before
    /// the client has joined, this waits until it has.
    pub fn set_item(&mut self, slot: Slot, item: Item) -> Result {
        let item = item.checked()?;
        item.block_in(self.mirror.world.blocks())?;
        if self.session.is_none() {
            self.items.unsent.retain(|(earlier, _)| *earlier != slot);
            self.items.unsent.push((slot, item.clone()));
            self.items.predicted.set(slot, item);
            return Ok(());
        }
        if self.items.tick > 0 && !self.items.is_creative {
            return Err(NetError::Invalid("in this world, items must be gathered".into()));
        }
        self.ask_for(ItemChange::Set(slot, item))
    }

    /// Moves up to `count` items from one slot to another. Into an empty slot, that splits their stack.
    /// Onto a stack of their kind, it adds as many as fit. Onto any other, it swaps the two, but only if
    /// `count` takes the whole stack.
    pub fn move_items(&mut self, from: Slot, to: Slot, count: u8) -> Result {
        self.ask_for(ItemChange::Move { from, to, count })
    }

    /// Throws up to `count` items of a slot where the player looks. Anyone can pick them up.
    pub fn drop_items(&mut self, slot: Slot, count: u8) -> Result {
        let has_any = count > 0 && !self.items.predicted.get(slot).is_empty();
        self.ask_for(ItemChange::Drop { slot, count })?;
        if has_any {
            self.stage.swing();
        }
        Ok(())
    }

    /// What a hand holds.
    pub(super) fn held(&self, hand: Hand) -> &Item {
        self.items.predicted.get(self.hands.selected.for_hand(hand))
    }

    /// Shows that the action which has just been sent spends one of what a hand holds.
    pub(super) fn predict_spending(&mut self, hand: Hand) {
        if !self.items.is_creative {
            let slot = self.hands.selected.for_hand(hand);
            self.items.predict(self.hands.last_action, ItemChange::Drop { slot, count: 1 });
            self.output.push_event(ClientEvent::ItemChanged { slot });
        }
    }

    /// Asks for the items that were set before the client had joined.
    pub(super) fn send_unsent_items(&mut self) -> Result {
        let unsent = std::mem::take(&mut self.items.unsent);
        unsent.into_iter().try_for_each(|(slot, item)| self.ask_for(ItemChange::Set(slot, item)))
    }

    /// Takes in what a State says of the inventory.
    pub(super) fn take_items(&mut self, state: &PlayerState) -> Result {
        let items = &mut self.items;
        if state.tick <= items.tick {
            return Ok(());
        }
        items.tick = state.tick;
        items.is_creative = state.is_creative;
        items.pending.iter_mut().for_each(|pending| pending.age += 1);
        let has_expired = items.pending.front().is_some_and(|it| it.age > PATIENCE_TICKS);
        if state.inventory.is_none() && !has_expired {
            return Ok(());
        }
        let answered = state.inventory.as_ref().map_or(0, |news| news.answered);
        items.pending.retain(|pending| pending.action > answered && pending.age <= PATIENCE_TICKS);
        for (slot, item) in state.inventory.iter().flat_map(|news| &news.slots) {
            items.confirmed.set(*slot, item.clone().checked()?);
        }
        let replayed = items.replay();
        let before = std::mem::replace(&mut items.predicted, replayed);
        let last_world = items.world;
        items.world = state.inventory.as_ref().map(|news| news.world).or(last_world);
        if last_world.is_none() && items.world.is_some() {
            self.bring_along(&before)?;
        }
        for slot in before.differences(&self.items.predicted) {
            self.output.push_event(ClientEvent::ItemChanged { slot });
        }
        if self.items.world != last_world {
            self.output.push_event(ClientEvent::InventoryLoaded);
        }
        Ok(())
    }

    /// A player who comes back to a creative server that has nothing of it, as after the restart of one
    /// with no storage, keeps what it had.
    fn bring_along(&mut self, had: &Inventory) -> Result {
        let is_new_here = self.items.predicted.filled().next().is_none();
        if !self.items.is_creative || !is_new_here || self.hands.last_action > 0 {
            return Ok(());
        }
        had.filled().try_for_each(|(slot, item)| self.ask_for(ItemChange::Set(slot, item.clone())))
    }

    fn ask_for(&mut self, change: ItemChange) -> Result {
        if self.session.is_none() {
            return Err(NetError::NotJoined);
        }
        let in_use = self.hands.in_use.map(|hand| (hand, self.held(hand).clone()));
        self.hands.last_action += 1;
        self.output.send(&ToServer::Items(self.hands.last_action, change.clone()));
        self.items.predict(self.hands.last_action, change);
        if in_use.is_some_and(|(hand, item)| !self.held(hand).stacks_with(&item)) {
            self.end_use();
        }
        Ok(())
    }
}
