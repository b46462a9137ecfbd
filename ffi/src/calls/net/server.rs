//! A server, its worlds and its connections.

use voxrt::HandedBack;
use voxrt::net::{NetError, Server};

use super::{Driver, SharedServer};
use crate::calls::prelude::*;
use crate::calls::world::Home;

/// A server, and what it has made that the host has yet to take.
pub(crate) struct Serving {
    pub server: Server,
    driver: Driver,
    pub events: Queue<ServerEvent>,
    /// For the few clients whose messages did not all fit.
    messages: Vec<(ClientId, Queue<Vec<u8>>)>,
}

// SAFETY: only its hooks are not `Sync` by type, and only `&mut` reaches them.
unsafe impl Sync for Serving {}

impl Serving {
    pub(crate) fn new(server: Server, driver: Driver) -> Self {
        Self { server, driver, events: Queue::default(), messages: Vec::new() }
    }

    /// Drops the messages that wait for clients who have gone.
    pub(crate) fn forget_leavers(&mut self) {
        self.messages.retain(|&(client, _)| self.server.is_connected(client));
    }
}

/// Makes a server with no world yet.
pub fn server_new(def: ServerOptions, server: Out<Serving>) -> Result {
    server.set(Serving::new(Server::new(def)?, Driver::Caller))
}

/// Saves every player, and commits every world. If a storage fails, the others are committed all
/// the same.
#[cfg(not(target_family = "wasm"))]
pub fn server_flush(server: &mut Serving) -> Result {
    Ok(server.server.flush()?)
}

/// Frees a server. It first saves as vxr_server_flush does, and reports a failure as vxr_world_free.
#[cfg(not(target_family = "wasm"))]
pub fn server_free(server: &SharedServer) -> Result {
    // One of its worlds may keep the server alive. A failure is reported when that world goes.
    server_flush(&mut *server.0.exclusive()?)
}

/// Takes a world over, and gives its id. Ids count from 1, and the first world is the default.
/// Players first stand at the optional `spawn`, or else at the world's own.
///
/// The players are the world's viewers, so one from vxr_world_open streams and saves in each tick,
/// and they see an edit once it is committed. `world` is still yours to free, and is from now on a
/// live view that keeps the server alive: a call on it counts as a call on the server. `id` is
/// optional.
pub fn server_add_world(
    server: Changing<SharedServer>,
    name: &str,
    world: Changing<WorldHandle>,
    spawn: Option<Vec3>,
    id: Optional<WorldId>,
) -> Result {
    let mut serving = server.0.exclusive()?;
    let mut home = world.home().exclusive()?;
    let own = match std::mem::replace(&mut *home, Home::Gone) {
        Home::Own(own) => own,
        other => {
            *home = other;
            return Err(Error::invalid("this world already belongs to a server or a client"));
        }
    };
    match serving.server.add_world(name, *own, spawn) {
        Ok(added) => {
            *home = Home::Server(server.clone(), added);
            id.set(added)
        }
        Err(HandedBack { error, world }) => {
            *home = Home::Own(world);
            Err(error.into())
        }
    }
}

/// Sets the game's rules, or with NULL takes them away. Their functions and `userdata` are kept, and
/// must stay valid until then.
#[cfg(not(target_family = "wasm"))]
pub fn server_set_hooks(server: &mut Serving, hooks: Option<HostServerHooks>) -> Result {
    match hooks {
        Some(hooks) => Ok(server.server.set_hooks(hooks)),
        None => Ok(server.server.set_hooks(())),
    }
}

/// Runs one tick: admits clients, applies their controls and actions, and makes their messages.
/// Call it every 50 ms. Events that were not taken since the last are dropped. The optional `ticks`
/// gets the number of ticks that it has run.
pub fn server_tick(server: &mut Serving, ticks: Optional<u64>) -> Result {
    server.driver.check_is_caller()?;
    server.forget_leavers();
    let Serving { server, events, .. } = server;
    *events = server.tick().into();
    ticks.set(server.ticks())
}

/// Takes the events of the last tick, in order.
pub fn server_take_events(server: &mut Serving, out: Take<ServerEvent>) -> Result {
    let events = server.events.take(out.limit(), Vec::new);
    out.set(events)
}

/// Lets the next token that asks for a name have it, together with the bodies that are saved under
/// it. `was_taken` is optional.
pub fn server_free_name(server: &mut Serving, name: &str, was_taken: Optional<bool>) -> Result {
    was_taken.set(server.server.free_name(name)?)
}

/// Opens a connection, and gives the id of its client.
pub fn server_connect(server: &mut Serving, client: Out<ClientId>) -> Result {
    client.set(server.server.connect())
}

/// Ends a connection. Its client is shown the reason.
pub fn server_disconnect(server: &mut Serving, client: ClientId, reason: &str) -> Result {
    let was_open = server.server.disconnect(client, reason);
    if was_open { Ok(()) } else { Err(NetError::NoSuchClient(client).into()) }
}

/// Takes in one message from a client, for the next tick to act on. One that is malformed or past
/// a limit gives VXR_ERROR_PROTOCOL, and ends that connection and nothing else.
pub fn server_receive(server: &mut Serving, client: ClientId, message: &[u8]) -> Result {
    Ok(server.server.receive(client, message)?)
}

/// Takes the messages to send to a client, in order. A client that has gone has none.
pub fn server_take_messages(server: &mut Serving, client: ClientId, out: Take<Message>) -> Result {
    let Serving { server, messages, .. } = server;
    let earlier = messages.iter().position(|(other, _)| *other == client);
    let mut waiting = earlier.map(|index| messages.swap_remove(index).1).unwrap_or_default();
    let taken = waiting.take(out.limit(), || server.take_outgoing(client));
    out.set(taken.map(|data| Message { data }))?;
    if !waiting.is_empty() {
        messages.push((client, waiting));
    }
    Ok(())
}

/// Sets how a world treats its players and their items. It is not saved, so set it at each start.
pub fn server_set_world_rules(server: &mut Serving, world: WorldId, def: WorldRules) -> Result {
    Ok(server.server.set_world_rules(world, def)?)
}
