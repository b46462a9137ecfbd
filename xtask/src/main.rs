//! The chores of the workspace, run as `cargo xtask <chore>`.

mod npm;
mod test;
mod tools;
mod wasm;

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
}

fn main() -> Result<()> {
    let tools = Tools::new()?;
    match Chore::parse() {
        Chore::Test { steps } => test::run(&tools, &steps),
        Chore::Dist => npm::dist(&tools).map(drop),
    }
}
