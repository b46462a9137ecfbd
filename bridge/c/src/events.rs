//! What has happened to the link, and what the player has done.

use std::ffi::{CString, c_char};

use voxrt_bridge::{Event, HostEvent};

use crate::boundary::{Growing, Output, c_text, lend};
use crate::error::vxh_result;
use crate::host::{vxh_host, with};
use crate::space::vxh_vec3;

/// Nothing more has happened in this frame.
pub const VXH_EVENT_NONE: u32 = 0;
/// A guest is linked, and knows nothing. Send a teleport, the ground and the colliders.
pub const VXH_EVENT_LINKED: u32 = 1;
/// The guest has gone, and you have the player again. What it has sent to draw may stay. `number`
/// is the VXH_ENDING_ that says why, and `text` says it in words.
pub const VXH_EVENT_UNLINKED: u32 = 2;
/// `text` is for your log, such as why the guest could not be started.
pub const VXH_EVENT_PROBLEM: u32 = 3;
/// `text` is for your log too, from the guest, such as why it has dropped a region.
pub const VXH_EVENT_REPORT: u32 = 4;
/// The player has hit your `actor` at `point`, with the tool or the block `name`, or with "hand".
/// You apply the `strength`, and the `knockback` along `direction`.
pub const VXH_EVENT_HIT: u32 = 5;
/// The player has used `name` on your `actor` or your `collider` at `point`. With neither, that is
/// on your ground.
pub const VXH_EVENT_USE: u32 = 6;
/// The player has changed the block whose middle is `point`. `name` is its new state, such as
/// "wall_torch[facing=east]", and `text` the one before, such as "air".
pub const VXH_EVENT_EDIT: u32 = 7;
/// The player has landed after a `fall`.
pub const VXH_EVENT_LANDING: u32 = 8;
/// The request for items with this `number` has counted, given or taken `count` of them. `text` is
/// empty, or says why it could not be met in full.
pub const VXH_EVENT_ITEMS: u32 = 9;
/// The sound `name`, such as "wood_step", is heard at `point`, with a `volume` and a `pitch`.
pub const VXH_EVENT_SOUND: u32 = 10;
/// A message of your game's own has come, with a `name` and `bytes`.
pub const VXH_EVENT_CUSTOM: u32 = 11;

/// The guest has exited or was killed.
pub const VXH_ENDING_EXIT: u32 = 1;
/// The shared memory was overwritten or cut short.
pub const VXH_ENDING_BROKEN: u32 = 2;
/// One side was silent for ten seconds.
pub const VXH_ENDING_SILENCE: u32 = 3;
/// The guest cannot use this version of the protocol.
pub const VXH_ENDING_INCOMPATIBLE: u32 = 4;
/// Another process has taken over.
pub const VXH_ENDING_REPLACED: u32 = 5;

/// Something that has happened. Each kind names the fields that it sets.
#[derive(Default)]
#[repr(C)]
pub struct vxh_event {
    /// The sizeof of this struct.
    pub struct_size: u32,
    /// Which VXH_EVENT_ it is.
    pub kind: u32,
    /// One of your characters, or 0.
    pub actor: u64,
    /// One of your colliders, or 0.
    pub collider: u64,
    /// Where it has happened.
    pub point: vxh_vec3,
    /// Which way a hit pushes, of unit length.
    pub direction: vxh_vec3,
    /// How far the player has fallen, in your units.
    pub fall: f64,
    /// How hard a hit pushes. A plain blow has 0.4, and sends its target off at 8 blocks a second.
    pub knockback: f32,
    /// How much it hurts, in half hearts.
    pub strength: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// What a sound's speed is multiplied by.
    pub pitch: f32,
    /// That of a request, or an ending.
    pub number: u32,
    /// Of items.
    pub count: u32,
    /// Of an item, a state, a sound or a message. It is lent, and never NULL.
    pub name: *const c_char,
    /// Words for a person, or a block's earlier state. It is lent, and never NULL.
    pub text: *const c_char,
    /// What a message of your own holds. It is lent.
    pub bytes: *const u8,
    pub byte_count: usize,
}

// SAFETY: it has only numbers and pointers, and the tests check the header for padding.
unsafe impl Growing for vxh_event {}

/// Takes the next thing that has happened, or gives VXH_EVENT_NONE. Take all of them in each frame:
/// while they pile up, the player's actions wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_take_event(
    host: *mut vxh_host,
    out: *mut vxh_event,
) -> vxh_result {
    with(host, |state| {
        let out = Output::new(out)?;
        out.write(state.event.lend(state.host.take_event()));
        Ok(())
    })
}

/// What the last event points to.
#[derive(Default)]
pub(crate) struct EventLoan {
    name: CString,
    text: CString,
    bytes: Vec<u8>,
}

impl EventLoan {
    pub(crate) fn lend(&mut self, event: Option<HostEvent>) -> vxh_event {
        *self = Self::default();
        let mut out = vxh_event::default();
        match event {
            None => {}
            Some(HostEvent::Linked) => out.kind = VXH_EVENT_LINKED,
            Some(HostEvent::Unlinked(ending)) => {
                out.kind = VXH_EVENT_UNLINKED;
                out.number = ending as u32;
                self.text = c_text(&ending.to_string());
            }
            Some(HostEvent::Problem(problem)) => {
                out.kind = VXH_EVENT_PROBLEM;
                self.text = c_text(&problem);
            }
            Some(HostEvent::Guest(event)) => self.describe(event, &mut out),
            Some(_) => self.describe_unknown(&mut out),
        }
        vxh_event {
            name: self.name.as_ptr(),
            text: self.text.as_ptr(),
            bytes: lend(&self.bytes),
            byte_count: self.bytes.len(),
            ..out
        }
    }

    fn describe(&mut self, event: Event, out: &mut vxh_event) {
        match event {
            Event::Report(report) => {
                out.kind = VXH_EVENT_REPORT;
                self.text = c_text(&report);
            }
            Event::Hit(hit) => {
                out.kind = VXH_EVENT_HIT;
                out.actor = hit.actor;
                out.point = hit.point.into();
                out.direction = hit.direction.into();
                out.knockback = hit.knockback;
                out.strength = hit.strength;
                self.name = c_text(&hit.weapon);
            }
            Event::Use(used) => {
                out.kind = VXH_EVENT_USE;
                out.actor = used.actor;
                out.collider = used.collider;
                out.point = used.point.into();
                self.name = c_text(&used.item);
            }
            Event::Edit(edit) => {
                out.kind = VXH_EVENT_EDIT;
                out.point = edit.position.into();
                self.name = c_text(&edit.after);
                self.text = c_text(&edit.before);
            }
            Event::Landing(fall) => {
                out.kind = VXH_EVENT_LANDING;
                out.fall = fall;
            }
            Event::Items(answer) => {
                out.kind = VXH_EVENT_ITEMS;
                out.number = answer.number;
                out.count = answer.count;
                self.text = c_text(&answer.problem);
            }
            Event::Sound(sound) => {
                out.kind = VXH_EVENT_SOUND;
                out.point = sound.position.into();
                out.volume = sound.volume;
                out.pitch = sound.pitch;
                self.name = c_text(&sound.name);
            }
            Event::Custom(custom) => {
                out.kind = VXH_EVENT_CUSTOM;
                self.name = c_text(&custom.name);
                self.bytes = custom.bytes;
            }
            _ => self.describe_unknown(out),
        }
    }

    /// For a kind that the bridge has been given, and this library has not.
    fn describe_unknown(&mut self, out: &mut vxh_event) {
        out.kind = VXH_EVENT_PROBLEM;
        self.text = c"an event is dropped: libvoxrt_host does not know its kind".into();
    }
}
