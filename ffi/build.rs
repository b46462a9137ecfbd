//! Generates the exports, and names the shared library by the version of its ABI, so that a program
//! finds one that fits it.

use std::env::var;
use std::error::Error;
use std::path::Path;

use voxrt_generator::{Boundary, Language};

/// Rises when a program that was built for the last release would no longer link or run.
const ABI: &str = include_str!("packaging/abi-version.txt").trim_ascii();

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=description");
    println!("cargo::rerun-if-changed=src");
    let is_wasm = var("CARGO_CFG_TARGET_FAMILY")? == "wasm";
    let language = if is_wasm { Language::JavaScript } else { Language::C };
    let exports = Boundary::read(Path::new("."), language)?.rust();
    std::fs::write(Path::new(&var("OUT_DIR")?).join("generated.rs"), exports)?;

    if var("CARGO_CFG_TARGET_VENDOR")? == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libvoxrt.{ABI}.dylib");
    } else if var("CARGO_CFG_UNIX").is_ok() {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libvoxrt.so.{ABI}");
    }
    Ok(())
}
