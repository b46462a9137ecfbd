//! `voxrt mesh`: loads, lights and meshes, and exports or draws the result.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;
use voxrt::formats::{GlbOptions, meshes_to_glb};
use voxrt::{BlockId, BlockPos, SectionMesh, UpdateStatus, World};

use crate::Outcome;
use crate::input::{Kind, Loaded, Source};
use crate::output::{GLB, Output, PNG};
use crate::picture::{self, Camera, Scene};
use crate::progress::Stage;
use crate::resources;

/// An update pauses after this many bytes of triangles, which moves the progress bar.
const MESHES_PER_UPDATE: usize = 64 << 20;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Exports the meshes as binary glTF
    #[arg(short, long, value_name = "F.glb")]
    output: Option<PathBuf>,
    /// Draws the meshes
    #[arg(long, value_name = "F.png")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    camera: Camera,
    /// A resource pack or the game's jar, as a zip or a folder; may be repeated, lowest first
    #[arg(long, value_name = "PACK")]
    resources: Vec<PathBuf>,
    /// Takes away every block above this height, to look into caves and houses
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    top: Option<i32>,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let model = options.output.as_deref().map(|path| Output::new(path, GLB)).transpose()?;
    let picture = options.picture.as_deref().map(|path| Output::new(path, PNG)).transpose()?;
    let has_chunks = !matches!(options.source.kind()?, Kind::Model | Kind::Block(_));
    ensure!(has_chunks || options.source.area.is_none(), "only a world has an --area to choose");
    let mut table = options.source.table()?;
    let problems = resources::load(&mut table, &options.resources)?;
    let builder = World::builder().mesh_limit(MESHES_PER_UPDATE);
    let mut loaded = options.source.load_with(builder, table)?;
    if let Some(top) = options.top {
        remove_above(&mut loaded.world, top)?;
    }
    let light_ms = loaded.light()?;
    let Loaded { mut world, unknown_blocks, skipped } = loaded;
    let (meshes, mesh_ms) = mesh(&mut world)?;
    let packed = || meshes.iter().map(|mesh| (mesh.section, &mesh.packed));
    if let Some(model) = model {
        let stage = Stage::begin("exporting");
        model.write(&meshes_to_glb(packed(), world.blocks(), &GlbOptions::default())?)?;
        stage.end();
    }
    if let Some(picture) = picture {
        options.camera.warn_if_buried(&world);
        let stage = Stage::begin("drawing");
        let scene = Scene::new(packed().collect(), world.blocks(), world.dimension().sky)?;
        picture.write(&picture::draw(scene, &options.camera)?)?;
        stage.end();
    }

    let sections = world.map().len();
    let blocks = count_blocks(&world);
    let quads: usize = meshes.iter().map(|mesh| mesh.packed.quads().len()).sum();
    let hash = meshes.iter().map(SectionMesh::digest).fold(0, u64::wrapping_add);
    let memory = world.memory_bytes();
    let simd = world.map().simd().name();
    let threads = world.threads();
    let text = format!(
        "{blocks} blocks in {sections} sections, which take {:.1} MB\n\
         {quads} quads, with the hash {hash:016x}\n\
         lit in {light_ms:.1} ms and meshed in {mesh_ms:.1} ms (SIMD: {simd}, threads: {threads})\n",
        memory as f64 / 1e6,
    );
    let json = json!({
        "sections": sections, "blocks": blocks, "quads": quads, "mesh_hash": format!("{hash:016x}"),
        "light_ms": light_ms, "mesh_ms": mesh_ms, "memory_bytes": memory,
        "simd": simd, "threads": threads, "unknown_blocks": unknown_blocks,
        "skipped_chunks": Vec::from_iter(skipped.iter().map(ToString::to_string)),
        "resource_problems": problems,
    });
    Ok(Outcome { text, json, is_success: true })
}

fn remove_above(world: &mut World, top: i32) -> Result<()> {
    for cells in world.sections().into_iter().map(|pos| pos.blocks()) {
        if cells.max().y > top {
            let from = BlockPos { y: cells.min().y.max(top + 1), ..cells.min() };
            world.fill(from, cells.max(), BlockId::AIR)?;
        }
    }
    Ok(())
}

/// Every mesh that has a quad, and the milliseconds that they took.
fn mesh(world: &mut World) -> Result<(Vec<SectionMesh>, f64)> {
    let stage = Stage::begin("meshing");
    let mut meshes = Vec::new();
    loop {
        let status = world.update()?;
        meshes.extend(world.take_meshes().filter(|mesh| !mesh.packed.is_empty()));
        if status == UpdateStatus::Done {
            return Ok((meshes, stage.end()));
        }
        let progress = world.progress();
        stage.reach(progress.published, progress.wanted);
    }
}

fn count_blocks(world: &World) -> u64 {
    let sections = world.sections().into_iter().filter_map(|pos| world.section(pos));
    let table = world.blocks();
    let is_block = |&(block, _): &(BlockId, usize)| {
        !table.traits(block).is_air && table.block_name(block) != "structure_void"
    };
    sections
        .map(|section| {
            section.counts().filter(is_block).map(|(_, count)| count as u64).sum::<u64>()
        })
        .sum()
}
