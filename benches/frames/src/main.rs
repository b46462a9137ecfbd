//! Plays heavy changes as the frames of a game, and prints the longest call of each. Run it with
//! `cargo xtask frames`.
//!
//! It is a program of its own because it counts every allocation, which the races must not pay for.

mod calls;
mod growth;
mod hosted;
mod memory;
mod report;
mod updates;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::report::{Outcome, Row};

/// Plays a row at so many times its usual size.
type Play = fn(scale: usize) -> Result<Outcome>;

const ROWS: &[(&str, Play)] = &[
    ("jobs-while-editing", hosted::jobs_while_editing),
    ("scatter-over-terrain", updates::scatter_over_terrain),
    ("scatter-over-void", updates::scatter_over_void),
    ("floor", updates::floor),
    ("teleport", updates::teleport),
    ("tower", updates::tower),
    ("scatter-far", updates::scatter_far),
    ("viewers", updates::viewers),
    ("viewers-wanted", hosted::take_wanted),
    ("colours-load", growth::load_new_colours),
    ("colours-kept-meshes", memory::new_colours_with_kept_meshes),
    ("colours-paint", growth::paint_many_colours),
    ("job-bytes", hosted::job_bytes),
    ("regions", growth::replace_cells_of_regions),
    ("batches", memory::batches),
    ("worlds", memory::small_worlds),
];

/// Plays heavy changes as frames with a budget of 4 ms.
#[derive(Parser)]
#[command(bin_name = "cargo xtask frames")]
struct Options {
    /// Plays each row at these multiples of its usual size.
    #[arg(long, value_delimiter = ',', default_value = "1,10", value_parser = clap::value_parser!(u8).range(1..=20))]
    scales: Vec<u8>,
    /// Prints JSON in place of the table.
    #[arg(long)]
    json: bool,
    /// Plays only the rows whose names start with one of these.
    only: Vec<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    for only in &options.only {
        let names: Vec<_> = ROWS.iter().map(|&(name, _)| name).collect();
        let is_known = names.iter().any(|name| name.starts_with(only));
        ensure!(is_known, "no row starts with `{only}`: there are {}", names.join(", "));
    }
    let mut rows = Vec::new();
    for &(name, play) in ROWS {
        if !options.only.is_empty() && !options.only.iter().any(|only| name.starts_with(only)) {
            continue;
        }
        for &scale in &options.scales {
            eprintln!("playing {name} ×{scale}");
            let outcome = play(scale.into()).with_context(|| format!("the row {name} failed"))?;
            rows.push(Row { name, scale, outcome });
        }
    }
    println!("{}", if options.json { report::json(&rows) } else { report::table(&rows) });
    Ok(())
}
