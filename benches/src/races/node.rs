//! The races whose peers run in Node. The scripts in `benches/node` answer each line with a line.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use voxrt::{Body, Input, World};

use super::{Race, least, mean, time};
use crate::rivals::Padded;
use crate::scenes::Scene;

const TICKS: u32 = 200;

struct Script {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Script {
    fn start(name: &str) -> Result<Self> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("node").join(name);
        let child =
            Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.context("cannot start Node")?;
        Ok(Self {
            answers: BufReader::new(child.stdout.take().context("no output")?).lines(),
            child,
        })
    }

    fn ask(&mut self, question: &Value) -> Result<Vec<f64>> {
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

pub fn walk() -> Result<Race> {
    let mut world = World::builder().light(false).meshing(false).build()?;
    world.fill([-16, 0, -16], [15, 63, 63], "stone")?;
    let (start, input) = (Body::new([0.5, 64.0, 0.5])?, Input::new().forward(1.0).yaw(0.0));
    let player = world.add_body(start);
    (0..2).try_for_each(|_| world.step(player, &Input::new()).map(drop))?;
    let (start, mut script) = (*world.body(player)?, Script::start("walk.js")?);
    let (mut distances, mut failure) = ([0.0; 2], Ok(()));
    let [near, far] = &mut distances;
    let ours = || {
        *world.body_mut(player).expect("the player") = start;
        let took =
            time(|| (0..TICKS).for_each(|_| _ = black_box(world.step(player, black_box(&input)))));
        *near = world.body(player).expect("the player").position[2] - 0.5;
        took
    };
    let peer = || {
        let answer = script
            .ask(&json!(TICKS))
            .unwrap_or_else(|error| (failure = Err(error), vec![0.0; 2]).1);
        *far = answer[1];
        answer[0]
    };
    let times = least([1000, 2], ours, peer).map(|time| time / f64::from(TICKS));
    failure?;
    ensure!((distances[0] - distances[1]).abs() < 0.01, "the distances differ: {distances:?}");
    let note = format!("{:.2} blocks in {TICKS} ticks", distances[0]);
    Ok(Race { note, ..Race::new("move-walk", "prismarine-physics 1.11.1", "tick", times) })
}

pub fn mesh(cubes: &Scene, wasm: &Path) -> Result<Race> {
    let (mut script, lit) = (Script::start("mesh.js")?, cubes.lit());
    let emission = |id| cubes.blocks.traits(voxrt::BlockId(id)).emission;
    let emissions: Vec<_> = (1..cubes.blocks.len() as u32).map(emission).collect();
    script.ask(&json!({ "wasm": wasm, "emissions": emissions }))?;
    for (pos, section) in &cubes.sections {
        script.ask(
            &json!({ "load": pos.to_array(), "cells": &section.to_ids().map(|id| id.0)[..] }),
        )?;
    }
    let (mut times, mut quads, mut faces) = (Vec::new(), [0.0; 2], [0.0; 2]);
    // The first round gives the compiler time to optimise both sides.
    let inner = cubes.inner();
    for (is_timed, &pos) in
        [false, true].into_iter().flat_map(|timed| inner.iter().map(move |pos| (timed, pos)))
    {
        let cells = Padded::of(&lit, pos.blocks()).blocks;
        let answer = script.ask(&json!({ "race": pos.to_array(), "cells": cells }))?;
        let [ours, theirs, our_quads, their_quads, our_faces, their_faces] = answer[..] else {
            anyhow::bail!("an odd answer")
        };
        faces = [faces[0] + our_faces, faces[1] + their_faces];
        if is_timed && our_faces > 0.0 {
            times.push([ours, theirs]);
            quads = [quads[0] + our_quads, quads[1] + their_quads];
        }
    }
    // It gives the faces on a section's border to one side alone, which shows at the scene's edge.
    ensure!((faces[0] / faces[1] - 1.0).abs() < 0.03, "the faces differ: {faces:?}");
    let [ours, theirs] = quads.map(|quads| quads / times.len() as f64);
    let note = format!("{ours:.0} quads against {theirs:.0}");
    Ok(Race { note, ..Race::new("mesh-wasm", "ao-mesher 0.2.10", "section", mean(&times)?) })
}
