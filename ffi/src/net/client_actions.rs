//! A client's hands: buttons, slots, and the hooks that see them.

use std::ffi::c_void;

use voxrt::net::{Attempt, Button, MiningStep, Verdict};

use super::client::*;
use super::*;
use crate::blocks::vxr_block;
use crate::physics::vxr_ray_hit;

/// The button that breaks a block, or hits a body.
pub const VXR_BUTTON_ATTACK: u32 = 0;
/// The one that places a block, or uses an item.
pub const VXR_BUTTON_USE: u32 = 1;
/// The one that picks the block pointed at.
pub const VXR_BUTTON_PICK: u32 = 2;

/// An attempt goes ahead.
pub const VXR_VERDICT_ALLOW: u32 = 0;
/// It goes ahead, but the hand does not swing.
pub const VXR_VERDICT_NO_SWING: u32 = 1;
/// Nothing happens. For the main hand's use, the other hand is not tried.
pub const VXR_VERDICT_CANCEL: u32 = 2;

const BUTTONS: [Button; 3] = [Button::Attack, Button::Use, Button::Pick];

/// What a player's hands are doing.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_hands {
    pub struct_size: u32,
    /// The selected slot of the hotbar.
    pub selected: u32,
    /// The cell that is being broken, to draw a crack on, if `is_digging` is set.
    pub dig_position: vxr_block_pos,
    pub dig_block: vxr_block,
    /// From 0 to just under 1.
    pub dig_progress: f32,
    /// The VXR_HAND_ whose item is in use, if `is_using` is set.
    pub using_hand: u32,
    pub is_digging: vxr_bool,
    pub is_using: vxr_bool,
    pub reserved: [u8; 2],
}

/// What sees a player's actions before they happen. Each function is optional, runs within a tick,
/// and may not call the client.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_client_hooks {
    pub struct_size: u32,
    pub reserved: u32,
    pub userdata: *mut c_void,
    /// Sees each try at acting, with a VXR_BUTTON_ that is newly pressed or `held`, and returns a
    /// VXR_VERDICT_. Any other number cancels.
    pub attempt: Option<
        unsafe extern "C" fn(
            userdata: *mut c_void,
            button: u32,
            hand: u32,
            held: vxr_bool,
            target: *const vxr_ray_hit,
        ) -> u32,
    >,
    /// Sees each step of a dig, with the progress that it would bring. If it returns 0, nothing is
    /// sent, and the dig stays as it was.
    pub mining: Option<
        unsafe extern "C" fn(
            userdata: *mut c_void,
            position: *const vxr_block_pos,
            face: u32,
            starts: vxr_bool,
            progress: f32,
        ) -> vxr_bool,
    >,
}

records!(vxr_hands, vxr_client_hooks);

// SAFETY: the host's hooks only ever run within a call that the host itself has made.
unsafe impl Send for vxr_client_hooks {}
// SAFETY: as above.
unsafe impl Sync for vxr_client_hooks {}

impl voxrt::net::ClientHooks for vxr_client_hooks {
    fn attempt(&mut self, attempt: &Attempt) -> Verdict {
        let (button, hand) = (number(attempt.button, &BUTTONS), hand_number(attempt.hand));
        let (held, target) = (attempt.held.into(), whole(attempt.target.into()));
        // SAFETY: the host keeps its hooks and their data valid for as long as they are set.
        match self.attempt.map(|hook| unsafe { hook(self.userdata, button, hand, held, &target) }) {
            None | Some(VXR_VERDICT_ALLOW) => Verdict::Allow,
            Some(VXR_VERDICT_NO_SWING) => Verdict::NoSwing,
            _ => Verdict::Cancel,
        }
    }

    fn mining(&mut self, step: &MiningStep) -> bool {
        let (cell, face, starts) = (step.position.into(), step.face as u32, step.starts.into());
        // SAFETY: as in `attempt`.
        self.mining.is_none_or(
            |hook| unsafe { hook(self.userdata, &cell, face, starts, step.progress) } != 0,
        )
    }
}

/// Notes that a VXR_BUTTON_ has gone down. The next tick acts on it, even if it is up by then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_press(client: *mut vxr_client, button: u32) -> vxr_result {
    playing(client, |it| Ok(it.client.press(constant("button", button, &BUTTONS)?)))
}

/// Notes that a VXR_BUTTON_ has come up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_release(client: *mut vxr_client, button: u32) -> vxr_result {
    playing(client, |it| Ok(it.client.release(constant("button", button, &BUTTONS)?)))
}

/// Says whether the player is at the controls. Pass 0 when focus is lost or a screen opens: all
/// buttons come up, any dig or use ends, and the body gets no keys.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_set_active(
    client: *mut vxr_client,
    is_active: vxr_bool,
) -> vxr_result {
    playing(client, |it| Ok(it.client.set_active(is_active != 0)))
}

/// Selects a slot of the hotbar, from 0 to 8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_select(client: *mut vxr_client, slot: u32) -> vxr_result {
    playing(client, |it| Ok(it.client.select(slot_of(slot)?)?))
}

/// What is in a slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_item(
    client: *mut vxr_client,
    slot: u32,
    item: *mut vxr_item,
) -> vxr_result {
    playing(client, |it| {
        Records::one("item", item)?.set(vxr_item::lent(
            &it.client.hands().items[slot_of(slot)?.index()],
            it.last_item.renewed(),
        ))
    })
}

/// Puts an item in a slot, as in creative mode. A server that refuses it puts its own back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_set_item(
    client: *mut vxr_client,
    slot: u32,
    item: *const vxr_item,
) -> vxr_result {
    playing(client, |it| Ok(it.client.set_item(slot_of(slot)?, record("item", item)?.item()?)?))
}

/// What the player pointed at in the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_target(
    client: *const vxr_client,
    hit: *mut vxr_ray_hit,
) -> vxr_result {
    watching(client, |client| Records::one("hit", hit)?.set(client.target()))
}

/// What the player's hands are doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_hands(
    client: *const vxr_client,
    hands: *mut vxr_hands,
) -> vxr_result {
    watching(client, |client| {
        let (dig, in_use) = (client.hands().dig, client.hands().in_use);
        Records::one("hands", hands)?.set(vxr_hands {
            selected: client.hands().selected.index() as u32,
            dig_position: dig.map(|dig| dig.position.into()).unwrap_or_default(),
            dig_block: dig.map_or(0, |dig| dig.block.0),
            dig_progress: dig.map_or(0.0, |dig| dig.progress),
            using_hand: in_use.map_or(0, hand_number),
            is_digging: dig.is_some().into(),
            is_using: in_use.is_some().into(),
            ..Default::default()
        })
    })
}

/// Sets the hooks, or with NULL takes them away. Their functions and `userdata` are kept, and must
/// stay valid until then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_client_set_hooks(
    client: *mut vxr_client,
    hooks: *const vxr_client_hooks,
) -> vxr_result {
    playing(client, |Playing { client, .. }| {
        let hooks = if hooks.is_null() { Default::default() } else { record("hooks", hooks)? };
        check_reserved(&hooks.reserved.to_ne_bytes())?;
        client.set_hooks(hooks);
        Ok(())
    })
}
