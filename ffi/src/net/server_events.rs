//! A server's tick: the hooks that it calls, and the events that it leaves.

use std::ffi::c_void;
use std::sync::Arc;

use voxrt::net::{ClientId, Deed, Joiner, ServerEvent, ServerHooks, WorldId};
use voxrt::physics::StepEvents;
use voxrt::{Body, World};

use super::server::*;
use super::*;
use crate::blocks::vxr_block;
use crate::physics::{vxr_body, vxr_step_events};
use crate::world::{Holder, vxr_world};

/// There is no event to take. Later releases may add kinds: pass over those that you do not know.
pub const VXR_SERVER_NONE: u32 = 0;
/// A player has joined `world`, or has come to it from another.
pub const VXR_SERVER_ENTERED: u32 = 1;
/// A connection has ended, for the reason `text`. Send its last messages before the next tick.
pub const VXR_SERVER_LEFT: u32 = 2;
/// A client has sent `bytes` of the game's own.
pub const VXR_SERVER_CUSTOM: u32 = 3;
/// A player starts on the block at `position`, which takes time to break. This and the kinds up to
/// VXR_SERVER_CHANGE_WORLD are deeds, which the hook `allow` sees first.
pub const VXR_SERVER_START_DIG: u32 = 4;
/// It breaks `block` at `position`.
pub const VXR_SERVER_BREAK: u32 = 5;
/// It places `block` at `position`, with `hand`.
pub const VXR_SERVER_PLACE: u32 = 6;
/// It uses `item` with `hand`, on the `face` of `position` unless that is VXR_FACE_NONE.
pub const VXR_SERVER_USE: u32 = 7;
/// It lets go of `item` in `hand` after `ticks`. This cannot be refused.
pub const VXR_SERVER_RELEASE: u32 = 8;
/// It hits `body`.
pub const VXR_SERVER_HIT: u32 = 9;
/// It puts `item` in `slot`. `text` names the block that this places, if any.
pub const VXR_SERVER_SET_ITEM: u32 = 10;
/// It says `text` to everyone.
pub const VXR_SERVER_CHAT: u32 = 11;
/// It returns to the spawn.
pub const VXR_SERVER_RESPAWN: u32 = 12;
/// It goes to `destination`.
pub const VXR_SERVER_CHANGE_WORLD: u32 = 13;
/// A player's breaking or placing of `block` at `position` could not be saved, and has been undone.
/// No client has seen it.
pub const VXR_SERVER_UNDONE: u32 = 14;
/// `world` has failed to load a column, to read a saved player or to commit, as `text` says.
pub const VXR_SERVER_FAILED: u32 = 15;
/// `world` refuses its players' edits, because its storage fails. They have been told.
pub const VXR_SERVER_PAUSED: u32 = 16;
/// `world` takes them again.
pub const VXR_SERVER_RESUMED: u32 = 17;

/// Something that has happened on a server. The fields that its kind does not name are 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_server_event {
    pub struct_size: u32,
    /// A VXR_SERVER_ constant.
    pub kind: u32,
    /// Whom it concerns.
    pub client: u64,
    /// Where a player has entered or acted.
    pub world: u64,
    pub destination: u64,
    pub body: u64,
    pub ticks: u64,
    pub position: vxr_block_pos,
    pub face: u32,
    pub block: vxr_block,
    pub hand: u32,
    pub slot: u32,
    pub item: u32,
    pub text: *const c_char,
    /// The name of a player who has left, if it had joined.
    pub name: *const c_char,
    pub bytes: *const u8,
    pub size: usize,
}

/// A game's rules. Each function is optional, and may not call the server.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_server_hooks {
    pub struct_size: u32,
    pub reserved: u32,
    pub userdata: *mut c_void,
    /// Returns NULL to let a client in, or the reason that it is shown. `name` is free, or
    /// belongs to `token`.
    pub admit: Option<
        unsafe extern "C" fn(
            userdata: *mut c_void,
            client: u64,
            name: *const c_char,
            world: u64,
            token: *const u8,
            token_size: usize,
        ) -> *const c_char,
    >,
    /// Whether a player may do a deed that has passed the server's own checks.
    pub allow: Option<
        unsafe extern "C" fn(userdata: *mut c_void, deed: *const vxr_server_event) -> vxr_bool,
    >,
    /// Sees a player's body after each of its ticks, and may change it; a change that is out of
    /// range is dropped. `world` may be read until the function returns.
    pub after_step: Option<
        unsafe extern "C" fn(
            userdata: *mut c_void,
            client: u64,
            world: *const vxr_world,
            body: *mut vxr_body,
            events: *const vxr_step_events,
        ),
    >,
}

records!(vxr_server_event, vxr_server_hooks);

fn deed_event(client: ClientId, world: WorldId, deed: &Deed, kept: &mut Kept) -> vxr_server_event {
    let mut to = vxr_server_event { client: client.0, world: world.0.into(), ..Default::default() };
    match *deed {
        Deed::StartDig { position, .. } => {
            (to.kind, to.position) = (VXR_SERVER_START_DIG, position.into())
        }
        Deed::Break { position, block, .. } => {
            (to.kind, to.position, to.block) = (VXR_SERVER_BREAK, position.into(), block.0);
        }
        Deed::Place { position, block, hand, .. } => {
            (to.kind, to.position, to.block) = (VXR_SERVER_PLACE, position.into(), block.0);
            to.hand = hand_number(hand);
        }
        Deed::Use { hand, item, target, .. } => {
            (to.kind, to.hand, to.item) = (VXR_SERVER_USE, hand_number(hand), item);
            to.position = target.map(|(cell, _)| cell.into()).unwrap_or_default();
            to.face = target.map_or(VXR_FACE_NONE, |(_, face)| face as u32);
        }
        Deed::Release { hand, item, ticks, .. } => {
            (to.kind, to.hand, to.item, to.ticks) =
                (VXR_SERVER_RELEASE, hand_number(hand), item, ticks);
        }
        Deed::Hit { body, .. } => (to.kind, to.body) = (VXR_SERVER_HIT, body.0),
        Deed::SetItem { slot, ref item, .. } => {
            (to.kind, to.slot, to.item) = (VXR_SERVER_SET_ITEM, slot.index() as u32, item.id);
            to.text = kept.optional_text(item.block.as_deref());
        }
        Deed::Chat { ref text, .. } => (to.kind, to.text) = (VXR_SERVER_CHAT, kept.text(text)),
        Deed::Respawn => to.kind = VXR_SERVER_RESPAWN,
        Deed::ChangeWorld { world, .. } => {
            (to.kind, to.destination) = (VXR_SERVER_CHANGE_WORLD, world.0.into())
        }
        _ => to.kind = u32::MAX,
    }
    to
}

fn convert(event: ServerEvent, kept: &mut Kept) -> vxr_server_event {
    let of =
        |kind, client: ClientId| vxr_server_event { kind, client: client.0, ..Default::default() };
    match event {
        ServerEvent::Entered { client, world, .. } => {
            vxr_server_event { world: world.0.into(), ..of(VXR_SERVER_ENTERED, client) }
        }
        ServerEvent::Left { client, name, reason, .. } => {
            let (name, text) = (kept.optional_text(name.as_deref()), kept.text(&reason));
            vxr_server_event { name, text, ..of(VXR_SERVER_LEFT, client) }
        }
        ServerEvent::Did { client, world, deed, .. } => deed_event(client, world, &deed, kept),
        ServerEvent::Undone { client, world, deed, .. } => {
            vxr_server_event { kind: VXR_SERVER_UNDONE, ..deed_event(client, world, &deed, kept) }
        }
        ServerEvent::Failed { world, error, .. } => {
            let (world, text) = (world.0.into(), kept.text(&error.to_string()));
            vxr_server_event { world, text, ..of(VXR_SERVER_FAILED, ClientId(0)) }
        }
        ServerEvent::Paused { world, .. } => {
            vxr_server_event { world: world.0.into(), ..of(VXR_SERVER_PAUSED, ClientId(0)) }
        }
        ServerEvent::Resumed { world, .. } => {
            vxr_server_event { world: world.0.into(), ..of(VXR_SERVER_RESUMED, ClientId(0)) }
        }
        ServerEvent::Custom { client, bytes, .. } => {
            let (bytes, size) = kept.bytes(bytes);
            vxr_server_event { bytes, size, ..of(VXR_SERVER_CUSTOM, client) }
        }
        _ => of(u32::MAX, ClientId(0)),
    }
}

/// A world that a hook may read. It is null once the hook has returned.
struct Glimpse(*const World);

// SAFETY: it stands for a `&World`, which is `Send` and `Sync`.
unsafe impl Send for Glimpse {}
// SAFETY: as above.
unsafe impl Sync for Glimpse {}

impl Holder for Glimpse {
    fn world(&self, _: u64) -> Result<&World> {
        // SAFETY: `after_step` clears the pointer before its borrow ends.
        let world = unsafe { self.0.as_ref() };
        world.ok_or_else(|| {
            Error::new(VXR_ERROR_STALE_ID, "the hook that had this world has returned")
        })
    }

    fn world_mut(&mut self, _: u64) -> Result<&mut World> {
        Err(Error::new(VXR_ERROR_BUSY, "a hook can only read its world"))
    }
}

// SAFETY: they are only called during the tick that they were given to.
unsafe impl Send for vxr_server_hooks {}

impl ServerHooks for vxr_server_hooks {
    fn admit(&mut self, joiner: &Joiner<'_>) -> std::result::Result<(), String> {
        let Some(admit) = self.admit else { return Ok(()) };
        let (name, world, token) = (c_text(joiner.name), joiner.world.0.into(), joiner.token);
        // SAFETY: the host's hooks are valid during its call, and this one returns text or null.
        let refusal = unsafe {
            reply(admit(
                self.userdata,
                joiner.client.0,
                name.as_ptr(),
                world,
                token.as_ptr(),
                token.len(),
            ))
        };
        refusal.map_or(Ok(()), Err)
    }

    fn allow(&mut self, client: ClientId, world: WorldId, deed: &Deed) -> bool {
        let (Some(allow), mut kept) = (self.allow, Kept::default()) else { return true };
        let deed = whole(deed_event(client, world, deed, &mut kept));
        // SAFETY: the host's hooks are valid during its call.
        unsafe { allow(self.userdata, &deed) != 0 }
    }

    fn after_step(
        &mut self,
        client: ClientId,
        world: &World,
        body: &mut Body,
        events: &StepEvents,
    ) {
        let Some(after_step) = self.after_step else { return };
        let glimpse = Arc::new(Guarded::new(Glimpse(world)));
        let (mut seen, events) = (whole(vxr_body::from(&*body)), whole((*events).into()));
        let world = vxr_world::within(glimpse.clone(), 0);
        // SAFETY: the host's hooks are valid during its call.
        unsafe { after_step(self.userdata, client.0, &world, &mut seen, &events) };
        _ = glimpse.write().map(|mut glimpse| glimpse.0 = std::ptr::null());
        _ = seen.state().map(|state| body.edit(|body| *body = state));
    }
}

/// Runs one tick: admits clients, applies their controls and actions, and makes their messages.
/// Call it every 50 ms. `hooks` is optional. Events that were not taken since the last are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_tick(
    server: *mut vxr_server,
    hooks: *const vxr_server_hooks,
) -> vxr_result {
    serving(server, |Serving { server, events, messages, .. }| {
        let hooks: vxr_server_hooks =
            if hooks.is_null() { Default::default() } else { record("hooks", hooks)? };
        check_reserved(&hooks.reserved.to_ne_bytes())?;
        messages.retain(|&client, waiting| !waiting.is_empty() && server.is_connected(client));
        server.set_hooks(hooks);
        *events = server.tick().into();
        Ok(())
    })
}

/// Takes the next event of the last tick. Its pointers hold until this is called again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_server_take_event(
    server: *mut vxr_server,
    event: *mut vxr_server_event,
) -> vxr_result {
    serving(server, |it| {
        let (out, kept) = (Records::one("event", event)?, it.last_event.renewed());
        out.set(it.events.pop_front().map(|event| convert(event, kept)).unwrap_or_default())
    })
}
