//! A guest on the reference server.

use anyhow::{Context, Result, ensure};
use voxrt::bridge::Control;
use voxrt_trials::{Rig, level};

use crate::linux::process::Process;
use crate::linux::stage::Stage;

/// A server takes no more than a control for each of its own ticks, so this host keeps real time.
fn play_until(rig: &mut Rig, what: &str, mut holds: impl FnMut(&Rig) -> bool) -> Result<()> {
    rig.tick_until(what, |rig| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        holds(rig)
    })
}

fn start(stage: &Stage, port: &str) -> Result<(Process, String)> {
    let server =
        stage.start_server(&["--host-ground", "--world", "level=empty", "--port", port])?;
    server.await_log("http://", 1)?;
    let log = server.log();
    let address = log.split("http://").nth(1).and_then(|rest| rest.split_whitespace().next());
    let address = address.context("the server has no address")?.to_owned();
    Ok((server, address))
}

pub fn server_is_killed(stage: &Stage, _: u32) -> Result<()> {
    let (server, address) = start(stage, "0")?;
    let mut rig = stage.rig()?;
    let _guest = stage.start_remote_guest(&address)?;
    rig.link()?;
    rig.set_region(level::ARENA, &level::hills())?;
    rig.host.teleport([0.5, 0.0, 0.5], [0.0; 3])?;
    rig.look(0.0, 45.0);
    play_until(&mut rig, "the player", |rig| rig.host.player().is_some())?;
    rig.host.press(Control::Use);
    play_until(&mut rig, "an edit", |rig| rig.edits().count() > 0)?;
    rig.host.release(Control::Use);
    let block = rig.edits().next().context("no edit")?.position;

    drop(server);
    play_until(&mut rig, "the host to get its player", |rig| rig.host.player().is_none())?;
    let _server = start(stage, address.rsplit(':').next().unwrap_or_default())?;
    play_until(&mut rig, "the player again", |rig| rig.host.player().is_some())?;
    rig.look(180.0, 45.0);
    let earlier = rig.edits().count();
    rig.host.press(Control::Use);
    play_until(&mut rig, "another edit", |rig| rig.edits().count() > earlier)?;
    ensure!(rig.scene.is_solid(block) && rig.endings().is_empty(), "{:?}", rig.events);
    ensure!(rig.feet()[0] == 0.5 && rig.feet()[2] == 0.5, "the player is at {:?}", rig.feet());
    Ok(())
}
