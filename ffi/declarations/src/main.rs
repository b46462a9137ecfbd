//! With no argument, writes `ffi/include/voxrt.h`. With a path, writes the C# declarations there.

use std::{env, fs};

use anyhow::{Result, anyhow};

const FFI: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn main() -> Result<()> {
    match env::args().nth(1) {
        None => Ok(fs::write(format!("{FFI}/include/voxrt.h"), header()?)?),
        Some(path) => csharp(&path),
    }
}

fn header() -> Result<Vec<u8>> {
    let config = cbindgen::Config::from_file(format!("{FFI}/cbindgen.toml"));
    let builder = cbindgen::Builder::new().with_config(config.map_err(|why| anyhow!(why))?);
    let mut header = Vec::new();
    builder.with_src(format!("{FFI}/src/lib.rs")).generate()?.write(&mut header);
    Ok(header)
}

fn csharp(path: &str) -> Result<()> {
    let mut builder = csbindgen::Builder::default();
    for source in glob::glob(&format!("{}/src/**/*.rs", glob::Pattern::escape(FFI)))? {
        builder = builder.input_extern_file(source?);
    }
    builder
        .csharp_dll_name("voxrt")
        .csharp_namespace("Voxrt")
        .csharp_class_name("Native")
        // Unity has no function pointers, but it has delegates.
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("VXR_"))
        .generate_csharp_file(path)
        .map_err(|why| anyhow!("{why}"))
}

#[test]
fn the_committed_header_is_up_to_date() {
    let committed = fs::read_to_string(format!("{FFI}/include/voxrt.h")).unwrap();
    let made = String::from_utf8(header().unwrap()).unwrap();
    assert!(committed.lines().eq(made.lines()), "voxrt.h is stale: run `cargo xtask header`");
}
