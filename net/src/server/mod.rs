//! The server, whose calls are grouped by subject in the modules below.

mod appearance;
mod belongings;
mod confirming;
mod connection_list;
mod connections;
mod deeds;
mod drops;
mod edits;
mod effort;
mod gathering;
mod handle_set;
mod hooks;
mod hosted_world;
mod items;
mod link;
mod names;
mod options;
mod own_steps;
mod player;
mod player_records;
mod players;
mod renaming;
mod roster;
mod saved_players;
pub(crate) mod saving;
mod section_queue;
mod sending;
mod sent_data;
pub(crate) mod sent_geometry;
mod shown;
mod shown_bodies;
pub(crate) mod shown_geometry;
mod shown_inventory;
mod sight;
mod spawning;
mod stream;
mod tiers;
mod turn;
mod uploads;
pub(crate) mod worlds;

use foldhash::HashMap;

use self::connection_list::ConnectionList;
use self::hooks::InstalledHooks;
pub use self::hooks::{Deed, Joiner, ServerEvent, ServerHooks};
pub use self::options::{ServerOptions, WorldRules};

use self::hosted_world::HostedWorld;
pub use self::players::PlayerInfo;
use crate::error::Result;
use crate::limits::JOINS_PER_TICK;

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
    /// The last player for whom a tick had effort left to send sections.
    last_served: ClientId,
    /// The number of the last skin that a player has put on.
    last_skin: u32,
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
            last_served: ClientId(0),
            last_skin: 0,
        })
    }

    /// Runs one tick: admits clients, applies their controls and actions, ticks each world, has
    /// its source load and save, and makes the clients' messages. Returns what has happened since the last.
    pub fn tick(&mut self) -> Vec<ServerEvent> {
        self.tick += 1;
        self.goodbyes.retain(|_, goodbye| goodbye.last_tick >= self.tick);
        let mut joins_left = JOINS_PER_TICK;
        for client in self.connections.clients() {
            let checked = self.check_connection(client, &mut joins_left);
            let turn = checked.and_then(|()| self.take_turn(client));
            if let Err(error) = turn {
                self.disconnect(client, &error.to_string());
            }
        }
        self.tick_worlds();
        self.rescue_drops();
        self.send_all();
        std::mem::take(&mut self.events)
    }

    /// The number of ticks that it has run.
    pub fn ticks(&self) -> u64 {
        self.tick
    }
}

/// Counting a server's work, for tests.
#[easy_ext::ext(ServerWorkExt)]
pub impl Server {
    /// How often a body has been looked at, to encode it or for one of the players that it has now.
    fn body_work(&self) -> u64 {
        let for_players = self.connections.players().map(|player| player.presence.sight.work);
        self.worlds.iter().map(|hosted| hosted.bodies.work).chain(for_players).sum()
    }
}
