//! A player's actions, each checked against what the server knows before it takes effect.
//!
//! An *action* is what a client asks for. One that passes the checks becomes a [`Deed`], which the
//! game's hook may still refuse.

use glam::DVec3;
use voxrt_core::BlockPos;
use voxrt_core::internal::ResolvingExt;
use voxrt_runtime::{BodyId, World};

use super::Server;
use super::confirming::PlayerEdit;
use super::drops::BulkyBodies;
use super::player::{Player, StartedDig, StartedUse};
use super::players::PlayerParts;
use crate::editing::{Edit, Editing, Trade, can_be_pointed_at};
use crate::error::Result;
use crate::protocol::{Action, SentSound};
use crate::{ClientId, Deed, Hand, Item, ServerEvent, WorldRules};

/// What the server adds to a player's reach. A client aims at a shape, which may leave its cell,
/// and at bodies where they were a moment ago.
const BLOCK_SLACK: f64 = 1.0;
const BODY_SLACK: f64 = 3.0;

impl Server {
    /// Does an action, or does nothing: the client learns of a refusal from its answer.
    pub(super) fn act(&mut self, client: ClientId, action: Action) -> Result {
        let reach = self.options.reach;
        let editing = Editing::new(self.options.updates);
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        match action {
            Action::AbortDig => player.hands.dig = None,
            Action::Swing(_) => hosted.bodies.swing(player.presence.body),
            Action::Release => {
                if let Some(StartedUse { hand, item, since }) = player.hands.in_use.take() {
                    let deed = Deed::Release { hand, item, ticks: player.controls.steps - since };
                    let world = player.presence.world;
                    self.events.push(ServerEvent::Did { client, world, deed });
                }
            }
            action => {
                if !player.actions.spend(1) {
                    return Ok(());
                }
                let eye = hosted.world.body(player.presence.body)?.eye().into();
                let reach = Reach { world: &hosted.world, eye, distance: reach };
                let Some((deed, edit)) = checked_deed(action, player, &reach, editing) else {
                    return Ok(());
                };
                let traded = edit.as_ref().filter(|edit| trades(edit, hosted.rules));
                if edit.is_some() && hosted.confirming.is_paused() {
                    self.remind_of_pause(client);
                } else if traded.map_or(Ok(true), |edit| self.may_trade_for(client, edit))?
                    && self.allow_and_record(client, deed.clone())?
                {
                    match edit {
                        Some(edit) => self.edit(client, deed, editing, &edit)?,
                        None => self.carry_out(client, deed)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, client: ClientId, deed: Deed) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let since = player.controls.steps;
        match deed {
            Deed::StartDig { position } => {
                let block = hosted.world.get_block(position);
                player.hands.dig = Some(StartedDig { position, block, since });
            }
            Deed::Use { hand, item, .. } => {
                let is_sustained = player.held(hand).sustained;
                player.hands.in_use = is_sustained.then_some(StartedUse { hand, item, since });
            }
            _ => {}
        }
        Ok(())
    }

    /// Makes the edit of a deed that has just been recorded. Players see that once it is committed.
    fn edit(&mut self, client: ClientId, deed: Deed, editing: Editing, edit: &Edit) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let Ok(overwrites) = editing.apply(&mut hosted.world, edit) else {
            // A world at its memory limit refuses the edit, so the deed did not happen after all.
            self.events.pop();
            return Ok(());
        };
        let earlier_action = player.last_action;
        let (kind, block) = edit.sound;
        let block = hosted.world.blocks().name(block);
        let sound = SentSound { kind, cell: edit.first_write().0, block, is_own: false };
        let has_traded = trades(edit, hosted.rules);
        if has_traded {
            let spent = match deed {
                Deed::Place { hand, .. } => Some(player.hands.selected.for_hand(hand)),
                _ => None,
            };
            self.trade_for(client, edit, spent, &overwrites)?;
        }
        let edit =
            PlayerEdit { client, earlier_action, deed, editing, overwrites, sound, has_traded };
        self.parts(client)?.hosted.confirming.add_player_edit(edit);
        Ok(())
    }
}

/// Whether an edit spends or yields items.
fn trades(edit: &Edit, rules: WorldRules) -> bool {
    !rules.creative && edit.trade != Trade::Nothing
}

/// What a player can touch from where it stands.
struct Reach<'a> {
    world: &'a World,
    eye: DVec3,
    distance: f64,
}

impl Reach<'_> {
    fn touches_block(&self, cell: BlockPos) -> bool {
        self.touches_cell(cell) && can_be_pointed_at(self.world, cell)
    }

    fn touches_cell(&self, cell: BlockPos) -> bool {
        let corner = DVec3::from(cell.to_array().map(f64::from));
        self.distance_to_box(corner, corner + 1.0) <= self.distance + BLOCK_SLACK
    }

    fn touches_body(&self, id: BodyId) -> bool {
        let Ok(body) = self.world.body(id) else { return false };
        let (min, max) = body.bounds();
        self.distance_to_box(min.into(), max.into()) <= self.distance + BODY_SLACK
    }

    fn distance_to_box(&self, min: DVec3, max: DVec3) -> f64 {
        self.eye.distance(self.eye.clamp(min, max))
    }
}

/// The deed that an action comes to, with its edit, if it passes the server's own checks. Starting a
/// dig or breaking a block ends the dig in progress, whether it passes or not.
fn checked_deed(
    action: Action,
    player: &mut Player,
    reach: &Reach<'_>,
    editing: Editing,
) -> Option<(Deed, Option<Edit>)> {
    let world = reach.world;
    let hands = &mut player.hands;
    match action {
        Action::StartDig(position, _) => {
            hands.dig = None;
            reach.touches_block(position).then_some((Deed::StartDig { position }, None))
        }
        Action::Break(position) => {
            let block = world.get_block(position);
            let ticks_dug = match hands.dig.take() {
                Some(dig) if dig.position == position && dig.block == block => {
                    player.controls.steps - dig.since
                }
                _ => 0,
            };
            let ticks_needed = hands.mining.ticks(world.blocks().hardness(block))?;
            if ticks_dug < ticks_needed.into() || !reach.touches_block(position) {
                return None;
            }
            let data = world.get_data(position).map(|data| data.bytes().to_vec());
            Some((Deed::Break { position, block, data }, Some(Edit::breaking(world, position))))
        }
        Action::Place { hand, click, block: name } => {
            let is_held = player.held(hand).block.as_ref() == Some(&name);
            if !is_held || !reach.touches_cell(click.cell) {
                return None;
            }
            let held = world.blocks().find_saved_name(&name)?;
            let edit = editing.placing(world, held, &click.to_click()?, &BulkyBodies(world))?;
            let (position, block) = edit.first_write();
            Some((Deed::Place { position, block, hand, other_cell: edit.other_cell }, Some(edit)))
        }
        Action::UseBlock(click) => {
            let click = click.to_click().filter(|click| reach.touches_block(click.cell))?;
            let edit = editing.using(world, click.cell, click.yaw)?;
            let target = Some((click.cell, click.face));
            Some((Deed::Use { hand: Hand::Main, item: Item::NONE.id, target }, Some(edit)))
        }
        Action::TakeFluid(hand, position) => {
            if !player.held(hand).takes_fluid || !reach.touches_cell(position) {
                return None;
            }
            let (edit, fluid) = Edit::taking_fluid(world, position)?;
            Some((Deed::Break { position, block: fluid, data: None }, Some(edit)))
        }
        Action::Use { hand, target } => {
            let target = target.filter(|&(cell, _)| reach.touches_block(cell));
            Some((Deed::Use { hand, item: player.held(hand).id, target }, None))
        }
        Action::Hit(id) => {
            let body = BodyId(id);
            if body == player.presence.body || !reach.touches_body(body) {
                return None;
            }
            Some((Deed::Hit { body }, None))
        }
        Action::AbortDig | Action::Release | Action::Swing(_) => None,
    }
}
