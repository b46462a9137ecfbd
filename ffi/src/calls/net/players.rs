//! A server's players. A client that has not joined is none of them, and its id counts as stale.

use super::mining_at;
use crate::calls::prelude::*;

/// Lists the clients that have joined, the earliest first.
pub fn server_players(server: &Serving, out: List<ClientId>) -> Result {
    out.set(Vec::from_iter(server.server.players()))
}

/// Who and where a player is, and how its connection is doing.
pub fn server_player(server: &mut Serving, client: ClientId, info: Out<PlayerInfo>) -> Result {
    let voxrt::net::PlayerInfo { name, world, body, has_whole_view, bytes_sent, .. } =
        server.server.player(client)?;
    info.set(PlayerInfo { name: name.into(), world, body, has_whole_view, bytes_sent })
}

/// Puts a player somewhere at rest, or with no `position`, at the spawn of its world. The controls
/// that are on their way are dropped.
pub fn server_teleport(server: &mut Serving, client: ClientId, position: Option<Vec3>) -> Result {
    match position {
        Some(position) => Ok(server.server.teleport(client, position)?),
        None => Ok(server.server.respawn(client)?),
    }
}

/// Moves a player to another world: to where it last was there, or else to the spawn.
pub fn server_move_to_world(server: &mut Serving, client: ClientId, world: WorldId) -> Result {
    Ok(server.server.move_to_world(client, world)?)
}

/// What a player has in a slot.
pub fn server_item(server: &mut Serving, client: ClientId, slot: Slot, item: Out<Item>) -> Result {
    item.set(&server.server.player(client)?.items[slot.index()])
}

/// Puts an item in a player's slot. Its client sees that once it is committed.
pub fn server_set_item(server: &mut Serving, client: ClientId, slot: Slot, item: Item) -> Result {
    Ok(server.server.set_item(client, slot, item)?)
}

/// Sets how fast a player digs, as `mining_speed` in vxr_server_def does.
pub fn server_set_mining(server: &mut Serving, client: ClientId, speed: Limit) -> Result {
    Ok(server.server.set_mining(client, mining_at(speed))?)
}

/// Shows a line of the server's own to a player, or if `to` is 0, to all.
pub fn server_say(server: &mut Serving, to: Option<ClientId>, text: &str) -> Result {
    Ok(server.server.say(to, text)?)
}

/// Sends up to 60 KiB of the game's own to a player, or if `to` is 0, to all.
pub fn server_send_custom(server: &mut Serving, to: Option<ClientId>, bytes: &[u8]) -> Result {
    Ok(server.server.send_custom(to, bytes)?)
}
