//! Turning the host's time into ticks.

use voxrt_bridge::limits::TICK_MICROS;
use voxrt_bridge::{CameraMode, Event, HostState};
use voxrt_figures::CameraOptions;
use voxrt_net::Client;
use voxrt_net::internal::HostedExt;
use voxrt_physics::{Clock, Input};

use super::controls::looking;
use super::trail::{Sway, last_tick};
use super::{Link, Turn};
use crate::GuestEvent;

/// The guest cuts each frame at the ticks that fall in it, so that each of the client's frames has one tick
/// at its very end, or none. For that, this follows the client's own clock.
pub struct TickClock {
    /// The microseconds since the last tick.
    phase: u64,
}

impl TickClock {
    pub fn of(client: &Client) -> Self {
        Self { phase: (client.tick_fraction() * TICK_MICROS as f64).round() as u64 }
    }
}

fn seconds(micros: u64) -> f64 {
    micros as f64 / 1e6
}

impl Link {
    /// Plays so many microseconds that end at a frame, and gives them as seconds. The rest of a long stall
    /// is dropped.
    pub(super) fn run_ticks(&mut self, turn: &mut Turn, frame: &HostState, elapsed: u64) -> f64 {
        let elapsed = elapsed.min(u64::from(Clock::MAX_CATCH_UP) * TICK_MICROS);
        let camera = turn.session.client.set_camera(camera_options(self.controls.camera, frame));
        self.outbox.report_failure(camera);

        let mut left = elapsed;
        while self.clock.phase + left >= TICK_MICROS {
            let until_tick = TICK_MICROS - std::mem::take(&mut self.clock.phase);
            left -= until_tick;
            self.tick(turn, frame, until_tick, frame.time.saturating_sub(left));
        }
        self.clock.phase += left;
        let rest = turn.session.client.frame(seconds(left), &self.input(frame));
        self.outbox.report_failure(rest.map(drop));
        self.take_happenings(turn);
        seconds(elapsed)
    }

    /// Plays the microseconds up to the tick that begins at a time of the host's, and that tick.
    fn tick(&mut self, turn: &mut Turn, frame: &HostState, until_tick: u64, time: u64) {
        let client = &mut turn.session.client;
        self.outbox.report_failure(self.hold.before_tick(client, frame));
        self.outbox.report_failure(self.ground.move_colliders(client, time));
        let stepped = client.frame(seconds(until_tick), &self.input(frame));
        let stepped = stepped.inspect_err(|error| self.outbox.report(error)).unwrap_or_default();
        if let Some(fall) = stepped.landed {
            self.outbox.push_if_room(Event::Landing(fall));
        }
        let sway = Sway::of(client, self.controls.camera);
        self.combat.tick(client, &turn.options.tools, &mut self.outbox);
        self.take_happenings(turn);

        match turn.session.finish_tick() {
            Ok(events) => turn.events.extend(events.into_iter().map(GuestEvent::Server)),
            Err(error) => self.outbox.report(error),
        }
        self.take_happenings(turn);

        let client = &turn.session.client;
        if self.hold.after_tick(client, frame, self.ground.epoch) {
            self.trail.restart();
        }
        let is_waiting = stepped.waiting.is_some() || self.hold.awaits_ground(frame);
        self.trail.add(client, last_tick(client, time, sway), self.controls.active(), is_waiting);
        self.controls.finish_tick();
        self.has_meshing_left = true;
    }

    fn input(&self, frame: &HostState) -> Input {
        if self.is_playing(frame) { self.controls.input(frame) } else { looking(frame) }
    }
}

fn camera_options(mode: CameraMode, frame: &HostState) -> CameraOptions {
    let mut options = CameraOptions::default();
    options.mode = match mode {
        CameraMode::Behind => voxrt_figures::CameraMode::Behind,
        CameraMode::Front => voxrt_figures::CameraMode::Front,
        _ => voxrt_figures::CameraMode::First,
    };
    if frame.fov != 0.0 {
        options.fov = frame.fov.clamp(10.0, 130.0);
    }
    options
}
