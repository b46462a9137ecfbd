//! Generates the exports, as the build script of `ffi` does.

use std::error::Error;
use std::path::Path;

use voxrt_generator::{Boundary, Language};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../ffi/description");
    println!("cargo::rerun-if-changed=../../ffi/src");
    let exports = Boundary::read(Path::new("../../ffi"), Language::C)?.rust();
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("generated.rs"), exports)?)
}
