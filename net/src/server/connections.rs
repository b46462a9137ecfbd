//! Clients coming and going, and their bytes.

use std::collections::VecDeque;

use voxrt_runtime::View;
use voxrt_runtime::internal::ViewExt;

use super::link::{Allowance, Link};
use super::player::{Hands, Pace, Place, Player};
use super::{Connection, Server};
use crate::error::Result;
use crate::internal::ServerWorldsExt;
use crate::limits::*;
use crate::protocol::{Down, Hello, Radii, Up, decode, encode};
use crate::{ClientId, Joiner, NetError, PROTOCOL_VERSION, ServerEvent, WorldId, rules};

/// The ticks that a connection has to ask to join.
const JOIN_TICKS: u64 = 200;
/// What a client that has fallen behind may be sent of chat and a game's messages.
const MOST_EXTRA_BYTES: usize = MAX_SERVER_MESSAGE + (1 << 20);

impl Server {
    /// Opens a connection. Pass what its client sends to [`Self::receive`].
    pub fn connect(&mut self) -> ClientId {
        self.last_client += 1;
        let connection = Connection { link: Link::new(self.tick), hello: None, player: None };
        self.connections.insert(ClientId(self.last_client), connection);
        ClientId(self.last_client)
    }

    /// Ends a connection, and says whether it was open. The client is shown the reason.
    pub fn disconnect(&mut self, client: ClientId, reason: &str) -> bool {
        let Some(Connection { player, .. }) = self.connections.remove(&client) else {
            return false;
        };
        if let Some(Player { place, name, .. }) = &player {
            place.leave(&mut self.realms[place.world.index()], name, &self.options.body);
        }
        self.farewells.insert(client, (self.tick + 1, encode(&Down::Goodbye(reason.into()))));
        let name = player.map(|player| player.name);
        self.events.push(ServerEvent::Left { client, name, reason: reason.into() });
        true
    }

    /// Takes in one message from a client. The next tick acts on it.
    ///
    /// # Errors
    /// If the message is malformed or past a limit, which ends the connection and nothing else.
    pub fn receive(&mut self, client: ClientId, message: &[u8]) -> Result {
        let connection = self.connections.get_mut(&client).ok_or(NetError::NoSuchClient(client))?;
        connection.receive(message, self.tick).map_err(|error| {
            self.disconnect(client, &error.to_string());
            NetError::Protocol(error.to_string())
        })
    }

    /// The messages to send to a client, in order.
    pub fn take_outgoing(&mut self, client: ClientId) -> Vec<Vec<u8>> {
        match self.connections.get_mut(&client) {
            Some(connection) => connection.link.take(),
            None => self.farewells.remove(&client).into_iter().map(|(_, bytes)| bytes).collect(),
        }
    }

    /// Whether a connection is open.
    pub fn is_connected(&self, client: ClientId) -> bool {
        self.connections.contains_key(&client)
    }

    /// Answers a request to join, and checks that the client keeps up.
    pub(super) fn keep_up(&mut self, client: ClientId) -> Result {
        let Some(connection) = self.connections.get_mut(&client) else { return Ok(()) };
        if let Some(hello) = connection.hello.take() {
            return self.join(client, hello);
        }
        let silence = self.tick - connection.link.heard;
        Err(NetError::Protocol(match connection.player {
            None if silence > JOIN_TICKS => "the client did not ask to join in time".into(),
            Some(_) if silence > TIMEOUT_TICKS => "the client has stopped answering".into(),
            _ if connection.link.backlog() > self.options.window_bytes() + MOST_EXTRA_BYTES => {
                "the client reads too slowly".into()
            }
            _ => return Ok(()),
        }))
    }

    fn join(&mut self, client: ClientId, hello: Hello) -> Result {
        let name = rules::clean_name("player", &hello.name)?;
        let view = self.view_of(hello.view)?;
        let world = match &hello.world {
            Some(name) => self.find_world(name)?,
            None if self.realms.is_empty() => return refuse("the server has no world".into()),
            None => WorldId(1),
        };
        self.check_claim(name, &hello.token)?;
        let players =
            || self.connections.iter().filter_map(|(id, c)| Some((*id, c.player.as_ref()?)));
        let namesake = players().find(|(_, p)| p.name.to_lowercase() == name.to_lowercase());
        // One who has lost a connection is back before the server can know that it is dead.
        let is_gone =
            |id| self.tick - self.connections[&id].link.heard > 2 * u64::from(CREDIT_TICKS);
        let namesake = match namesake {
            Some((id, _)) if is_gone(id) => Some(id),
            Some(_) => return refuse(format!("the name `{name}` is taken")),
            None if players().count() >= self.options.max_players => {
                return refuse(format!("the server is full, with {} players", players().count()));
            }
            None => None,
        };
        self.hooks
            .get()
            .admit(&Joiner { client, name, world, token: &hello.token })
            .or_else(refuse)?;
        self.claim_name(name, &hello.token);
        if let Some(namesake) = namesake {
            self.disconnect(namesake, "the player has joined again");
        }

        let body = self.arrival(world, name)?;
        let realm = (world, &mut self.realms[world.index()]);
        let player = Player {
            name: name.into(),

            view,
            place: Place::enter(realm, body, view, 1)?,

            inbox: VecDeque::new(),
            pace: Pace { epoch: 1, grace: CREDIT_TICKS, ..Pace::default() },
            hands: Hands { mining: self.options.mining, ..Hands::default() },
            last_action: 0,
            actions: Allowance::new(4, 80),
            chat: Allowance::new(1, 200),
            restarts: Allowance::new(1, 200),
            reminded: None,
        };
        let worlds = self.worlds().map(|(_, name)| name.into()).collect();
        let connection = self.connections.get_mut(&client).ok_or(NetError::NoSuchClient(client))?;

        connection.link.send(&Down::Welcome { reach: self.options.reach, worlds });
        connection.link.send(&Down::Mining(player.hands.mining));
        connection.link.heard = self.tick;
        connection.player = Some(player);
        self.greet(client)
    }

    pub(super) fn view_of(&self, (radius, vertical): Radii) -> Result<View> {
        let limited = |radius: u32| radius.clamp(1, self.options.max_radius);
        let view = View::new(limited(radius));
        Ok(vertical.map_or(view, |radius| view.vertical(limited(radius))).checked()?)
    }
}

impl Connection {
    fn receive(&mut self, bytes: &[u8], tick: u64) -> Result {
        let message = decode(bytes, MAX_CLIENT_MESSAGE)?;
        self.link.admit(bytes.len())?;
        match (message, &mut self.player) {
            (Up::Hello(PROTOCOL_VERSION, bytes), None) if self.hello.is_none() => {
                let hello = postcard::from_bytes(&bytes);
                self.hello = Some(hello.or_else(|_| refuse("a message is malformed".into()))?);
            }
            (Up::Hello(version, _), None) if self.hello.is_none() => {
                return refuse(format!(
                    "the client speaks version {version} of the protocol, and the server {PROTOCOL_VERSION}"
                ));
            }
            (Up::Hello(..), _) => return refuse("the client asked to join twice".into()),
            (Up::SetView(radii), None) if let Some(hello) = &mut self.hello => hello.view = radii,
            (_, None) => return refuse("the client must join first".into()),
            (Up::Ack(seen), _) => self.link.acknowledge(seen, tick),
            (Up::Control(control), Some(player)) => {
                control.input().check()?;
                self.link.acknowledge(control.seen, tick);
                if control.number > player.pace.received && control.epoch == player.pace.epoch {
                    player.pace.received = control.number;
                    player.inbox.push_back(Up::Control(control));
                }
            }
            (Up::SetView(radii), Some(player)) => {
                // A slider sends many, and each would keep the controls behind it waiting.
                player.inbox.retain(|up| !matches!(up, Up::SetView(_)));
                player.inbox.push_back(Up::SetView(radii));
            }
            (message, Some(player)) => player.inbox.push_back(message),
        }
        Ok(())
    }
}

fn refuse<T>(reason: String) -> Result<T> {
    Err(NetError::Protocol(reason))
}
