//! What a bot does: it flies to a place of its own, and there walks about and builds.

use fastrand::Rng;
use voxrt::Input;
use voxrt::net::{Button, Client};
use voxrt::physics::Look;

/// A bot turns back when it is this far from its place.
const LEASH: f64 = 12.0;
/// A blind bot knows its body only from the server, so it gives a change this many ticks to show.
const PATIENCE_TICKS: u32 = 10;

pub struct Behaviour {
    random: Rng,
    /// From where it first stood to its place.
    offset: [f64; 2],
    place: Option<[f64; 2]>,
    pub has_arrived: bool,
    yaw: f32,
    /// The ticks left of a flight along `yaw`, to get out from under something.
    detour: u32,
    last_position: [f64; 3],
    /// The ticks for which it has been there.
    ticks_still: u32,
    /// The ticks until it may start or end flight again.
    flight_pause: u32,
    pub builds: bool,
}

impl Behaviour {
    /// A bot whose place is anywhere in a square of this side around the spawn.
    pub fn new(seed: u64, spread: f64) -> Self {
        let mut random = Rng::with_seed(seed);
        let offset = [(); 2].map(|()| (random.f64() - 0.5) * spread);
        Self {
            random,
            offset,
            place: None,
            has_arrived: false,
            yaw: 0.0,
            detour: 0,
            last_position: [0.0; 3],
            ticks_still: 0,
            flight_pause: 0,
            builds: true,
        }
    }

    pub fn next_input(&mut self, client: &mut Client) -> Input {
        let body = client.body();
        let [x, _, z] = body.position;
        let place = *self.place.get_or_insert([x + self.offset[0], z + self.offset[1]]);
        let way = [place[0] - x, 0.0, place[1] - z];
        let distance = way[0].hypot(way[2]);
        let home = Look::from_direction(way).unwrap_or_default();
        self.has_arrived |= distance < 4.0;
        let should_fly = !self.has_arrived;
        self.flight_pause = self.flight_pause.saturating_sub(1);
        if body.flying != should_fly && self.flight_pause == 0 {
            self.flight_pause = PATIENCE_TICKS;
            client.toggle_flight();
        }
        if !self.has_arrived {
            // It climbs over whatever slows it.
            let is_slow = body.velocity[0].hypot(body.velocity[2]) < 0.7;
            let is_still = self.last_position == body.position;
            self.ticks_still = if is_still { self.ticks_still + 1 } else { 0 };
            self.last_position = body.position;
            if self.ticks_still > PATIENCE_TICKS / 2 {
                self.ticks_still = 0;
                self.detour = self.random.u32(10..40);
                self.yaw = self.random.f32() * 360.0;
            }
            self.detour = self.detour.saturating_sub(1);
            let yaw = if self.detour > 0 { self.yaw } else { home.yaw };
            return Input::new().forward(1.0).sprint(true).jump(is_slow).yaw(yaw);
        }
        match self.random.u32(..40) {
            0 => self.yaw = if distance > LEASH { home.yaw } else { self.random.f32() * 360.0 },
            1..5 if self.builds => {
                let button = if self.random.bool() { Button::Use } else { Button::Attack };
                client.press(button);
                client.release(button);
            }
            _ => {}
        }
        let is_stuck = body.velocity[0].hypot(body.velocity[2]) < 0.02;
        Input::new().forward(1.0).jump(is_stuck || body.in_water).yaw(self.yaw).pitch(35.0)
    }
}
