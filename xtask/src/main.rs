//! The chores of the workspace, run as `cargo xtask <chore>`.

mod bench;
mod bridge;
mod bridge_host;
mod cross;
mod dist_c;
mod freeze;
mod fuzz;
mod generate;
mod hosts;
mod load;
mod native;
mod neon;
mod npm;
mod test;
mod test_c;
mod tools;
mod wasm;
mod wasm_locals;
mod wasm_order;
mod wasm_panics;
mod wasm_traps;
mod web;

use anyhow::Result;
use clap::Parser;

use crate::tools::Tools;

/// The chores of the voxrt workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Runs every check and test, in every language.
    Test {
        /// Runs only these steps. An unknown name lists them all.
        steps: Vec<String>,
    },
    /// Builds the browser client and the server, and serves the playable world.
    Demo {
        /// The port on 127.0.0.1.
        #[arg(long, default_value_t = 4000)]
        port: u16,
        /// More options for the server, after `--`.
        #[arg(last = true)]
        server: Vec<String>,
    },
    /// Builds the native client, and plays it.
    #[command(disable_help_flag = true)]
    Native {
        /// Such as `--connect HOST` or `--save FILE`; `--help` lists them.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Runs the example host against a guest, and then injects the faults that a bridge must bear.
    Bridge(bridge::Options),
    /// Flies through the browser client in Chromium, and prints its timings and memory.
    BenchWeb {
        /// The render distances to load; by default 12, 32 and 64. The flight is at 12.
        radii: Vec<String>,
    },
    /// Races voxrt against its peers, which it installs first.
    #[command(disable_help_flag = true)]
    Bench {
        /// Such as `--world WORLD`, `--json` or the names of races; `--help` lists them.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Plays heavy changes as frames with a budget, and prints the longest call of each.
    #[command(disable_help_flag = true)]
    Frames {
        /// Such as `--scales 1`, `--json` or the names of rows; `--help` lists them.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Fetches the game's assets, compares its models with an oracle's, and times them.
    #[command(disable_help_flag = true)]
    Resources {
        /// Such as `--world WORLD`; `--help` lists them.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Measures the reference server's tick under bots, spread out and in a crowd.
    Load(load::Options),
    /// Has bots come, build and go, and then checks the reference server's memory and its save.
    Soak {
        /// For how long. Memory rises for the first ten minutes or so, which a short run fails on.
        #[arg(long, default_value_t = 30)]
        minutes: u32,
    },
    /// Runs fuzz targets under libFuzzer, which needs a C++ compiler.
    Fuzz {
        /// The names of files in `fuzz/fuzz_targets`. By default, all of them.
        targets: Vec<String>,
        /// For how long each runs.
        #[arg(long, default_value_t = 600)]
        seconds: u32,
        /// How many run at once.
        #[arg(long, default_value_t = 2)]
        jobs: usize,
    },
    /// Leaves a C prefix in `target/dist/c`, and the npm tarball in `target/dist`.
    Dist {
        /// Makes only this one. `host` is a prefix with only the bridge's library, in `target/dist/host`.
        #[arg(value_parser = ["c", "npm", "host"])]
        only: Option<String>,
    },
    /// Writes the C headers, the list of the C ABI and the npm package's generated code.
    Generate {
        /// Writes nothing, and fails if a header or the list is stale.
        #[arg(long)]
        check: bool,
    },
    /// Records this version's stored data in `releases/`, for later ones to read.
    Freeze,
    /// Runs the Java and C# hosts, and measures what meshing through C costs.
    Hosts,
    /// Checks under QEMU that the NEON kernels give this machine's light and meshes.
    Neon {
        /// A Java world to check on, in place of generated terrain.
        #[arg(long)]
        world: Option<std::path::PathBuf>,
    },
}

fn main() -> Result<()> {
    let tools = Tools::new()?;
    match Chore::parse() {
        Chore::Bench { arguments } => bench::races(&tools, &arguments),
        Chore::Frames { arguments } => bench::frames(&tools, &arguments),
        Chore::Resources { arguments } => bench::resources(&tools, &arguments),
        Chore::Load(options) => load::run(&tools, &options),
        Chore::Soak { minutes } => bench::soak(&tools, minutes),
        Chore::Fuzz { targets, seconds, jobs } => fuzz::run(&tools, &targets, seconds, jobs),
        Chore::Test { steps } => test::run(&tools, &steps),
        Chore::Demo { port, server } => web::demo(&tools, port, &server),
        Chore::Native { arguments } => native::play(&tools, &arguments),
        Chore::Bridge(options) => bridge::run(&tools, &options),
        Chore::BenchWeb { radii } => web::bench(&tools, &radii),
        Chore::Dist { only: Some(only) } if only == "host" => {
            dist_c::build_host(&tools).map(|prefix| println!("{}", prefix.display()))
        }
        Chore::Dist { only } => {
            if only.as_deref() != Some("npm") {
                println!("{}", dist_c::build(&tools)?.display());
            }
            if only.as_deref() != Some("c") {
                npm::dist(&tools)?;
            }
            Ok(())
        }
        Chore::Generate { check: true } => generate::check(&tools),
        Chore::Generate { check: false } => generate::all(&tools),
        Chore::Freeze => freeze::run(&tools),
        Chore::Hosts => hosts::chore(&tools),
        Chore::Neon { world } => neon::check(&tools, world.as_deref()),
    }
}
