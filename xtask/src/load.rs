//! `cargo xtask load`: the reference server under bots on loopback, spread out and in a crowd.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use xshell::cmd;

use crate::tools::Tools;

/// Each layout, with the side of the square that its bots spread over, in blocks.
const LAYOUTS: [(&str, u32); 2] = [("spread", 512), ("crowd", 32)];
/// The figures of a tick, each with its quantile in `/metrics`.
const QUANTILES: [(&str, &str); 3] =
    [("tick_median_ms", "0.5"), ("tick_p99_ms", "0.99"), ("tick_longest_ms", "1")];
/// The figures of which the whole run has the worst of any layout.
const HEADLINES: [&str; 3] = ["tick_median_ms", "tick_p99_ms", "bytes_per_second_once_settled"];

#[derive(clap::Args)]
pub struct Options {
    /// How many bots.
    #[arg(long, default_value_t = 100)]
    bots: u32,
    /// How many of them also predict and build. The others only walk.
    #[arg(long, default_value_t = 4)]
    builders: u32,
    /// For how long all of them play, in each layout.
    #[arg(long, default_value_t = 90)]
    seconds: u32,
    /// Runs only this layout.
    #[arg(long, value_parser = LAYOUTS.map(|(name, _)| name))]
    layout: Option<String>,
    /// Prints one object of JSON, with the worst figures of any layout and those of each.
    #[arg(long)]
    json: bool,
}

pub fn run(tools: &Tools, options: &Options) -> Result<()> {
    cmd!(tools.sh, "cargo build --release --locked -p voxrt-server").run()?;
    let mut layouts = Map::new();
    for (name, spread) in LAYOUTS {
        if options.layout.as_deref().is_none_or(|only| only == name) {
            layouts.insert(name.into(), run_layout(tools, options, spread)?);
        }
    }
    if options.json {
        let mut all = json!({ "bots": options.bots, "layouts": layouts });
        for key in HEADLINES {
            let worst = layouts.values().filter_map(|figures| figures[key].as_f64());
            all[key] = worst.reduce(f64::max).into();
        }
        println!("{all:#}");
        return Ok(());
    }
    for (name, figures) in &layouts {
        println!("{name}");
        for (key, value) in figures.as_object().into_iter().flatten() {
            println!("  {key:<36}{value}");
        }
    }
    Ok(())
}

/// The figures of the bots and of a new server.
fn run_layout(tools: &Tools, options: &Options, spread: u32) -> Result<Value> {
    let data = tools.sh.create_temp_dir()?;
    let log = data.path().join("log");
    let mut server = Command::new(tools.target.join("release/voxrt-server"))
        .args(["--port", "0", "--max-players", &options.bots.to_string(), "--data"])
        .arg(data.path())
        .stdout(Stdio::piped())
        .stderr(File::create(&log)?)
        .spawn()?;
    let figures = measure(tools, options, spread, &mut server, data.path());
    server.kill().and_then(|()| server.wait())?;
    for line in fs::read_to_string(log)?.lines().filter(|line| !line.contains(" INFO ")) {
        eprintln!("the server: {line}");
    }
    figures
}

fn measure(
    tools: &Tools,
    options: &Options,
    spread: u32,
    server: &mut Child,
    data: &Path,
) -> Result<Value> {
    let line = server.stdout.take().and_then(|output| BufReader::new(output).lines().next());
    let line = line.context("the server did not start")??;
    let address = line.rsplit('/').next().unwrap_or_default();
    let program = tools.target.join("release/voxrt-bot");
    let token = data.join("token");
    let mut play = cmd!(tools.sh, "{program} ws://{address}/ws --radius 8 --token-file {token}");
    let Options { bots, builders, seconds, .. } = *options;
    let numbers =
        [("bots", bots), ("builders", builders), ("seconds", seconds), ("spread", spread)];
    for (name, number) in numbers {
        play = play.arg(format!("--{name}={number}"));
    }
    let mut figures: Value = serde_json::from_str(&play.read().context("the bots failed")?)?;
    let metrics = fetch_metrics(address)?;
    for (key, quantile) in QUANTILES {
        let prefix = format!("voxrt_tick_seconds{{quantile=\"{quantile}\"}} ");
        let seconds = metrics.lines().find_map(|line| line.strip_prefix(&prefix));
        let seconds: f64 = seconds.context("/metrics has no times of ticks")?.parse()?;
        figures[key] = ((seconds * 1e5).round() / 100.0).into();
    }
    Ok(figures)
}

fn fetch_metrics(address: &str) -> Result<String> {
    let mut socket = TcpStream::connect(address)?;
    socket.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
    let mut answer = String::new();
    socket.read_to_string(&mut answer)?;
    Ok(answer)
}
