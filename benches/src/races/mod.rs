//! The races: voxrt and a peer do the same work by turns, in one run.
//!
//! A time is the mean, over the items of a race, of each item's least time over its repeats.

mod budgets;
mod light;
mod mesh;
mod node;
mod report;
mod store;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
pub use light::set_block;
pub use mesh::Ours;

use crate::rivals::Rivals;
use crate::scenes;

/// Races voxrt against its peers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// A Java world to race on, in place of generated terrain.
    #[arg(long)]
    world: Option<PathBuf>,
    /// Prints JSON in place of the table.
    #[arg(long)]
    json: bool,
    /// Draws the ratios in an SVG file.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// The WebAssembly build of `benches/wasm`. Without it, the races in Node are left out.
    #[arg(long, value_name = "FILE", hide = true)]
    wasm: Option<PathBuf>,
    /// Runs only the races whose names start with one of these.
    only: Vec<String>,
}

/// The result of one race.
#[derive(Clone, Debug)]
pub struct Race {
    name: String,
    peer: String,
    /// What a time is for, such as one section.
    item: &'static str,
    /// Ours, then the peer's, in nanoseconds.
    times: [f64; 2],
    /// What else there is to know, such as the size of the output.
    note: String,
}

impl Race {
    fn new(name: &str, peer: &str, item: &'static str, times: [f64; 2]) -> Self {
        Self { name: name.into(), peer: peer.into(), item, times, note: String::new() }
    }

    fn ratio(&self) -> f64 {
        self.times[1] / self.times[0]
    }
}

/// Runs the races that the command line asks for, and prints their results.
pub fn main(mut rivals: Rivals) -> Result<()> {
    let options = Options::parse();
    let whole = options.world.as_deref().map_or_else(|| Ok(scenes::generated(24)), scenes::java)?;
    let scene = if options.world.is_some() { whole.sample() } else { scenes::terrain() };
    let (cubes, mut races) = (scene.as_cubes(), Vec::new());
    let mut run = |name: &str, race: &mut dyn FnMut() -> Result<Vec<Race>>| {
        if options.only.is_empty() || options.only.iter().any(|only| name.starts_with(only)) {
            eprintln!("racing {name}");
            races.extend(race().with_context(|| format!("the race {name} failed"))?);
        }
        anyhow::Ok(())
    };
    for (name, ours, rival) in &mut rivals.meshers {
        run(name, &mut || Ok(vec![mesh::race(name, *ours, &mut **rival, (&scene, &cubes))?]))?;
    }
    if let Some(wasm) = &options.wasm {
        run("mesh-wasm", &mut || Ok(vec![node::mesh(&cubes, wasm)?]))?;
    }
    run("light-first", &mut || Ok(vec![light::first(&scene)?]))?;
    run("light-torch", &mut || Ok(vec![light::torch(&scene)?]))?;
    run("light-roof", &mut || Ok(vec![light::roof(&scene)?]))?;
    run("light-torch-voxel-light", &mut || Ok(vec![light::rival(&cubes, &mut *rivals.lighter)?]))?;
    if options.wasm.is_some() {
        run("move-walk", &mut || Ok(vec![node::walk()?]))?;
    }
    run("store", &mut || store::races(&scene, &mut rivals.stores))?;
    run("threads", &mut || Ok(vec![budgets::threads(&whole)?]))?;
    run("cost-torch", &mut || Ok(vec![budgets::torch(&scene)?]))?;
    run("cost-scale", &mut || budgets::scale(&scene))?;
    run("cost-fill", &mut budgets::fills)?;

    if let Some(chart) = &options.chart {
        std::fs::write(chart, report::chart(&races))?;
    }
    println!(
        "{}",
        if options.json { report::json(&races) } else { report::table(&races, &scene.name) }
    );
    Ok(())
}

/// The nanoseconds that something takes.
fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// The least time of each side, as they take turns. A turn is several runs: the first brings the
/// inputs into the cache, and some processors take tens of microseconds to wake their vector units.
fn least(
    [turns, runs]: [usize; 2],
    mut ours: impl FnMut() -> f64,
    mut peer: impl FnMut() -> f64,
) -> [f64; 2] {
    let turn = |side: &mut dyn FnMut() -> f64, best| (0..runs).map(|_| side()).fold(best, f64::min);
    (0..turns).fold([f64::INFINITY; 2], |[a, b], _| [turn(&mut ours, a), turn(&mut peer, b)])
}

fn mean(times: &[[f64; 2]]) -> Result<[f64; 2]> {
    anyhow::ensure!(!times.is_empty(), "the scene has nothing for this race to do");
    Ok([0, 1].map(|side| times.iter().map(|pair| pair[side]).sum::<f64>() / times.len() as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each race checks that both sides did the same work.
    #[test]
    fn the_baseline_makes_the_same_light() {
        let scene = scenes::generated(4);
        for race in [light::first, light::torch, light::roof] {
            assert!(report::chart(&[race(&scene).unwrap()]).contains("light-"));
        }
    }
}
