//! Taking in a frame's input, and handing each record to the HUD or to the player.

use std::time::Instant;

use voxrt_bridge::{Blow, Control, Event, HostState, Input, Mode, Screen};
use voxrt_net::internal::HostedExt;
use voxrt_net::{Client, NetError};
use voxrt_physics::Clock;

use super::controls::turn_wheel;
use super::{LONGEST_READING, Link, Step, Turn, items};
use crate::GuestEvent;

impl Link {
    /// Whether the keys move the player.
    pub(super) fn is_playing(&self, frame: &HostState) -> bool {
        frame.mode == Mode::Playing && self.hud.screen() == Screen::None
    }

    pub(super) fn take_inputs(&mut self, turn: &mut Turn, frame: &HostState) -> Step {
        let mut allowance = turn.channels.input.bytes_before(frame.input_cursor);
        let mut answers = Vec::new();
        let start = Instant::now();
        while allowance > 0 && !self.must_input_wait(frame) {
            if answers.len() == items::MOST_REQUESTS || start.elapsed() >= LONGEST_READING {
                break;
            }
            let before = allowance;
            let outcome = turn.channels.input.receive(&mut allowance);
            match self.outbox.accept("a record of the input ring", outcome)? {
                Some(Input::Items(request)) => {
                    answers.push(items::answer(turn.session, &turn.options.tools, &request));
                }
                Some(input) => self.take_input(turn, frame, input),
                None if allowance == before => break,
                None => {}
            }
        }
        if !answers.is_empty() {
            // The host acts on an answer, so a crash must not take back what it says.
            self.outbox.report_failure(turn.session.save());
            answers.into_iter().for_each(|answer| self.outbox.push(Event::Items(answer)));
        }

        let client = &mut turn.session.client;
        if frame.mode != Mode::Playing {
            self.controls.let_go(client);
        } else if self.outbox.is_backed_up() {
            for button in [Control::Attack, Control::Use] {
                self.controls.release(client, button);
            }
        } else if allowance == 0 {
            self.follow_held(client, frame);
        }
        Ok(())
    }

    /// Whether the next records stay in their ring for now.
    fn must_input_wait(&self, frame: &HostState) -> bool {
        self.outbox.is_backed_up() || (self.controls.is_tick_full() && frame.mode == Mode::Playing)
    }

    /// Makes up for the presses and the releases that no record has told of.
    fn follow_held(&mut self, client: &mut Client, frame: &HostState) {
        for &control in Control::ALL {
            let is_held = frame.held & control.bit() != 0;
            let is_down = self.controls.down & control.bit() != 0;
            if is_held && !is_down {
                self.press(client, frame, control);
            } else if is_down && !is_held {
                self.controls.release(client, control);
            }
        }
    }

    fn take_input(&mut self, turn: &mut Turn, frame: &HostState, input: Input) {
        let client = &mut turn.session.client;
        let has_controls = frame.mode == Mode::Playing;
        match input {
            Input::Press(control) if has_controls => self.press(client, frame, control),
            Input::Release(control) => self.controls.release(client, control),
            Input::ReleaseAll => self.controls.let_go(client),
            Input::Wheel(notches) if has_controls && !self.hud.turn_wheel(notches) => {
                self.outbox.report_failure(turn_wheel(client, notches));
            }
            Input::Cursor(pixel) => self.hud.move_cursor(pixel),
            Input::Text(text) if has_controls => self.hud.type_text(&text),
            Input::Blow(blow) => {
                self.hud.flinch();
                self.outbox.report_failure(knock_back(client, &blow));
                turn.events.push(GuestEvent::Blow(blow));
            }
            Input::Impulse(velocity) => {
                let impulse = velocity.map(|speed| speed * Clock::TICK);
                let pushed = client.own_body_mut().map_or(Ok(()), |body| body.add_impulse(impulse));
                self.outbox.report_failure(pushed);
            }
            Input::Resend => {
                self.drawing.restart(client);
                self.hud.forget();
                self.has_meshing_left = true;
            }
            Input::Custom(custom) => turn.events.push(GuestEvent::Custom(custom)),
            _ => {}
        }
    }

    fn press(&mut self, client: &mut Client, frame: &HostState, control: Control) {
        self.controls.down |= control.bit();
        if self.hud.press(client, control, frame.held) {
            return self.controls.take_from_player(client);
        }
        match self.controls.press(client, control) {
            Err(NetError::NotJoined) => {}
            outcome => self.outbox.report_failure(outcome),
        }
    }
}

fn knock_back(client: &mut Client, blow: &Blow) -> Result<(), NetError> {
    let [x, _, z] = blow.direction;
    let pushes = blow.knockback > 0.0 && [x, z] != [0.0; 2];
    match client.own_body_mut() {
        Some(body) if pushes => Ok(body.knock_back(blow.direction, blow.knockback.into())?),
        _ => Ok(()),
    }
}
