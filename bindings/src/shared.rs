//! What the client and the server have in common.

use voxrt::net::Item;
use wasm_bindgen::prelude::*;

use crate::meshes::copy_out;

#[wasm_bindgen(raw_module = "../src/wasm.js")]
extern "C" {
    /// Each of these asks the hooks of the call that is running.
    #[wasm_bindgen(js_name = askHook)]
    pub fn ask_for_number(question: JsValue) -> Option<u32>;

    #[wasm_bindgen(js_name = askHook)]
    pub fn ask_for_text(question: JsValue) -> Option<String>;

    #[wasm_bindgen(js_name = askHook)]
    pub fn ask_for_changes(
        question: JsValue,
        get_block: &dyn Fn(i32, i32, i32) -> u32,
    ) -> Option<Vec<f64>>;
}

pub fn messages(messages: Vec<Vec<u8>>) -> Vec<JsValue> {
    messages.iter().map(|message| copy_out(message)).collect()
}

pub fn item(id: u32, block: Option<String>, sustained: bool) -> Item {
    let mut item = Item::new(id);
    (item.block, item.sustained) = (block, sustained);
    item
}
