//! A server, and its connections.

use std::collections::HashMap;
use std::sync::Arc;

use voxrt::World;
use voxrt::net::{ClientId, Mining, NetError, Server, ServerEvent, ServerOptions, WorldId};

use super::*;
use crate::physics::vxr_body;
use crate::world::Holder;

/// Owns worlds and the bodies in them, and keeps its clients in step. It opens no socket: carry its
/// messages over anything that keeps them whole and, for the best play, in order.
pub struct vxr_server(pub(super) Arc<Guarded<Serving>>);

/// A server, and what it has made that C has yet to take.
pub(super) struct Serving {
    pub server: Server,
    pub events: VecDeque<ServerEvent>,
    pub messages: HashMap<ClientId, VecDeque<Vec<u8>>>,
    pub last_event: Kept,
    pub last_item: Kept,
    last_message: Kept,
}

/// How a server treats its players.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_server_def {
    pub struct_size: u32,
    /// The most players at once, by default 256.
    pub max_players: u32,
    /// The greatest radius of a view, by default 64 sections.
    pub max_radius: u32,
    /// The bytes of sections that each client is sent in a tick, by default 65,536.
    pub bytes_per_tick: u32,
    /// How far from the eye a player acts, by default 5 blocks.
    pub reach: f64,
    /// How fast a player digs: 1 is a bare hand. The default, 0, breaks any block at once.
    pub mining_speed: f32,
    /// The VXR_FEATURE_ bits that it offers, by default all.
    pub features: u32,
    /// The body of a new player, but for its position. NULL is a player who may fly.
    pub body: *const vxr_body,
    /// Whether a name belongs to the first token that it is used with. On by default; turn it off
    /// if the hook `admit` proves who a player is.
    pub claim_names: vxr_bool,
    pub reserved: [u8; 7],
}

records!(vxr_server_def);

impl Default for vxr_server_def {
    fn default() -> Self {
        let options = ServerOptions::default();
        Self {
            struct_size: 0,
            max_players: options.max_players as u32,
            max_radius: options.max_radius,
            bytes_per_tick: options.bytes_per_tick as u32,
            reach: options.reach,
            mining_speed: 0.0,
            features: 3,
            body: std::ptr::null(),
            claim_names: options.claim_names.into(),
            reserved: [0; 7],
        }
    }
}

impl Holder for Serving {
    fn world(&self, id: u64) -> Result<&World> {
        Ok(self.server.world(world_id(id))?)
    }

    fn world_mut(&mut self, id: u64) -> Result<&mut World> {
        Ok(self.server.world_mut(world_id(id))?)
    }
}

/// An id that is too great for any world stays one that no world has.
pub(super) fn world_id(id: u64) -> WorldId {
    WorldId(u32::try_from(id).unwrap_or(u32::MAX))
}

pub(super) fn mining_at(speed: f32) -> Mining {
    if speed == 0.0 { Mining::Instant } else { Mining::Timed { speed } }
}

pub(super) unsafe fn asking(
    server: *const vxr_server,
    work: impl FnOnce(&Server) -> Result,
) -> vxr_result {
    call(|| work(&object("server", server)?.0.read()?.server))
}

pub(super) unsafe fn serving(
    server: *mut vxr_server,
    work: impl FnOnce(&mut Serving) -> Result,
) -> vxr_result {
    call(|| work(&mut *object("server", server)?.0.write()?))
}

/// Fills in the defaults. `size` is sizeof *def.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_def_init(def: *mut vxr_server_def, size: usize) -> vxr_result {
    call(|| init("def", def, size))
}

/// Makes a server with no world yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_new(
    def: *const vxr_server_def,
    server: *mut *mut vxr_server,
) -> vxr_result {
    call(|| {
        let (def, mut options) = (definition(def)?, ServerOptions::default());
        (options.max_players, options.max_radius) = (def.max_players as usize, def.max_radius);
        (options.bytes_per_tick, options.reach) = (def.bytes_per_tick as usize, def.reach);
        options.mining = mining_at(def.mining_speed);
        check_reserved(&def.reserved)?;
        options.claim_names = def.claim_names != 0;
        if !def.body.is_null() {
            options.body = record("body", def.body)?.body()?;
        }
        Out::new("server", server)?.own(vxr_server(Arc::new(Guarded::new(Serving {
            server: Server::new(options)?,
            events: VecDeque::new(),
            messages: HashMap::new(),
            last_event: Kept::default(),
            last_item: Kept::default(),
            last_message: Kept::default(),
        }))))
    })
}

/// Saves every player, and commits every world. If a storage fails, the others are committed all
/// the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_flush(server: *mut vxr_server) -> vxr_result {
    serving(server, |it| Ok(it.server.flush()?))
}

/// Lets the next token that asks for a name have it, together with the bodies that are saved under
/// it. `was_taken` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_free_name(
    server: *mut vxr_server,
    name: *const c_char,
    was_taken: *mut vxr_bool,
) -> vxr_result {
    serving(server, |it| {
        Out::optional("was_taken", was_taken)?.set(it.server.free_name(text("name", name)?)?)
    })
}

/// Frees a server. It first saves as vxr_server_flush does, and reports a failure as vxr_world_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_free(server: *mut vxr_server) {
    // A view of a world may keep the server alive. A failure is reported when that world goes.
    call(|| {
        _ = object("server", server).and_then(|server| Ok(server.0.write()?.server.flush()?));
        Ok(())
    });
    free(server);
}

/// Opens a connection, and gives the id of its client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_connect(
    server: *mut vxr_server,
    client: *mut u64,
) -> vxr_result {
    serving(server, |it| Out::new("client", client)?.set(it.server.connect().0))
}

/// Ends a connection. Its client is shown the reason.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_disconnect(
    server: *mut vxr_server,
    client: u64,
    reason: *const c_char,
) -> vxr_result {
    serving(server, |it| {
        let was_open = it.server.disconnect(ClientId(client), text("reason", reason)?);
        if was_open { Ok(()) } else { Err(NetError::NoSuchClient(ClientId(client)).into()) }
    })
}

/// Takes in one message from a client, for the next tick to act on. One that is malformed or past
/// a limit gives VXR_ERROR_PROTOCOL, and ends that connection and nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_receive(
    server: *mut vxr_server,
    client: u64,
    data: *const u8,
    size: usize,
) -> vxr_result {
    serving(server, |it| Ok(it.server.receive(ClientId(client), slice("data", data, size)?)?))
}

/// Takes the next message to send to a client, which holds until this is called again. If there is
/// none, as for a client that has gone, `*data` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_take_message(
    server: *mut vxr_server,
    client: u64,
    data: *mut *const u8,
    size: *mut usize,
) -> vxr_result {
    serving(server, |Serving { server, messages, last_message, .. }| {
        let waiting = messages.entry(ClientId(client)).or_default();
        take_message((waiting, last_message), || server.take_outgoing(ClientId(client)), data, size)
    })
}
