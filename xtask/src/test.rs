//! `cargo xtask test`: every check and test, as named steps.

use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::tools::Tools;

type Step = (&'static str, fn(&Tools) -> Result<()>);

const STEPS: &[Step] = &[
    ("format", format),
    ("biome", biome),
    ("clippy", clippy),
    ("generated", crate::generate::check),
    ("rust", rust),
    ("c", crate::test_c::test),
    ("hosts", crate::hosts::test),
    ("native", crate::native::test),
    ("bridge", crate::bridge::test),
    ("npm", crate::npm::test),
    ("web", crate::web::test),
];

pub fn run(tools: &Tools, only: &[String]) -> Result<()> {
    let names: Vec<_> = STEPS.iter().map(|(name, _)| *name).collect();
    for name in only {
        ensure!(names.contains(&&**name), "no step `{name}`; the steps are {}", names.join(", "));
    }
    let mut passed = Vec::new();
    let mut preparing = only.is_empty().then(|| thread::spawn(prepare));
    for (name, step) in
        STEPS.iter().filter(|(name, _)| only.is_empty() || only.iter().any(|o| o == name))
    {
        eprintln!("\n==> {name}");
        let start = Instant::now();
        if let Some(preparing) = preparing.take_if(|_| *name == "c") {
            // A step that needs what failed there tries it again, and reports the error.
            _ = preparing.join();
        }
        step(tools).with_context(|| format!("the step `{name}` failed"))?;
        passed.push(format!("{name} ({} s)", start.elapsed().as_secs()));
    }
    println!("\npassed: {}", passed.join(", "));
    if !tools.root.join("../shared/parity").is_dir() {
        println!("skipped: comparisons with the real game, whose data is not in ../shared/parity");
    }
    tools.skipped().iter().for_each(|what| println!("skipped: {what}"));
    Ok(())
}

/// The downloads and the builds that the steps from `c` on need. They run beside the earlier steps,
/// since either alone leaves a core idle for minutes.
fn prepare() -> Result<()> {
    let tools = Tools::new()?;
    tools.program("chromium", &["chromium"], "the tests in a browser")?;
    crate::web::firefox_and_nginx(&tools)?;
    crate::npm::install_node_example(&tools)?;
    crate::npm::build(&tools)?;
    crate::dist_c::build(&tools).map(drop)
}

fn format(tools: &Tools) -> Result<()> {
    cmd!(tools.sh, "cargo fmt --all --check").run()?;
    // Asking cargo would fetch the peers.
    Ok(cmd!(tools.sh, "rustfmt --check --edition 2024 benches/peers/src/main.rs").run()?)
}

fn biome(tools: &Tools) -> Result<()> {
    let Some(npm) = tools.npm_packages(".", "the JavaScript linter")? else { return Ok(()) };
    Ok(cmd!(tools.sh, "{npm} exec --no -- biome ci --error-on-warnings").run()?)
}

fn clippy(tools: &Tools) -> Result<()> {
    let lint = cmd!(tools.sh, "cargo clippy --locked --workspace --all-targets --all-features");
    lint.args(["--", "-D", "warnings"]).run()?;
    crate::wasm::lint(tools, "voxrt-ffi")
}

fn rust(tools: &Tools) -> Result<()> {
    tools.npm_packages(".", "the glTF validator")?;
    Ok(cmd!(tools.sh, "cargo test --locked --workspace --all-features").run()?)
}

/// Builds the programs that the tests in other languages need, and gives their folder. Their features are
/// those of the step `rust`, so that nothing is compiled twice.
pub fn native_programs(tools: &Tools) -> Result<PathBuf> {
    let build = cmd!(tools.sh, "cargo build --locked --workspace --all-features");
    let build = build.args(["--example", "native", "--example", "walk"]);
    build.args(["--bin", "voxrt", "--bin", "voxrt-server", "--bin", "voxrt-trials"]).run()?;
    Ok(tools.target.join("debug"))
}
