//! Leads a server's and a client's hooks to the package's `callbacks.js`.

use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

use voxrt::internal::ServerSavingExt;

use crate::calls::prelude::*;
use crate::calls::vxr_bool;

#[allow(improper_ctypes, reason = "JavaScript only passes the world back")]
#[link(wasm_import_module = "../src/callbacks.js")]
unsafe extern "C" {
    fn admit(userdata: *mut c_void, joiner: *const vxr_joiner) -> *const c_char;
    fn allow(userdata: *mut c_void, client: u64, world: u64, deed: *const vxr_deed) -> vxr_bool;
    #[link_name = "afterStep"]
    fn after_step(
        userdata: *mut c_void,
        client: u64,
        world: *const vxr_world,
        body: *mut vxr_body,
        events: *const vxr_step_events,
    );
    fn attempt(userdata: *mut c_void, attempt: *const vxr_attempt) -> u32;
    fn mining(userdata: *mut c_void, step: *const vxr_mining_step) -> vxr_bool;
}

pub fn server_use_hooks(
    server: &mut Serving,
    has_admit: bool,
    has_allow: bool,
    has_after_step: bool,
) -> Result {
    Ok(server.server.set_hooks(HostServerHooks {
        userdata: null_mut(),
        admit: has_admit.then_some(admit),
        allow: has_allow.then_some(allow),
        after_step: has_after_step.then_some(after_step),
    }))
}

pub fn client_use_hooks(client: &mut Playing, has_attempt: bool, has_mining: bool) -> Result {
    Ok(client.client.set_hooks(HostClientHooks {
        userdata: null_mut(),
        attempt: has_attempt.then_some(attempt),
        mining: has_mining.then_some(mining),
    }))
}

/// Has each world save its players with its next commit.
pub fn server_save_players(server: &mut Serving) -> Result {
    Ok(server.server.save_players())
}

pub fn server_is_connected(server: &Serving, client: ClientId, is_connected: Out<bool>) -> Result {
    is_connected.set(server.server.is_connected(client))
}
