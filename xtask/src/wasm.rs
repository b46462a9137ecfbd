//! Building for WebAssembly.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::cross::Target;
use crate::tools::Tools;

const WASM: Target =
    Target { name: "wasm", triple: "wasm32-unknown-unknown", conda_rust: "1.96.0" };
const SIMD: &str = "-Ctarget-feature=+simd128";

/// These make the download some 45 KB smaller, at little cost in speed. Check a change to
/// them with `cargo xtask bench`: with a stack size of 32, light takes twice as long.
const LLVM_OPTIONS: [&str; 8] = [
    // Less inlining. Small functions repeat each other's bytes, where large ones each have their own
    // offsets and locals.
    "-inline-max-stacksize=64",
    "-inlinedefault-threshold=50",
    "-inlinehint-threshold=50",
    // No passes that add code in order to save instructions: the browser compiles it once more.
    "-disable-lsr",
    "-disable-tail-duplicate",
    "-disable-early-taildup",
    "-enable-pre=false",
    "-enable-load-pre=false",
];

/// Builds a package for wasm32 with SIMD, in the profile `wasm`, and gives the folder that holds
/// the `.wasm` file.
pub fn build(tools: &Tools, package: &str) -> Result<PathBuf> {
    let (cargo, folder) = WASM.cargo(tools, "rustc")?;
    let mut flags = vec![SIMD.to_owned()];
    flags.extend(LLVM_OPTIONS.map(|option| format!("-Cllvm-args={option}")));
    // SHA-256 only hashes names and tokens there, so its smallest form is fast enough.
    flags.push(r#"--cfg=sha2_backend="soft""#.to_owned());
    flags.push(r#"--cfg=sha2_backend_soft="compact""#.to_owned());
    // Panic messages would otherwise hold the paths of the machine that built them.
    flags.extend(dirs::home_dir().map(|home| format!("--remap-path-prefix={}=", home.display())));
    let cargo = cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    let cargo = cargo.args(["--profile", "wasm"]).args(["--package", package]);
    cargo.args(["--lib", "--crate-type", "cdylib"]).run()?;
    Ok(folder.join("wasm"))
}

/// Lints a package's code for wasm32, some of which no other target compiles.
pub fn lint(tools: &Tools, package: &str) -> Result<()> {
    let (cargo, _) = WASM.cargo(tools, "clippy")?;
    let cargo = cargo.env("CARGO_ENCODED_RUSTFLAGS", SIMD);
    Ok(cargo.args(["--package", package, "--", "-D", "warnings"]).run()?)
}

/// Writes `NAME_bg.wasm`, and the ES module `NAME.js` that loads it, unless they are up to date.
pub fn bind(wasm: &Path, name: &str, folder: &Path) -> Result<()> {
    let changed = |file: &Path| fs::metadata(file).and_then(|facts| facts.modified()).ok();
    let bound = folder.join(format!("{name}_bg.wasm"));
    if changed(&bound) > changed(wasm) {
        return Ok(());
    }
    Bindgen::new()
        .input_bytes(name, without_multiple_results(fs::read(wasm)?))
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    let stripped = crate::wasm_panics::strip(&fs::read(&bound)?)?;
    let renumbered = crate::wasm_locals::renumber(&stripped)?;
    Ok(fs::write(&bound, crate::wasm_order::for_gzip(&renumbered)?)?)
}

/// Marks the feature as unused, so that wasm-bindgen gives no export more than one result. V8
/// compiles a wrapper for each signature that has more, which doubles the time that `init` takes.
fn without_multiple_results(mut wasm: Vec<u8>) -> Vec<u8> {
    // An entry of the section `target_features`, which comes last.
    const USED: &[u8] = b"+\x0amultivalue";
    if let Some(at) = wasm.windows(USED.len()).rposition(|bytes| bytes == USED) {
        wasm[at] = b'-';
    }
    wasm
}
