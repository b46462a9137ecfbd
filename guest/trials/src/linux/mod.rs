//! The program's commands.

mod bench;
mod faults;
mod other_host;
mod process;
mod stage;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Injects each fault, and prints a JSON list of `{ name, passed }`.
    Faults {
        /// The command `voxrt`.
        guest: PathBuf,
        /// Repeats the faults that are left to chance only a few times.
        #[arg(long)]
        short: bool,
        /// Injects only those whose names have this in them.
        #[arg(long, default_value = "")]
        only: String,
    },
    /// Measures, and prints a JSON list of `{ name, value, unit, target }`.
    Bench {
        /// The command `voxrt`.
        guest: PathBuf,
    },
    /// Is a host that a fault kills or stops.
    Host { bridge: PathBuf, part: other_host::Part },
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Faults { guest, short, only } => println!("{}", faults::run(&guest, short, &only)),
        Command::Bench { guest } => println!("{}", bench::run(&guest)?),
        Command::Host { bridge, part } => other_host::play(&bridge, part)?,
    }
    Ok(())
}
