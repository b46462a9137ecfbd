//! A server's worlds, and their streaming.

use super::server::*;
use super::*;
use crate::blocks::*;
use crate::saves::*;
use crate::world::{vxr_world, vxr_world_def};

/// Adds an empty world, with the place where players first stand, and gives its id. Ids count from
/// 1, and the first world is the default. Fill it through vxr_server_world; or if its absent
/// sections are unknown, it streams, and vxr_server_take_wanted says what it needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_add_world(
    server: *mut vxr_server,
    name: *const c_char,
    def: *const vxr_world_def,
    blocks: *const vxr_blocks,
    spawn: vxr_vec3,
    world: *mut u64,
) -> vxr_result {
    serving(server, |it| {
        let (out, world) =
            (Out::new("world", world)?, definition(def)?.builder()?.blocks(table(blocks)?));
        out.set(it.server.add_world(text("name", name)?, world.build()?, spawn.into())?.0)
    })
}

/// Adds a world that streams from a source, with the players that it has saved. `blocks` is the
/// table that the source was opened with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_add_source(
    server: *mut vxr_server,
    name: *const c_char,
    source: *mut vxr_source,
    blocks: *const vxr_blocks,
    world: *mut u64,
) -> vxr_result {
    serving(server, |it| {
        let (out, mut source) = (Out::new("world", world)?, object("source", source)?.0.write()?);
        out.set(it.server.add_source(text("name", name)?, &mut source, table(blocks)?)?.0)
    })
}

/// The id of the world with a name, in any letter case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_find_world(
    server: *const vxr_server,
    name: *const c_char,
    world: *mut u64,
) -> vxr_result {
    asking(server, |server| {
        Out::new("world", world)?.set(server.find_world(text("name", name)?)?.0)
    })
}

/// A world's name, as a list of bytes that includes the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_world_name(
    server: *const vxr_server,
    world: u64,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    asking(server, |server| {
        let found = server.worlds().find(|(id, _)| *id == world_id(world));
        let (_, name) = found.ok_or(voxrt::net::NetError::NoSuchWorld(world_id(world)))?;
        List::new(out, capacity, count)?.set_text(name)
    })
}

/// Makes a live view of one of a server's worlds, which keeps the server alive. A call on it counts
/// as a call on the server. Clients are sent its changes in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_world(
    server: *mut vxr_server,
    id: u64,
    world: *mut *mut vxr_world,
) -> vxr_result {
    call(|| {
        let server = &object("server", server)?.0;
        server.read()?.server.world(world_id(id))?;
        Out::new("world", world)?.own(vxr_world::within(server.clone(), id))
    })
}

/// Answers about `limit` of a world's wants from a source, on this thread. It saves nothing. One
/// that fails is withheld and reported, and the others are answered all the same. `served` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_serve(
    server: *mut vxr_server,
    world: u64,
    source: *mut vxr_source,
    limit: usize,
    served: *mut usize,
) -> vxr_result {
    serving(server, |it| {
        let mut source = object("source", source)?.0.write()?;
        Out::optional("served", served)?.set(it.server.serve(
            world_id(world),
            &mut source,
            limit,
        )?)
    })
}

/// Takes the runs of sections that players have come to see, nearest first. Answer each once, now
/// or in a later tick, with vxr_server_supply or vxr_server_withhold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_take_wanted(
    server: *mut vxr_server,
    world: u64,
    out: *mut vxr_wanted,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    serving(server, |it| {
        let (out, world) = (List::new(out, capacity, count)?, world_id(world));
        let room = capacity.saturating_sub(it.wanted.get(&world).map_or(0, VecDeque::len));
        let more = it.server.take_wanted(world, room)?;
        let waiting = it.wanted.entry(world).or_default();
        waiting.extend(more);
        out.take(std::iter::from_fn(|| waiting.pop_front()))
    })
}

/// Loads sections that were wanted. If they are damaged, they are withheld.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_supply(
    server: *mut vxr_server,
    world: u64,
    supply: *const vxr_supply,
) -> vxr_result {
    serving(server, |it| {
        Ok(it.server.supply(world_id(world), object("supply", supply)?.0.clone())?)
    })
}

/// Says that wanted sections cannot be had. They stay unknown until they come into view again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_withhold(
    server: *mut vxr_server,
    world: u64,
    wanted: vxr_wanted,
) -> vxr_result {
    serving(server, |it| Ok(it.server.withhold(world_id(world), &wanted.into())?))
}

/// Takes the records of all that has changed in a world: sections, sky heights and players. Pass
/// them to vxr_source_keep about once a second, and before more is served.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_take_changes(
    server: *mut vxr_server,
    world: u64,
    records: *mut *mut vxr_records,
) -> vxr_result {
    serving(server, |it| {
        Out::new("records", records)?
            .own(vxr_records::new(it.server.take_changes(world_id(world))?))
    })
}

/// Takes in the saved players among some records, who then come back where they left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_restore_players(
    server: *mut vxr_server,
    world: u64,
    records: *const vxr_records,
) -> vxr_result {
    serving(server, |it| {
        Ok(it.server.restore_players(world_id(world), &object("records", records)?.to_vec()?)?)
    })
}
