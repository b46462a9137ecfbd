//! The npm package's second module, which is loaded on first use. It takes and gives only bytes, and
//! has neither a world nor the built-in blocks. The main module is `voxrt-ffi`.

use wasm_bindgen::prelude::*;

/// Decodes a file as the main module has asked, into named blocks or an error.
#[wasm_bindgen]
pub fn decode(request: &[u8], file: &[u8]) -> Vec<u8> {
    [request, file].concat() // TODO
}

/// Makes a `.glb` file of the vertices that the main module has made.
#[wasm_bindgen]
pub fn write_glb(model: &[u8]) -> Vec<u8> {
    model.into() // TODO
}
