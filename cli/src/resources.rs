//! The option `--resources`.

use std::path::PathBuf;

use anyhow::Result;
use voxrt::resources::ResourceProblem;
use voxrt::{BlockTable, LoadResources};

use crate::progress::{Stage, note};

/// The most problems that are printed.
const PRINTED: usize = 5;

/// Gives a table the looks of a stack of packs. Warns of the first problems, and gives them all.
pub fn load(table: &mut BlockTable, packs: &[PathBuf]) -> Result<Vec<ResourceProblem>> {
    if packs.is_empty() {
        return Ok(Vec::new());
    }
    let stage = Stage::begin("resources");
    let problems = table.load_resources(packs)?.problems;
    stage.end();
    for problem in problems.iter().take(PRINTED) {
        note(format_args!("warning: {problem}"));
    }
    if problems.len() > PRINTED {
        let count = problems.len();
        note(format_args!("warning: the packs have {count} problems in all, which --json lists"));
    }
    Ok(problems)
}
