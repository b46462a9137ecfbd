//! `cargo xtask bench`, `frames`, `resources` and `soak`: measurements, which stay outside the tests.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::tools::Tools;
use crate::wasm;

/// Builds the peers, and runs the races with these arguments.
pub fn races(tools: &Tools, arguments: &[OsString]) -> Result<()> {
    let mut in_node: Vec<OsString> = Vec::new();
    if tools.npm_packages("benches/node", "the races in Node")?.is_some() {
        let built = wasm::build(tools, "voxrt-bench-wasm")?;
        in_node = vec!["--wasm".into(), built.join("voxrt_bench_wasm.wasm").into()];
    }
    tools.skipped().iter().for_each(|what| eprintln!("skipped: {what}"));
    let manifest = tools.root.join("benches/peers/Cargo.toml");
    let run = cmd!(
        tools.sh,
        "cargo run --release --manifest-path {manifest} -- {in_node...} {arguments...}"
    );
    // Paths in the arguments are from where the user stands.
    let status = Command::from(run).current_dir(std::env::current_dir()?).status()?;
    status.success().then_some(()).context("the races failed")
}

/// Builds the benchmark of frames, and runs it with these arguments.
pub fn frames(tools: &Tools, arguments: &[OsString]) -> Result<()> {
    let run = cmd!(tools.sh, "cargo run --release --locked -p voxrt-frames -- {arguments...}");
    Ok(run.quiet().run()?)
}

/// Fetches the game's assets, which are 365 MB, leaves them in `target/game-assets.zip`, and checks
/// voxrt against them.
pub fn resources(tools: &Tools, arguments: &[OsString]) -> Result<()> {
    tools.npm_packages("benches/resources", "the game's assets")?.context("this needs Node")?;
    crate::npm::build(tools)?;
    let zip = tools.target.join("game-assets.zip");
    cmd!(tools.sh, "node benches/resources/zip.js {zip}").run()?;
    let run = cmd!(tools.sh, "cargo run --release --locked -p voxrt-resources-check --");
    let run = run.arg("--assets").arg(zip).args(arguments);
    // Paths in the arguments are from where the user stands.
    let status = Command::from(run).current_dir(std::env::current_dir()?).status()?;
    status.success().then_some(()).context("the check failed")
}

/// Runs the soak test, on a server that has the checks of a debug build.
pub fn soak(tools: &Tools, minutes: u32) -> Result<()> {
    let test = cmd!(tools.sh, "cargo test --locked --workspace --all-features --test server");
    let test = test.args(["--", "soak", "--ignored", "--nocapture"]);
    Ok(test.env("VOXRT_SOAK_MINUTES", minutes.to_string()).run()?)
}
