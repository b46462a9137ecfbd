//! `voxrt relight`: our light against the light that the game stored.

use std::fmt::Write;

use anyhow::Result;
use serde_json::json;
use voxrt::{BlockPos, Light, LocalPos, SectionPos, World};

use crate::Outcome;
use crate::input::Comparison;
use crate::progress::Stage;

/// The totals for one kind of light.
#[derive(Default)]
struct Tally {
    /// Our levels, added up.
    sum: u64,
    mismatches: u64,
}

struct Mismatch {
    channel: &'static str,
    cell: BlockPos,
    stored: u8,
    ours: u8,
}

pub fn run(options: &Comparison) -> Result<Outcome> {
    let builder = World::builder().meshing(false);
    let (mut loaded, java) =
        options
            .source
            .load_java(builder, options.source.table()?, |java| java.stored_light = true)?;
    let light_ms = loaded.light()?;

    let stage = Stage::begin("comparing");
    let chunks: Vec<_> = java.comparable_chunks().collect();
    let layers = java.min_y / 16..(java.min_y + java.height as i32) / 16;
    let mut sky = Tally::default();
    let mut block = Tally::default();
    let mut listed = Vec::new();
    let mut lights = [Light::default(); 4096];
    for (done, chunk) in chunks.iter().enumerate() {
        for y in layers.clone() {
            let Some(game) = chunk.stored_light(y) else { continue };
            let pos = SectionPos::new(chunk.x, y, chunk.z);
            loaded.world.read_light(pos.blocks(), &mut lights)?;
            for (cell, light) in LocalPos::all().zip(&lights) {
                let mut compare = |channel, tally: &mut Tally, stored, ours| {
                    tally.sum += u64::from(ours);
                    tally.mismatches += u64::from(stored != ours);
                    if stored != ours && listed.len() < options.list {
                        listed.push(Mismatch { channel, cell: pos.block(cell), stored, ours });
                    }
                };
                compare("sky", &mut sky, game.get(cell).sky, light.sky);
                compare("block", &mut block, game.get(cell).block, light.block);
            }
        }
        stage.reach(done + 1, chunks.len());
    }
    stage.end();

    let cells = chunks.len() as u64 * 256 * u64::from(java.height);
    let mut text = format!("{cells} cells in {} chunks can be compared\n", chunks.len());
    for (name, Tally { sum, mismatches }) in [("sky", &sky), ("block", &block)] {
        writeln!(text, "{name} light: {mismatches} differ from the game's; ours sums to {sum}")?;
    }
    let mut mismatches = Vec::new();
    for Mismatch { channel, cell, stored, ours } in listed {
        writeln!(text, "{channel} light at {cell}: the game stored {stored}, and ours is {ours}")?;
        let cell = cell.to_array();
        mismatches
            .push(json!({ "channel": channel, "cell": cell, "stored": stored, "ours": ours }));
    }
    let json = json!({
        "comparable_chunks": chunks.len(), "comparable_cells": cells,
        "sky_mismatches": sky.mismatches, "block_mismatches": block.mismatches,
        "sky_sum": sky.sum, "block_sum": block.sum, "mismatches": mismatches,
        "light_ms": light_ms, "unknown_blocks": loaded.unknown_blocks,
        "skipped_chunks": Vec::from_iter(loaded.skipped.iter().map(ToString::to_string)),
    });
    Ok(Outcome { text, json, is_success: true })
}
