//! The chores of the workspace, run as `cargo xtask <chore>`.

mod test;
mod tools;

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
}

fn main() -> Result<()> {
    let tools = Tools::new()?;
    match Chore::parse() {
        Chore::Test { steps } => test::run(&tools, &steps),
    }
}
