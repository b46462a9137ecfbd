//! Frames, levels and the player.

use voxrt_bridge::{Frame, Mode, Player};

use crate::boundary::{Growing, Output, read};
use crate::error::{Error, guarded, vxh_result};
use crate::host::{vxh_host, with};
use crate::space::vxh_vec3;

/// You show a menu of your own, and the world goes on. In every mode but VXH_MODE_PLAYING, the
/// guest lets go of all controls.
pub const VXH_MODE_MENU: u32 = 0;
/// The guest has the player.
pub const VXH_MODE_PLAYING: u32 = 1;
/// You load a level. The world goes on, and the player is held.
pub const VXH_MODE_LOADING: u32 = 2;
/// A private world stands still. A server's goes on.
pub const VXH_MODE_PAUSED: u32 = 3;
/// You move the player yourself, with the frame's `position`.
pub const VXH_MODE_CUTSCENE: u32 = 4;

/// The guest has the player. Without this flag you have it, and every other field is zero: no
/// guest is linked, or the last teleport has yet to take effect.
pub const VXH_PLAYER_WITH_GUEST: u32 = 1;
/// The player stands still until the regions around it have come.
pub const VXH_PLAYER_WAITING: u32 = 2;
/// It stands on something.
pub const VXH_PLAYER_ON_GROUND: u32 = 4;
/// It is in water, yours or the guest's.
pub const VXH_PLAYER_IN_WATER: u32 = 8;
/// It flies.
pub const VXH_PLAYER_FLYING: u32 = 16;
/// It sprints.
pub const VXH_PLAYER_SPRINTING: u32 = 32;

/// The player is upright.
pub const VXH_POSE_STANDING: u32 = 0;
/// It sneaks.
pub const VXH_POSE_CROUCHING: u32 = 1;
/// It swims or crawls.
pub const VXH_POSE_SWIMMING: u32 = 2;
/// It glides.
pub const VXH_POSE_GLIDING: u32 = 3;

/// No screen of the guest's is open. While one is, show a cursor, send its place and what is typed,
/// and keep the look still.
pub const VXH_SCREEN_NONE: u32 = 0;
/// The inventory is open.
pub const VXH_SCREEN_INVENTORY: u32 = 1;
/// The line of chat is open.
pub const VXH_SCREEN_CHAT: u32 = 2;

/// One of your frames.
#[repr(C)]
pub struct vxh_frame {
    /// The sizeof of this struct.
    pub struct_size: u32,
    /// The VXH_MODE_ that you are in. The default is VXH_MODE_PLAYING.
    pub mode: u32,
    /// The time since the last frame. The guest's ticks follow this clock, at most five in a frame.
    pub seconds: f64,
    /// Where the player looks. Any length will do, and zero leaves the look as it was.
    pub look: vxh_vec3,
    /// Where the feet are in a cutscene.
    pub position: vxh_vec3,
    /// From -1, back, to 1, forward.
    pub forward: f32,
    /// From -1, left, to 1, right.
    pub strafe: f32,
    /// The size of your picture in pixels. With zeros, as by default, no overlay is drawn.
    pub viewport_width: u32,
    pub viewport_height: u32,
    /// The field of view from top to bottom, before a sprint widens it. The default is 70.
    pub fov: f32,
    /// The time of day, from 0 to 24, which lights the hand. The default is 12.
    pub hour: f32,
    /// The player's health, from 0 to 1. With less than 0, as by default, the HUD shows none.
    pub health: f32,
    pub reserved: u32,
}

/// What to draw a frame from.
#[derive(Default)]
#[repr(C)]
pub struct vxh_player {
    /// The sizeof of this struct.
    pub struct_size: u32,
    /// A sum of VXH_PLAYER_ flags.
    pub flags: u32,
    /// Where to put the avatar.
    pub feet: vxh_vec3,
    /// Its eyes.
    pub eye: vxh_vec3,
    /// In units a second.
    pub velocity: vxh_vec3,
    /// Where to put the camera, with bobbing or the third person's distance worked in.
    pub camera: vxh_vec3,
    /// Where the camera looks, of unit length.
    pub forward: vxh_vec3,
    /// Where its top points, of unit length.
    pub up: vxh_vec3,
    /// Its field of view from top to bottom.
    pub fov: f32,
    /// 1 if it is in the player's eyes, by choice or because a wall leaves no room. Then hide the
    /// avatar.
    pub is_first_person: u32,
    /// The VXH_POSE_ in which the player holds itself.
    pub pose: u32,
    /// The VXH_SCREEN_ that is open.
    pub screen: u32,
    /// Bit n is set if the last tick has acted on the VXH_CONTROL_ with the number n.
    pub controls: u32,
    /// The selected slot of the hotbar, from 0 to 8.
    pub slot: u32,
}

/// How far the guest has got. A test or a recording can wait for it, with frames of no time.
#[derive(Default)]
#[repr(C)]
pub struct vxh_progress {
    /// The sizeof of this struct.
    pub struct_size: u32,
    /// Counts your frames, and wraps.
    pub frame: u32,
    /// The last of them that the guest has answered, or 0.
    pub answered_frame: u32,
    /// Counts the guest's ticks since it linked.
    pub tick: u32,
}

// SAFETY: they have only numbers, and the tests check the header for padding.
unsafe impl Growing for vxh_frame {}
// SAFETY: likewise.
unsafe impl Growing for vxh_player {}
// SAFETY: likewise.
unsafe impl Growing for vxh_progress {}

/// Fills in the defaults. `size` is the sizeof of the struct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_frame_init(out: *mut vxh_frame, size: usize) -> vxh_result {
    guarded(|| Output::of_size(out, size).map(|out| out.write(vxh_frame::default())))
}

/// Tells the guest of a frame, takes in its latest answer, and keeps the link alive. Call it in
/// every frame, also in menus and while there is no guest. After a second without, the guest lets
/// go of all controls, and after ten it ends the link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_frame(
    host: *mut vxh_host,
    frame: *const vxh_frame,
) -> vxh_result {
    with(host, |state| {
        let frame = read("frame", frame)?;
        let mode = Mode::from_number(frame.mode);
        Ok(state.host.frame(&Frame {
            seconds: frame.seconds,
            mode: mode.ok_or_else(|| Error::no_such_constant("mode", frame.mode))?,
            look: frame.look.into(),
            forward: frame.forward,
            strafe: frame.strafe,
            position: frame.position.into(),
            viewport: [frame.viewport_width, frame.viewport_height],
            fov: frame.fov,
            hour: frame.hour,
            health: frame.health,
        })?)
    })
}

/// Gives the player and its camera. The player is one frame behind, so that it lies between two
/// ticks and moves smoothly. The look is this frame's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_player(
    host: *const vxh_host,
    out: *mut vxh_player,
) -> vxh_result {
    with(host, |state| {
        let slot = state.host.guest_state().slot;
        let player = state.host.player().map(|player| vxh_player::new(&player, slot));
        Output::new(out)?.write(player.unwrap_or_default());
        Ok(())
    })
}

/// Says how far the guest had got at the last vxh_host_frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_progress(
    host: *const vxh_host,
    out: *mut vxh_progress,
) -> vxh_result {
    with(host, |state| {
        let guest = state.host.guest_state();
        Output::new(out)?.write(vxh_progress {
            struct_size: 0,
            frame: state.host.host_state().frame,
            answered_frame: guest.frame,
            tick: guest.tick,
        });
        Ok(())
    })
}

/// Puts the player's feet somewhere, with a velocity in units a second. You keep the player until
/// this level's regions cover that place and the space below it. Each link needs a teleport.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_teleport(
    host: *mut vxh_host,
    feet: vxh_vec3,
    velocity: vxh_vec3,
) -> vxh_result {
    with(host, |state| Ok(state.host.teleport(feet.into(), velocity.into())?))
}

/// Starts a new level, whose blocks are those of the save with the id `world`. The guest forgets
/// all ground, colliders and water, so send them and a teleport. It needs no guest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_enter_level(host: *mut vxh_host, world: u64) -> vxh_result {
    with(host, |state| {
        state.host.enter_level(world);
        Ok(())
    })
}

/// Says that you have moved your own origin, so that voxrt's is now at another point. Move what you
/// have already taken by as much. It needs no guest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_set_origin(host: *mut vxh_host, origin: vxh_vec3) -> vxh_result {
    with(host, |state| Ok(state.host.set_origin(origin.into())?))
}

impl Default for vxh_frame {
    fn default() -> Self {
        let frame = Frame::default();
        Self {
            struct_size: 0,
            mode: frame.mode as u32,
            seconds: frame.seconds,
            look: frame.look.into(),
            position: frame.position.into(),
            forward: frame.forward,
            strafe: frame.strafe,
            viewport_width: frame.viewport[0],
            viewport_height: frame.viewport[1],
            fov: frame.fov,
            hour: frame.hour,
            health: frame.health,
            reserved: 0,
        }
    }
}

impl vxh_player {
    fn new(player: &Player, slot: u32) -> Self {
        Self {
            struct_size: 0,
            flags: player.flags,
            feet: player.feet.into(),
            eye: player.eye.into(),
            velocity: player.velocity.into(),
            camera: player.camera.into(),
            forward: player.forward.into(),
            up: player.up.into(),
            fov: player.fov,
            is_first_person: player.is_first_person.into(),
            pose: player.pose as u32,
            screen: player.screen as u32,
            controls: player.controls,
            // A game may index an array with it.
            slot: slot.min(LAST_SLOT),
        }
    }
}

const LAST_SLOT: u32 = 8;
