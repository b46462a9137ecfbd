//! `voxrt settle`: our block updates against what the game has saved.
//!
//! A saved world is the outcome of the game's rules. So by the same rules its fluids are at rest, its
//! flows come back when they are taken away, and its shapes fit their neighbours.

mod flows;
mod save;
mod trial;

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Map, Value};
use voxrt::updates::{ShapeFamily, shaped};
use voxrt::{BlockBox, BlockPos};

use self::save::Save;
use self::trial::Trial;
use crate::Outcome;
use crate::input::Comparison;
use crate::progress::Stage;

const FAMILIES: [(&str, ShapeFamily); 7] = [
    ("fence", ShapeFamily::Fence),
    ("gate", ShapeFamily::Gate),
    ("wall", ShapeFamily::Wall),
    ("pane", ShapeFamily::Pane),
    ("stairs", ShapeFamily::Stairs),
    ("snowy", ShapeFamily::Snowy),
    ("leaves", ShapeFamily::Leaves),
];

/// A cell for which our rules give another state than the game has saved.
struct Mismatch {
    cell: BlockPos,
    stored: String,
    ours: String,
}

#[derive(Default)]
struct RestTally {
    source_cells: u64,
    flowing_cells: u64,
    mismatches: u64,
}

#[derive(Clone, Copy, Default)]
struct ShapeTally {
    cells: u64,
    mismatches: u64,
}

pub fn run(options: &Comparison) -> Result<Outcome> {
    let save = Save::load(&options.source)?;
    let stage = Stage::begin("comparing");
    let mut trial = Trial::new(&save);
    let mut mismatches = Vec::new();
    let rest = check_rest(&save, &mut trial, &mut mismatches)?;
    let flows = flows::check(&save, &mut trial, &mut mismatches)?;
    let shapes = check_shapes(&save, &mut mismatches);
    stage.end();

    let mut text = format!("{} chunks can be compared\n", save.comparable.len());
    let RestTally { source_cells, flowing_cells, mismatches: restless } = rest;
    writeln!(
        text,
        "of {source_cells} sources and {flowing_cells} flowing cells, {restless} are not at rest"
    )?;
    writeln!(text, "{flows}")?;
    let mut json = Map::new();
    json.insert("fast_lava".into(), save.fast_lava.into());
    let counts = [
        ("comparable_chunks", save.comparable.len() as u64),
        ("source_cells", source_cells),
        ("flowing_cells", flowing_cells),
        ("fluid_mismatches", restless),
    ];
    for (name, count) in counts.into_iter().chain(flows.counts()) {
        json.insert(name.into(), count.into());
    }
    for ((name, _), ShapeTally { cells, mismatches }) in FAMILIES.into_iter().zip(shapes) {
        writeln!(text, "{name}: {mismatches} of {cells} cells differ from the game's")?;
        json.insert(format!("{name}_cells"), cells.into());
        json.insert(format!("{name}_mismatches"), mismatches.into());
    }
    let mut listed = Vec::new();
    for Mismatch { cell, stored, ours } in mismatches.into_iter().take(options.list) {
        writeln!(text, "at {cell} the game stored {stored}, and ours is {ours}")?;
        listed.push(serde_json::json!({ "cell": cell.to_array(), "stored": stored, "ours": ours }));
    }
    json.insert("mismatches".into(), listed.into());
    json.insert("unknown_blocks".into(), save.unknown_blocks.into());
    json.insert("skipped_chunks".into(), save.skipped.into());
    Ok(Outcome { text, json: Value::Object(json), is_success: true })
}

/// Gives a tick to each cell with a fluid for which the game had none booked. It must change nothing.
fn check_rest(save: &Save, trial: &mut Trial, mismatches: &mut Vec<Mismatch>) -> Result<RestTally> {
    let table = save.map().table();
    let mut tally = RestTally::default();
    for (cell, block) in
        save.cells_where(&save.comparable, |block| table.traits(block).fluid.is_some())
    {
        if save.fluid_ticks_at(cell).next().is_some() {
            continue;
        }
        let is_source = table.traits(block).fluid.is_some_and(|fluid| fluid.is_source());
        *if is_source { &mut tally.source_cells } else { &mut tally.flowing_cells } += 1;
        trial.engine.book_fluid_tick(&trial.map, cell, 1)?;
        trial.engine.wake(&trial.map, BlockBox::new(cell, cell))?;
        tally.mismatches += u64::from(trial.tick());
        mismatches.extend(trial.undo()?);
    }
    Ok(tally)
}

/// Works out each shape from its neighbours, but for leaves that the game had yet to count again.
fn check_shapes(save: &Save, mismatches: &mut Vec<Mismatch>) -> [ShapeTally; FAMILIES.len()] {
    let table = save.map().table();
    let mut tallies = [ShapeTally::default(); FAMILIES.len()];
    for ((_, family), tally) in FAMILIES.into_iter().zip(&mut tallies) {
        let is_member = |block| ShapeFamily::of(table, block) == Some(family);
        for (cell, stored) in save.cells_where(&save.comparable, is_member) {
            if family == ShapeFamily::Leaves && save.has_block_tick(cell) {
                continue;
            }
            tally.cells += 1;
            if let Some(ours) = shaped(save.map(), cell, stored).filter(|&ours| ours != stored) {
                tally.mismatches += 1;
                mismatches.push(Mismatch {
                    cell,
                    stored: table.name(stored),
                    ours: table.name(ours),
                });
            }
        }
    }
    tallies
}
