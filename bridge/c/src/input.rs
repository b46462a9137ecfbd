//! What happens to the player.

use std::ffi::{c_char, c_void};

use voxrt_bridge::{Blow, Control, Custom, Input, ItemAction, ItemRequest};

use crate::boundary::{self, array};
use crate::error::{Error, Result, vxh_result};
use crate::host::{vxh_host, with};
use crate::space::vxh_vec3;

/// Jumps, or swims and flies up. You decide which key each control has.
pub const VXH_CONTROL_JUMP: u32 = 1;
/// Sneaks, or swims and flies down.
pub const VXH_CONTROL_SNEAK: u32 = 2;
/// Sprints.
pub const VXH_CONTROL_SPRINT: u32 = 3;
/// Breaks or hits. On a screen it is the left button.
pub const VXH_CONTROL_ATTACK: u32 = 4;
/// Places or uses. On a screen it is the right button.
pub const VXH_CONTROL_USE: u32 = 5;
/// Takes the block that is pointed at, in a creative world.
pub const VXH_CONTROL_PICK: u32 = 6;
/// Opens or closes the inventory.
pub const VXH_CONTROL_INVENTORY: u32 = 7;
/// Throws one of what is held.
pub const VXH_CONTROL_DROP: u32 = 8;
/// Goes to the next mode of the camera: first person, behind, in front.
pub const VXH_CONTROL_CAMERA: u32 = 9;
/// Starts or ends flight, if the player may fly.
pub const VXH_CONTROL_FLY: u32 = 10;
/// Swaps what the hands hold.
pub const VXH_CONTROL_SWAP_HANDS: u32 = 11;
/// Opens the line of chat.
pub const VXH_CONTROL_CHAT: u32 = 12;
/// Closes a screen.
pub const VXH_CONTROL_CANCEL: u32 = 13;
/// Sends the line of chat.
pub const VXH_CONTROL_CONFIRM: u32 = 14;
/// Erases the last character that was typed.
pub const VXH_CONTROL_ERASE: u32 = 15;
/// Selects the first slot of the hotbar. Add up to 8 for the others.
pub const VXH_CONTROL_FIRST_SLOT: u32 = 16;

/// Asks how many of an item the player has.
pub const VXH_ITEMS_COUNT: u32 = 0;
/// Adds as many as fit.
pub const VXH_ITEMS_GIVE: u32 = 1;
/// Takes that many away, or none if there are fewer.
pub const VXH_ITEMS_TAKE: u32 = 2;

/// The most bytes in a text for the guest, without its NUL.
pub const VXH_MAX_TEXT_BYTES: u32 = 4096;
/// The most bytes in a message of your own.
pub const VXH_MAX_CUSTOM_BYTES: u32 = 1_048_576;

/// Notes that a VXH_CONTROL_ has gone down. It acts even if it is up again by the next tick, and
/// counts as held until it is released. It needs neither a guest nor room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_press(host: *mut vxh_host, control: u32) -> vxh_result {
    with(host, |state| control_of(control).map(|control| state.host.press(control)))
}

/// Notes that a control has come up. Each frame says what is held, so no key can stick. It needs
/// neither a guest nor room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_release(host: *mut vxh_host, control: u32) -> vxh_result {
    with(host, |state| control_of(control).map(|control| state.host.release(control)))
}

/// Notes that every control has come up, as when your window has lost the focus. A drawn bow does
/// not shoot. It needs neither a guest nor room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_release_all(host: *mut vxh_host) -> vxh_result {
    with(host, |state| {
        // If the record cannot be sent, the next frame says that nothing is held.
        _ = state.host.send(Input::ReleaseAll);
        Ok(())
    })
}

/// Says that the wheel has turned by so many notches, away from the player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_send_wheel(host: *mut vxh_host, notches: i32) -> vxh_result {
    send(host, || Ok(Input::Wheel(notches)))
}

/// Says at which pixel of the viewport the cursor is, from its top left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_send_cursor(host: *mut vxh_host, x: f32, y: f32) -> vxh_result {
    send(host, || Ok(Input::Cursor([x, y])))
}

/// Says what was typed on a screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_send_text(
    host: *mut vxh_host,
    text: *const c_char,
) -> vxh_result {
    send(host, || Ok(Input::Text(boundary::text("text", text)?.into())))
}

/// Says that the player is hit. You take the health, and the guest knocks the body back.
///
/// `actor` is the character that has struck, or 0. Only the level part of `direction` counts. A
/// plain blow has a `knockback` of 0.4, and `strength` is in half hearts. `weapon` is what has
/// struck, in your own words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_send_blow(
    host: *mut vxh_host,
    actor: u64,
    direction: vxh_vec3,
    knockback: f32,
    strength: f32,
    weapon: *const c_char,
) -> vxh_result {
    send(host, || {
        let weapon = boundary::text("weapon", weapon)?.into();
        Ok(Input::Blow(Blow { actor, direction: direction.into(), knockback, strength, weapon }))
    })
}

/// Adds to the player's velocity, in units a second, as a jump pad or an explosion does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_send_impulse(
    host: *mut vxh_host,
    velocity: vxh_vec3,
) -> vxh_result {
    send(host, || Ok(Input::Impulse(velocity.into())))
}

/// Counts, gives or takes items, by a VXH_ITEMS_ `action`. `item` names a block, or a tool such as
/// "bow". A VXH_EVENT_ITEMS follows, with the `number` that you choose here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_request_items(
    host: *mut vxh_host,
    number: u32,
    action: u32,
    item: *const c_char,
    count: u32,
) -> vxh_result {
    send(host, || {
        let unknown = || Error::no_such_constant("action", action);
        let action = ItemAction::from_number(action).ok_or_else(unknown)?;
        let item = boundary::text("item", item)?.into();
        Ok(Input::Items(ItemRequest { number, action, count, item }))
    })
}

/// Has the guest send all that is drawn again, as you need after a reset of your video device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_request_resend(host: *mut vxh_host) -> vxh_result {
    send(host, || Ok(Input::Resend))
}

/// Sends a message of your own, with a `name` such as "mygame:weather", and up to
/// VXH_MAX_CUSTOM_BYTES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_send_custom(
    host: *mut vxh_host,
    name: *const c_char,
    bytes: *const c_void,
    byte_count: usize,
) -> vxh_result {
    send(host, || {
        if byte_count > VXH_MAX_CUSTOM_BYTES as usize {
            return Err(Error::invalid(format!("`bytes` cannot have {byte_count} items")));
        }
        let name = boundary::text("name", name)?.into();
        let bytes = array("bytes", bytes.cast::<u8>(), byte_count)?.into();
        Ok(Input::Custom(Custom { name, bytes }))
    })
}

unsafe fn send(host: *mut vxh_host, input: impl FnOnce() -> Result<Input>) -> vxh_result {
    with(host, |state| Ok(state.host.send(input()?)?))
}

fn control_of(number: u32) -> Result<Control> {
    let control = Control::from_number(number).filter(|&control| control != Control::None);
    control.ok_or_else(|| Error::no_such_constant("control", number))
}
