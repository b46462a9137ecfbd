//! What a client has to show: events, other bodies and figures.

use voxrt::net::{ClientEvent, OtherBody, Prediction};

use super::client::*;
use super::*;
use crate::blocks::vxr_block;
use crate::physics::POSES;

/// There is no event to take. Later releases may add kinds: pass over those that you do not know.
pub const VXR_CLIENT_NONE: u32 = 0;
/// The server has let the client in.
pub const VXR_CLIENT_JOINED: u32 = 1;
/// The connection has ended or was refused, for the reason `text`. Close it.
pub const VXR_CLIENT_LEFT: u32 = 2;
/// It is in another world, named `text`: drop every mesh.
pub const VXR_CLIENT_ENTERED: u32 = 3;
/// Blocks have been added to the table or redefined.
pub const VXR_CLIENT_BLOCKS_CHANGED: u32 = 4;
/// The player `name`, or if that is NULL the server, has said `text`. It is never markup.
pub const VXR_CLIENT_CHAT: u32 = 5;
/// The server has sent `bytes` of the game's own.
pub const VXR_CLIENT_CUSTOM: u32 = 6;
/// The server has put an item in `slot`.
pub const VXR_CLIENT_ITEM_CHANGED: u32 = 7;
/// The player has picked `block`. The host decides what that gives it.
pub const VXR_CLIENT_PICKED: u32 = 8;
/// The player has swung `hand`.
pub const VXR_CLIENT_SWUNG: u32 = 9;
/// The player has asked to break or to place a block at `position`.
pub const VXR_CLIENT_EDIT_SENT: u32 = 10;
/// The server has made or refused the edit at `position`, and the world shows which.
pub const VXR_CLIENT_EDIT_ANSWERED: u32 = 11;

/// The client has no body yet, or no connection.
pub const VXR_PREDICTION_OFFLINE: u32 = 0;
/// Its body moves by its own controls, ahead of the server.
pub const VXR_PREDICTION_PREDICTED: u32 = 1;
/// It waits for the sections around it, or for the definitions of their blocks.
pub const VXR_PREDICTION_WAITING_WORLD: u32 = 2;
/// It follows the server alone, which has left too many controls unanswered.
pub const VXR_PREDICTION_SERVER: u32 = 3;

/// Something that has happened to a client. The fields that its kind does not name are 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_client_event {
    pub struct_size: u32,
    /// A VXR_CLIENT_ constant.
    pub kind: u32,
    pub position: vxr_block_pos,
    pub block: vxr_block,
    pub hand: u32,
    pub slot: u32,
    pub text: *const c_char,
    pub name: *const c_char,
    pub bytes: *const u8,
    pub size: usize,
}

/// Another body in view, where it should be drawn.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_other_body {
    pub struct_size: u32,
    /// A VXR_POSE_ constant.
    pub pose: u32,
    /// Its id in the server's world.
    pub id: u64,
    /// Its feet.
    pub position: vxr_vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub width: f32,
    pub height: f32,
    pub eye_height: f32,
    /// Goes up by one, and wraps after 255, each time it swings a hand.
    pub swings: u32,
}

/// Figures for a debug screen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_client_stats {
    pub struct_size: u32,
    /// A VXR_PREDICTION_ constant.
    pub prediction: u32,
    /// The id of its body in the server's world.
    pub body: u64,
    /// The server's latest tick.
    pub tick: u64,
    /// How many batches of the world have arrived since the stream last started.
    pub revision: u64,
    /// How often the server has differed from the prediction.
    pub corrections: u64,
    /// What is left of the corrections on screen, in blocks.
    pub correction: f64,
    /// How often a gap has made the stream start again.
    pub resyncs: u64,
    pub bytes_received: u64,
    /// Rises when the body's history is cleared.
    pub epoch: u32,
    /// The controls that the server has yet to answer.
    pub pending_inputs: u32,
    /// The VXR_FEATURE_ bits that both sides have.
    pub features: u32,
    /// The players in its world, its own included.
    pub players: u32,
    /// The server's worlds.
    pub worlds: u32,
    pub reserved: u32,
}

records!(vxr_client_event, vxr_other_body, vxr_client_stats);

impl From<&OtherBody> for vxr_other_body {
    fn from(body: &OtherBody) -> Self {
        Self {
            struct_size: 0,
            pose: number(body.pose, &POSES),
            id: body.id.0,
            position: body.position.into(),
            yaw: body.yaw,
            pitch: body.pitch,
            width: body.size.width,
            height: body.size.height,
            eye_height: body.size.eye_height,
            swings: body.swings.into(),
        }
    }
}

fn convert(event: ClientEvent, kept: &mut Kept) -> vxr_client_event {
    use ClientEvent::*;
    let mut to = vxr_client_event::default();
    match event {
        Joined => to.kind = VXR_CLIENT_JOINED,
        Left { reason, .. } => (to.kind, to.text) = (VXR_CLIENT_LEFT, kept.text(&reason)),
        Entered { world, .. } => (to.kind, to.text) = (VXR_CLIENT_ENTERED, kept.text(&world)),
        BlocksChanged => to.kind = VXR_CLIENT_BLOCKS_CHANGED,
        Chat { from, text, .. } => {
            (to.kind, to.text) = (VXR_CLIENT_CHAT, kept.text(&text));
            to.name = kept.optional_text(from.as_deref());
        }
        Custom { bytes, .. } => {
            (to.kind, (to.bytes, to.size)) = (VXR_CLIENT_CUSTOM, kept.bytes(bytes))
        }
        ItemChanged { slot, .. } => {
            (to.kind, to.slot) = (VXR_CLIENT_ITEM_CHANGED, slot.index() as u32)
        }
        Picked { block, .. } => (to.kind, to.block) = (VXR_CLIENT_PICKED, block.0),
        Swung { hand, .. } => (to.kind, to.hand) = (VXR_CLIENT_SWUNG, hand_number(hand)),
        EditSent { position, .. } => {
            (to.kind, to.position) = (VXR_CLIENT_EDIT_SENT, position.into())
        }
        EditAnswered { position, .. } => {
            (to.kind, to.position) = (VXR_CLIENT_EDIT_ANSWERED, position.into())
        }
        _ => to.kind = u32::MAX,
    }
    to
}

/// Takes the next event. Its pointers hold until this is called again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_take_event(
    client: *mut vxr_client,
    event: *mut vxr_client_event,
) -> vxr_result {
    playing(client, |it| {
        let (out, kept) = (Records::one("event", event)?, it.last_event.renewed());
        if it.events.is_empty() {
            it.events = it.client.take_events().into();
        }
        out.set(it.events.pop_front().map(|event| convert(event, kept)).unwrap_or_default())
    })
}

/// Lists the other bodies in view, players or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_others(
    client: *const vxr_client,
    out: *mut vxr_other_body,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> vxr_result {
    watching(client, |client| RecordList::new(out, capacity, stride, count)?.set(client.others()))
}

/// The name of another body in view, as a list of bytes that includes the NUL. It is empty unless
/// the body is a player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_other_name(
    client: *const vxr_client,
    id: u64,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    watching(client, |client| {
        let gone =
            || Error::new(VXR_ERROR_STALE_ID, format_args!("no body in view has the id {id}"));
        let body = client.others().find(|body| body.id.0 == id).ok_or_else(gone)?;
        List::new(out, capacity, count)?.set_text(body.name.as_deref().unwrap_or_default())
    })
}

/// The name of one of the players in its world, likewise. vxr_client_get_stats counts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_player_name(
    client: *const vxr_client,
    index: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    watching(client, |client| {
        List::new(out, capacity, count)?
            .set_text(item(&Vec::from_iter(client.session().players), index)?)
    })
}

/// The name of one of the server's worlds, likewise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_world_name(
    client: *const vxr_client,
    index: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    watching(client, |client| {
        List::new(out, capacity, count)?.set_text(item(client.session().worlds, index)?)
    })
}

/// Figures for a debug screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_get_stats(
    client: *const vxr_client,
    stats: *mut vxr_client_stats,
) -> vxr_result {
    use Prediction::*;
    watching(client, |client| {
        let found = client.stats();
        Records::one("stats", stats)?.set(vxr_client_stats {
            prediction: number(client.prediction(), &[Offline, Predicted, WaitingWorld, Server]),
            body: client.session().body.0,
            tick: found.tick,
            revision: found.revision,
            corrections: found.corrections,
            correction: found.correction,
            resyncs: found.resyncs,
            bytes_received: found.bytes_received,
            epoch: found.epoch,
            pending_inputs: found.pending_inputs as u32,
            features: 3,
            players: client.session().players.len() as u32,
            worlds: client.session().worlds.len() as u32,
            ..Default::default()
        })
    })
}
