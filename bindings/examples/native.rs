//! Writes what the native build computes, as JSON, for the npm package's tests to compare with.

#[path = "../../runtime/tests/world/eventful.rs"]
mod eventful;
#[allow(dead_code)]
#[path = "../../physics/tests/physics/seeded.rs"]
mod seeded;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};
use voxrt::formats::ImportOptions;
use voxrt::internal::{BodyExt, LoadingExt};
use voxrt::terrain::Terrain;
use voxrt::{
    Blast, BlockBox, Body, Change, ChangeKind, Click, ColumnPos, Face, LoadResources, UpdateStatus,
    World, WorldFiles,
};
use voxrt_replay::Suite;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out = env::args_os().nth(1).ok_or("give the file to write")?;
    let mut results = json!({ "play": play()?, "terrainHash": terrain_hash()? });
    results["gardenWithResources"] = garden_with_resources()?.into();
    results["eventful"] = eventful::play().into();
    let parity = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/parity");
    if parity.is_dir() {
        results["parity"] = json!(parity);
        for name in ["movement", "recorded"] {
            results["suites"][name] = serde_json::to_value(Suite::load(parity.join(name))?)?;
        }
        results["forest"] = forest(&parity.join("worlds/forest"))?;
    }
    Ok(fs::write(out, results.to_string())?)
}

fn play() -> Result<Value> {
    let mut world = World::new();
    for (block, from, to) in seeded::fills() {
        world.fill(from, to, block)?;
    }
    let start = Body::new(seeded::START)?.with(|body| {
        body.may_fly = true;
        body.glider = true;
    })?;
    let player = world.add_body(start);
    let mut path = Vec::new();
    for input in seeded::inputs() {
        world.step(player, &input)?;
        path.push([world.body(player)?.position, world.body(player)?.velocity]);
    }
    Ok(
        json!({ "fills": seeded::fills(), "start": start, "inputs": seeded::inputs(), "path": path }),
    )
}

/// Of seed 7, from column −4 to 3 and from section −4 to 19.
fn terrain_hash() -> Result<String> {
    let mut world = World::new();
    let terrain = Terrain::new(7, world.blocks())?;
    world.set_biome_seed(terrain.seed());
    for at in BlockBox::new([-4, 0, -4], [3, 0, 3]).cells() {
        let pos = ColumnPos::new(at.x, at.z);
        let column = terrain.column(pos);
        world.load_sections((-4..20).map(|y| (pos.section(y), column.section(y))))?;
    }
    mesh_hash(&mut world)
}

/// The scene that `tests/resources.test.js` has too, in the looks of the example pack.
fn garden_with_resources() -> Result<String> {
    let mut world = World::new();
    world.fill([-20, 0, -4], [20, 0, 4], "grass_block")?;
    world.fill_biome([0, 0, 0], [20, 8, 4], "swamp")?;
    let names = ["poppy", "oak_fence[east=true]", "oak_leaves", "torch", "water[level=2]"];
    for (x, name) in (0..20).zip(names.into_iter().cycle()) {
        world.set_block([x - 10, 1, x % 3], name)?;
    }
    let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/resource-pack/pack");
    world.load_resources([pack])?;
    mesh_hash(&mut world)
}

fn forest(folder: &Path) -> Result<Value> {
    let mut world = World::new();
    world.import(folder, &ImportOptions::default())?;
    Ok(json!({ "folder": folder, "hash": mesh_hash(&mut world)? }))
}

fn mesh_hash(world: &mut World) -> Result<String> {
    let mut hash = 0_u64;
    loop {
        let status = world.update()?;
        hash = world.take_meshes().fold(hash, |hash, mesh| hash.wrapping_add(mesh.digest()));
        if status == UpdateStatus::Done {
            return Ok(format!("{hash:016x}"));
        }
    }
}
