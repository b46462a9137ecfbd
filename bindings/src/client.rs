//! One player's side of a shared world.

use std::cell::RefCell;
use std::rc::Rc;

use voxrt::net::{
    Attempt, Button, Client, ClientEvent, ClientHooks, ClientOptions, MiningStep, Verdict,
};
use wasm_bindgen::prelude::*;

use crate::bodies::{POSES, events, input, place, state};
use crate::convert::choice;
use crate::error::Result;
use crate::home::{Home, RawWorld};
use crate::queries::hit;
use crate::shared::{ask_for_number, item, messages};
use crate::streaming::view;
use crate::value::{ToJs, list, object};
use crate::world::RawBuilder;

const BUTTONS: [Button; 3] = [Button::Attack, Button::Use, Button::Pick];

#[wasm_bindgen]
pub struct RawClient(Rc<RefCell<Client>>);

#[wasm_bindgen]
impl RawClient {
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: String,
        world: Option<String>,
        radius: u32,
        vertical: Option<u32>,
        predict_edits: bool,
        features: u32,
        token: Vec<u8>,
        builder: RawBuilder,
    ) -> Result<RawClient> {
        let mut options = ClientOptions::new(name);
        (options.world, options.view) = (world, view(radius, vertical));
        options.predict_edits = predict_edits;
        _ = features;
        (options.token, options.builder) = (token, builder.0);
        Ok(Self(RefCell::new(Client::new(options)?).into()))
    }

    pub fn world(&self) -> RawWorld {
        RawWorld(Home::Client(self.0.clone()))
    }

    pub fn connect(&self) {
        self.0.borrow_mut().connect();
    }

    pub fn disconnect(&self) {
        self.0.borrow_mut().disconnect();
    }

    pub fn receive(&self, message: &[u8]) -> Result {
        Ok(self.0.borrow_mut().receive(message)?)
    }

    pub fn take_outgoing(&self) -> Vec<JsValue> {
        messages(self.0.borrow_mut().take_outgoing())
    }

    pub fn take_events(&self) -> JsValue {
        list(self.0.borrow_mut().take_events().into_iter().filter_map(event))
    }

    pub fn frame(
        &self,
        seconds: f64,
        forward: f32,
        strafe: f32,
        held: f32,
        yaw: f32,
        pitch: f32,
    ) -> Result<Vec<f64>> {
        let input = input(&[forward, strafe, held, yaw, pitch]);
        Ok(events(self.0.borrow_mut().frame(seconds, &input)?).into())
    }

    pub fn body(&self) -> Vec<f64> {
        state(&self.0.borrow().body())
    }

    pub fn eye(&self) -> Vec<f64> {
        self.0.borrow().eye().into()
    }

    pub fn prediction(&self) -> String {
        self.0.borrow().prediction().name().into()
    }

    /// What changes seldom.
    pub fn session(&self) -> JsValue {
        let client = self.0.borrow();
        object! {
            "worldName": client.session().world,
            "worlds": list(client.session().worlds),
            "players": list(client.session().players),

            "bodyId": client.session().body,
            "inUse": client.hands().in_use,
        }
    }

    pub fn others(&self) -> JsValue {
        let client = self.0.borrow();
        let others = client.others().map(|other| {
            let ([x, y, z], size) = (other.position, other.size);
            object! {
                "id": other.id,
                "name": other.name,
                "position": object! { "x": x, "y": y, "z": z },
                "yaw": other.yaw,
                "pitch": other.pitch,
                "pose": place(&POSES, other.pose),
                "size": object! { "width": size.width, "height": size.height, "eyeHeight": size.eye_height },
                "swings": other.swings,
            }
        });
        list(others)
    }

    pub fn stats(&self) -> Vec<f64> {
        let stats = self.0.borrow().stats();
        let counts = [
            stats.tick,
            stats.epoch.into(),
            stats.revision,
            stats.pending_inputs as u64,
            stats.corrections,
            stats.resyncs,
            stats.bytes_received,
        ];
        counts.into_iter().map(|count| count as f64).chain([stats.correction]).collect()
    }

    pub fn target(&self) -> Option<Vec<f64>> {
        self.0.borrow().target().map(hit)
    }

    /// The cell, the block and the progress.
    pub fn dig(&self) -> Option<Vec<f64>> {
        let dig = self.0.borrow().hands().dig?;
        let [x, y, z] = dig.position.to_array().map(f64::from);
        Some(vec![x, y, z, dig.block.0.into(), dig.progress.into()])
    }

    pub fn set_button(&self, button: u32, is_down: bool) -> Result {
        let (button, mut client) = (choice(&BUTTONS, button)?, self.0.borrow_mut());
        if is_down {
            client.press(button)
        } else {
            client.release(button)
        }
        Ok(())
    }

    pub fn set_active(&self, is_active: bool) {
        self.0.borrow_mut().set_active(is_active);
    }

    pub fn selected(&self) -> usize {
        self.0.borrow().hands().selected.index()
    }

    pub fn select(&self, slot: u8) -> Result {
        Ok(self.0.borrow_mut().select(slot.try_into()?)?)
    }

    pub fn item(&self, slot: u8) -> Result<JsValue> {
        Ok(self.0.borrow().hands().items[voxrt::net::Slot::try_from(slot)?.index()].to_js())
    }

    pub fn set_item(&self, slot: u8, id: u32, block: Option<String>, sustained: bool) -> Result {
        Ok(self.0.borrow_mut().set_item(slot.try_into()?, item(id, block, sustained))?)
    }

    pub fn set_hooks(&self, on_attempt: bool, on_mining: bool) {
        self.0.borrow_mut().set_hooks(Hooks { on_attempt, on_mining });
    }

    pub fn set_view(&self, radius: u32, vertical: Option<u32>) -> Result {
        Ok(self.0.borrow_mut().set_view(view(radius, vertical))?)
    }

    pub fn toggle_flight(&self) {
        self.0.borrow_mut().toggle_flight();
    }

    pub fn respawn(&self) -> Result {
        Ok(self.0.borrow_mut().respawn()?)
    }

    pub fn change_world(&self, name: &str) -> Result {
        Ok(self.0.borrow_mut().change_world(name)?)
    }

    pub fn reset_input(&self) -> Result {
        Ok(self.0.borrow_mut().reset_input()?)
    }

    pub fn chat(&self, text: &str) -> Result {
        Ok(self.0.borrow_mut().chat(text)?)
    }

    pub fn send_custom(&self, bytes: &[u8]) -> Result {
        Ok(self.0.borrow_mut().send_custom(bytes)?)
    }
}

struct Hooks {
    on_attempt: bool,
    on_mining: bool,
}

impl ClientHooks for Hooks {
    fn attempt(&mut self, tried: &Attempt) -> Verdict {
        if self.on_attempt { attempt(tried) } else { Verdict::Allow }
    }

    fn mining(&mut self, step: &MiningStep) -> bool {
        !self.on_mining || mining(step)
    }
}

fn attempt(attempt: &Attempt) -> Verdict {
    let question = object! {
        "button": BUTTONS.iter().position(|&button| button == attempt.button),
        "hand": attempt.hand,
        "held": attempt.held,
        "target": attempt.target.map(|found| list(hit(found))),
    };
    match ask_for_number(question) {
        Some(0) => Verdict::Allow,
        Some(1) => Verdict::NoSwing,
        _ => Verdict::Cancel,
    }
}

fn mining(step: &MiningStep) -> bool {
    let question = object! {
        "position": step.position,
        "face": step.face.name(),
        "starts": step.starts,
        "progress": step.progress,
    };
    ask_for_number(question) == Some(1)
}

fn event(event: ClientEvent) -> Option<JsValue> {
    use ClientEvent::*;
    Some(match event {
        Joined => object! { "type": "joined" },
        Left { reason, .. } => object! { "type": "left", "reason": reason },
        Entered { world, .. } => object! { "type": "entered", "world": world },
        BlocksChanged => object! { "type": "blocks-changed" },
        Chat { from, text, .. } => object! { "type": "chat", "from": from, "text": text },
        Custom { bytes, .. } => object! { "type": "custom", "bytes": bytes },
        ItemChanged { slot, .. } => object! { "type": "item-changed", "slot": slot },
        Picked { block, .. } => object! { "type": "picked", "block": block },
        Swung { hand, .. } => object! { "type": "swung", "hand": hand },
        EditSent { position, .. } => object! { "type": "edit-sent", "position": position },
        EditAnswered { position, .. } => object! { "type": "edit-answered", "position": position },
        _ => return None,
    })
}
