//! One player's part of a tick: its controls and its requests, in the order that it sent them.

use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, Look, StepEvents};
use voxrt_runtime::BodyId;
use voxrt_runtime::internal::WindowsExt;

use super::Server;
use super::player::CHAT_COST;
use super::players::PlayerParts;
use crate::error::Result;
use crate::limits::{CREDIT_TICKS, TIMEOUT_TICKS};
use crate::protocol::{Action, Control, ToClient, ToServer};
use crate::{ClientId, Deed, NetError, ServerEvent, rules};

/// The ticks in a row that may end with controls waiting for credit.
const MOST_LAG: u32 = 20;

impl Server {
    pub(super) fn take_turn(&mut self, client: ClientId) -> Result {
        let Ok(PlayerParts { player, hosted, .. }) = self.parts(client) else { return Ok(()) };
        player.begin_tick();
        hosted.uploads.remove_outdated(&mut hosted.world, &player.presence);
        self.make_room(client)?;
        while let Some(message) = self.parts(client)?.player.next_message() {
            self.handle(client, message)?;
        }
        self.check_lag(client)?;
        self.step_if_silent(client)?;
        self.keep_out_of_gaps(client)?;
        self.rescue_from_void(client)?;
        self.pick_up(client)?;
        self.change_skin(client)?;
        self.show_appearance(client)?;
        self.follow_with_view(client)
    }

    /// Looks at what a player's inbox has left for later ticks.
    fn check_lag(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, link, .. } = self.parts(client)?;
        match player.inbox.front() {
            // No more may come in while some waits, which bounds the inbox by one burst.
            None => {
                link.refill();
                player.controls.lag = 0;
            }
            Some(message) if message.control().is_some() => player.controls.lag += 1,
            Some(_) => {}
        }
        // The server has lost time, or the client's clock is fast. The controls would wait for ever,
        // and all that the player does would be that much late.
        if player.controls.lag > MOST_LAG {
            player.raise_epoch_with_grace();
        }
        Ok(())
    }

    /// Steps the body of a player who sends no controls, so that it cannot hang in the air. One with
    /// its own ground stays where it is: its host has paused.
    fn step_if_silent(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        if player.controls.silence <= CREDIT_TICKS || player.presence.own_steps.is_some() {
            return Ok(());
        }
        // Once is enough: a client could never catch up with an epoch that rose every tick.
        if player.controls.silence == CREDIT_TICKS + 1 {
            player.raise_epoch();
        }
        player.controls.credit -= 1;
        let Look { yaw, pitch } = hosted.world.body(player.presence.body)?.look();
        self.step(client, &Control { yaw, pitch, ..Control::default() })
    }

    fn follow_with_view(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let position = hosted.world.body(player.presence.body)?.position;
        // The world's window lies where the stream's does, so that it holds all that is sent.
        if let Some(window) = player.presence.stream.follow(position, player.view)? {
            hosted.world.set_window(player.presence.viewer, window.clone())?;
        }
        Ok(())
    }

    fn handle(&mut self, client: ClientId, message: ToServer) -> Result {
        let PlayerParts { player, link, hosted } = self.parts(client)?;
        match message {
            ToServer::Control(control) if control.epoch == player.controls.epoch => {
                player.controls.count(&control);
                self.step(client, &control)?;
            }
            ToServer::Played(played) if played.control.epoch == player.controls.epoch => {
                self.take_played(client, &played)?;
            }
            ToServer::Upload(upload) if player.presence.own_steps.is_some() => {
                link.refund(upload.shapes.len());
                hosted.uploads.take(&mut hosted.world, &player.presence, &upload)?;
            }
            ToServer::Control(_)
            | ToServer::Played(_)
            | ToServer::Upload(_)
            | ToServer::Hello(..)
            | ToServer::Ack(_)
            | ToServer::Skin(_)
            | ToServer::ResyncOthers(_) => {}
            ToServer::Action(number, action) => {
                if matches!(action, Action::Place { .. }) && !hosted.rules.creative {
                    player.last_item_action = player.last_item_action.max(number);
                }
                self.act(client, action)?;
                let player = self.parts(client)?.player;
                player.last_action = player.last_action.max(number);
            }
            ToServer::Select(slot) if !slot.is_in_hotbar() => {
                return Err(NetError::Protocol("only a slot of the hotbar can be selected".into()));
            }
            ToServer::Select(slot) => player.hands.selected = slot,
            ToServer::Look { yaw, pitch } => {
                hosted.world.body_mut(player.presence.body)?.set_look(Look { yaw, pitch })?;
            }
            ToServer::Items(number, change) => {
                player.last_item_action = player.last_item_action.max(number);
                self.change_items(client, change)?;
            }
            ToServer::WantSkin(body) => self.send_skin(client, BodyId(body))?,
            ToServer::SetView(view) => self.parts(client)?.player.view = self.allowed_view(view)?,
            ToServer::Resync(generation) if generation <= player.presence.stream.generation => {
                player.restart_stream(hosted)?;
            }
            ToServer::Resync(_) => {}
            ToServer::ResetInput => player.raise_epoch(),
            ToServer::Respawn => {
                if self.allow_and_record(client, Deed::Respawn)? {
                    self.respawn(client)?;
                }
            }
            ToServer::ChangeWorld(name) => match self.find_world(&name) {
                Ok(world) if self.allow_and_record(client, Deed::ChangeWorld { world })? => {
                    self.move_to_world(client, world)?;
                }
                Ok(_) => {}
                Err(error) => self.parts(client)?.link.send(&ToClient::notice(error.to_string())),
            },
            ToServer::Rename(name) => self.answer_rename(client, &name)?,
            ToServer::Chat(_) if !player.chat.spend(CHAT_COST) => {
                link.send(&ToClient::notice("Please write more slowly."));
            }
            ToServer::Chat(text) => {
                let from = Some(player.name.clone());
                let text = rules::clean_chat(&text)?.to_owned();
                if self.allow_and_record(client, Deed::Chat { text: text.clone() })? {
                    self.send_to(None, &ToClient::Chat { from, text })?;
                }
            }
            ToServer::Custom(bytes) => {
                rules::check_custom(&bytes)?;
                self.events.push(ServerEvent::Custom { client, bytes });
            }
        }
        Ok(())
    }

    pub(super) fn step(&mut self, client: ClientId, control: &Control) -> Result {
        // A client that is still connected has all that was sent longer ago than the timeout.
        let seen = control.seen.max(self.tick.saturating_sub(TIMEOUT_TICKS));
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let mut body = *hosted.world.body(player.presence.body)?;
        // A client that has the ground may not hang in the air by saying that it has not.
        let waits = control.has(Control::WAITS)
            && player.presence.stream.lacked_surroundings(hosted, &body, seen);
        let events = rules::step(&hosted.world, &mut body, control, waits)?;
        self.finish_step(client, body, (!waits).then_some(&events))
    }

    /// Gives a player the body that a control has left. The game sees it first, unless it only turned.
    pub(super) fn finish_step(
        &mut self,
        client: ClientId,
        mut body: Body,
        events: Option<&StepEvents>,
    ) -> Result {
        let player = self.parts(client)?.player;
        let world_id = player.presence.world;
        let body_id = player.presence.body;
        let world = &mut self.worlds[world_id.index()].world;
        if let Some(events) = events {
            self.hooks.get().after_step(client, world, &mut body, events);
        }
        *world.body_mut(body_id)? = body;
        Ok(())
    }

    /// Asks the game whether a player may do a thing, and if so records that it did.
    pub(super) fn allow_and_record(&mut self, client: ClientId, deed: Deed) -> Result<bool> {
        let world = self.player(client)?.world;
        let is_allowed = self.hooks.get().allow(client, world, &deed);
        if is_allowed {
            self.events.push(ServerEvent::Did { client, world, deed });
        }
        Ok(is_allowed)
    }
}
