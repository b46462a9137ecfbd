//! Which controls are down, and what each does to the player.
//!
//! Records bring each press, however short. The bits in the host's state then say what is still held,
//! so a release that the ring has refused leaves no key stuck.

use voxrt_bridge::{CameraMode, Control, HostState};
use voxrt_net::{Button, Client, Item, NetError, Slot};
use voxrt_physics::Input;

use crate::stacks::HOTBAR_SLOTS;

/// A client acts on no more presses of a button in one tick.
const MOST_CLICKS: u32 = 3;

#[derive(Default)]
pub struct Controls {
    /// The bits of those that are down, whoever has used their presses.
    pub down: u32,
    /// Of those, the ones that the player has, and not a screen.
    playing: u32,
    /// Those that have gone down for the player since the last tick.
    pressed: u32,
    /// How often the buttons have.
    clicks: u32,
    pub camera: CameraMode,
}

impl Controls {
    /// Acts on a press that no screen has used.
    pub fn press(&mut self, client: &mut Client, control: Control) -> Result<(), NetError> {
        self.playing |= control.bit();
        self.pressed |= control.bit();
        let selected = client.hands().selected;
        if let Some(button) = button_of(control) {
            self.clicks += 1;
            client.press(button);
        } else if let Some(slot) = control.slot() {
            client.select(slot.try_into()?)?;
        }
        match control {
            Control::Drop => client.drop_items(selected, 1)?,
            Control::Fly => client.toggle_flight(),
            Control::SwapHands => swap_hands(client, selected)?,
            Control::Camera => {
                let next = CameraMode::from_number(self.camera as u32 + 1);
                self.camera = next.unwrap_or(CameraMode::First);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn release(&mut self, client: &mut Client, control: Control) {
        self.down &= !control.bit();
        self.playing &= !control.bit();
        if let Some(button) = button_of(control) {
            client.release(button);
        }
    }

    /// Takes every control from the player, as when a screen opens. A drawn bow does not shoot.
    pub fn take_from_player(&mut self, client: &mut Client) {
        self.playing = 0;
        self.finish_tick();
        client.set_active(false);
        client.set_active(true);
    }

    /// The same, and any that the host still holds will count as pressed again.
    pub fn let_go(&mut self, client: &mut Client) {
        self.down = 0;
        self.take_from_player(client);
    }

    /// Those that the next tick acts on. A tap between two ticks counts for one.
    pub fn active(&self) -> u32 {
        self.playing | self.pressed
    }

    /// Whether a further click would be lost, unless it waits for the next tick.
    pub fn is_tick_full(&self) -> bool {
        self.clicks >= MOST_CLICKS
    }

    pub fn finish_tick(&mut self) {
        self.pressed = 0;
        self.clicks = 0;
    }

    /// The input of a player who has the controls.
    pub fn input(&self, frame: &HostState) -> Input {
        // These need no press, so they go on working after a screen has closed.
        let is_down = |control: Control| (frame.held | self.pressed) & control.bit() != 0;
        looking(frame)
            .forward(frame.forward)
            .strafe(frame.strafe)
            .jump(is_down(Control::Jump))
            .sneak(is_down(Control::Sneak))
            .sprint(is_down(Control::Sprint))
    }
}

/// The input of a player who only turns.
pub fn looking(frame: &HostState) -> Input {
    Input::new().yaw(frame.yaw).pitch(frame.pitch)
}

/// Turning the wheel away from the player selects the slot to the left, as in the game.
pub fn turn_wheel(client: &mut Client, notches: i32) -> Result<(), NetError> {
    let selected = client.hands().selected.index() as i64;
    let next = (selected - i64::from(notches)).rem_euclid(HOTBAR_SLOTS as i64);
    client.select((next as u8).try_into()?)
}

fn button_of(control: Control) -> Option<Button> {
    match control {
        Control::Attack => Some(Button::Attack),
        Control::Use => Some(Button::Use),
        Control::Pick => Some(Button::Pick),
        _ => None,
    }
}

fn swap_hands(client: &mut Client, selected: Slot) -> Result<(), NetError> {
    match client.hands().items[selected.index()].is_empty() {
        true => client.move_items(Slot::OFF_HAND, selected, Item::MAX_COUNT),
        false => client.move_items(selected, Slot::OFF_HAND, Item::MAX_COUNT),
    }
}
