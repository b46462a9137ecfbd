//! `cargo xtask bridge`: the example host against a guest, the bridge's faults, and its benchmark.

use std::env::consts::OS;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use xshell::cmd;

use crate::tools::Tools;
use crate::{bridge_host, hosts, test};

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    instead: Option<Other>,
    /// Prints one object of JSON: `faults` is a list of `{ name, passed }`, or `figures` one of the benchmark's.
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Other {
    /// Plays the example host.
    #[command(disable_help_flag = true)]
    Play {
        /// Such as `--tour`; `--help` lists them.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Measures what the bridge costs each side.
    Bench,
    /// Runs a 32-bit host against the 64-bit guest.
    #[command(name = "32-bit")]
    ThirtyTwoBit,
    /// Builds the host's library for Windows, and runs it under Wine.
    Windows,
}

pub fn run(tools: &Tools, options: &Options) -> Result<()> {
    let packages: &[&str] = match options.instead {
        None => &["voxrt-cli", "voxrt-trials", "voxrt-server"],
        Some(Other::Bench) => &["voxrt-cli", "voxrt-trials"],
        Some(_) => &["voxrt-cli"],
    };
    let packages = packages.iter().map(|package| format!("--package={package}"));
    cmd!(tools.sh, "cargo build --release --locked {packages...}").run()?;
    let guest = tools.target.join("release/voxrt");
    let trials = tools.target.join("release/voxrt-trials");
    let report = match &options.instead {
        Some(Other::Play { arguments }) => return bridge_host::play(tools, &guest, arguments),
        Some(Other::ThirtyTwoBit) => return bridge_host::on_32_bits(tools, &guest),
        Some(Other::Windows) => return bridge_host::on_windows(tools, &guest),
        Some(Other::Bench) => json!({ "figures": ask(tools, &trials, "bench", &guest, &[])? }),
        None => {
            bridge_host::tour(tools, &guest)?;
            json!({ "faults": ask(tools, &trials, "faults", &guest, &[])? })
        }
    };
    if options.json {
        println!("{report:#}");
    }
    check_faults(&report["faults"])
}

/// The hosts in Python and in C, and a short form of the faults.
pub fn test(tools: &Tools) -> Result<()> {
    if OS != "linux" {
        return tools.skip("the bridge between real processes, whose trials are for Linux");
    }
    let programs = test::native_programs(tools)?;
    let guest = programs.join("voxrt");
    if let Some(python) = hosts::python_with(tools, &[crate::native::PILLOW], "the fake host")? {
        let pytest = cmd!(tools.sh, "{python} -m pytest examples/bridge/test_fake_host.py");
        pytest.env("VOXRT_GUEST", &guest).run()?;
    }
    bridge_host::test(tools, &guest)?;
    check_faults(&ask(tools, &programs.join("voxrt-trials"), "faults", &guest, &["--short"])?)
}

/// Runs the trials, which tell of their progress on the standard error.
fn ask(tools: &Tools, trials: &Path, command: &str, guest: &Path, more: &[&str]) -> Result<Value> {
    Ok(serde_json::from_str(&cmd!(tools.sh, "{trials} {command} {guest} {more...}").read()?)?)
}

fn check_faults(faults: &Value) -> Result<()> {
    let failed = faults.as_array().into_iter().flatten().filter(|fault| fault["passed"] != true);
    let names = Vec::from_iter(failed.filter_map(|fault| fault["name"].as_str()));
    ensure!(names.is_empty(), "the bridge has not borne these faults: {}", names.join("; "));
    Ok(())
}
