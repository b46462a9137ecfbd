//! Checks voxrt against the game's own assets, which `cargo xtask resources` fetches and zips.

mod oracle;
mod timing;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use voxrt::{BlockTable, LoadResources};

/// The folder of this package, which has the scripts for Node.
const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// Compares the game's models with deepslate's, and measures loading and meshing them.
#[derive(Parser)]
#[command(bin_name = "cargo xtask resources")]
struct Options {
    /// The zip of the game's assets.
    #[arg(long, hide = true)]
    assets: PathBuf,
    /// A Java world to mesh with and without them. It may be repeated.
    #[arg(long)]
    world: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    timing::loads(&options.assets)?;
    for world in &options.world {
        timing::meshing(world, &options.assets)?;
    }
    let mut blocks = BlockTable::builtin();
    let report = blocks.load_resources([&options.assets])?;
    report.problems.iter().for_each(|problem| println!("problem: {problem}"));
    let faults = oracle::compare(blocks)?;
    ensure!(faults + report.problems.len() == 0, "the game's assets do not load as they should");
    Ok(())
}
