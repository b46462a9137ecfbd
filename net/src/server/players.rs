//! What a game asks of a server's players, and does to them.

use voxrt_physics::Body;
use voxrt_runtime::BodyId;

use super::Server;
use super::connection_list::Connection;
use super::hosted_world::HostedWorld;
use super::link::Link;
use super::player::{Arrival, Player, Presence};
use crate::error::Result;
use crate::protocol::{ToClient, encode};
use crate::{ClientId, Item, Mining, NetError, WorldId, rules};

/// What a server knows of a player, from [`Server::player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerInfo<'a> {
    /// Its name.
    pub name: &'a str,
    /// The world that it is in.
    pub world: WorldId,
    /// The id of its body in that world.
    pub body: BodyId,
    /// What is in each slot, by [`Slot::index`](crate::Slot::index).
    pub items: &'a [Item],
    /// Whether it has been sent all of its view.
    pub has_whole_view: bool,
    /// The bytes that its connection has been given to send.
    pub bytes_sent: u64,
}

/// All of a server that concerns one player, borrowed at once.
pub(super) struct PlayerParts<'a> {
    pub player: &'a mut Player,
    pub link: &'a mut Link,
    pub hosted: &'a mut HostedWorld,
}

impl Server {
    /// Every player, the earliest first.
    pub fn players(&self) -> impl Iterator<Item = ClientId> + '_ {
        self.connections.players().map(|player| player.client)
    }

    /// Who a player is, where it is and what it holds.
    pub fn player(&self, client: ClientId) -> Result<PlayerInfo<'_>> {
        let Connection { player: Some(player), link, .. } = self.connections.get(client)? else {
            return Err(NetError::NoSuchClient(client));
        };
        Ok(PlayerInfo {
            name: &player.name,
            world: player.presence.world,
            body: player.presence.body,
            items: player.belongings.inventory().items(),
            has_whole_view: player.presence.stream.is_complete,
            bytes_sent: link.bytes_sent,
        })
    }

    /// A player's body.
    pub fn body(&self, client: ClientId) -> Result<&Body> {
        let PlayerInfo { world, body, .. } = self.player(client)?;
        Ok(self.world(world)?.body(body)?)
    }

    /// A player's body, to push or to give effects. To move it far, use [`Self::teleport`].
    pub fn body_mut(&mut self, client: ClientId) -> Result<&mut Body> {
        let PlayerInfo { world, body, .. } = self.player(client)?;
        Ok(self.world_mut(world)?.body_mut(body)?)
    }

    /// Puts a player somewhere, at rest. The controls that are on their way are dropped.
    pub fn teleport(&mut self, client: ClientId, position: [f64; 3]) -> Result {
        let body = self.body_mut(client)?;
        body.set_position(position)?;
        body.set_velocity([0.0; 3])?;
        let player = self.parts(client)?.player;
        player.presence.needs_room = false;
        player.raise_epoch_with_grace();
        Ok(())
    }

    /// Teleports a player to the spawn of its world, or beside it if another stands there.
    pub fn respawn(&mut self, client: ClientId) -> Result {
        let spawn = self.parts(client)?.hosted.world.spawn();
        self.teleport(client, spawn)?;
        self.parts(client)?.player.presence.needs_room = true;
        self.make_room(client)
    }

    /// Moves a player to another world: to where it last was there, or else to the spawn.
    pub fn move_to_world(&mut self, client: ClientId, world: WorldId) -> Result {
        let name = self.player(client)?.name.to_owned();
        if self.player(client)?.world == world {
            return Ok(());
        }
        let body = self.arriving_body(world, &name)?;
        let (player, _) = self.connections.player_mut(client)?;
        let hosted = &mut self.worlds[world.index()];
        let arrival = Arrival { world, name: &name, body, view: player.view };
        let presence = Presence::enter(hosted, arrival, Some(&player.presence))?;
        let old = std::mem::replace(&mut player.presence, presence);
        old.leave(&mut self.worlds[old.world.index()], &name, &self.options.body);
        player.raise_epoch_with_grace();
        self.greet(client)
    }

    /// Sets how fast a player digs.
    pub fn set_mining(&mut self, client: ClientId, mining: Mining) -> Result {
        let PlayerParts { player, link, .. } = self.parts(client)?;
        player.hands.mining = mining.checked()?;
        link.send(&ToClient::Mining(mining));
        Ok(())
    }

    /// Shows a line of the server's own to a player, or with `None` to all.
    pub fn say(&mut self, to: Option<ClientId>, text: &str) -> Result {
        self.send_to(to, &ToClient::notice(rules::clean_chat(text)?))
    }

    /// Sends a message of the game's own to a player, or with `None` to all.
    pub fn send_custom(&mut self, to: Option<ClientId>, bytes: &[u8]) -> Result {
        rules::check_custom(bytes)?;
        self.send_to(to, &ToClient::Custom(bytes.into()))
    }

    pub(super) fn send_to(&mut self, to: Option<ClientId>, message: &ToClient) -> Result {
        if let Some(client) = to {
            self.parts(client)?.link.send(message);
        } else {
            let bytes = encode(message);
            for (_, link) in self.connections.players_mut() {
                link.send_bytes(bytes.clone());
            }
        }
        Ok(())
    }

    pub(super) fn parts(&mut self, client: ClientId) -> Result<PlayerParts<'_>> {
        let (player, link) = self.connections.player_mut(client)?;
        let hosted = &mut self.worlds[player.presence.world.index()];
        Ok(PlayerParts { player, link, hosted })
    }
}
