//! Each fault that a bridge must bear, with a real guest and a real host.

mod damage;
mod ground;
mod life;
mod rings;
mod server;

use std::path::Path;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};

use super::stage::Stage;

/// It takes a stage, and how often to repeat what is left to chance.
type Fault = (&'static str, fn(&Stage, u32) -> Result<()>);

/// These mostly sleep, so they run together.
const SLOW: &[Fault] = &[
    ("the host stops for 9 s", life::host_stops_briefly),
    ("the host stops for 11 s", life::host_stops_for_long),
    ("the guest stops for 11 s", life::guest_stops_for_long),
    ("the guest's server is killed", server::server_is_killed),
];

const OTHERS: &[Fault] = &[
    ("none: a walk equals that in one process", ground::walk),
    ("the guest is killed mid-write", life::guest_is_killed),
    ("the host is killed mid-write", life::host_is_killed),
    ("the guest is told to quit", life::guest_is_told_to_quit),
    ("a second host or guest starts", life::second_one_starts),
    ("the render ring goes undrained", rings::render_ring_goes_undrained),
    ("the atlas exceeds the ring", rings::atlas_exceeds_the_ring),
    ("a release meets a full ring", rings::release_meets_a_full_ring),
    ("random bytes overwrite the mapping", damage::random_bytes),
    ("the mapping is cut short while in use", damage::cut_short_in_use),
    ("the file is short, foreign or incompatible", damage::unusable_file),
    ("a teleport precedes its regions", ground::teleport_precedes_its_regions),
    ("a region has an old epoch or NaN", ground::bad_regions),
];

/// Injects those whose names have `only` in them.
pub fn run(guest: &Path, is_short: bool, only: &str) -> Value {
    let rounds = if is_short { 3 } else { 20 };
    let inject = |&(name, fault): &Fault| {
        let start = Instant::now();
        let outcome = Stage::on_disk(guest).and_then(|stage| fault(&stage, rounds));
        let seconds = start.elapsed().as_secs_f64();
        match &outcome {
            Ok(()) => eprintln!("passed  {name} ({seconds:.1} s)"),
            Err(error) => eprintln!("FAILED  {name}: {error:#}"),
        }
        json!({ "name": name, "passed": outcome.is_ok() })
    };
    let chosen = |faults: &'static [Fault]| faults.iter().filter(|(name, _)| name.contains(only));
    let slow = thread::scope(|scope| {
        let threads = Vec::from_iter(chosen(SLOW).map(|fault| scope.spawn(move || inject(fault))));
        Vec::from_iter(threads.into_iter().map(|thread| thread.join().expect("no trial panics")))
    });
    slow.into_iter().chain(chosen(OTHERS).map(inject)).collect()
}
