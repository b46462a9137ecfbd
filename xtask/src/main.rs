//! The chores of the workspace, run as `cargo xtask <chore>`.

mod bench;
mod npm;
mod test;
mod tools;
mod wasm;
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
    /// Leaves the npm tarball in `target/dist`.
    Dist,
    /// Builds the browser client and the server, and serves the playable world.
    Demo {
        /// The port on 127.0.0.1.
        #[arg(long, default_value_t = 4000)]
        port: u16,
        /// More options for the server, after `--`.
        #[arg(last = true)]
        server: Vec<String>,
    },
    /// Flies through the browser client in Chromium, and prints its timings and memory.
    BenchWeb,
    /// Races voxrt against its peers, which it installs first.
    #[command(disable_help_flag = true)]
    Bench {
        /// Such as `--world WORLD`, `--json` or the names of races; `--help` lists them.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Measures the reference server's tick under bots that walk and build.
    Load {
        /// How many bots.
        #[arg(long, default_value_t = 100)]
        bots: u32,
        /// For how long.
        #[arg(long, default_value_t = 90)]
        seconds: u32,
    },
}

fn main() -> Result<()> {
    let tools = Tools::new()?;
    match Chore::parse() {
        Chore::Bench { arguments } => bench::races(&tools, &arguments),
        Chore::Load { bots, seconds } => bench::load(&tools, bots, seconds),
        Chore::Test { steps } => test::run(&tools, &steps),
        Chore::Demo { port, server } => web::demo(&tools, port, &server),
        Chore::BenchWeb => web::bench(&tools),
        Chore::Dist => npm::dist(&tools).map(drop),
    }
}
