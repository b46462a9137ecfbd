//! `voxrt relight`: our light against the light that the game stored, and repairing that.

use std::fmt::Write;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;
use voxrt::formats::{
    ImportProgress, JavaReader, LightMismatch, LightReport, LightTally, RelightOptions,
};

use crate::Outcome;
use crate::input::{Comparison, Kind, warn_of};
use crate::progress::{Stage, note};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    comparison: Comparison,
    /// Stores our light in the world wherever it differs
    #[arg(long)]
    write: bool,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let report = relight(options)?;
    warn_of(&report.skipped, &report.unknown_blocks);
    if report.comparable_chunks == 0 {
        note(format_args!("warning: no cell can be compared, as {}", why_none(&report)));
    }

    let LightReport { comparable_chunks: chunks, comparable_cells: cells, sky, block, .. } = report;
    let mut text = format!("{cells} cells in {chunks} chunks can be compared\n");
    for (name, LightTally { sum, mismatches, .. }) in [("sky", sky), ("block", block)] {
        writeln!(text, "{name} light: {mismatches} differ from the game's; ours sums to {sum}")?;
    }
    let mut mismatches = Vec::new();
    for &LightMismatch { cell, is_sky, stored, ours, .. } in &report.mismatches {
        let channel = if is_sky { "sky" } else { "block" };
        writeln!(text, "{channel} light at {cell}: the game stored {stored}, and ours is {ours}")?;
        let cell = cell.to_array();
        mismatches
            .push(json!({ "channel": channel, "cell": cell, "stored": stored, "ours": ours }));
    }
    if options.write {
        writeln!(text, "wrote the light of {} chunks", report.written_chunks)?;
        report.left.iter().try_for_each(|sentence| writeln!(text, "{sentence}"))?;
    }
    let json = json!({
        "comparable_chunks": chunks, "comparable_cells": cells,
        "sky_mismatches": sky.mismatches, "block_mismatches": block.mismatches,
        "sky_sum": sky.sum, "block_sum": block.sum, "mismatches": mismatches,
        "written_chunks": report.written_chunks, "left": report.left,
        "light_ms": report.light_time.as_micros() as f64 / 1000.0,
        "unknown_blocks": report.unknown_blocks,
        "skipped_chunks": Vec::from_iter(report.skipped.iter().map(ToString::to_string)),
    });
    Ok(Outcome { text, json, is_success: true })
}

fn relight(Options { comparison, write }: &Options) -> Result<LightReport> {
    let source = &comparison.source;
    ensure!(matches!(source.kind()?, Kind::JavaWorld), "only a Java world has stored light");
    let java = JavaReader::open(&source.input, source.dimension.as_deref())?;
    let blocks = source.table()?;
    let stage = Stage::begin("relighting");
    let progress = |progress: ImportProgress| stage.reach(progress.done, progress.total);
    let mut options = RelightOptions::default();
    options.write = *write;
    options.area = source.area;
    options.list = comparison.list;
    options.blocks = Some(&blocks);
    options.threads = source.threads.unwrap_or(0);
    options.simd = source.simd();
    options.progress = Some(&progress);
    let report = java.relight(&options)?;
    stage.end();
    Ok(report)
}

fn why_none(report: &LightReport) -> String {
    match (report.chunks, report.lit_chunks) {
        (0, _) => "there is no fully generated chunk".into(),
        (chunks, 0) => format!("the game has lit none of the {chunks} chunks"),
        (_, lit) => format!("none of the {lit} lit chunks has eight lit neighbours"),
    }
}
