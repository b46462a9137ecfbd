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

/// Writes a `.glb` file from the parts that the main module gives. It throws the words of a failure.
#[wasm_bindgen]
pub struct GlbWriter(voxrt::internal::GlbWriter);

#[wasm_bindgen]
impl GlbWriter {
    /// Starts a file.
    #[wasm_bindgen(constructor)]
    pub fn new(outline: &[u8]) -> Result<Self, String> {
        voxrt::internal::GlbWriter::of_outline(outline).map(Self)
    }

    /// Adds the PNG file of the next tile.
    pub fn add_image(&mut self, png: &[u8]) -> Result<(), String> {
        self.0.add_image(png).map_err(|error| error.to_string())
    }

    /// How many bytes the next section's quads have, or 0 once all sections have been added.
    pub fn next_section_bytes(&self) -> usize {
        self.0.next_section_bytes().unwrap_or(0)
    }

    /// Adds the next section's quads, and gives its vertices.
    pub fn add_section(&mut self, quads: &[u8]) -> Result<Vec<u8>, String> {
        self.0.add_section(quads).map_err(|error| error.to_string())
    }

    /// What comes before the vertices.
    pub fn head(&self) -> Result<Vec<u8>, String> {
        self.0.head().map_err(|error| error.to_string())
    }

    /// What comes after them.
    pub fn tail(&self) -> Result<Vec<u8>, String> {
        self.0.tail().map_err(|error| error.to_string())
    }
}
