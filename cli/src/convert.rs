//! `voxrt convert`: a world, a save or a model in another format.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::json;
use voxrt::formats::{ConvertOptions, ConvertReport, ImportProgress, SaveFile, convert};
use voxrt::{Base, BlockPos, World};

use crate::Outcome;
use crate::input::{Kind, Source, default_terrain, warn_of};
use crate::progress::Stage;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// A .schem, .litematic, .nbt, .vox, .voxrt or .glb file, or a Java world to put edits into
    output: PathBuf,
    /// Where a model's least corner goes, if the output is a Java world
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_cell, allow_hyphen_values = true)]
    at: Option<BlockPos>,
}

pub fn run(Options { source, output, at }: &Options) -> Result<Outcome> {
    let blocks = source.table()?;
    let base = source.open_base()?;
    let stage = Stage::begin("converting");
    let progress = |progress: ImportProgress| stage.reach(progress.done, progress.total);
    let mut options = ConvertOptions::default();
    options.area = source.area;
    options.dimension = source.dimension.clone().filter(|_| base.is_none());
    options.base = base.as_ref();
    options.at = *at;
    options.memory_limit = source.memory_limit();
    options.threads = source.threads.unwrap_or(0);
    options.blocks = Some(&blocks);
    options.progress = Some(&progress);
    let report = match source.kind()? {
        Kind::Block(_) => bail!("block:NAME can be meshed and drawn, but not converted"),
        Kind::Seed(seed) => convert_seed(voxrt::parse_seed(seed)?, output, options)?,
        _ => convert(&source.input, output, &options)?,
    };
    stage.end();

    let ConvertReport { blocks, lost, unknown_blocks, .. } = report;
    warn_of(&[], &unknown_blocks);
    let mut text = format!("wrote {blocks} blocks to {}\n", output.display());
    lost.iter().try_for_each(|sentence| writeln!(text, "{sentence}"))?;
    let json = json!({ "blocks": blocks, "lost": lost, "unknown_blocks": unknown_blocks });
    Ok(Outcome { text, json, is_success: true })
}

/// Terrain is a save with no edits.
fn convert_seed(seed: u64, output: &Path, mut options: ConvertOptions) -> Result<ConvertReport> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let save = folder.path().join("terrain.voxrt");
    World::open(SaveFile::create(&save)?, Base::seed(seed))?.close()?;
    options.area.get_or_insert_with(default_terrain);
    Ok(convert(save, output, &options)?)
}

fn parse_cell(text: &str) -> Result<BlockPos> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let Ok(&[x, y, z]) = numbers.as_deref() else {
        bail!("a cell is three whole numbers, such as 10,64,-20");
    };
    Ok(BlockPos::new(x, y, z).checked()?)
}
