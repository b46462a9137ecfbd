//! Rings that are full, and things that are larger than they are.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rustix::process::Signal;
use voxrt::bridge::{Bounds, BridgeError, Control, Input, Mode, Texture};
use voxrt::resources::Packing;
use voxrt::{BlockTable, LoadResources};
use voxrt_trials::{Rig, level};

use crate::linux::stage::Stage;

const RENDER_CHANNEL: u64 = 9;
const RING_BYTES: usize = 8 << 20;
/// What an allocator may add to a guest that holds no more than before.
const MEMORY_SLACK: u64 = 16 << 20;

/// Flies the player east, over ever new terrain.
fn fly(rig: &mut Rig, ticks: u32) -> Result<()> {
    for _ in 0..ticks {
        let before = rig.state().tick;
        rig.frame.position[0] += 4.0;
        rig.ticks(1)?;
        ensure!(rig.state().tick == before + 1, "a tick is missing");
    }
    Ok(())
}

pub fn render_ring_goes_undrained(stage: &Stage, rounds: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    let guest = stage.start_guest(&["seed:7", "--radius", "4"])?;
    rig.link()?;
    rig.draws = false;
    rig.frame.mode = Mode::Cutscene;
    rig.frame.position = [0.0, 150.0, 0.0];
    rig.play(0.0)?;

    let mapping = stage.mapping()?;
    let (ring, _) = mapping.channel(RENDER_CHANNEL)?;
    while (mapping.word(ring)? as usize) < RING_BYTES - 64 {
        fly(&mut rig, 10)?;
        ensure!(rig.frame.position[0] < 20_000.0, "the ring never fills");
    }
    fly(&mut rig, 200)?;
    let before = guest.resident_bytes()?;
    fly(&mut rig, 200 * rounds)?;
    let after = guest.resident_bytes()?;
    ensure!(after < before + MEMORY_SLACK, "the guest has grown from {before} to {after} bytes");

    // What it has flown over must go from the host's picture, and what is in view must come.
    rig.draws = true;
    let here = (rig.frame.position[0] / 16.0) as i32;
    rig.tick_until("only the terrain in view", |rig| {
        let sections = &rig.scene.meshes;
        sections.len() > 50 && sections.keys().all(|section| (section[0] - here).abs() <= 7)
    })?;
    ensure!(rig.endings().is_empty(), "{:?}", rig.endings());
    Ok(())
}

/// A pack whose few textures are large and noisy.
fn write_large_pack(folder: &Path) -> Result<()> {
    const SIDE: u32 = 512;
    let assets = folder.join("assets/minecraft");
    let mut random = fastrand::Rng::with_seed(3);
    for name in ["stone", "dirt", "sand", "gravel", "clay"] {
        for (kind, text) in [
            ("blockstates", format!(r#"{{"variants": {{"": {{"model": "block/{name}"}}}}}}"#)),
            (
                "models/block",
                format!(
                    r##"{{"elements": [{{"from": [0, 0, 0], "to": [16, 16, 16], "faces": {{"up": {{"texture": "#all"}}}}}}],
                    "textures": {{"all": "block/{name}"}}}}"##
                ),
            ),
        ] {
            fs::create_dir_all(assets.join(kind))?;
            fs::write(assets.join(format!("{kind}/{name}.json")), text)?;
        }
        let mut texels = vec![0; (3 * SIDE * SIDE) as usize];
        random.fill(&mut texels);
        fs::create_dir_all(assets.join("textures/block"))?;
        let file = File::create(assets.join(format!("textures/block/{name}.png")))?;
        let mut encoder = png::Encoder::new(file, SIDE, SIDE);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&texels)?;
    }
    Ok(())
}

pub fn atlas_exceeds_the_ring(stage: &Stage, _: u32) -> Result<()> {
    let pack = stage.folder.path().join("pack");
    write_large_pack(&pack)?;
    let mut table = BlockTable::builtin();
    table.load_resources([&pack])?;
    let atlas = table.resources().context("no textures")?.image(Packing::Atlas)?;
    ensure!(atlas.levels[0].len() > RING_BYTES, "the atlas fits the ring");

    let mut rig = stage.rig()?;
    let _guest = stage.start_guest(&["--resources", &pack.to_string_lossy()])?;
    rig.link()?;
    rig.tick_until("the whole atlas", |rig| {
        let arrived = rig.scene.textures.get(&Texture::ATLAS);
        arrived.is_some_and(|(_, texels)| *texels == atlas.levels[0])
    })?;

    // The other way, one region is several times the size of its ring.
    let dense = level::ground([-32.0; 2], [32.0; 2], 0.25, |x, _| x / 16.0);
    rig.set_region(Bounds { min: [-32.0; 3], max: [32.0; 3] }, &dense)?;
    rig.teleport([16.0, 2.0, 0.0])?;
    rig.ticks(20)?;
    ensure!((rig.feet()[1] - 1.0).abs() < 0.05, "the player is at {:?}", rig.feet());
    ensure!(rig.problems().is_empty(), "{:?}", rig.problems());
    Ok(())
}

pub fn release_meets_a_full_ring(stage: &Stage, _: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    let guest = stage.start_guest(&["--radius", "3"])?;
    rig.enter(&level::floor(), [0.5, 0.0, 0.5])?;
    rig.host.press(Control::Jump);
    rig.host.press(Control::Attack);
    rig.ticks(5)?;
    ensure!(rig.state().controls == Control::Jump.bit() | Control::Attack.bit(), "no key is down");

    guest.stop()?;
    while rig.host.send(Input::Cursor([1.0, 2.0])).is_ok() {}
    for key in [Control::Jump, Control::Attack] {
        ensure!(
            matches!(rig.host.send(Input::Release(key)), Err(BridgeError::Full)),
            "it has room"
        );
    }
    guest.signal(Signal::CONT)?;
    rig.ticks(30)?;
    let is_at_rest = rig.state().controls == 0 && rig.feet()[1].abs() < 1e-3;
    ensure!(is_at_rest, "a key has stuck: {:?}", rig.state());
    Ok(())
}
