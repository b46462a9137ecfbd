//! `voxrt replay`: recorded movement against the solver.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use voxrt_replay::Suite;

use crate::Outcome;
use crate::progress::Stage;

#[derive(Args)]
pub struct Options {
    /// A folder of scenarios, with their blocks.json
    dir: PathBuf,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let stage = Stage::begin("replaying");
    let report = Suite::load(&options.dir)?.run()?;
    stage.end();
    let failures: Vec<_> = report.failures.iter().map(ToString::to_string).collect();
    let lines = failures.iter().cloned().chain([report.to_string()]);
    Ok(Outcome {
        text: lines.map(|line| line + "\n").collect(),
        json: json!({ "passed": report.passed, "failed": failures.len(), "failures": failures }),
        is_success: failures.is_empty(),
    })
}
