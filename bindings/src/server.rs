//! A server, its hooks and its events.

use std::cell::RefCell;
use std::rc::Rc;

use voxrt::internal::ServerSavingExt;
use voxrt::internal::ServerWorldsExt;
use voxrt::net::{
    ClientId, Deed, Joiner, Mining, Server, ServerEvent, ServerHooks, ServerOptions, WorldId,
};
use voxrt::physics::StepEvents;
use voxrt::{BlockTable, Body, HandedBack, World};
use wasm_bindgen::prelude::*;

use crate::bodies::{changed, events, state};
use crate::error::{Error, Result};
use crate::home::{Home, RawWorld};
use crate::shared::{ask_for_changes, ask_for_number, ask_for_text, item, messages};
use crate::value::{ToJs, list, object};

#[wasm_bindgen]
pub struct RawServer {
    server: Rc<RefCell<Server>>,
}

fn client(id: f64) -> ClientId {
    ClientId(id as u64)
}

fn mining(speed: f32) -> Mining {
    if speed == f32::INFINITY { Mining::Instant } else { Mining::Timed { speed } }
}

#[wasm_bindgen]
impl RawServer {
    #[wasm_bindgen(constructor)]
    pub fn new(
        max_players: Option<usize>,
        max_radius: Option<u32>,
        bytes_per_tick: Option<usize>,
        reach: Option<f64>,
        mining_speed: f32,
        features: u32,
        body: &[f64],
        claim_names: bool,
    ) -> Result<RawServer> {
        let mut options = ServerOptions::default();
        options.max_players = max_players.unwrap_or(options.max_players);
        options.max_radius = max_radius.unwrap_or(options.max_radius);
        options.bytes_per_tick = bytes_per_tick.unwrap_or(options.bytes_per_tick);
        options.reach = reach.unwrap_or(options.reach);
        options.mining = mining(mining_speed);
        _ = features;
        options.body = changed(options.body, body)?;
        options.claim_names = claim_names;
        Ok(Self { server: RefCell::new(Server::new(options)?).into() })
    }

    /// Moves a world into the server. Its handle then leads there. `spawn` may be empty.
    pub fn add_world(&self, name: &str, world: &mut RawWorld, spawn: &[f64]) -> Result {
        let Home::Own(own) = &world.0 else {
            return Err(Error::invalid(&"this world already belongs to a server or a client"));
        };
        let taken = own.replace(World::builder().blocks(BlockTable::new()).build()?);
        match self.server.borrow_mut().add_world(name, taken, <[f64; 3]>::try_from(spawn).ok()) {
            Ok(id) => world.0 = Home::Server(self.server.clone(), id),
            Err(HandedBack { error, world }) => {
                own.replace(*world);
                return Err(error.into());
            }
        }
        Ok(())
    }

    pub fn find_world(&self, name: &str) -> Result<u32> {
        Ok(self.server.borrow().find_world(name)?.0)
    }

    pub fn save_players(&self) {
        self.server.borrow_mut().save_players();
    }

    pub fn free_name(&self, name: &str) -> Result<bool> {
        Ok(self.server.borrow_mut().free_name(name)?)
    }

    pub fn connect(&self) -> f64 {
        self.server.borrow_mut().connect().0 as f64
    }

    pub fn disconnect(&self, id: f64, reason: &str) -> bool {
        self.server.borrow_mut().disconnect(client(id), reason)
    }

    pub fn is_connected(&self, id: f64) -> bool {
        self.server.borrow().is_connected(client(id))
    }

    pub fn receive(&self, id: f64, message: &[u8]) -> Result {
        Ok(self.server.borrow_mut().receive(client(id), message)?)
    }

    pub fn take_outgoing(&self, id: f64) -> Vec<JsValue> {
        messages(self.server.borrow_mut().take_outgoing(client(id)))
    }

    pub fn bytes_sent(&self, id: f64) -> f64 {
        self.server.borrow().player(client(id)).map_or(0, |player| player.bytes_sent) as f64
    }

    pub fn tick(&self, admit: bool, allow: bool, after_step: bool) -> JsValue {
        self.server.borrow_mut().set_hooks(Hooks { admit, allow, after_step });
        let events = self.server.borrow_mut().tick();
        list(events.into_iter().filter_map(event))
    }

    pub fn ticks(&self) -> f64 {
        self.server.borrow().ticks() as f64
    }

    pub fn players(&self) -> Vec<f64> {
        self.server.borrow().players().map(|id| id.0 as f64).collect()
    }

    pub fn name(&self, id: f64) -> Result<String> {
        Ok(self.server.borrow().player(client(id))?.name.into())
    }

    /// The ids of a player's world and body.
    pub fn place(&self, id: f64) -> Result<Vec<f64>> {
        let server = self.server.borrow();
        Ok(vec![
            server.player(client(id))?.world.0.into(),
            server.player(client(id))?.body.0 as f64,
        ])
    }

    pub fn teleport(&self, id: f64, x: f64, y: f64, z: f64) -> Result {
        Ok(self.server.borrow_mut().teleport(client(id), [x, y, z])?)
    }

    pub fn respawn(&self, id: f64) -> Result {
        Ok(self.server.borrow_mut().respawn(client(id))?)
    }

    pub fn move_to_world(&self, id: f64, world: u32) -> Result {
        Ok(self.server.borrow_mut().move_to_world(client(id), WorldId(world))?)
    }

    pub fn item(&self, id: f64, slot: u8) -> Result<JsValue> {
        Ok(self.server.borrow().player(client(id))?.items
            [voxrt::net::Slot::try_from(slot)?.index()]
        .to_js())
    }

    pub fn set_item(
        &self,
        id: f64,
        slot: u8,
        number: u32,
        block: Option<String>,
        sustained: bool,
    ) -> Result {
        Ok(self.server.borrow_mut().set_item(
            client(id),
            slot.try_into()?,
            item(number, block, sustained),
        )?)
    }

    pub fn set_mining(&self, id: f64, speed: f32) -> Result {
        Ok(self.server.borrow_mut().set_mining(client(id), mining(speed))?)
    }

    pub fn say(&self, to: Option<f64>, text: &str) -> Result {
        Ok(self.server.borrow_mut().say(to.map(client), text)?)
    }

    pub fn send_custom(&self, to: Option<f64>, bytes: &[u8]) -> Result {
        Ok(self.server.borrow_mut().send_custom(to.map(client), bytes)?)
    }

    pub fn has_whole_view(&self, id: f64) -> Result<bool> {
        Ok(self.server.borrow_mut().player(client(id))?.has_whole_view)
    }
}

/// Which hooks the host has. One that throws refuses.
struct Hooks {
    admit: bool,
    allow: bool,
    after_step: bool,
}

impl ServerHooks for Hooks {
    fn admit(&mut self, joiner: &Joiner<'_>) -> std::result::Result<(), String> {
        let Joiner { client, name, world, token, .. } = *joiner;
        let question = object! { "hook": "admit", "client": client, "name": name, "world": world, "token": token };
        match self.admit.then(|| ask_for_text(question)) {
            Some(None) => Err("the server failed".into()),
            Some(Some(reason)) if !reason.is_empty() => Err(reason),
            _ => Ok(()),
        }
    }

    fn allow(&mut self, client: ClientId, world: WorldId, what: &Deed) -> bool {
        let question =
            || object! { "hook": "allow", "client": client, "world": world, "deed": deed(what) };
        !self.allow || ask_for_number(question()) == Some(1)
    }

    fn after_step(
        &mut self,
        client: ClientId,
        world: &World,
        body: &mut Body,
        happened: &StepEvents,
    ) {
        if self.after_step {
            let question = object! { "client": client, "state": list(state(body)), "events": list(events(*happened)) };
            let changes = ask_for_changes(question, &|x, y, z| world.get_block([x, y, z]).0);
            *body = changes.and_then(|changes| changed(*body, &changes).ok()).unwrap_or(*body);
        }
    }
}

fn deed(deed: &Deed) -> JsValue {
    use Deed::*;
    match deed {
        StartDig { position, .. } => object! { "type": "start-dig", "position": position },
        Break { position, block, .. } => {
            object! { "type": "break", "position": position, "block": block }
        }
        Place { position, block, hand, .. } => {
            object! { "type": "place", "position": position, "block": block, "hand": hand }
        }
        Use { hand, item, target, .. } => {
            let target =
                target.map(|(cell, face)| object! { "position": cell, "face": face.name() });
            object! { "type": "use", "hand": hand, "item": item, "target": target }
        }
        Release { hand, item, ticks, .. } => {
            object! { "type": "release", "hand": hand, "item": item, "ticks": ticks }
        }
        Hit { body, .. } => object! { "type": "hit", "body": body },
        SetItem { slot, item, .. } => {
            object! { "type": "set-item", "slot": slot, "item": item }
        }
        Chat { text, .. } => object! { "type": "chat", "text": text },
        Respawn => object! { "type": "respawn" },
        ChangeWorld { world, .. } => object! { "type": "change-world", "world": world },
        _ => object! { "type": "other" },
    }
}

fn event(event: ServerEvent) -> Option<JsValue> {
    use ServerEvent::*;
    Some(match event {
        Entered { client, world, .. } => {
            object! { "type": "entered", "client": client, "world": world }
        }
        Left { client, name, reason, .. } => {
            object! { "type": "left", "client": client, "name": name, "reason": reason }
        }
        Did { client, world, deed: what, .. } => {
            object! { "type": "did", "client": client, "world": world, "deed": deed(&what) }
        }
        Undone { client, world, deed: what, .. } => {
            object! { "type": "undone", "client": client, "world": world, "deed": deed(&what) }
        }
        Failed { world, error, .. } => {
            object! { "type": "failed", "world": world, "error": JsValue::from(Error::from(error)) }
        }
        Paused { world, .. } => object! { "type": "paused", "world": world },
        Resumed { world, .. } => object! { "type": "resumed", "world": world },
        Custom { client, bytes, .. } => {
            object! { "type": "custom", "client": client, "bytes": bytes }
        }
        _ => return None,
    })
}
