//! A guest's life: it is opened, stepped and freed.

pub mod home;

pub mod remote;

pub mod sending;

mod events;
mod handles;
mod options;

use std::sync::mpsc::{Receiver, channel};

use voxrt::bridge::{BridgeError, Guest, GuestError};

use self::events::Sorted;
use self::handles::Handles;
use self::remote::Line;
use super::net::server::server_flush;
use super::prelude::*;

pub(crate) type GuestHandle = Guarded<Visiting>;

/// A guest, and what it has made that the game has yet to take.
pub(crate) struct Visiting {
    guest: Guest,
    handles: Handles,
    /// The outcome of each call of `open_world`.
    openings: Receiver<Result<home::Opened>>,
    /// The way to a server elsewhere, if that is where it plays.
    line: Option<Line>,
    events: Queue<GuestNews>,
}

/// Takes the guest's place on the bridge in a folder, which is made if there is none. The host may
/// start before or after.
///
/// It gives VXR_ERROR_TAKEN if another guest has that bridge, VXR_ERROR_REFUSED if the folder is not
/// private, and VXR_ERROR_IO if its files cannot be made.
pub fn guest_open(def: GuestDef, bridge: &str, guest: Out<Visiting>) -> Result {
    check_headroom()?;
    let options = options::of(&def)?;
    let (outcomes, openings) = channel();
    let line = def.open_world.is_none().then(Line::default);
    let home = match &line {
        Some(line) => voxrt::bridge::Home::remote(line.clone()),
        None => home::private(&def, outcomes)?,
    };
    let mut opened = Guest::open(bridge, home, options).map_err(failure)?;
    let mut handles = Handles::default();
    if line.is_some() {
        handles.start(None)?;
        handles.take_from(&mut opened, Vec::new(), Vec::new());
    }
    guest.set(Visiting { guest: opened, handles, openings, line, events: Queue::default() })
}

/// Answers the host's latest frame, if that is new, and does a few milliseconds of other work. The
/// optional `has_finished` says whether the host has exited, unless the guest was told to stay.
///
/// Take the events of the guest, its server and its client after each step: the next drops those
/// that are left. Hooks run within it, and may call none of the three.
///
/// It fails if a world cannot be opened, or the one that is left for it cannot be saved, in which
/// case that one stays open. The host's next frame tries again.
pub fn guest_step(guest: &mut Visiting, has_finished: Optional<bool>) -> Result {
    let Visiting { guest, handles, openings, line, events } = guest;
    handles.give_to(guest)?;
    let (happened, mut outcome) = match guest.step() {
        Ok(happened) => (happened, Ok(())),
        Err(error) => (Vec::new(), Err(failure(error))),
    };
    let mut sorted = Sorted::from(happened);
    if let Ok(opening) = openings.try_recv() {
        handles.retire();
        outcome = opening.and_then(|opened| {
            outcome.inspect_err(|_| opened.server.0.retire())?;
            sorted.add_opening(opened.world_id);
            handles.start(Some(opened.server))
        });
    }
    if line.as_ref().is_some_and(Line::take_rejection) {
        sorted.guest.push(GuestNews::TurnedAway);
    }
    handles.take_from(guest, sorted.server, sorted.client);
    *events = sorted.guest.into();
    outcome?;
    has_finished.set(guest.has_finished())
}

/// Sleeps until the next step is due: not at all while there is work left, and at most for 20 ms.
pub fn guest_wait(guest: &Visiting) -> Result {
    Ok(guest.guest.wait())
}

/// Takes the events of the last step, in order. Its server and its client have their own.
pub fn guest_take_events(guest: &mut Visiting, out: Take<GuestNews>) -> Result {
    let events = guest.events.take(out.limit(), Vec::new);
    out.set(events)
}

/// The server of the world that is open, or NULL if none is or the server is elsewhere. Free it as
/// any other. Between steps it takes every call but vxr_server_tick. Leave the player's connection
/// to the guest, and keep the rule `host_ground` on.
///
/// Once the guest has left that world or is freed, the server and the views of its worlds give
/// VXR_ERROR_STALE_ID. What was changed through them until then is saved.
pub fn guest_server(guest: &Visiting, server: OrNull<Serving>) -> Result {
    server.set_or_zero(guest.handles.server().cloned())
}

/// The player's client, or NULL while no world is open. Free it as any other. Between steps it takes
/// every call but vxr_client_frame, _connect, _disconnect, _receive and _take_messages. Leave its
/// world's meshes to the guest.
///
/// It goes stale with the server, so set its hooks at each VXR_GUEST_OPENED. On a server elsewhere,
/// one client lasts from vxr_guest_open until the guest is freed.
pub fn guest_client(guest: &Visiting, client: OrNull<Playing>) -> Result {
    client.set_or_zero(guest.handles.client().cloned())
}

/// Saves the world that is open, with its player, as vxr_server_flush does. With none it does nothing.
pub fn guest_flush(guest: &mut Visiting) -> Result {
    guest.handles.server().map_or(Ok(()), |server| server_flush(&mut *server.0.exclusive()?))
}

/// Frees a guest, which saves and closes its world, and then says goodbye to its host. To know how
/// the saving goes, call vxr_guest_flush before.
pub fn guest_free(guest: &GuestHandle) -> Result {
    guest_flush(&mut *guest.exclusive()?)
}

impl Drop for Visiting {
    /// The guest closes its world before it frees the bridge, whatever views the game still has.
    fn drop(&mut self) {
        // If a call is using the server, it is closed with its last view.
        _ = self.handles.give_to(&mut self.guest);
        self.handles.retire();
    }
}

fn failure(error: GuestError) -> Error {
    let code = match error {
        GuestError::Net(cause) => return cause.into(),
        GuestError::Bridge(BridgeError::Full) => {
            return Error::new(VXR_ERROR_FULL, "the host has yet to take what was sent before");
        }
        GuestError::Bridge(BridgeError::Unlinked) => {
            return Error::new(VXR_ERROR_UNLINKED, "no host is linked");
        }
        GuestError::Bridge(BridgeError::Io { .. }) => VXR_ERROR_IO,
        GuestError::Bridge(BridgeError::Taken { .. }) => VXR_ERROR_TAKEN,
        GuestError::Bridge(BridgeError::Refused { .. }) => VXR_ERROR_REFUSED,
        _ => VXR_ERROR_INVALID_ARGUMENT,
    };
    Error::new(code, error)
}
