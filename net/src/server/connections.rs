//! Clients coming and going, and their bytes.

use voxrt_physics::internal::InputExt;
use voxrt_runtime::View;
use voxrt_runtime::internal::ViewExt;

use super::connection_list::Connection;
use super::link::Link;
use super::player::{Arrival, Player, Presence};
use super::{Goodbye, Server};
use crate::ServerOptions;
use crate::error::Result;
use crate::limits::*;
use crate::protocol::{Hello, ToClient, ToServer, decode, encode};
use crate::{ClientId, Joiner, NetError, PROTOCOL_VERSION, ServerEvent, WorldId, rules};

/// The ticks that a connection has to ask to join.
const JOIN_TICKS: u64 = 200;
/// A player who has been silent for this many ticks gives way to another of its name.
const GONE_TICKS: u64 = 2 * CREDIT_TICKS as u64;
/// What a client that has fallen behind may be sent of chat and a game's messages.
const MOST_EXTRA_BYTES: usize = MAX_SERVER_MESSAGE + (1 << 20);

const WORLD_GONE: &str = "The server no longer has the world that you were in.";

impl Server {
    /// Opens a connection. Pass what its client sends to [`Self::receive`].
    pub fn connect(&mut self) -> ClientId {
        self.connections.add(Link::new(self.tick))
    }

    /// Ends a connection, and says whether it was open. The client is shown the reason.
    pub fn disconnect(&mut self, client: ClientId, reason: &str) -> bool {
        let Ok(connection) = self.connections.remove(client) else { return false };
        if let Some(Player { presence, name, .. }) = &connection.player {
            presence.leave(&mut self.worlds[presence.world.index()], name, &self.options.body);
        }
        let message = encode(&ToClient::Goodbye(reason.into()));
        self.goodbyes.insert(client, Goodbye { message, last_tick: self.tick + 1 });
        let name = connection.player.map(|player| player.name);
        self.events.push(ServerEvent::Left { client, name, reason: reason.into() });
        true
    }

    /// Takes in one message from a client. The next tick acts on it.
    ///
    /// # Errors
    /// If the message is malformed or past a limit, which ends the connection and nothing else.
    pub fn receive(&mut self, client: ClientId, message: &[u8]) -> Result {
        let connection = self.connections.get_mut(client)?;
        connection.receive(message, self.tick).map_err(|error| {
            self.disconnect(client, &error.to_string());
            NetError::Protocol(error.to_string())
        })
    }

    /// The messages to send to a client, in order.
    pub fn take_outgoing(&mut self, client: ClientId) -> Vec<Vec<u8>> {
        if let Ok(connection) = self.connections.get_mut(client) {
            return connection.link.take();
        }
        self.goodbyes.remove(&client).map_or_else(Vec::new, |goodbye| vec![goodbye.message])
    }

    /// Whether a connection is open.
    pub fn is_connected(&self, client: ClientId) -> bool {
        self.connections.get(client).is_ok()
    }

    /// Answers a request to join, and checks that the client keeps up.
    pub(super) fn check_connection(&mut self, client: ClientId, joins_left: &mut usize) -> Result {
        // A refusal costs next to nothing, so no one waits to hear that the server is full.
        let is_full = self.connections.player_count() >= self.options.max_players;
        let Ok(connection) = self.connections.get_mut(client) else { return Ok(()) };
        if let Some(hello) = connection.hello.take_if(|_| *joins_left > 0 || is_full) {
            *joins_left = joins_left.saturating_sub(1);
            return self.join(client, hello);
        }
        let silence = self.tick - connection.link.heard;
        let has_joined = connection.player.is_some();
        if !has_joined && silence > JOIN_TICKS {
            refuse("the client did not ask to join in time".into())
        } else if has_joined && silence > TIMEOUT_TICKS {
            refuse("the client has stopped answering".into())
        } else if connection.link.backlog() > self.options.window_bytes() + MOST_EXTRA_BYTES {
            refuse("the client reads too slowly".into())
        } else {
            Ok(())
        }
    }

    fn join(&mut self, client: ClientId, hello: Hello) -> Result {
        let name = rules::clean_name("player", &hello.name)?;
        let view = self.allowed_view(hello.view)?;
        if self.worlds.is_empty() {
            return refuse("the server has no world".into());
        }
        let asked = hello.world.as_deref().map(|name| self.find_world(name)).transpose();
        let is_world_gone = asked.is_err() && hello.is_returning;
        let world = if is_world_gone { None } else { asked? }.unwrap_or(WorldId(1));
        self.check_claim(name, &hello.token)?;
        let namesake = self.check_seat(name)?;
        self.hooks
            .get()
            .admit(&Joiner { client, name, world, token: &hello.token })
            .or_else(refuse)?;
        self.claim_name(name, &hello.token);
        if let Some(namesake) = namesake {
            self.disconnect(namesake, "the player has joined again");
        }

        let body = self.arriving_body(world, name)?;
        let arrival = Arrival { world, name, body, view };
        let presence = Presence::enter(&mut self.worlds[world.index()], arrival, None)?;
        let mining = self.options.mining;
        let mut player = Player::new(client, name.into(), hello.token, view, presence, mining);
        player.brings_ground = hello.brings_ground;
        let worlds = self.worlds().map(|(_, name)| name.into()).collect();
        let connection = self.connections.get_mut(client)?;

        let ServerOptions { reach, updates, max_radius, .. } = self.options;
        connection.link.send(&ToClient::Welcome { reach, worlds, updates, max_radius });
        connection.link.send(&ToClient::Mining(player.hands.mining));
        if is_world_gone {
            connection.link.send(&ToClient::notice(WORLD_GONE));
        }
        connection.link.heard = self.tick;
        self.connections.seat(player)?;
        self.greet(client)
    }

    /// Whether there is room for a player of this name. If another must make way, it gives that one:
    /// who has lost a connection is back before the server can know that it is dead.
    fn check_seat(&self, name: &str) -> Result<Option<ClientId>> {
        if let Some(client) = self.connections.named(name) {
            let silence = self.tick - self.connections.get(client)?.link.heard;
            if silence > GONE_TICKS {
                return Ok(Some(client));
            }
            return refuse(format!("the name `{name}` is taken"));
        }
        let players = self.connections.player_count();
        if players >= self.options.max_players {
            return refuse(format!("the server is full, with {players} players"));
        }
        Ok(None)
    }

    /// The view that a client gets when it asks for this one.
    pub(super) fn allowed_view(&self, asked: View) -> Result<View> {
        // A radius of 0 would pass for the view that wants nothing. One of 1 is refused.
        let limited = |radius: u32| radius.clamp(1, self.options.max_radius);
        let mut view = View::new(limited(asked.radius));
        view.vertical_radius = asked.vertical_radius.map(limited);
        Ok(view.checked()?)
    }
}

impl Connection {
    fn receive(&mut self, bytes: &[u8], tick: u64) -> Result {
        let message = decode(bytes, MAX_CLIENT_MESSAGE)?;
        self.link.admit(bytes.len())?;
        match (message, &mut self.player) {
            (ToServer::Hello(PROTOCOL_VERSION, bytes), None) if self.hello.is_none() => {
                let hello = postcard::from_bytes(&bytes);
                self.hello = Some(hello.or_else(|_| refuse("a message is malformed".into()))?);
            }
            (ToServer::Hello(version, _), None) if self.hello.is_none() => {
                return refuse(format!(
                    "the client speaks version {version} of the protocol, and the server {PROTOCOL_VERSION}"
                ));
            }
            (ToServer::Hello(..), _) => return refuse("the client asked to join twice".into()),
            (ToServer::SetView(view), None) if let Some(hello) = &mut self.hello => {
                hello.view = view
            }
            (_, None) => return refuse("the client must join first".into()),
            (ToServer::Ack(seen), _) => self.link.acknowledge(seen, tick),
            (ToServer::ResyncOthers(number), Some(player)) => {
                player.presence.sight.note_loss(number)
            }
            (message, Some(player)) if let Some(&control) = message.control() => {
                control.input().check()?;
                self.link.acknowledge(control.seen, tick);
                if control.number > player.controls.received
                    && control.epoch == player.controls.epoch
                {
                    player.controls.received = control.number;
                    player.inbox.push_back(message);
                }
            }
            (ToServer::Skin(skin), Some(player)) => player.next_skin = Some(skin.to_skin()?),
            (ToServer::SetView(view), Some(player)) => {
                // A slider sends many, and each would keep the controls behind it waiting.
                player.inbox.retain(|earlier| !matches!(earlier, ToServer::SetView(_)));
                player.inbox.push_back(ToServer::SetView(view));
            }
            (message, Some(player)) => player.inbox.push_back(message),
        }
        Ok(())
    }
}

fn refuse<T>(reason: String) -> Result<T> {
    Err(NetError::Protocol(reason))
}
