//! The chores of the workspace, run as `cargo xtask <chore>`.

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
}

fn main() -> Result<()> {
    let tools = Tools::new()?;
    match Chore::parse() {
        Chore::Test { steps } => test::run(&tools, &steps),
        Chore::Demo { port, server } => web::demo(&tools, port, &server),
        Chore::BenchWeb => web::bench(&tools),
        Chore::Dist => npm::dist(&tools).map(drop),
    }
}
