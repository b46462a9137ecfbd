//! The npm package's second module, which is loaded on first use. It takes and gives only bytes, and
//! has neither a world nor the built-in blocks. The main module is `voxrt-ffi`.

use wasm_bindgen::prelude::*;

/// Tells the kind of a file, or why it has none.
#[wasm_bindgen]
pub fn detect_kind(file: &[u8]) -> Vec<u8> {
    voxrt::internal::detect_kind(file)
}

/// Decodes a file as the main module has asked, into named blocks or an error.
#[wasm_bindgen]
pub fn decode_file(request: &[u8], file: &[u8]) -> Vec<u8> {
    voxrt::internal::decode_file(request, file)
}

/// Writes what comes before the vertices in a `.glb` file. It throws the words of a failure.
#[wasm_bindgen]
pub fn glb_head(outline: &[u8]) -> Result<Vec<u8>, String> {
    voxrt::internal::glb_head(outline)
}
