//! All that changes a player's inventory: its own requests, its edits, what it picks up, and the game.
//!
//! Each changes the inventory and the world in one step, with no commit between. A commit takes all
//! notes and bodies at once, and the sections that are tied to them.

use glam::DVec3;
use voxrt_core::BlockPos;
use voxrt_core::internal::ResolvingExt;
use voxrt_runtime::BodyId;
use voxrt_runtime::internal::{CommitsExt, Overwrite};

use super::belongings::{self, Belongings};
use super::players::PlayerParts;
use super::shown_inventory::ShownInventory;
use super::{Server, drops, gathering};
use crate::editing::{Edit, Trade};
use crate::error::Result;
use crate::inventory::{Inventory, ItemChange};
use crate::limits::MAX_DROPS_IN_A_COLUMN;
use crate::protocol::{ToClient, middle_of};
use crate::{ClientId, Deed, Item, Slot};

/// The ticks in which a player cannot pick up what it has thrown.
const THROWER_WAIT_TICKS: u64 = 40;
/// The blocks a tick at which it throws, ahead and up.
const THROW_SPEED: f64 = 0.3;
const THROW_LIFT: f64 = 0.1;
/// How far below its eyes a player lets go.
const THROW_DROP: f64 = 0.3;
/// How far around its box a player picks items up, along the ground and up and down.
const PICKING_REACH: DVec3 = DVec3::new(1.0, 0.5, 1.0);
/// The ticks between two searches for items that have fallen out of their worlds.
const TICKS_BETWEEN_RESCUES: u64 = 20;

const LOST: &str = "Your saved inventory is damaged, so some of it may be missing.";
const LITTERED: &str = "Too many items lie here already.";

impl Server {
    /// Puts an item in a player's slot. Its client sees that once it is committed.
    pub fn set_item(&mut self, client: ClientId, slot: Slot, item: Item) -> Result {
        let item = item.checked()?;
        item.block_in(self.parts(client)?.hosted.world.blocks())?;
        self.change_inventory(client, &mut |inventory| inventory.set(slot, item.clone()))
    }

    /// Gives a player the inventory that it has in the world that it is in.
    pub(super) fn open_inventory(&mut self, client: ClientId) -> Result {
        let (player, link) = self.connections.player_mut(client)?;
        let world = player.presence.world;
        player.belongings = Belongings::load(&self.worlds, world, &player.name);
        player.shown_inventory = ShownInventory::default();
        let hosted = &self.worlds[world.index()];
        let records = if hosted.rules.own_inventory { belongings::OWN } else { belongings::SHARED };
        if records.is_lost(&hosted.world, &player.name) {
            link.send(&ToClient::notice(LOST));
        }
        Ok(())
    }

    /// Makes a change that a player has asked for, or does nothing: its next State tells it which.
    pub(super) fn change_items(&mut self, client: ClientId, change: ItemChange) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        if !player.actions.spend(1) {
            return Ok(());
        }
        match change {
            ItemChange::Set(slot, item) => {
                let item = item.checked()?;
                let is_known = |name: &str| hosted.world.blocks().find_saved_name(name).is_some();
                let is_possible =
                    hosted.rules.creative && item.block.as_deref().is_none_or(is_known);
                let deed = Deed::SetItem { slot, item: item.clone() };
                if is_possible && self.allow_and_record(client, deed)? {
                    self.set_item(client, slot, item)?;
                }
                Ok(())
            }
            ItemChange::Move { .. } => self.change_inventory(client, &mut |it| it.apply(&change)),
            ItemChange::Drop { slot, count } => self.throw(client, slot, count),
        }
    }

    /// Whether a player may make an edit that spends or yields items. If its inventory is full, there
    /// must be room on the ground.
    pub(super) fn may_trade_for(&mut self, client: ClientId, edit: &Edit) -> Result<bool> {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let (cell, _) = edit.first_write();
        let blocks = hosted.world.blocks();
        let gain = match edit.trade {
            Trade::Scoops(fluid) => Item::block(blocks.block_name(fluid)),
            Trade::Yields => gathering::worth(blocks, hosted.world.get_block(cell)),
            Trade::Spends | Trade::Nothing => Item::NONE,
        };
        let fits = player.belongings.inventory().room_for(&gain) == gain.count;
        Ok(self.may_trade(client)? && (fits || self.may_drop(client, cell)?))
    }

    /// Spends and yields the items of an edit that has just been made.
    pub(super) fn trade_for(
        &mut self,
        client: ClientId,
        edit: &Edit,
        spent: Option<Slot>,
        overwrites: &[Overwrite],
    ) -> Result {
        let world = &mut self.parts(client)?.hosted.world;
        let mut gains = gathering::yields(world.blocks(), overwrites);
        if let Trade::Scoops(fluid) = edit.trade {
            gains.push(Item::block(world.blocks().block_name(fluid)));
        }
        for overwrite in overwrites {
            world.tie_to_notes(overwrite.position.section());
        }
        self.change_inventory(client, &mut |inventory| {
            if let Some(slot) = spent {
                inventory.take(slot, 1);
            }
            for items in &mut gains {
                *items = inventory.add(items.clone());
            }
        })?;
        let middle = middle_of(edit.first_write().0);
        let world = &mut self.parts(client)?.hosted.world;
        for items in gains.iter().filter(|items| !items.is_empty()) {
            world.add_body(drops::body_of(items, middle, DVec3::Y * THROW_LIFT)?);
        }
        Ok(())
    }

    /// Has a player pick up the dropped items that it touches, as far as it has room.
    pub(super) fn pick_up(&mut self, client: ClientId) -> Result {
        let tick = self.tick;
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        player.thrown.retain(|&(_, since)| tick < since + THROWER_WAIT_TICKS);
        let (min, max) = hosted.world.body(player.presence.body)?.bounds();
        let min = DVec3::from(min) - PICKING_REACH;
        let mut near = hosted.bodies.drops_in(min, DVec3::from(max) + PICKING_REACH);
        near.retain(|&id| player.thrown.iter().all(|&(thrown, _)| thrown != id));
        if near.is_empty() || !self.may_trade(client)? {
            return Ok(());
        }
        near.into_iter().try_for_each(|body| self.pick_up_one(client, body))
    }

    /// Puts items that have fallen out of their world at its spawn, so that none is lost.
    pub(super) fn rescue_drops(&mut self) {
        if !self.tick.is_multiple_of(TICKS_BETWEEN_RESCUES) {
            return;
        }
        for hosted in &mut self.worlds {
            let spawn = hosted.world.spawn();
            for id in hosted.bodies.drops_below(hosted.void_height()) {
                if let Ok(body) = hosted.world.body_mut(id) {
                    _ = body.set_position(spawn).and_then(|()| body.set_velocity([0.0; 3]));
                }
            }
        }
    }

    fn pick_up_one(&mut self, client: ClientId, body: BodyId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        // Another player may have taken it in this tick.
        let Some(lying) = hosted.world.body_info(body).ok().and_then(drops::items_of) else {
            return Ok(());
        };
        let count = player.belongings.inventory().room_for(&lying);
        let item = lying.clone().count(count);
        if count == 0
            || !self.allow_and_record(client, Deed::PickUp { body, item: item.clone() })?
        {
            return Ok(());
        }
        let rest = lying.clone().count(lying.count - count);
        drops::leave(&mut self.parts(client)?.hosted.world, body, &rest)?;
        self.change_inventory(client, &mut |inventory| _ = inventory.add(item.clone()))
    }

    fn throw(&mut self, client: ClientId, slot: Slot, count: u8) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let thrower = hosted.world.body(player.presence.body)?;
        let stack = player.belongings.inventory().get(slot);
        let item = stack.clone().count(count.min(stack.count));
        let hand = DVec3::from(thrower.eye()) - DVec3::Y * THROW_DROP;
        let velocity =
            DVec3::from(thrower.look().direction()) * THROW_SPEED + DVec3::Y * THROW_LIFT;
        let body = drops::body_of(&item, hand, velocity)?;
        let may_throw = !item.is_empty()
            && self.may_trade(client)?
            && self.may_drop(client, BlockPos::containing(hand.into()))?
            && self.allow_and_record(client, Deed::Drop { slot, item })?;
        if !may_throw {
            return Ok(());
        }
        let tick = self.tick;
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        player.thrown.push((hosted.world.add_body(body), tick));
        hosted.bodies.swing(player.presence.body);
        self.change_inventory(client, &mut |inventory| _ = inventory.take(slot, count))
    }

    /// Whether items may pass between a player and its world now.
    fn may_trade(&mut self, client: ClientId) -> Result<bool> {
        let (player, _) = self.connections.player_mut(client)?;
        let world = player.presence.world;
        let is_paused = self.worlds[world.index()].confirming.is_paused();
        Ok(!is_paused && player.belongings.may_trade_in(&self.worlds, world))
    }

    /// Whether there is room for one more dropped item near a cell. If not, the player is told.
    fn may_drop(&mut self, client: ClientId, cell: BlockPos) -> Result<bool> {
        let lying = self.parts(client)?.hosted.bodies.drop_count(cell.section().column());
        if lying >= MAX_DROPS_IN_A_COLUMN {
            self.remind(client, LITTERED);
        }
        Ok(lying < MAX_DROPS_IN_A_COLUMN)
    }

    fn change_inventory(
        &mut self,
        client: ClientId,
        change: &mut dyn FnMut(&mut Inventory),
    ) -> Result {
        let (player, _) = self.connections.player_mut(client)?;
        let mut inventory = player.belongings.inventory().clone();
        change(&mut inventory);
        let world = player.presence.world;
        player.belongings.store(&mut self.worlds, world, &player.name, inventory);
        Ok(())
    }
}
