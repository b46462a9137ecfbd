//! What a bridge costs, with a host that runs at 60 frames a second in real time.

use std::collections::HashSet;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use voxrt::bridge::{Control, Frame, Host, Render};
use voxrt::formats::SaveFile;
use voxrt::{Base, View, World};
use voxrt_trials::level;

use super::stage::Stage;

const FRAME: Duration = Duration::from_nanos(16_666_667);
const VIEWPORT: [u32; 2] = [1920, 1080];
/// A view of this radius has over 500 columns.
const RADIUS: i32 = 12;
const LAYERS: i32 = 20;

pub fn run(guest: &Path) -> Result<Value> {
    let mut rows = Vec::new();
    let mut add = |name: &str, value: f64, unit: &str, target: Option<f64>| {
        let aim = target.map_or(String::new(), |target| format!("   (target: under {target})"));
        eprintln!("{name:<56} {value:>9.2} {unit}{aim}");
        rows.push(json!({ "name": name, "value": value, "unit": unit, "target": target }));
    };
    at_rest(&Stage::in_memory(guest)?, &mut add)?;

    let stage = Stage::in_memory(guest)?;
    let save = stage.folder.path().join("huts.voxrt");
    write_huts(&save)?;
    load(&stage, "10,000 huts", &save.to_string_lossy(), &mut add)?;
    load(&Stage::in_memory(guest)?, "terrain", "seed:7", &mut add)?;
    Ok(rows.into())
}

type Add<'a> = &'a mut dyn FnMut(&str, f64, &str, Option<f64>);

/// Runs frames in real time, and times all that each asks of the library.
struct Pacer {
    frame: Frame,
    due: Instant,
}

impl Pacer {
    fn new() -> Self {
        let frame = Frame { seconds: FRAME.as_secs_f64(), viewport: VIEWPORT, ..Frame::default() };
        Self { frame, due: Instant::now() }
    }

    fn run(&mut self, host: &mut Host, mut draw: impl FnMut(Render)) -> Result<Duration> {
        self.due += FRAME;
        sleep(self.due.saturating_duration_since(Instant::now()));
        let start = Instant::now();
        host.frame(&self.frame)?;
        while host.take_event().is_some() {}
        while let Some(record) = host.take_render() {
            draw(record);
        }
        std::hint::black_box((host.take_overlay().is_some(), host.player(), host.entities()));
        Ok(start.elapsed())
    }

    fn run_many(&mut self, host: &mut Host, frames: u32) -> Result<Vec<Duration>> {
        let mut times = (0..frames).map(|_| self.run(host, drop)).collect::<Result<Vec<_>>>()?;
        times.sort();
        Ok(times)
    }
}

fn at_rest(stage: &Stage, add: Add) -> Result<()> {
    let mut rig = stage.rig()?;
    let guest = stage.start_guest(&[])?;
    rig.enter(&level::hills(), [0.5, 0.0, 0.5])?;
    let host = &mut rig.host;
    let mut pacer = Pacer::new();
    pacer.run_many(host, 600)?;

    let (start, cpu_before) = (Instant::now(), guest.cpu_time()?);
    let times = pacer.run_many(host, 600)?;
    let share = (guest.cpu_time()? - cpu_before).as_secs_f64() / start.elapsed().as_secs_f64();
    let micros = |percentile: usize| times[times.len() * percentile / 100].as_secs_f64() * 1e6;
    add("a frame with nothing new, median", micros(50), "µs", Some(20.0));
    add("a frame with nothing new, 99th percentile", micros(99), "µs", None);
    add("an idle guest's share of a core", 100.0 * share, "%", Some(2.0));
    add("an idle guest's resident memory", guest.resident_bytes()? as f64 / 1e6, "MB", Some(60.0));

    let mut longest = 0;
    for _ in 0..60 {
        host.press(Control::Sprint);
        pacer.run(host, drop)?;
        let mut frames = 0;
        while host.guest_state().controls == 0 {
            ensure!(frames < 600, "a press has not shown");
            pacer.run(host, drop)?;
            frames += 1;
        }
        longest = longest.max(frames);
        host.release(Control::Sprint);
        pacer.run_many(host, fastrand::u32(8..11))?;
    }
    let millis = (FRAME * longest).as_secs_f64() * 1e3;
    add("from a press to the frame that sees it, longest of 60", millis, "ms", Some(66.7));

    pacer.frame.forward = 1.0;
    let (start, cpu_before) = (Instant::now(), guest.cpu_time()?);
    let times = pacer.run_many(host, 300)?;
    let share = (guest.cpu_time()? - cpu_before).as_secs_f64() / start.elapsed().as_secs_f64();
    add(
        "a frame of walking, with a 1080p overlay, median",
        times[150].as_secs_f64() * 1e6,
        "µs",
        None,
    );
    add("a walking guest's share of a core", 100.0 * share, "%", None);
    Ok(())
}

/// A save in which each of 10,000 sections near the origin has a small lit hut.
fn write_huts(path: &Path) -> Result<()> {
    let mut world =
        World::builder().height(0..=16 * LAYERS - 1).light(false).meshing(false).build()?;
    let mut columns = Vec::from_iter((-13..=13).flat_map(|x| (-13..=13).map(move |z| [x, z])));
    columns.sort_by_key(|[x, z]: &[i32; 2]| x * x + z * z);
    for [x, z] in columns.into_iter().take(10_000 / LAYERS as usize) {
        for y in 0..LAYERS {
            let cell = |dx: i32, dy: i32, dz: i32| [16 * x + dx, 16 * y + dy, 16 * z + dz];
            world.fill(cell(5, 5, 5), cell(9, 8, 9), "oak_planks")?;
            world.fill(cell(6, 6, 6), cell(8, 7, 8), "air")?;
            world.fill(cell(7, 6, 5), cell(7, 7, 5), "air")?;
            world.set_block(cell(7, 6, 7), "torch")?;
        }
    }
    world.set_spawn([0.5, 100.0, 0.5])?;
    Ok(world.save(&mut SaveFile::create(path)?)?)
}

/// Times the way from a link to the last mesh of a view.
fn load(stage: &Stage, name: &str, input: &str, add: Add) -> Result<()> {
    const QUIET: Duration = Duration::from_secs(2);
    let mut rig = stage.rig()?;
    let _guest = stage.start_guest(&[input, "--radius", &RADIUS.to_string()])?;
    rig.link()?;
    let start = Instant::now();
    let mut pacer = Pacer::new();
    let mut last_mesh = start;
    let mut sections = HashSet::new();
    let mut quads = 0;
    let mut longest = Duration::ZERO;
    while last_mesh.elapsed() < QUIET {
        longest = longest.max(pacer.run(&mut rig.host, |record| {
            if let Render::Mesh(mesh) = record {
                last_mesh = Instant::now();
                sections.insert(mesh.section);
                quads += mesh.batches.iter().map(|batch| batch.quads.len()).sum::<usize>();
            }
        })?);
    }
    let (base, path) = match input.strip_prefix("seed:") {
        Some(seed) => (Base::seed(seed.parse()?), stage.folder.path().join("alone.voxrt")),
        None => {
            ensure!(sections.len() == 10_000, "only {} sections have come", sections.len());
            (Base::saved(), input.into())
        }
    };
    drop((_guest, rig));

    add(&format!("{name}: sections with a mesh"), sections.len() as f64, "", None);
    add(&format!("{name}: quads sent"), quads as f64 / 1e6, "million", None);
    add(
        &format!("{name}: until the last has come"),
        (last_mesh - start).as_secs_f64(),
        "s",
        Some(2.0),
    );
    add(&format!("{name}: the same in one process"), load_alone(&path, base)?, "s", None);
    add(&format!("{name}: the host's longest frame"), longest.as_secs_f64() * 1e3, "ms", Some(4.0));
    Ok(())
}

/// The seconds that a plain world on one thread takes to load, light and mesh that view, as triangles.
fn load_alone(save: &Path, base: Base) -> Result<f64> {
    let start = Instant::now();
    let mut world =
        World::builder().threads(1).coloured_light(true).open(SaveFile::create(save)?, base)?;
    world.add_viewer(world.spawn(), View::new(RADIUS as u32))?;
    world.update()?;
    world.take_meshes().for_each(|mesh| drop(std::hint::black_box(mesh.triangles())));
    Ok(start.elapsed().as_secs_f64())
}
