//! Times one tick of a player on flat stone.
//!
//! `cargo run --release -p voxrt-physics --example walk`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use voxrt_core::{BlockBox, BlockTable, SectionMap};
use voxrt_physics::{Body, Input, Scene};

const TICKS: u32 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let mut map = SectionMap::new(BlockTable::builtin());
    map.fill(BlockBox::new([-96, 60, -96], [95, 63, 95]), map.table().id("stone")?)?;
    let start = Body::new([0.5, 64.0, 0.5])?.with(|body| body.on_ground = true)?;
    let walk = Input::new().forward(1.0);
    let gaits = [
        ("walking", walk),
        ("walking at an angle", walk.yaw(30.0)),
        ("sprint-jumping", walk.sprint(true).jump(true)),
    ];
    for (name, input) in gaits {
        let (mut best, mut body) = (Duration::MAX, start);
        for _ in 0..5000 {
            body = start;
            let clock = Instant::now();
            for _ in 0..TICKS {
                black_box(Scene::new(&map).step(&mut body, black_box(&input))?);
            }
            best = best.min(clock.elapsed());
        }
        println!("{name}: {:?} a tick, to {:.2?}", best / TICKS, body.position);
    }
    Ok(())
}
