//! The host's characters as stand-ins, and the blows and arrows that hit them.

use glam::DVec3;
use voxrt_bridge::{Actor, Event, Hit, Use};
use voxrt_net::internal::{HostedExt, Touch};
use voxrt_net::{Button, Client, Item};
use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodyId, BodySize, Flight, Look, PhysicsError, Projectile, RayHit};

use super::outbox::Outbox;
use crate::{Tool, ToolKind};

/// A stand-in's id is this and its place in the list. An arrow's is the other and a count.
const STAND_IN: u64 = 0b10 << 62;
const ARROW: u64 = 0b11 << 62;

/// What the game gives a bare hand, and adds to the knockback of a blow in a sprint.
const HAND_STRENGTH: f32 = 1.0;
const HAND_KNOCKBACK: f32 = 0.4;
const SPRINT_KNOCKBACK: f32 = 0.5;

/// The ticks in which a bow is fully drawn, and the blocks a tick at which its arrow then leaves.
const FULL_DRAW_TICKS: f64 = 20.0;
const FULL_SPEED: f64 = 3.0;
/// A bow that is drawn less than this does not shoot.
const LEAST_POWER: f64 = 0.1;
const ARROW_SIZE: BodySize = BodySize::new(0.5, 0.5);
/// The ticks for which an arrow lasts, in flight and stuck together.
const ARROW_TICKS: u32 = 400;
const MOST_ARROWS: usize = 64;

#[derive(Default)]
pub struct Combat {
    actors: Vec<Actor>,
    /// One for each actor.
    stand_ins: Vec<(BodyId, Body)>,
    pub arrows: Vec<Arrow>,
    arrows_shot: u64,
}

/// An arrow flies in the guest alone, since no server knows the host's characters.
pub struct Arrow {
    pub id: BodyId,
    pub body: Body,
    /// Where it was before its last tick.
    pub came_from: [f64; 3],
    bow: Tool,
    age: u32,
    is_stuck: bool,
}

impl Combat {
    /// An actor whose place or size no body can have is left out, and is the error.
    pub fn set_actors(&mut self, client: &mut Client, actors: Vec<Actor>) -> Result<(), String> {
        let mut outcome = Ok(());
        self.actors.clear();
        self.stand_ins.clear();
        for actor in actors {
            let size = BodySize::new(actor.width, actor.height);
            match Body::new(actor.position).and_then(|body| body.with(|it| it.size = Some(size))) {
                Ok(body) => {
                    self.stand_ins.push((BodyId(STAND_IN | self.actors.len() as u64), body));
                    self.actors.push(actor);
                }
                Err(error) => outcome = Err(format!("the actor {} is left out: {error}", actor.id)),
            }
        }
        client.set_stand_ins(self.stand_ins.clone());
        outcome
    }

    /// Takes its characters along to another client, and leaves its arrows behind.
    pub fn follow(&mut self, client: &mut Client) {
        self.arrows.clear();
        client.set_stand_ins(self.stand_ins.clone());
    }

    /// The character that a ray has hit, if it has hit one.
    pub fn actor_of(&self, hit: &RayHit) -> Option<&Actor> {
        self.actors.get(usize::try_from(hit.body?.0.checked_sub(STAND_IN)?).ok()?)
    }

    /// Reports what the player has done in the tick that has just run, and flies its arrows.
    pub fn tick(&mut self, client: &mut Client, tools: &[Tool], outbox: &mut Outbox) {
        for touch in client.take_touches() {
            if let Some(event) = self.event_of(&touch, client, tools) {
                outbox.push(event);
            }
        }
        for (item, ticks) in client.take_releases() {
            let is_that_bow = |tool: &&Tool| tool.item.id == item && tool.kind == ToolKind::Bow;
            if let Some(bow) = tools.iter().find(is_that_bow) {
                outbox.report_failure(self.shoot(&client.body(), bow, ticks));
            }
        }
        let mut arrows = std::mem::take(&mut self.arrows);
        arrows.retain_mut(|arrow| self.fly(arrow, client, outbox));
        self.arrows = arrows;
    }

    fn event_of(&self, touch: &Touch, client: &Client, tools: &[Tool]) -> Option<Event> {
        let hands = client.hands();
        let held = &hands.items[hands.selected.index()];
        let actor = self.actor_of(&touch.hit);
        if touch.button == Button::Use {
            return Some(Event::Use(Use {
                actor: actor.map_or(0, |actor| actor.id),
                collider: touch.hit.collider.map_or(0, |collider| collider.0),
                point: touch.hit.point,
                item: name_of(held, tools),
            }));
        }
        let body = client.body();
        let blade = Tool::of(tools, held).filter(|tool| tool.kind == ToolKind::Blade);
        let knockback = blade.map_or(HAND_KNOCKBACK, |blade| blade.knockback);
        Some(Event::Hit(Hit {
            actor: actor.filter(|actor| actor.flags & Actor::PEACEFUL == 0)?.id,
            point: touch.hit.point,
            direction: Look { yaw: body.yaw, pitch: 0.0 }.direction(),
            knockback: knockback + if body.sprinting { SPRINT_KNOCKBACK } else { 0.0 },
            strength: blade.map_or(HAND_STRENGTH, |blade| blade.strength),
            weapon: name_of(held, tools),
        }))
    }

    fn shoot(&mut self, archer: &Body, bow: &Tool, ticks: u32) -> Result<(), PhysicsError> {
        let drawn = f64::from(ticks) / FULL_DRAW_TICKS;
        let power = ((drawn * drawn + 2.0 * drawn) / 3.0).min(1.0);
        if power < LEAST_POWER {
            return Ok(());
        }
        let body = Body::new(archer.eye())?.with(|arrow| {
            arrow.velocity = archer.look().direction().map(|part| part * power * FULL_SPEED);
            arrow.size = Some(ARROW_SIZE);
        })?;
        if self.arrows.len() == MOST_ARROWS {
            self.arrows.remove(0);
        }
        self.arrows_shot += 1;
        let id = BodyId(ARROW | self.arrows_shot);
        let came_from = body.position;
        self.arrows.push(Arrow { id, body, came_from, bow: bow.clone(), age: 0, is_stuck: false });
        Ok(())
    }

    /// Moves an arrow by a tick, and says whether it is still there.
    fn fly(&self, arrow: &mut Arrow, client: &Client, outbox: &mut Outbox) -> bool {
        arrow.age += 1;
        arrow.came_from = arrow.body.position;
        if arrow.is_stuck {
            return arrow.age < ARROW_TICKS;
        }
        let scene = client.world().scene().with_bodies(&self.stand_ins);
        let Ok(Flight::Hit(hit)) = scene.fly(&mut arrow.body, &Projectile::default()) else {
            return arrow.age < ARROW_TICKS;
        };
        if let Some(actor) = self.actor_of(&hit).filter(|it| it.flags & Actor::PEACEFUL == 0) {
            let velocity = DVec3::from(arrow.body.velocity);
            outbox.push(Event::Hit(Hit {
                actor: actor.id,
                point: hit.point,
                direction: velocity.normalize_or_zero().into(),
                knockback: arrow.bow.knockback,
                strength: arrow.bow.strength * (velocity.length() / FULL_SPEED) as f32,
                weapon: arrow.bow.name.clone(),
            }));
        }
        // One that stuck in something that moves would hang in the air.
        arrow.is_stuck = hit.body.is_none() && hit.collider.is_none();
        arrow.is_stuck
    }
}

/// What the host is told that a stack is.
fn name_of(stack: &Item, tools: &[Tool]) -> String {
    let tool = Tool::of(tools, stack).map(|tool| &tool.name);
    tool.or(stack.block.as_ref()).map_or("hand", String::as_str).into()
}
