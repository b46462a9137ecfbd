//! The npm package's second module, which is loaded on first use. It reads the host's files and gives
//! bytes, and never has one of the host's worlds. The main module is `voxrt-ffi`.

mod failure;
mod host_files;
pub mod java;

use wasm_bindgen::prelude::*;

use crate::failure::{Failure, failure};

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

/// A schematic or a `.vox` file that has been written.
#[wasm_bindgen]
pub struct WrittenModel(voxrt::formats::Exported);

#[wasm_bindgen]
impl WrittenModel {
    /// Writes what the main module has asked for. It throws the code and the words of a failure.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &[u8]) -> Result<Self, Failure> {
        voxrt::internal::write_requested(request).map(Self).map_err(failure)
    }

    /// How many blocks it has.
    pub fn blocks(&self) -> f64 {
        self.0.blocks as f64
    }

    /// A sentence for each kind of thing that it could not hold.
    pub fn lost(&self) -> Vec<String> {
        self.0.lost.clone()
    }

    /// Gives the file, and frees this.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.bytes
    }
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
