//! A server's worlds.

use voxrt::internal::ServerWorldsExt;

use super::server::*;
use super::*;
use crate::blocks::*;
use crate::saves::source::{open, vxr_source_def};
use crate::world::{vxr_world, vxr_world_def};

/// Adds an empty world, with the place where players first stand, and gives its id. Ids count from
/// 1, and the first world is the default. Fill it through vxr_server_world. It is saved nowhere.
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
        out.set(
            it.server.add_world(text("name", name)?, world.build()?, <[f64; 3]>::from(spawn))?.0,
        )
    })
}

/// Adds a world as vxr_world_open opens it, and gives its id. Its players are its viewers, so it
/// streams and saves in each tick, and they see an edit once it is committed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_open_world(
    server: *mut vxr_server,
    name: *const c_char,
    def: *const vxr_world_def,
    blocks: *const vxr_blocks,
    source: *const vxr_source_def,
    world: *mut u64,
) -> vxr_result {
    serving(server, |it| {
        let (out, name) = (Out::new("world", world)?, text("name", name)?);
        // Opening may start a save, which a refusal must not.
        it.server.check_world_name(name)?;
        out.set(it.server.add_world(name, open(def, blocks, source)?, None)?.0)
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
