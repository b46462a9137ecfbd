//! What a game asks of a server's players, and does to them.

use voxrt_physics::Body;
use voxrt_runtime::BodyId;

use super::link::Link;
use super::player::{Place, Player};
use super::realm::Realm;
use super::{Connection, Server};
use crate::error::Result;
use crate::protocol::{Down, encode};
use crate::{ClientId, Item, Mining, NetError, Slot, WorldId, rules};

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
    /// What is in each slot, by [`Slot::index`].
    pub items: &'a [Item],
    /// Whether it has been sent all of its view.
    pub has_whole_view: bool,
    /// The bytes that its connection has been given to send.
    pub bytes_sent: u64,
}

impl Server {
    /// Every player, the earliest first.
    pub fn players(&self) -> impl Iterator<Item = ClientId> + '_ {
        self.connections.iter().filter(|(_, c)| c.player.is_some()).map(|(&client, _)| client)
    }

    /// Who a player is, where it is and what it holds.
    pub fn player(&self, client: ClientId) -> Result<PlayerInfo<'_>> {
        let Some(Connection { player: Some(player), link, .. }) = self.connections.get(&client)
        else {
            return Err(NetError::NoSuchClient(client));
        };
        Ok(PlayerInfo {
            name: &player.name,
            world: player.place.world,
            body: player.place.body,
            items: &player.hands.items,
            has_whole_view: player.place.stream.is_complete,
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
        self.parts(client)?.0.start_afresh();
        Ok(())
    }

    /// Teleports a player to the spawn of its world.
    pub fn respawn(&mut self, client: ClientId) -> Result {
        let spawn = self.parts(client)?.2.world.spawn();
        self.teleport(client, spawn)
    }

    /// Moves a player to another world: to where it last was there, or else to the spawn.
    pub fn move_to_world(&mut self, client: ClientId, world: WorldId) -> Result {
        let name = self.player(client)?.name.to_owned();
        if self.player(client)?.world == world {
            return Ok(());
        }
        let body = self.arrival(world, &name)?;
        let Some(Connection { player: Some(player), .. }) = self.connections.get_mut(&client)
        else {
            return Err(NetError::NoSuchClient(client));
        };
        let (realm, generation) = (&mut self.realms[world.index()], player.place.stream.generation);

        let place = Place::enter((world, realm), body, player.view, generation.wrapping_add(1))?;
        let old = std::mem::replace(&mut player.place, place);
        old.leave(&mut self.realms[old.world.index()], &name, &self.options.body);
        player.start_afresh();
        self.greet(client)
    }

    /// Puts an item in a player's slot.
    pub fn set_item(&mut self, client: ClientId, slot: Slot, item: Item) -> Result {
        let (player, link, realm) = self.parts(client)?;
        item.block_in(realm.world.blocks())?;
        link.send(&Down::Item(slot, item.clone()));
        player.hands.items[slot.index()] = item;
        Ok(())
    }

    /// Sets how fast a player digs.
    pub fn set_mining(&mut self, client: ClientId, mining: Mining) -> Result {
        let (player, link, _) = self.parts(client)?;
        player.hands.mining = mining.checked()?;
        link.send(&Down::Mining(mining));
        Ok(())
    }

    /// Shows a line of the server's own to a player, or with `None` to all.
    pub fn say(&mut self, to: Option<ClientId>, text: &str) -> Result {
        self.send_to(to, &Down::Chat { from: None, text: rules::clean_chat(text)?.into() })
    }

    /// Sends a message of the game's own to a player, or with `None` to all.
    pub fn send_custom(&mut self, to: Option<ClientId>, bytes: &[u8]) -> Result {
        rules::check_custom(bytes)?;
        self.send_to(to, &Down::Custom(bytes.into()))
    }

    pub(super) fn send_to(&mut self, to: Option<ClientId>, message: &Down) -> Result {
        if let Some(client) = to {
            self.parts(client)?.1.send(message);
        } else {
            let bytes = encode(message);
            let players = self.connections.values_mut().filter(|c| c.player.is_some());
            players.for_each(|connection| connection.link.send_bytes(bytes.clone()));
        }
        Ok(())
    }

    pub(super) fn parts(
        &mut self,
        client: ClientId,
    ) -> Result<(&mut Player, &mut Link, &mut Realm)> {
        let Some(Connection { player: Some(player), link, .. }) = self.connections.get_mut(&client)
        else {
            return Err(NetError::NoSuchClient(client));
        };
        let realm = &mut self.realms[player.place.world.index()];
        Ok((player, link, realm))
    }
}
