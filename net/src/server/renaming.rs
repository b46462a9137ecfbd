//! A player who takes another name, and stays where and what it is.

use super::belongings::{self, Belongings};
use super::players::PlayerParts;
use super::{Server, saved_players};
use crate::error::Result;
use crate::protocol::ToClient;
use crate::{ClientId, Joiner, NetError, ServerEvent, rules};

impl Server {
    /// Answers a player's request for another name.
    pub(super) fn answer_rename(&mut self, client: ClientId, name: &str) -> Result {
        let name = rules::clean_name("player", name)?;
        let answer = match self.check_new_name(client, name) {
            Ok(()) => {
                self.rename(client, name)?;
                ToClient::Renamed(name.into())
            }
            Err(error) => ToClient::RenameRefused(error.to_string()),
        };
        self.send_to(Some(client), &answer)
    }

    /// Whether a player could have joined under a name.
    fn check_new_name(&mut self, client: ClientId, name: &str) -> Result {
        let player = self.parts(client)?.player;
        let world = player.presence.world;
        let token = player.token.clone();
        self.check_claim(name, &token)?;
        if self.connections.named(name).is_some_and(|namesake| namesake != client) {
            return Err(NetError::Protocol(format!("the name `{name}` is taken")));
        }
        if !Belongings::can_swap_shared(&self.worlds, [self.player(client)?.name, name]) {
            return Err(NetError::Protocol("the server is still saving; please try again".into()));
        }
        let joiner = Joiner { client, name, world, token: &token };
        self.hooks.get().admit(&joiner).map_err(NetError::Protocol)
    }

    fn rename(&mut self, client: ClientId, name: &str) -> Result {
        let old_name = self.connections.rename(client, name)?;
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        hosted.roster.rename(player.presence.body, name);
        hosted.bodies.rename(player.presence.body, name);
        let token = player.token.clone();
        self.claim_name(name, &token);
        // With a record under the old name to swap, the new name never leads to a stale one.
        let (player, _) = self.connections.player_mut(client)?;
        let world = &mut self.worlds[player.presence.world.index()].world;
        let body = *world.body(player.presence.body)?;
        saved_players::save(world, &old_name, &body, &self.options.body);
        for hosted in &mut self.worlds {
            saved_players::BODIES.swap(&mut hosted.world, &old_name, name);
            belongings::OWN.swap(&mut hosted.world, &old_name, name);
        }
        let world = player.presence.world;
        if old_name.to_lowercase() != name.to_lowercase() {
            Belongings::swap_shared(&mut self.worlds, world, [&old_name, name]);
        }
        self.open_inventory(client)?;
        self.events.push(ServerEvent::Renamed { client, old_name });
        Ok(())
    }
}
