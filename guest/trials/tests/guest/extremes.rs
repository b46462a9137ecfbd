//! A host whose messages are all well formed, and whose numbers are the worst that the protocol allows.

use std::array::from_fn;

use voxrt_bridge::internal::{HostChannels, HostSide};
use voxrt_bridge::{Actors, Cells, Collider, Collision, Region, Water};

use crate::*;

struct Extremes(fastrand::Rng);

impl Extremes {
    fn one_of<Value: Copy>(&mut self, values: &[Value]) -> Value {
        values[self.0.usize(..values.len())]
    }

    fn float(&mut self) -> f64 {
        let size = self.one_of(&[0.0, 0.0, 0.5, 1.0, 3.0, 1e-300, 1024.0, 33_554_431.9, 1e9]);
        if self.0.bool() { size } else { -size }
    }

    fn point(&mut self) -> [f64; 3] {
        from_fn(|_| if self.0.bool() { self.float() } else { 4.0 * self.0.f64() })
    }

    fn whole(&mut self) -> i32 {
        self.one_of(&[0, -8, 8, 33_554_431, -33_554_432, i32::MIN, i32::MAX])
    }

    fn cells(&mut self) -> Cells {
        Cells { min: from_fn(|_| self.whole()), max: from_fn(|_| self.whole()) }
    }

    fn collision(&mut self, epoch: u32) -> Collision {
        let id = self.one_of(&[0, 1, 1, u64::MAX]);
        let corners = from_fn(|_| self.point());
        let near = Cells { min: [-16; 3], max: [15; 3] };
        match self.0.u8(..8) {
            0 => Collision::Forget(self.cells()),
            1 => Collision::Region(Region { epoch, cells: self.cells(), ..Region::default() }),
            2 | 3 => {
                let mut triangles = level::floor();
                triangles.push(Triangle { corners, flags: self.0.u32(..) });
                let masks = Vec::from_iter(
                    self.0.bool().then(|| Mask { point: self.point(), layers: [7; 8] }),
                );
                Collision::Region(Region { epoch, cells: near, triangles, masks })
            }
            4 => {
                let boxes = Vec::from_iter(
                    self.0.bool().then(|| Bounds { min: [-1.0; 3], max: self.point() }),
                );
                Collision::Collider(Collider {
                    epoch,
                    id,
                    position: self.point(),
                    boxes,
                    triangles: vec![corners],
                })
            }
            5 => Collision::Remove(id),
            _ => Collision::Move(ColliderMove {
                id,
                time: self.one_of(&[0, u64::MAX]),
                position: self.point(),
                velocity: self.point(),
                rotation: from_fn(|_| self.float()),
                is_teleport: self.0.bool(),
            }),
        }
    }

    fn input(&mut self) -> Input {
        match self.0.u8(..10) {
            0 => Input::Wheel(self.whole()),
            1 => Input::Cursor(from_fn(|_| self.float() as f32)),
            2 => Input::Text(self.one_of(&["\n", "é\u{202e}", "🙂"]).repeat(400)),
            3 => Input::Impulse(self.point()),
            4 => Input::Blow(Blow {
                direction: self.point(),
                knockback: self.float() as f32,
                ..Blow::default()
            }),
            5 => Input::Items(ItemRequest {
                number: 0,
                action: self.one_of(ItemAction::ALL),
                count: self.whole().cast_unsigned(),
                item: self.one_of(&["", "air", "bow", "#ff0000", "oak_door[half=upper]"]).into(),
            }),
            _ => Input::Press(self.one_of(Control::ALL)),
        }
    }

    fn write_frame(&mut self, channels: &mut HostChannels, state: &mut HostState) {
        state.frame += 1;
        state.time =
            state.time.wrapping_add(self.one_of(&[50_000, 50_000, 99_999, 1, u64::MAX / 3]));
        state.mode = if self.0.u8(..5) == 0 { self.one_of(Mode::ALL) } else { Mode::Playing };
        if self.0.u8(..15) == 0 {
            let (position, velocity) = (self.point(), self.point());
            state.teleport =
                Teleport { number: state.frame, epoch: state.epoch, position, velocity };
        }
        state.position = self.point();
        state.yaw = self.float() as f32;
        state.pitch = self.one_of(&[-90.0, 0.0, 45.0, 90.0]);
        state.forward = self.one_of(&[-1.0, 1e-30, 1.0]);
        state.held = self.one_of(&[0, 0, 0x7e, u32::MAX]);
        state.viewport = from_fn(|_| self.one_of(&[0, 1, 100, 100, 70_000, u32::MAX]));
        [state.fov, state.hour, state.health] = from_fn(|_| self.float() as f32);

        let [width, height] = from_fn(|_| (self.float().abs() as f32).max(1e-30));
        let actor = Actor {
            id: 1,
            position: self.point(),
            width,
            height,
            health: self.float() as f32,
            flags: 0,
        };
        let water = Water {
            epoch: state.epoch,
            corner: from_fn(|_| self.whole()),
            surfaces: [self.float(); 256],
        };
        channels.actors.write(&Actors { actors: vec![actor] }).unwrap();
        channels.water.write(&water).unwrap();
        channels.collision.send(&self.collision(state.epoch)).unwrap();
        channels.input.send(&self.input()).unwrap();
        state.input_cursor = channels.input.written();
        channels.host_state.write(state).unwrap();
    }
}

#[test]
fn the_guest_answers_every_frame() {
    let seeds = std::env::var("VOXRT_MODEL_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let folder = tempfile::tempdir().unwrap();
        let mut host = HostSide::open(folder.path(), 100 * 100).unwrap();
        let home = Saves::default().home(WorldRules::default());
        let Peer::Inside(mut guest, _) = peer(&folder, home, GuestOptions::default()) else {
            unreachable!()
        };
        guest.step().unwrap();
        let mut extremes = Extremes(fastrand::Rng::with_seed(seed));
        let mut state = HostState::default();
        for _ in 0..300 {
            host.poll();
            let channels = host.channels().expect("the link holds");
            extremes.write_frame(channels, &mut state);
            guest.step().unwrap();
            while channels.events.receive(&mut 9999).unwrap().is_some() {}
            let answer = channels.guest_state.read().unwrap();
            assert_eq!(answer.map(|answer| answer.frame), Some(state.frame), "seed {seed}");
        }
    }
}
