//! A client, its connection and its frames.

use std::sync::Arc;

use voxrt::World;
use voxrt::net::{Client, ClientEvent, ClientOptions};

use super::*;
use crate::blocks::*;
use crate::physics::{vxr_body, vxr_input, vxr_step_events};
use crate::world::{Holder, view, vxr_world, vxr_world_def};

/// One player's side of a shared world: a copy of what it sees, and its predicted body.
pub struct vxr_client(Arc<Guarded<Playing>>);

/// A client, and what it has made that C has yet to take.
pub(super) struct Playing {
    pub client: Client,
    pub events: VecDeque<ClientEvent>,
    messages: VecDeque<Vec<u8>>,
    pub last_event: Kept,
    pub last_item: Kept,
    last_message: Kept,
}

// SAFETY: only its hooks are not `Sync` by type. Ours are, and only `&mut` reaches them.
unsafe impl Sync for Playing {}

/// What a client asks of a server.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_client_def {
    pub struct_size: u32,
    /// How far it sees, as in vxr_world_add_viewer. The default is 8.
    pub radius: u32,
    pub vertical_radius: u32,
    /// The VXR_FEATURE_ bits that it offers, by default all.
    pub features: u32,
    /// Whether edits show before the server confirms them. They are undone if it refuses.
    pub predict_edits: vxr_bool,
    pub reserved: [u8; 7],
    /// The name of the world to enter, or NULL for the server's first.
    pub world: *const c_char,
    /// What the server's hook is given to know the player by.
    pub token: *const u8,
    pub token_size: usize,
    /// How its copy of a world is lit and meshed. The server decides the height, sky and lava.
    pub world_def: *const vxr_world_def,
    /// The blocks that it starts with, or NULL for the built-in ones.
    pub blocks: *const vxr_blocks,
}

records!(vxr_client_def);

impl Default for vxr_client_def {
    fn default() -> Self {
        let options = ClientOptions::new("");
        Self {
            struct_size: 0,
            radius: options.view.radius,
            vertical_radius: 0,
            features: 3,
            predict_edits: options.predict_edits.into(),
            reserved: [0; 7],
            world: std::ptr::null(),
            token: std::ptr::null(),
            token_size: 0,
            world_def: std::ptr::null(),
            blocks: std::ptr::null(),
        }
    }
}

impl Holder for Playing {
    fn world(&self, _: u64) -> Result<&World> {
        Ok(self.client.world())
    }

    fn world_mut(&mut self, _: u64) -> Result<&mut World> {
        Ok(self.client.world_mut())
    }
}

pub(super) unsafe fn watching(
    client: *const vxr_client,
    work: impl FnOnce(&Client) -> Result,
) -> vxr_result {
    call(|| work(&object("client", client)?.0.read()?.client))
}

pub(super) unsafe fn playing(
    client: *mut vxr_client,
    work: impl FnOnce(&mut Playing) -> Result,
) -> vxr_result {
    call(|| work(&mut *object("client", client)?.0.write()?))
}

/// Fills in the defaults. `size` is sizeof *def.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_def_init(def: *mut vxr_client_def, size: usize) -> vxr_result {
    call(|| init("def", def, size))
}

/// Makes a client with no connection, for a player whose name has 1 to 32 characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_new(
    def: *const vxr_client_def,
    name: *const c_char,
    client: *mut *mut vxr_client,
) -> vxr_result {
    call(|| {
        let (def, mut options) = (definition(def)?, ClientOptions::new(text("name", name)?));
        check_reserved(&def.reserved)?;
        options.view = view(def.radius, def.vertical_radius);
        options.predict_edits = def.predict_edits != 0;
        options.world = optional_text("world", def.world)?.map(String::from);
        options.token = slice("token", def.token, def.token_size)?.to_vec();
        options.builder = definition(def.world_def)?.builder()?;
        if !def.blocks.is_null() {
            options.builder = options.builder.blocks(table(def.blocks)?);
        }
        Out::new("client", client)?.own(vxr_client(Arc::new(Guarded::new(Playing {
            client: Client::new(options)?,
            events: VecDeque::new(),
            messages: VecDeque::new(),
            last_event: Kept::default(),
            last_item: Kept::default(),
            last_message: Kept::default(),
        }))))
    })
}

/// Frees a client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_free(client: *mut vxr_client) {
    free(client);
}

/// Makes a live view of the client's copy of the world, to update and to take meshes from. It keeps
/// the client alive, follows it from world to world, and counts as the client in the rule on threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_world(
    client: *mut vxr_client,
    world: *mut *mut vxr_world,
) -> vxr_result {
    call(|| {
        Out::new("world", world)?.own(vxr_world::within(object("client", client)?.0.clone(), 0))
    })
}

/// Starts on a connection that has just opened, and queues the request to join. After a lost
/// connection, the world stays on screen, and the player returns to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_connect(client: *mut vxr_client) -> vxr_result {
    playing(client, |it| {
        it.messages.clear();
        Ok(it.client.connect())
    })
}

/// Notes that the connection is lost. Edits that the server never answered are undone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_disconnect(client: *mut vxr_client) -> vxr_result {
    playing(client, |it| Ok(it.client.disconnect()))
}

/// Takes in one message from the server. One that cannot be used ends the connection.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_receive(
    client: *mut vxr_client,
    data: *const u8,
    size: usize,
) -> vxr_result {
    playing(client, |it| Ok(it.client.receive(slice("data", data, size)?)?))
}

/// Takes the next message to send to the server, which holds until this is called again. If there
/// is none, `*data` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_take_message(
    client: *mut vxr_client,
    data: *mut *const u8,
    size: *mut usize,
) -> vxr_result {
    playing(client, |Playing { client, messages, last_message, .. }| {
        take_message((messages, last_message), || client.take_outgoing(), data, size)
    })
}

/// Runs the ticks that fall in a frame of this length, and moves on all that is smoothed. The
/// optional `events` gets what happened to the body in them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_frame(
    client: *mut vxr_client,
    seconds: f64,
    input: *const vxr_input,
    events: *mut vxr_step_events,
) -> vxr_result {
    playing(client, |it| {
        Records::optional("events", events)?
            .set(it.client.frame(seconds, &record("input", input)?.input()?)?)
    })
}

/// Runs exactly one tick, for a host that keeps time itself, such as a bot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_tick(
    client: *mut vxr_client,
    input: *const vxr_input,
    events: *mut vxr_step_events,
) -> vxr_result {
    playing(client, |it| {
        Records::optional("events", events)?.set(it.client.tick(&record("input", input)?.input()?)?)
    })
}

/// Its body, as predicted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_body(
    client: *const vxr_client,
    body: *mut vxr_body,
) -> vxr_result {
    watching(client, |client| Records::one("body", body)?.set(&client.body()))
}

/// Where to put the camera in this frame: between two ticks, and easing out of any correction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_eye(
    client: *const vxr_client,
    eye: *mut vxr_vec3,
) -> vxr_result {
    watching(client, |client| Out::new("eye", eye)?.set(client.eye()))
}

/// Changes how far it sees. The server may allow less.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_set_view(
    client: *mut vxr_client,
    radius: u32,
    vertical_radius: u32,
) -> vxr_result {
    playing(client, |it| Ok(it.client.set_view(view(radius, vertical_radius))?))
}

/// Starts or ends flight in the next tick, if the body may fly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_toggle_flight(client: *mut vxr_client) -> vxr_result {
    playing(client, |it| Ok(it.client.toggle_flight()))
}

/// Asks to return to the spawn. Until it has joined, every request gives VXR_ERROR_NOT_JOINED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_respawn(client: *mut vxr_client) -> vxr_result {
    playing(client, |it| Ok(it.client.respawn()?))
}

/// Asks to go to another world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_change_world(
    client: *mut vxr_client,
    name: *const c_char,
) -> vxr_result {
    playing(client, |it| Ok(it.client.change_world(text("name", name)?)?))
}

/// Lets go of every button, drops the controls that the server has yet to apply, and starts again
/// from the server's body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_reset_input(client: *mut vxr_client) -> vxr_result {
    playing(client, |it| Ok(it.client.reset_input()?))
}

/// Says a line of 1 to 256 characters to every player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_chat(
    client: *mut vxr_client,
    line: *const c_char,
) -> vxr_result {
    playing(client, |it| Ok(it.client.chat(text("line", line)?)?))
}

/// Sends up to 60 KiB of the game's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_send_custom(
    client: *mut vxr_client,
    bytes: *const u8,
    size: usize,
) -> vxr_result {
    playing(client, |it| Ok(it.client.send_custom(slice("bytes", bytes, size)?)?))
}

/// Loads a block pack for this world and every later one. A server does not send a pack that the
/// client had when it connected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_load_pack(
    client: *mut vxr_client,
    json: *const c_char,
) -> vxr_result {
    playing(client, |it| Ok(it.client.world_mut().load_pack(text("json", json)?).map(drop)?))
}
