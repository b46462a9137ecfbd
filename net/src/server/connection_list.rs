//! A server's open connections, in the order in which they were opened.

use super::link::Link;
use super::player::Player;
use crate::error::Result;
use crate::protocol::Hello;
use crate::{ClientId, NetError};

#[derive(Debug)]
pub struct Connection {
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
    /// The id of each, so that a search need not open the boxes.
    clients: Vec<ClientId>,
    /// The players' names in lower case, sorted.
    names: Vec<(String, ClientId)>,
    last_id: u64,
}

impl ConnectionList {
    pub fn add(&mut self, link: Link) -> ClientId {
        self.last_id += 1;
        let client = ClientId(self.last_id);
        self.connections.push(Box::new(Connection { link, hello: None, player: None }));
        self.clients.push(client);
        client
    }

    /// Makes a connection that of a player, whose name no other has.
    pub fn seat(&mut self, player: Player) -> Result {
        let client = player.client;
        let name = player.name.to_lowercase();
        self.get_mut(client)?.player = Some(player);
        let (Ok(place) | Err(place)) = self.place_of(&name);
        self.names.insert(place, (name, client));
        Ok(())
    }

    /// Gives a player a name that no other has, and returns the one that it had.
    pub fn rename(&mut self, client: ClientId, name: &str) -> Result<String> {
        let mut player =
            self.get_mut(client)?.player.take().ok_or(NetError::NoSuchClient(client))?;
        let old_name = std::mem::replace(&mut player.name, name.into());
        self.names.retain(|&(_, other)| other != client);
        self.seat(player)?;
        Ok(old_name)
    }

    /// The player of a name, in any letter case.
    pub fn named(&self, name: &str) -> Option<ClientId> {
        Some(self.names[self.place_of(&name.to_lowercase()).ok()?].1)
    }

    pub fn player_count(&self) -> usize {
        self.names.len()
    }

    pub fn remove(&mut self, client: ClientId) -> Result<Box<Connection>> {
        let index = self.index_of(client)?;
        self.clients.remove(index);
        let connection = self.connections.remove(index);
        if connection.player.is_some() {
            self.names.retain(|&(_, other)| other != client);
        }
        Ok(connection)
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
        self.clients.clone()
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
        self.clients.binary_search(&client).map_err(|_| NetError::NoSuchClient(client))
    }

    fn place_of(&self, lower_case: &str) -> std::result::Result<usize, usize> {
        self.names.binary_search_by(|(name, _)| name.as_str().cmp(lower_case))
    }
}
