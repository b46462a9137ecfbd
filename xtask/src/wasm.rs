//! Building for WebAssembly, with whichever toolchain can.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;
use xshell::cmd;

use crate::tools::Tools;

const TARGET: &str = "wasm32-unknown-unknown";
/// The release for which conda-forge has a standard library for the target.
const CONDA_RUST: &str = "1.96.0";

/// Builds packages for wasm32 with SIMD, in the profile `wasm`, and gives the folder that holds
/// the `.wasm` files. `cargo_args` say what to build, such as `["-p", "voxrt-wasm"]`.
pub fn build(tools: &Tools, cargo_args: &[&str]) -> Result<PathBuf> {
    // A folder of its own keeps two toolchains from undoing each other's work.
    let (sh, folder) = (&tools.sh, tools.target.join("wasm"));
    let mut cargo = match toolchain(tools)? {
        Some(bin) => {
            let path = env::var_os("PATH").unwrap_or_default();
            let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?;
            sh.cmd(bin.join("cargo")).env("PATH", path).env("RUSTC", bin.join("rustc"))
        }
        None => sh.cmd("cargo"),
    };
    // Panic messages would otherwise hold the paths of the machine that built them.
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    flags.extend(dirs::home_dir().map(|home| format!("--remap-path-prefix={}=", home.display())));
    cargo = cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    cargo = cargo.args(["build", "--locked", "--profile", "wasm", "--target", TARGET]);
    cargo.args(cargo_args).env("CARGO_TARGET_DIR", &folder).run()?;
    Ok(folder.join(TARGET).join("wasm"))
}

/// Writes `NAME_bg.wasm`, and the ES module `NAME.js` that loads it, unless they are up to date.
pub fn bind(wasm: &Path, name: &str, folder: &Path) -> Result<()> {
    let changed = |file: &Path| fs::metadata(file).and_then(|facts| facts.modified()).ok();
    if changed(&folder.join(format!("{name}_bg.wasm"))) > changed(wasm) {
        return Ok(());
    }
    Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}

/// The folder of a toolchain's programs, or `None` for the one on the path.
fn toolchain(tools: &Tools) -> Result<Option<PathBuf>> {
    let sh = &tools.sh;
    let library = cmd!(sh, "rustc --print target-libdir --target {TARGET}").quiet().read()?;
    if Path::new(&library).is_dir() {
        eprintln!("WASM toolchain: the installed target {TARGET}");
        return Ok(None);
    }
    let Ok(micromamba) = which::which("micromamba") else {
        eprintln!("WASM toolchain: adding the target {TARGET} with rustup");
        cmd!(sh, "rustup target add {TARGET}").run()?;
        return Ok(None);
    };
    let cache = dirs::cache_dir().context("this user has no cache folder")?;
    let prefix = cache.join(format!("voxrt/wasm-toolchain-{CONDA_RUST}"));
    eprintln!("WASM toolchain: Rust {CONDA_RUST} from conda-forge, in {}", prefix.display());
    if !(prefix.join("bin/cargo").is_file() && prefix.join("lib/rustlib").join(TARGET).is_dir()) {
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")];
        cmd!(sh, "{micromamba} create --yes --quiet --prefix {prefix} --channel conda-forge")
            .args(packages)
            .run()?;
    }
    Ok(Some(prefix.join("bin")))
}
