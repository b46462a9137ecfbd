//! How long the game's assets take to load, and a world to mesh with them.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use voxrt::formats::ImportOptions;
use voxrt::resources::Packing;
use voxrt::{LoadResources, World, WorldFiles};

const LOAD_RUNS: usize = 7;
const MESH_RUNS: usize = 21;

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// From the zip to a dressed world and its texture array. In Node each run has a process of its own.
pub fn loads(assets: &Path) -> Result<()> {
    let (mut native, mut in_node) = (Vec::new(), Vec::new());
    for _ in 0..LOAD_RUNS {
        let mut world = World::new();
        let start = Instant::now();
        world.load_resources([assets])?;
        world.resources().map(|resources| resources.image(Packing::Array)).transpose()?;
        native.push(milliseconds_since(start));

        let script = Path::new(crate::FOLDER).join("load.js");
        let output = Command::new("node").arg(script).arg(assets).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        in_node.push(String::from_utf8(output.stdout)?.trim().parse()?);
    }
    println!("load: {:.0} ms, and {:.0} ms in Node", median(native), median(in_node));
    Ok(())
}

/// All meshes of a lit world on one thread, with the built-in shapes and the game's models in turn.
pub fn meshing(path: &Path, assets: &Path) -> Result<()> {
    let mut worlds = [World::builder().threads(1).build()?, World::builder().threads(1).build()?];
    worlds[1].load_resources([assets])?;
    let mut times = [Vec::new(), Vec::new()];
    let mut quads = [0; 2];
    for world in &mut worlds {
        world.import(path, &ImportOptions::default())?;
        world.update_light()?;
    }
    for _ in 0..MESH_RUNS {
        for (which, world) in worlds.iter_mut().enumerate() {
            world.remesh();
            quads[which] = 0;
            let start = Instant::now();
            loop {
                let is_done = world.update()? == voxrt::UpdateStatus::Done;
                quads[which] +=
                    world.take_meshes().map(|mesh| mesh.packed.quads().len()).sum::<usize>();
                if is_done {
                    break;
                }
            }
            times[which].push(milliseconds_since(start));
        }
    }
    let [own, games] = times.map(median);
    println!(
        "{}: {} quads in {own:.1} ms with the built-in shapes, and {} in {games:.1} ms with the game's \
         models, which is {:.2} times as long",
        path.display(),
        quads[0],
        quads[1],
        games / own
    );
    Ok(())
}
