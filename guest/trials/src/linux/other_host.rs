//! A host in a process of its own, for the faults that kill or stop one.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use voxrt::bridge::{Actor, Control, HostOptions};
use voxrt_trials::{Peer, Rig, level};

/// What it prints once its player walks.
pub const READY: &str = "the host is ready";

#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    /// Writes its actors over and over, until it is killed.
    Scribble,
    /// Holds keys down until it has been stopped, lets them go, and prints how its links have ended.
    HoldKeys,
}

pub fn play(bridge: &Path, part: Part) -> Result<()> {
    let mut rig = Rig::open(bridge, HostOptions::default(), Peer::Outside)?;
    rig.enter(&level::floor(), [0.5, 0.0, 0.5])?;
    match part {
        Part::Scribble => scribble(&mut rig),
        Part::HoldKeys => hold_keys(&mut rig),
    }
}

fn scribble(rig: &mut Rig) -> Result<()> {
    println!("{READY}");
    let mut health = 0.0;
    loop {
        rig.pass(0.001)?;
        for _ in 0..500 {
            health = 1.0 - health;
            let actor =
                Actor { position: [9.0; 3], width: 1.0, height: 1.0, health, ..Actor::default() };
            rig.host.set_actors(&Vec::from_iter((1..=256).map(|id| Actor { id, ..actor })))?;
        }
    }
}

fn hold_keys(rig: &mut Rig) -> Result<()> {
    const KEYS: [Control; 3] = [Control::Jump, Control::Sneak, Control::Attack];
    KEYS.into_iter().for_each(|key| rig.host.press(key));
    rig.frame.forward = 1.0;
    rig.ticks(3)?;
    ensure!(rig.state().controls == KEYS.map(Control::bit).iter().sum::<u32>(), "no key is down");

    let mut last_frame = Instant::now();
    println!("{READY}");
    while last_frame.elapsed() < Duration::from_secs(5) {
        let before = Instant::now();
        rig.pass(0.0)?;
        // The stop may have come at any point of that frame.
        if before - last_frame < Duration::from_secs(5) {
            last_frame = before;
        }
    }
    KEYS.into_iter().for_each(|key| rig.host.release(key));
    rig.frame.forward = 0.0;
    rig.pass(last_frame.elapsed().as_secs_f64())?;
    if !rig.endings().is_empty() {
        rig.enter(&level::floor(), [0.5, 0.0, 0.5])?;
    }
    rig.ticks(30)?;
    let at_rest = rig.feet();
    rig.ticks(10)?;
    ensure!(
        rig.state().controls == 0 && rig.feet() == at_rest,
        "a key has stuck: {:?}",
        rig.state()
    );
    rig.check_walking()?;
    println!("endings: {:?}", rig.endings());
    Ok(())
}
