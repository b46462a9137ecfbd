//! The races of movement, against prismarine-physics in Node.

use std::collections::BTreeMap;
use std::hint::black_box;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use voxrt::blocks::FluidKind;
use voxrt::physics::Look;
use voxrt::{BlockBox, BlockId, BlockPos, Body, BodyId, Input, World};

use super::node::Script;
use super::race::Race;
use super::timing::{Repeats, time};
use crate::scenes::Scene;

const PEER: &str = "prismarine-physics 1.11.1";
const TICKS: u32 = 200;
const BODIES: usize = 100;
/// A body that comes this near to the scene's edge is steered toward its middle.
const EDGE: f64 = 24.0;

/// What the scripts answer, as a list in this order.
#[derive(Default, Deserialize)]
struct Answer {
    nanos: f64,
    distance: f64,
}

pub fn walk() -> Result<Race> {
    let mut world = World::builder().light(false).meshing(false).build()?;
    world.fill([-16, 0, -16], [15, 63, 63], "stone")?;
    let player = world.add_body(Body::new([0.5, 64.0, 0.5])?);
    // Two ticks settle it on the ground.
    world.step(player, &Input::new())?;
    world.step(player, &Input::new())?;
    let start = *world.body(player)?;
    let input = Input::new().forward(1.0).yaw(0.0);
    let ours = || {
        *world.body_mut(player).expect("the player") = start;
        time(|| (0..TICKS).for_each(|_| _ = black_box(world.step(player, black_box(&input)))))
    };

    let mut script = Script::start("walk.js")?;
    let mut answer = Ok(Answer::default());
    let peer = || {
        // The first error is kept.
        if answer.is_ok() {
            answer = script.ask(&json!(TICKS));
        }
        answer.as_ref().map_or(0.0, |answer| answer.nanos)
    };
    let times = Repeats { turns: 1000, runs: 2 }.least(ours, peer).per(TICKS.into());
    let their_distance = answer?.distance;
    let distance = world.body(player)?.position[2] - start.position[2];
    ensure!(
        (distance - their_distance).abs() < 0.01,
        "we walk {distance}, and they {their_distance}"
    );
    let race = Race::new("move-walk", PEER, "tick", times);
    Ok(race.with_note(format!("{distance:.2} blocks in {TICKS} ticks")))
}

/// Bodies that sprint, jump and swim over the scene's surface.
pub fn real(scene: &Scene) -> Result<Race> {
    let mut world = scene.world(1);
    let mut starts = Vec::new();
    for cell in scene.surface(BODIES) {
        let body = Body::new([f64::from(cell.x) + 0.5, cell.y.into(), f64::from(cell.z) + 0.5])?;
        starts.push((world.add_body(body), body));
    }
    ensure!(starts.len() == BODIES, "the scene has no surface to move on");
    let ids: Vec<BodyId> = starts.iter().map(|(id, _)| *id).collect();
    let recording = record(&mut world, &ids, scene.bounds())?;

    let mut script = Script::start("roam.js")?;
    send_blocks(&mut script, scene)?;
    let positions: Vec<_> = starts.iter().map(|(_, body)| body.position).collect();
    script.ask::<Value>(&json!({ "starts": positions, "inputs": recording.inputs }))?;

    let ours = || {
        for &(id, body) in &starts {
            *world.body_mut(id).expect("a body") = body;
        }
        time(|| {
            for (&id, input) in ids.iter().cycle().zip(&recording.inputs) {
                _ = black_box(world.step(id, input));
            }
        })
    };
    let mut answer = Ok(Answer::default());
    let peer = || {
        // The first error is kept.
        if answer.is_ok() {
            answer = script.ask(&json!({}));
        }
        answer.as_ref().map_or(0.0, |answer| answer.nanos)
    };
    let steps = recording.inputs.len() as f64;
    let times = Repeats { turns: 30, runs: 2 }.least(ours, peer).per(steps);

    // The peer follows an older game, and one ledge that is missed sends a body another way.
    let distance = recording.distance / BODIES as f64;
    let their_distance = answer?.distance / BODIES as f64;
    ensure!(
        (distance / their_distance - 1.0).abs() < 0.2,
        "a body of ours covers {distance} blocks, and one of theirs {their_distance}"
    );
    let wet = 100.0 * recording.ticks_in_water as f64 / steps;
    let note = format!("{distance:.1} blocks against {their_distance:.1}; {wet:.0}% in water");
    Ok(Race::new("move-real", PEER, "tick", times).with_note(note))
}

#[derive(Default)]
struct Recording {
    /// For each tick, the input of each body.
    inputs: Vec<Input>,
    /// The length of all their paths, as seen from above.
    distance: f64,
    ticks_in_water: usize,
}

/// Plays the bodies as people might: they sprint, jump at whatever is in the way and now and then for
/// speed, keep afloat, and turn.
fn record(world: &mut World, ids: &[BodyId], bounds: BlockBox) -> Result<Recording> {
    let mut random = fastrand::Rng::with_seed(1);
    let first_input = |_| Input::new().forward(1.0).sprint(true).yaw(random.f32() * 360.0);
    let mut inputs: Vec<Input> = ids.iter().map(first_input).collect();
    let mut recording = Recording::default();
    for _ in 0..TICKS {
        for (&id, input) in ids.iter().zip(&mut inputs) {
            let before = world.body(id)?.position;
            let events = world.step(id, input)?;
            ensure!(events.waiting.is_none(), "a body has left the scene");
            let body = world.body(id)?;
            recording.inputs.push(*input);
            recording.distance +=
                (body.position[0] - before[0]).hypot(body.position[2] - before[2]);
            recording.ticks_in_water += usize::from(body.in_water);

            input.jump = events.hit_wall || body.in_water || random.u32(..10) == 0;
            let turn = if random.u32(..20) == 0 { 180.0 } else { 6.0 };
            let wandering = body.yaw + (random.f32() - 0.5) * turn;
            input.yaw = Some(yaw_away_from_edge(body.position, bounds).unwrap_or(wandering));
        }
    }
    Ok(recording)
}

/// The yaw toward the middle of a box, for a position near its sides.
fn yaw_away_from_edge([x, _, z]: [f64; 3], bounds: BlockBox) -> Option<f32> {
    let [width, _, depth] = bounds.size().map(|cells| cells as f64);
    let east = f64::from(bounds.min().x) + width / 2.0 - x;
    let south = f64::from(bounds.min().z) + depth / 2.0 - z;
    if east.abs() < width / 2.0 - EDGE && south.abs() < depth / 2.0 - EDGE {
        return None;
    }
    Some(Look::from_direction([east, 0.0, south]).ok()?.yaw)
}

/// Gives the script each section as numbers, and then what each number stands for.
pub fn send_blocks(script: &mut Script, scene: &Scene) -> Result<()> {
    let corner = |cell: BlockPos| cell.to_array();
    let bounds = scene.bounds();
    script.ask::<Value>(&json!({ "min": corner(bounds.min()), "size": bounds.size() }))?;
    let mut numbers = BTreeMap::from([(BlockId::AIR, 0)]);
    let mut states = vec![describe(scene, BlockId::AIR)];
    for (pos, section) in &scene.sections {
        if section.as_uniform() == Some(BlockId::AIR) {
            continue;
        }
        let cells = section.to_ids().map(|block| {
            *numbers.entry(block).or_insert_with(|| {
                states.push(describe(scene, block));
                states.len() - 1
            })
        });
        script.ask::<Value>(&json!({ "origin": corner(pos.origin()), "cells": &cells[..] }))?;
    }
    script.ask::<Value>(&json!({ "states": states }))?;
    Ok(())
}

fn describe(scene: &Scene, block: BlockId) -> Value {
    let table = &scene.blocks;
    let shapes = table.collision(block).iter().map(|shape| [shape.min, shape.max].concat());
    let fluid = table.traits(block).fluid;
    // The game's `level` counts down from a source, and is 8 for fluid that falls.
    let level = fluid.map_or(0, |fluid| if fluid.falling { 8 } else { 8 - fluid.amount });
    json!({
        "name": table.block_name(block),
        "shapes": Vec::from_iter(shapes),
        "level": level,
        "hasWater": fluid.is_some_and(|fluid| fluid.kind == FluidKind::Water),
    })
}
