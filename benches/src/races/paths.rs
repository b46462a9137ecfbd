//! The race of finding paths, against mineflayer-pathfinder in Node.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::json;
use voxrt::internal::LoadingExt;
use voxrt::{Absent, Body, PathOptions, PathStatus, World};

use super::movement::send_blocks;
use super::node::Script;
use super::race::Race;
use super::timing::{Times, time};
use crate::scenes::Scene;
use crate::trips::{Trip, Walk};

const PEER: &str = "mineflayer-pathfinder 2.4.5";
const TRIPS: usize = 1000;
/// The trips that both sides first make untimed.
const WARM_UP: usize = 50;

/// What the script answers, as a list in this order.
#[derive(Deserialize)]
struct Answer {
    nanos: f64,
    found: u8,
    places: usize,
}

/// How both sides did on one trip.
struct Lap {
    times: Times,
    /// Our path's places, and what became of the body on it.
    ours: Option<(usize, Walk)>,
    /// The places of the peer's path.
    theirs: Option<usize>,
}

/// `path` has all the trips, and `path-found` those for which both sides find a way.
pub fn races(scene: &Scene) -> Result<Vec<Race>> {
    // As for the peer, there is air around the scene.
    let builder = World::builder().blocks(scene.blocks.clone()).absent(Absent::Air);
    let mut world = builder.light(false).meshing(false).build()?;
    world.load_sections(scene.sections.clone())?;
    let mut script = Script::start("paths.js")?;
    send_blocks(&mut script, scene)?;

    let trips = Trip::random(scene, TRIPS);
    ensure!(trips.len() == TRIPS, "the scene has no surface to walk on");
    let laps = trips[..WARM_UP].iter().chain(&trips).map(|trip| lap(&mut world, &mut script, trip));
    let mut laps = laps.collect::<Result<Vec<_>>>()?.split_off(WARM_UP);
    // Walking opens doors, so it waits until all have been timed, and searches once more.
    for (lap, trip) in laps.iter_mut().zip(&trips) {
        if let Some((_, walk)) = &mut lap.ours {
            *walk = walk_trip(&mut world, trip)?;
        }
    }

    let walks: Vec<Walk> = laps.iter().filter_map(|lap| Some(lap.ours?.1)).collect();
    let found = walks.len();
    let walked = walks.iter().filter(|walk| walk.has_arrived).count();
    let their_found = laps.iter().filter(|lap| lap.theirs.is_some()).count();
    ensure!(walks.iter().all(|walk| !walk.was_hurt), "a body has touched a harmful block");
    ensure!(walked * 100 >= found * 99, "only {walked} of {found} paths were walked to their end");
    let times: Vec<Times> = laps.iter().map(|lap| lap.times).collect();
    let all = Race::new("path", PEER, "search", Times::mean(&times)?);

    laps.retain(|lap| lap.ours.is_some() && lap.theirs.is_some());
    let times: Vec<Times> = laps.iter().map(|lap| lap.times).collect();
    let both = Race::new("path-found", PEER, "search", Times::mean(&times)?);
    let places = laps.iter().filter_map(|lap| Some(lap.ours?.0)).sum::<usize>() / laps.len();
    let their_places = laps.iter().filter_map(|lap| lap.theirs).sum::<usize>() / laps.len();
    Ok(vec![
        all.with_note(format!("{found} found against {their_found}; {walked} walked")),
        both.with_note(format!("{} trips; {places} places against {their_places}", laps.len())),
    ])
}

/// Each side searches twice, and its quicker time counts.
fn lap(world: &mut World, script: &mut Script, trip: &Trip) -> Result<Lap> {
    let question = json!({ "from": trip.from.to_array(), "to": trip.to.to_array() });
    let first: Answer = script.ask(&question)?;
    let answer: Answer = script.ask(&question)?;
    let body = world.add_body(trip.body(&Body::default())?);
    let mut path = Ok(None);
    let mut search = || time(|| path = world.find_path(body, trip.to, &PathOptions::new()));
    let nanos = search().min(search());
    world.remove_body(body)?;
    let path =
        path?.filter(|path| matches!(path.status(), PathStatus::Found | PathStatus::Arrived));
    Ok(Lap {
        times: Times { ours: nanos, peer: first.nanos.min(answer.nanos) },
        ours: path.map(|path| (path.points().len(), Walk::default())),
        theirs: (answer.found == 1).then_some(answer.places),
    })
}

fn walk_trip(world: &mut World, trip: &Trip) -> Result<Walk> {
    let body = world.add_body(trip.body(&Body::default())?);
    let walk = match world.find_path(body, trip.to, &PathOptions::new())? {
        Some(mut path) => Walk::along(&mut path, world, body)?,
        None => Walk::default(),
    };
    world.remove_body(body)?;
    Ok(walk)
}
