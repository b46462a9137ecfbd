//! The server, whose calls are grouped by subject in the modules below.

mod confirming;
mod connections;
mod deeds;
mod edits;
mod hooks;
mod link;
mod names;
mod options;
mod player;
mod players;
mod realm;
mod saved_players;
pub(crate) mod saving;
mod sending;
mod shown;
mod stream;
mod turn;
pub(crate) mod worlds;

use std::collections::BTreeMap;

use foldhash::HashMap;

use self::hooks::InstalledHooks;
pub use self::hooks::{Deed, Joiner, ServerEvent, ServerHooks};
use self::link::Link;
pub use self::options::ServerOptions;
use self::player::Player;
pub use self::players::PlayerInfo;
use self::realm::Realm;
use crate::error::Result;
use crate::protocol::Hello;

/// Names a connection of one server. Ids are never reused, and none is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

/// Names a world of one server. They count from 1, in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WorldId(pub u32);

/// Owns worlds and the bodies in them, and keeps its clients in step. Call [`Server::tick`] every
/// 50 ms.
#[derive(Debug)]
pub struct Server {
    options: ServerOptions,
    tick: u64,
    realms: Vec<Realm>,
    connections: BTreeMap<ClientId, Connection>,
    last_client: u64,
    /// The last words to those who have left, and the tick after which they are dropped.
    farewells: HashMap<ClientId, (u64, Vec<u8>)>,
    events: Vec<ServerEvent>,
    hooks: InstalledHooks,
}

#[derive(Debug)]
struct Connection {
    link: Link,
    /// Its request to join, until the next tick answers it.
    hello: Option<Hello>,
    player: Option<Player>,
}

impl Server {
    /// A server with no world yet.
    pub fn new(options: ServerOptions) -> Result<Self> {
        options.check()?;
        Ok(Self {
            options,
            tick: 0,
            realms: Vec::new(),
            connections: BTreeMap::new(),
            last_client: 0,
            farewells: HashMap::default(),
            events: Vec::new(),
            hooks: InstalledHooks::default(),
        })
    }

    /// Runs one tick: admits clients, applies their controls and actions, has each world's source
    /// load and save, and makes the clients' messages. Returns what has happened since the last.
    pub fn tick(&mut self) -> Vec<ServerEvent> {
        self.tick += 1;
        self.farewells.retain(|_, (last_tick, _)| *last_tick >= self.tick);
        let clients: Vec<_> = self.connections.keys().copied().collect();
        for &client in &clients {
            let turn = self.keep_up(client).and_then(|()| self.take_turn(client));
            if let Err(error) = turn {
                self.disconnect(client, &error.to_string());
            }
        }
        self.send_all();
        std::mem::take(&mut self.events)
    }

    /// The number of ticks that it has run.
    pub fn ticks(&self) -> u64 {
        self.tick
    }
}
