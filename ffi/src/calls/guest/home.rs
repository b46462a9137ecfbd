//! The game's function that sets up a server for each of the host's world ids.

use std::ffi::{CStr, c_void};
use std::sync::mpsc::Sender;

use voxrt::bridge::Home;
use voxrt::net::Server;

use crate::calls::SharedServer;
use crate::calls::net::Driver;
use crate::calls::prelude::*;

/// Sets up a new `server` for one of the host's world ids: it adds at least one world, and sets any
/// rules and hooks. The guest then turns on `host_ground` in each world. The server before has been
/// saved and closed.
///
/// It runs within vxr_guest_step, and may not call the guest. `server` is lent until it returns: do
/// not free it. It returns VXR_OK, or a VXR_ERROR_ code for the step to fail with.
pub type vxr_open_world_fn = Option<
    unsafe extern "C" fn(
        userdata: *mut c_void,
        world_id: u64,
        server: *mut vxr_server,
    ) -> vxr_result,
>;

/// A world that the game has just set up. The guest has the server that belongs in its handle.
pub(super) struct Opened {
    pub world_id: u64,
    pub server: SharedServer,
}

struct Opener {
    open_world: vxr_open_world_fn,
    userdata: *mut c_void,
    options: ServerOptions,
}

// SAFETY: the game's function only ever runs within a call that the game itself has made.
unsafe impl Send for Opener {}

/// A home whose worlds the def's function opens. It sends the outcome of each call.
pub(super) fn private(def: &GuestDef, outcomes: Sender<Result<Opened>>) -> Result<Home> {
    let options = def.server_def.clone().unwrap_or_default();
    // Bad options fail now, and not at the host's first frame.
    Server::new(options.clone())?;
    let opener = Opener { open_world: def.open_world, userdata: def.userdata, options };
    Ok(Home::private(move |world_id| match opener.open(world_id) {
        Ok((server, handle)) => {
            _ = outcomes.send(Ok(Opened { world_id, server: handle }));
            Ok(server)
        }
        Err(error) => {
            _ = outcomes.send(Err(error));
            Err("`open_world` has failed".into())
        }
    }))
}

impl Opener {
    /// The server that the game has set up, and the handle that the views of its worlds lead to.
    fn open(&self, world_id: u64) -> Result<(Server, SharedServer)> {
        let mut server = Server::new(self.options.clone())?;
        let handle =
            SharedServer::from(Serving::new(Server::new(self.options.clone())?, Driver::Guest));
        let set_up = self.call_game(world_id, &handle);
        // It is taken after a failure too, so that no view keeps its saves open.
        let taken = handle.0.take_away(|serving| std::mem::swap(&mut serving.server, &mut server));
        let outcome = set_up.and(taken).and_then(|()| match server.worlds().next() {
            Some(_) => Ok(()),
            None => Err(Error::invalid(format_args!(
                "cannot open the world {world_id}: `open_world` has added no world to its server"
            ))),
        });
        outcome.inspect_err(|_| handle.0.retire())?;
        Ok((server, handle))
    }

    fn call_game(&self, world_id: u64, handle: &SharedServer) -> Result {
        let Some(open_world) = self.open_world else { return Ok(()) };
        let mut lent = vxr_server(Owned::new(handle.clone()));
        // SAFETY: the game keeps its function valid until the guest is freed.
        let code = unsafe { open_world(self.userdata, world_id, &mut lent) };
        if code == VXR_OK {
            return Ok(());
        }
        // SAFETY: both end with a NUL, and no call fails before they have been copied.
        let [name, last_error] = [vxr_result_name(code), vxr_last_error()]
            .map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
        let why = format_args!(
            "cannot open the world {world_id}: `open_world` gave {name}; the last error was: {last_error}"
        );
        Err(Error::new(if code > VXR_OK { code } else { VXR_ERROR_INVALID_ARGUMENT }, why))
    }
}
