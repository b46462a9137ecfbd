//! Processes that are killed, stopped or started twice.

use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use rustix::process::Signal;
use voxrt::bridge::{BridgeError, Control, Ending};
use voxrt_trials::level;

use crate::linux::other_host::{Part, READY};
use crate::linux::process::Process;
use crate::linux::stage::Stage;

const FEET: [f64; 3] = [0.5, 0.0, 0.5];
const ACTORS_CHANNEL: u64 = 4;
const OVERLAY_CHANNEL: u64 = 10;
const MOST_TRIES: u32 = 20_000;

/// Stops a process again and again until one of some sequences is odd, and kills it there.
fn kill_mid_write(
    process: Process,
    stage: &Stage,
    sequences: &[u64],
    mut keep_busy: impl FnMut() -> Result<()>,
) -> Result<()> {
    let mapping = stage.mapping()?;
    for _ in 0..MOST_TRIES {
        keep_busy()?;
        sleep(Duration::from_micros(fastrand::u64(..3000)));
        process.stop()?;
        if sequences.iter().any(|&at| mapping.word(at).is_ok_and(|sequence| sequence % 2 == 1)) {
            return Ok(());
        }
        process.signal(Signal::CONT)?;
    }
    bail!("it was never caught writing")
}

pub fn guest_is_killed(stage: &Stage, rounds: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    rig.frame.viewport = [1920, 1080];
    let mut placed = Vec::new();
    for round in 0..rounds {
        let guest = stage.start_guest(&["--radius", "3"])?;
        rig.enter(&level::floor(), [0.5 + f64::from(round), 0.0, 0.5])?;
        rig.tick_until("the earlier blocks", |rig| {
            placed.iter().all(|&it| rig.scene.is_solid(it))
        })?;
        rig.look(0.0, 45.0);
        placed.push(rig.place(Control::Slot1)?.position);

        let (offset, bytes) = stage.mapping()?.channel(OVERLAY_CHANNEL)?;
        let sequences = [0, 1, 2].map(|slot| offset + 128 + slot * (bytes - 128) / 3);
        kill_mid_write(guest, stage, &sequences, || {
            rig.host.take_overlay();
            rig.host.press(Control::Inventory);
            rig.host.release(Control::Inventory);
            rig.pass(0.016)
        })?;
        rig.host.take_overlay();
        rig.until("the link to end", 0.016, |rig| !rig.is_linked)?;
        ensure!(rig.host.player().is_none(), "the host has not taken its player back");
    }
    // A torn value that was accepted would have failed its checksum.
    ensure!(rig.problems().is_empty(), "{:?}", rig.problems());
    ensure!(rig.endings().iter().all(|&ending| ending == Ending::Exit), "{:?}", rig.endings());
    Ok(())
}

pub fn host_is_killed(stage: &Stage, rounds: u32) -> Result<()> {
    let mut guest = stage.start_guest(&["--radius", "3", "--stay"])?;
    for _ in 0..rounds {
        let host = stage.start_host(Part::Scribble)?;
        host.await_log(READY, 1)?;
        let (actors, _) = stage.mapping()?.channel(ACTORS_CHANNEL)?;
        kill_mid_write(host, stage, &[actors], || Ok(()))?;
    }
    let mut rig = stage.rig()?;
    rig.enter(&level::floor(), FEET)?;
    rig.check_walking()?;
    ensure!(guest.is_running() && !guest.log().contains("warning"), "{}", guest.log());
    drop((guest, rig));

    let mut guest = stage.start_guest(&["--radius", "3"])?;
    stage.start_host(Part::Scribble)?.await_log(READY, 1)?;
    ensure!(guest.await_exit()?.success(), "one that need not stay has failed: {}", guest.log());
    Ok(())
}

pub fn guest_is_told_to_quit(stage: &Stage, _: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    let mut guest = stage.start_guest(&["--radius", "3"])?;
    rig.enter(&level::floor(), [7.5, 0.0, -3.5])?;
    guest.signal(Signal::TERM)?;
    ensure!(guest.await_exit()?.success(), "{}", guest.log());
    rig.until("the link to end", 0.0, |rig| !rig.is_linked)?;

    let _guest = stage.start_guest(&["--radius", "3"])?;
    rig.link()?;
    rig.tick_until("the player", |rig| rig.host.player().is_some())?;
    ensure!(rig.feet()[0] == 7.5 && rig.feet()[2] == -3.5, "the player is at {:?}", rig.feet());
    Ok(())
}

fn host_stops(stage: &Stage, seconds: u64, endings: &str) -> Result<()> {
    let mut guest = stage.start_guest(&["--radius", "2"])?;
    let mut host = stage.start_host(Part::HoldKeys)?;
    host.await_log(READY, 1)?;
    host.stop()?;
    sleep(Duration::from_secs(seconds));
    host.signal(Signal::CONT)?;
    ensure!(host.await_exit()?.success() && host.log().contains(endings), "{}", host.log());
    ensure!(guest.await_exit()?.success(), "{}", guest.log());
    Ok(())
}

pub fn host_stops_briefly(stage: &Stage, _: u32) -> Result<()> {
    host_stops(stage, 9, "endings: []")
}

pub fn host_stops_for_long(stage: &Stage, _: u32) -> Result<()> {
    host_stops(stage, 11, "endings: [Silence]")
}

pub fn guest_stops_for_long(stage: &Stage, _: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    let guest = stage.start_guest(&["--radius", "2"])?;
    rig.enter(&level::floor(), FEET)?;
    guest.stop()?;
    for _ in 0..110 {
        rig.pass(0.1)?;
        sleep(Duration::from_millis(100));
    }
    ensure!(
        rig.endings() == [Ending::Silence] && rig.host.player().is_none(),
        "{:?}",
        rig.endings()
    );
    guest.signal(Signal::CONT)?;
    rig.enter(&level::floor(), FEET)?;
    rig.check_walking()
}

pub fn second_one_starts(stage: &Stage, _: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    let _guest = stage.start_guest(&["--radius", "3"])?;
    rig.enter(&level::floor(), FEET)?;

    let mut guest = stage.start_guest(&[])?;
    ensure!(!guest.await_exit()?.success(), "a second guest has run");
    guest.await_log("another guest is running", 1)?;
    let mut host = stage.start_host(Part::Scribble)?;
    ensure!(!host.await_exit()?.success(), "a second host has run");
    host.await_log("another host is running", 1)?;
    let in_this_process = stage.rig().err().and_then(|error| error.downcast().ok());
    ensure!(matches!(in_this_process, Some(BridgeError::Taken { .. })), "{in_this_process:?}");

    rig.check_walking()?;
    ensure!(rig.endings().is_empty() && rig.problems().is_empty(), "{:?}", rig.events);
    Ok(())
}
