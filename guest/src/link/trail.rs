//! The player's last three ticks, between which the host draws it.

use glam::DVec3;
use voxrt_bridge::{CameraMode, Tick};
use voxrt_net::internal::HostedExt;
use voxrt_net::{Client, Prediction};

/// What the last ticks have left.
#[derive(Default)]
pub struct Trail {
    /// It is `None` until the player has had a tick where it now is.
    pub ticks: Option<[Tick; 3]>,
    pub count: u32,
    /// Those that the last tick has acted on.
    pub controls: u32,
    /// For how many ticks the body has waited.
    pub waited: u32,
}

impl Trail {
    /// Has the next tick start a new trail, so that the host does not draw the way between the two.
    pub fn restart(&mut self) {
        self.ticks = None;
    }

    pub fn add(&mut self, client: &Client, tick: Tick, controls: u32, is_waiting: bool) {
        self.count = self.count.wrapping_add(1);
        self.controls = controls;
        let is_waiting = is_waiting || !client.has_surroundings();
        self.waited = if is_waiting { self.waited.saturating_add(1) } else { 0 };
        if client.prediction() == Prediction::Offline {
            return self.restart();
        }
        let [_, second, third] = self.ticks.unwrap_or([tick; 3]);
        self.ticks = Some([second, third, tick]);
    }
}

/// What bobbing does to the first person's camera.
#[derive(Clone, Copy, Default)]
pub struct Sway {
    offset: DVec3,
    roll: f32,
}

impl Sway {
    /// Right after a frame of the client's, before a server can move its eyes away from its camera.
    pub fn of(client: &Client, mode: CameraMode) -> Self {
        let camera = client.camera();
        let offset = DVec3::from(camera.position) - DVec3::from(client.eye());
        if mode == CameraMode::First { Self { offset, roll: camera.roll } } else { Self::default() }
    }
}

/// For a client whose frame has just ended at a tick.
pub fn last_tick(client: &Client, time: u64, sway: Sway) -> Tick {
    let body = client.body();
    let bob = sway.offset.to_array().map(|part| part as f32);
    let mut tick = Tick { time, feet: body.position, eye: body.eye(), bob, roll: sway.roll };
    if !client.has_own_ground() && client.prediction() == Prediction::Predicted {
        // What is left of a server's correction.
        let glide = DVec3::from(client.eye()) - DVec3::from(body.eye_at(0.0));
        tick.feet = (DVec3::from(tick.feet) + glide).into();
        tick.eye = (DVec3::from(tick.eye) + glide).into();
    }
    tick
}
