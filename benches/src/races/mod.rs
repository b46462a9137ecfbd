//! The races: voxrt and a peer do the same work by turns, in one run.
//!
//! A time is the mean, over the items of a race, of each item's least time over its repeats.

mod budgets;
mod catalogue;
mod chart;
mod light;
mod light_once;
mod mesh;
mod movement;
mod node;
mod opening;
mod paths;
mod race;
mod ray;
mod report;
mod standing;
mod store;
mod timing;
mod true_mesh;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use voxrt::Simd;
use voxrt::internal::SimdExt;

use self::race::Race;
use self::standing::Standing;
use crate::rivals::Rivals;
use crate::scenes::{self, Scene};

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
    /// Uses no better instructions than these, such as `avx2`.
    #[arg(long, value_name = "NAME", value_parser = simd_named)]
    simd: Option<Simd>,
    /// Runs every race this often, and gives the median with the lowest and the highest ratio.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Draws the ratios in an SVG file.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// The WebAssembly build of `benches/wasm`. Without it, the races in Node are left out.
    #[arg(long, value_name = "FILE", hide = true)]
    wasm: Option<PathBuf>,
    /// Runs only the races whose names start with one of these.
    only: Vec<String>,
}

fn simd_named(name: &str) -> Result<Simd> {
    let found = Simd::available().find(|simd| simd.name().eq_ignore_ascii_case(name));
    found.with_context(|| {
        let names: Vec<_> = Simd::available().map(Simd::name).collect();
        format!("this processor has {}", names.join(", "))
    })
}

/// The races that have been run, of those that were asked for.
struct Results<'a> {
    only: &'a [String],
    races: Vec<Race>,
}

impl Results<'_> {
    fn run(&mut self, name: &str, race: impl FnOnce() -> Result<Race>) -> Result<()> {
        self.run_several(name, || Ok(vec![race()?]))
    }

    fn run_several(&mut self, name: &str, races: impl FnOnce() -> Result<Vec<Race>>) -> Result<()> {
        if self.only.is_empty() || self.only.iter().any(|only| name.starts_with(only)) {
            eprintln!("racing {name}");
            self.races.extend(races().with_context(|| format!("the race {name} failed"))?);
        }
        Ok(())
    }
}

/// Runs the races that the command line asks for, and prints their results.
pub fn main(mut rivals: Rivals) -> Result<()> {
    let options = Options::parse();
    if let Some(simd) = options.simd {
        ensure!(simd.cap(), "the instructions were chosen before `--simd` was read");
    }
    let whole = match &options.world {
        Some(path) => scenes::java(path)?,
        None => scenes::generated(24),
    };
    let scene = if options.world.is_some() { whole.sample() } else { scenes::terrain() };
    scene.check_has_detail()?;

    let mut races = Vec::new();
    for _ in 0..options.runs {
        races.extend(run_each_once(&options, &mut rivals, &whole, &scene)?);
    }
    ensure!(
        !races.is_empty(),
        "no race that can run here starts with {}",
        options.only.join(" or ")
    );
    let standings = Standing::of_each(&races);
    if let Some(file) = &options.chart {
        std::fs::write(file, chart::chart(&standings))?;
    }
    if options.json {
        println!("{}", report::json(&standings));
    } else {
        println!("{}", report::table(&standings, &scene.name));
    }
    Ok(())
}

/// Runs the races that were asked for. Most take `scene`, which is a sample of `whole`.
fn run_each_once(
    options: &Options,
    rivals: &mut Rivals,
    whole: &Scene,
    scene: &Scene,
) -> Result<Vec<Race>> {
    let cubes = scene.as_cubes();
    let mut results = Results { only: &options.only, races: Vec::new() };
    for race in &mut rivals.meshers {
        results.run(race.name, || mesh::race(race, scene, &cubes))?;
    }
    if let Some(wasm) = &options.wasm {
        results.run("mesh-wasm", || node::mesh(&cubes, wasm))?;
    }
    results.run("light-first", || light::first(scene))?;
    results.run("light-torch", || light::torch(scene))?;
    results.run("light-busy", || light_once::busy(scene))?;
    results.run("light-crater", || light_once::crater(scene))?;
    results.run("light-roof", || light::roof(scene))?;
    results.run("light-torch-voxel-light", || light::rival(&cubes, &mut *rivals.lighter))?;
    if options.wasm.is_some() {
        results.run("move-walk", movement::walk)?;
        results.run("move-real", || movement::real(scene))?;
        results.run_several("path", || paths::races(scene))?;
    }
    results.run("ray", || ray::race(&cubes, &mut *rivals.ray_caster))?;
    if let Some(world) = &options.world {
        results.run("open-world", || opening::race(world, &mut *rivals.region_reader))?;
    }
    results.run_several("store", || store::races(scene, &mut rivals.stores))?;
    results.run("threads", || budgets::threads(whole))?;
    results.run("cost-torch", || budgets::torch(scene))?;
    results.run("cost-scale", || budgets::scale(scene))?;
    results.run_several("cost-fill", || {
        Ok(["stone", "glass", "water", "glowstone"].map(budgets::fill).into())
    })?;
    Ok(results.races)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each race checks that both sides did the same work.
    #[test]
    fn the_baseline_makes_the_same_light() {
        let scene = scenes::generated(4);
        for race in [light::first, light::torch, light::roof, light_once::crater] {
            assert!(race(&scene).unwrap().ratio() > 0.0);
        }
    }
}
