//! A player's inventory, and where it is saved.
//!
//! An edit and the items that it spends or yields must be in one commit, and each world has a storage
//! of its own. So an inventory that follows its player is saved in whichever world it last changed in,
//! with a *version* that rises. The highest version among the worlds is the true one:
//!
//! ```text
//!   overworld   inventory/ada   version 7
//!   nether      inventory/ada   version 9    ◄── this one
//! ```
//!
//! It moves on to another world only once it is *settled*: committed where it was. Otherwise a crash
//! could keep the newer version, and lose the edit that yielded one of its items.

use voxrt_runtime::internal::{CommitsExt, NotesExt, seal, unseal};
use voxrt_runtime::storage::StorageError;

use super::hosted_world::HostedWorld;
use super::player_records::Records;
use crate::inventory::Inventory;
use crate::{Item, Slot, WorldId};

/// The inventories that follow their players, and those that a world keeps for itself.
pub const SHARED: Records<Saved> = Records { stem: "inventory", read };
pub const OWN: Records<Saved> = Records { stem: "inventory_here", read };

#[derive(Default)]
pub struct Saved {
    version: u64,
    inventory: Inventory,
}

#[derive(Debug, Default)]
pub struct Belongings {
    inventory: Inventory,
    version: u64,
    /// Whether it is one that its world keeps for itself.
    is_own: bool,
    /// The commit that has this version.
    pub commit: CommitPoint,
}

/// All that one world had been given to commit by some moment.
#[derive(Clone, Copy, Debug)]
pub struct CommitPoint {
    world: WorldId,
    mark: u64,
}

impl Default for CommitPoint {
    /// One that has been reached.
    fn default() -> Self {
        Self { world: WorldId(1), mark: 0 }
    }
}

impl CommitPoint {
    fn now(worlds: &[HostedWorld], world: WorldId) -> Self {
        Self { world, mark: worlds[world.index()].world.edit_mark() }
    }

    pub fn is_reached(self, worlds: &[HostedWorld]) -> bool {
        worlds[self.world.index()].world.has_committed(self.mark)
    }
}

impl Belongings {
    /// What a player has in a world.
    pub fn load(worlds: &[HostedWorld], world: WorldId, name: &str) -> Self {
        let hosted = &worlds[world.index()];
        if !hosted.rules.own_inventory {
            return Self::load_shared(worlds, name);
        }
        let Saved { version, inventory } = OWN.find(&hosted.world, name).1.unwrap_or_default();
        Self { inventory, version, is_own: true, commit: CommitPoint::now(worlds, world) }
    }

    /// The inventory that follows a player.
    pub fn load_shared(worlds: &[HostedWorld], name: &str) -> Self {
        let mut newest = Saved::default();
        let mut commit = CommitPoint::default();
        for (world, hosted) in (1..).map(WorldId).zip(worlds) {
            if let (_, Some(saved)) = SHARED.find(&hosted.world, name)
                && saved.version > newest.version
            {
                newest = saved;
                commit = CommitPoint::now(worlds, world);
            }
        }
        Self { inventory: newest.inventory, version: newest.version, is_own: false, commit }
    }

    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// Rises with each change.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether a change can be committed together with an edit of a world.
    pub fn may_trade_in(&self, worlds: &[HostedWorld], world: WorldId) -> bool {
        self.commit.world == self.keeper_for(worlds, world) || self.commit.is_reached(worlds)
    }

    /// Replaces the inventory of a player who is in a world, and saves it. If it is not settled, it is
    /// saved where it was.
    pub fn store(
        &mut self,
        worlds: &mut [HostedWorld],
        world: WorldId,
        name: &str,
        new: Inventory,
    ) {
        if new != self.inventory {
            let may_move = self.may_trade_in(worlds, world);
            let keeper = if may_move { self.keeper_for(worlds, world) } else { self.commit.world };
            self.inventory = new;
            self.version += 1;
            self.save(worlds, keeper, name);
        }
    }

    /// Gives each of two names the inventory that follows the other, in one commit. Both must be
    /// settled, or wait in one world.
    pub fn swap_shared(worlds: &mut [HostedWorld], world: WorldId, names: [&str; 2]) {
        let both = names.map(|name| Self::load_shared(worlds, name));
        let version = both[0].version.max(both[1].version);
        if version == 0 {
            return;
        }
        let unsettled = both.iter().find(|it| !it.commit.is_reached(worlds));
        let keeper = unsettled.map_or(both[0].keeper_for(worlds, world), |it| it.commit.world);
        for (mut belongings, name) in both.into_iter().zip(names.into_iter().rev()) {
            belongings.version = version + 1;
            belongings.save(worlds, keeper, name);
        }
    }

    /// Whether [`Self::swap_shared`] can be called.
    pub fn can_swap_shared(worlds: &[HostedWorld], names: [&str; 2]) -> bool {
        let [first, second] = names.map(|name| Self::load_shared(worlds, name).commit);
        first.world == second.world || first.is_reached(worlds) || second.is_reached(worlds)
    }

    /// The world that saves it while its player is in this one. One with no storage, such as an arena
    /// that is made anew at each start, leaves that to the first world that has one.
    fn keeper_for(&self, worlds: &[HostedWorld], world: WorldId) -> WorldId {
        let is_lasting = |hosted: &HostedWorld| hosted.world.has_storage();
        if self.is_own || is_lasting(&worlds[world.index()]) {
            return world;
        }
        worlds.iter().position(is_lasting).map_or(world, |index| WorldId(index as u32 + 1))
    }

    fn save(&mut self, worlds: &mut [HostedWorld], keeper: WorldId, name: &str) {
        let world = &mut worlds[keeper.index()].world;
        let (key, _) = if self.is_own { OWN } else { SHARED }.find(world, name);
        let filled = Vec::from_iter(self.inventory.filled());
        world.set_note(&key, Some(seal(&(self.version, filled))));
        self.commit = CommitPoint::now(worlds, keeper);
    }
}

fn read(value: &[u8], what: &str) -> Result<Saved, StorageError> {
    let damaged = || StorageError::Damaged(what.into());
    let (version, filled): (u64, Vec<(Slot, Item)>) = unseal(value, what)?;
    let mut inventory = Inventory::default();
    for (slot, item) in filled {
        inventory.set(slot, item.checked().map_err(|_| damaged())?);
    }
    // No server counts this far, and the next version must not overflow.
    if version > u64::MAX / 2 {
        return Err(damaged());
    }
    Ok(Saved { version, inventory })
}
