//! What the client and the server have in common. Their rarer values cross as JSON.

use serde_json::{Value, json};
use voxrt::net::{Hand, Item, NetError};
use wasm_bindgen::prelude::*;

use crate::error::Error;
use crate::meshes::copy_out;

#[wasm_bindgen(raw_module = "../src/wasm.js")]
extern "C" {
    /// Each of these asks the hooks of the call that is running.
    #[wasm_bindgen(js_name = askHook)]
    pub fn ask_for_number(question: &str) -> Option<u32>;

    #[wasm_bindgen(js_name = askHook)]
    pub fn ask_for_text(question: &str) -> Option<String>;

    #[wasm_bindgen(js_name = askHook)]
    pub fn ask_for_changes(
        question: &str,
        get_block: &dyn Fn(i32, i32, i32) -> u32,
    ) -> Option<Vec<f64>>;
}

pub fn messages(messages: Vec<Vec<u8>>) -> Vec<JsValue> {
    messages.iter().map(|message| copy_out(message)).collect()
}

pub fn hand(hand: Hand) -> &'static str {
    if hand == Hand::Main { "main" } else { "off" }
}

pub fn item(id: u32, block: Option<String>, sustained: bool) -> Item {
    let mut item = Item::new(id);
    (item.block, item.sustained) = (block, sustained);
    item
}

pub fn item_json(item: &Item) -> Value {
    json!({ "id": item.id, "block": item.block, "sustained": item.sustained })
}

impl From<NetError> for Error {
    fn from(error: NetError) -> Self {
        match error {
            NetError::World(error) => error.into(),
            NetError::Protocol(_) => Self::new("protocol", &error),
            NetError::NotJoined => Self::new("not_joined", &error),
            NetError::NoSuchClient(_) | NetError::NoSuchWorld(_) => Self::new("stale_id", &error),
            _ => Self::invalid(&error),
        }
    }
}
