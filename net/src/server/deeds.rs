//! A player's actions, each checked against what the server knows before it takes effect.

use glam::DVec3;
use voxrt_core::{BlockId, BlockPos};
use voxrt_runtime::BodyId;

use super::Server;
use super::confirming::PlayerEdit;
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
        let (player, _, realm) = self.parts(client)?;
        let is_paused = realm.confirming.is_paused();
        let (world, hands, now) = (&realm.world, &mut player.hands, player.pace.steps);
        let eye = DVec3::from(world.body(player.place.body)?.eye());
        let is_within =
            |min: DVec3, max: DVec3, slack| eye.distance(eye.clamp(min, max)) <= reach + slack;
        let can_touch = |cell: BlockPos| {
            let corner = DVec3::from(cell.to_array().map(f64::from));
            is_within(corner, corner + 1.0, BLOCK_SLACK) && rules::can_be_pointed_at(world, cell)
        };
        let deed = match action {
            Action::AbortDig => {
                hands.dig = None;
                None
            }
            Action::Swing(_) => {
                let swings = realm.swings.entry(player.place.body).or_default();
                *swings = swings.wrapping_add(1);
                None
            }
            Action::Release => {
                let released = hands.in_use.take().map(|(hand, item, since)| ServerEvent::Did {
                    client,
                    world: player.place.world,
                    deed: Deed::Release { hand, item, ticks: now - since },
                });
                self.events.extend(released);
                None
            }
            _ if !player.actions.spend(1) => None,
            Action::StartDig(position, _) => {
                hands.dig = None;
                can_touch(position).then_some(Deed::StartDig { position })
            }
            Action::Break(position) => {
                let block = world.get_block(position);
                let dig =
                    hands.dig.take().filter(|&(cell, dug, _)| (cell, dug) == (position, block));
                let spent = dig.map_or(0, |(.., since)| now - since);
                let needed = hands.mining.ticks(world.blocks().hardness(block));
                let is_done = needed.is_some_and(|needed| spent >= needed.into());
                (is_done && can_touch(position)).then_some(Deed::Break { position, block })
            }
            Action::Place { hand, target, face, block } => {
                let held = hands.held(hand).block.as_ref().filter(|&held| *held == block);
                let block = held.and_then(|name| world.blocks().find_saved_name(name));
                block.filter(|_| can_touch(target)).and_then(|block| {
                    let bodies = world.bodies().map(|(_, body)| body);
                    let position = rules::placement(world, (target, face), block, bodies)?;
                    Some(Deed::Place { position, block, hand })
                })
            }
            Action::Use { hand, target } => {
                let target = target.filter(|&(cell, _)| can_touch(cell));
                Some(Deed::Use { hand, item: hands.held(hand).id, target })
            }
            Action::Hit(id) => {
                let bounds = world.body(BodyId(id)).map(|body| body.bounds());
                let is_near =
                    bounds.is_ok_and(|(min, max)| is_within(min.into(), max.into(), BODY_SLACK));
                (is_near && BodyId(id) != player.place.body)
                    .then_some(Deed::Hit { body: BodyId(id) })
            }
        };
        match deed {
            Some(Deed::Break { .. } | Deed::Place { .. }) if is_paused => {
                self.remind_of_pause(client);
                Ok(())
            }
            Some(deed) if self.does(client, deed.clone())? => self.carry_out(client, deed),
            _ => Ok(()),
        }
    }

    fn carry_out(&mut self, client: ClientId, deed: Deed) -> Result {
        let (player, _, realm) = self.parts(client)?;
        let (hands, now) = (&mut player.hands, player.pace.steps);
        let edit: Option<(BlockPos, BlockId)> = match deed {
            Deed::Break { position, block } => {
                Some((position, rules::remains(realm.world.blocks(), block)))
            }
            Deed::Place { position, block, .. } => Some((position, block)),
            Deed::StartDig { position } => {
                hands.dig = Some((position, realm.world.get_block(position), now));
                None
            }
            Deed::Use { hand, item, .. } => {
                hands.in_use = hands.held(hand).sustained.then_some((hand, item, now));
                None
            }
            _ => None,
        };
        let Some((position, after)) = edit else { return Ok(()) };
        match realm.world.set_block(position, after) {
            Ok(before) => {
                let earlier_action = player.last_action;
                let edit = PlayerEdit { client, earlier_action, deed, position, before, after };
                realm.confirming.add_player_edit(edit);
            }
            // A world at its memory limit refuses the edit, which then did not happen.
            Err(_) => _ = self.events.pop(),
        }
        Ok(())
    }
}
