//! The server, whose calls are grouped by subject in the modules below.

mod confirming;
mod connection_list;
mod connections;
mod deeds;
mod edits;
mod hooks;
mod hosted_world;
mod link;
mod names;
mod options;
mod player;
mod players;
mod saved_players;
pub(crate) mod saving;
mod section_queue;
mod sending;
mod sent_data;
mod shown;
mod stream;
mod turn;
mod worlds;

use foldhash::HashMap;

use self::connection_list::ConnectionList;
use self::hooks::InstalledHooks;
pub use self::hooks::{Deed, Joiner, ServerEvent, ServerHooks};
pub use self::options::ServerOptions;

use self::hosted_world::HostedWorld;
pub use self::players::PlayerInfo;
use crate::error::Result;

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
    worlds: Vec<HostedWorld>,
    connections: ConnectionList,
    /// For the connections that have just ended.
    goodbyes: HashMap<ClientId, Goodbye>,
    events: Vec<ServerEvent>,
    hooks: InstalledHooks,
}

/// The last message of a connection, until the host takes it.
#[derive(Debug)]
struct Goodbye {
    message: Vec<u8>,
    /// The tick after which it is dropped.
    last_tick: u64,
}

impl Server {
    /// A server with no world yet.
    pub fn new(options: ServerOptions) -> Result<Self> {
        options.check()?;
        Ok(Self {
            options,
            tick: 0,
            worlds: Vec::new(),
            connections: ConnectionList::default(),
            goodbyes: HashMap::default(),
            events: Vec::new(),
            hooks: InstalledHooks::default(),
        })
    }

    /// Runs one tick: admits clients, applies their controls and actions, ticks each world, has
    /// its source load and save, and makes the clients' messages. Returns what has happened since the last.
    pub fn tick(&mut self) -> Vec<ServerEvent> {
        self.tick += 1;
        self.goodbyes.retain(|_, goodbye| goodbye.last_tick >= self.tick);
        for client in self.connections.clients() {
            let turn = self.check_connection(client).and_then(|()| self.take_turn(client));
            if let Err(error) = turn {
                self.disconnect(client, &error.to_string());
            }
        }
        self.tick_worlds();
        self.send_all();
        std::mem::take(&mut self.events)
    }

    /// The number of ticks that it has run.
    pub fn ticks(&self) -> u64 {
        self.tick
    }
}
