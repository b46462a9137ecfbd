//! The part of a tick in which worlds stream and save, and players hear how that has gone.

use std::time::Duration;

use voxrt_runtime::internal::{CommitsExt, Pace, StreamingExt};

use super::Server;
use super::confirming::PlayerEdit;
use super::edits::EditsByColumn;
use super::hosted_world::HostedWorld;
use super::players::PlayerParts;
use super::saved_players;
use crate::error::Result;
use crate::protocol::ToClient;
use crate::{ClientId, ServerEvent, WorldId, rules};

/// How often players' bodies are saved, and what has failed is tried again.
const TICKS_BETWEEN_SAVES: u64 = 20;
/// Many players are saved in groups of this many, a tick apart.
const SAVES_PER_TICK: usize = 128;
/// A player who is held back again is reminded why after this many ticks.
const TICKS_BETWEEN_NOTICES: u64 = 100;
/// The longest that a tick waits for the commits of its players' edits, all worlds together.
const COMMIT_PATIENCE: Duration = Duration::from_millis(10);

const PAUSED: &str = "The world cannot be saved, so edits are refused until it can.";
const GAP: &str = "The world ahead cannot be loaded, so you cannot go there.";
const RESUMED: &str = "The world can be saved again, and edits are allowed.";

impl Server {
    /// Saves every player, and commits every world. Dropping the server does the same, but can only
    /// report a failure as dropping a world does.
    ///
    /// # Errors
    /// The first world whose storage fails. The others are committed all the same.
    pub fn flush(&mut self) -> Result {
        self.save_players();
        let mut outcome = Ok(());
        for hosted in &mut self.worlds {
            let flushed = hosted.world.flush();
            outcome = outcome.and(flushed);
        }
        Ok(outcome?)
    }

    /// Has each world's source work.
    pub(super) fn stream_worlds(&mut self) {
        let phase = (self.tick % TICKS_BETWEEN_SAVES) as usize;
        let is_due = |index: usize| index / SAVES_PER_TICK % TICKS_BETWEEN_SAVES as usize == phase;
        self.save_some_players(&is_due);
        for hosted in &mut self.worlds {
            hosted.world.stream(Pace::Tick { retries: phase == 0 });
        }
    }

    /// Saves the players that `is_due` picks by their places in the list.
    fn save_some_players(&mut self, is_due: &dyn Fn(usize) -> bool) {
        for (_, player) in self.connections.players().enumerate().filter(|&(at, _)| is_due(at)) {
            let world = &mut self.worlds[player.presence.world.index()].world;
            if let Ok(&body) = world.body(player.presence.body) {
                saved_players::save(world, &player.name, &body, &self.options.body);
            }
        }
    }

    /// Gives what the players of each world may now be shown.
    pub(super) fn confirm_edits(&mut self) -> Vec<EditsByColumn> {
        self.await_player_edits();
        let ids: Vec<_> = self.worlds().map(|(id, _)| id).collect();
        ids.into_iter().map(|id| self.advance_world(id)).collect()
    }

    /// Gives commits on other threads a moment, so that most edits are confirmed in their own tick.
    /// Until then a client predicts its moves without the edit, and each such tick is a correction.
    fn await_player_edits(&mut self) {
        let is_awaited = |hosted: &&mut HostedWorld| hosted.confirming.has_fresh_player_edits();
        let awaited: Vec<_> = self.worlds.iter_mut().filter(is_awaited).collect();
        let share = COMMIT_PATIENCE / awaited.len().max(1) as u32;
        for hosted in awaited {
            hosted.world.await_commit_for(share);
        }
    }

    /// Tells a player that edits are refused, if they are.
    pub(super) fn remind_of_pause(&mut self, client: ClientId) {
        if self.parts(client).is_ok_and(|parts| parts.hosted.confirming.is_paused()) {
            self.remind(client, PAUSED);
        }
    }

    /// A body waits while a section near it is absent. If that one cannot be loaded, the body would
    /// wait for ever, so it is put back where it last had all around it.
    pub(super) fn keep_out_of_gaps(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let world = &hosted.world;
        let body = world.body(player.presence.body)?;
        let needed = rules::needed_sections(world, body);
        let mut absent = needed.filter(|&pos| !world.map().contains(pos)).peekable();
        if absent.peek().is_none() {
            player.presence.last_safe_position = Some(body.position);
        } else if absent.any(|pos| world.has_failed_to_load(pos.column()))
            && let Some(position) = player.presence.last_safe_position
            && position != body.position
        {
            self.teleport(client, position)?;
            self.remind(client, GAP);
        }
        Ok(())
    }

    /// Sends a player a notice, unless it has had one just now.
    pub(super) fn remind(&mut self, client: ClientId, text: &str) {
        let tick = self.tick;
        if let Ok(PlayerParts { player, link, .. }) = self.parts(client)
            && player.reminded.is_none_or(|then| tick >= then + TICKS_BETWEEN_NOTICES)
        {
            player.reminded = Some(tick);
            link.send(&ToClient::notice(text));
        }
    }

    fn advance_world(&mut self, world: WorldId) -> EditsByColumn {
        let hosted = &mut self.worlds[world.index()];
        let was_paused = hosted.confirming.is_paused();
        let outcome = hosted.confirming.advance(&mut hosted.world, &mut hosted.shown);
        let is_paused = hosted.confirming.is_paused();
        while let Some(error) = hosted.world.take_source_error() {
            self.events.push(ServerEvent::Failed { world, error });
        }
        hosted.sounds.clear();
        for PlayerEdit { client, overwrites, sound, .. } in outcome.confirmed {
            hosted.sounds.push((client, sound));
            if let Ok((player, _)) = self.connections.player_mut(client)
                && player.presence.world == world
            {
                for overwrite in overwrites {
                    player.presence.stream.note_own_edit(overwrite.position.section());
                }
            }
        }
        for PlayerEdit { client, deed, .. } in outcome.undone {
            self.events.push(ServerEvent::Undone { client, world, deed });
        }
        if is_paused != was_paused {
            let event = if is_paused {
                ServerEvent::Paused { world }
            } else {
                ServerEvent::Resumed { world }
            };
            self.events.push(event);
            self.tell_of_pause(world, is_paused);
        }
        outcome.edits.by_column()
    }

    fn tell_of_pause(&mut self, world: WorldId, is_paused: bool) {
        let text = if is_paused { PAUSED } else { RESUMED };
        for (player, link) in self.connections.players_mut() {
            if player.presence.world == world {
                player.reminded = is_paused.then_some(self.tick);
                link.send(&ToClient::notice(text));
            }
        }
    }
}

/// Saving players, for a host that commits worlds itself.
#[easy_ext::ext(ServerSavingExt)]
pub impl Server {
    /// Notes the body of every player in its world, for the next commit.
    fn save_players(&mut self) {
        self.save_some_players(&|_| true);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.save_players();
    }
}
