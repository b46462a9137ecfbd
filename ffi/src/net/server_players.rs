//! A server's players. A client that has not joined is none of them, and its id counts as stale.

use voxrt::net::ClientId;

use super::server::*;
use super::*;

/// What a server knows of a player.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_player_info {
    pub struct_size: u32,
    /// Whether it has been sent all of its view.
    pub has_whole_view: vxr_bool,
    pub reserved: [u8; 3],
    /// The world that it is in.
    pub world: u64,
    /// Its body in that world, which may be pushed or given effects there.
    pub body: u64,
    /// The bytes that its connection has been given to send.
    pub bytes_sent: u64,
}

records!(vxr_player_info);

fn one_or_all(client: u64) -> Option<ClientId> {
    (client != 0).then_some(ClientId(client))
}

/// Lists the clients that have joined, the earliest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_players(
    server: *const vxr_server,
    out: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    asking(server, |server| {
        List::new(out, capacity, count)?
            .set(Vec::from_iter(server.players().map(|id| id.0)).into_iter())
    })
}

/// A player's name, as a list of bytes that includes the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_name(
    server: *const vxr_server,
    client: u64,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    asking(server, |server| {
        List::new(out, capacity, count)?.set_text(server.player(ClientId(client))?.name)
    })
}

/// Where a player is, and how its connection is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_player_info(
    server: *mut vxr_server,
    client: u64,
    info: *mut vxr_player_info,
) -> vxr_result {
    serving(server, |Serving { server, .. }| {
        let (world, body) =
            (server.player(ClientId(client))?.world, server.player(ClientId(client))?.body);
        Records::one("info", info)?.set(vxr_player_info {
            has_whole_view: server.player(ClientId(client))?.has_whole_view.into(),
            world: world.0.into(),
            body: body.0,
            bytes_sent: server.player(ClientId(client)).map_or(0, |player| player.bytes_sent),
            ..Default::default()
        })
    })
}

/// Puts a player somewhere, at rest. The controls that are on their way are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_teleport(
    server: *mut vxr_server,
    client: u64,
    position: vxr_vec3,
) -> vxr_result {
    serving(server, |it| Ok(it.server.teleport(ClientId(client), position.into())?))
}

/// Teleports a player to the spawn of its world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_respawn(server: *mut vxr_server, client: u64) -> vxr_result {
    serving(server, |it| Ok(it.server.respawn(ClientId(client))?))
}

/// Moves a player to another world: to where it last was there, or else to the spawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_move_to_world(
    server: *mut vxr_server,
    client: u64,
    world: u64,
) -> vxr_result {
    serving(server, |it| Ok(it.server.move_to_world(ClientId(client), world_id(world))?))
}

/// What a player has in a slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_item(
    server: *mut vxr_server,
    client: u64,
    slot: u32,
    item: *mut vxr_item,
) -> vxr_result {
    serving(server, |it| {
        let (out, item) = (
            Records::one("item", item)?,
            &it.server.player(ClientId(client))?.items[slot_of(slot)?.index()],
        );
        out.set(vxr_item::lent(item, it.last_item.renewed()))
    })
}

/// Puts an item in a player's slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_set_item(
    server: *mut vxr_server,
    client: u64,
    slot: u32,
    item: *const vxr_item,
) -> vxr_result {
    serving(server, |it| {
        Ok(it.server.set_item(ClientId(client), slot_of(slot)?, record("item", item)?.item()?)?)
    })
}

/// Sets how fast a player digs, as `mining_speed` in vxr_server_def does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_set_mining(
    server: *mut vxr_server,
    client: u64,
    speed: f32,
) -> vxr_result {
    serving(server, |it| Ok(it.server.set_mining(ClientId(client), mining_at(speed))?))
}

/// Shows a line of the server's own to a player, or if `client` is 0, to all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_say(
    server: *mut vxr_server,
    client: u64,
    line: *const c_char,
) -> vxr_result {
    serving(server, |it| Ok(it.server.say(one_or_all(client), text("line", line)?)?))
}

/// Sends up to 60 KiB of the game's own to a player, or if `client` is 0, to all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_send_custom(
    server: *mut vxr_server,
    client: u64,
    bytes: *const u8,
    size: usize,
) -> vxr_result {
    serving(server, |it| {
        Ok(it.server.send_custom(one_or_all(client), slice("bytes", bytes, size)?)?)
    })
}
