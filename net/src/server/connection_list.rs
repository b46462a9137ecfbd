//! A server's open connections, in the order in which they were opened.

use super::link::Link;
use super::player::Player;
use crate::error::Result;
use crate::protocol::Hello;
use crate::{ClientId, NetError};

#[derive(Debug)]
pub struct Connection {
    pub client: ClientId,
    pub link: Link,
    /// Its request to join, until the next tick answers it.
    pub hello: Option<Hello>,
    /// `None` until it has joined.
    pub player: Option<Player>,
}

#[derive(Debug, Default)]
pub struct ConnectionList {
    /// Sorted by id. Each is boxed, so that removing one moves little.
    #[allow(clippy::vec_box)]
    connections: Vec<Box<Connection>>,
    last_id: u64,
}

impl ConnectionList {
    pub fn add(&mut self, link: Link) -> ClientId {
        self.last_id += 1;
        let client = ClientId(self.last_id);
        self.connections.push(Box::new(Connection { client, link, hello: None, player: None }));
        client
    }

    pub fn remove(&mut self, client: ClientId) -> Result<Box<Connection>> {
        Ok(self.connections.remove(self.index_of(client)?))
    }

    pub fn get(&self, client: ClientId) -> Result<&Connection> {
        Ok(&self.connections[self.index_of(client)?])
    }

    pub fn get_mut(&mut self, client: ClientId) -> Result<&mut Connection> {
        let index = self.index_of(client)?;
        Ok(&mut self.connections[index])
    }

    /// The player on a connection that has joined, with its link.
    pub fn player_mut(&mut self, client: ClientId) -> Result<(&mut Player, &mut Link)> {
        let Connection { player, link, .. } = self.get_mut(client)?;
        Ok((player.as_mut().ok_or(NetError::NoSuchClient(client))?, link))
    }

    pub fn clients(&self) -> Vec<ClientId> {
        self.connections.iter().map(|connection| connection.client).collect()
    }

    /// Those that have joined.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.connections.iter().filter_map(|connection| connection.player.as_ref())
    }

    /// Those that have joined, each with its link.
    pub fn players_mut(&mut self) -> impl Iterator<Item = (&mut Player, &mut Link)> {
        self.connections
            .iter_mut()
            .filter_map(|connection| Some((connection.player.as_mut()?, &mut connection.link)))
    }

    fn index_of(&self, client: ClientId) -> Result<usize> {
        let found = self.connections.binary_search_by_key(&client, |connection| connection.client);
        found.map_err(|_| NetError::NoSuchClient(client))
    }
}
