//! The race of rays: from eyes on the surface, in all directions, at cubes.

use anyhow::{Result, ensure};
use voxrt::physics::RayHits;
use voxrt::{BlockId, BlockPos, LocalPos, Rays, World};

use super::race::Race;
use super::timing::{Repeats, time};
use crate::rivals::RayCaster;
use crate::scenes::Scene;

const EYES: usize = 200;
/// With this many, no processor can learn the rays' branches by heart.
const RAYS_PER_EYE: usize = 100;
const REACH: f64 = 64.0;
const EYE_HEIGHT: f64 = 1.62;

pub fn race(cubes: &Scene, rival: &mut dyn RayCaster) -> Result<Race> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut origins = Vec::new();
    for cell in cubes.surface(EYES) {
        let [x, y, z] = cell.to_array().map(f64::from);
        origins.extend([[x + random.f64(), y + EYE_HEIGHT, z + random.f64()]; RAYS_PER_EYE]);
    }
    ensure!(!origins.is_empty(), "the scene has no surface to look from");
    let directions: Vec<_> = origins.iter().map(|_| any_direction(&mut random)).collect();

    // Beyond the scene there is air, for both sides.
    let mut world = World::builder().blocks(cubes.blocks.clone()).threads(1).build()?;
    for (&pos, section) in &cubes.sections {
        world.load_section(pos, section.clone())?;
    }
    rival.load(&filled_cells(cubes), &origins, &directions);

    let rays = Rays::new(&origins, &directions, REACH);
    let mut hits = RayHits::default();
    let mut their_distances = Vec::new();
    let times = Repeats { turns: 20, runs: 2 }.least(
        || time(|| hits = world.raycast_all(&rays).expect("valid rays")),
        || time(|| their_distances = rival.cast(REACH)),
    );

    // The rival works in 32-bit floats, and so may pass an edge on its other side.
    let agree = |(ours, theirs): &(&f64, &f64)| ours == theirs || (*ours - *theirs).abs() < 0.01;
    let agreed = hits.distances.iter().zip(&their_distances).filter(agree).count();
    let count = origins.len();
    ensure!(agreed * 200 >= count * 199, "only {agreed} of {count} rays end at the same place");
    let hit_count = hits.distances.iter().filter(|distance| distance.is_finite()).count();
    let race = Race::new("ray", rival.name(), "ray", times.per(count as f64));
    Ok(race.with_note(format!("{}% hit", 100 * hit_count / count)))
}

/// A point on the unit sphere, where each is as likely as any other.
fn any_direction(random: &mut fastrand::Rng) -> [f64; 3] {
    let y = 2.0 * random.f64() - 1.0;
    let (sin, cos) = (random.f64() * std::f64::consts::TAU).sin_cos();
    let across = (1.0 - y * y).sqrt();
    [across * cos, y, across * sin]
}

fn filled_cells(cubes: &Scene) -> Vec<BlockPos> {
    let mut cells = Vec::new();
    for (pos, section) in &cubes.sections {
        let filled = LocalPos::all().filter(|&cell| section.get(cell) != BlockId::AIR);
        cells.extend(filled.map(|cell| pos.block(cell)));
    }
    cells
}
