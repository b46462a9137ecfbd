//! What a bot does: it flies to a place of its own, and there walks about and builds.

use fastrand::Rng;
use voxrt::Input;
use voxrt::net::{Button, Client};
use voxrt::physics::Look;

/// A bot turns back when it is this far from its place.
const LEASH: f64 = 12.0;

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
        if body.flying != should_fly {
            client.toggle_flight();
        }
        if !self.has_arrived {
            // It climbs over whatever slows it.
            let is_slow = body.velocity[0].hypot(body.velocity[2]) < 0.7;
            let is_stuck = self.last_position == body.position;
            self.last_position = body.position;
            if is_stuck {
                self.detour = self.random.u32(10..40);
                self.yaw = self.random.f32() * 360.0;
            }
            self.detour = self.detour.saturating_sub(1);
            let yaw = if self.detour > 0 { self.yaw } else { home.yaw };
            return Input::new().forward(1.0).sprint(true).jump(is_slow).yaw(yaw);
        }
        match self.random.u32(..40) {
            0 => self.yaw = if distance > LEASH { home.yaw } else { self.random.f32() * 360.0 },
            1..5 => {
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
