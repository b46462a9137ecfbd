//! Writes what is generated for C and committed: `ffi/include/voxrt.h`, `ffi/abi.txt` and
//! `bridge/c/include/voxrt_host.h`.
//!
//! With `--check` it only fails if one is stale. With a path, it writes C# declarations there.

use std::path::Path;
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};
use tempfile::NamedTempFile;
use voxrt_generator::{Boundary, Language};

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let ffi = root.join("ffi");
    let host = root.join("bridge/c");
    let boundary = Boundary::read(&ffi, Language::C)?;
    // Both libraries read only files.
    let source = NamedTempFile::with_suffix(".rs")?;
    fs::write(&source, boundary.rust_for_header())?;
    let argument = env::args().nth(1);
    if let Some(path) = argument.as_deref().filter(|argument| *argument != "--check") {
        return write_csharp(source.path(), path);
    }
    for (name, text) in [
        ("ffi/include/voxrt.h", header(&ffi, source.path())?),
        ("ffi/abi.txt", boundary.abi()?),
        ("bridge/c/include/voxrt_host.h", header(&host, &host.join("src/lib.rs"))?),
    ] {
        if argument.is_some() {
            let is_current = fs::read_to_string(root.join(name))?.lines().eq(text.lines());
            ensure!(is_current, "{name} is stale: run `cargo xtask generate`");
        } else {
            fs::write(root.join(name), text)?;
        }
    }
    Ok(())
}

fn header(package: &Path, source: &Path) -> Result<String> {
    let config =
        cbindgen::Config::from_file(package.join("cbindgen.toml")).map_err(|why| anyhow!(why))?;
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut header);
    Ok(String::from_utf8(header)?)
}

fn write_csharp(source: &Path, path: &str) -> Result<()> {
    csbindgen::Builder::default()
        .input_extern_file(source)
        .csharp_dll_name("voxrt")
        .csharp_namespace("Voxrt")
        .csharp_class_name("Native")
        // Unity has no function pointers, but it has delegates.
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("VXR_"))
        .generate_csharp_file(path)
        .map_err(|why| anyhow!("{why}"))
}
