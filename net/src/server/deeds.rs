//! A player's actions, each checked against what the server knows before it takes effect.
//!
//! An *action* is what a client asks for. One that passes the checks becomes a [`Deed`], which the
//! game's hook may still refuse.

use glam::DVec3;
use voxrt_core::internal::ResolvingExt;
use voxrt_core::{BlockId, BlockPos};
use voxrt_runtime::{BodyId, World};

use super::Server;
use super::confirming::PlayerEdit;
use super::player::{Player, StartedDig, StartedUse};
use super::players::PlayerParts;
use crate::error::Result;
use crate::protocol::Action;
use crate::{ClientId, Deed, ServerEvent, rules};

/// What the server adds to a player's reach. A client aims at a shape, which may leave its cell,
/// and at bodies where they were a moment ago.
const BLOCK_SLACK: f64 = 1.0;
const BODY_SLACK: f64 = 3.0;

impl Server {
    /// Does an action, or does nothing: the client learns of a refusal from its answer.
    pub(super) fn act(&mut self, client: ClientId, action: Action) -> Result {
        let reach = self.options.reach;
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        match action {
            Action::AbortDig => player.hands.dig = None,
            Action::Swing(_) => {
                let swings = hosted.swings.entry(player.presence.body).or_default();
                *swings = swings.wrapping_add(1);
            }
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
                let Some(deed) = checked_deed(action, player, &reach) else { return Ok(()) };
                let is_edit = matches!(deed, Deed::Break { .. } | Deed::Place { .. });
                if is_edit && hosted.confirming.is_paused() {
                    self.remind_of_pause(client);
                } else if self.allow_and_record(client, deed.clone())? {
                    self.carry_out(client, deed)?;
                }
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, client: ClientId, deed: Deed) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let since = player.controls.steps;
        match deed {
            Deed::Break { position, block } => {
                let remains = rules::remains(hosted.world.blocks(), block);
                self.edit(client, deed, position, remains)?;
            }
            Deed::Place { position, block, .. } => self.edit(client, deed, position, block)?,
            Deed::StartDig { position } => {
                let block = hosted.world.get_block(position);
                player.hands.dig = Some(StartedDig { position, block, since });
            }
            Deed::Use { hand, item, .. } => {
                let is_sustained = player.hands.held(hand).sustained;
                player.hands.in_use = is_sustained.then_some(StartedUse { hand, item, since });
            }
            _ => {}
        }
        Ok(())
    }

    /// Changes a cell for a deed that has just been recorded. Players see that once it is committed.
    fn edit(&mut self, client: ClientId, deed: Deed, position: BlockPos, after: BlockId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let Ok(before) = hosted.world.set_block(position, after) else {
            // A world at its memory limit refuses the edit, so the deed did not happen after all.
            self.events.pop();
            return Ok(());
        };
        let earlier_action = player.last_action;
        let edit = PlayerEdit { client, earlier_action, deed, position, before, after };
        hosted.confirming.add_player_edit(edit);
        Ok(())
    }
}

/// What a player can touch from where it stands.
struct Reach<'a> {
    world: &'a World,
    eye: DVec3,
    distance: f64,
}

impl Reach<'_> {
    fn touches_block(&self, cell: BlockPos) -> bool {
        let corner = DVec3::from(cell.to_array().map(f64::from));
        self.distance_to_box(corner, corner + 1.0) <= self.distance + BLOCK_SLACK
            && rules::can_be_pointed_at(self.world, cell)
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

/// The deed that an action comes to, if it passes the server's own checks. Starting a dig or
/// breaking a block ends the dig in progress, whether it passes or not.
fn checked_deed(action: Action, player: &mut Player, reach: &Reach<'_>) -> Option<Deed> {
    let world = reach.world;
    let hands = &mut player.hands;
    match action {
        Action::StartDig(position, _) => {
            hands.dig = None;
            reach.touches_block(position).then_some(Deed::StartDig { position })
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
            Some(Deed::Break { position, block })
        }
        Action::Place { hand, target, face, block: name } => {
            let is_held = hands.held(hand).block.as_ref() == Some(&name);
            if !is_held || !reach.touches_block(target) {
                return None;
            }
            let block = world.blocks().find_saved_name(&name)?;
            let bodies = world.bodies().map(|(_, body)| body);
            let position = rules::placement(world, target, face, block, bodies)?;
            Some(Deed::Place { position, block, hand })
        }
        Action::Use { hand, target } => {
            let target = target.filter(|&(cell, _)| reach.touches_block(cell));
            Some(Deed::Use { hand, item: hands.held(hand).id, target })
        }
        Action::Hit(id) => {
            let body = BodyId(id);
            if body == player.presence.body || !reach.touches_body(body) {
                return None;
            }
            Some(Deed::Hit { body })
        }
        Action::AbortDig | Action::Release | Action::Swing(_) => None,
    }
}
