//! A player's inventory as its client may see it: the latest that is committed.
//!
//! Each State carries the slots that have changed since the last State that the client has
//! acknowledged. So a message that is lost needs no request to mend it.

use super::belongings::{Belongings, CommitPoint};
use super::hosted_world::HostedWorld;
use crate::inventory::Inventory;
use crate::protocol::InventoryNews;
use crate::{Slot, WorldId};

#[derive(Debug, Default)]
pub struct ShownInventory {
    /// `None` until one is committed.
    shown: Option<Snapshot>,
    /// The next, which waits for its commit.
    sealed: Option<(Snapshot, CommitPoint)>,
    /// By slot, the tick in which it last changed.
    changed_at: Vec<u64>,
    /// The last tick in which anything did.
    last_news: u64,
}

#[derive(Debug)]
struct Snapshot {
    inventory: Inventory,
    version: u64,
    /// The number of the last action that it reflects.
    answered: u64,
}

impl ShownInventory {
    pub fn inventory(&self) -> Option<&Inventory> {
        self.shown.as_ref().map(|shown| &shown.inventory)
    }

    /// Ends a tick. `answered` is the last action that has concerned the inventory.
    pub fn advance(&mut self, worlds: &[HostedWorld], live: &Belongings, answered: u64, tick: u64) {
        self.confirm(worlds, tick);
        let is_current = |it: &Snapshot| (it.version, it.answered) == (live.version(), answered);
        if self.sealed.is_none() && !self.shown.as_ref().is_some_and(is_current) {
            let inventory = live.inventory().clone();
            let snapshot = Snapshot { inventory, version: live.version(), answered };
            self.sealed = Some((snapshot, live.commit));
            self.confirm(worlds, tick);
        }
    }

    /// What a client may lack that has the State of the tick `acknowledged`.
    pub fn news(&self, world: WorldId, acknowledged: u64) -> Option<InventoryNews> {
        let shown = self.shown.as_ref().filter(|_| self.last_news > acknowledged)?;
        let changed = Slot::all().filter(|slot| self.changed_at[slot.index()] > acknowledged);
        let slots = changed.map(|slot| (slot, shown.inventory.get(slot).clone())).collect();
        Some(InventoryNews { world: world.0, answered: shown.answered, slots })
    }

    fn confirm(&mut self, worlds: &[HostedWorld], tick: u64) {
        let Some((next, _)) = self.sealed.take_if(|(_, commit)| commit.is_reached(worlds)) else {
            return;
        };
        match &self.shown {
            Some(shown) => {
                for slot in shown.inventory.differences(&next.inventory) {
                    self.changed_at[slot.index()] = tick;
                }
            }
            None => self.changed_at = vec![tick; Slot::COUNT],
        }
        self.last_news = tick;
        self.shown = Some(next);
    }
}
