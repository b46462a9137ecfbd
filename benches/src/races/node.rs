//! The races whose peers run in Node. The scripts in `benches/node` answer each line with a line.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use voxrt::{BlockId, SectionPos};

use super::race::Race;
use super::timing::Times;
use crate::rivals::Padded;
use crate::scenes::Scene;

pub struct Script {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Script {
    pub fn start(name: &str) -> Result<Self> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("node").join(name);
        let child =
            Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.context("cannot start Node")?;
        Ok(Self {
            answers: BufReader::new(child.stdout.take().context("no output")?).lines(),
            child,
        })
    }

    pub fn ask<Answer: DeserializeOwned>(&mut self, question: &Value) -> Result<Answer> {
        let input = self.child.stdin.as_mut().context("no input")?;
        input.write_all(format!("{question}\n").as_bytes())?;
        Ok(serde_json::from_str(&self.answers.next().context("the script has stopped")??)?)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        _ = self.child.wait();
    }
}

/// What `mesh.js` answers for one section, as a list in this order.
#[derive(Deserialize)]
struct MeshAnswer {
    our_nanos: f64,
    their_nanos: f64,
    our_quads: f64,
    their_quads: f64,
    our_faces: f64,
    their_faces: f64,
}

pub fn mesh(cubes: &Scene, wasm: &Path) -> Result<Race> {
    let mut script = Script::start("mesh.js")?;
    let emission = |id| cubes.blocks.traits(BlockId(id)).emission;
    let emissions: Vec<_> = (1..cubes.blocks.len() as u32).map(emission).collect();
    script.ask::<Value>(&json!({ "wasm": wasm, "emissions": emissions }))?;
    for (pos, section) in &cubes.sections {
        let cells = section.to_ids().map(|id| id.0);
        script.ask::<Value>(&json!({ "load": pos.to_array(), "cells": &cells[..] }))?;
    }
    let lit = cubes.lit();
    let mut mesh_all = || -> Result<Vec<MeshAnswer>> {
        let race = |pos: SectionPos| {
            let cells = Padded::of(&lit, pos.blocks()).blocks;
            script.ask(&json!({ "race": pos.to_array(), "cells": cells }))
        };
        cubes.inner().into_iter().map(race).collect()
    };
    // The first round gives the compiler time to optimise both sides.
    mesh_all()?;
    let mut answers = mesh_all()?;

    // It gives the faces on a section's border to one side alone, which shows at the scene's edge.
    let our_faces: f64 = answers.iter().map(|answer| answer.our_faces).sum();
    let their_faces: f64 = answers.iter().map(|answer| answer.their_faces).sum();
    ensure!(
        (our_faces / their_faces - 1.0).abs() < 0.03,
        "we cover {our_faces} faces, and they {their_faces}"
    );

    answers.retain(|answer| answer.our_faces > 0.0);
    let mean = |field: fn(&MeshAnswer) -> f64| {
        answers.iter().map(field).sum::<f64>() / answers.len() as f64
    };
    let times =
        Times { ours: mean(|answer| answer.our_nanos), peer: mean(|answer| answer.their_nanos) };
    let our_quads = mean(|answer| answer.our_quads);
    let their_quads = mean(|answer| answer.their_quads);
    let race = Race::new("mesh-wasm", "ao-mesher 0.2.10", "section", times);
    Ok(race.with_note(format!("{our_quads:.0} quads against {their_quads:.0}")))
}
