//! The answer to a frame: the guest's state, the entities, the figures and the overlay.

use glam::DVec3;
use voxrt_bridge::{GuestState, HostState, Pose};
use voxrt_figures::Actor;
use voxrt_net::Client;
use voxrt_net::internal::HostedExt;
use voxrt_physics::Clock;

use super::combat::Arrow;
use super::entities::entities_around;
use super::{Link, Step, Turn};
use crate::overlay::HudView;

/// A wait for the ground is shown once it has lasted so many ticks.
const TICKS_BEFORE_STATUS: u32 = 10;

impl Link {
    pub(super) fn answer(&mut self, turn: &mut Turn, frame: &HostState, seconds: f64) -> Step {
        let client = &mut turn.session.client;
        let state = self.state(client, frame);
        let written = turn.channels.guest_state.write(&state);
        self.outbox.accept("the guest's state", written.map(Some))?;

        let room = turn.channels.entities.capacity();
        let entities = entities_around(client, &self.combat.arrows, room);
        if entities != self.entities {
            self.outbox.accept(
                "the table of entities",
                turn.channels.entities.write(&entities).map(Some),
            )?;
            self.entities = entities;
        }

        let share = client.tick_fraction();
        let arrows = Vec::from_iter(self.combat.arrows.iter().map(|arrow| figure_of(arrow, share)));
        self.drawing.advance(client, seconds, self.trail.count.into(), &arrows);

        let target = client.target();
        let status = match &turn.session.trouble {
            Some(trouble) => Some(trouble.as_str()),
            None if self.trail.ticks.is_none() => Some("Joining the world"),
            None if self.trail.waited >= TICKS_BEFORE_STATUS => Some("Waiting for the ground"),
            None => None,
        };
        let view = HudView {
            seconds,
            viewport: frame.viewport,
            most_pixels: turn.channels.overlay_pixels(),
            hour: frame.hour,
            health: frame.health,
            target_health: target.and_then(|hit| Some(self.combat.actor_of(&hit)?.health)),
            status,
        };
        if let Some(overlay) = self.hud.draw(client, &view) {
            self.outbox.accept("the overlay", turn.channels.overlay.write(&overlay).map(Some))?;
        }
        Ok(())
    }

    fn state(&self, client: &Client, frame: &HostState) -> GuestState {
        let body = client.body();
        let camera = client.camera();
        let flags = [
            (GuestState::HAS_PLAYER, self.trail.ticks.is_some()),
            (GuestState::WAITING, self.trail.waited > 0),
            (GuestState::ON_GROUND, body.on_ground),
            (GuestState::IN_WATER, body.in_water),
            (GuestState::FLYING, body.flying),
            (GuestState::SPRINTING, body.sprinting),
        ];
        let distance = DVec3::from(camera.position).distance(client.eye().into());
        GuestState {
            frame: frame.frame,
            teleport: self.hold.acknowledged,
            tick: self.trail.count,
            flags: flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum(),
            ticks: self.trail.ticks.unwrap_or_default(),
            velocity: body.velocity.map(|speed| speed / Clock::TICK),
            yaw: body.yaw,
            pitch: body.pitch,
            fov: camera.fov,
            camera: self.controls.camera,
            distance: if camera.is_first_person { 0.0 } else { distance as f32 },
            pose: match body.pose {
                voxrt_physics::Pose::Crouching => Pose::Crouching,
                voxrt_physics::Pose::Swimming => Pose::Swimming,
                voxrt_physics::Pose::Gliding => Pose::Gliding,
                _ => Pose::Standing,
            },
            screen: self.hud.screen(),
            controls: self.trail.controls,
            slot: client.hands().selected.index() as u32,
        }
    }
}

/// An arrow, a share of the way through its last tick.
fn figure_of(arrow: &Arrow, share: f64) -> Actor {
    let mut actor = Actor::new(arrow.id, &arrow.body);
    actor.kind = Actor::ARROW.into();
    actor.position = DVec3::from(arrow.came_from).lerp(arrow.body.position.into(), share).into();
    actor
}
