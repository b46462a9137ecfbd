//! Mappings that are overwritten, cut short or not a bridge's at all.

use std::fs;
use std::os::unix::fs::FileExt;

use anyhow::{Context, Result, ensure};
use rustix::process::Signal;
use voxrt::bridge::{Control, Ending};
use voxrt_trials::level;

use crate::linux::stage::{MappingFile, Stage};

const FEET: [f64; 3] = [0.5, 0.0, 0.5];

/// The first rounds hit all of it, its header and the host's state. Later ones hit the start of any channel.
fn overwrite(mapping: &MappingFile, round: u32, random: &mut fastrand::Rng) -> Result<()> {
    let (offset, length) = match round {
        0 => (0, mapping.0.metadata()?.len()),
        1 => (0, 4096),
        2 => (mapping.channel(1)?.0, 64),
        _ => (mapping.channel(random.u64(1..=10))?.0 + random.u64(..16), random.u64(1..1000)),
    };
    let mut bytes = vec![0; length as usize];
    random.fill(&mut bytes);
    Ok(mapping.0.write_all_at(&bytes, offset)?)
}

pub fn random_bytes(stage: &Stage, rounds: u32) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(21);
    let mut rig = stage.rig()?;
    rig.frame.viewport = [640, 360];
    let mut guest = stage.start_guest(&["--radius", "3"])?;
    rig.enter(&level::floor(), FEET)?;
    rig.look(180.0, 45.0);
    let block = rig.place(Control::Slot1)?.position;
    rig.look(0.0, 0.0);

    for round in 0..rounds {
        let earlier = rig.endings().len();
        overwrite(&stage.mapping()?, round, &mut random)?;
        for _ in 0..100 {
            rig.pass(0.016)?;
            rig.host.take_overlay();
            rig.host.entities();
        }
        ensure!(round > 2 || rig.endings().len() > earlier, "round {round} has gone unnoticed");
        // Damage to a channel that was quiet shows only when that is used again.
        if rig.enter(&level::floor(), FEET).is_err() {
            rig.enter(&level::floor(), FEET)?;
        }
        rig.check_walking()?;
        rig.tick_until("the block", |rig| rig.scene.is_solid(block))?;
        ensure!(guest.is_running(), "{}", guest.log());
    }
    ensure!(rig.endings().iter().all(|&ending| ending == Ending::Broken), "{:?}", rig.endings());
    Ok(())
}

/// Each side looks at the size at the start of each step. Nothing can help one that is cut off in the middle of a step.
pub fn cut_short_in_use(stage: &Stage, _: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    let mut guest = stage.start_guest(&["--radius", "3"])?;
    rig.enter(&level::floor(), FEET)?;
    guest.stop_asleep()?;
    stage.mapping()?.0.set_len(0)?;
    guest.signal(Signal::CONT)?;
    rig.until("the link to end", 0.0, |rig| !rig.is_linked)?;
    rig.enter(&level::floor(), FEET)?;
    ensure!(guest.is_running(), "{}", guest.log());
    rig.check_walking()
}

pub fn unusable_file(stage: &Stage, _: u32) -> Result<()> {
    let sound = {
        let _rig = stage.rig()?;
        fs::read(stage.bridge().join(fs::read_to_string(stage.bridge().join("link"))?))?
    };
    let with_word = |offset: usize, word: u32| {
        let mut bytes = sound.clone();
        bytes[offset..][..4].copy_from_slice(&word.to_le_bytes());
        bytes
    };
    let foreign = b"not a bridge ".repeat(1000);
    for (bytes, reason) in [
        (Vec::new(), "it has 0 bytes"),
        (sound[..100_000].into(), "it is short"),
        (foreign.clone(), "it does not start with `voxrtbrg`"),
        (with_word(8, 2), "it has version 2 of the protocol"),
        (with_word(256 + 4, u32::MAX - 63), "HostState leaves the file"),
        (with_word(256 + 5 * 16 + 8, 5000), "Input has a size that is not allowed"),
    ] {
        let path = stage.bridge().join("link-0.map");
        fs::write(&path, &bytes)?;
        fs::write(stage.bridge().join("link"), "\u{feff}link-0.map\r\n")?;
        let mut guest = stage.start_guest(&[])?;
        ensure!(!guest.await_exit()?.success(), "it has not refused: {reason}");
        guest.await_log(reason, 1)?;
        ensure!(
            bytes != foreign || fs::read(&path)? == foreign,
            "it has written to a foreign file"
        );
    }

    // One that stays goes on to the next host.
    let guest = stage.start_guest(&["--radius", "3", "--stay"])?;
    guest.await_log("is refused", 1)?;
    let mut rig = stage.rig()?;
    rig.enter(&level::floor(), FEET).context("after a refusal")
}
