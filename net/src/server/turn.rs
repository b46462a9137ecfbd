//! One player's part of a tick: its controls and its requests, in the order that it sent them.

use voxrt_physics::Look;
use voxrt_runtime::internal::WindowsExt;

use super::Server;
use crate::error::Result;
use crate::internal::ServerWorldsExt;
use crate::limits::CREDIT_TICKS;
use crate::protocol::{Control, Down, Up};
use crate::{ClientId, Deed, NetError, ServerEvent, Slot, rules};

/// What a line of chat, and a new start of the stream, take from their allowances, in ticks.
const CHAT_COST: u32 = 20;
const RESTART_COST: u32 = 10;
/// The ticks in a row that may end with controls waiting for credit.
const MOST_LAG: u32 = 20;

impl Server {
    pub(super) fn take_turn(&mut self, client: ClientId) -> Result {
        let Ok((player, ..)) = self.parts(client) else { return Ok(()) };
        player.pace.credit = (player.pace.credit + 1).min(CREDIT_TICKS + 1);
        match player.pace.grace.checked_sub(1) {
            Some(left) => player.pace.grace = left,
            None => player.pace.silence = player.pace.silence.saturating_add(1),
        }
        for allowance in [&mut player.actions, &mut player.chat, &mut player.restarts] {
            allowance.refill();
        }
        while let Some(message) = self.next_message(client)? {
            self.handle(client, message)?;
        }

        let (player, link, realm) = self.parts(client)?;
        match player.inbox.front() {
            // No more may come in while some waits, which bounds the inbox by one burst.
            None => {
                link.refill();
                player.pace.lag = 0;
            }
            Some(Up::Control(_)) => player.pace.lag += 1,
            Some(_) => {}
        }
        // The server has lost time, or the client's clock is fast. The controls would wait for ever,
        // and all that the player does would be that much late.
        if player.pace.lag > MOST_LAG {
            player.start_afresh();
        }
        if player.pace.silence > CREDIT_TICKS {
            // Once is enough: a client could never catch up with an epoch that rose every tick.
            if player.pace.silence == CREDIT_TICKS + 1 {
                player.raise_epoch();
            }
            player.pace.credit -= 1;
            let Look { yaw, pitch } = realm.world.body(player.place.body)?.look();
            self.step(client, &Control { yaw, pitch, ..Control::default() })?;
        }
        self.keep_out_of_gaps(client)?;
        let (player, _, realm) = self.parts(client)?;
        let position = realm.world.body(player.place.body)?.position;
        player.place.stream.follow(position, player.view)?;
        // The world's window lies where the stream's does, so that it holds all that is sent.
        let window = player.place.stream.window().clone();
        Ok(realm.world.set_window(player.place.viewer, window)?)
    }

    /// The next message, unless it must wait for a later tick.
    fn next_message(&mut self, client: ClientId) -> Result<Option<Up>> {
        let player = self.parts(client)?.0;
        let may_go = match player.inbox.front() {
            Some(Up::Control(control)) => {
                control.epoch != player.pace.epoch || player.pace.credit > 0
            }
            Some(Up::Resync(_) | Up::ChangeWorld(_) | Up::Respawn) => {
                player.restarts.spend(RESTART_COST)
            }
            Some(Up::SetView(_) | Up::ResetInput) => player.restarts.spend(RESTART_COST / 2),
            _ => true,
        };
        Ok(player.inbox.pop_front_if(|_| may_go))
    }

    fn handle(&mut self, client: ClientId, message: Up) -> Result {
        let (player, link, realm) = self.parts(client)?;
        match message {
            Up::Control(control) if control.epoch == player.pace.epoch => {
                let pace = &mut player.pace;
                (pace.applied, pace.silence, pace.grace) = (control.number, 0, 0);
                (pace.credit, pace.steps) = (pace.credit - 1, pace.steps + 1);
                self.step(client, &control)?;
            }
            Up::Control(_) | Up::Hello(..) | Up::Ack(_) => {}
            Up::Action(number, action) => {
                self.act(client, action)?;
                let player = self.parts(client)?.0;
                player.last_action = player.last_action.max(number);
            }
            Up::Select(slot) if slot == Slot::OFF_HAND => {
                return Err(NetError::Protocol("the off hand's slot cannot be selected".into()));
            }
            Up::Select(slot) => player.hands.selected = slot,
            Up::Look { yaw, pitch } => {
                realm.world.body_mut(player.place.body)?.set_look(Look { yaw, pitch })?;
            }
            Up::SetItem(slot, item) => {
                let is_known = item
                    .block
                    .as_deref()
                    .is_none_or(|name| realm.world.blocks().find_saved_name(name).is_some());
                let is_allowed = is_known
                    && player.actions.spend(1)
                    && self.does(client, Deed::SetItem { slot, item: item.clone() })?;
                let (player, link, _) = self.parts(client)?;
                match is_allowed {
                    true => player.hands.items[slot.index()] = item,
                    false => link.send(&Down::Item(slot, player.hands.items[slot.index()].clone())),
                }
            }
            Up::SetView(radii) => self.parts(client)?.0.view = self.view_of(radii)?,
            Up::Resync(generation) if generation <= player.place.stream.generation => {
                player.restart_stream(realm)?;
            }
            Up::Resync(_) => {}
            Up::ResetInput => player.raise_epoch(),
            Up::Respawn => {
                if self.does(client, Deed::Respawn)? {
                    self.respawn(client)?;
                }
            }
            Up::ChangeWorld(name) => match self.find_world(&name) {
                Ok(world) if self.does(client, Deed::ChangeWorld { world })? => {
                    self.move_to_world(client, world)?;
                }
                Ok(_) => {}
                Err(error) => {
                    self.parts(client)?.1.send(&Down::Chat { from: None, text: error.to_string() })
                }
            },
            Up::Chat(_) if !player.chat.spend(CHAT_COST) => {
                link.send(&Down::Chat { from: None, text: "Please write more slowly.".into() });
            }
            Up::Chat(text) => {
                let (from, text) =
                    (Some(player.name.clone()), rules::clean_chat(&text)?.to_owned());
                if self.does(client, Deed::Chat { text: text.clone() })? {
                    self.send_to(None, &Down::Chat { from, text })?;
                }
            }
            Up::Custom(bytes) => {
                rules::check_custom(&bytes)?;
                self.events.push(ServerEvent::Custom { client, bytes });
            }
        }
        Ok(())
    }

    fn step(&mut self, client: ClientId, control: &Control) -> Result {
        let (player, _, realm) = self.parts(client)?;
        let mut body = *realm.world.body(player.place.body)?;
        // A client that has the ground may not hang in the air by saying that it has not.
        let waits = control.has(Control::WAITS)
            && player.place.stream.lacked_surroundings(realm, &body, control.seen);
        let events = rules::step(&realm.world, &mut body, control, waits)?;
        let world_id = player.place.world;
        let body_id = player.place.body;
        let world = &mut self.realms[world_id.index()].world;
        if !waits {
            self.hooks.get().after_step(client, world, &mut body, &events);
        }
        *world.body_mut(body_id)? = body;
        Ok(())
    }

    /// Asks the game whether a player may do a thing, and if so records that it did.
    pub(super) fn does(&mut self, client: ClientId, deed: Deed) -> Result<bool> {
        let world = self.player(client)?.world;
        let is_allowed = self.hooks.get().allow(client, world, &deed);
        self.events.extend(is_allowed.then_some(ServerEvent::Did { client, world, deed }));
        Ok(is_allowed)
    }
}
